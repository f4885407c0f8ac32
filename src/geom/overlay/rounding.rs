//! Rounding the crossings, which is done last, and mending what that breaks.
//!
//! Only an edge with a rounded end has moved. If nothing lies within a hair of any such edge, the
//! rings are as valid as the exact ones. Otherwise each edge that now crosses another is led
//! through the vertex that it passed. That makes no new point. Once no edges cross, the rings are
//! arranged again with nothing left to round, and what has collapsed drops out.

use std::cell::Cell;

use super::detours::{all_detours, uncross};
use super::last_resort;
use super::link::{RoundedVertex, Walls, link};
use super::pieces::{into_pieces, loose_outline};
use crate::geom::arrangement::{Arrangement, Operand, Windings};
use crate::geom::cancel::checkpoint;
use crate::geom::exact::predicates::segment_distance;
use crate::geom::primitives::ring::is_thinner;
use crate::geom::{Chain, Outline, Piece, Point, Rect};

/// With more contacts than this, slivers lie many deep. They are then dropped, since mending them
/// would take a time that grows with the square of that depth.
const CONTACTS_PER_VERTEX: usize = 8;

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
    let mut detours = all_detours(
        &outline,
        CONTACTS_PER_VERTEX * outline.vertex_count() + 1000,
    );
    let is_entangled = detours.is_none();
    if is_entangled {
        outline = without_slivers(&outline);
        detours = all_detours(&outline, usize::MAX);
    }

    let (outline, is_uncrossed) = uncross(outline, detours.unwrap_or_default());
    if is_uncrossed {
        let mut overlay = refill(&outline, walls);
        overlay.lost_sliver |= is_entangled;
        return overlay;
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

/// Without the rings that are no wider than a hair.
fn without_slivers(outline: &Outline) -> Outline {
    let mut rings = outline.to_pieces().concat();
    rings.retain(|ring| !is_thinner(ring, HAIR * Rect::around(ring).magnitude()));
    loose_outline(rings)
}

/// What rings that do not cross wind around.
fn refill(outline: &Outline, walls: Walls) -> Overlay {
    let operands = [Operand::loose(outline)];
    let arrangement = Arrangement::new(&operands, outline.bounds());
    let rings = link(&arrangement, |windings| windings[0] > 0, walls).rings;

    let has_collapsed = arrangement.arcs.iter().any(|arc| {
        let is_buried = walls == Walls::Dissolve && arc.right[0] > 0;
        arc.left[0] <= 0 || is_buried
    });
    let is_flat = |ring: &Chain| ring.edges().filter(|(a, b)| a != b).nth(2).is_none();
    let lost_ring = rings.len() < outline.chains().len() || outline.chains().iter().any(is_flat);
    Overlay {
        lost_sliver: has_collapsed || lost_ring,
        pieces: into_pieces(&loose_outline(rings)),
    }
}
