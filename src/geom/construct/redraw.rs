//! Replacing a stretch of a ring or a line with a stroke that leaves it and meets it again.
//!
//! The stroke counts from where it first leaves the chain to where it last comes back. A ring has
//! two stretches between those places, and loses the one that leaves it the larger area. So a
//! stroke outside adds to a ring, and a stroke inside trims the smaller side off. Only the two ends
//! are rounded. The cost is a copy of the chain.

use crate::geom::arrangement::{Arc, Arrangement, Operand};
use crate::geom::primitives::ring::signed_area;
use crate::geom::{Chain, Outline, Point};

/// Which stretch of a chain gives way to what.
#[derive(Clone, Debug, PartialEq)]
pub struct Replacement {
    /// The stretch that goes, in the chain's direction. Its ends may lie within edges.
    pub old: Vec<Point>,
    /// What takes its place, from the same start to the same end.
    pub new: Vec<Point>,
    /// The whole chain afterwards, with its role and direction.
    pub redrawn: Chain,
}

/// What a stroke, which is one line, makes of a chain. None unless it leaves the chain and meets
/// it again in another place. The result may cross itself.
pub fn redraw(chain: &Chain, stroke: &Outline) -> Option<Replacement> {
    if !chain.bounds().meets(stroke.bounds()) {
        return None;
    }
    let line = Outline::from_lines([chain.points().to_vec()]);
    let operands = [Operand::passing(&line), Operand::passing(stroke)];
    let arrangement = Arrangement::new(&operands, line.bounds());
    let count = arrangement.arcs.partition_point(|arc| arc.operand == 0);
    let (own, drawn) = arrangement.arcs.split_at(count);

    let is_off_from =
        |arc: &Arc, end: usize| !arc.lies_on[0] && arrangement.is_on_both(arc.nodes[end]);
    let first = drawn.iter().position(|arc| is_off_from(arc, 0))?;
    let last = drawn.iter().rposition(|arc| is_off_from(arc, 1))?;
    let mut new = points_along(&arrangement, drawn.get(first..=last)?);
    if new.first() == new.last() {
        return None;
    }

    let mut from = arcs_before(own, drawn[first].nodes[0]);
    let mut to = arcs_before(own, drawn[last].nodes[1]);
    if from > to {
        std::mem::swap(&mut from, &mut to);
        new.reverse();
    }
    let stretches = [&own[..from], &own[from..to], &own[to..]];
    let stretches = stretches.map(|arcs| points_along(&arrangement, arcs));
    Some(replace(chain, stretches, new))
}

/// Chooses the stretch that goes. `new` has the same start and end as `between`.
fn replace(
    chain: &Chain,
    [before, between, after]: [Vec<Point>; 3],
    new: Vec<Point>,
) -> Replacement {
    let spliced = joined(&[&before, &new, &after]);

    if chain.points().first() == chain.points().last() {
        let backwards: Vec<Point> = new.iter().rev().copied().collect();
        let other = joined(&[&between, &backwards]);
        let direction = signed_area(chain.points()).signum();
        if direction * signed_area(&other) > direction * signed_area(&spliced) {
            return Replacement {
                old: joined(&[&after, &before]),
                new: backwards,
                redrawn: chain_like(chain, other),
            };
        }
    }

    Replacement {
        old: between,
        new,
        redrawn: chain_like(chain, spliced),
    }
}

/// A chain with the role of `model`. A ring's `points` end with its first.
fn chain_like(model: &Chain, mut points: Vec<Point>) -> Chain {
    if model.is_ring() {
        points.pop();
    }
    Chain::new(model.role(), points)
}

/// How many of a chain's arcs come before one of its nodes.
fn arcs_before(arcs: &[Arc], node: usize) -> usize {
    let starting_there = arcs.iter().position(|arc| arc.nodes[0] == node);
    starting_there.unwrap_or(arcs.len())
}

