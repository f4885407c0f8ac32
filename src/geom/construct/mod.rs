//! New geometry from old: offsets, strips, convex pieces, simplification and tracing.

mod band;
pub mod convex;
mod mesh;
pub mod offset;
pub mod simplify;
pub mod strip;
pub mod stroke;
pub mod trace;
