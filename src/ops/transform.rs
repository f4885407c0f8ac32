//! Scaling, turning and moving by typed amounts.

use super::arrange;
use super::outcome::{OutOfRange, Outcome};
use super::vertices::{self, Vertices};
use crate::geom::{Transform, Vector, vector};
use crate::scene::{Edit, Scene, ShapeId};

/// A scaling and then a turn, both about the centre of what moves, and then a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transformation {
    /// The factor for each axis.
    pub scale: Vector,
    /// From +x toward +y.
    pub degrees: f64,
    /// The move.
    pub by: Vector,
}

impl Default for Transformation {
    /// One that changes nothing.
    fn default() -> Transformation {
        Transformation {
            scale: vector(1.0, 1.0),
            degrees: 0.0,
            by: vector(0.0, 0.0),
        }
    }
}

impl Transformation {
    /// Moves the `chosen` vertices or, if there are none, the whole shapes.
    pub(super) fn run(
        self,
        scene: &Scene,
        shapes: &[ShapeId],
        chosen: &Vertices,
        joined: bool,
    ) -> Result<Outcome, OutOfRange> {
        let about = arrange::bounds(scene, shapes.iter().copied(), chosen).centre();
        let steps = [
            Transform::Scale {
                about,
                by: self.scale,
            },
            Transform::Rotate {
                about,
                degrees: self.degrees,
            },
            Transform::Move(self.by),
        ];

        // Found once, since a step may put a vertex where an unrelated one is.
        let moving = vertices::movable(scene, chosen, joined);
        let mut moved = scene.clone();
        let mut edits = Vec::new();
        for step in steps {
            let step = if chosen.is_empty() {
                vec![arrange::transform(&moved, shapes.iter().copied(), step)]
            } else {
                vertices::moved(&moved, &moving, step.mapping())
            };
            if !step.iter().all(Edit::in_range) {
                return Err(OutOfRange);
            }
            for edit in step {
                moved.apply(edit.clone());
                edits.push(edit);
            }
        }

        let mut ids = shapes.to_vec();
        ids.extend(moving.keys());
        ids.sort_by_key(|&id| scene.position(id));
        ids.dedup();
        Ok(Outcome {
            replaced: ids.clone(),
            shapes: ids.iter().map(|&id| moved[id].clone()).collect(),
            ids,
            vanished: 0,
            lost_sliver: false,
            edits,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::VertexId;
    use crate::testing::{scene, wkt};

    #[test]
    fn a_joined_neighbour_is_part_of_the_outcome() {
        let scene = scene("LINESTRING(0 0,4 4) LINESTRING(4 4,8 0)");
        let first = scene.ids()[0];
        let end = Vertices::from([(first, vec![VertexId::new(0, 1)])]);
        let up = Transformation {
            by: vector(0.0, 1.0),
            ..Transformation::default()
        };

        let outcome = up.run(&scene, &[first], &end, true).unwrap();
        let moved = scene.with_shapes(outcome.shapes);
        assert_eq!(wkt(&moved), "LINESTRING(0 0,4 5)\nLINESTRING(4 5,8 0)");
    }
}
