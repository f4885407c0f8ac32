//! Choosing arcs by their labels, and linking them into rings.

use crate::geom::Point;
use crate::geom::arrangement::{Arrangement, End, Node, Windings};
use crate::geom::cancel::checkpoint;
use crate::geom::exact::predicates::{Side, side};

/// What becomes of an arc that has the result on both of its sides.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Walls {
    /// It goes, so that its two sides are one piece.
    Dissolve,
    /// It parts two pieces, if it is in a closed loop.
    Keep,
}

/// A point that stands for a node, and is a hair off it.
pub(super) struct RoundedVertex {
    pub ring: usize,
    pub index: usize,
    /// How many times the rings pass through that node.
    pub passes: usize,
}

/// Rings with the result on their left. But for the rounded vertices they would be valid.
#[derive(Default)]
pub(super) struct Linked {
    pub rings: Vec<Vec<Point>>,
    pub rounded: Vec<RoundedVertex>,
    /// The arcs of each ring, each by the end that the ring enters it at.
    pub loops: Vec<Vec<End>>,
}

/// The boundary of where the winding numbers pass `is_filled`.
pub(super) fn link(
    arrangement: &Arrangement,
    is_filled: impl Fn(Windings) -> bool,
    walls: Walls,
) -> Linked {
    let mut is_chosen = Vec::with_capacity(2 * arrangement.arcs.len());
    for arc in &arrangement.arcs {
        let left = is_filled(arc.left);
        let right = is_filled(arc.right);
        let is_border = !arc.is_duplicate && (left != right || walls == Walls::Keep);
        is_chosen.extend([is_border && left, is_border && right]);
    }

    let loops = find_loops(arrangement, &is_chosen);
    let mut passes = vec![0; arrangement.nodes.len()];
    for &end in loops.iter().flatten() {
        passes[arrangement.node_at(end)] += 1;
    }

    let mut linked = Linked::default();
    for ends in &loops {
        push_ring(arrangement, ends, &passes, &mut linked);
    }
    linked.loops = loops;
    linked
}

/// Walks round each face, turning as far left as it can, so that faces which only touch stay apart.
/// A walk is parted into loops wherever it comes back to a node, as where a hole touches its shell.
fn find_loops(arrangement: &Arrangement, is_chosen: &[bool]) -> Vec<Vec<End>> {
    let mut loops = Vec::new();
    let mut is_left = is_chosen.to_vec();
    let mut walk: Vec<End> = Vec::new();
    // For each node on the walk, where the walk leaves it.
    let mut left_at = vec![None; arrangement.nodes.len()];

    for first in (0..arrangement.arcs.len()).flat_map(End::of) {
        let mut next = Some(first);
        while let Some(end) = next
            && is_left[end.index()]
        {
            checkpoint();
            is_left[end.index()] = false;
            left_at[arrangement.node_at(end)] = Some(walk.len());
            walk.push(end);

            let arrival = end.opposite();
            if let Some(start) = left_at[arrangement.node_at(arrival)] {
                let closed = walk.split_off(start);
                for &end in &closed {
                    left_at[arrangement.node_at(end)] = None;
                }
                // A wall that parts nothing is walked there and back.
                if closed[0] != arrival {
                    loops.push(closed);
                }
            }
            let mut others = arrangement.clockwise_from(arrival);
            next = others.find(|other| is_chosen[other.index()]);
        }
    }
    loops
}

fn push_ring(arrangement: &Arrangement, ends: &[End], passes: &[usize], linked: &mut Linked) {
    let mut ring = Vec::new();
    let mut previous = ends[ends.len() - 1];
    for &end in ends {
        checkpoint();
        let number = arrangement.node_at(end);
        let node = &arrangement.nodes[number];
        let is_needless = matches!(node, Node::Crossing(_))
            && passes[number] == 1
            && goes_straight_on(arrangement, previous, end);
        if !is_needless {
            let at = node.rounded();
            if !node.is_exactly(at) {
                linked.rounded.push(RoundedVertex {
                    ring: linked.rings.len(),
                    index: ring.len(),
                    passes: passes[number],
                });
            }
            ring.push(at);
        }

        let inner = arrangement.inner_vertices(&arrangement.arcs[end.arc()]);
        let distinct = inner.chunk_by(Point::eq).map(|repeats| repeats[0]);
        if end.is_start() {
            ring.extend(distinct);
        } else {
            ring.extend(distinct.rev());
        }
        previous = end;
    }
    linked.rings.push(ring);
}

fn goes_straight_on(arrangement: &Arrangement, previous: End, next: End) -> bool {
    let (a, b) = arrangement.ray(previous.opposite());
    let (_, ahead) = arrangement.ray(next);
    side(a, b, ahead) == Side::On
}
