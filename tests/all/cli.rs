//! The binary, as a process.

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

fn start(folder: &Path, arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_polylab"));
    command
        .args(arguments)
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// The exit status, standard output and standard error.
pub fn polylab(folder: &Path, arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut child = start(folder, arguments);
    let (mut pipe, input) = (child.stdin.take().unwrap(), input.to_owned());
    std::thread::spawn(move || pipe.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    (
        output.status.code().unwrap(),
        text(&output.stdout),
        text(&output.stderr),
    )
}

fn prints(arguments: &[&str], input: &str) -> String {
    let (status, output, errors) = polylab(Path::new("."), arguments, input);
    assert_eq!(status, 0, "{errors}");
    output
}

const SQUARE: &str = "POLYGON((0 0,20 0,20 20,0 20,0 0))";

#[test]
fn locate_passes_a_tables_columns_on_and_keeps_names_as_text() {
    let zone = r#"{"type":"Feature","properties":{"name":"=1+1"},"geometry":{"type":"Polygon","coordinates":[[[0,0],[9,0],[9,9]]]}}"#;
    assert_eq!(
        prints(&["locate", zone, "-"], "id;lat;lon\n007;1,5;3\n"),
        "id,lat,lon,location,shape,winding\n007,\"1,5\",3,inside,'=1+1,1\n"
    );
    assert_eq!(
        prints(&["locate", SQUARE, "-20,10", "--distance"], ""),
        "point,x,y,location,shape,winding,distance\n1,-20,10,outside,,,20\n"
    );
    assert_eq!(
        prints(&["locate", SQUARE, "-", "--columns", "b,3", "--json"], "").len(),
        0
    );
}

#[test]
fn locate_keeps_its_order_over_many_batches_and_minds_a_closed_pipe() {
    let points: String = (0..100_000).map(|n| format!("{},5\n", n % 40)).collect();
    let output = prints(&["locate", SQUARE, "-"], &points);
    let expected = |n: usize| {
        ["outside", "boundary", "inside"]
            [usize::from(n % 40 <= 20) + usize::from((1..20).contains(&(n % 40)))]
    };
    assert!(
        output.lines().count() == 100_001
            && output
                .lines()
                .skip(1)
                .enumerate()
                .all(|(n, row)| row.starts_with(&format!(
                    "{},{},5,{}",
                    n + 1,
                    n % 40,
                    expected(n)
                )))
    );
    let json = r#"{"type":"Point","coordinates":[1,2]}"#;
    for line in [
        "1,2",
        "POINT(1 2)",
        "\"POINT(1 2)\"",
        "[1, 2]",
        json,
        "0101000000000000000000F03F0000000000000040",
    ] {
        let lines = format!("{line}\n").repeat(20_000);
        assert_eq!(
            prints(&["locate", SQUARE, "-"], &lines).lines().last(),
            Some("20000,1,2,inside,#1,1")
        );
        let (status, _, errors) = polylab(
            Path::new("."),
            &["locate", SQUARE, "-"],
            &format!("{lines}{}", &line[..line.len() - 2]),
        );
        assert!(
            status == 2 && errors.contains("line 20001:"),
            "{line}: {errors}"
        );
        let mut child = start(Path::new("."), &["locate", SQUARE, "-"]);
        let mut pipe = child.stdin.take().unwrap();
        // The input has no end, so an answer can come only from a stream.
        let feeder = std::thread::spawn(move || while pipe.write_all(lines.as_bytes()).is_ok() {});
        child
            .stdout
            .take()
            .unwrap()
            .read_exact(&mut [0; 100])
            .unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(0));
        feeder.join().unwrap();
    }
}

#[test]
fn locate_reads_whole_what_has_a_frame_around_it() {
    let rows = |row: &str| row.repeat(9000);
    for text in [
        format!(" st_astext\n------\n{}(9000 rows)\n", rows(" POINT(1 2)\n")),
        format!("```\n{}```\n", rows("POINT(1 2)\n")),
        format!("[\n{}]\n", rows("Point(1, 2)\n")),
    ] {
        assert_eq!(
            prints(&["locate", SQUARE, "-"], &text).lines().count(),
            9001
        );
    }
}

#[test]
fn a_table_is_points_unless_a_polygon_is_needed_or_asked_for() {
    let table = "x,y\n0,0\n6,6\n6,-3\n0,3\n";
    assert!(
        polylab(Path::new("."), &["check", "-"], table)
            .2
            .contains("--as polygon")
    );
    assert_eq!(
        polylab(Path::new("."), &["check", "-", "--as", "polygon"], table).0,
        1
    );
    assert_eq!(
        prints(&["offset", "-", "--distance", "1"], table)
            .lines()
            .count(),
        4
    );
    assert_eq!(
        prints(&["convert", "-", "--as", "line"], table),
        "LINESTRING(0 0,6 6,6 -3,0 3)\n"
    );
}

#[test]
fn a_vast_window_keeps_its_part_of_a_small_shape() {
    let vast = "POLYGON((-1e20 -1e20,0.1 -1e20,0.1 1e20,-1e20 1e20))";
    for (arguments, bounds) in [
        (&["clip", SQUARE, "--by", vast][..], "0,0,0.1,20"),
        (&["combine", "intersection", vast, SQUARE], "0,0,0.1,20"),
        (&["combine", "difference", SQUARE, vast], "0.1,0,20,20"),
    ] {
        let kept = prints(
            &["convert", "-", "--decimals", "12"],
            &prints(arguments, ""),
        );
        assert!(
            prints(&["info", "-"], &kept).trim_end().ends_with(bounds),
            "{arguments:?}: {kept}"
        );
    }
}

#[test]
fn a_multi_geometry_of_one_part_stays_one() {
    let multi = "MULTIPOLYGON(((0 0,4 0,4 4,0 0)))\n";
    for arguments in [
        &["repair", "-"][..],
        &["simplify", "-", "--tolerance", "1"],
        &["clip", "-", "--rect", "0,0,9,9"],
    ] {
        assert_eq!(prints(arguments, multi), multi);
    }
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

#[test]
fn failures_exit_with_their_status_and_leave_files_alone() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("z.WKT"), "POINT Z(1 2 3)").unwrap();
    for (arguments, status, said) in [
        (&["check", "POLYGON((0 0,4 4,4 0,0 4))"][..], 1, ""),
        (&["info", "nowhere (1).geojson"], 2, "nowhere (1).geojson"),
        (&["locat", SQUARE], 2, "locat"),
        (&["locate", "LINESTRING(0 0,1 1)", "1,1"], 2, "no polygon"),
        (&["convert", "z.WKT", "-o", "z.WKT"], 2, "would lose"),
        (&["convert", SQUARE, "-o", "a.xyz"], 2, "a.xyz"),
        (
            &["render", SQUARE, "--size", "90000x90000", "-o", "a.png"],
            2,
            "limit",
        ),
        (
            &["offset", "POINT(1e40 0)", "--distance", "1e39"],
            2,
            "limit",
        ),
        #[cfg(target_os = "linux")]
        (&["new.ron"], 2, "polylab --help"),
        #[cfg(target_os = "linux")]
        (
            &["convert", SQUARE, "--to", "wkt", "-o", "/dev/full"],
            2,
            "No space left",
        ),
    ] {
        let (found, _, errors) = polylab(folder.path(), arguments, "");
        assert!(
            found == status && errors.contains(said),
            "{arguments:?}: {found}, {errors}"
        );
    }
    assert_eq!(
        std::fs::read_dir(&folder)
            .unwrap()
            .map(|entry| std::fs::read(entry.unwrap().path()).unwrap())
            .collect::<Vec<_>>(),
        [b"POINT Z(1 2 3)"]
    );
}

