//! Finding the nodes, and putting them in order along each chain.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::operand::{Kind, Operand};
use super::pairs::each_meeting;
use crate::geom::cancel::checkpoint;
use crate::geom::exact::predicates::{Meeting, Side, intersection, meet, side};
use crate::geom::exact::station::{Place, Station};
use crate::geom::index::box_index::BoxIndex;
use crate::geom::primitives::forest::root;
use crate::geom::primitives::sort::cancellable_sort;
use crate::geom::query::contacts::each_contact;
use crate::geom::query::validation::validate;
use crate::geom::{Point, Rect, VertexId};

/// A point where arcs end.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Node {
    /// An input vertex.
    Vertex(Point),
    /// Where two edges cross, away from every vertex.
    Crossing([(Point, Point); 2]),
}

impl Node {
    /// The nearest point that doubles hold. It does not depend on how the edges were given.
    pub fn rounded(&self) -> Point {
        let edges = match *self {
            Node::Vertex(at) => return at,
            Node::Crossing(edges) => edges,
        };
        let mut edges = edges.map(|(a, b)| if a.lexical(b).is_lt() { [a, b] } else { [b, a] });
        edges.sort_by(|a, b| a[0].lexical(b[0]));
        let [[p, q], [a, b]] = edges;
        intersection(p, q, a, b)
    }

    /// Whether its own [`Self::rounded`] point is exact.
    pub fn is_exactly(&self, rounded: Point) -> bool {
        match self {
            Node::Vertex(_) => true,
            Node::Crossing(edges) => edges.iter().all(|&(a, b)| side(a, b, rounded) == Side::On),
        }
    }
}

/// An edge of either operand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge {
    pub operand: usize,
    pub id: VertexId,
}

/// A node on an edge. One at a vertex is on the edge that starts there, unless it ends the chain.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub edge: Edge,
    pub station: Station,
    pub node: usize,
}

/// The nodes, and their stops in order along each chain. Each chain in focus that has a length
/// begins and ends with a stop.
pub(super) fn find(operands: &[Operand], focus: Rect) -> (Vec<Node>, Vec<Stop>) {
    let mut finder = Finder {
        operands,
        focus,
        nodes: Vec::new(),
        stops: Vec::new(),
        vertices: FxHashMap::default(),
    };

    let mut involved = Vec::new();
    if let [first, second] = operands {
        each_meeting(first.outline, second.outline, |ids, meeting| {
            let edges = [0, 1].map(|operand| Edge {
                operand,
                id: ids[operand],
            });
            finder.add_contact(edges, meeting);
            involved.extend(edges);
        });
    }
    for operand in 0..operands.len() {
        finder.add_own_contacts(operand, &involved);
        finder.add_chain_ends(operand);
    }

    finder.order();
    (finder.nodes, finder.stops)
}

struct Finder<'a> {
    operands: &'a [Operand<'a>],
    focus: Rect,
    nodes: Vec<Node>,
    stops: Vec<Stop>,
    /// The node of each vertex that has one, by the vertex's key.
    vertices: FxHashMap<(u64, u64), usize>,
}

fn ends_of(operands: &[Operand], edge: Edge) -> (Point, Point) {
    operands[edge.operand].outline.edge(edge.id)
}

