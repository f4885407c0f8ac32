//! Every pair of an outline's edges that meet, other than neighbours at their common vertex.

use std::ops::ControlFlow;

use super::sweep;
use crate::geom::cancel::checkpoint;
use crate::geom::exact::predicates::{Meeting, Side, meet, side};
use crate::geom::index::box_index::BoxIndex;
use crate::geom::index::tree::FAN;
use crate::geom::primitives::ring::edges;
use crate::geom::{Chain, Outline, Point, Rect, VertexId};

/// How many pairs of runs each run may take part in before the boxes count as defeated.
const PAIRS_PER_RUN: usize = 24;

/// Visits each contact, with the earlier edge first. Edges of no length meet nothing.
pub(crate) fn each_contact(
    outline: &Outline,
    mut visit: impl FnMut([VertexId; 2], Meeting) -> ControlFlow<()>,
) -> ControlFlow<()> {
    each_near_pair(outline, |pair, [(p, q), (a, b)]| {
        let same_ring = pair[0].chain == pair[1].chain;
        let [i, j] = pair.map(|edge| edge.index as usize);
        if same_ring && j == i + 1 && side(p, q, b) != Side::On {
            return ControlFlow::Continue(());
        }

        let are_neighbours = || outline.chains()[pair[0].chain as usize].are_neighbours(i, j);
        match meet(p, q, a, b) {
            Meeting::Apart => ControlFlow::Continue(()),
            Meeting::Touch(_) if same_ring && are_neighbours() => ControlFlow::Continue(()),
            meeting => visit(pair, meeting),
        }
    })
}

/// The pairs of edges whose boxes meet, with their ends. If no edges meet at all, it may stop
/// early.
pub(crate) fn each_near_pair(
    outline: &Outline,
    mut visit: impl FnMut([VertexId; 2], [(Point, Point); 2]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut budget = PAIRS_PER_RUN * (outline.vertex_count() / FAN + outline.chains().len()) + 1000;
    let mut compare = |first: Run, second: Run| {
        checkpoint();

        // One sweep settles whether the rest of a long search could find anything.
        budget = budget.wrapping_sub(1);
        if budget == 0 && sweep::is_free_of_contact(outline) {
            return ControlFlow::Break(Stop::NothingToFind);
        }
        first
            .compare(&second, &mut visit)
            .map_break(|()| Stop::Asked)
    };

    match each_pair_of_runs(outline, &mut compare) {
        Some(Stop::Asked) => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    }
}

/// Why a search ended early.
enum Stop {
    /// The visitor wanted no more.
    Asked,
    /// The sweep found that no edges meet.
    NothingToFind,
}

fn each_pair_of_runs(
    outline: &Outline,
    compare: &mut impl FnMut(Run, Run) -> ControlFlow<Stop>,
) -> Option<Stop> {
    let chains = outline.chains();
    let run = |number: usize, leaf| Run {
        chain: &chains[number],
        number,
        leaf,
    };

    let mut stop = None;
    let mut pair = |first, second| compare(first, second).map_break(|why| stop = Some(why));
    let _ = match chains {
        [only] if only.tree().is_empty() => pair(run(0, 0), run(0, 0)),
        [only] => only.tree().pairs(&mut |a, b| pair(run(0, a), run(0, b))),
        _ => {
            let leaves = |number: usize| {
                (0..chains[number].edge_count().div_ceil(FAN)).map(move |leaf| run(number, leaf))
            };
            let runs: Vec<Run> = (0..chains.len()).flat_map(leaves).collect();
            let boxes: Vec<Rect> = runs.iter().map(|run| Rect::around(run.points())).collect();
            BoxIndex::new(&boxes).pairs(|a, b| pair(runs[a.min(b)], runs[a.max(b)]))
        }
    };
    stop
}

/// The edges under one leaf of a chain's tree.
#[derive(Clone, Copy)]
struct Run<'a> {
    chain: &'a Chain,
    /// The chain's position in its outline.
    number: usize,
    leaf: usize,
}

impl Run<'_> {
    fn points(&self) -> &[Point] {
        self.chain.run(self.leaf)
    }

    fn compare(
        &self,
        other: &Run,
        visit: &mut impl FnMut([VertexId; 2], [(Point, Point); 2]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let same_run = self.number == other.number && self.leaf == other.leaf;
        let near = Rect::around(other.points());
        for ((p, q), i) in edges(self.points()).zip(self.leaf * FAN..) {
            let bounds = Rect::new(p, q);
            if p == q || !bounds.meets(near) {
                continue;
            }

            let skipped = if same_run { i % FAN + 1 } else { 0 };
            for ((a, b), j) in edges(&other.points()[skipped..]).zip(other.leaf * FAN + skipped..) {
                if a != b && bounds.meets(Rect::new(a, b)) {
                    let pair = [
                        VertexId::new(self.number, i),
                        VertexId::new(other.number, j),
                    ];
                    visit(pair, [(p, q), (a, b)])?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::geom::cancel::stops;
    use crate::testing::blob;

    #[test]
    fn the_search_can_be_cancelled() {
        let shape = blob(&mut fastrand::Rng::with_seed(0), 300);
        assert!(stops(|| each_contact(
            &shape,
            |_, _| ControlFlow::Continue(())
        )));
    }
}
