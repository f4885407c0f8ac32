//! Exact predicates, and the arithmetic that they fall back on.

mod double_double;
mod integer;
pub mod predicates;
mod rational;
pub(crate) mod station;

pub use rational::{Rational, rational};
pub(crate) use rational::{distance_squared, rounded};
