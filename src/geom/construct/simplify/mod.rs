//! Fewer vertices within a tolerance, by Douglas–Peucker, without breaking a valid polygon.
//!
//! The result is a subset of the vertices. A ring keeps at least three, and a line keeps its
//! ends. Where a shortcut would cross another edge or pass over a ring, vertices are put back
//! until the polygon is valid again. O(n log n), since a lopsided recursion splits in the middle.

use crate::geom::cancel::checkpoint;
use crate::geom::exact::predicates::segment_distance;
use crate::geom::model::validity::Problem;
use crate::geom::query::validation::{self, validate};
use crate::geom::{Chain, Outline, Point, Rect, Role, VertexId};

/// Past this depth the farthest vertex is no longer trusted to halve the work.
const MAX_GREEDY_DEPTH: u32 = 48;

/// The outline with only the vertices that keep it within `tolerance`, and valid if it was.
pub fn simplify(outline: &Outline, tolerance: f64) -> Outline {
    let mut simplified: Vec<Simplified> = outline
        .chains()
        .iter()
        .map(|chain| Simplified::new(chain, tolerance))
        .collect();
    let must_stay_valid =
        outline.chains().first().is_some_and(Chain::is_ring) && validate(outline).is_valid();
    loop {
        let result = Outline::new(simplified.iter().map(Simplified::to_chain).collect());
        if !must_stay_valid {
            return result;
        }
        let found = validation::check(&result, usize::MAX);
        if found.is_valid() {
            return result;
        }

        let mut blamed = Vec::new();
        for problem in &found.problems {
            if problem.fault.is_error() {
                blamed.extend(blame(problem, &result, &simplified, tolerance));
            }
        }
        if blamed.is_empty() {
            blamed = result.vertices().map(|(id, _)| id).collect();
        }
        blamed.sort_unstable();
        blamed.dedup();

        for edges in blamed.chunk_by(|a, b| a.chain == b.chain) {
            let chain = &mut simplified[edges[0].chain as usize];
            chain.refine(edges.iter().map(|edge| edge.index as usize));
        }
    }
}

/// The shortcuts that a problem names or, failing that, those near enough to have caused it.
fn blame(
    problem: &Problem,
    result: &Outline,
    simplified: &[Simplified],
    tolerance: f64,
) -> Vec<VertexId> {
    checkpoint();
    let is_shortcut =
        |edge: &VertexId| simplified[edge.chain as usize].is_shortcut(edge.index as usize);
    let mut blamed: Vec<VertexId> = problem.edges.into_iter().filter(is_shortcut).collect();
    if blamed.is_empty() {
        let near = Rect::at(problem.at).grown(tolerance);
        result.each_edge(
            |bounds| bounds.meets(near),
            |edge, a, b| {
                if is_shortcut(&edge) && near.may_meet_segment(a, b) {
                    blamed.push(edge);
                }
            },
        );
    }
    blamed
}

/// A chain, and the vertices of it that are kept so far.
struct Simplified<'a> {
    chain: &'a Chain,
    tolerance: f64,
    /// Positions in the chain's points, ascending, with the first and the last.
    retained: Vec<usize>,
}

impl<'a> Simplified<'a> {
    fn new(chain: &'a Chain, tolerance: f64) -> Simplified<'a> {
        let mut simplified = Simplified {
            chain,
            tolerance,
            retained: vec![0, chain.edge_count()],
        };
        simplified.divide(0, chain.edge_count(), false);
        simplified.retained.sort_unstable();
        simplified.retained.dedup();

        let closed = chain.points()[0] == chain.points()[chain.edge_count()];
        let least = if chain.is_ring() {
            4
        } else {
            2 + usize::from(closed)
        };
        while simplified.retained.len() < least.min(chain.points().len()) {
            let error = |edge: usize| {
                farthest(
                    chain.points(),
                    simplified.retained[edge],
                    simplified.retained[edge + 1],
                )
                .distance
            };
            let edges =
                (0..simplified.retained.len() - 1).filter(|&edge| simplified.is_shortcut(edge));
            let worst = edges.max_by(|&a, &b| error(a).total_cmp(&error(b)));
            simplified.refine(worst.into_iter());
        }
        simplified
    }

    /// Whether an edge of the result leaves out any vertex.
    fn is_shortcut(&self, edge: usize) -> bool {
        self.retained[edge + 1] - self.retained[edge] > 1
    }

    /// Puts back at least one vertex under each of these edges.
    fn refine(&mut self, edges: impl Iterator<Item = usize>) {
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
            let farthest = farthest(self.chain.points(), first, last);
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

    fn to_chain(&self) -> Chain {
        let role = self.chain.role();
        // A ring's last position is its first vertex again.
        let count = self.retained.len() - usize::from(role != Role::Line);
        let points = self.chain.points();
        let vertices = self.retained[..count]
            .iter()
            .map(|&position| points[position]);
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

#[cfg(test)]
mod tests {

    use super::*;
    use crate::geom::cancel::stops;
    use crate::geom::point;
    use crate::testing::{blob, for_seeds, valid, valid_polygon};

    /// Gives `check` a polygon, a tolerance and the result, which must be valid.
    fn for_each_case(check: impl Fn(&Outline, f64, &Outline)) {
        for_seeds(300, |rng| {
            let whole = if rng.bool() {
                valid_polygon(rng, point)
            } else {
                blob(rng, 300)
            };
            let tolerance = rng.f64() * 3.0;
            let simple = valid(simplify(&whole, tolerance).to_pieces());
            check(&whole, tolerance, &simple);
        });
    }

    #[test]
    fn the_result_stays_within_the_tolerance() {
        for_each_case(|whole, tolerance, simple| {
            for (_, p) in whole.vertices() {
                assert!(simple.nearest_edge(p, tolerance).is_some());
            }
        });
    }

    #[test]
    fn the_result_has_no_new_vertex() {
        for_each_case(|whole, _, simple| {
            for (_, p) in simple.vertices() {
                assert!(whole.nearest_vertex(p, 0.0, |_| true).is_some());
            }
        });
    }

    #[test]
    fn a_wide_tolerance_drops_most_vertices() {
        for_each_case(|whole, tolerance, simple| {
            if whole.vertex_count() >= 300 && tolerance >= 0.5 {
                assert!(simple.vertex_count() < 100);
            }
        });
    }

    #[test]
    fn simplifying_can_be_cancelled() {
        let shape = blob(&mut fastrand::Rng::with_seed(0), 300);
        validate(&shape);
        assert!(stops(|| simplify(&shape, 0.1)));
    }
}
