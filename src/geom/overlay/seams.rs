//! Dropping the slivers that rounding leaves where shapes were united in stages.

use super::rounding::Overlay;
use crate::geom::cancel::checkpoint;
use crate::geom::primitives::ring::is_thinner;
use crate::geom::{Piece, Point, Rect};

/// Without the seams that are only as wide as rounding. One cannot be told from a real sliver.
pub(super) fn without_rounding_seams(overlay: Overlay) -> Overlay {
    let ring_count = |pieces: &[Piece]| pieces.iter().map(Vec::len).sum::<usize>();
    let before = ring_count(&overlay.pieces);
    let pieces = without_seams(overlay.pieces, 16.0 * f64::EPSILON, f64::INFINITY);
    Overlay {
        lost_sliver: overlay.lost_sliver || ring_count(&pieces) < before,
        pieces,
    }
}

/// Without the rings that are no wider, on the whole, than both `share` of the largest coordinate
/// and `widest`. An edge that two shapes share leaves such a ring where it was cut and rounded in
/// one of them first.
pub(crate) fn without_seams(mut pieces: Vec<Piece>, share: f64, widest: f64) -> Vec<Piece> {
    let magnitude = pieces
        .iter()
        .map(|piece| Rect::around(&piece[0]).magnitude())
        .fold(0.0, f64::max);
    let width = widest.min(magnitude * share);
    let is_seam = |ring: &[Point]| {
        checkpoint();
        is_thinner(ring, width)
    };

    pieces.retain(|piece| !is_seam(&piece[0]));
    for piece in &mut pieces {
        piece.retain(|ring| !is_seam(ring));
    }
    pieces
}
