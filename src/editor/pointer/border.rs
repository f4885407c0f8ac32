//! The way along an existing border, from one snapped place to another.

use super::spot::{SnapKind, Spot};
use crate::geom::exact::predicates::segment_distance;
use crate::geom::{Chain, Point, Rect};
use crate::scene::{Scene, ShapeId};

/// Which way to go round a ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// The shorter one.
    Shorter,
    /// The longer one. An open line has only one way.
    Longer,
}

/// The ways between two places on one ring or line.
struct Ways {
    shape: ShapeId,
    shorter: Route,
    longer: Option<Route>,
}

/// Some vertices in the order that they are passed, and the length from end to end.
struct Route {
    between: Vec<Point>,
    length: f64,
}

impl Route {
    fn new(from: Point, mut between: Vec<Point>, to: Point) -> Route {
        between.retain(|&at| at != from && at != to);

        let mut length = 0.0;
        let mut last = from;
        for &at in between.iter().chain([&to]) {
            length += last.distance(at);
            last = at;
        }
        Route { between, length }
    }
}

/// The vertices between two spots, bit for bit, if both have snapped to one ring or line.
///
/// Of several borders through both spots, the one with the shortest way is taken.
pub fn follow(scene: &Scene, from: Spot, to: Spot, way: Way) -> Option<Vec<Spot>> {
    if from.shape.is_none() || to.shape.is_none() || from.at == to.at {
        return None;
    }

    let reaches_both = |bounds: Rect| bounds.meets(around(from)) && bounds.meets(around(to));
    let mut found = Vec::new();
    for (id, shape) in scene.visible(reaches_both) {
        if let Some(outline) = shape.geometry.stored() {
            let chains = outline.chains().iter();
            found.extend(chains.filter_map(|chain| ways_along(id, chain, from, to)));
        }
    }

    let by_length = |a: &Ways, b: &Ways| a.shorter.length.total_cmp(&b.shorter.length);
    let ways = found.into_iter().min_by(by_length)?;
    let route = match (way, ways.longer) {
        (Way::Longer, Some(longer)) => longer,
        _ => ways.shorter,
    };
    let on_vertex = |at| Spot::on_shape(at, SnapKind::Vertex, ways.shape, 0.0);
    Some(route.between.into_iter().map(on_vertex).collect())
}

fn around(spot: Spot) -> Rect {
    Rect::at(spot.at).grown(spot.tolerance())
}

/// The first edge that a spot is on, and how far along that edge it is.
fn station(chain: &Chain, spot: Spot) -> Option<(usize, f64)> {
    let mut found = None;
    let is_near = |bounds: Rect| bounds.meets(around(spot));
    chain.each_edge(is_near, |edge, a, b| {
        if found.is_none() && segment_distance(a, b, spot.at) <= spot.tolerance() {
            found = Some((edge, a.distance(spot.at)));
        }
    });
    found
}

fn ways_along(shape: ShapeId, chain: &Chain, from: Spot, to: Spot) -> Option<Ways> {
    let start = station(chain, from)?;
    let end = station(chain, to)?;
    let first = start.0.min(end.0);
    let last = start.0.max(end.0);

    // Both run from the earlier station to the later one.
    let points = chain.points();
    let mut direct = points[first + 1..=last].to_vec();
    let behind = points[last + 1..].iter().chain(&points[1..=first]);
    let mut round: Vec<Point> = behind.rev().copied().collect();
    if end < start {
        direct.reverse();
        round.reverse();
    }

    let mut shorter = Route::new(from.at, direct, to.at);
    let mut longer = None;
    if points.first() == points.last() {
        let mut other = Route::new(from.at, round, to.at);
        if other.length < shorter.length {
            std::mem::swap(&mut shorter, &mut other);
        }
        longer = Some(other);
    }
    Some(Ways {
        shape,
        shorter,
        longer,
    })
}

#[cfg(test)]
mod tests {
    use crate::editor::Command;
    use crate::editor::testing::Hand;
    use crate::editor::tools::{Mark, line, polygon};
    use crate::geom::point;
    use crate::scene::Geometry;

