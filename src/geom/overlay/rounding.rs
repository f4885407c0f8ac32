//! Rounding the crossings, which is done last, and mending what that breaks.
//!
//! Only an edge with a rounded end has moved. If nothing lies within a hair of any such edge, the
//! rings are as valid as the exact ones. Otherwise each edge that now crosses another is led
//! through the vertex that it passed. That makes no new point. Once no edges cross, the rings are
//! arranged again with nothing left to round, and what has collapsed drops out.

use std::cell::Cell;
use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::last_resort;
use super::link::{RoundedVertex, Walls, link};
use super::pieces::{Rings, into_pieces, loose_outline};
use crate::geom::arrangement::{Arrangement, Operand, Windings};
use crate::geom::cancel::checkpoint;
use crate::geom::exact::predicates::{Meeting, segment_distance};
use crate::geom::primitives::ring::drop_repeats;
use crate::geom::primitives::sort::cancellable_sort;
use crate::geom::query::contacts::each_contact;
use crate::geom::{Outline, Piece, Point, Rect, Vector, VertexId, point};

/// Leading an edge through a vertex can make it cross another. After this many rounds of that, the
/// last resort takes over.
const ROUNDS: usize = 32;

/// More than twice as far as rounding moves a point, as a share of its largest coordinate.
const HAIR: f64 = 4.0 * f64::EPSILON;

/// What a boolean, a repair or a cut comes to.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    /// Valid pieces, whose shells turn left and whose holes turn right.
    pub pieces: Vec<Piece>,
    /// Whether a piece, a gap or a part of one was too thin for doubles to hold, and is gone.
    pub lost_sliver: bool,
}

/// Pieces that needed no rounding.
impl From<Vec<Piece>> for Overlay {
    fn from(pieces: Vec<Piece>) -> Overlay {
        Overlay {
            pieces,
            lost_sliver: false,
        }
    }
}

/// The pieces of an arrangement whose winding numbers pass `is_filled`.
pub(super) fn extract(
    arrangement: Arrangement,
    is_filled: impl Fn(Windings) -> bool,
    walls: Walls,
) -> Overlay {
    let linked = link(&arrangement, is_filled, walls);
    drop(arrangement);

    let outline = loose_outline(linked.rings);
    if linked
        .rounded
        .iter()
        .all(|vertex| is_clear(&outline, vertex))
    {
        return into_pieces(&outline).into();
    }
    mend(outline, walls)
}

/// Whether rounding this vertex surely moved it, and its two edges, past nothing.
fn is_clear(outline: &Outline, vertex: &RoundedVertex) -> bool {
    checkpoint();
    let ring = outline.chains()[vertex.ring].vertices();
    let at = ring[vertex.index];
    let before = ring[(vertex.index + ring.len() - 1) % ring.len()];
    let after = ring[(vertex.index + 1) % ring.len()];

    let hair = HAIR * Rect::at(at).magnitude();
    let reach = Rect::around(&[before, at, after]).grown(hair);
    let is_near = |bounds: Rect| {
        let grown = bounds.grown(hair);
        bounds.meets(reach)
            && (grown.may_meet_segment(before, at) || grown.may_meet_segment(at, after))
    };
    let grazes = |(a, b): (Point, Point), p: Point| {
        p != a
            && p != b
            && Rect::new(a, b).grown(hair).contains(p)
            && segment_distance(a, b, p) <= hair
    };

    let is_grazed = Cell::new(false);
    let mut passes = 0;
    let wanted = |bounds| !is_grazed.get() && is_near(bounds);
    outline.each_edge(wanted, |_, a, b| {
        if !reach.meets(Rect::new(a, b)) {
            return;
        }
        passes += usize::from(a == at);
        let nears_moved_edge = grazes((before, at), a) || grazes((at, after), a);
        if nears_moved_edge || grazes((a, b), at) {
            is_grazed.set(true);
        }
    });
    // More passes would mean that another node has been rounded to the same place.
    !is_grazed.get() && passes == vertex.passes
}

fn mend(mut outline: Outline, walls: Walls) -> Overlay {
    let ring_count = outline.chains().len();
    for _ in 0..ROUNDS {
        let detours = detours(&outline);
        if detours.is_empty() {
            return refill(&outline, ring_count, walls);
        }
        outline = loose_outline(with_detours(&outline, &detours));
    }

    let pieces = match walls {
        Walls::Dissolve => last_resort::fill_positive(&outline.to_pieces().concat()),
        Walls::Keep => {
            let faces = into_pieces(&outline).into_iter();
            faces
                .flat_map(|face| last_resort::fill_positive(&face))
                .collect()
        }
    };
    Overlay {
        pieces,
        lost_sliver: true,
    }
}

/// A vertex that an edge is to be led through.
#[derive(PartialEq)]
struct Detour {
    edge: VertexId,
    through: Point,
}

/// For each two edges that cross, the end of one that lies nearest to the other. They are in order
/// along each ring.
fn detours(outline: &Outline) -> Vec<Detour> {
    let mut detours = Vec::new();
    let _ = each_contact(outline, |[first, second], meeting| {
        if meeting == Meeting::Cross {
            let (a, b) = outline.edge(first);
            let (c, d) = outline.edge(second);
            let choices = [(first, c), (first, d), (second, a), (second, b)];
            let choices = choices.map(|(edge, through)| Detour { edge, through });
            let length = |detour: &Detour| {
                let (p, q) = outline.edge(detour.edge);
                segment_distance(p, q, detour.through)
            };
            // A tie must go the same way for two edges that coincide.
            let shorter = |a: &Detour, b: &Detour| {
                length(a)
                    .total_cmp(&length(b))
                    .then(a.through.lexical(b.through))
            };
            detours.extend(choices.into_iter().min_by(shorter));
        }
        ControlFlow::Continue(())
    });

    cancellable_sort(&mut detours, |a, b| {
        a.edge.cmp(&b.edge).then_with(|| {
            let (p, q) = outline.edge(a.edge);
            order_along(q - p, a.through, b.through)
        })
    });
    detours.dedup();
    detours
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

fn with_detours(outline: &Outline, detours: &[Detour]) -> Rings {
    let mut detours = detours.iter().peekable();
    let mut rings = vec![Vec::new(); outline.chains().len()];
    for (edge, start) in outline.vertices() {
        let ring = &mut rings[edge.chain as usize];
        ring.push(start);
        while let Some(detour) = detours.next_if(|detour| detour.edge == edge) {
            ring.push(detour.through);
        }
    }

    for ring in &mut rings {
        drop_repeats(ring);
    }
    rings
}

/// What rings that do not cross wind around. There were `ring_count` of them before rounding.
fn refill(outline: &Outline, ring_count: usize, walls: Walls) -> Overlay {
    let operands = [Operand::loose(outline)];
    let arrangement = Arrangement::new(&operands, outline.bounds());
    let rings = link(&arrangement, |windings| windings[0] > 0, walls).rings;

    let has_collapsed = arrangement.arcs.iter().any(|arc| {
        let is_buried = walls == Walls::Dissolve && arc.right[0] > 0;
        arc.left[0] <= 0 || is_buried
    });
    Overlay {
        lost_sliver: has_collapsed || rings.len() < ring_count,
        pieces: into_pieces(&loose_outline(rings)),
    }
}