/// The two ends of some consecutive arcs, and their chain's own vertices between those.
fn points_along(arrangement: &Arrangement, arcs: &[Arc]) -> Vec<Point> {
    let place = |node: usize| arrangement.nodes[node].rounded();
    let mut points = Vec::new();
    points.extend(arcs.first().map(|arc| place(arc.nodes[0])));

    for (number, arc) in arcs.iter().enumerate() {
        points.extend(arrangement.inner_vertices(arc));
        let next = arcs.get(number + 1);
        if next.is_none_or(|next| next.edges.start >= arc.edges.end) {
            points.push(place(arc.nodes[1]));
        }
    }
    // A crossing may round to the vertex beside it.
    points.dedup();
    points
}

/// Stretches end to end, with each shared end once.
fn joined(stretches: &[&[Point]]) -> Vec<Point> {
    let mut points = stretches.concat();
    points.dedup();
    points
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::outline;

    const SQUARE: &str = "POLYGON((0 0,4 0,4 4,0 4,0 0))";

    fn line(points: &str) -> Outline {
        outline(&format!("LINESTRING({points})"))
    }

    fn replacement(shape: &str, stroke: &str) -> Option<Replacement> {
        redraw(&outline(shape).chains()[0], &line(stroke))
    }

    #[track_caller]
    fn check(shape: &str, stroke: &str, expected: &str) {
        let redrawn = replacement(shape, stroke).unwrap().redrawn;
        assert_eq!(redrawn.points(), line(expected).chains()[0].points());
    }

    #[test]
    fn a_stroke_outside_adds_whichever_way_it_is_drawn() {
        for stroke in ["3 1,6 1,6 3,3 3", "3 3,6 3,6 1,3 1"] {
            check(SQUARE, stroke, "0 0,4 0,4 1,6 1,6 3,4 3,4 4,0 4,0 0");
        }
    }

    #[test]
    fn a_stroke_around_most_of_a_ring_still_adds() {
        let stroke = "4 1,5 -1,-1 -1,-1 5,5 5,4 3";
        check(SQUARE, stroke, "4 1,4 3,5 5,-1 5,-1 -1,5 -1,4 1");
    }

    #[test]
    fn it_says_what_replaced_a_stretch_through_the_first_vertex() {
        let found = replacement(SQUARE, "2 -1,-1 2").unwrap();
        assert_eq!(found.old, line("0 1,0 0,1 0").chains()[0].points());
        assert_eq!(found.new, line("0 1,1 0").chains()[0].points());
        check(SQUARE, "2 -1,-1 2", "1 0,4 0,4 4,0 4,0 1,1 0");
    }

    #[test]
    fn a_clockwise_ring_keeps_its_larger_side_and_its_direction() {
        let ring = "POLYGON((0 0,0 4,4 4,4 0,0 0))";
        check(ring, "3 -1,3 5", "0 0,0 4,3 4,3 0,0 0");
    }

    #[test]
    fn a_weaving_stroke_counts_from_its_first_contact_to_its_last() {
        let stroke = "1 -1,1 1,3 -1,3 1";
        check(SQUARE, stroke, "0 0,1 0,1 1,3 -1,3 0,4 0,4 4,0 4,0 0");
    }

    #[test]
    fn a_line_keeps_its_ends() {
        let shape = "LINESTRING(0 0,4 0,9 0)";
        check(shape, "6 -1,6 2,2 2,2 -1", "0 0,2 0,2 2,6 2,6 0,9 0");
        check(shape, "0 0,4 4,9 0", "0 0,4 4,9 0");
    }

    #[test]
    fn a_stroke_must_leave_and_come_back_elsewhere() {
        for stroke in [
            "2 2,6 2",
            "1 0,3 0",
            "1 1,2 2",
            "4 2,6 1,6 3,4 2",
            "1 -1,1 0,3 0,3 -1",
        ] {
            assert_eq!(replacement(SQUARE, stroke), None, "{stroke}");
        }
    }
}
