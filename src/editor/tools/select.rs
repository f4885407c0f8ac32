//! Selecting, and dragging shapes, vertices and handles.

use super::kit::selecting::Selecting;
use super::kit::{Surroundings, ToolKind};

/// The select tool.
pub const TOOL: ToolKind = ToolKind {
    name: "Select, move, edit vertices",
    key: "V",
    icon: "mouse-pointer-2",
    new: || Selecting::with_box(hint),
};

fn hint(around: &Surroundings) -> &'static str {
    if around.is_explaining {
        "Left and Right step · drag the ringed point or a vertex to ask again · \
         select a shape to ask about it"
    } else if around.selection.is_empty() {
        "Click selects · drag moves or boxes · wheel zooms · Space+drag pans · E explains"
    } else {
        "Drag a shape or a handle · double click an edge adds a vertex · Shift adds · \
         Alt reaches beneath"
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::Command;
    use crate::editor::testing::{Hand, SQUARE};
    use crate::editor::tools::polygon;

    const THREE: &str =
        "POLYGON((0 0,4 0,4 4,0 4,0 0)) POLYGON((1 1,3 1,3 3,1 1)) POLYGON((6 0,9 0,9 3,6 0))";

    #[test]
    fn a_click_takes_the_front_shape_and_alt_the_one_beneath() {
        let mut hand = Hand::new(THREE);
        assert_eq!(hand.click(2.5, 1.5).selected(), [1]);
        hand.keys.alt = true;
        assert_eq!(hand.click(2.5, 1.5).selected(), [0]);
    }

    #[test]
    fn shift_adds_to_the_selection() {
        let mut hand = Hand::new(THREE);
        hand.click(0.5, 3.0).keys.shift = true;
        assert_eq!(hand.click(8.0, 1.0).selected(), [0, 2]);
    }

    #[test]
    fn a_box_takes_whole_shapes_and_then_vertices() {
        let mut hand = Hand::new(THREE);
        assert_eq!(hand.drag(&[(-1.0, -1.0), (5.0, 5.0)]).selected(), [0, 1]);
        hand.drag(&[(5.0, 5.0), (3.5, -1.0)]);
        assert_eq!(hand.editor.selection().vertex_count(), 2);
    }

    #[test]
    fn each_edit_of_vertices_is_one_step() {
        let mut hand = Hand::new(SQUARE);
        let mut states = vec![hand.wkt()];
        let mut expect = |hand: &mut Hand, ring: &str| {
            assert_eq!(hand.wkt(), format!("POLYGON(({ring}))"));
            states.push(hand.wkt());
        };
        let far_left = Command::Nudge { right: -10, up: 0 };

        expect(
            hand.drag(&[(4.0, 4.0), (5.0, 5.0), (6.0, 5.0)]),
            "0 0,4 0,6 5,0 4,0 0",
        );
        expect(
            hand.drag(&[(2.0, 0.0), (2.0, -1.0)]),
            "0 0,2 -1,4 0,6 5,0 4,0 0",
        );
        expect(hand.double_click(0.02, 1.0), "0 0,2 -1,4 0,6 5,0 4,0 1,0 0");
        expect(hand.run(far_left), "0 0,2 -1,4 0,6 5,0 4,-1 1,0 0");
        expect(hand.run(Command::Delete), "0 0,2 -1,4 0,6 5,0 4,0 0");
        expect(
            hand.drag(&[(2.0, 2.0), (3.0, 2.0)]),
            "1 0,3 -1,5 0,7 5,1 4,1 0",
        );
        expect(hand.run(Command::Reverse), "1 0,1 4,7 5,5 0,3 -1,1 0");

        for state in states.iter().rev().skip(1) {
            assert_eq!(&hand.run(Command::Undo).wkt(), state);
        }
        for state in states.iter().skip(1) {
            assert_eq!(&hand.run(Command::Redo).wkt(), state);
        }
    }

    #[test]
    fn escape_takes_back_a_drag() {
        let mut hand = Hand::new(SQUARE);
        hand.press(0.0, 4.0).hover(9.0, 9.0).run(Command::Cancel);
        assert_eq!(hand.release(9.0, 9.0).wkt(), SQUARE);
    }

    #[test]
    fn escape_lets_go_of_the_vertex_that_a_midpoint_drag_made() {
        let mut hand = Hand::new(SQUARE);
        hand.click(1.0, 1.0)
            .press(2.0, 0.0)
            .hover(2.0, -1.0)
            .run(Command::Cancel);
        assert_eq!(hand.wkt(), SQUARE);
        assert_eq!(hand.editor.selection().vertex_count(), 0);
    }

    #[test]
    fn the_box_handles_scale_and_turn() {
        let mut hand = Hand::new("POLYGON((0 0,4 0,4 2,0 0))");
        hand.click(3.0, 0.5).drag(&[(4.16, 2.16), (8.16, 2.16)]);
        assert_eq!(hand.wkt(), "POLYGON((0 0,8 0,8 2,0 0))");
        hand.drag(&[(4.0, 2.38), (0.0, 1.0)]);
        assert_eq!(hand.wkt(), "POLYGON((5 -3,5 5,3 5,5 -3))");
    }

    #[test]
    fn joined_neighbours_leave_no_gap() {
        let mut hand = Hand::new(SQUARE);
        hand.tool(polygon::TOOL);
        hand.clicks(&[(4.02, 0.02), (8.0, 0.0), (4.03, 3.0)])
            .run(Command::Confirm);
        hand.tool(super::TOOL).drag(&[(4.0, 3.0), (5.0, 3.0)]);
        assert_eq!(
            hand.wkt(),
            "POLYGON((0 0,4 0,5 3,4 4,0 4,0 0))\nPOLYGON((4 0,8 0,5 3,4 0))"
        );
    }
}
