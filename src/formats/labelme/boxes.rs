//! Rectangles, upright or oriented, which keep their `shape_type` through edits.

use super::drawing::{Drawing, new_drawing, shape_type};
use super::passthrough::KEY;
use crate::geom::{Point, Rect};
use crate::scene::{Geometry, Shape};

/// How far rounding to whole pixels can move the middles or the lengths of two diagonals apart.
const ROUNDING: f64 = 3.0;

/// The corners of a shape that was read or drawn as a rectangle, and still is one.
pub fn box_corners(shape: &Shape) -> Option<[Point; 4]> {
    let Geometry::Polygon(outline) = &*shape.geometry else {
        return None;
    };
    let [ring] = outline.chains() else {
        return None;
    };
    let corners = ring.vertices().try_into().ok()?;

    let is_box = match original_type(shape) {
        Some("rectangle") => is_upright(corners),
        Some("oriented_rectangle") => is_rectangular(corners),
        _ => shape.was_drawn_as_rectangle() && is_upright(corners),
    };
    is_box.then_some(corners)
}

/// The drawing of a shape that has [`box_corners`].
pub fn box_drawing(shape: &Shape) -> Option<Drawing> {
    let corners = box_corners(shape)?;
    if original_type(shape) == Some("oriented_rectangle") {
        return Some(new_drawing("oriented_rectangle", &corners));
    }

    let bounds = Rect::around(&corners);
    Some(new_drawing("rectangle", &[bounds.min, bounds.max]))
}

fn original_type(shape: &Shape) -> Option<&str> {
    shape_type(shape.passthrough.object(KEY)?)
}

fn is_upright([a, b, c, d]: [Point; 4]) -> bool {
    let begins_across = a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x;
    let begins_down = a.x == b.x && b.y == c.y && c.x == d.x && d.y == a.y;
    begins_across || begins_down
}

/// A rectangle's diagonals are equally long, and halve each other.
fn is_rectangular([a, b, c, d]: [Point; 4]) -> bool {
    a.midpoint(c).distance(b.midpoint(d)) <= ROUNDING
        && (a.distance(c) - b.distance(d)).abs() <= ROUNDING
}
