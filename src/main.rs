fn main() -> std::process::ExitCode {
    #[cfg(feature = "gui")]
    let edit = polylab::ui::run;
    #[cfg(not(feature = "gui"))]
    let edit = |_| Err("this build has no window; `polylab --help` lists the commands".to_owned());
    polylab::cli::run(edit)
}
