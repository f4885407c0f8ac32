//! `check` and `cross`.

use std::path::Path;

use super::{SQUARE, polylab, prints};

#[test]
fn check_exits_with_1_on_an_error() {
    let (status, ..) = polylab(Path::new("."), &["check", "POLYGON((0 0,4 4,4 0,0 4))"], "");
    assert_eq!(status, 1);
}

#[test]
fn brief_crossing_agrees_with_the_full_answer() {
    let lines: String = (0..600)
        .map(|n| format!("LINESTRING({} -5,{} 25)\n", n % 30 - 5, n % 47 - 20))
        .collect();
    let column = |arguments: &[&str], column| {
        prints(arguments, &lines)
            .lines()
            .map(|row| row.split(',').nth(column).unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        column(&["cross", SQUARE, "-", "--brief"], 2),
        column(&["cross", SQUARE, "-"], 3)
    );
}