#[test]
fn comments_and_other_names_are_not_lost_in_silence() {
    let folder = tempfile::tempdir().unwrap();
    let labelme = r#"{"shapes":[],"imagePath":"a.png","imageWidth":4,"imageHeight":8}"#;
    for (name, text, command) in [
        ("a.wkt", "POINT(1 2) -- well", &["convert"][..]),
        ("a.ron", "(version: 1, // mine\n)", &["convert"]),
        ("a.json", labelme, &["convert", "--normalise"]),
        (
            "b.wkt",
            "LINESTRING(0 0,1 1) POLYGON((0 0,4 0,4 4))",
            &["offset", "--distance", "-0.1"],
        ),
        (
            "c.wkt",
            "POINT(1 1) POINT(9 9)",
            &["clip", "--rect", "0,0,5,5"],
        ),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
        let (status, _, errors) =
            polylab(folder.path(), &[command, &[name, "-o", name]].concat(), "");
        assert!(
            status == 2 && errors.contains("would lose"),
            "{name}: {errors}"
        );
    }
    #[cfg(target_os = "linux")]
    assert_eq!(
        shell(
            folder.path(),
            "polylab convert - -o a.wkt < a.wkt; cat a.wkt"
        ),
        "POINT(1 2) -- well"
    );
    let named = format!("name;wkt\na;{SQUARE}\nb;{SQUARE}");
    assert!(
        polylab(folder.path(), &["combine", "union", "-"], &named)
            .2
            .contains("the others' were left out")
    );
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

/// Runs a line of shell in a folder that has the example scenes and a sprite.
#[cfg(unix)]
fn shell(folder: &Path, line: &str) -> String {
    let path = format!(
        "{}:{}",
        Path::new(env!("CARGO_BIN_EXE_polylab"))
            .parent()
            .unwrap()
            .display(),
        std::env::var("PATH").unwrap()
    );
    let output = Command::new("sh")
        .args(["-c", line])
        .env("PATH", path)
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{line}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

#[cfg(unix)]
#[test]
fn the_examples_in_the_manual_and_the_help_run_as_shown() {
    let (folder, root) = (
        tempfile::tempdir().unwrap(),
        Path::new(env!("CARGO_MANIFEST_DIR")),
    );
    std::os::unix::fs::symlink(root.join("scenes"), folder.path().join("scenes")).unwrap();
    std::fs::copy(
        root.join("assets/icon.png"),
        folder.path().join("sprite.png"),
    )
    .unwrap();
    let pages = std::fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    let manual: String = pages
        .filter_map(|page| std::fs::read_to_string(page).ok())
        .collect();
    let examples: Vec<&str> = manual
        .split("```console")
        .skip(1)
        .flat_map(|block| block.split("```").next().unwrap().split("\n$ ").skip(1))
        .collect();
    assert!(examples.len() > 15);
    for example in examples {
        let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
        assert_eq!(
            shell(folder.path(), line).trim_end(),
            shown.trim_end(),
            "{line}"
        );
    }
    let help = prints(&["--help"], "");
    let commands = help
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .lines()
        .map_while(|line| line.split_whitespace().next());
    for command in commands.filter(|&command| command != "help") {
        shell(
            folder.path(),
            prints(&[command, "--help"], "")
                .split("Example:\n")
                .nth(1)
                .unwrap(),
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_kill_at_any_moment_of_a_save_leaves_a_whole_file() {
    let (source, mut rng) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let points: Vec<_> = (0..500_000).map(|n| format!("{n} {}", n % 7)).collect();
    assert_eq!(
        polylab(
            source.path(),
            &["convert", "-", "-o", "in.wkb"],
            &format!("LINESTRING({})", points.join(","))
        )
        .0,
        0
    );
    let input = source.path().join("in.wkb");
    let new = std::fs::read(&input).unwrap();
    for _ in 0..200 {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("out.wkb");
        std::fs::write(&target, "old").unwrap();
        let mut child = start(
            folder.path(),
            &["convert", input.to_str().unwrap(), "-o", "out.wkb"],
        );
        let untouched = || {
            folder.path().read_dir().unwrap().count() == 1 && target.metadata().unwrap().len() == 3
        };
        while untouched() {
            assert!(
                child.try_wait().unwrap().is_none() || !untouched(),
                "it ended without saving"
            );
        }
        std::thread::sleep(std::time::Duration::from_micros(rng.u64(..20_000)));
        child.kill().unwrap();
        child.wait().unwrap();
        let left = std::fs::read(&target).unwrap();
        assert!(
            left == b"old" || left == new,
            "{} bytes were left",
            left.len()
        );
    }
}

#[test]
fn clip_leaves_out_hidden_shapes() {
    let points =
        "(version: 1, shapes: [(geometry: Point(1, 1), hidden: true), (geometry: Point(2, 2))])";
    assert_eq!(
        prints(&["clip", points, "--rect", "0,0,4,4"], ""),
        "POINT(2 2)\n"
    );
}
