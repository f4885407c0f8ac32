//! Subtracting a drawn ring from polygons.

use std::sync::Arc;

use super::kit::ToolKind;
use super::kit::drawing::{Drawing, Form};
use crate::geom::{Outline, Point};
use crate::ops::Operation;

/// The hole tool.
pub const TOOL: ToolKind = ToolKind {
    name: "Hole",
    key: "H",
    icon: "squares-subtract",
    new: || Drawing::operating(Form::Ring, HINT, subtract),
};

const HINT: &str = "Draw a ring to subtract from the selected polygon, or else from those under it";

fn subtract(ring: Vec<Point>) -> Operation {
    Operation::Hole(Arc::new(Outline::from_ring(ring)))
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
        assert!(hand.message().starts_with("No unlocked polygon"));
    }

    #[test]
    fn it_takes_from_the_selected_polygon_or_else_from_all_under_it() {
        let row = "POLYGON((0 0,4 0,4 4,0 4,0 0)) POLYGON((4 0,8 0,8 4,4 4,4 0)) \
                   POLYGON((10 0,14 0,14 4,10 4,10 0))";
        for (clicked, areas) in [
            (-5.0, [14.0, 14.0]),
            (6.0, [16.0, 14.0]),
            (12.0, [14.0, 14.0]),
        ] {
            let mut hand = Hand::new(row);
            hand.click(clicked, 2.0)
                .tool(super::TOOL)
                .clicks(&[(3.0, 1.0), (5.0, 1.0), (5.0, 3.0), (3.0, 3.0)])
                .run(Command::Confirm);
            assert_eq!([0, 1].map(|at| hand.shape(at).prepare().area()), areas);
        }
    }
}
