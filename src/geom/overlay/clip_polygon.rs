//! A polygon against a rectangle: separate valid pieces, with no bridge between them.
//!
//! The polygon is repaired if need be, and cut into arcs. Where that clipper declines, the overlay
//! engine takes over.

use super::boolean;
use super::operation::Operation;
use super::repair::prepare;
use crate::geom::clip::weiler_atherton::weiler_atherton;
use crate::geom::{FillRule, Outline, Piece, Rect, Region};

/// What the window keeps of a region.
pub fn clip_polygon(region: Region, window: Rect) -> Vec<Piece> {
    let bounds = region.outline.bounds();
    if !window.has_area() || !window.meets(bounds) {
        return Vec::new();
    }

    let covered = prepare(region);
    if window.covers(covered.outline.bounds()) {
        return covered.outline.to_pieces();
    }
    if let Some(pieces) = weiler_atherton(covered, window) {
        return pieces;
    }

    // A window far larger than the subject would coarsen the engine's grid for nothing.
    let window = bounds.grown(bounds.extent()).clamp_rect(window);
    let window = Outline::from_ring(window.corners().to_vec());
    boolean::combine(
        Operation::Intersection,
        &[region],
        &[Region::new(&window, FillRule::EvenOdd)],
    )
}
