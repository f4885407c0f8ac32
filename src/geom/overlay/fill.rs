//! What rings that cross wind around.

use super::link::Walls;
use super::pieces::{Rings, loose_outline};
use super::rounding::{Overlay, extract};
use crate::geom::Outline;
use crate::geom::arrangement::{Arrangement, Operand};

/// The pieces whose winding number passes `fills`.
pub(super) fn fill_where(outline: &Outline, fills: impl Fn(i32) -> bool) -> Overlay {
    let operands = [Operand::loose(outline)];
    let arrangement = Arrangement::new(&operands, outline.bounds());
    extract(arrangement, |windings| fills(windings[0]), Walls::Dissolve)
}

/// What the rings wind around a positive number of times.
pub fn fill_positive(rings: Rings) -> Overlay {
    fill_where(&loose_outline(rings), |winding| winding > 0)
}
