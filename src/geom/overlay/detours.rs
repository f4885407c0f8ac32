//! Parting edges that rounding has made cross, by leading one through an end of the other.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::pieces::loose_outline;
use crate::geom::cancel::checkpoint;
use crate::geom::exact::predicates::{Meeting, meet, segment_distance};
use crate::geom::primitives::sort::cancellable_sort;
use crate::geom::query::contacts::each_contact;
use crate::geom::{Outline, Point, Rect, Vector, VertexId, point};

/// Leading an edge through a vertex can make it cross another. After this many rounds of that, the
/// last resort takes over.
const ROUNDS: usize = 32;

/// A vertex that an edge is to be led through.
#[derive(PartialEq)]
pub(super) struct Detour {
    edge: VertexId,
    through: Point,
}

/// A detour for each two edges that cross. None if there are more than `most` contacts of any kind.
pub(super) fn all_detours(outline: &Outline, most: usize) -> Option<Vec<Detour>> {
    let mut detours = Vec::new();
    let mut contacts = 0;
    let search = each_contact(outline, |edges, meeting| {
        contacts += 1;
        if contacts > most {
            return ControlFlow::Break(());
        }
        if meeting == Meeting::Cross {
            detours.extend(shortest_detour(outline, edges));
        }
        ControlFlow::Continue(())
    });
    search.is_continue().then_some(detours)
}

/// Takes the detours, and those that they make necessary. Also says whether no edges cross now.
pub(super) fn uncross(mut outline: Outline, mut detours: Vec<Detour>) -> (Outline, bool) {
    for _ in 0..ROUNDS {
        if detours.is_empty() {
            break;
        }
        let bent;
        (outline, bent) = take_detours(&outline, detours);
        detours = detours_of(&outline, &bent);
    }
    (outline, detours.is_empty())
}

/// A detour for each edge that crosses one of these.
fn detours_of(outline: &Outline, edges: &[VertexId]) -> Vec<Detour> {
    let mut detours = Vec::new();
    for &edge in edges {
        checkpoint();
        let (p, q) = outline.edge(edge);
        let on_the_way = |bounds: Rect| bounds.may_meet_segment(p, q);
        outline.each_edge(on_the_way, |other, a, b| {
            if meet(p, q, a, b) == Meeting::Cross {
                detours.extend(shortest_detour(outline, [edge, other]));
            }
        });
    }
    detours
}

/// Through the end of one edge that lies nearest to the other.
fn shortest_detour(outline: &Outline, [first, second]: [VertexId; 2]) -> Option<Detour> {
    let (a, b) = outline.edge(first);
    let (c, d) = outline.edge(second);
    let choices = [(first, c), (first, d), (second, a), (second, b)];
    let choices = choices.map(|(edge, through)| Detour { edge, through });

    let length = |detour: &Detour| {
        let (p, q) = outline.edge(detour.edge);
        segment_distance(p, q, detour.through)
    };
    // A tie must go the same way for two edges that coincide.
    choices.into_iter().min_by(|a, b| {
        let by_length = length(a).total_cmp(&length(b));
        by_length.then(a.through.lexical(b.through))
    })
}

/// The rings with the detours made, and the edges that are new.
fn take_detours(outline: &Outline, mut detours: Vec<Detour>) -> (Outline, Vec<VertexId>) {
    cancellable_sort(&mut detours, |a, b| {
        a.edge.cmp(&b.edge).then_with(|| {
            let (p, q) = outline.edge(a.edge);
            order_along(q - p, a.through, b.through)
        })
    });
    detours.dedup();

    let mut detours = detours.iter().peekable();
    let mut rings = vec![Vec::new(); outline.chains().len()];
    let mut bent = Vec::new();
    for (edge, start) in outline.vertices() {
        let number = edge.chain as usize;
        let ring = &mut rings[number];
        let first = ring.len();
        ring.push(start);
        while let Some(detour) = detours.next_if(|detour| detour.edge == edge) {
            ring.push(detour.through);
        }

        if ring.len() > first + 1 {
            bent.extend((first..ring.len()).map(|index| VertexId::new(number, index)));
        }
    }
    (loose_outline(rings), bent)
}

/// Orders two points that lie a hair off an edge by its longer axis, and then by the other.
fn order_along(direction: Vector, a: Point, b: Point) -> Ordering {
    let is_steep = direction.y.abs() > direction.x.abs();
    let turned = |x, y| if is_steep { point(y, x) } else { point(x, y) };

    let order = turned(a.x, a.y).lexical(turned(b.x, b.y));
    if turned(direction.x, direction.y).x > 0.0 {
        order
    } else {
        order.reverse()
    }
}
