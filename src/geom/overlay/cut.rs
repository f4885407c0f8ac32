//! Cutting polygons and lines with a knife, which is any lines.

use super::link::Walls;
use super::repair::prepare;
use super::rounding::{Overlay, extract};
use crate::geom::arrangement::{Arrangement, Operand};
use crate::geom::{Outline, Point, Rect, Region};

/// The pieces into which the knife parts a region. They share their borders vertex for vertex.
/// None if the knife goes right through no part of it.
pub fn cut_region(region: Region, knife: &Outline) -> Option<Overlay> {
    let covered = prepare(region);
    let bounds = covered.outline.bounds();
    if !bounds.meets(knife.bounds()) {
        return None;
    }

    let near = near_stretches(knife, bounds);
    let operands = [Operand::valid(covered), Operand::loose(&near)];
    let arrangement = Arrangement::new(&operands, bounds);
    let overlay = extract(arrangement, |[winding, _]| winding > 0, Walls::Keep);

    let is_parted = overlay.pieces.len() > covered.outline.parts().count();
    (is_parted || overlay.lost_sliver).then_some(overlay)
}

/// The runs of whole edges that may meet a box, so that a long knife costs only its part there.
fn near_stretches(knife: &Outline, area: Rect) -> Outline {
    let mut lines: Vec<Vec<Point>> = Vec::new();
    let is_near = |bounds: Rect| bounds.meets(area);
    knife.each_edge(is_near, |_, a, b| {
        if !area.may_meet_segment(a, b) {
            return;
        }
        match lines.last_mut() {
            Some(line) if line.last() == Some(&a) => line.push(b),
            _ => lines.push(vec![a, b]),
        }
    });
    Outline::from_lines(lines)
}

/// The lines, parted wherever the knife meets them, or begins or ceases to run along them. None if
/// that parts no line.
pub fn cut_lines(lines: &Outline, knife: &Outline) -> Option<Vec<Vec<Point>>> {
    if !lines.bounds().meets(knife.bounds()) {
        return None;
    }
    let operands = [Operand::passing(lines), Operand::passing(knife)];
    let arrangement = Arrangement::new(&operands, lines.bounds());

    let mut pieces: Vec<Vec<Point>> = Vec::new();
    let mut arcs = arrangement
        .arcs
        .iter()
        .filter(|arc| arc.operand == 0)
        .peekable();
    for (number, line) in lines.chains().iter().enumerate() {
        let mut piece = vec![line.points()[0]];
        while let Some(arc) = arcs.next_if(|arc| arc.chain == number) {
            piece.extend(arrangement.inner_vertices(arc));

            let end = arrangement.nodes[arc.nodes[1]].rounded();
            let next = arcs.peek().filter(|next| next.chain == number);
            let parts = next.is_some_and(|next| {
                arrangement.is_on_both(arc.nodes[1]) && !(arc.lies_on[1] && next.lies_on[1])
            });
            let is_own_vertex = next.is_none_or(|next| next.edges.start >= arc.edges.end);
            if parts || is_own_vertex {
                piece.push(end);
            }
            // Two cuts may round to one point, and then there is no piece between them.
            if parts && piece.iter().any(|&p| p != end) {
                pieces.push(std::mem::replace(&mut piece, vec![end]));
            }
        }
        pieces.push(piece);
    }
    (pieces.len() > lines.chains().len()).then_some(pieces)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::point;
    use crate::geom::query::region::area_of_valid;
    use crate::testing::{
        any_frame, even_odd, for_seeds, holds, lattice_point, outline, samples, valid,
        valid_polygon,
    };

    const SQUARE: &str = "POLYGON((0 0,4 0,4 4,0 4))";

    fn areas(polygon: &str, knife: &str) -> Option<Vec<f64>> {
        let overlay = cut_region(even_odd(&outline(polygon)), &outline(knife))?;
        let area = |piece| area_of_valid(&valid(vec![piece]));
        let mut areas: Vec<f64> = overlay.pieces.into_iter().map(area).collect();
        areas.sort_by(f64::total_cmp);
        Some(areas)
    }

    #[test]
    fn a_line_right_through_gives_two_pieces() {
        assert_eq!(areas(SQUARE, "LINESTRING(1 -1,1 5)"), Some(vec![4.0, 12.0]));
        assert_eq!(areas(SQUARE, "LINESTRING(0 0,4 4)"), Some(vec![8.0, 8.0]));
    }

    #[test]
    fn a_line_that_parts_nothing_changes_nothing() {
        let holed = "POLYGON((0 0,4 0,4 4,0 4),(1 1,1 3,3 3,3 1))";
        assert_eq!(areas(SQUARE, "LINESTRING(-1 1.1,2 2)"), None);
        assert_eq!(areas(SQUARE, "LINESTRING(-1 0,5 0)"), None);
        assert_eq!(areas(holed, "LINESTRING(-1 2,2 2)"), None);
    }

    #[test]
    fn a_loop_cuts_out_a_piece_and_leaves_a_hole() {
        let knife = "LINESTRING(-1 1,2 1,2 2,1 2,1 0.5)";
        assert_eq!(areas(SQUARE, knife), Some(vec![1.0, 15.0]));
    }

    #[test]
    fn pieces_are_valid_and_cover_each_point_once() {
        for_seeds(1500, |rng| {
            let frame = any_frame(rng);
            let whole = valid_polygon(rng, frame);
            let stroke = (0..rng.usize(2..8)).map(|_| lattice_point(rng, frame));
            let knife = Outline::from_lines([stroke.collect()]);
            let Some(overlay) = cut_region(even_odd(&whole), &knife) else {
                return;
            };

            let pieces = overlay.pieces.into_iter();
            let pieces: Vec<Outline> = pieces.map(|piece| valid(vec![piece])).collect();
            for p in samples(rng, frame) {
                let holders = pieces.iter().filter(|piece| holds(even_odd(piece), p));
                assert_eq!(holders.count(), usize::from(holds(even_odd(&whole), p)));
            }
        });
    }

    #[test]
    fn a_line_is_parted_where_the_knife_meets_it_and_nowhere_else() {
        let line = outline("LINESTRING(0 0,4 0,4 1,2 -1,2 -2)");
        let pieces = cut_lines(&line, &outline("LINESTRING(1 -1,1 1)")).unwrap();
        assert_eq!(pieces[0], [point(0.0, 0.0), point(1.0, 0.0)]);
        assert_eq!(pieces[1][1..], line.chains()[0].points()[1..]);
        assert_eq!(cut_lines(&line, &outline("LINESTRING(0 -1,0 1)")), None);
    }
}
