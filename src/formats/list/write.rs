//! Writing coordinate lists as source code. Several shapes become a list of lists.

use crate::formats::notices::Loss;
use crate::formats::shared::fit::plain_lists;
use crate::formats::shared::number::{push_each, push_points};
use crate::formats::{Format, Notices};
use crate::geom::Point;
use crate::scene::Scene;

pub(crate) fn write(scene: &Scene, format: Format, notices: &mut Notices) -> String {
    let lists: Vec<Vec<Point>> = scene
        .shapes()
        .iter()
        .flat_map(|shape| plain_lists(shape, notices))
        .collect();
    if scene.shapes().iter().any(|shape| !shape.kind().is_area()) {
        notices.lose(Loss::Kinds);
    }
    let push_list = |text: &mut String, points: &Vec<Point>| {
        let (open, around, close) = match format {
            Format::Godot => ("PackedVector2Array([", ["Vector2(", ", ", ")"], "])"),
            Format::Numpy => ("np.array([", ["[", ", ", "]"], "])"),
            Format::Rust => (
                if lists.len() == 1 { "[" } else { "vec![" },
                ["(", ", ", ")"],
                "]",
            ),
            _ => ("[", ["[", ", ", "]"], "]"),
        };
        text.push_str(open);
        if format == Format::Rust {
            // A Rust float needs its point, which `Debug` gives.
            push_each(text, points, ", ", |text, p| {
                text.push_str(&format!("({:?}, {:?})", p.x, p.y))
            });
        } else {
            push_points(text, points, around, ", ");
        }
        text.push_str(close);
    };
    let mut text = String::new();
    match &lists[..] {
        [] => text.push_str("[]"),
        [only] => push_list(&mut text, only),
        _ => {
            text.push_str("[\n    ");
            push_each(&mut text, &lists, ",\n    ", push_list);
            text.push_str("\n]");
        }
    }
    text + "\n"
}
