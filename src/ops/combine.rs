//! Union, intersection, difference and xor of whole shapes.

use super::outcome::Outcome;
use crate::geom::Region;
use crate::geom::overlay::Operation as Boolean;
use crate::geom::overlay::boolean;
use crate::scene::{Geometry, Scene, ShapeId};

/// The result takes the place, name and style of the first area. Lines and points take no part.
pub(super) fn run(boolean: Boolean, scene: &Scene, a: &[ShapeId], b: &[ShapeId]) -> Outcome {
    let regions = |ids: &[ShapeId]| -> Vec<Region> {
        ids.iter().filter_map(|&id| scene[id].region()).collect()
    };
    let overlay = boolean::combine(boolean, &regions(a), &regions(b));

    let mut made = Vec::new();
    for &id in a.iter().chain(b) {
        if scene[id].kind().is_area() {
            made.push((id, Vec::new()));
        }
    }
    if !overlay.pieces.is_empty()
        && let Some((first, result)) = made.first_mut()
    {
        result.push(scene[*first].with_geometry(Geometry::polygon(overlay.pieces)));
    }

    made.sort_by_key(|(id, _)| scene.position(*id));
    Outcome {
        lost_sliver: overlay.lost_sliver,
        ..Outcome::replacing(scene, made)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::scene;

    #[test]
    fn the_result_is_the_first_area_and_lines_are_left_alone() {
        let scene =
            scene("LINESTRING(0 0,9 9) POLYGON((0 0,4 0,4 4,0 4)) POLYGON((1 1,2 1,2 2,1 2))");
        let ids = scene.ids();

        let outcome = run(Boolean::Difference, &scene, &ids[..2], &ids[2..]);
        assert_eq!(outcome.replaced, ids[1..]);
        assert_eq!(outcome.ids, [ids[1]]);
        assert_eq!(outcome.shapes[0].prepare().area(), 15.0);
    }
}
