//! Where a vertex of one shape comes closest to an edge of another, without lying on it.

use crate::geom::cancel::checkpoint;
use crate::geom::exact::predicates::{segment_distance, segment_foot};
use crate::geom::{Outline, Point, Rect, VertexId};

/// A vertex of one outline, and the nearest edge of the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Approach {
    /// Whose vertex it is: 0 for the first outline, and 1 for the second.
    pub owner: usize,
    /// Which vertex it is.
    pub vertex: VertexId,
    /// Where the vertex is.
    pub at: Point,
    /// The ends of the edge. They are equal if the other outline has a point there.
    pub edge: (Point, Point),
    /// Good to twelve digits, however small it is. Never zero.
    pub distance: f64,
}

impl Approach {
    /// The point of the edge that is nearest to the vertex, rounded.
    pub fn foot(&self) -> Point {
        segment_foot(self.edge.0, self.edge.1, self.at)
    }
}

/// At most `count` approaches within `reach`, the closest first. For outlines that do not meet,
/// the first gives the distance between them.
pub fn closest_approaches(outlines: [&Outline; 2], count: usize, reach: f64) -> Vec<Approach> {
    let mut closest = Closest {
        outlines,
        count,
        found: Vec::new(),
    };
    let small = usize::from(outlines[1].vertex_count() < outlines[0].vertex_count());
    let large = 1 - small;

    // Both outlines' boxes are searched nearest first, so the reach shrinks quickly.
    let mut limit = reach;
    let to_large = |bounds| outlines[large].bounds().gap(bounds);
    outlines[small].search(&mut limit, &to_large, &mut |edge, p, q, limit| {
        checkpoint();
        let to_edge = |bounds| least_distance(p, q, bounds);
        outlines[large].search(limit, &to_edge, &mut |other, a, b, limit| {
            closest.offer_ends(small, edge, (a, b), limit);
            closest.offer_ends(large, other, (p, q), limit);
        });
    });
    closest.found
}

/// Never more than the distance from the edge `p`–`q` to anything in a box.
///
/// A long sloping edge has much in its own box that is far from it, so the circle around `bounds`
/// is tried too, with room for rounding.
fn least_distance(p: Point, q: Point, bounds: Rect) -> f64 {
    let gap = Rect::new(p, q).gap(bounds);
    if gap > 0.0 {
        return gap;
    }
    let radius = 0.501 * bounds.size().length() + 2.0 * f64::EPSILON * bounds.magnitude();
    (0.999 * segment_distance(p, q, bounds.centre()) - radius).max(0.0)
}

struct Closest<'a> {
    outlines: [&'a Outline; 2],
    count: usize,
    /// The closest first.
    found: Vec<Approach>,
}

impl Closest<'_> {
    /// Takes in each end of an edge that is within the limit of a segment of the other outline.
    fn offer_ends(
        &mut self,
        owner: usize,
        edge: VertexId,
        (a, b): (Point, Point),
        limit: &mut f64,
    ) {
        let outline = self.outlines[owner];
        let (start, end) = outline.edge(edge);
        if Rect::new(start, end).gap(Rect::new(a, b)) > *limit {
            return;
        }

        for (vertex, at) in [(edge, start), (outline.after(edge), end)] {
            let distance = segment_distance(a, b, at);
            if 0.0 < distance && distance <= *limit {
                self.offer(owner, vertex, distance, limit);
            }
        }
    }

    fn offer(&mut self, owner: usize, vertex: VertexId, at_most: f64, limit: &mut f64) {
        let at = self.outlines[owner].vertex(vertex);
        if self
            .found
            .iter()
            .any(|found| found.owner == owner && found.at == at)
        {
            return;
        }

        // Another edge may be nearer, or hold the vertex.
        let other = self.outlines[1 - owner];
        let Some((edge, distance)) = other.nearest_edge(at, at_most) else {
            return;
        };
        if distance == 0.0 {
            return;
        }

        let place = self
            .found
            .partition_point(|found| found.distance <= distance);
        let approach = Approach {
            owner,
            vertex,
            at,
            edge: other.edge(edge),
            distance,
        };
        self.found.insert(place, approach);
        self.found.truncate(self.count);
        if self.found.len() == self.count
            && let Some(last) = self.found.last()
        {
            *limit = last.distance;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{point, vector};
    use crate::testing::{blob, for_seeds, outline};

    #[test]
    fn a_near_miss_is_measured_and_shared_vertices_are_passed_over() {
        let below = outline("POLYGON((0 0,10 0,10 3,0 1,0 0))");
        let above = outline("POLYGON((0 1,3 1.6,10 3,10 8,0 8,0 1))");
        let closest = closest_approaches([&below, &above], 2, f64::INFINITY);

        assert_eq!((closest[0].owner, closest[0].at), (1, point(3.0, 1.6)));
        assert_eq!(format!("{:.1e}", closest[0].distance), "8.7e-17");
        assert_eq!(closest[1].distance, 1.0);
    }

    #[test]
    fn the_search_finds_what_a_loop_over_all_vertices_does() {
        for_seeds(20, |rng| {
            let shift = vector(rng.f64() * 12.0, rng.f64() * 3.0);
            let outlines = [&blob(rng, 300), &blob(rng, 40).map(|p| p + shift)];

            let mut expected = Vec::new();
            for owner in 0..2 {
                for (_, at) in outlines[owner].vertices() {
                    let edges = outlines[1 - owner].edges();
                    let distances = edges.map(|(a, b)| segment_distance(a, b, at));
                    expected.push(distances.fold(f64::INFINITY, f64::min));
                }
            }
            expected.sort_by(f64::total_cmp);

            let closest = closest_approaches(outlines, 5, f64::INFINITY);
            let found: Vec<f64> = closest.iter().map(|found| found.distance).collect();
            assert_eq!(found, expected[..5]);
        });
    }
}
