//! Merges bundles of three or more edges that all but lie on one line.
//!
//! Rounding a crossing bends both edges, and within a bundle each bend makes new crossings, without
//! end. Edges that are led through the same points coincide exactly instead. Two edges alone
//! settle by themselves, and are left exactly as they are.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use crate::geom::cancel::checkpoint;
use crate::geom::exact::predicates::segment_distance;
use crate::geom::primitives::sort::cancellable_sort;
use crate::geom::query::contacts::each_near_pair;
use crate::geom::{Outline, Point, Rect, VertexId};

/// The sine of the widest angle at which edges graze.
const SHALLOW: f64 = 1e-6;

/// The outline's rings, with the edges of each bundle narrower than `width` made to coincide.
/// None if there is no such bundle.
pub(super) fn merge_bundles(outline: &Outline, width: f64) -> Option<Outline> {
    let bundled = bundled_edges(outline, width);
    if bundled.is_empty() {
        return None;
    }
    let clusters = Clusters::new(outline, &bundled, width);

    let mut rings = vec![Vec::new(); outline.chains().len()];
    for (edge, start) in outline.vertices() {
        let ring = &mut rings[edge.chain as usize];
        let a = clusters.representative(start);
        ring.push(a);
        if bundled.binary_search(&edge).is_ok() {
            checkpoint();
            let (_, end) = outline.edge(edge);
            clusters.push_stops(a, clusters.representative(end), 3.0 * width, ring);
        }
    }
    Some(Outline::from_pieces(
        rings.into_iter().map(|ring| vec![ring]),
    ))
}

/// The ends of the bundled edges, with one point to stand for all that lie close together.
struct Clusters {
    /// The point that stands for each end, by the end's key.
    representatives: FxHashMap<(u64, u64), Point>,
    /// The representatives, indexed.
    stops: Outline,
}

impl Clusters {
    fn new(outline: &Outline, bundled: &[VertexId], width: f64) -> Clusters {
        let ends = Outline::from_points(
            bundled
                .iter()
                .flat_map(|&edge| <[Point; 2]>::from(outline.edge(edge))),
        );

        let mut representatives = FxHashMap::default();
        let mut stops = Vec::new();
        for (_, end) in ends.vertices() {
            if representatives.contains_key(&end.key()) {
                continue;
            }
            checkpoint();
            stops.push(end);
            ends.each_vertex(Rect::at(end).grown(width), |_, near| {
                representatives.entry(near.key()).or_insert(end);
            });
        }
        Clusters {
            representatives,
            stops: Outline::from_points(stops),
        }
    }

    fn representative(&self, p: Point) -> Point {
        self.representatives.get(&p.key()).copied().unwrap_or(p)
    }

    /// Appends, in order, the stops that the edge from `a` to `b` passes within `reach`.
    fn push_stops(&self, a: Point, b: Point, reach: f64, ring: &mut Vec<Point>) {
        let first = ring.len();
        let beside = |bounds: Rect| bounds.grown(reach).may_meet_segment(a, b);
        self.stops.each_edge(beside, |_, stop, _| {
            let is_between = (stop - a).dot(b - a) > 0.0 && (stop - b).dot(b - a) < 0.0;
            if is_between && segment_distance(a, b, stop) <= reach {
                ring.push(stop);
            }
        });
        ring[first..].sort_by(|&p, &q| (p - a).dot(b - a).total_cmp(&(q - a).dot(b - a)));
    }
}

/// A stretch of an edge that another edge runs along, as distances from the edge's start.
struct Shared {
    edge: VertexId,
    from: f64,
    to: f64,
}

/// In order, the edges along some stretch of which two others run.
fn bundled_edges(outline: &Outline, width: f64) -> Vec<VertexId> {
    let mut shared: Vec<Shared> = Vec::new();
    let _ = each_near_pair(outline, |pair, ends| {
        if !graze(ends, width) {
            return ControlFlow::Continue(());
        }
        for own in 0..2 {
            let (a, b) = ends[own];
            let (p, q) = ends[1 - own];
            let length = a.distance(b);
            let [from, to] = [p, q].map(|end| ((end - a).dot(b - a) / length).clamp(0.0, length));
            if (to - from).abs() > width {
                shared.push(Shared {
                    edge: pair[own],
                    from: from.min(to),
                    to: from.max(to),
                });
            }
        }
        ControlFlow::Continue(())
    });
    cancellable_sort(&mut shared, |a, b| {
        a.edge.cmp(&b.edge).then(a.from.total_cmp(&b.from))
    });

    let mut bundled = Vec::new();
    for stretches in shared.chunk_by(|a, b| a.edge == b.edge) {
        if stretches
            .windows(2)
            .any(|pair| pair[0].to - pair[1].from > width)
        {
            bundled.push(stretches[0].edge);
        }
    }
    bundled
}

/// Whether two edges are all but parallel, and two of their ends lie within `width` of the other
/// edge.
#[inline]
fn graze([(a, b), (p, q)]: [(Point, Point); 2], width: f64) -> bool {
    if (b - a).cross(q - p).abs() > SHALLOW * (b - a).dot(q - p).abs() {
        return false;
    }
    let distances = [
        segment_distance(a, b, p),
        segment_distance(a, b, q),
        segment_distance(p, q, a),
        segment_distance(p, q, b),
    ];
    distances
        .iter()
        .filter(|&&distance| distance <= width)
        .count()
        >= 2
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::geom::cancel::stops;
    use crate::geom::overlay::last_resort::fill_positive;
    use crate::geom::overlay::repair::fill;
    use crate::geom::point;
    use crate::geom::query::region::area_of_valid;
    use crate::testing::{blob, even_odd, for_seeds, valid};

    #[test]
    fn a_ring_folded_many_times_along_one_line_is_filled_and_keeps_its_body() {
        for_seeds(24, |rng| {
            let jitter = [0.0, 1e-14, 1e-13, 1e-12][rng.usize(..4)];
            let is_zigzag = rng.bool();
            let on_line = |along: f64| point(1.0 + along, 2.0 + along * 0.7312);
            let mut ring = vec![on_line(0.0), point(11.0, 2.0), on_line(10.0)];
            for number in 0..rng.usize(20..150) {
                let share = if is_zigzag {
                    (number % 2) as f64
                } else {
                    rng.f64()
                };
                let p = on_line(share * 10.0);
                ring.push(point(p.x + jitter * rng.f64(), p.y + jitter * rng.f64()));
            }

            let by_last_resort = valid(fill_positive(&[ring.clone()]));
            let exactly = valid(fill(even_odd(&Outline::from_ring(ring))).pieces);
            for filled in [by_last_resort, exactly] {
                assert!((area_of_valid(&filled) - 36.56).abs() < 1e-8);
            }
        });
    }

    #[test]
    fn merging_can_be_cancelled() {
        let shape = blob(&mut fastrand::Rng::with_seed(0), 300);
        assert!(stops(|| merge_bundles(&shape, 1e-9)));
    }
}
