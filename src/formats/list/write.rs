//! Writing coordinate lists as source code. Several shapes become a list of lists.

use std::fmt::Write;

use crate::formats::notices::{Loss, Notices};
use crate::formats::shared::fit::plain_lists;
use crate::formats::shared::number::{push_each, push_points};
use crate::formats::shared::options::WriteOptions;
use crate::formats::shared::row;
use crate::geom::Point;
use crate::scene::Scene;

/// How a language writes a list of points.
struct Syntax {
    /// What opens the only list.
    open: &'static str,
    /// What opens one list of several.
    open_nested: &'static str,
    close: &'static str,
    push_points: fn(&mut String, &[Point]),
}

/// Writes Godot's `PackedVector2Array`.
pub const WRITE_GODOT: row::Write =
    |scene, options, notices| Ok(write(scene, &GODOT, options, notices));

/// Writes NumPy arrays.
pub const WRITE_NUMPY: row::Write =
    |scene, options, notices| Ok(write(scene, &NUMPY, options, notices));

/// Writes JSON arrays.
pub const WRITE_JSON: row::Write =
    |scene, options, notices| Ok(write(scene, &JSON, options, notices));

/// Writes a Rust array of tuples.
pub const WRITE_RUST: row::Write =
    |scene, options, notices| Ok(write(scene, &RUST, options, notices));

const GODOT: Syntax = Syntax {
    open: "PackedVector2Array([",
    open_nested: "PackedVector2Array([",
    close: "])",
    push_points: |text, points| push_points(text, points, ["Vector2(", ", ", ")"], ", "),
};

const NUMPY: Syntax = Syntax {
    open: "np.array([",
    open_nested: "np.array([",
    close: "])",
    push_points: push_arrays,
};

const JSON: Syntax = Syntax {
    open: "[",
    open_nested: "[",
    close: "]",
    push_points: push_arrays,
};

const RUST: Syntax = Syntax {
    open: "[",
    // The lists may differ in length, which the arrays within an array cannot.
    open_nested: "vec![",
    close: "]",
    push_points: push_rust_tuples,
};

fn push_arrays(text: &mut String, points: &[Point]) {
    push_points(text, points, ["[", ", ", "]"], ", ");
}

fn push_rust_tuples(text: &mut String, points: &[Point]) {
    push_each(text, points, ", ", |text, p| {
        // A Rust float needs its point, which `Debug` gives.
        let _ = write!(text, "({:?}, {:?})", p.x, p.y);
    });
}

fn write(scene: &Scene, syntax: &Syntax, options: &WriteOptions, notices: &mut Notices) -> Vec<u8> {
    let mut lists = Vec::new();
    for shape in scene.shapes() {
        lists.extend(plain_lists(shape, options, notices));
    }
    if scene.shapes().iter().any(|shape| !shape.kind().is_area()) {
        notices.lose(Loss::Kinds);
    }

    let push_list = |text: &mut String, open: &str, points: &[Point]| {
        text.push_str(open);
        (syntax.push_points)(text, points);
        text.push_str(syntax.close);
    };
    let mut text = String::new();
    match &lists[..] {
        [] => text.push_str("[]"),
        [only] => push_list(&mut text, syntax.open, only),
        _ => {
            text.push_str("[\n    ");
            push_each(&mut text, &lists, ",\n    ", |text, points| {
                push_list(text, syntax.open_nested, points);
            });
            text.push_str("\n]");
        }
    }

    text.push('\n');
    text.into_bytes()
}

#[cfg(test)]
mod tests {
    use crate::formats::Format;
    use crate::testing::{scene, written};

    #[test]
    fn each_language_has_its_own_syntax() {
        let line = scene("LINESTRING(0 0,4 1.5)");
        for (format, expected) in [
            (
                Format::Godot,
                "PackedVector2Array([Vector2(0, 0), Vector2(4, 1.5)])",
            ),
            (Format::Numpy, "np.array([[0, 0], [4, 1.5]])"),
            (Format::Json, "[[0, 0], [4, 1.5]]"),
            (Format::Rust, "[(0.0, 0.0), (4.0, 1.5)]"),
        ] {
            assert_eq!(written(&line, format), expected);
        }
    }

    #[test]
    fn several_shapes_are_vectors_in_rust() {
        assert_eq!(
            written(&scene("POINT(1 2) POINT(3 4)"), Format::Rust),
            "[\n    vec![(1.0, 2.0)],\n    vec![(3.0, 4.0)]\n]"
        );
    }
}
