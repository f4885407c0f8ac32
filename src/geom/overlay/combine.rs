//! Booleans on plain rings, which enclose what they wind around.

use std::borrow::Cow;

use super::cascade::cascaded_union;
use super::engine::{self, Rings, bounds};
use super::operation::Operation;
use super::seams::without_seams;
use crate::geom::clip::sutherland_hodgman::sutherland_hodgman;
use crate::geom::{Piece, Point, Rect};

/// An operand that reaches so many times further than the result can is cut down first. That rounds
/// its edges, so a lesser one is left whole.
const FAR_LARGER: f64 = 1e7;

/// An operation on two lists of shapes, each list standing for its union.
pub(super) fn combine_shapes(operation: Operation, operands: [Vec<Rings>; 2]) -> Vec<Piece> {
    let mut was_crowded = false;
    let [first, second] = operands.map(|shapes| match cascaded_union(&shapes) {
        Some(rings) => {
            was_crowded = true;
            rings
        }
        None => shapes.into_iter().flatten().collect(),
    });
    let pieces = combine_rings(operation, &first, &second);

    // A seam here is only as wide as rounding.
    if was_crowded {
        without_seams(pieces, 4.0 * f64::EPSILON, f64::INFINITY)
    } else {
        pieces
    }
}

/// Valid pieces of an operation on rings that enclose what they wind around.
pub fn combine_rings(
    operation: Operation,
    first: &[Vec<Point>],
    second: &[Vec<Point>],
) -> Vec<Piece> {
    let matters = match operation {
        Operation::Intersection if first.is_empty() || second.is_empty() => return Vec::new(),
        Operation::Intersection => bounds(first).clamp_rect(bounds(second)),
        Operation::Difference => bounds(first),
        Operation::Union | Operation::Xor => return engine::combine(operation, first, second),
    };
    engine::combine(
        operation,
        &cut_down(first, matters),
        &cut_down(second, matters),
    )
}

/// Rings that wind the same around all that `matters`, but do not reach so far as to coarsen the
/// grid.
fn cut_down(rings: &[Vec<Point>], matters: Rect) -> Cow<'_, [Vec<Point>]> {
    let near = matters.grown(matters.magnitude());
    if !matters.has_area() || bounds(rings).magnitude() < FAR_LARGER * near.magnitude() {
        return rings.into();
    }
    rings
        .iter()
        .map(|ring| sutherland_hodgman(ring, near, &mut ()))
        .collect()
}
