//! Drawing a circle from its centre.

use super::kit::ToolKind;
use super::kit::figure::{Figure, Rules};
use crate::editor::pointer::{Pointer, Spot};
use crate::geom::{Circle, Point};
use crate::scene::Geometry;

/// The circle tool.
pub const TOOL: ToolKind = ToolKind {
    name: "Circle",
    key: "C",
    icon: "circle",
    new: || Figure::tool(RULES),
};

const RULES: Rules = Rules {
    first_hint: "Click or drag from the centre",
    second_hint: "Click or release to set the radius · Esc cancels",
    constrain: |_, rim| rim,
    make,
    is_rectangle: false,
};

fn make(centre: Point, rim: Spot, pointer: &Pointer) -> Option<Geometry> {
    let mut radius = centre.distance(rim.at);
    if rim.kind.is_none() {
        radius = pointer.round(radius);
    }
    (radius > 0.0).then(|| Geometry::Circle(Circle::new(centre, radius)))
}

#[cfg(test)]
mod tests {
    use crate::editor::testing::Hand;
    use crate::geom::vector;

    #[test]
    fn two_clicks_give_the_centre_and_the_radius() {
        let mut hand = Hand::new("");
        hand.tool(super::TOOL).clicks(&[(20.0, 0.0), (23.0, 4.0)]);
        assert_eq!(hand.shape(0).geometry.bounds().size(), vector(10.0, 10.0));
    }
}
