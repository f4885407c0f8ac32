//! The arcs around each node, by exact angle, and the labels that follow from that order.

use std::cmp::Ordering;

use super::arcs::{Arc, End, Windings};
use super::operand::Operand;
use crate::geom::cancel::checkpoint;
use crate::geom::exact::predicates::{Side, side};
use crate::geom::{Point, Rect};

/// Every node's ends, from +x toward +y. Ends of arcs that coincide stand together.
pub(super) struct Stars {
    /// Node after node.
    ends: Vec<End>,
    /// Where each node's ends begin, and then their count.
    starts: Vec<usize>,
    /// For each end, its place among those of its node.
    positions: Vec<usize>,
}

/// The winding numbers on the two sides of an end, less those in its star's first sector.
#[derive(Clone, Copy, Default)]
struct Sectors {
    clockwise: Windings,
    anticlockwise: Windings,
}

/// Orders two edges that pass through one node by the way that they leave it.
fn compare_rays((a, b): (Point, Point), (c, d): (Point, Point)) -> Ordering {
    let halves = a.lexical(b).cmp(&c.lexical(d));
    halves.then_with(|| match side(a, b, d) {
        Side::Left => Ordering::Less,
        Side::On => Ordering::Equal,
        Side::Right => Ordering::Greater,
    })
}

impl Stars {
    pub fn new(operands: &[Operand], arcs: &[Arc], node_count: usize) -> Stars {
        let mut starts = vec![0; node_count + 1];
        for node in arcs.iter().flat_map(|arc| arc.nodes) {
            starts[node] += 1;
        }
        for node in 0..node_count {
            starts[node + 1] += starts[node];
        }

        // Filling each node's room from its back leaves `starts` as it should be.
        let mut ends = vec![End::default(); 2 * arcs.len()];
        for end in (0..arcs.len()).flat_map(End::of) {
            let start = &mut starts[end.node(arcs)];
            *start -= 1;
            ends[*start] = end;
        }

        let mut positions = vec![0; ends.len()];
        for node in 0..node_count {
            checkpoint();
            let star = &mut ends[starts[node]..starts[node + 1]];
            star.sort_unstable_by(|a, b| {
                compare_rays(a.ray(operands, arcs), b.ray(operands, arcs)).then(a.cmp(b))
            });
            for (position, end) in star.iter().enumerate() {
                positions[end.index()] = position;
            }
        }
        Stars {
            ends,
            starts,
            positions,
        }
    }

    pub fn around(&self, node: usize) -> &[End] {
        &self.ends[self.starts[node]..self.starts[node + 1]]
    }

    pub fn position(&self, end: End) -> usize {
        self.positions[end.index()]
    }

    /// Gives each arc its winding numbers, and says which arcs coincide.
    pub fn label(&self, operands: &[Operand], focus: Rect, arcs: &mut [Arc]) {
        let mut sectors = vec![Sectors::default(); self.ends.len()];
        for node in 0..self.starts.len() - 1 {
            checkpoint();
            go_around(operands, self.around(node), arcs, &mut sectors);
        }

        for number in 0..arcs.len() {
            checkpoint();
            let [start, _] = End::of(number);
            let leaving = sectors[start.index()];
            let chain_of = |arc: &Arc| (arc.operand, arc.chain);

            let left = if number > 0 && chain_of(&arcs[number - 1]) == chain_of(&arcs[number]) {
                let [_, end] = End::of(number - 1);
                let arriving = sectors[end.index()];
                moved(
                    arcs[number - 1].left,
                    arriving.clockwise,
                    leaving.anticlockwise,
                )
            } else {
                let (p, q) = start.ray(operands, arcs);
                let mut left = [0; 2];
                for (winding, operand) in left.iter_mut().zip(operands) {
                    *winding = operand.winding_beside(focus, p, q);
                }
                left
            };
            arcs[number].left = left;
            arcs[number].right = moved(left, leaving.anticlockwise, leaving.clockwise);
        }
    }
}

/// The winding numbers in one sector of a star, given those in another.
fn moved(known: Windings, from: Windings, to: Windings) -> Windings {
    [0, 1].map(|operand| known[operand] - from[operand] + to[operand])
}

/// Adds up how the winding numbers change around one node.
fn go_around(operands: &[Operand], mut star: &[End], arcs: &mut [Arc], sectors: &mut [Sectors]) {
    let mut windings = [0; 2];
    while let Some(first) = star.first() {
        let ray = first.ray(operands, arcs);
        let coincides = |end: &&End| compare_rays(ray, end.ray(operands, arcs)).is_eq();
        let (spoke, rest) = star.split_at(1 + star[1..].iter().take_while(coincides).count());
        star = rest;

        let clockwise = windings;
        let mut lies_on = [false; 2];
        for end in spoke {
            let arc = &arcs[end.arc()];
            let sign = operands[arc.operand].sign(arc.chain);
            windings[arc.operand] += if end.is_start() { sign } else { -sign };
            lies_on[arc.operand] = true;
        }

        for end in spoke {
            sectors[end.index()] = Sectors {
                clockwise,
                anticlockwise: windings,
            };
            arcs[end.arc()].lies_on = lies_on;
            arcs[end.arc()].is_duplicate = end != first;
        }
    }
}
