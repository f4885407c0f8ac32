//! The edges of two outlines that meet, found by descending both edge trees together.

use crate::geom::cancel::checkpoint;
use crate::geom::exact::predicates::{Meeting, meet};
use crate::geom::index::tree::{FAN, Node};
use crate::geom::primitives::ring::edges;
use crate::geom::{Chain, Outline, Rect, VertexId};

/// Visits each edge of `first` with each edge of `second` that it meets. Edges of no length meet
/// nothing.
pub(super) fn each_meeting(
    first: &Outline,
    second: &Outline,
    mut visit: impl FnMut([VertexId; 2], Meeting),
) {
    let near_second = |bounds: Rect| bounds.meets(second.bounds());
    first.each_chain(near_second, |a, chain| {
        let near_chain = |bounds: Rect| bounds.meets(chain.bounds());
        second.each_chain(near_chain, |b, other| {
            descend(Part::whole(chain), Part::whole(other), &mut |i, j| {
                let (p, q) = chain.edge(i);
                let (r, s) = other.edge(j);
                let meeting = meet(p, q, r, s);
                if meeting != Meeting::Apart {
                    visit([VertexId::new(a, i), VertexId::new(b, j)], meeting);
                }
            });
        });
    });
}

/// Some consecutive edges of a chain.
#[derive(Clone, Copy)]
struct Part<'a> {
    chain: &'a Chain,
    bounds: Rect,
    level: Level,
}

#[derive(Clone, Copy)]
enum Level {
    Whole,
    Node(Node),
    Edge(usize),
}

impl<'a> Part<'a> {
    fn whole(chain: &'a Chain) -> Part<'a> {
        Part {
            chain,
            bounds: chain.bounds(),
            level: Level::Whole,
        }
    }

    /// False only if none of its edges meets the box.
    #[inline]
    fn may_meet(&self, bounds: Rect) -> bool {
        if !self.bounds.meets(bounds) {
            return false;
        }
        let Level::Edge(index) = self.level else {
            return true;
        };
        let (a, b) = self.chain.edge(index);
        bounds.may_meet_segment(a, b)
    }

    /// Visits the smaller parts that it is made of, if they may meet `other`.
    #[inline]
    fn split(&self, other: &Part, mut visit: impl FnMut(Part<'a>)) {
        let chain = self.chain;
        let mut offer = |bounds, level| {
            if other.may_meet(bounds) {
                visit(Part {
                    chain,
                    bounds,
                    level,
                });
            }
        };

        let tree = chain.tree();
        let leaf = match self.level {
            Level::Whole if tree.is_empty() => 0,
            Level::Node(node) if node.is_leaf() => node.leaves().start,
            Level::Whole => {
                for node in tree.roots() {
                    offer(node.bounds, Level::Node(node));
                }
                return;
            }
            Level::Node(parent) => {
                checkpoint();
                for node in tree.children(parent) {
                    offer(node.bounds, Level::Node(node));
                }
                return;
            }
            Level::Edge(_) => return,
        };
        for ((a, b), index) in edges(chain.run(leaf)).zip(leaf * FAN..) {
            if a != b {
                offer(Rect::new(a, b), Level::Edge(index));
            }
        }
    }
}

/// Visits at least the pairs of edges that meet. The larger of two parts is split first.
fn descend(first: Part, second: Part, visit: &mut impl FnMut(usize, usize)) {
    let splits_first = match (first.level, second.level) {
        (Level::Edge(i), Level::Edge(j)) => return visit(i, j),
        (Level::Edge(_), _) => false,
        (_, Level::Edge(_)) => true,
        _ => first.bounds.extent() > second.bounds.extent(),
    };
    if splits_first {
        first.split(&second, |part| descend(part, second, visit));
    } else {
        second.split(&first, |part| descend(first, part, visit));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{any_frame, blob, for_seeds, tangle};

    #[test]
    fn the_trees_find_what_a_loop_over_all_pairs_does() {
        for_seeds(40, |rng| {
            let frame = any_frame(rng);
            let first = blob(rng, 600).map(|p| frame(p.x, p.y));
            let second = tangle(rng, frame, 40);

            let mut expected = Vec::new();
            for (i, _) in first.vertices() {
                for (j, _) in second.vertices() {
                    let [(p, q), (a, b)] = [first.edge(i), second.edge(j)];
                    if a != b && meet(p, q, a, b) != Meeting::Apart {
                        expected.push([i, j]);
                    }
                }
            }

            let mut found = Vec::new();
            each_meeting(&first, &second, |edges, _| found.push(edges));
            found.sort();
            assert_eq!(found, expected);
        });
    }
}
