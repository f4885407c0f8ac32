//! Booleans and repair, on the overlay engine.

pub mod boolean;
mod bundles;
mod cascade;
pub mod clip_polygon;
mod combine;
mod engine;
mod operation;
pub mod repair;
mod seams;

pub(super) use cascade::cascaded_union;
pub use combine::combine_rings;
pub(super) use engine::Rings;
pub use engine::fill_positive;
pub use operation::Operation;
pub(super) use seams::without_seams;
