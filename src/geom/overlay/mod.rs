//! Booleans and repair, on the overlay engine.

pub mod boolean;
mod bundles;
pub mod clip_polygon;
mod combine;
mod crowds;
mod engine;
mod operation;
pub mod repair;
mod seams;

pub use combine::combine_rings;
pub(super) use crowds::thinned;
pub(super) use engine::Rings;
pub use engine::fill_positive;
pub use operation::Operation;
pub(super) use seams::without_seams;
