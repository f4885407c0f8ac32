//! The peers that run in another process, and are timed there: those of peers.py, and georust.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::Outcome;

pub struct Outside {
    child: Child,
    replies: BufReader<ChildStdout>,
    folder: tempfile::TempDir,
}

fn here() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// `python3` if it has the peers, else an environment of its own that they are installed in.
fn interpreter() -> Outcome<PathBuf> {
    let run = |program: &Path, arguments: &[&str]| {
        Command::new(program)
            .args(arguments)
            .current_dir(here())
            .stdout(Stdio::null())
            .status()
            .is_ok_and(|status| status.success())
    };
    let (system, own) = (
        PathBuf::from("python3"),
        here().join("target/python/bin/python"),
    );
    let probe = "import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, ['blend2d', 'cv2', 'shapely'])))";
    if let Some(ready) = [&system, &own]
        .into_iter()
        .find(|python| run(python, &["-c", probe]))
    {
        return Ok(ready.clone());
    }
    let installed = run(&system, &["-m", "venv", "target/python"])
        && run(&own, &["-m", "pip", "install", "-r", "requirements.txt"]);
    if installed {
        Ok(own)
    } else {
        Err("the Python peers in requirements.txt could not be installed".into())
    }
}

impl Outside {
    pub fn python() -> Outcome<Outside> {
        Outside::start(Command::new(interpreter()?).arg(here().join("peers.py")))
    }

    pub fn georust() -> Outcome<Outside> {
        Outside::start(
            Command::new(env!("CARGO"))
                .args(["run", "--release", "--quiet", "--manifest-path"])
                .arg(here().join("georust/Cargo.toml")),
        )
    }

    fn start(command: &mut Command) -> Outcome<Outside> {
        let folder = tempfile::tempdir()?;
        command
            .current_dir(&folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut child = command.spawn()?;
        let replies = BufReader::new(child.stdout.take().ok_or("the peer has no output")?);
        Ok(Outside {
            child,
            replies,
            folder,
        })
    }

    fn ask(&mut self, request: &Value) -> f64 {
        let mut reply = String::new();
        writeln!(self.child.stdin.as_mut().expect("it is piped"), "{request}")
            .expect("the peer is running");
        self.replies
            .read_line(&mut reply)
            .expect("the peer is running");
        reply.trim().parse().expect("the peer gives a time")
    }

    /// Sets a job up from a geometry and a block of data, and returns the peer's answers.
    pub fn set_up(&mut self, job: &str, geometry: &[u8], data: &[u8]) -> Outcome<Vec<u8>> {
        std::fs::write(self.folder.path().join("geometry"), geometry)?;
        std::fs::write(self.folder.path().join("data"), data)?;
        self.ask(&json!(job));
        Ok(std::fs::read(self.folder.path().join("answers"))?)
    }

    pub fn time_run(&mut self) -> f64 {
        self.ask(&json!("run"))
    }

    pub fn time_preparation(&mut self) -> f64 {
        self.ask(&json!("prepare"))
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        self.child.stdin = None;
        let _ = self.child.wait();
    }
}
