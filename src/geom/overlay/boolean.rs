//! Union, intersection, difference and xor of regions, with results that stay valid in f64.

use super::combine::combine_shapes;
use super::operation::Operation;
use super::repair::prepare;
use crate::geom::{Piece, Region};

/// All that `first` covers against all that `second` covers, as valid pieces whose shells turn left.
pub fn combine(operation: Operation, first: &[Region], second: &[Region]) -> Vec<Piece> {
    let shapes = |regions: &[Region]| {
        regions
            .iter()
            .map(|region| prepare(*region).left_turning_rings().collect())
            .collect()
    };
    combine_shapes(operation, [shapes(first), shapes(second)])
}
