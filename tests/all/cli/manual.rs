//! The examples in the manual and in the help.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::{prints, shell};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A folder that has the example scenes and a sprite.
fn example_folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    let root = Path::new(ROOT);
    std::os::unix::fs::symlink(root.join("scenes"), folder.path().join("scenes")).unwrap();
    fs::copy(
        root.join("assets/icon.png"),
        folder.path().join("sprite.png"),
    )
    .unwrap();
    folder
}

/// The README and every page of the manual.
fn manual() -> String {
    let root = Path::new(ROOT);
    let entries = fs::read_dir(root.join("docs")).unwrap();
    let pages = entries
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    pages
        .filter_map(|page| fs::read_to_string(page).ok())
        .collect()
}

#[test]
fn the_examples_in_the_manual_run_as_shown() {
    let manual = manual();
    let mut examples = Vec::new();
    for rest in manual.split("```console").skip(1) {
        let (block, _) = rest.split_once("```").unwrap();
        examples.extend(block.split("\n$ ").skip(1));
    }
    assert!(examples.len() > 15);

    let folder = example_folder();
    for example in examples {
        let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
        assert_eq!(
            shell(folder.path(), line).trim_end(),
            shown.trim_end(),
            "{line}"
        );
    }
}

#[test]
fn the_example_in_each_commands_help_runs() {
    let help = prints(&["--help"], "");
    let (_, list) = help.split_once("Commands:\n").unwrap();
    let commands = list
        .lines()
        .map_while(|line| line.split_whitespace().next());

    let folder = example_folder();
    for command in commands.filter(|&command| command != "help") {
        let help = prints(&[command, "--help"], "");
        let (_, example) = help.split_once("Example:\n").unwrap();
        shell(folder.path(), example);
    }
}
