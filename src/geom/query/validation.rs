//! The OGC rules for polygons and lines, decided exactly, with the place of each breach.
//!
//! Rings may not cross, run along each other or touch themselves. Two rings may touch at points,
//! as long as a part's inside stays connected. Holes lie in their own shell and not in each
//! other, and parts do not overlap. A repeated vertex is legal, and reported as a warning.
//!
//! Edges are paired through their boxes, which is near linear for ordinary outlines. Where long
//! edges defeat the boxes, a sweep clears a sound outline in O(n log n).

use std::ops::ControlFlow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::contacts::each_contact;
use super::nest::rings_around;
use crate::geom::exact::predicates::{Meeting, Side, intersection, side};
use crate::geom::model::validity::{Fault, Problem, Validity};
use crate::geom::{Chain, Outline, Point, Role, VertexId};

/// How many errors, and how many warnings, an outline remembers.
pub const PROBLEMS_KEPT: usize = 1000;

/// Checks an outline, which can take a while. The result is cached until the next edit, and
/// [`Outline::cached_validity`] reads it at no cost.
pub fn validate(outline: &Outline) -> &Validity {
    outline
        .cache
        .validity
        .get_or_init(|| Box::new(check(outline, PROBLEMS_KEPT)))
}

/// Finds at most `limit` errors and as many warnings.
pub fn check(outline: &Outline, limit: usize) -> Validity {
    let mut checker = Checker {
        outline,
        limit,
        found: Validity::default(),
        seen: FxHashSet::default(),
        touches: Vec::new(),
    };
    checker.found.more = checker.errors().is_break();
    let mut validity = checker.found;
    if validity.is_valid() && outline.chains().first().is_some_and(Chain::is_ring) {
        let backwards = |ring: &Chain| ring.turns_left() != (ring.role() == Role::Shell);
        validity.backwards = outline.chains().iter().map(backwards).collect();
        let follows_its_shell = |number: usize| {
            outline.chains()[number].role() == Role::Shell
                || validity.backwards[number] == validity.backwards[number - 1]
        };
        validity.holes_oppose_shells = (0..outline.chains().len()).all(follows_its_shell);
    }
    let mut repeats = repeated_vertices(outline);
    validity.problems.extend(repeats.by_ref().take(limit));
    validity.more |= repeats.next().is_some();
    validity
}

fn repeated_vertices(outline: &Outline) -> impl Iterator<Item = Problem> {
    let chains = outline
        .chains()
        .iter()
        .enumerate()
        .filter(|(_, chain)| has_enough_points(chain) && chain.role() != Role::Point);
    chains.flat_map(|(number, chain)| {
        let repeats = chain.edges().enumerate().filter(|(_, (a, b))| a == b);
        repeats.map(move |(index, (at, _))| Problem {
            fault: Fault::RepeatedVertex,
            at,
            edges: [VertexId::new(number, index); 2],
        })
    })
}

fn has_enough_points(chain: &Chain) -> bool {
    let needed = match chain.role() {
        Role::Shell | Role::Hole => 3,
        Role::Line => 1,
        Role::Point => 0,
    };
    chain.edges().filter(|(a, b)| a != b).take(needed).count() == needed
}

struct Checker<'a> {
    outline: &'a Outline,
    limit: usize,
    found: Validity,
    seen: FxHashSet<(Fault, (u64, u64))>,
    /// Where two rings touch without crossing.
    touches: Vec<(Point, [VertexId; 2])>,
}

