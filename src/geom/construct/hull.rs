//! The convex hull, by Andrew's monotone chain with exact turns, in O(n log n).

use crate::geom::Point;
use crate::geom::cancel::checkpoint;
use crate::geom::exact::predicates::{Side, side};
use crate::geom::primitives::sort::cancellable_sort;

/// The hull's corners, turning from +x toward +y from the lexically least. No corner is straight.
///
/// Points on one line give its two ends, and points in one place give that place.
pub fn convex_hull(mut points: Vec<Point>) -> Vec<Point> {
    cancellable_sort(&mut points, |a: &Point, b: &Point| a.lexical(*b));
    points.dedup();
    if points.len() < 3 {
        return points;
    }

    let mut corners = half_hull(points.iter());
    corners.extend(half_hull(points.iter().rev()));
    corners
}

/// The corners from the first of some sorted points up to the last, which is left out.
fn half_hull<'a>(points: impl Iterator<Item = &'a Point>) -> Vec<Point> {
    let mut corners = Vec::new();
    for &p in points {
        checkpoint();
        while let [.., a, b] = corners[..]
            && side(a, b, p) != Side::Left
        {
            corners.pop();
        }
        corners.push(p);
    }
    corners.pop();
    corners
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::point;
    use crate::geom::primitives::ring::ring_edges;
    use crate::testing::{any_frame, for_seeds, lattice_point};

    #[test]
    fn a_point_a_hair_off_a_line_is_a_corner() {
        let points = vec![point(0.0, 0.0), point(0.1, 0.3), point(1.0, 3.0)];
        assert_eq!(convex_hull(points.clone()), points);
    }

    #[test]
    fn every_corner_turns_and_no_point_is_outside() {
        for_seeds(200, |rng| {
            let frame = any_frame(rng);
            let points: Vec<Point> = (0..20).map(|_| lattice_point(rng, frame)).collect();
            let hull = convex_hull(points.clone());
            for (a, b) in ring_edges(&hull) {
                assert!(points.iter().all(|&p| side(a, b, p) != Side::Right));
                let on_edge = hull.iter().filter(|&&p| side(a, b, p) == Side::On);
                assert_eq!(on_edge.count(), 2);
            }
        });
    }
}
