//! What an input is, and how it is read.

use std::path::Path;

use super::{SQUARE, assert_refused, notices, polylab, prints};

/// The corners of a bow tie.
const TABLE: &str = "x,y\n0,0\n6,6\n6,-3\n0,3\n";
const GEOJSON_SQUARE: &str = r#"{"type":"Polygon","coordinates":[[[0,0],[9,0],[9,9],[0,9]]]}"#;
const GEOJSON_LINE: &str = r#"{"type":"LineString","coordinates":[[1,1],[2,1]]}"#;

#[test]
fn a_table_is_points_with_a_hint_on_joining_them() {
    assert!(notices(&["check", "-"], TABLE).contains("--as polygon"));
    assert_eq!(
        prints(&["offset", "-", "--distance", "1"], TABLE)
            .lines()
            .count(),
        4
    );
}

#[test]
fn a_table_is_a_polygon_if_asked() {
    let (status, ..) = polylab(Path::new("."), &["check", "-", "--as", "polygon"], TABLE);
    assert_eq!(status, 1);
}

#[test]
fn a_table_is_a_line_if_asked() {
    assert_eq!(
        prints(&["convert", "-", "--as", "line"], TABLE),
        "LINESTRING(0 0,6 6,6 -3,0 3)\n"
    );
}

#[test]
fn standard_input_serves_only_one_input() {
    for arguments in [
        &["locate", "-", "-"][..],
        &["combine", "xor", "-", "-"],
        &["clip", "-", "--by", "-"],
    ] {
        let (status, output, errors) = polylab(Path::new("."), arguments, SQUARE);
        assert!(
            status == 2 && output.is_empty() && errors.contains("only one input"),
            "{arguments:?}: {errors}"
        );
    }
}

#[test]
fn a_missing_file_is_not_taken_for_text() {
    assert_refused(&["info", "nowhere (1).geojson"], "", "nowhere (1).geojson");
}

#[test]
fn a_mistyped_command_opens_no_window() {
    assert_refused(&["locat", SQUARE], "", "locat");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_editor_points_to_the_commands() {
    assert_refused(&["new.ron"], "", "polylab --help");
}

#[test]
fn a_named_format_wins_over_the_content() {
    let rows = "0,0\n4,0\n4,4\n";
    assert_eq!(prints(&["convert", "-"], rows).lines().count(), 3);
    assert_eq!(
        prints(&["convert", "-", "--format", "LIST"], rows),
        "POLYGON((0 0,4 0,4 4,0 0))\n"
    );
}

#[test]
fn an_input_in_another_format_than_the_named_one_is_refused() {
    assert_refused(
        &["info", SQUARE, "--format", "geojson"],
        "",
        "the text given",
    );
}

#[test]
fn an_unknown_format_is_refused_with_the_known_ones() {
    assert_refused(&["info", SQUARE, "--format", "dxf"], "", "geojson");
}

#[test]
fn the_format_in_locate_is_that_of_the_points() {
    let locate = |format| ["locate", GEOJSON_SQUARE, "-", "--format", format];
    assert!(prints(&locate("wkt"), "POINT(1 2)\n").contains("inside"));
    assert!(prints(&locate("table"), "1,2\n").contains("inside"));
    assert_refused(&locate("geojson"), "1,2\n", "standard input");
}

#[test]
fn the_format_in_cross_is_that_of_the_lines() {
    let cross = |format| ["cross", SQUARE, "-", "--format", format];
    assert!(prints(&cross("geojson"), GEOJSON_LINE).contains("true"));
    assert_refused(&cross("wkt"), GEOJSON_LINE, "standard input");
}

#[test]
fn the_format_in_cross_is_that_of_a_lone_input() {
    let both = format!("{SQUARE} LINESTRING(1 1,2 1)");
    assert_refused(
        &["cross", "-", "--format", "geojson"],
        &both,
        "standard input",
    );
}

#[test]
fn the_format_in_clip_is_not_that_of_the_window() {
    let clip = |format| ["clip", "-", "--by", SQUARE, "--format", format];
    assert_eq!(
        prints(&clip("geojson"), GEOJSON_LINE),
        "LINESTRING(1 1,2 1)\n"
    );
    assert_refused(&clip("wkt"), GEOJSON_LINE, "standard input");
}

#[test]
fn the_format_in_combine_is_that_of_both_inputs() {
    let combine = |format| ["combine", "union", SQUARE, "-", "--format", format];
    assert_refused(&combine("wkt"), GEOJSON_SQUARE, "standard input");
    assert_refused(&combine("geojson"), GEOJSON_SQUARE, "the text given");
}
