//! Fitting shapes to what a format can hold, and saying what that loses.

use crate::formats::notices::{Loss, Notices};
use crate::geom::clip_polygon::clip_polygon;
use crate::geom::convex::convex_pieces;
use crate::geom::{FillRule, Outline, Piece, Point, Rect, Region, point};
use crate::scene::{Kind, Shape};

/// An outline that covers the shape's area under the even-odd rule: the stored one, unless the
/// non-zero rule fills more.
pub(crate) fn even_odd<'a>(shape: &'a Shape, notices: &mut Notices) -> &'a Outline {
    let outline = shape.geometry.outline();
    if shape.kind() == Kind::Circle {
        notices.lose(Loss::Circles);
    } else if shape.kind() == Kind::Polygon && shape.rule == FillRule::NonZero {
        let [even_odd, non_zero] =
            [FillRule::EvenOdd, FillRule::NonZero].map(|rule| Region::new(outline, rule).covered());
        if non_zero.area() > even_odd.area() * (1.0 + 1e-13) {
            notices.lose(Loss::NonZeroRings);
            return non_zero.outline;
        }
    }
    outline
}

/// The shape as separate lists of vertices: rings without holes, lines, or all its points as one.
pub(crate) fn plain_lists(shape: &Shape, notices: &mut Notices) -> Vec<Vec<Point>> {
    let outline = even_odd(shape, notices);
    let lists = match shape.kind() {
        Kind::Point => vec![outline.vertices().map(|(_, p)| p).collect()],
        Kind::Polygon if outline.chains().len() > 1 => {
            let mut rings = Vec::new();
            for piece in Region::new(outline, FillRule::EvenOdd)
                .covered()
                .outline
                .to_pieces()
            {
                if piece.len() > 1 {
                    notices.lose(Loss::Holes);
                }
                cut_open(piece, &mut rings);
            }
            rings
        }
        _ => outline
            .chains()
            .iter()
            .map(|chain| chain.vertices().to_vec())
            .collect(),
    };
    if lists.len() > 1 && outline.parts().nth(1).is_some() {
        notices.lose(Loss::Parts);
    }
    lists
}

/// Cuts a valid piece in two through its middle hole, until no hole is left.
fn cut_open(mut piece: Piece, rings: &mut Vec<Vec<Point>>) {
    let mut holes: Vec<Rect> = piece[1..].iter().map(|hole| Rect::around(hole)).collect();
    holes.sort_by(|a, b| a.centre().x.total_cmp(&b.centre().x));
    let Some(&hole) = holes.get(holes.len() / 2) else {
        return rings.append(&mut piece);
    };
    let outline = Outline::from_pieces([piece]);
    let (region, all, middle) = (
        Region::new(&outline, FillRule::EvenOdd),
        outline.bounds(),
        hole.centre(),
    );
    if !hole.surrounds(Rect::at(middle)) {
        // No line fits between the sides of a hole this thin, but a triangulation needs none.
        return rings.extend(convex_pieces(region, usize::MAX));
    }
    let left = Rect::new(all.min, point(middle.x, all.max.y));
    for half in [left, Rect::new(point(middle.x, all.min.y), all.max)] {
        clip_polygon(region, half)
            .into_iter()
            .for_each(|piece| cut_open(piece, rings));
    }
}
