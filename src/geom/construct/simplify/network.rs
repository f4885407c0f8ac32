//! The rings and lines of several shapes, as arcs between junctions.
//!
//! Vertices in one place are one node, and a vertex that lies exactly on an edge is put into that
//! edge. So a shared border is the same nodes for all of its owners, and is stored once.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::geom::cancel::checkpoint;
use crate::geom::exact::predicates::on_segment;
use crate::geom::index::box_index::BoxIndex;
use crate::geom::{Chain, Outline, Point, Rect};

/// What may become of a shape's borders. Of a border's owners, the greatest in this order decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Freedom {
    /// They change only where a free shape shares them.
    Follows,
    /// They are simplified.
    Free,
    /// They stay as they are, for every owner.
    Fixed,
}

/// A node on the way along a chain.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub node: usize,
    /// Whether the chain has no vertex here, and only passes through.
    pub is_borrowed: bool,
    /// Whether an arc that starts or ends here is free and has another owner.
    pub is_joint: bool,
}

/// A border from one junction to the next, which may be the same one.
pub(super) struct Arc {
    pub nodes: Vec<usize>,
    /// Where the nodes are.
    pub points: Vec<Point>,
    pub freedom: Freedom,
    owners: usize,
}

/// The nodes and the arcs of some shapes.
pub(super) struct Network {
    /// Where each node is, in lexical order.
    pub places: Vec<Point>,
    /// Finds nodes by their places.
    pub index: BoxIndex,
    /// The stops of each chain of each shape. A ring's first stop is not repeated.
    pub paths: Vec<Vec<Stop>>,
    pub arcs: Vec<Arc>,
}

impl Network {
    /// O(n log n), unless many edges pass close to many vertices.
    pub fn new(shapes: &[(&Outline, Freedom)]) -> Network {
        let mut chains = Vec::new();
        for &(outline, freedom) in shapes {
            chains.extend(outline.chains().iter().map(|chain| (chain, freedom)));
        }

        let vertices = chains.iter().flat_map(|(chain, _)| chain.vertices());
        let mut places: Vec<Point> = vertices.copied().collect();
        places.par_sort_unstable_by(|a, b| a.lexical(*b));
        places.dedup();
        let boxes: Vec<Rect> = places.iter().map(|&place| Rect::at(place)).collect();

        let mut network = Network {
            index: BoxIndex::new(&boxes),
            places,
            paths: Vec::new(),
            arcs: Vec::new(),
        };
        let paths = chains.par_iter().map(|(chain, _)| network.path(chain));
        network.paths = paths.collect();
        network.find_arcs(&chains);
        network
    }

    /// Every node that a chain passes, in order.
    fn path(&self, chain: &Chain) -> Vec<Stop> {
        let stop = |node, is_borrowed| Stop {
            node,
            is_borrowed,
            is_joint: false,
        };
        let start = chain.points()[0];
        let first = self.places.partition_point(|p| p.lexical(start).is_lt());
        let mut path = vec![stop(first, false)];

        let mut passed = Vec::new();
        for (a, b) in chain.edges() {
            checkpoint();
            let edge = Rect::new(a, b);
            self.index.each(
                |bounds| bounds.meets(edge) && bounds.may_meet_segment(a, b),
                |node| {
                    let place = self.places[node];
                    if place != a && (place == b || on_segment(a, b, place)) {
                        passed.push(node);
                    }
                },
            );

            // Along a segment, lexical order is the order of travel or its reverse.
            passed.sort_unstable();
            if b.lexical(a).is_lt() {
                passed.reverse();
            }
            for node in passed.drain(..) {
                path.push(stop(node, self.places[node] != b));
            }
        }

        if chain.is_ring() && path.len() > 1 {
            path.pop();
        }
        path
    }

    /// Marks each node where a path ends, turns back, or parts from another.
    fn junctions(&self, chains: &[(&Chain, Freedom)]) -> Vec<bool> {
        let mut is_junction = vec![false; self.places.len()];
        let mut first_seen_between = vec![None; self.places.len()];
        for (path, (chain, _)) in self.paths.iter().zip(chains) {
            checkpoint();
            let count = path.len();
            if !chain.is_ring() {
                is_junction[path[0].node] = true;
                is_junction[path[count - 1].node] = true;
            }

            for (position, stop) in path.iter().enumerate() {
                let before = path[(position + count - 1) % count].node;
                let after = path[(position + 1) % count].node;
                let between = (before.min(after), before.max(after));
                let first_seen = *first_seen_between[stop.node].get_or_insert(between);
                is_junction[stop.node] |= before == after || first_seen != between;
            }
        }

        for path in &self.paths {
            if !path.iter().any(|stop| is_junction[stop.node]) {
                is_junction[self.far_corner(path)] = true;
            }
        }
        is_junction
    }

    /// Where to open a ring that has no junction: at the node farthest from its leftmost one. That
    /// is a corner of its hull, and does not depend on where the ring starts.
    fn far_corner(&self, ring: &[Stop]) -> usize {
        let nodes = ring.iter().map(|stop| stop.node);
        let leftmost = nodes.clone().fold(ring[0].node, usize::min);
        let reach = |node: usize| self.places[node].distance(self.places[leftmost]);
        let farthest = nodes.max_by(|&a, &b| reach(a).total_cmp(&reach(b)).then(a.cmp(&b)));
        farthest.unwrap_or(leftmost)
    }

    /// Cuts each path at its junctions, and stores each arc once.
    fn find_arcs(&mut self, chains: &[(&Chain, Freedom)]) {
        let is_junction = self.junctions(chains);
        let mut by_first_edge = FxHashMap::default();
        let mut uses = Vec::new();
        for (number, (path, &(chain, freedom))) in self.paths.iter().zip(chains).enumerate() {
            checkpoint();
            let node = |position: usize| path[position % path.len()].node;
            let mut cuts: Vec<usize> = (0..path.len()).filter(|&p| is_junction[node(p)]).collect();
            if chain.is_ring() && path.len() > 1 {
                cuts.push(cuts[0] + path.len());
            }

            for (&first, &last) in cuts.iter().zip(&cuts[1..]) {
                let forwards = (node(first), node(first + 1));
                let backwards = (node(last), node(last - 1));
                let key = forwards.min(backwards);
                let arc = *by_first_edge.entry(key).or_insert(self.arcs.len());
                if arc == self.arcs.len() {
                    let mut nodes: Vec<usize> = (first..=last).map(node).collect();
                    if backwards < forwards {
                        nodes.reverse();
                    }
                    self.arcs.push(Arc {
                        points: nodes.iter().map(|&node| self.places[node]).collect(),
                        nodes,
                        freedom,
                        owners: 0,
                    });
                }

                self.arcs[arc].owners += 1;
                self.arcs[arc].freedom = self.arcs[arc].freedom.max(freedom);
                uses.push((arc, number, [first, last % path.len()]));
            }
        }

        for (arc, path, ends) in uses {
            let arc = &self.arcs[arc];
            for end in ends {
                self.paths[path][end].is_joint |= arc.owners > 1 && arc.freedom == Freedom::Free;
            }
        }
    }
}
