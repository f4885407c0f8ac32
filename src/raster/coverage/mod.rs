//! Scan conversion with antialiasing: how much of each pixel a path covers.

mod accumulator;
mod steps;

pub use accumulator::Accumulator;
