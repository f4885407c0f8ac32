//! The command line: arguments in, text out.

mod answers;
mod args;
mod input;
mod locate;
mod output;
mod pixels;
mod rows;
mod shapes;
mod values;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use args::{Arguments, Command};
use clap::{CommandFactory, Parser};

use crate::formats::Format;
use crate::scene::operations::Reshape;
use crate::store::{FileError, real_path};

/// Why a command stopped.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}")]
    Usage(String),
    #[error("standard output: {0}")]
    Output(#[from] io::Error),
}

impl From<String> for Failure {
    fn from(message: String) -> Failure {
        Failure::Usage(message)
    }
}

type Outcome<T = ExitCode> = Result<T, Failure>;

/// Runs the command in the process's arguments. Without one, `edit` is given the files to open.
pub fn run(edit: impl FnOnce(Vec<PathBuf>) -> Result<(), String>) -> ExitCode {
    let arguments = Arguments::parse_from(std::env::args_os().map(values::shield_negative));
    let outcome = match arguments.command {
        Some(command) => {
            let _spinner = output::Spinner::start();
            dispatch(command)
        }
        None => check_files(&arguments.files)
            .and_then(|()| Ok(edit(arguments.files).map(|()| ExitCode::SUCCESS)?)),
    };
    outcome.unwrap_or_else(|failure| match failure {
        Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        failure => {
            let _ = writeln!(io::stderr(), "polylab: {failure}");
            ExitCode::from(2)
        }
    })
}

fn dispatch(command: Command) -> Outcome {
    match command {
        Command::Info(args) => answers::info(&args),
        Command::Check(args) => return answers::check(&args),
        Command::Cross(args) => answers::cross(&args),
        Command::Rays(args) => answers::rays(&args),
        Command::Locate(args) => locate::run(&args),
        Command::Clip(args) => shapes::clip(&args),
        Command::Combine(args) => shapes::combine(&args),
        Command::Convert(each) => shapes::each(&each, None),
        Command::Repair(each) => shapes::each(&each, Some(Reshape::Repair)),
        Command::Offset(args) => shapes::each(&args.each, Some(args.reshape())),
        Command::Simplify(args) => shapes::each(&args.each, Some(args.reshape())),
        Command::Split(args) => shapes::each(&args.each, Some(args.reshape())),
        Command::Trace(args) => shapes::trace(&args),
        Command::Mesh(args) => shapes::mesh(&args),
        Command::Render(args) => pixels::render(&args),
        Command::Flood(args) => pixels::flood(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "polylab", &mut script);
            output::print(&script)
        }
    }?;
    Ok(ExitCode::SUCCESS)
}

/// Only a lone scene may be new, and only in a folder that exists.
fn check_files(files: &[PathBuf]) -> Outcome<()> {
    let may_be_new = |path: &PathBuf| {
        let is_scene = Format::of_path(path, None) == Some(Format::Ron);
        files.len() == 1
            && is_scene
            && real_path(path)
                .parent()
                .is_some_and(|folder| folder.is_dir())
    };
    match files
        .iter()
        .find(|path| !path.exists() && !may_be_new(path))
    {
        Some(path) => Err(FileError::new(
            path,
            "there is no such file or command; `polylab --help` lists the commands",
        )
        .into()),
        None => Ok(()),
    }
}
