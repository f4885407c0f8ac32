//! Sorting loose rings into shells and their holes.

use super::locate::ring_winding_beside;
use crate::geom::{Outline, Piece, Point};

/// A ring inside an odd number of others becomes a hole of the innermost of them. Rings keep
/// their direction. Rings that cross are all kept, though which is called a hole is arbitrary.
pub fn nest(rings: Vec<Vec<Point>>) -> Vec<Piece> {
    if rings.len() < 2 {
        return rings.into_iter().map(|ring| vec![ring]).collect();
    }
    let outline = Outline::from_pieces(rings.into_iter().map(|ring| vec![ring]));
    let count = outline.chains().len();
    let around: Vec<Vec<usize>> = (0..count)
        .map(|number| rings_around(&outline, number))
        .collect();
    let shell_of = |number: usize| {
        let one_further_out = |&&other: &&usize| around[other].len() + 1 == around[number].len();
        around[number]
            .iter()
            .find(one_further_out)
            .filter(|_| around[number].len() % 2 == 1)
            .copied()
    };
    let vertices = |number: usize| outline.chains()[number].vertices().to_vec();
    let mut pieces: Vec<Piece> = (0..count)
        .map(|number| {
            if shell_of(number).is_none() {
                vec![vertices(number)]
            } else {
                Vec::new()
            }
        })
        .collect();
    for number in 0..count {
        if let Some(shell) = shell_of(number) {
            pieces[shell].push(vertices(number));
        }
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// The other rings that enclose ring `number`, among rings that do not cross.
pub(super) fn rings_around(outline: &Outline, number: usize) -> Vec<usize> {
    let ring = &outline.chains()[number];
    let mut around = Vec::new();
    if let Some((p, q)) = ring.edges().find(|(a, b)| a != b) {
        outline.each_chain(
            |bounds| bounds.covers(ring.bounds()),
            |other, chain| {
                if other != number && ring_winding_beside(chain, p, q) != 0 {
                    around.push(other);
                }
            },
        );
    }
    around
}
