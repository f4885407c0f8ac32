//! An operation is one value, which one function runs.

use super::outcome::{OutOfRange, Outcome};
use super::reshape::{self, Offset, Split};
use super::rounding::round_step;
use super::trace::Tracing;
use super::transform::Transformation;
use super::vertices::Vertices;
use super::{clip, combine};
use crate::geom::overlay::Operation as Boolean;
use crate::scene::{ClipWindow, Edit, Scene, ShapeId};

/// An operation with all of its parameters.
#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    /// All the areas of A against all those of B, as one shape.
    Combine(Boolean),
    /// Grows or shrinks areas, and outlines lines and points.
    Offset(Offset),
    /// Drops vertices.
    Simplify {
        /// How far a dropped vertex may lie from the result.
        tolerance: f64,
    },
    /// Cuts areas into convex pieces.
    Split(Split),
    /// Makes polygons valid, covering what their fill rule covered.
    Repair,
    /// Outlines the backdrop.
    Trace(Tracing),
    /// Scales, turns and moves.
    Transform(Transformation),
    /// Keeps what lies in a window.
    Clip(ClipWindow),
}

/// An operation that the window previews, without its parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OperationKind {
    /// See [`Operation::Combine`].
    Combine(Boolean),
    /// See [`Operation::Offset`].
    Offset,
    /// See [`Operation::Simplify`].
    Simplify,
    /// See [`Operation::Split`].
    Split,
    /// See [`Operation::Repair`].
    Repair,
    /// See [`Operation::Trace`].
    Trace,
    /// See [`Operation::Transform`].
    Transform,
}

/// What an operation must be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    /// A shape of any kind.
    Shape,
    /// A polygon or a circle.
    Area,
    /// Two polygons or circles.
    TwoAreas,
    /// A backdrop whose image is loaded.
    Backdrop,
}

/// What an operation runs on. Each list is from back to front, and all of it is in the scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Operands {
    /// The shapes, or a boolean's A.
    pub shapes: Vec<ShapeId>,
    /// A boolean's B.
    pub others: Vec<ShapeId>,
    /// If there are any, a transform moves these in place of whole shapes.
    pub vertices: Vertices,
    /// Whether the vertices that are in the same place as those move too.
    pub joined: bool,
}

impl Operands {
    /// Every shape of a scene.
    pub fn all(scene: &Scene) -> Operands {
        Operands {
            shapes: scene.ids().to_vec(),
            ..Operands::default()
        }
    }
}

impl OperationKind {
    /// The operation with its defaults, for shapes that are `extent` across.
    pub fn with_defaults(self, extent: f64) -> Operation {
        match self {
            OperationKind::Combine(boolean) => Operation::Combine(boolean),
            OperationKind::Offset => Operation::Offset(Offset::by(round_step(extent * 0.02))),
            OperationKind::Simplify => Operation::Simplify {
                tolerance: round_step(extent * 0.004),
            },
            OperationKind::Split => Operation::Split(Split::default()),
            OperationKind::Repair => Operation::Repair,
            OperationKind::Trace => Operation::Trace(Tracing::default()),
            OperationKind::Transform => Operation::Transform(Transformation::default()),
        }
    }

    /// What it is called in menus and in the history, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            OperationKind::Combine(boolean) => boolean.word(),
            OperationKind::Offset => "offset",
            OperationKind::Simplify => "simplify",
            OperationKind::Split => "split into convex pieces",
            OperationKind::Repair => "repair",
            OperationKind::Trace => "trace the backdrop",
            OperationKind::Transform => "move, rotate or scale",
        }
    }

    /// Its name with a capital.
    pub fn title(self) -> String {
        let (first, rest) = self.name().split_at(1);
        first.to_uppercase() + rest
    }

    /// What it must be given.
    pub fn needs(self) -> Needs {
        match self {
            OperationKind::Combine(_) => Needs::TwoAreas,
            OperationKind::Split | OperationKind::Repair => Needs::Area,
            OperationKind::Trace => Needs::Backdrop,
            _ => Needs::Shape,
        }
    }
}

impl Operation {
    /// Works out what becomes of the operands. The scene is not changed.
    pub fn run(&self, scene: &Scene, operands: &Operands) -> Result<Outcome, OutOfRange> {
        let ids = &operands.shapes;
        let outcome = match self {
            Operation::Combine(boolean) => combine::run(*boolean, scene, ids, &operands.others),
            Operation::Offset(offset) => Outcome::of_each(scene, ids, |shape| offset.apply(shape)),
            Operation::Simplify { tolerance } => {
                Outcome::of_each(scene, ids, |shape| reshape::simplify(shape, *tolerance))
            }
            Operation::Split(split) => Outcome::of_each(scene, ids, |shape| split.apply(shape)),
            Operation::Repair => Outcome::of_each(scene, ids, reshape::repair),
            Operation::Trace(tracing) => Outcome::adding(scene, tracing.of_backdrop(scene)),
            Operation::Transform(transformation) => {
                transformation.run(scene, ids, &operands.vertices, operands.joined)?
            }
            Operation::Clip(window) => clip::run(window, scene, ids),
        };

        if !outcome.edits.iter().all(Edit::in_range) {
            return Err(OutOfRange);
        }
        Ok(outcome)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::scene;

    #[test]
    fn a_result_past_the_limit_is_refused() {
        let scene = scene("POINT(1e40 0)");
        let outcome = Operation::Offset(Offset::by(1e39)).run(&scene, &Operands::all(&scene));
        assert_eq!(outcome.err(), Some(OutOfRange));
    }
}