impl Checker<'_> {
    fn report(&mut self, fault: Fault, at: Point, edges: [VertexId; 2]) -> ControlFlow<()> {
        if self.seen.insert((fault, at.key())) {
            if self.found.problems.len() == self.limit {
                return ControlFlow::Break(());
            }
            self.found.problems.push(Problem { fault, at, edges });
        }
        ControlFlow::Continue(())
    }

    fn errors(&mut self) -> ControlFlow<()> {
        let outline = self.outline;
        for (number, chain) in outline
            .chains()
            .iter()
            .enumerate()
            .filter(|(_, chain)| !has_enough_points(chain))
        {
            self.report(
                Fault::TooFewPoints,
                chain.points()[0],
                [VertexId::new(number, 0); 2],
            )?;
        }
        if !outline.chains().first().is_some_and(Chain::is_ring) {
            return ControlFlow::Continue(());
        }
        each_contact(outline, |edges, meeting| self.contact(edges, meeting))?;
        self.found.touching = !self.touches.is_empty();
        // Nesting means something only among rings that do not cross.
        if self.found.problems.is_empty() && outline.chains().len() > 1 {
            let shells = shell_of_each(outline);
            self.nesting(&shells)?;
            self.connection(&shells)?;
        }
        ControlFlow::Continue(())
    }

    fn contact(&mut self, edges: [VertexId; 2], meeting: Meeting) -> ControlFlow<()> {
        let rings = edges.map(|edge| &self.outline.chains()[edge.chain as usize]);
        if !rings.into_iter().all(has_enough_points) {
            return ControlFlow::Continue(());
        }
        let [(p, q), (a, b)] = edges.map(|edge| self.outline.edge(edge));
        match meeting {
            Meeting::Apart => ControlFlow::Continue(()),
            Meeting::Cross => self.report(Fault::Crossing, intersection(p, q, a, b), edges),
            Meeting::Overlap(low, _) => self.report(Fault::Overlap, low, edges),
            Meeting::Touch(at) => {
                let [first, second] =
                    [0, 1].map(|i| rings[i].neighbours(edges[i].index as usize, at));
                if cross_at(at, first, second) {
                    self.report(Fault::Crossing, at, edges)
                } else if edges[0].chain == edges[1].chain {
                    self.report(Fault::SelfTouch, at, edges)
                } else {
                    self.touches.push((at, edges));
                    ControlFlow::Continue(())
                }
            }
        }
    }

    fn nesting(&mut self, shells: &[usize]) -> ControlFlow<()> {
        let chains = self.outline.chains();
        for (number, ring) in chains.iter().enumerate() {
            let around = rings_around(self.outline, number);
            let own = |other: &&usize| shells[**other] == shells[number];
            let is_hole = |other: &&usize| chains[**other].role() == Role::Hole;
            let fault = if ring.role() == Role::Shell {
                let in_a_hole_of = |shell: usize| {
                    around
                        .iter()
                        .filter(is_hole)
                        .any(|&hole| shells[hole] == shell)
                };
                let covered = around
                    .iter()
                    .any(|other| !is_hole(&other) && !in_a_hole_of(*other));
                covered.then_some(Fault::OverlappingParts)
            } else if !around.contains(&shells[number]) {
                Some(Fault::HoleOutside)
            } else {
                around
                    .iter()
                    .filter(own)
                    .any(|other| is_hole(&other))
                    .then_some(Fault::NestedHoles)
            };
            if let Some(fault) = fault {
                self.report(fault, ring.points()[0], [VertexId::new(number, 0); 2])?;
            }
        }
        ControlFlow::Continue(())
    }

    /// A part's inside falls apart exactly where its rings and their touching points form a loop.
    fn connection(&mut self, shells: &[usize]) -> ControlFlow<()> {
        let mut parents: Vec<usize> = (0..shells.len()).collect();
        let mut points = FxHashMap::default();
        let mut links = FxHashSet::default();
        for (at, edges) in std::mem::take(&mut self.touches) {
            let rings = edges.map(|edge| edge.chain as usize);
            if shells[rings[0]] != shells[rings[1]] {
                continue;
            }
            let node = *points
                .entry((shells[rings[0]], at.key()))
                .or_insert_with(|| {
                    parents.push(parents.len());
                    parents.len() - 1
                });
            for ring in rings.into_iter().filter(|&ring| links.insert((ring, node))) {
                let (a, b) = (root(&mut parents, ring), root(&mut parents, node));
                parents[b] = a;
                if a == b {
                    self.report(Fault::SplitInside, at, edges)?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

fn root(parents: &mut [usize], mut node: usize) -> usize {
    while parents[node] != node {
        parents[node] = parents[parents[node]];
        node = parents[node];
    }
    node
}

fn shell_of_each(outline: &Outline) -> Vec<usize> {
    let mut shells = Vec::with_capacity(outline.chains().len());
    for part in outline.parts() {
        shells.extend(std::iter::repeat_n(shells.len(), part.len()));
    }
    shells
}

/// Whether two passes through `at`, each given by the points before and after it, cross there.
fn cross_at(at: Point, (before, after): (Point, Point), other: (Point, Point)) -> bool {
    let on_left = |p: Point| {
        let (of_first, of_second) = (side(before, at, p) as i32, side(at, after, p) as i32);
        if side(before, at, after) == Side::Left {
            of_first.min(of_second)
        } else {
            of_first.max(of_second)
        }
    };
    on_left(other.0) * on_left(other.1) < 0
}
