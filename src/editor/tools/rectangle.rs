//! Drawing an upright rectangle.

use super::kit::ToolKind;
use super::kit::figure::{Figure, Rules};
use crate::editor::pointer::{Pointer, Spot};
use crate::geom::{Point, Rect, vector};
use crate::scene::Geometry;

/// The rectangle tool.
pub const TOOL: ToolKind = ToolKind {
    name: "Rectangle",
    key: "R",
    icon: "square",
    new: || Figure::tool(RULES),
};

const RULES: Rules = Rules {
    first_hint: "Click or drag from one corner",
    second_hint: "Click or release at the opposite corner · Shift makes a square · Esc cancels",
    constrain: square,
    make,
};

fn square(corner: Point, opposite: Spot) -> Spot {
    let span = opposite.at - corner;
    let side = span.x.abs().max(span.y.abs());
    Spot::free(corner + vector(side.copysign(span.x), side.copysign(span.y)))
}

fn make(corner: Point, opposite: Spot, _: &Pointer) -> Option<Geometry> {
    let rect = Rect::new(corner, opposite.at);
    rect.has_area()
        .then(|| Geometry::ring(rect.corners().to_vec()))
}

#[cfg(test)]
mod tests {
    use crate::editor::testing::{Hand, SQUARE};

    #[test]
    fn a_drag_gives_two_corners() {
        let mut hand = Hand::new("");
        hand.tool(super::TOOL).drag(&[(0.0, 0.0), (4.0, 2.0)]);
        assert_eq!(hand.wkt(), "POLYGON((0 0,4 0,4 2,0 2,0 0))");
    }

    #[test]
    fn shift_makes_a_square() {
        let mut hand = Hand::new("");
        hand.keys.shift = true;
        hand.tool(super::TOOL).clicks(&[(0.0, 0.0), (4.0, 2.0)]);
        assert_eq!(hand.wkt(), SQUARE);
    }
}
