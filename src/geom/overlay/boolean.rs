//! Union, intersection, difference and xor of regions, with results that stay valid in f64.

use super::combine::combine_shapes;
use super::engine::Rings;
use super::operation::Operation;
use super::repair::prepare;
use crate::geom::{Piece, Region};

/// All that `first` covers against all that `second` covers, as valid pieces whose shells turn
/// left.
pub fn combine(operation: Operation, first: &[Region], second: &[Region]) -> Vec<Piece> {
    combine_shapes(operation, [covered_rings(first), covered_rings(second)])
}

/// The left-turning rings of what each region covers.
fn covered_rings(regions: &[Region]) -> Vec<Rings> {
    let mut shapes = Vec::with_capacity(regions.len());
    for &region in regions {
        shapes.push(prepare(region).left_turning_rings().collect());
    }
    shapes
}
