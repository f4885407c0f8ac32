//! Contours in pixel coordinates.

use crate::geom::primitives::ring::edges;
use crate::geom::{Piece, Point, Rect};

/// Fills close each contour; strokes do not. Coordinates should stay within a few million
/// pixels, where f64 still places an edge to a billionth of one.
#[derive(Clone, Debug, Default)]
pub struct Path {
    points: Vec<Point>,
    ends: Vec<usize>,
}

impl Path {
    /// Removes every contour, and keeps the memory.
    pub fn clear(&mut self) {
        self.points.clear();
        self.ends.clear();
    }

    /// The points so far, to which those of the next contour are appended.
    #[inline]
    pub fn points_mut(&mut self) -> &mut Vec<Point> {
        &mut self.points
    }

    /// Ends the contour being built, and turns it round if asked.
    #[inline]
    pub fn finish(&mut self, reversed: bool) {
        let start = self.ends.last().copied().unwrap_or(0);
        if self.points.len() > start {
            if reversed {
                self.points[start..].reverse();
            }
            self.ends.push(self.points.len());
        }
    }

    /// Adds a whole contour.
    pub fn add(&mut self, contour: &[Point]) {
        self.points.extend_from_slice(contour);
        self.finish(false);
    }

    /// A contour for each ring of each piece.
    pub fn from_pieces(pieces: &[Piece]) -> Path {
        let mut path = Path::default();
        for ring in pieces.iter().flatten() {
            path.add(ring);
        }
        path
    }

    /// How many points the contours have together.
    pub fn point_count(&self) -> usize {
        self.points.len()
    }

    /// The box around all the points.
    pub fn bounds(&self) -> Rect {
        Rect::around(&self.points)
    }

    /// Each finished contour. None is empty.
    pub fn contours(&self) -> impl Iterator<Item = &[Point]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts
            .zip(&self.ends)
            .map(|(&start, &end)| &self.points[start..end])
    }

    /// The edges of each contour, without one that closes it.
    pub fn open_edges(&self) -> impl Iterator<Item = (Point, Point)> {
        self.contours().flat_map(edges)
    }
}
