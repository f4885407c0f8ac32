//! Whether any two edges meet at all, in O(n log n) however long they are.
//!
//! Shamos and Hoey, "Geometric intersection problems" (1976). Edges enter and leave in lexical
//! order of their ends, and only those that become neighbours across the sweep are compared.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::Bound;

use crate::geom::exact::predicates::{Meeting, Side, meet, side};
use crate::geom::model::chain::are_neighbours;
use crate::geom::{Outline, Point, VertexId};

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

/// True if edges meet only where neighbours share a vertex.
pub(super) fn is_free_of_contact(outline: &Outline) -> bool {
    let edges = outline.vertices().filter_map(|(id, a)| {
        let b = outline.edge(id).1;
        let (low, high) = if a.lexical(b).is_lt() { (a, b) } else { (b, a) };
        (a != b).then_some(Edge { low, high, id })
    });
    let edges: Vec<Edge> = edges.collect();
    let ends =
        |(edge, number): (&Edge, u32)| [(edge.low, true, number), (edge.high, false, number)];
    let mut events: Vec<(Point, bool, u32)> = edges.iter().zip(0..).flat_map(ends).collect();
    events.sort_unstable_by(|a, b| a.0.lexical(b.0).then(a.1.cmp(&b.1)));
    // A vertex is the end of two edges. More than two ends in one place are a contact.
    if events
        .chunk_by(|a, b| a.0 == b.0)
        .any(|together| together.len() > 2)
    {
        return false;
    }
    let conflict =
        |a: Option<&Edge>, b: Option<&Edge>| a.zip(b).is_some_and(|(a, b)| conflict(outline, a, b));
    let mut open = BTreeSet::new();
    events.into_iter().all(|(_, enters, number)| {
        let edge = &edges[number as usize];
        let below = open.range(..edge).next_back().copied();
        let above = open
            .range((Bound::Excluded(edge), Bound::Unbounded))
            .next()
            .copied();
        if enters {
            !conflict(below.as_ref(), Some(edge))
                && !conflict(Some(edge), above.as_ref())
                && open.insert(*edge)
        } else {
            !conflict(below.as_ref(), above.as_ref()) && open.remove(edge)
        }
    })
}

fn conflict(outline: &Outline, a: &Edge, b: &Edge) -> bool {
    match meet(a.low, a.high, b.low, b.high) {
        Meeting::Apart => false,
        Meeting::Touch(_) if a.id.chain == b.id.chain => {
            let (i, j) = (a.id.index.min(b.id.index), a.id.index.max(b.id.index));
            !are_neighbours(
                &outline.chains()[a.id.chain as usize],
                i as usize,
                j as usize,
            )
        }
        _ => true,
    }
}
