//! A polygon against a rectangle: separate valid pieces, with no bridge between them.
//!
//! The polygon is repaired if need be, and cut into arcs. Where that clipper declines, the overlay
//! engine takes over.

use super::boolean;
use super::operation::Operation;
use super::repair::prepare;
use crate::geom::clip::weiler_atherton::weiler_atherton;
use crate::geom::{FillRule, Outline, Piece, Rect, Region};

pub fn clip_polygon(region: Region, window: Rect) -> Vec<Piece> {
    if !window.has_area() || !window.meets(region.outline.bounds()) {
        return Vec::new();
    }
    let covered = prepare(region);
    if window.covers(covered.outline.bounds()) {
        return covered.outline.to_pieces();
    }
    weiler_atherton(covered, window).unwrap_or_else(|| {
        // A window far larger than the subject would coarsen the engine's grid for nothing.
        let near = region
            .outline
            .bounds()
            .grown(region.outline.bounds().extent());
        let window = Outline::from_ring(near.clamp_rect(window).corners().to_vec());
        boolean::combine(
            Operation::Intersection,
            &[region],
            &[Region::new(&window, FillRule::EvenOdd)],
        )
    })
}
