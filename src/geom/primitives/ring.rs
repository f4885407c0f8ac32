//! Rings and lines as plain lists of points.

use crate::geom::Point;

/// One connected polygon as plain lists: its shell, then its holes, without closing vertices.
pub type Piece = Vec<Vec<Point>>;

/// The edges between consecutive points.
#[inline]
pub fn edges(points: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    points.windows(2).map(|pair| (pair[0], pair[1]))
}

/// The edges of a ring given without its closing vertex.
#[inline]
pub fn ring_edges(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    edges(ring).chain(ring.last().map(|&last| (last, ring[0])))
}

/// Positive if the ring turns from +x toward +y. Summed about the first vertex, so a small
/// ring far from the origin keeps its digits.
pub fn signed_area(ring: &[Point]) -> f64 {
    edges(ring)
        .map(|(a, b)| (a - ring[0]).cross(b - a))
        .sum::<f64>()
        / 2.0
}

/// Whether a ring is no wider than `width`, on the whole.
pub fn is_thinner(ring: &[Point], width: f64) -> bool {
    let perimeter: f64 = ring_edges(ring).map(|(a, b)| a.distance(b)).sum();
    2.0 * signed_area(ring).abs() <= width * perimeter
}

/// Leaves one of each run of equal vertices, also where the ring closes.
pub fn drop_repeats(ring: &mut Vec<Point>) {
    ring.dedup();
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
}
