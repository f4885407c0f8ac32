//! Replacing a stretch of an outline with a drawn line.

use std::sync::Arc;

use super::kit::ToolKind;
use super::kit::drawing::{Drawing, Form};
use crate::geom::{Outline, Point};
use crate::ops::Operation;

/// The redraw tool.
pub const TOOL: ToolKind = ToolKind {
    name: "Redraw",
    key: "U",
    icon: "pencil-line",
    new: || Drawing::operating(Form::Stroke, HINT, redraw),
};

const HINT: &str = "Click or drag a line that leaves an outline and meets it again";

fn redraw(line: Vec<Point>) -> Operation {
    Operation::Redraw(Arc::new(Outline::from_lines([line])))
}

#[cfg(test)]
mod tests {
    use crate::editor::Command;
    use crate::editor::testing::{Hand, SQUARE};

    #[test]
    fn a_stroke_replaces_the_stretch_between_its_contacts() {
        let mut hand = Hand::new(SQUARE);
        hand.tool(super::TOOL)
            .clicks(&[(4.0, 1.0), (6.0, 2.0), (4.0, 3.0)]);
        assert_eq!(
            hand.run(Command::Confirm).wkt(),
            "POLYGON((0 0,4 0,4 1,6 2,4 3,4 4,0 4,0 0))"
        );
        assert_eq!(hand.run(Command::Undo).wkt(), SQUARE);
    }

    #[test]
    fn ends_that_are_snapped_to_a_sloping_edge_add_one_vertex_each() {
        for step in 1..20 {
            let x = 1.0 + f64::from(step) * 0.13;
            let mut hand = Hand::new("POLYGON((0 0,10 3,10 8,0 8,0 0))");
            hand.tool(super::TOOL)
                .clicks(&[(x, 0.3 * x), (5.0, -2.0), (x + 5.0, 0.3 * x + 1.5)]);
            hand.run(Command::Confirm);
            assert_eq!(hand.shape(0).geometry.vertex_count(), 7, "{x}");
        }
    }
}
