//! Where a placed or dragged vertex goes, and where the bare cursor lands.

use super::event::{PICK, Pointer};
use super::near::{Near, Skip};
use super::spot::{SnapKind, Spot};
use crate::editor::preferences::{Flag, Preferences};
use crate::editor::view::grid_step;
use crate::geom::{Point, Vector, point};
use crate::ops::rounding::nearest_multiple;
use crate::scene::Scene;

/// How near, in interface points, the bare cursor must come to land on an edge or a vertex.
const LAND: f64 = 2.0;

/// The bare cursor: on a vertex or an edge within a pixel or two, since a mouse cannot hit one.
pub fn land(scene: &Scene, pointer: &Pointer) -> Spot {
    let near = Near {
        scene,
        at: pointer.at,
        reach: LAND * pointer.unit,
        skip: &|_, _| false,
    };
    let free = pointer.rounded();
    let landed = near.vertex().or_else(|| near.edge(free));
    landed.unwrap_or(Spot::free(free))
}

/// Where a vertex goes that is being placed or dragged.
///
/// `from` is where Shift measures angles from. `moving` names what is being dragged, and so is no
/// target.
pub fn snap(
    scene: &Scene,
    preferences: &Preferences,
    pointer: &Pointer,
    from: Option<Point>,
    moving: Skip,
) -> Spot {
    if pointer.shift
        && let Some(from) = from
    {
        return at_a_round_angle(from, pointer);
    }
    if preferences.is_on(Flag::Snap) == pointer.ctrl {
        return Spot::free(pointer.rounded());
    }

    let fallback = on_the_lattice(preferences, pointer);
    let near = Near {
        scene,
        at: pointer.at,
        reach: PICK * pointer.unit,
        skip: moving,
    };
    let targets: [(Flag, &dyn Fn() -> Option<Spot>); 5] = [
        (Flag::SnapVertices, &|| near.vertex()),
        (Flag::SnapCrossings, &|| near.crossing()),
        (Flag::SnapMidpoints, &|| near.midpoint()),
        (Flag::SnapEdges, &|| near.edge(fallback.at)),
        (Flag::SnapBorder, &|| near.border(fallback.at)),
    ];
    for (flag, find) in targets {
        if preferences.is_on(flag)
            && let Some(spot) = find()
        {
            return spot;
        }
    }
    fallback
}

fn at_a_round_angle(from: Point, pointer: &Pointer) -> Spot {
    let offset = pointer.at - from;
    let direction = Vector::at_degrees((offset.degrees() / 15.0).round() * 15.0);

    // The longer side is the one that gets a round length.
    let longer = direction.x.abs().max(direction.y.abs());
    let length = pointer.round(offset.dot(direction) * longer);
    Spot::on(from + direction / longer * length, SnapKind::Angle)
}

/// The spacing of the grid or of whole pixels, if either is snapped to.
pub fn lattice(preferences: &Preferences, unit: f64) -> Option<(SnapKind, f64)> {
    if preferences.is_on(Flag::SnapGrid) {
        Some((SnapKind::Grid, grid_step(unit)))
    } else if preferences.is_on(Flag::SnapPixels) {
        Some((SnapKind::Pixel, 1.0))
    } else {
        None
    }
}

fn on_the_lattice(preferences: &Preferences, pointer: &Pointer) -> Spot {
    let free = pointer.rounded();
    let Some((kind, step)) = lattice(preferences, pointer.unit) else {
        return Spot::free(free);
    };
    let at = point(
        nearest_multiple(free.x, step),
        nearest_multiple(free.y, step),
    );
    Spot::on(at, kind)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::Command;
    use crate::editor::testing::Hand;
    use crate::editor::tools;

    fn placing_a_point() -> Hand {
        let mut hand = Hand::new(
            "POLYGON((0.1 0.30000000000000004,4 0,4 4)) LINESTRING(6 0,8 2) LINESTRING(6 1.5,9 1.5)",
        );
        hand.tool(tools::point::TOOL);
        hand
    }

    fn snapped(hand: &mut Hand, x: f64, y: f64) -> (Point, Option<SnapKind>) {
        let spot = hand.hover(x, y).editor.workspace().cursor.unwrap();
        (spot.at, spot.kind)
    }

    #[test]
    fn a_vertex_is_copied_bit_for_bit() {
        let vertex = (point(0.1, 0.30000000000000004), Some(SnapKind::Vertex));
        assert_eq!(snapped(&mut placing_a_point(), 0.13, 0.33), vertex);
    }

    #[test]
    fn midpoints_and_crossings_come_before_edges() {
        let mut hand = placing_a_point();
        for (x, y, at, kind) in [
            (4.04, 2.03, point(4.0, 2.0), SnapKind::Midpoint),
            (7.53, 1.52, point(7.5, 1.5), SnapKind::Crossing),
            (4.04, 3.0, point(4.0, 3.0), SnapKind::Edge),
        ] {
            assert_eq!(snapped(&mut hand, x, y), (at, Some(kind)));
        }
    }

    #[test]
    fn ctrl_flips_snapping() {
        let mut hand = placing_a_point();
        hand.keys.ctrl = true;
        assert_eq!(snapped(&mut hand, 4.04, 3.0), (point(4.04, 3.0), None));
    }

    #[test]
    fn whole_pixels_are_snapped_to_on_request() {
        let mut hand = placing_a_point();
        hand.run(Command::Toggle(Flag::SnapPixels));
        assert_eq!(snapped(&mut hand, 20.3, 7.8).0, point(20.0, 8.0));
    }
}
