//! Where results go, and when an input may be replaced.

use std::fs;

#[cfg(target_os = "linux")]
use super::shell;
use super::{SQUARE, assert_refused, polylab, with_first_hidden};

/// Runs a command from a file to that same file. Checks that it is refused and changes nothing.
#[track_caller]
fn assert_not_replaced(name: &str, text: &str, command: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();

    let arguments = [command, &[name, "-o", name]].concat();
    let (status, _, errors) = polylab(folder.path(), &arguments, "");
    assert!(status == 2 && errors.contains("would lose"), "{errors}");
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn an_input_is_replaced_if_nothing_is_lost() {
    for command in [&["clip", "--rect", "0,0,9,9"][..], &["combine", "union"]] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.wkt"), SQUARE).unwrap();

        let arguments = [command, &["a.wkt", "-o", "a.wkt"]].concat();
        let (status, _, errors) = polylab(folder.path(), &arguments, "");
        assert_eq!(status, 0, "{errors}");
    }
}

#[test]
fn z_values_keep_an_input_from_being_replaced() {
    assert_not_replaced("z.WKT", "POINT Z(1 2 3)", &["convert"]);
}

#[test]
fn comments_keep_an_input_from_being_replaced() {
    assert_not_replaced("a.wkt", "POINT(1 2) -- well", &["convert"]);
    assert_not_replaced("a.ron", "(version: 1, // mine\n)", &["convert"]);
}

#[test]
fn a_backdrop_with_no_stored_size_is_measured_for_svg() {
    let folder = tempfile::tempdir().unwrap();
    let blank = ["render", SQUARE, "--size", "40x20", "-o", "a.png"];
    assert_eq!(polylab(folder.path(), &blank, "").0, 0);

    let scene = r#"(version: 1, y_axis: Down, backdrop: (image: File("a.png")))"#;
    let arguments = ["convert", "-", "-o", "a.svg"];
    let (status, _, errors) = polylab(folder.path(), &arguments, scene);
    assert_eq!(status, 0, "{errors}");
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(svg.contains(r#"y="0" width="40" height="20""#), "{svg}");
}

#[test]
fn normalising_does_not_replace_its_input() {
    let labelme = r#"{"shapes":[],"imagePath":"a.png","imageWidth":4,"imageHeight":8}"#;
    assert_not_replaced("a.json", labelme, &["convert", "--normalise"]);
}

#[test]
fn a_shape_that_vanishes_keeps_an_input_from_being_replaced() {
    let shapes = "LINESTRING(0 0,1 1) POLYGON((0 0,4 0,4 4))";
    assert_not_replaced("a.wkt", shapes, &["offset", "--distance", "-0.1"]);
    assert_not_replaced(
        "a.wkt",
        "POINT(1 1) POINT(9 9)",
        &["clip", "--rect", "0,0,5,5"],
    );
}

#[test]
fn a_hidden_shape_keeps_clip_from_replacing_its_input() {
    let scene = with_first_hidden("POINT(1 1) POINT(2 2)");
    assert_not_replaced("a.ron", &scene, &["clip", "--rect", "0,0,5,5"]);
}

#[test]
fn a_hidden_shape_keeps_combine_from_replacing_its_input() {
    let scene = with_first_hidden(&format!("{SQUARE} {SQUARE}"));
    assert_not_replaced("a.ron", &scene, &["combine", "union"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_came_as_standard_input_is_an_input_too() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.wkt"), "POINT(1 2) -- well").unwrap();

    let line = "polylab convert - -o a.wkt < a.wkt; cat a.wkt";
    assert_eq!(shell(folder.path(), line), "POINT(1 2) -- well");
}

#[cfg(target_os = "linux")]
#[test]
fn a_redirected_standard_output_is_added_to() {
    let line =
        "echo old > log; polylab convert 'POINT(0 0)' --to wkt -o /dev/stdout >> log; cat log";
    assert_eq!(
        shell(tempfile::tempdir().unwrap().path(), line),
        "old\nPOINT(0 0)\n"
    );
}

#[test]
fn an_unknown_extension_is_refused() {
    assert_refused(&["convert", SQUARE, "-o", "a.xyz"], "", "a.xyz");
}

#[test]
fn an_image_past_the_limit_is_refused() {
    let arguments = ["render", SQUARE, "--size", "90000x90000", "-o", "a.png"];
    assert_refused(&arguments, "", "limit");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_failure() {
    let arguments = ["convert", SQUARE, "--to", "wkt", "-o", "/dev/full"];
    assert_refused(&arguments, "", "No space left");
}

#[test]
fn standard_output_names_an_image_from_the_working_folder() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("set")).unwrap();
    let labelme = r#"{"shapes": [], "imagePath": "a.png", "imageWidth": 4, "imageHeight": 4}"#;
    std::fs::write(folder.path().join("set/a.json"), labelme).unwrap();

    for format in ["ron", "labelme", "svg"] {
        let (_, text, _) = polylab(
            folder.path(),
            &["convert", "set/a.json", "--to", format],
            "",
        );
        assert!(text.contains(r#""set/a.png""#), "{text}");
    }
}
