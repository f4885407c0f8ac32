//! Whether any two edges meet at all, in O(n log n) however long they are.
//!
//! Shamos and Hoey, "Geometric intersection problems" (1976). Edges enter and leave in lexical
//! order of their ends, and only those that become neighbours across the sweep are compared.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::Bound;

use crate::geom::cancel::checkpoint;
use crate::geom::exact::predicates::{Meeting, Side, meet, side};
use crate::geom::primitives::sort::cancellable_sort;
use crate::geom::{Outline, Point, VertexId};

/// An edge with its ends in lexical order.
#[derive(Clone, Copy, PartialEq)]
struct Edge {
    low: Point,
    high: Point,
    id: VertexId,
}

impl Eq for Edge {}

/// Bottom to top, among edges that are open together and do not cross.
impl Ord for Edge {
    fn cmp(&self, other: &Edge) -> Ordering {
        if self.low.lexical(other.low).is_lt() {
            return other.cmp(self).reverse();
        }
        let turn = match side(other.low, other.high, self.low) {
            Side::On => side(other.low, other.high, self.high),
            turn => turn,
        };
        (turn as i32).cmp(&0).then(self.id.cmp(&other.id))
    }
}

impl PartialOrd for Edge {
    fn partial_cmp(&self, other: &Edge) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// An edge entering or leaving the sweep.
struct Event {
    at: Point,
    enters: bool,
    edge: u32,
}

/// True if edges meet only where neighbours share a vertex.
pub(super) fn is_free_of_contact(outline: &Outline) -> bool {
    let edges = edges_with_length(outline);
    let events = sorted_events(&edges);

    // A vertex is the end of two edges. More than two ends in one place are a contact.
    if events
        .chunk_by(|a, b| a.at == b.at)
        .any(|together| together.len() > 2)
    {
        return false;
    }

    let mut open: BTreeSet<Edge> = BTreeSet::new();
    for event in events {
        checkpoint();
        let edge = &edges[event.edge as usize];
        let below = open.range(..edge).next_back();
        let above = open.range((Bound::Excluded(edge), Bound::Unbounded)).next();

        if event.enters {
            let mut neighbours = below.into_iter().chain(above);
            if neighbours.any(|other| conflict(outline, edge, other)) || !open.insert(*edge) {
                return false;
            }
        } else {
            let new_neighbours_meet = below
                .zip(above)
                .is_some_and(|(a, b)| conflict(outline, a, b));
            if new_neighbours_meet || !open.remove(edge) {
                return false;
            }
        }
    }
    true
}

/// The edges that have a length, each with its ends in order.
fn edges_with_length(outline: &Outline) -> Vec<Edge> {
    let mut edges = Vec::new();
    for (id, a) in outline.vertices() {
        let (_, b) = outline.edge(id);
        if a != b {
            let [low, high] = if a.lexical(b).is_lt() { [a, b] } else { [b, a] };
            edges.push(Edge { low, high, id });
        }
    }
    edges
}

/// In lexical order. At one place, edges leave before others enter.
fn sorted_events(edges: &[Edge]) -> Vec<Event> {
    let mut events = Vec::with_capacity(2 * edges.len());
    for (&Edge { low, high, .. }, edge) in edges.iter().zip(0..) {
        events.push(Event {
            at: low,
            enters: true,
            edge,
        });
        events.push(Event {
            at: high,
            enters: false,
            edge,
        });
    }
    cancellable_sort(&mut events, |a, b| {
        a.at.lexical(b.at).then(a.enters.cmp(&b.enters))
    });
    events
}

/// Whether two edges meet, other than as neighbours at their common vertex.
fn conflict(outline: &Outline, a: &Edge, b: &Edge) -> bool {
    match meet(a.low, a.high, b.low, b.high) {
        Meeting::Apart => false,
        Meeting::Touch(_) if a.id.chain == b.id.chain => {
            let first = a.id.index.min(b.id.index) as usize;
            let second = a.id.index.max(b.id.index) as usize;
            !outline.chains()[a.id.chain as usize].are_neighbours(first, second)
        }
        _ => true,
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::geom::cancel::stops;
    use crate::testing::blob;

    #[test]
    fn the_sweep_can_be_cancelled() {
        let shape = blob(&mut fastrand::Rng::with_seed(0), 300);
        assert!(stops(|| is_free_of_contact(&shape)));
    }
}
