//! The peers that run in another process, and are timed there: those of peers.py, and georust.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::Outcome;

/// A Python program that succeeds if the peers can be imported.
const HAS_PEERS: &str = "import importlib.util as u, sys; \
    sys.exit(not all(map(u.find_spec, ['blend2d', 'cv2', 'shapely'])))";

/// A peer's process. It answers each line that it is sent with a time in seconds. Anything larger
/// goes through the files of its working folder.
pub struct Outside {
    child: Child,
    replies: BufReader<ChildStdout>,
    folder: tempfile::TempDir,
}

fn manifest_folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn succeeds(program: &Path, arguments: &[&str]) -> bool {
    Command::new(program)
        .args(arguments)
        .current_dir(manifest_folder())
        .stdout(Stdio::null())
        .status()
        .is_ok_and(|status| status.success())
}

/// `python3` if it has the peers, else an environment of its own that they are installed in.
fn interpreter() -> Outcome<PathBuf> {
    let system = PathBuf::from("python3");
    let own = manifest_folder().join("target/python/bin/python");
    for python in [&system, &own] {
        if succeeds(python, &["-c", HAS_PEERS]) {
            return Ok(python.clone());
        }
    }

    let is_installed = succeeds(&system, &["-m", "venv", "target/python"])
        && succeeds(&own, &["-m", "pip", "install", "-r", "requirements.txt"]);
    if !is_installed {
        return Err("the Python peers in requirements.txt could not be installed".into());
    }
    Ok(own)
}

impl Outside {
    /// Starts peers.py, after installing its packages if need be.
    pub fn python() -> Outcome<Outside> {
        let mut command = Command::new(interpreter()?);
        command.arg(manifest_folder().join("peers.py"));
        Outside::start(command)
    }

    /// Builds and starts the program in georust/.
    pub fn georust() -> Outcome<Outside> {
        let mut command = Command::new(env!("CARGO"));
        command.args(["run", "--release", "--quiet", "--manifest-path"]);
        command.arg(manifest_folder().join("georust/Cargo.toml"));
        Outside::start(command)
    }

    fn start(mut command: Command) -> Outcome<Outside> {
        let folder = tempfile::tempdir()?;
        let mut child = command
            .current_dir(&folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;

        let replies = BufReader::new(child.stdout.take().ok_or("the peer has no output")?);
        Ok(Outside {
            child,
            replies,
            folder,
        })
    }

    fn ask(&mut self, request: &Value) -> f64 {
        let requests = self.child.stdin.as_mut().expect("it is piped");
        writeln!(requests, "{request}").expect("the peer is running");

        let mut reply = String::new();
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

    /// The seconds that one run of that job takes.
    pub fn time_run(&mut self) -> f64 {
        self.ask(&json!("run"))
    }

    /// The seconds that preparing for that job takes.
    pub fn time_preparation(&mut self) -> f64 {
        self.ask(&json!("prepare"))
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        // The peer ends when its input does.
        self.child.stdin = None;
        let _ = self.child.wait();
    }
}
