//! Selecting what lies within a ring that is drawn freehand.

use super::kit::ToolKind;
use super::kit::selecting::Selecting;

/// The lasso.
pub const TOOL: ToolKind = ToolKind {
    name: "Lasso",
    key: "Q",
    icon: "lasso",
    new: || Selecting::with_lasso(|_| "Drag around shapes, or around vertices · Shift adds"),
};

#[cfg(test)]
mod tests {
    use crate::editor::testing::Hand;

    #[test]
    fn it_takes_the_shapes_within_the_ring_and_not_those_within_its_box() {
        let mut hand = Hand::new("POINT(5.5 5) POLYGON((6 0,9 0,9 3,6 0))");
        hand.tool(super::TOOL)
            .drag(&[(5.0, -1.0), (12.0, -1.0), (10.0, 6.0)]);
        assert_eq!(hand.selected(), [1]);
    }
}
