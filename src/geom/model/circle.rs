//! True circles, located exactly, and the polygon that stands in for one elsewhere.

use std::sync::OnceLock;

use num_traits::Signed;

use crate::geom::{Location, Outline, Point, Rect, Vector, exact};

/// The sides that keep a polygon within 1e-5 of the radius. A multiple of eight.
const SIDES: usize = 704;

/// A true circle.
#[derive(Clone, Debug)]
pub struct Circle {
    centre: Point,
    radius: f64,
    polygon: OnceLock<Outline>,
}

impl PartialEq for Circle {
    fn eq(&self, other: &Circle) -> bool {
        self.centre == other.centre && self.radius == other.radius
    }
}

impl Circle {
    /// The circle of a radius about a centre.
    pub fn new(centre: Point, radius: f64) -> Circle {
        Circle {
            centre,
            radius,
            polygon: OnceLock::new(),
        }
    }

    /// The centre.
    pub fn centre(&self) -> Point {
        self.centre
    }

    /// The radius.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// The box around it.
    pub fn bounds(&self) -> Rect {
        Rect::at(self.centre).grown(self.radius)
    }

    /// The distance to the rim, negative inside, and zero only on it.
    pub fn signed_distance(&self, p: Point) -> f64 {
        let from_centre = p.distance(self.centre);
        if (from_centre - self.radius).abs() > self.radius * 1e-6 {
            return from_centre - self.radius;
        }

        let excess = exact::distance_squared(p, self.centre) - exact::rational(self.radius).pow(2);
        if excess.is_positive() || excess.is_negative() {
            exact::rounded(&excess) / (from_centre + self.radius)
        } else {
            0.0
        }
    }

    /// Where `p` lies, exactly.
    pub fn locate(&self, p: Point) -> Location {
        let distance = self.signed_distance(p);
        if distance < 0.0 {
            Location::Inside
        } else if distance > 0.0 {
            Location::Outside
        } else {
            Location::Boundary
        }
    }

    /// The rim's point nearest to `p`, rounded.
    pub fn foot(&self, p: Point) -> Point {
        let distance = p.distance(self.centre);
        if distance == 0.0 {
            return self.at_degrees(0.0);
        }
        self.centre + (p - self.centre) / distance * self.radius
    }

    /// The rim's point at an angle from +x toward +y.
    pub fn at_degrees(&self, degrees: f64) -> Point {
        self.centre + Vector::at_degrees(degrees) * self.radius
    }

    /// An inscribed polygon of 704 sides, which is built on first use.
    pub fn polygon(&self) -> &Outline {
        self.polygon.get_or_init(|| {
            let corner = |i| self.at_degrees(i as f64 * 360.0 / SIDES as f64);
            Outline::from_ring((0..SIDES).map(corner).collect())
        })
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::geom::point;

    #[test]
    fn a_point_exactly_on_the_rim_is_boundary() {
        let circle = Circle::new(point(0.0, 0.0), 5.0);
        assert_eq!(circle.locate(point(3.0, 4.0)), Location::Boundary);
    }

    #[test]
    fn a_point_that_is_on_the_rim_only_in_decimal_is_outside() {
        let circle = Circle::new(point(0.0, 0.0), 0.5);
        assert_eq!(circle.locate(point(0.3, 0.4)), Location::Outside);
    }
}
