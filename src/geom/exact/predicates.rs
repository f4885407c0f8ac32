//! Exact questions about points and segments. Orientation is decided here and nowhere else.
//!
//! Each function tries f64 with an error bound, and takes more digits only when that fails.

use std::cmp::Ordering;

use super::double_double::DoubleDouble;
use crate::geom::{Point, Rect, exact, point, vector};

/// Where a point lies from a directed line. Left is the side toward which +x turns to +y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Right = -1,
    On = 0,
    Left = 1,
}

impl Side {
    #[inline]
    pub fn of_sign(value: f64) -> Side {
        if value > 0.0 {
            Side::Left
        } else if value < 0.0 {
            Side::Right
        } else {
            Side::On
        }
    }

    /// Whether one is left and the other right.
    #[inline]
    pub fn opposes(self, other: Side) -> bool {
        self as i32 * (other as i32) < 0
    }
}

/// The determinant in plain f64, and the size of its terms, which bounds its error.
#[inline(always)]
pub(crate) fn approximate_determinant(a: Point, b: Point, c: Point) -> (f64, f64) {
    let (first, second) = ((b.x - a.x) * (c.y - a.y), (b.y - a.y) * (c.x - a.x));
    (first - second, first.abs() + second.abs())
}

/// Past this share of its terms' size, a rough determinant has the right sign (Shewchuk, 1997).
pub(crate) const SIGN_BOUND: f64 = 2.0 * f64::EPSILON;

/// The side of the line from `a` to `b` on which `p` lies.
#[inline]
pub fn side(a: Point, b: Point, p: Point) -> Side {
    let (value, size) = approximate_determinant(a, b, p);
    if value.abs() > size * SIGN_BOUND {
        Side::of_sign(value)
    } else {
        exact_side(a, b, p)
    }
}

#[cold]
fn exact_side(a: Point, b: Point, p: Point) -> Side {
    let [a, b, p] = [a, b, p].map(|p| robust::Coord { x: p.x, y: p.y });
    Side::of_sign(robust::orient2d(a, b, p))
}

#[inline]
fn precise_determinant(a: Point, b: Point, c: Point) -> DoubleDouble {
    DoubleDouble::sum(b.x, -a.x) * DoubleDouble::sum(c.y, -a.y)
        - DoubleDouble::sum(b.y, -a.y) * DoubleDouble::sum(c.x, -a.x)
}

/// The relative error of [`determinant`], at most.
pub(crate) const DETERMINANT_ERROR: f64 = 1e-12;

/// Twice the triangle's signed area, good to twelve digits however thin it is.
#[inline]
pub fn determinant(a: Point, b: Point, c: Point) -> f64 {
    let (value, size) = approximate_determinant(a, b, c);
    if value.abs() >= size * 1e-3 {
        return value;
    }
    let value = precise_determinant(a, b, c).high;
    if value.abs() >= size * 1e-18 {
        value
    } else if side(a, b, c) == Side::On {
        0.0
    } else {
        exact::rounded(&exact::determinant(a, b, c))
    }
}

pub fn on_segment(a: Point, b: Point, p: Point) -> bool {
    Rect::new(a, b).contains(p) && side(a, b, p) == Side::On
}

/// Where two segments that are known to meet in one point do so, rounded to the nearest f64.
pub fn intersection(p: Point, q: Point, a: Point, b: Point) -> Point {
    let (start, end) = (precise_determinant(a, b, p), precise_determinant(a, b, q));
    let span = start - end;
    let size = approximate_determinant(a, b, p).1 + approximate_determinant(a, b, q).1;
    let at = |from: f64, to: f64| {
        (start * DoubleDouble::from(to) - end * DoubleDouble::from(from)).quotient(span)
    };
    let found = Rect::new(a, b).clamp(Rect::new(p, q).clamp(point(at(p.x, q.x), at(p.y, q.y))));
    // The error grows as the segments come near parallel, and as `p`–`q` outgrows the answer.
    let error = 1e-31 * Rect::new(p, q).magnitude() * size / span.high.abs();
    if error <= 1e-19 * Rect::at(found).magnitude() {
        found + vector(0.0, 0.0)
    } else {
        exact::along(p, q, &exact::fraction(p, q, a, b))
    }
}

/// What two segments have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meeting {
    Apart,
    /// Each passes through the other, away from all four ends.
    Cross,
    /// One point, which is an end of at least one of them.
    Touch(Point),
    /// A stretch of positive length, its ends in lexical order.
    Overlap(Point, Point),
}

#[inline]
pub fn meet(p: Point, q: Point, a: Point, b: Point) -> Meeting {
    if !Rect::new(p, q).meets(Rect::new(a, b)) {
        return Meeting::Apart;
    }
    let (side_a, side_b) = (side(p, q, a), side(p, q, b));
    if side_a == side_b && side_a != Side::On {
        return Meeting::Apart;
    }
    let (side_p, side_q) = (side(a, b, p), side(a, b, q));
    match (side_a, side_b, side_p, side_q) {
        (Side::On, Side::On, Side::On, Side::On) => {
            let mut ends = [p, q, a, b];
            ends.sort_unstable_by(|a, b| a.lexical(*b));
            match ends[1].lexical(ends[2]) {
                Ordering::Equal => Meeting::Touch(ends[1]),
                _ => Meeting::Overlap(ends[1], ends[2]),
            }
        }
        _ if side_p == side_q && side_p != Side::On => Meeting::Apart,
        (Side::On, ..) => Meeting::Touch(a),
        (_, Side::On, ..) => Meeting::Touch(b),
        (_, _, Side::On, _) => Meeting::Touch(p),
        (.., Side::On) => Meeting::Touch(q),
        _ => Meeting::Cross,
    }
}

/// The distance from `p` to the segment: zero only if it lies on it.
#[inline]
pub fn segment_distance(a: Point, b: Point, p: Point) -> f64 {
    let along = b - a;
    if (p - a).dot(along) <= 0.0 {
        p.distance(a)
    } else if (p - b).dot(along) >= 0.0 {
        p.distance(b)
    } else {
        determinant(a, b, p).abs() / along.length()
    }
}

/// The segment's point nearest to `p`, rounded, so a hair off a sloping segment.
pub fn segment_foot(a: Point, b: Point, p: Point) -> Point {
    let along = b - a;
    if along.x == 0.0 || along.y == 0.0 {
        return Rect::new(a, b).clamp(p);
    }
    let t = (p - a).dot(along) / along.length_squared();
    if t >= 1.0 { b } else { a.lerp(b, t.max(0.0)) }
}
