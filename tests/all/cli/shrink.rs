//! `shrink`, with real commands.

use std::collections::BTreeSet;
use std::fs;

use tempfile::TempDir;

use super::{SQUARE, assert_refused, prints, shell};

const POINTS: &str = "POINT(1 1) POINT(2 2) POINT(-3 3) POINT(4 4)";

#[test]
fn only_the_same_status_counts_and_the_commands_output_is_dropped() {
    let script = r#"echo noise; grep -q -e "$1" "$0" && exit 3; exit 1"#;
    let arguments = ["shrink", POINTS, "--", "sh", "-c", script, "{}", "-3"];
    assert_eq!(prints(&arguments, ""), "POINT(-3 3)\n");
}

#[test]
fn the_file_has_the_inputs_name_is_never_the_same_twice_and_is_removed() {
    let folder = TempDir::new().unwrap();
    let rows = "lon;lat\n1;1\n1;1\n1;1\n7;7\n1;1\n1;1\n8;8\n";
    fs::write(folder.path().join("in.tsv"), rows).unwrap();
    let script = r#"echo "$(basename "$0")" $(cat "$0") >> log; ! (grep 7 "$0" && grep 8 "$0")"#;
    let line = format!("mkdir t; TMPDIR=t polylab shrink in.tsv -- sh -c '{script}' {{}}; ls t");
    assert_eq!(shell(folder.path(), &line), "POINT(7 7)\nPOINT(8 8)\n");

    let log = fs::read_to_string(folder.path().join("log")).unwrap();
    assert!(log.lines().all(|run| run.starts_with("in.tsv lon;lat ")));
    assert_eq!(BTreeSet::from_iter(log.lines()).len(), log.lines().count());
}

#[test]
fn an_interrupted_run_is_no_evidence_and_what_is_left_is_printed() {
    let script = r#"[ $(wc -l < "$0") = 1 ] && kill -INT $PPID; exit 1"#;
    let input = "POINT(1 1)\nPOINT(2 2)\nPOINT(3 3)\nPOINT(4 4)\n";
    let arguments = ["shrink", "-", "--", "sh", "-c", script, "{}"];
    assert_eq!(prints(&arguments, input), "POINT(3 3)\nPOINT(4 4)\n");
}

#[test]
fn a_command_that_shows_no_failure_is_refused() {
    for (command, words) in [
        (&["true", "{}"][..], "the command passes"),
        (&["false"], "has no {}"),
        (&["./missing", "{}"], "./missing: it cannot be run"),
    ] {
        assert_refused(&[&["shrink", SQUARE, "--"], command].concat(), "", words);
    }

    let needs_the_spelling = ["shrink", "point(1 2)", "--", "grep", "POINT", "{}"];
    assert_refused(&needs_the_spelling, "", "as polylab writes it");
}
