//! Clipping by a rectangle.

pub mod line;
pub mod polygon;
pub mod sutherland_hodgman;
