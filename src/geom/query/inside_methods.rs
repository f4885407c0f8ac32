//! The classic alternatives to the parity ray, to be compared with it. Each visits every edge.

use std::f64::consts::TAU;

use super::validation::validate;
use crate::geom::exact::predicates::{Side, determinant, on_segment, side};
use crate::geom::{Location, Observer, Point, Region};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MethodStep {
    /// The point lies on this edge, which ends the test.
    OnEdge { a: Point, b: Point },
    /// The angle that an edge spans seen from the point, and the sum so far, in degrees.
    Angle {
        a: Point,
        b: Point,
        angle: f64,
        sum: f64,
    },
    /// The quadrants (0 to 3) of an edge's ends, the quarter turns between them, and the sum so far.
    Quadrant {
        a: Point,
        b: Point,
        quadrants: [i32; 2],
        turns: i32,
        sum: i32,
    },
    /// Whether the point is on the inner side of an edge's line.
    HalfPlane { a: Point, b: Point, inner: bool },
    /// The polygon is not one convex ring; it turns the wrong way here, if that is the reason.
    Declined { at: Option<Point> },
}

/// Runs `edge` over all edges, unless one of them holds the point.
fn each_clear_edge<O: Observer<MethodStep>>(
    region: Region,
    p: Point,
    observer: &mut O,
    mut edge: impl FnMut(Point, Point, &mut O),
) -> Option<()> {
    for (a, b) in region.outline.edges() {
        if on_segment(a, b, p) {
            observer.see(|| MethodStep::OnEdge { a, b });
            return None;
        }
        edge(a, b, observer);
    }
    Some(())
}

/// Adds up the angles that the edges span. The sum is 360° times the winding number.
pub fn angle_sum(region: Region, p: Point, observer: &mut impl Observer<MethodStep>) -> Location {
    let mut sum = 0.0;
    let clear = each_clear_edge(region, p, observer, |a, b, observer| {
        let angle = determinant(p, a, b).atan2((a - p).dot(b - p));
        sum += angle;
        observer.see(|| MethodStep::Angle {
            a,
            b,
            angle: angle.to_degrees(),
            sum: sum.to_degrees(),
        });
    });
    clear.map_or(Location::Boundary, |()| {
        region.rule.location((sum / TAU).round() as i32)
    })
}

/// Counts quarter turns around the point. The sum is four times the winding number.
pub fn quadrants(region: Region, p: Point, observer: &mut impl Observer<MethodStep>) -> Location {
    let quadrant = |v: Point| match v {
        _ if v.x > p.x && v.y >= p.y => 0,
        _ if v.y > p.y => 1,
        _ if v.x < p.x => 2,
        _ => 3,
    };
    let mut sum = 0;
    let clear = each_clear_edge(region, p, observer, |a, b, observer| {
        let quadrants: [i32; 2] = [quadrant(a), quadrant(b)];
        let turns = match (quadrants[1] - quadrants[0]).rem_euclid(4) {
            2 => 2 * side(a, b, p) as i32,
            3 => -1,
            turns => turns,
        };
        sum += turns;
        observer.see(|| MethodStep::Quadrant {
            a,
            b,
            quadrants,
            turns,
            sum,
        });
    });
    clear.map_or(Location::Boundary, |()| region.rule.location(sum / 4))
}

/// Inside means on the inner side of every edge. None unless the polygon is one convex ring.
pub fn half_planes(
    region: Region,
    p: Point,
    observer: &mut impl Observer<MethodStep>,
) -> Option<Location> {
    let ([ring], true) = (region.outline.chains(), validate(region.outline).is_valid()) else {
        observer.see(|| MethodStep::Declined { at: None });
        return None;
    };
    let inward = if ring.turns_left() {
        Side::Left
    } else {
        Side::Right
    };
    let turns_outward = |&(index, &v): &(usize, &Point)| {
        let (before, after) = ring.neighbours(index, v);
        side(before, v, after).opposes(inward)
    };
    if let Some((_, &at)) = ring.vertices().iter().enumerate().find(turns_outward) {
        observer.see(|| MethodStep::Declined { at: Some(at) });
        return None;
    }
    for (a, b) in ring.edges().filter(|(a, b)| a != b) {
        if on_segment(a, b, p) {
            observer.see(|| MethodStep::OnEdge { a, b });
            return Some(Location::Boundary);
        }
        let inner = !side(a, b, p).opposes(inward);
        observer.see(|| MethodStep::HalfPlane { a, b, inner });
        if !inner {
            return Some(Location::Outside);
        }
    }
    Some(Location::Inside)
}
