//! Giving each hole to its shell.

use crate::geom::cancel::checkpoint;
use crate::geom::query::locate::ring_winding_beside;
use crate::geom::{Chain, Outline, Piece, Point, Rect};

/// Rings in no order, each without its closing vertex.
pub(crate) type Rings = Vec<Vec<Point>>;

/// The rings as an outline, each as a shell of its own.
pub(super) fn loose_outline(rings: Rings) -> Outline {
    Outline::from_pieces(rings.into_iter().map(|ring| vec![ring]))
}

/// The box around some rings.
pub(super) fn bounds(rings: &[Vec<Point>]) -> Rect {
    Rect::enclosing(rings.iter().map(|ring| Rect::around(ring)))
}

/// Sorts rings into pieces. They must not cross, and each must have its piece on its left. Two
/// pieces may share a border.
pub(super) fn into_pieces(outline: &Outline) -> Vec<Piece> {
    let is_shell: Vec<bool> = outline.chains().iter().map(Chain::turns_left).collect();
    group(outline, &is_shell)
}

/// A piece for each shell, in order. A hole that lies in no shell is left out.
pub(super) fn group(outline: &Outline, is_shell: &[bool]) -> Vec<Piece> {
    let rings = outline.chains();
    let mut pieces = vec![Piece::new(); rings.len()];
    for (number, ring) in rings.iter().enumerate() {
        if is_shell[number] {
            pieces[number].push(ring.vertices().to_vec());
        }
    }
    for (number, ring) in rings.iter().enumerate() {
        if !is_shell[number]
            && let Some(shell) = shell_around(outline, is_shell, ring)
        {
            pieces[shell].push(ring.vertices().to_vec());
        }
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// The innermost shell around what lies on a hole's left.
fn shell_around(outline: &Outline, is_shell: &[bool], hole: &Chain) -> Option<usize> {
    checkpoint();
    let surrounds = |shell: &Chain, ring: &Chain| {
        let (p, q) = ring.edge(0);
        ring_winding_beside(shell, p, q) != 0
    };

    let mut innermost = None;
    let may_surround = |bounds: Rect| bounds.covers(hole.bounds());
    outline.each_chain(may_surround, |number, shell| {
        if is_shell[number]
            && surrounds(shell, hole)
            && innermost.is_none_or(|outer: usize| surrounds(&outline.chains()[outer], shell))
        {
            innermost = Some(number);
        }
    });
    innermost
}
