//! The classic alternatives to the parity ray, to be compared with it. Each visits every edge.

use std::f64::consts::TAU;

use super::validation::validate;
use crate::geom::exact::predicates::{Side, determinant, on_segment, side};
use crate::geom::{Location, Observer, Point, Region};

/// A step of one of the methods.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MethodStep {
    /// The point lies on this edge, which ends the test.
    OnEdge {
        /// The edge's start.
        a: Point,
        /// The edge's end.
        b: Point,
    },
    /// The angle that an edge spans, seen from the point.
    Angle {
        /// The edge's start.
        a: Point,
        /// The edge's end.
        b: Point,
        /// The signed angle, in degrees.
        angle: f64,
        /// The sum of the angles so far, in degrees.
        sum: f64,
    },
    /// The quarter turns that an edge makes about the point.
    Quadrant {
        /// The edge's start.
        a: Point,
        /// The edge's end.
        b: Point,
        /// The quadrants of the two ends, from 0 to 3.
        quadrants: [i32; 2],
        /// The signed quarter turns between them.
        turns: i32,
        /// The sum of the quarter turns so far.
        sum: i32,
    },
    /// Whether the point is on the inner side of an edge's line.
    HalfPlane {
        /// The edge's start.
        a: Point,
        /// The edge's end.
        b: Point,
        /// Whether the point is on the inner side, or on the line.
        inner: bool,
    },
    /// The polygon is not one convex ring.
    Declined {
        /// Where it turns the wrong way, if that is the reason.
        at: Option<Point>,
    },
}

/// Visits the edges up to the first that holds the point. Returns whether none does.
fn each_clear_edge<O: Observer<MethodStep>>(
    region: Region,
    p: Point,
    observer: &mut O,
    mut visit: impl FnMut(Point, Point, &mut O),
) -> bool {
    for (a, b) in region.outline.edges() {
        if on_segment(a, b, p) {
            observer.see(|| MethodStep::OnEdge { a, b });
            return false;
        }
        visit(a, b, observer);
    }
    true
}

/// Adds up the angles that the edges span. The sum is 360° times the winding number.
pub fn angle_sum(region: Region, p: Point, observer: &mut impl Observer<MethodStep>) -> Location {
    let mut sum = 0.0;
    let is_clear = each_clear_edge(region, p, observer, |a, b, observer| {
        let angle = determinant(p, a, b).atan2((a - p).dot(b - p));
        sum += angle;
        observer.see(|| MethodStep::Angle {
            a,
            b,
            angle: angle.to_degrees(),
            sum: sum.to_degrees(),
        });
    });

    if !is_clear {
        return Location::Boundary;
    }
    region.rule.location((sum / TAU).round() as i32)
}

/// Counts quarter turns around the point. The sum is four times the winding number.
pub fn quadrants(region: Region, p: Point, observer: &mut impl Observer<MethodStep>) -> Location {
    let quadrant = |v: Point| {
        if v.x > p.x && v.y >= p.y {
            0
        } else if v.y > p.y {
            1
        } else if v.x < p.x {
            2
        } else {
            3
        }
    };
    let mut sum = 0;

    let is_clear = each_clear_edge(region, p, observer, |a, b, observer| {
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

    if !is_clear {
        return Location::Boundary;
    }
    region.rule.location(sum / 4)
}

/// Inside means on the inner side of every edge. None unless the polygon is one convex ring.
pub fn half_planes(
    region: Region,
    p: Point,
    observer: &mut impl Observer<MethodStep>,
) -> Option<Location> {
    let is_valid = validate(region.outline).is_valid();
    let ring = match region.outline.chains() {
        [ring] if is_valid => ring,
        _ => {
            observer.see(|| MethodStep::Declined { at: None });
            return None;
        }
    };

    let inward = if ring.turns_left() {
        Side::Left
    } else {
        Side::Right
    };
    for (index, &at) in ring.vertices().iter().enumerate() {
        let (before, after) = ring.neighbours(index, at);
        if side(before, at, after).opposes(inward) {
            observer.see(|| MethodStep::Declined { at: Some(at) });
            return None;
        }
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

#[cfg(test)]
mod tests {

    use super::*;
    use crate::geom::point;
    use crate::testing::{
        any_frame, any_rule, even_odd, for_seeds, lattice_point, outline, tangle,
    };

    /// Small tangles, each with a point that is often on an edge.
    fn for_each_case(check: impl Fn(Region, Point)) {
        for_seeds(300, |rng| {
            let frame = any_frame(rng);
            let outline = tangle(rng, frame, 5);
            let region = Region::new(&outline, any_rule(rng));
            check(region, lattice_point(rng, frame));
        });
    }

    #[test]
    fn the_angle_sum_agrees_with_the_ray() {
        for_each_case(|region, p| assert_eq!(angle_sum(region, p, &mut ()), region.locate(p)));
    }

    #[test]
    fn quadrants_agree_with_the_ray() {
        for_each_case(|region, p| assert_eq!(quadrants(region, p, &mut ()), region.locate(p)));
    }

    #[test]
    fn half_planes_agree_with_the_ray_wherever_they_apply() {
        for_each_case(|region, p| {
            if let Some(found) = half_planes(region, p, &mut ()) {
                assert_eq!(found, region.locate(p));
            }
        });
    }

    #[test]
    fn half_planes_apply_only_to_a_convex_ring() {
        let locate = |text| half_planes(even_odd(&outline(text)), point(1.0, 1.0), &mut ());
        assert_eq!(locate("POLYGON((0 0,4 0,4 4,0 4))"), Some(Location::Inside));
        assert_eq!(locate("POLYGON((0 0,4 0,2 2,4 4,0 4))"), None);
    }
}
