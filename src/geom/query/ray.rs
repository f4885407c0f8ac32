//! The first wall that a ray meets.
//!
//! A wall through the origin does not count, so someone standing on an edge sees away from it.

use crate::geom::exact::predicates::{Meeting, intersection, meet, on_segment};
use crate::geom::model::outline::distance_cost;
use crate::geom::{Outline, Point, Rect, Vector, vector};

/// A half-line, stored as a segment that is long enough.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    /// Where it starts.
    pub origin: Point,
    /// Beyond everything that could be hit.
    far: Point,
}

impl Ray {
    /// A ray at an angle from +x toward +y, that reaches past `bounds`.
    pub fn new(origin: Point, degrees: f64, bounds: Rect) -> Ray {
        let direction = Vector::at_degrees(degrees);
        // With a longer component of one and a power of two for a length, axes and diagonals are
        // exact.
        let longer = direction.x.abs().max(direction.y.abs());
        let span = bounds
            .with(origin)
            .extent()
            .max(Rect::at(origin).magnitude())
            .max(1e-200);
        let length = 2f64.powi(span.log2().ceil() as i32 + 1);
        Ray {
            origin,
            far: origin + vector(direction.x / longer, direction.y / longer) * length,
        }
    }

    /// A search cost: the least distance at which the ray could hit something in a box.
    pub fn cost(self) -> impl Fn(Rect) -> f64 {
        let distance = distance_cost(self.origin);
        move |bounds| {
            if bounds.may_meet_segment(self.origin, self.far) {
                distance(bounds)
            } else {
                f64::INFINITY
            }
        }
    }

    /// The first hit within `reach`, which is lowered to its distance.
    pub fn first_hit(self, walls: &Outline, reach: &mut f64) -> Option<Point> {
        let mut first = None;
        walls.search(reach, &self.cost(), &mut |_, a, b, reach| {
            let at = match meet(self.origin, self.far, a, b) {
                Meeting::Apart => return,
                _ if on_segment(a, b, self.origin) => return,
                Meeting::Cross => intersection(self.origin, self.far, a, b),
                Meeting::Touch(at) => at,
                Meeting::Overlap(low, _) if self.origin.lexical(self.far).is_lt() => low,
                Meeting::Overlap(_, high) => high,
            };
            let distance = self.origin.distance(at);
            if distance <= *reach {
                first = Some(at);
                *reach = distance;
            }
        });
        first
    }
}
