//! Drawing a segment or a polyline.

use super::kit::drawing::{Drawing, Form};
use super::kit::{Context, ToolKind};
use crate::editor::pointer::Spot;
use crate::geom::Point;
use crate::scene::Geometry;

/// The line tool.
pub const TOOL: ToolKind = ToolKind {
    name: "Segment or polyline",
    key: "L",
    icon: "waypoints",
    new: || Drawing::tool(Form::Line, HINT, finish),
};

const HINT: &str = "Click to place vertices, or drag to draw freehand · Ctrl flips snapping";

fn finish(line: Vec<Point>, spots: &[Spot], context: &mut Context) -> bool {
    context.add_drawn(Geometry::line(line), spots);
    true
}

#[cfg(test)]
mod tests {
    use crate::editor::Command;
    use crate::editor::testing::Hand;

    #[test]
    fn a_freehand_stroke_is_smoothed_and_finishes_the_line() {
        let mut hand = Hand::new("");
        hand.tool(super::TOOL)
            .drag(&[(5.0, 0.0), (6.0, 0.001), (7.0, 0.0), (7.0, 3.0)]);
        assert_eq!(hand.wkt(), "LINESTRING(5 0,7 0,7 3)");
    }

    #[test]
    fn shift_holds_the_angle() {
        let mut hand = Hand::new("");
        hand.tool(super::TOOL).click(9.0, 0.0).keys.shift = true;
        hand.click(11.0, 2.1).run(Command::Confirm);
        assert_eq!(hand.wkt(), "LINESTRING(9 0,11.05 2.05)");
    }

    #[test]
    fn a_click_on_the_first_vertex_closes_it() {
        let mut hand = Hand::new("");
        hand.tool(super::TOOL)
            .clicks(&[(0.0, 0.0), (4.0, 0.0), (4.0, 4.0), (0.05, 0.0)]);
        assert_eq!(hand.wkt(), "LINESTRING(0 0,4 0,4 4,0 0)");
    }
}
