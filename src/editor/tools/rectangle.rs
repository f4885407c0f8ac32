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
    is_rectangle: true,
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
    use serde_json::{Value, json};

    use crate::editor::testing::{Hand, SQUARE};
    use crate::editor::tools::select;
    use crate::formats::Format;
    use crate::scene::{Scene, Settings};
    use crate::testing::written;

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

    fn annotating(shapes: Value) -> Hand {
        Hand::new(&json!({"shapes": shapes, "imagePath": "a.png"}).to_string())
    }

    /// The `shape_type` and the points that the first shape is written with.
    fn as_labelme(hand: &Hand) -> Value {
        let scene = Scene::new([hand.shape(0).clone()], Settings::default());
        let file: Value = serde_json::from_str(&written(&scene, Format::Labelme)).unwrap();
        json!([file["shapes"][0]["shape_type"], file["shapes"][0]["points"]])
    }

    #[test]
    fn a_drawn_rectangle_is_written_as_one() {
        let mut hand = Hand::new("");
        hand.tool(super::TOOL).drag(&[(4.0, 2.0), (1.0, 1.0)]);
        assert_eq!(
            as_labelme(&hand),
            json!(["rectangle", [[1.0, 1.0], [4.0, 2.0]]])
        );
    }

    #[test]
    fn a_box_stays_one_when_its_corner_is_dragged() {
        let read = annotating(json!([{"shape_type": "rectangle", "points": [[2, 2], [6, 6]]}]));
        let mut drawn = annotating(json!([]));
        drawn.tool(super::TOOL).drag(&[(2.0, 2.0), (6.0, 6.0)]);

        for mut hand in [read, drawn] {
            hand.tool(select::TOOL).click(4.0, 4.0);
            hand.drag(&[(6.0, 6.0), (9.0, 1.0)]);
            assert_eq!(
                as_labelme(&hand),
                json!(["rectangle", [[2.0, 1.0], [9.0, 2.0]]])
            );
        }
    }

    #[test]
    fn an_oriented_box_keeps_its_angle_when_its_corner_is_dragged() {
        let corners = [[4, 0], [8, 4], [4, 8], [0, 4]];
        let mut hand = annotating(json!([{"shape_type": "oriented_rectangle", "points": corners}]));
        hand.tool(select::TOOL).click(4.0, 4.0);
        hand.drag(&[(8.0, 4.0), (12.0, 4.0)]);

        let corners = [[6.0, -2.0], [12.0, 4.0], [6.0, 10.0], [0.0, 4.0]];
        assert_eq!(as_labelme(&hand), json!(["oriented_rectangle", corners]));
    }

    #[test]
    fn with_no_backdrop_a_drawn_rectangles_corner_moves_alone() {
        let mut hand = Hand::new("");
        hand.tool(super::TOOL).drag(&[(0.0, 0.0), (4.0, 4.0)]);
        hand.tool(select::TOOL).drag(&[(4.0, 4.0), (6.0, 7.0)]);
        assert_eq!(hand.wkt(), "POLYGON((0 0,4 0,6 7,0 4,0 0))");
    }
}
