//! Rational arithmetic: for circles, and as the oracle of the predicates' tests.

use num_rational::BigRational;
use num_traits::ToPrimitive;

use crate::geom::Point;

/// A fraction of integers of any size.
pub type Rational = BigRational;

/// The exact value of a double, or zero if it is not finite.
pub fn rational(value: f64) -> Rational {
    Rational::from_float(value).unwrap_or_default()
}

/// The nearest double.
pub(crate) fn rounded(value: &Rational) -> f64 {
    value.to_f64().unwrap_or_default()
}

/// The square of the distance between two points.
pub(crate) fn distance_squared(a: Point, b: Point) -> Rational {
    (rational(a.x) - rational(b.x)).pow(2) + (rational(a.y) - rational(b.y)).pow(2)
}

/// What the faster arithmetic is tested against.
#[cfg(test)]
pub(super) mod oracle {
    use super::*;
    use crate::geom::point;

    /// Twice the signed area of the triangle.
    pub fn determinant(a: Point, b: Point, c: Point) -> Rational {
        let from = |origin: f64, value: f64| rational(value) - rational(origin);
        from(a.x, b.x) * from(a.y, c.y) - from(a.y, b.y) * from(a.x, c.x)
    }

    /// How far along `p`–`q` the line through `a` and `b` is met. They must not be parallel.
    pub fn fraction(p: Point, q: Point, a: Point, b: Point) -> Rational {
        let start = determinant(a, b, p);
        let end = determinant(a, b, q);
        &start / (&start - end)
    }

    /// The point at the fraction `t` of `p`–`q`, correctly rounded.
    pub fn along(p: Point, q: Point, t: &Rational) -> Point {
        let at =
            |from: f64, to: f64| rounded(&(rational(from) + (rational(to) - rational(from)) * t));
        point(at(p.x, q.x), at(p.y, q.y))
    }
}
