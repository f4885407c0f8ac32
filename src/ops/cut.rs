//! Cutting shapes with a knife.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::outcome::Outcome;
use crate::geom::Outline;
use crate::geom::cancel::checkpoint;
use crate::geom::overlay::cut::{cut_lines, cut_region};
use crate::scene::{Geometry, Kind, Scene, Shape, ShapeId};

/// Each piece is a shape, with the name and the properties of the whole. Only the shapes that the
/// knife parts are replaced. Hidden shapes take no part.
pub(super) fn run(knife: &Outline, scene: &Scene, ids: &[ShapeId]) -> Outcome {
    let lost_sliver = AtomicBool::new(false);
    let cut = |&id: &ShapeId| {
        checkpoint();
        let shape = &scene[id];
        let pieces: Vec<Geometry> = match shape.region() {
            _ if shape.hidden || shape.kind() == Kind::Point => return None,
            Some(region) => {
                let overlay = cut_region(region, knife)?;
                lost_sliver.fetch_or(overlay.lost_sliver, Ordering::Relaxed);
                let pieces = overlay.pieces.into_iter();
                pieces.map(|piece| Geometry::polygon(vec![piece])).collect()
            }
            None => {
                let pieces = cut_lines(shape.geometry.outline(), knife)?;
                pieces.into_iter().map(Geometry::line).collect()
            }
        };
        Some((
            id,
            pieces
                .into_iter()
                .map(|piece| shape.piece(piece))
                .collect::<Vec<Shape>>(),
        ))
    };

    let outcome = Outcome::replacing(scene, ids.par_iter().filter_map(cut).collect());
    Outcome {
        lost_sliver: lost_sliver.into_inner(),
        ..outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{outline, scene};

    #[test]
    fn pieces_keep_the_name_and_what_is_not_parted_is_left_alone() {
        let mut scene = scene(
            "POLYGON((0 0,4 0,4 4,0 4)) LINESTRING(0 5,4 5) POINT(1 1) POLYGON((0 6,4 6,4 9))",
        );
        scene.update_shapes(|shape| shape.name = "field".to_owned());
        let outcome = run(
            &outline("LINESTRING(1 -1,1 6.5)"),
            &scene,
            &scene.ids()[..3],
        );
        assert_eq!(outcome.replaced, scene.ids()[..2]);
        assert_eq!(outcome.shapes.len(), 4);
        assert!(outcome.shapes.iter().all(|piece| piece.name == "field"));

        let half_way = outline("LINESTRING(3 5.5,3 7)");
        assert!(run(&half_way, &scene, scene.ids()).replaced.is_empty());
    }
}
