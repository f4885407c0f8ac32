//! What an operation comes to.

use std::sync::Arc;

use rayon::prelude::*;

use crate::geom::cancel::checkpoint;
use crate::scene::{Edit, Placement, Scene, Shape, ShapeId};

/// What the user is told of [`Outcome::lost_sliver`].
pub const LOST_SLIVER: &str = "a piece or a gap too thin for doubles to hold was dropped";

/// A result would have a coordinate past the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the result reaches past the limit of 1e40 for a coordinate")]
pub struct OutOfRange;

/// The shapes that an operation makes, and how they take the place of the old ones.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// The shapes that are replaced, from back to front.
    pub replaced: Vec<ShapeId>,
    /// What takes their place, from back to front.
    pub shapes: Vec<Arc<Shape>>,
    /// The ids that [`Self::shapes`] will have. The first piece of a shape keeps that shape's id.
    pub ids: Vec<ShapeId>,
    /// How many of the replaced shapes leave nothing behind.
    pub vanished: usize,
    /// Whether a piece or a gap was too thin for doubles to hold, and is gone.
    pub lost_sliver: bool,
    /// What makes the change in the scene that the operation ran on.
    pub edits: Vec<Edit>,
}

impl Outcome {
    /// Each shape gives way to what `make` makes of it, on all cores.
    pub(super) fn of_each(
        scene: &Scene,
        ids: &[ShapeId],
        make: impl Fn(&Shape) -> Vec<Shape> + Sync,
    ) -> Outcome {
        let make = |&id: &ShapeId| {
            checkpoint();
            (id, make(&scene[id]))
        };
        // One shape is not worth starting threads for.
        let made: Vec<(ShapeId, Vec<Shape>)> = if ids.len() > 1 {
            ids.par_iter().map(make).collect()
        } else {
            ids.iter().map(make).collect()
        };
        Outcome::replacing(scene, made)
    }

    /// Each shape gives way to its list of new ones. The shapes are given from back to front.
    pub(super) fn replacing(scene: &Scene, made: Vec<(ShapeId, Vec<Shape>)>) -> Outcome {
        let mut outcome = Outcome::default();
        let mut placements = Vec::new();
        let mut last_whole = None;
        for (old, mut pieces) in made {
            let Some(position) = scene.position(old) else {
                continue;
            };
            let unchanged_behind = position - outcome.replaced.len();
            outcome.replaced.push(old);
            if pieces.is_empty() {
                outcome.vanished += 1;
                continue;
            }

            if pieces.len() > 1 && scene[old].piece_of().is_none() {
                let whole = last_whole.get_or_insert_with(|| highest_whole(scene));
                *whole = whole.wrapping_add(1);
                mark_as_pieces(&mut pieces, *whole);
            }

            let ids = [old].into_iter().chain(ShapeId::fresh(pieces.len() - 1));
            for (id, piece) in ids.zip(pieces) {
                placements.push(Placement {
                    position: unchanged_behind + placements.len(),
                    id,
                    shape: Arc::new(piece),
                });
            }
        }

        outcome.ids = placements.iter().map(|placed| placed.id).collect();
        outcome.shapes = placements.iter().map(|p| p.shape.clone()).collect();
        outcome.edits = vec![
            Edit::Remove(outcome.replaced.clone()),
            Edit::Insert(placements),
        ];
        outcome
    }

    /// Takes in what the repairs of the replaced shapes lost, for an operation that used those.
    pub(super) fn count_repairs(&mut self, scene: &Scene) {
        let mut regions = self.replaced.iter().filter_map(|&id| scene[id].region());
        self.lost_sliver |=
            regions.any(|region| region.prepared().is_some_and(|covered| covered.lost_sliver));
    }

    /// New shapes in front of all others.
    pub(super) fn adding(scene: &Scene, shapes: impl IntoIterator<Item = Shape>) -> Outcome {
        let shapes: Vec<Arc<Shape>> = shapes.into_iter().map(Arc::new).collect();
        let insertion = Edit::insert_at(scene.shapes().len(), shapes.clone());
        Outcome {
            shapes,
            ids: insertion.inserted(),
            edits: vec![insertion],
            ..Outcome::default()
        }
    }
}

/// The highest [`Shape::piece_of`] in a scene, or 0.
fn highest_whole(scene: &Scene) -> u64 {
    let wholes = scene.shapes().iter().filter_map(|shape| shape.piece_of());
    wholes.max().unwrap_or(0)
}

/// The pieces are of one shape, so they can share one passthrough.
fn mark_as_pieces(pieces: &mut [Shape], whole: u64) {
    if let [first, others @ ..] = pieces {
        first.set_piece_of(whole);
        for other in others {
            other.passthrough = first.passthrough.clone();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::Format;
    use crate::ops::{Operands, Operation, Split};
    use crate::testing::{scene, wkt, written};

    #[test]
    fn pieces_take_the_place_of_their_shape_and_the_first_its_id() {
        let mut scene = scene("POINT(1 1) POINT(2 2) POINT(3 3) POINT(4 4)");
        let ids = scene.ids().to_vec();
        let twice = vec![Shape::clone(&scene[ids[2]]); 2];

        let outcome = Outcome::replacing(&scene, vec![(ids[0], Vec::new()), (ids[2], twice)]);
        for edit in outcome.edits {
            scene.apply(edit);
        }
        assert_eq!(
            wkt(&scene),
            "POINT(2 2)\nPOINT(3 3)\nPOINT(3 3)\nPOINT(4 4)"
        );
        assert_eq!(scene.ids(), [ids[1], ids[2], outcome.ids[1], ids[3]]);
        assert_eq!(outcome.vanished, 1);
    }

    #[test]
    fn the_pieces_of_each_shape_are_one_object_in_labelme() {
        let bow_ties = scene("POLYGON((0 0,4 4,4 0,0 4,0 0)) POLYGON((9 0,13 4,13 0,9 4,9 0))");
        for operation in [Operation::Repair, Operation::Split(Split::default())] {
            let outcome = operation.run(&bow_ties, &Operands::all(&bow_ties)).unwrap();
            let text = written(&bow_ties.with_shapes(outcome.shapes), Format::Labelme);

            let file: serde_json::Value = serde_json::from_str(&text).unwrap();
            let entries = &file["shapes"];
            let groups = [0, 1, 2, 3].map(|index| entries[index]["group_id"].as_i64());
            assert_eq!(groups, [1, 1, 2, 2].map(Some));
            assert_eq!(entries[0]["label"], entries[1]["label"]);
        }
    }
}
