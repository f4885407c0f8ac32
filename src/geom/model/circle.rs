//! True circles, located exactly, and the polygon that stands in for one elsewhere.

use std::sync::OnceLock;

use num_traits::Signed;

use crate::geom::{Location, Outline, Point, Rect, Vector, exact};

/// The sides that keep a polygon within 1e-5 of the radius. A multiple of eight.
pub const SIDES: usize = 704;

#[derive(Clone, Debug)]
pub struct Circle {
    centre: Point,
    radius: f64,
    polygon: OnceLock<Outline>,
}

impl PartialEq for Circle {
    fn eq(&self, other: &Circle) -> bool {
        (self.centre, self.radius) == (other.centre, other.radius)
    }
}

impl Circle {
    pub fn new(centre: Point, radius: f64) -> Circle {
        Circle {
            centre,
            radius,
            polygon: OnceLock::new(),
        }
    }

    pub fn centre(&self) -> Point {
        self.centre
    }

    pub fn radius(&self) -> f64 {
        self.radius
    }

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

    pub fn locate(&self, p: Point) -> Location {
        match self.signed_distance(p) {
            distance if distance < 0.0 => Location::Inside,
            distance if distance > 0.0 => Location::Outside,
            _ => Location::Boundary,
        }
    }

    /// The rim's point nearest to `p`, rounded.
    pub fn foot(&self, p: Point) -> Point {
        match p.distance(self.centre) {
            0.0 => self.at_degrees(0.0),
            distance => self.centre + (p - self.centre) / distance * self.radius,
        }
    }

    pub fn at_degrees(&self, degrees: f64) -> Point {
        self.centre + Vector::at_degrees(degrees) * self.radius
    }

    /// An inscribed polygon of [`SIDES`] sides.
    pub fn polygon(&self) -> &Outline {
        self.polygon.get_or_init(|| {
            let corner = |i| self.at_degrees(i as f64 * 360.0 / SIDES as f64);
            Outline::from_ring((0..SIDES).map(corner).collect())
        })
    }
}
