//! Fitting shapes to formats that have no fill rule, no circles or no holes.

use super::simple::has_several_parts;
use crate::formats::notices::{Loss, Notices};
use crate::geom::cancel::checkpoint;
use crate::geom::construct::convex::convex_pieces;
use crate::geom::overlay::clip_polygon::clip_polygon;
use crate::geom::overlay::repair;
use crate::geom::{FillRule, Outline, Piece, Point, Rect, Region, point};
use crate::scene::{Kind, Shape};

/// An outline that covers the shape's area under the even-odd rule: the stored one, unless the
/// non-zero rule fills more. Writers call this for each shape, so it has their checkpoint.
pub fn even_odd<'a>(shape: &'a Shape, notices: &mut Notices) -> &'a Outline {
    checkpoint();
    let outline = shape.geometry.outline();

    if shape.kind() == Kind::Circle {
        notices.lose(Loss::Circles);
    } else if shape.kind() == Kind::Polygon && shape.rule == FillRule::NonZero {
        let even_odd = repair::prepare(Region::new(outline, FillRule::EvenOdd));
        let non_zero = repair::prepare(Region::new(outline, FillRule::NonZero));
        if non_zero.area() > even_odd.area() * (1.0 + 1e-13) {
            notices.lose(Loss::NonZeroRings);
            return non_zero.outline;
        }
    }
    outline
}

/// The shape as separate lists of vertices: rings without holes, lines, or all its points as one.
pub fn plain_lists(shape: &Shape, notices: &mut Notices) -> Vec<Vec<Point>> {
    let outline = even_odd(shape, notices);
    let chains = outline.chains();
    let lists = match shape.kind() {
        Kind::Point => vec![outline.vertices().map(|(_, p)| p).collect()],
        Kind::Polygon if chains.len() > 1 => rings_without_holes(outline, notices),
        _ => chains
            .iter()
            .map(|chain| chain.vertices().to_vec())
            .collect(),
    };

    if lists.len() > 1 && has_several_parts(outline) {
        notices.lose(Loss::Parts);
    }
    lists
}

fn rings_without_holes(outline: &Outline, notices: &mut Notices) -> Vec<Vec<Point>> {
    let covered = repair::prepare(Region::new(outline, FillRule::EvenOdd));
    let mut rings = Vec::new();
    for piece in covered.outline.to_pieces() {
        if piece.len() > 1 {
            notices.lose(Loss::Holes);
        }
        cut_through_holes(piece, &mut rings);
    }
    rings
}

/// Cuts a valid piece in two through its middle hole, until no hole is left.
fn cut_through_holes(piece: Piece, rings: &mut Vec<Vec<Point>>) {
    checkpoint();
    let mut holes: Vec<Rect> = piece[1..].iter().map(|hole| Rect::around(hole)).collect();
    holes.sort_by(|a, b| a.centre().x.total_cmp(&b.centre().x));
    let Some(&hole) = holes.get(holes.len() / 2) else {
        rings.extend(piece);
        return;
    };

    let outline = Outline::from_pieces([piece]);
    let region = Region::new(&outline, FillRule::EvenOdd);
    let middle = hole.centre();
    if !hole.surrounds(Rect::at(middle)) {
        // No line fits between the sides of a hole this thin, but a triangulation needs none.
        rings.extend(convex_pieces(region, usize::MAX));
        return;
    }

    let bounds = outline.bounds();
    let left = Rect::new(bounds.min, point(middle.x, bounds.max.y));
    let right = Rect::new(point(middle.x, bounds.min.y), bounds.max);
    for half in [left, right] {
        for piece in clip_polygon(region, half).pieces {
            cut_through_holes(piece, rings);
        }
    }
}
