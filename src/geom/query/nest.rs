//! Sorting loose rings into shells and their holes.

use super::locate::ring_winding_beside;
use crate::geom::cancel::checkpoint;
use crate::geom::{Outline, Piece, Point};

/// A ring inside an odd number of others becomes a hole of the innermost of them. Rings keep
/// their direction. Rings that cross are all kept, though which is called a hole is arbitrary.
pub fn nest(rings: Vec<Vec<Point>>) -> Vec<Piece> {
    if rings.len() < 2 {
        return rings.into_iter().map(|ring| vec![ring]).collect();
    }

    let outline = Outline::from_pieces(rings.into_iter().map(|ring| vec![ring]));
    let rings = outline.chains();
    let mut around = Vec::with_capacity(rings.len());
    for number in 0..rings.len() {
        around.push(rings_around(&outline, number));
    }
    let shell_of = |number: usize| {
        let depth = around[number].len();
        if depth.is_multiple_of(2) {
            return None;
        }
        around[number]
            .iter()
            .copied()
            .find(|&other| around[other].len() + 1 == depth)
    };

    // Shells go in first, since a hole may come before its shell.
    let mut pieces: Vec<Piece> = vec![Vec::new(); rings.len()];
    for (number, ring) in rings.iter().enumerate() {
        if shell_of(number).is_none() {
            pieces[number] = vec![ring.vertices().to_vec()];
        }
    }
    for (number, ring) in rings.iter().enumerate() {
        if let Some(shell) = shell_of(number) {
            pieces[shell].push(ring.vertices().to_vec());
        }
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// The other rings that enclose ring `number`, among rings that do not cross.
pub(super) fn rings_around(outline: &Outline, number: usize) -> Vec<usize> {
    checkpoint();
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

#[cfg(test)]
mod tests {

    use super::*;
    use crate::geom::cancel::stops;
    use crate::geom::point;

    #[test]
    fn nesting_can_be_cancelled() {
        let ring = vec![point(0.0, 0.0), point(1.0, 0.0), point(0.0, 1.0)];
        assert!(stops(|| nest(vec![ring; 2])));
    }
}