    const ZONE: &str = "POLYGON((0 0,4 0,4.123456789 1,3.7 2,4 3,0 3,0 0))";

    fn drawn(hand: &Hand) -> String {
        hand.wkt().lines().last().unwrap().to_owned()
    }

    fn line_between(from: (f64, f64), to: (f64, f64), alt: bool, shift: bool) -> String {
        let mut hand = Hand::new(ZONE);
        hand.tool(line::TOOL).click(from.0, from.1);
        hand.keys.alt = alt;
        hand.keys.shift = shift;
        drawn(hand.click(to.0, to.1).run(Command::Confirm))
    }

    #[test]
    fn two_clicks_take_the_shorter_way_in_either_direction() {
        for (from, to, expected) in [
            ((4.02, 0.0), (4.0, 3.02), "4 0,4.123456789 1,3.7 2,4 3"),
            ((4.0, 3.0), (4.0, 0.0), "4 3,3.7 2,4.123456789 1,4 0"),
            ((1.0, 0.0), (0.0, 1.0), "1 0,0 0,0 1"),
            ((0.0, 1.0), (1.0, 0.0), "0 1,0 0,1 0"),
            ((0.0, 0.0), (1.0, 3.0), "0 0,0 3,1 3"),
            ((3.0, 0.0), (1.0, 0.0), "3 0,1 0"),
        ] {
            let line = line_between(from, to, false, false);
            assert_eq!(line, format!("LINESTRING({expected})"));
        }
    }

    #[test]
    fn alt_goes_the_other_way_and_with_shift_straight() {
        let with_alt = |shift| line_between((4.0, 0.0), (4.02, 3.0), true, shift);
        assert_eq!(with_alt(false), "LINESTRING(4 0,0 0,0 3,4 3)");
        assert_eq!(with_alt(true), "LINESTRING(4 0,4 3)");
    }

    #[test]
    fn an_open_line_has_one_way() {
        let mut hand = Hand::new("LINESTRING(0 0,0 9,1 9,1 0)");
        hand.tool(line::TOOL).clicks(&[(1.0, 0.0), (0.0, 0.0)]);
        let line = drawn(hand.run(Command::Confirm));
        assert_eq!(line, "LINESTRING(1 0,1 9,0 9,0 0)");
    }

    #[test]
    fn the_closing_click_follows_too_but_never_doubles_back() {
        for (clicks, expected) in [
            (
                &[(4.0, 0.0), (8.0, 1.0), (4.0, 3.0)][..],
                "8 1,4 3,3.7 2,4.123456789 1",
            ),
            (&[(4.0, 0.0), (4.0, 3.0)][..], "4.123456789 1,3.7 2,4 3"),
        ] {
            let mut hand = Hand::new(ZONE);
            hand.tool(polygon::TOOL).clicks(clicks).click(4.0, 0.0);
            assert_eq!(drawn(&hand), format!("POLYGON((4 0,{expected},4 0))"));
        }
    }

    #[test]
    fn backspace_takes_back_the_whole_stretch() {
        let mut hand = Hand::new(ZONE);
        hand.tool(line::TOOL).clicks(&[(4.0, 0.0), (4.0, 3.0)]);
        hand.run(Command::Back)
            .click(9.0, 0.0)
            .run(Command::Confirm);
        let line = Geometry::line(vec![point(4.0, 0.0), point(9.0, 0.0)]);
        assert_eq!(*hand.shape(1).geometry, line);
    }

    #[test]
    fn the_way_shows_before_the_click() {
        let mut hand = Hand::new(ZONE);
        hand.tool(polygon::TOOL).click(4.0, 0.0).hover(4.0, 3.0);
        assert!(hand.editor.hint().contains("follows the border"));

        let marks = hand.editor.tool().marks(&hand.editor.surroundings());
        let is_way = |mark: &Mark| matches!(mark, Mark::Path { points, .. } if points.len() == 4);
        assert!(marks.iter().any(is_way));
    }
}
