//! What the tools that draw an area show while "Avoid overlaps" is on.

use super::context::Surroundings;
use super::mark::{Mark, Tint};
use crate::geom::overlay::Overlay;
use crate::ops::free_space;
use crate::scene::{Geometry, Shape};

/// With more vertices than this in and around a drawing, it is trimmed only when it is finished.
const LIVE_VERTICES: usize = 2000;

/// What would be left of a draft. None if it stays whole, or that is too slow to work out now.
fn remainder(draft: Option<Geometry>, around: &Surroundings) -> Option<Overlay> {
    if !around.avoids_overlaps {
        return None;
    }

    let draft = Shape::new(draft?);
    let others = free_space::neighbours(around.scene, draft.geometry.bounds());
    let all = others.iter().copied().chain([&draft]);
    let vertices: usize = all.map(|area| area.geometry.outline().vertex_count()).sum();
    if vertices > LIVE_VERTICES {
        return None;
    }
    free_space::remainder(&draft, &others)
}

/// The outline of what would be left of a draft.
pub fn marks(draft: Option<Geometry>, around: &Surroundings) -> Vec<Mark> {
    let pieces = remainder(draft, around).unwrap_or_default().pieces;
    let rings = pieces.iter().flatten();
    rings
        .map(|ring| Mark::ring(ring, 3.0, Tint::Accent))
        .collect()
}