impl Finder<'_> {
    fn add_own_contacts(&mut self, operand: usize, involved: &[Edge]) {
        let Operand { outline, kind } = self.operands[operand];
        let focus = self.focus;
        let mut add = |ids: [VertexId; 2], meeting| {
            let in_focus =
                |id: &VertexId| outline.chains()[id.chain as usize].bounds().meets(focus);
            if ids.iter().all(in_focus) {
                self.add_contact(ids.map(|id| Edge { operand, id }), meeting);
            }
            ControlFlow::Continue(())
        };

        match kind {
            Kind::Valid(_) => {
                for touch in &validate(outline).touches {
                    let _ = add(touch.edges, Meeting::Touch(touch.at));
                }
            }
            Kind::Loose => {
                let _ = each_contact(outline, add);
            }
            Kind::Passing => {
                let own = involved.iter().filter(|edge| edge.operand == operand);
                let mut ids: Vec<VertexId> = own.map(|edge| edge.id).collect();
                cancellable_sort(&mut ids, VertexId::cmp);
                ids.dedup();

                let edges: Vec<_> = ids.iter().map(|&id| outline.edge(id)).collect();
                let boxes: Vec<Rect> = edges.iter().map(|&(a, b)| Rect::new(a, b)).collect();
                let _ = BoxIndex::new(&boxes).pairs(|i, j| {
                    if i == j {
                        return ControlFlow::Continue(());
                    }
                    let [(p, q), (a, b)] = [edges[i], edges[j]];
                    add([ids[i], ids[j]], meet(p, q, a, b))
                });
            }
        }
    }

    fn add_chain_ends(&mut self, operand: usize) {
        let focus = self.focus;
        let outline = self.operands[operand].outline;
        let in_focus = |bounds: Rect| bounds.meets(focus);
        outline.each_chain(in_focus, |number, chain| {
            checkpoint();
            let has_length = |index: &usize| chain.points()[*index] != chain.points()[index + 1];
            let first = (0..chain.edge_count()).find(has_length);
            let last = (0..chain.edge_count()).rfind(has_length);
            let (Some(first), Some(last)) = (first, last) else {
                return;
            };

            for (index, at) in [(first, chain.edge(first).0), (last, chain.edge(last).1)] {
                let id = VertexId::new(number, index);
                let node = self.node_at(at);
                self.add_stop(Edge { operand, id }, Place::Vertex(at), node);
            }
        });
    }

    fn add_contact(&mut self, edges: [Edge; 2], meeting: Meeting) {
        match meeting {
            Meeting::Apart => {}
            Meeting::Touch(at) => self.add_vertex(edges, at),
            Meeting::Overlap(low, high) => {
                self.add_vertex(edges, low);
                self.add_vertex(edges, high);
            }
            Meeting::Cross => {
                let ends = edges.map(|edge| ends_of(self.operands, edge));
                let node = self.nodes.len();
                self.nodes.push(Node::Crossing(ends));
                self.add_stop(edges[0], Place::Crossing(ends[1].0, ends[1].1), node);
                self.add_stop(edges[1], Place::Crossing(ends[0].0, ends[0].1), node);
            }
        }
    }

    fn add_vertex(&mut self, edges: [Edge; 2], at: Point) {
        let node = self.node_at(at);
        for mut edge in edges {
            let operand = &self.operands[edge.operand];
            let points = operand.chain(edge.id.chain as usize).points();
            let beyond = &points[edge.id.index as usize + 1..];
            // If that finds nothing, this is the chain's end, which has its own stop.
            if let Some(steps) = beyond.iter().position(|&p| p != at) {
                edge.id.index += steps as u32;
                self.add_stop(edge, Place::Vertex(at), node);
            }
        }
    }

    fn node_at(&mut self, vertex: Point) -> usize {
        *self.vertices.entry(vertex.key()).or_insert_with(|| {
            self.nodes.push(Node::Vertex(vertex));
            self.nodes.len() - 1
        })
    }

    fn add_stop(&mut self, edge: Edge, place: Place, node: usize) {
        let (p, q) = ends_of(self.operands, edge);
        let station = Station::new(p, q, place);
        self.stops.push(Stop {
            edge,
            station,
            node,
        });
    }

    /// Sorts the stops, and makes one of those that coincide. A vertex outlasts a crossing.
    fn order(&mut self) {
        let compare = |a: &Stop, b: &Stop| -> Ordering {
            a.edge.cmp(&b.edge).then_with(|| {
                let (p, q) = ends_of(self.operands, a.edge);
                a.station.compare(&b.station, p, q)
            })
        };
        cancellable_sort(&mut self.stops, compare);

        let mut parents: Vec<usize> = (0..self.nodes.len()).collect();
        self.stops.dedup_by(|later, earlier| {
            checkpoint();
            if compare(earlier, later).is_ne() {
                return false;
            }
            let first = root(&mut parents, earlier.node);
            let second = root(&mut parents, later.node);
            match self.nodes[second] {
                Node::Vertex(_) => parents[first] = second,
                Node::Crossing(_) => parents[second] = first,
            }
            true
        });
        for stop in &mut self.stops {
            stop.node = root(&mut parents, stop.node);
        }
    }
}
