//! Union, intersection, difference and xor of regions, with results that stay valid in f64.

use super::combine::combine_shapes;
use super::engine::Rings;
use super::operation::Operation;
use super::repair::prepare;
use crate::geom::cancel::checkpoint;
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
        checkpoint();
        shapes.push(prepare(region).left_turning_rings().collect());
    }
    shapes
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::geom::point;
    use crate::testing::{
        any_frame, any_rule, even_odd, for_seeds, holds, outline, samples, tangle, valid,
        valid_polygon,
    };

    #[test]
    fn booleans_are_valid_and_cover_what_they_should() {
        for_seeds(400, |rng| {
            let frame = any_frame(rng);
            let first = tangle(rng, frame, 6);
            let second = valid_polygon(rng, frame);
            let a = Region::new(&first, any_rule(rng));
            let b = Region::new(&second, any_rule(rng));
            let operation = Operation::ALL[rng.usize(..4)];

            let result = valid(combine(operation, &[a], &[b]));
            for p in samples(rng, frame) {
                let in_a = holds(a, p);
                let in_b = holds(b, p);
                let expected = match operation {
                    Operation::Union => in_a || in_b,
                    Operation::Intersection => in_a && in_b,
                    Operation::Difference => in_a && !in_b,
                    Operation::Xor => in_a != in_b,
                };
                assert_eq!(holds(even_odd(&result), p), expected);
            }
        });
    }

    #[test]
    fn a_surviving_vertex_comes_back_bit_for_bit() {
        let fine = outline("POLYGON((0.1 0.001,900 0.3,0.007 700))");
        let coarse = outline("POLYGON((500 -5,1000 -5,1000 5,500 5))");
        let union = valid(combine(
            Operation::Union,
            &[even_odd(&fine)],
            &[even_odd(&coarse)],
        ));
        for survivor in [point(0.1, 0.001), point(0.007, 700.0)] {
            assert!(union.vertices().any(|(_, p)| p == survivor));
        }
    }
}
