//! Cutting shapes into pieces along a drawn line.

use std::sync::Arc;

use super::kit::ToolKind;
use super::kit::drawing::{Drawing, Form};
use crate::geom::{Outline, Point};
use crate::ops::Operation;

/// The knife.
pub const TOOL: ToolKind = ToolKind {
    name: "Knife",
    key: "I",
    icon: "slice",
    new: || Drawing::operating(Form::Stroke, HINT, cut),
};

const HINT: &str = "Click or drag a line right through the selected shapes, or any if none is";

fn cut(line: Vec<Point>) -> Operation {
    Operation::Cut(Arc::new(Outline::from_lines([line])))
}

#[cfg(test)]
mod tests {
    use crate::editor::testing::{Hand, SQUARE};
    use crate::editor::workspace::ShapeChange;
    use crate::editor::{Action, Command};

    const STACKED: &str = "POLYGON((0 0,4 0,4 4,0 4,0 0))\nPOLYGON((0 5,4 5,4 9,0 9,0 5))";

    fn count(hand: &Hand) -> usize {
        hand.editor.scene().shapes().len()
    }

    fn draw(hand: &mut Hand) -> &mut Hand {
        hand.tool(super::TOOL).click(1.0, -1.0).hover(1.0, 10.0)
    }

    #[test]
    fn enter_keeps_the_pieces_that_are_shown_as_one_step() {
        let mut hand = Hand::new(STACKED);
        let shown = draw(&mut hand).editor.workspace().dry_run().unwrap();
        assert_eq!(shown.latest().unwrap().after.shapes, 4);
        assert_eq!(hand.wkt(), STACKED);

        assert_eq!(count(hand.run(Command::Confirm)), 4);
        assert!(hand.editor.workspace().dry_run().is_none());
        assert_eq!(hand.run(Command::Undo).wkt(), STACKED);
    }

    #[test]
    fn a_freehand_line_stands_still_until_enter() {
        let mut hand = Hand::new(SQUARE);
        hand.tool(super::TOOL).drag(&[(1.0, -1.0), (1.0, 5.0)]);
        assert_eq!(count(hand.hover(3.0, -1.0)), 1);
        assert_eq!(count(hand.run(Command::Confirm)), 2);
    }

    #[test]
    fn it_cuts_only_the_selection_and_selects_the_pieces() {
        let mut hand = Hand::new(STACKED);
        draw(hand.click(2.0, 7.0)).run(Command::Confirm);
        assert_eq!((count(&hand), hand.selected()), (3, vec![1, 2]));
    }

    #[test]
    fn it_spares_a_locked_shape() {
        let mut hand = Hand::new(STACKED);
        let id = hand.editor.scene().ids()[0];
        hand.act(Action::ChangeShape(id, ShapeChange::ToggleLocked));
        assert_eq!(count(draw(&mut hand).run(Command::Confirm)), 3);
    }

    #[test]
    fn ends_that_are_snapped_to_sloping_edges_reach_them() {
        for step in 1..30 {
            let x = 1.0 + f64::from(step) * 0.23;
            let mut hand = Hand::new("POLYGON((0 0,10 3,10 7,0 8,0 0))");
            hand.tool(super::TOOL)
                .clicks(&[(x, 0.3 * x + 0.01), (x, 8.0 - 0.1 * x - 0.01)]);
            assert_eq!(count(hand.run(Command::Confirm)), 2, "{x}");
        }
    }

    #[test]
    fn a_line_that_parts_nothing_says_so_and_goes_on() {
        let mut hand = Hand::new(SQUARE);
        hand.tool(super::TOOL).clicks(&[(1.0, -1.0), (1.0, 1.0)]);
        assert!(hand.run(Command::Confirm).message().contains("through no"));
        assert_eq!(count(hand.click(1.0, 5.0).run(Command::Confirm)), 2);
    }

    #[test]
    fn a_slow_cut_is_applied_when_it_is_ready_unless_it_is_cancelled() {
        for (is_cancelled, shapes) in [(false, 2), (true, 1)] {
            let (mut hand, queue) = Hand::with_late_jobs(SQUARE);
            draw(&mut hand).run(Command::Confirm).click(3.0, -1.0);
            assert_eq!(count(&hand), 1);
            if is_cancelled {
                hand.run(Command::Cancel);
            }
            assert_eq!(count(hand.finish_jobs(&queue)), shapes);
            assert!(!hand.editor.is_drawing());
        }
    }

    #[test]
    fn a_piece_too_thin_to_keep_is_told_of() {
        let mut hand = Hand::new("POLYGON((0 1,100 1,100 1.0000000000000002,0 1))");
        hand.tool(super::TOOL).clicks(&[(9.0, 0.0), (9.0, 2.0)]);
        assert!(
            hand.run(Command::Confirm)
                .message()
                .contains(crate::ops::LOST_SLIVER)
        );
    }
}
