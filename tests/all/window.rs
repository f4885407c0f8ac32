//! The real window, driven with xdotool. These need an X display with a window manager, and
//! xclip: `.ci/run` gives them one. They wait for what they expect, and never for a set time.

use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use crate::testing::scene;

fn output(program: &str, arguments: &[&str]) -> String {
    String::from_utf8_lossy(
        &Command::new(program)
            .args(arguments)
            .output()
            .unwrap()
            .stdout,
    )
    .trim()
    .to_owned()
}

fn until<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(
            start.elapsed() < Duration::from_secs(120),
            "never saw {what}"
        );
        std::thread::sleep(Duration::from_millis(100));
    }
}

struct Window {
    process: Child,
    id: String,
}

impl Window {
    fn open(folder: &Path, file: &str) -> Window {
        let mut command = Command::new(env!("CARGO_BIN_EXE_polylab"));
        command
            .arg(file)
            .current_dir(folder)
            .env("XDG_STATE_HOME", folder.join("state"))
            .env("XDG_DATA_HOME", folder.join("data"));
        let mut window = Window {
            process: command.env_remove("WAYLAND_DISPLAY").spawn().unwrap(),
            id: String::new(),
        };
        let search = [
            "search",
            "--onlyvisible",
            "--all",
            "--pid",
            &window.process.id().to_string(),
            "--name",
            "polylab$",
        ];
        window.id = until("the window", || {
            output("xdotool", &search).lines().next().map(str::to_owned)
        });
        window.send("windowactivate --sync ID");
        window
    }

    fn send(&self, words: &str) {
        output(
            "xdotool",
            &words.replace("ID", &self.id).split(' ').collect::<Vec<_>>(),
        );
    }

    fn await_title(&self, title: &str) {
        until(title, || {
            (output("xdotool", &["getwindowname", &self.id]) == title).then_some(())
        });
    }

    fn await_readout(&self, x: u32, y: u32, verdict: &str) {
        until(verdict, || {
            self.send(&format!(
                "mousemove --window ID {} {y} mousemove --window ID {x} {y} key ctrl+r",
                x + 1
            ));
            output("xclip", &["-out", "-selection", "clipboard"])
                .starts_with(verdict)
                .then_some(())
        });
    }

    fn draw_a_triangle(&self) {
        self.await_readout(500, 500, "outside");
        self.send("key p");
        for place in ["500 500", "800 500", "650 250"] {
            self.send(&format!("mousemove --window ID {place} click 1"));
        }
        self.send("key Return");
        self.await_title("*new.ron - polylab");
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
#[ignore = "needs a display"]
fn draw_hover_save_and_reopen() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, path) = (
        Window::open(folder.path(), "new.ron"),
        folder.path().join("new.ron"),
    );
    window.draw_a_triangle();
    window.await_readout(650, 420, "inside #1\n1 crossing, winding 1");
    window.await_readout(420, 420, "outside nearest: #1\n2 crossings, winding 0");
    window.send("key ctrl+s");
    window.await_title("new.ron - polylab");
    window.send("key ctrl+q");
    assert!(until("the end", || window.process.try_wait().unwrap()).success());
    let saved = std::fs::read_to_string(&path).unwrap();
    assert_eq!(scene(&saved).vertex_count(), 3);
    let window = Window::open(folder.path(), "new.ron");
    window.await_readout(640, 420, "inside #1");
    std::fs::remove_file(&path).unwrap();
    window.send("key ctrl+s");
    assert_eq!(
        until("the second save", || std::fs::read_to_string(&path).ok()),
        saved
    );
}

#[test]
#[ignore = "needs a display"]
fn work_is_recovered_after_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let window = Window::open(folder.path(), "new.ron");
    window.draw_a_triangle();
    until("a recovery file", || {
        let mut kept = std::fs::read_dir(folder.path().join("state/polylab"))
            .ok()?
            .flatten();
        kept.find(|entry| {
            std::fs::read_to_string(entry.path()).is_ok_and(|text| text.contains("Polygon"))
        })
    });
    drop(window);
    let window = Window::open(folder.path(), "new.ron");
    until("the recovered scene", || {
        window.send("key Return");
        output("xdotool", &["getwindowname", &window.id])
            .starts_with('*')
            .then_some(())
    });
    window.await_readout(640, 420, "inside #1");
}
