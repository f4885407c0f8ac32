//! Exact predicates, and the arithmetic that they fall back on.

pub mod predicates;
mod rational;
mod wide;

pub use rational::{Rational, along, determinant, distance_squared, fraction, rational, rounded};
