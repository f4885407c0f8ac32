//! Douglas–Peucker on one run of points, with a way to put vertices back.
//!
//! O(n log n), since a lopsided recursion splits in the middle.

use crate::geom::cancel::checkpoint;
use crate::geom::exact::predicates::segment_distance;
use crate::geom::{Chain, Point, Role};

/// Past this depth the farthest vertex is no longer trusted to halve the work.
const MAX_GREEDY_DEPTH: u32 = 48;

/// A run of points, and those of them that are kept so far.
pub(super) struct Simplified<'a> {
    points: &'a [Point],
    tolerance: f64,
    /// Positions in the points, ascending, with the first and the last.
    retained: Vec<usize>,
}

impl<'a> Simplified<'a> {
    /// A ring's points end with its first vertex again, and it keeps at least three vertices.
    pub fn new(points: &'a [Point], is_ring: bool, tolerance: f64) -> Simplified<'a> {
        let last = points.len() - 1;
        let mut simplified = Simplified {
            points,
            tolerance,
            retained: vec![0, last],
        };
        simplified.divide(0, last, false);
        simplified.retained.sort_unstable();
        simplified.retained.dedup();

        let closed = points[0] == points[last];
        let least = if is_ring { 4 } else { 2 + usize::from(closed) };
        while simplified.retained.len() < least.min(points.len()) {
            let error = |edge: usize| simplified.error(edge);
            let edges =
                (0..simplified.retained.len() - 1).filter(|&edge| simplified.is_shortcut(edge));
            let worst = edges.max_by(|&a, &b| error(a).total_cmp(&error(b)));
            simplified.refine(worst.into_iter());
        }
        simplified
    }

    /// The positions of the points that are kept. Edge `i` of the result starts at the `i`th.
    pub fn retained(&self) -> &[usize] {
        &self.retained
    }

    /// How far from a shortcut the vertices lie that it leaves out, at most.
    pub fn error(&self, edge: usize) -> f64 {
        farthest(self.points, self.retained[edge], self.retained[edge + 1]).distance
    }

    /// Whether an edge of the result leaves out any vertex.
    pub fn is_shortcut(&self, edge: usize) -> bool {
        self.retained[edge + 1] - self.retained[edge] > 1
    }

    /// Puts back at least one vertex under each of these edges.
    pub fn refine(&mut self, edges: impl Iterator<Item = usize>) {
        for edge in edges {
            self.divide(self.retained[edge], self.retained[edge + 1], true);
        }
        self.retained.sort();
    }

    /// Appends to `retained` the vertices needed between two positions.
    fn divide(&mut self, first: usize, last: usize, at_least_once: bool) {
        let mut pending = vec![Span {
            first,
            last,
            depth: 0,
        }];
        while let Some(Span { first, last, depth }) = pending.pop() {
            checkpoint();
            let farthest = farthest(self.points, first, last);
            let must_split = farthest.distance > self.tolerance || (at_least_once && depth == 0);
            if last - first <= 1 || !must_split {
                continue;
            }

            let middle = if depth < MAX_GREEDY_DEPTH {
                farthest.position
            } else {
                first.midpoint(last)
            };
            self.retained.push(middle);
            pending.push(Span {
                first,
                last: middle,
                depth: depth + 1,
            });
            pending.push(Span {
                first: middle,
                last,
                depth: depth + 1,
            });
        }
    }

    /// The vertices that are kept, as a chain.
    pub fn to_chain(&self, role: Role) -> Chain {
        // A ring's last position is its first vertex again.
        let count = self.retained.len() - usize::from(role != Role::Line);
        let vertices = self.retained[..count]
            .iter()
            .map(|&position| self.points[position]);
        Chain::new(role, vertices.collect())
    }
}

/// A range of a chain's points that is yet to be divided.
struct Span {
    first: usize,
    last: usize,
    /// How many divisions it came from.
    depth: u32,
}

/// A point of a chain, with its distance from a chord.
struct Farthest {
    position: usize,
    distance: f64,
}

/// The point strictly between two positions that is farthest from their chord.
fn farthest(points: &[Point], first: usize, last: usize) -> Farthest {
    let mut best = Farthest {
        position: first + 1,
        distance: -1.0,
    };
    for position in first + 1..last {
        let distance = segment_distance(points[first], points[last], points[position]);
        if distance > best.distance {
            best = Farthest { position, distance };
        }
    }
    best
}
