//! Clipping by a rectangle.

pub mod border;
pub mod line;
pub mod sutherland_hodgman;
pub(super) mod weiler_atherton;
