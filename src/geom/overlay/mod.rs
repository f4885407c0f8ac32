//! Booleans and repair, on the overlay engine.

pub mod boolean;
mod bundles;
pub(super) mod crowds;
