//! Placing a point.

use super::kit::{Context, Surroundings, Tool, ToolKind};
use crate::editor::pointer::Event;
use crate::scene::Geometry;

/// The point tool.
pub const TOOL: ToolKind = ToolKind {
    name: "Point",
    key: "O",
    icon: "map-pin",
    new: || Box::new(PointTool),
};

struct PointTool;

impl Tool for PointTool {
    fn handle(&mut self, event: Event, context: &mut Context) {
        let spot = context.aim(None);
        if let Event::Press { is_double: false } = event {
            context.add_drawn(Geometry::point(spot.at), &[]);
        }
    }

    fn hint(&self, _: &Surroundings) -> String {
        "Click to place a point".to_owned()
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::testing::Hand;

    #[test]
    fn a_double_click_places_one_point() {
        let mut hand = Hand::new("");
        hand.tool(super::TOOL)
            .click(7.0, 7.0)
            .double_click(7.0, 7.0);
        assert_eq!(hand.wkt(), "POINT(7 7)");
    }
}
