//! Points, vectors, boxes and the other small values that everything else is made of.

pub(crate) mod float;
pub(super) mod point;
pub(super) mod rect;
pub(super) mod transform;
