//! Drawing a hole in a polygon.

use super::kit::drawing::{Drawing, Form};
use super::kit::{Context, ToolKind};
use crate::editor::pointer::Spot;
use crate::geom::{Location, Point, Rect};
use crate::ops::arrange::with_hole;
use crate::scene::{Edit, ShapeId};

/// The hole tool.
pub const TOOL: ToolKind = ToolKind {
    name: "Hole",
    key: "H",
    icon: "squares-subtract",
    new: || Drawing::tool(Form::Ring, HINT, finish),
};

const HINT: &str = "Click inside a polygon to begin a hole in it · Ctrl flips snapping";

fn finish(ring: Vec<Point>, _: &[Spot], context: &mut Context) -> bool {
    let Some(id) = host(&ring, context) else {
        context.say("A hole must lie in a polygon that is not locked. Esc cancels it.");
        return false;
    };

    let holed = with_hole(&context.scene()[id], ring);
    context.change("cut a hole", vec![Edit::set_shape(id, holed)]);
    context.selection_mut().set([id]);
    true
}

/// The polygon that holds most of a ring's vertices. Among equals it is a selected one, and then
/// the front one.
fn host(ring: &[Point], context: &Context) -> Option<ShapeId> {
    let area = Rect::around(ring);
    let mut best = None;
    let mut best_rank = (1, false);
    for (id, shape) in context.scene().visible(|reach| reach.meets(area)) {
        let held = ring
            .iter()
            .filter(|&&p| shape.locate(p) == Location::Inside);
        let rank = (held.count(), context.selection().has(id));
        if !shape.locked && rank >= best_rank {
            best = Some(id);
            best_rank = rank;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use crate::editor::Command;
    use crate::editor::testing::{Hand, SQUARE};
    use crate::editor::tools::select;

    #[test]
    fn a_hole_runs_against_its_shell() {
        let mut hand = Hand::new(SQUARE);
        hand.tool(super::TOOL)
            .clicks(&[(1.0, 1.0), (2.0, 1.0), (2.0, 2.0)]);
        assert_eq!(
            hand.run(Command::Confirm).wkt(),
            "POLYGON((0 0,4 0,4 4,0 4,0 0),(1 1,2 2,2 1,1 1))"
        );
    }

    #[test]
    fn a_ring_in_no_polygon_is_not_dropped_by_another_tool() {
        let mut hand = Hand::new(SQUARE);
        hand.tool(super::TOOL)
            .clicks(&[(60.0, 0.0), (70.0, 0.0), (70.0, 9.0)]);
        hand.run(Command::Explain).tool(select::TOOL);
        assert!(hand.editor.is_drawing());
    }
}
