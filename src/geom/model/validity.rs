//! What a check of an outline finds.

use crate::geom::{Point, VertexId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    Crossing,
    Overlap,
    SelfTouch,
    HoleOutside,
    NestedHoles,
    OverlappingParts,
    SplitInside,
    TooFewPoints,
    RepeatedVertex,
}

impl Fault {
    pub fn is_error(self) -> bool {
        self != Fault::RepeatedVertex
    }

    pub fn words(self) -> &'static str {
        match self {
            Fault::Crossing => "edges cross",
            Fault::Overlap => "edges run along each other",
            Fault::SelfTouch => "ring touches itself",
            Fault::HoleOutside => "hole outside its shell",
            Fault::NestedHoles => "hole inside another hole",
            Fault::OverlappingParts => "parts overlap",
            Fault::SplitInside => "touching rings cut the inside in two",
            Fault::TooFewPoints => "too few points",
            Fault::RepeatedVertex => "repeated vertex",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Problem {
    pub fault: Fault,
    pub at: Point,
    /// The edges or vertices involved; the same one twice if there is only one.
    pub edges: [VertexId; 2],
}

#[derive(Clone, Debug, Default)]
pub struct Validity {
    /// Errors first.
    pub problems: Vec<Problem>,
    /// Whether the search stopped at its limit.
    pub more: bool,
    /// Whether any two rings touch.
    pub touching: bool,
    /// For each ring of a valid polygon, whether the inside lies to its right.
    pub(crate) backwards: Vec<bool>,
    /// Whether each hole runs against its shell, so that both fill rules agree.
    pub(crate) holes_oppose_shells: bool,
}

impl Validity {
    pub fn is_valid(&self) -> bool {
        self.problems
            .first()
            .is_none_or(|problem| !problem.fault.is_error())
    }
}
