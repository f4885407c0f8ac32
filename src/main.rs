fn main() -> std::process::ExitCode {
    polylab::cli::run(|_files| Err("this build has no window; `polylab --help` lists the commands".to_owned()))
}