/// A tool's hint, after word of the switch if that is on.
pub fn hint(hint: &str, draft: Option<Geometry>, around: &Surroundings) -> String {
    if !around.avoids_overlaps {
        return hint.to_owned();
    }
    if remainder(draft, around).is_some_and(|left| left.pieces.is_empty()) {
        return format!("Avoiding overlaps (A): nothing is left · {hint}");
    }
    format!("Avoiding overlaps (A) · {hint}")
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use crate::editor::testing::{Hand, SQUARE};
    use crate::editor::tools::{Mark, Tint, circle, polygon, rectangle};
    use crate::editor::workspace::ShapeChange;
    use crate::editor::{Command, Flag};
    use crate::geom::query::validation::validate;
    use crate::geom::relate::{Relation, relate};
    use crate::scene::Kind;
    use crate::testing::for_seeds;

    const SLOPING: &str = "POLYGON((0 0,4.1 0.3,3.3 7,0 7,0 0))";
    const ACROSS: [(f64, f64); 3] = [(2.0, 2.0), (9.0, 3.3), (2.0, 5.1)];

    fn avoiding(text: &str) -> Hand {
        let mut hand = Hand::new(text);
        hand.run(Command::Toggle(Flag::AvoidOverlaps));
        hand
    }

    fn relation(hand: &Hand, a: usize, b: usize) -> Relation {
        let related = relate(hand.shape(a).figure(), hand.shape(b).figure());
        related.matrix.relation()
    }

    #[test]
    fn it_is_off_by_default() {
        let mut hand = Hand::new(SLOPING);
        hand.tool(polygon::TOOL)
            .clicks(&ACROSS)
            .run(Command::Confirm);
        assert_eq!(relation(&hand, 0, 1), Relation::Overlaps);
    }

    #[test]
    fn three_rough_clicks_make_a_neighbour_in_one_step() {
        let mut hand = avoiding(SLOPING);
        hand.tool(polygon::TOOL)
            .clicks(&ACROSS)
            .run(Command::Confirm);

        let related = relate(hand.shape(0).figure(), hand.shape(1).figure());
        assert_eq!(related.matrix.to_string(), "FF2F11212");
        assert_eq!(hand.message(), "");
        assert_eq!(hand.run(Command::Undo).wkt(), SLOPING);
    }

    #[test]
    fn a_figure_that_overlaps_nothing_stays_what_it_is() {
        let mut hand = avoiding(SQUARE);
        hand.tool(circle::TOOL).clicks(&[(6.0, 6.0), (8.5, 6.0)]);
        hand.tool(rectangle::TOOL).clicks(&[(4.0, 0.0), (6.0, 1.0)]);
        assert_eq!(hand.shape(1).kind(), Kind::Circle);
        assert!(hand.shape(2).was_drawn_as_rectangle());

        hand.clicks(&[(-1.0, -1.0), (1.0, 1.0)]);
        assert!(!hand.shape(3).was_drawn_as_rectangle());
        assert_eq!(hand.shape(3).prepare().area(), 3.0);
    }

    #[test]
    fn with_nothing_left_it_says_so_and_the_drawing_goes_on() {
        let mut hand = avoiding(SQUARE);
        hand.tool(polygon::TOOL)
            .clicks(&[(1.0, 1.0), (3.0, 1.0), (3.0, 3.0)]);
        assert!(hand.editor.hint().contains("nothing is left"));

        assert_eq!(hand.run(Command::Confirm).wkt(), SQUARE);
        assert!(hand.message().starts_with("Nothing is left"));
        assert!(hand.editor.is_drawing());
    }

    #[test]
    fn what_is_left_shows_while_drawing() {
        let mut hand = avoiding(SQUARE);
        hand.tool(rectangle::TOOL).click(3.0, 3.0).hover(6.0, 6.0);

        let marks = hand.editor.tool().marks(&hand.editor.surroundings());
        let is_trimmed = |mark: &Mark| matches!(mark, Mark::Path { points, tint: Tint::Accent, .. } if points.len() == 7);
        assert!(marks.iter().any(is_trimmed));
    }

    #[test]
    fn a_locked_neighbour_is_avoided_but_not_changed() {
        let mut hand = avoiding(SLOPING);
        let id = hand.editor.scene().ids()[0];
        let workspace = &mut hand.editor.workspace;
        workspace.change_shape(id, ShapeChange::ToggleLocked, false);
        hand.tool(polygon::TOOL)
            .clicks(&ACROSS)
            .run(Command::Confirm);

        assert_eq!(hand.shape(0).geometry.vertex_count(), 4);
        assert!(hand.shape(1).geometry.bounds().min.x > 3.0);
        assert!(hand.message().contains("hairline"));
    }

    /// Often on the lattice, so that clicks snap, and edges run through vertices.
    fn any_place(rng: &mut Rng) -> (f64, f64) {
        if rng.bool() {
            return (f64::from(rng.u8(..8)) * 0.7, f64::from(rng.u8(..8)) * 0.7);
        }
        (rng.f64() * 5.0, rng.f64() * 5.0)
    }

    fn draw_anything(hand: &mut Hand, rng: &mut Rng) {
        let places = [(); 3].map(|()| any_place(rng));
        if rng.u8(..4) == 0 {
            hand.tool(rectangle::TOOL).clicks(&places[..2]);
        } else {
            hand.tool(polygon::TOOL)
                .clicks(&places)
                .run(Command::Confirm);
        }
        hand.run(Command::Cancel);
    }

    /// A vertex that is a hair off another shape's edge is a gap or an overlap.
    fn assert_no_hairline(hand: &Hand, a: usize, b: usize) {
        let [own, other] = [a, b].map(|at| hand.shape(at).geometry.outline());
        for (_, at) in own.vertices() {
            let gap = other.nearest_edge(at, 1e-12).map_or(0.0, |(_, gap)| gap);
            assert_eq!(gap, 0.0, "{at:?} of {a} by {b} in {}", hand.wkt());
        }
    }

    fn check_rough_zones(rng: &mut Rng) {
        let mut hand = avoiding(SLOPING);
        for _ in 0..5 {
            draw_anything(&mut hand, rng);
        }

        let count = hand.editor.scene().shapes().len();
        for a in 0..count {
            for b in 0..a {
                let is_apart = matches!(
                    relation(&hand, a, b),
                    Relation::Touches | Relation::Disjoint
                );
                assert!(is_apart, "{a} and {b} in {}", hand.wkt());
                assert_no_hairline(&hand, a, b);
                assert_no_hairline(&hand, b, a);
            }
        }
        assert!(validate(hand.shape(0).geometry.outline()).is_valid());
    }

    #[test]
    fn rough_zones_never_overlap_or_leave_a_hairline() {
        for_seeds(300, check_rough_zones);
    }

    #[test]
    fn three_clicks_nearly_in_line_leave_no_needle() {
        check_rough_zones(&mut Rng::with_seed(5776));
    }

    #[test]
    fn a_trimmed_circle_touches_its_neighbour() {
        let mut hand = avoiding(SLOPING);
        hand.tool(circle::TOOL).clicks(&[(5.0, 3.0), (7.3, 3.0)]);
        assert_eq!(relation(&hand, 0, 1), Relation::Touches);
        assert_no_hairline(&hand, 1, 0);
    }

    #[test]
    fn a_bent_edge_stays_joined_to_a_third_shape_along_it() {
        let mut hand = avoiding("POLYGON((0 0,9 3,0 9,0 0)) POLYGON((0 0,3 -2,3 1,0 0))");
        hand.tool(polygon::TOOL)
            .clicks(&[(5.1, -1.0), (8.3, 0.1), (5.7, 3.3)]);
        hand.run(Command::Confirm);

        assert_eq!(relation(&hand, 0, 1), Relation::Touches);
        assert_no_hairline(&hand, 1, 0);
    }
}
