//! Positions and the displacements between them.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// The largest coordinate allowed. Products of two differences stay far from overflow.
pub const MAX_COORDINATE: f64 = 1e40;

/// A position in the plane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// The first coordinate.
    pub x: f64,
    /// The second coordinate.
    pub y: f64,
}

/// A displacement in the plane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    /// The first component.
    pub x: f64,
    /// The second component.
    pub y: f64,
}

/// Short for `Point { x, y }`.
#[inline]
pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

/// Short for `Vector { x, y }`.
#[inline]
pub const fn vector(x: f64, y: f64) -> Vector {
    Vector { x, y }
}

impl Point {
    /// Whether both coordinates are finite and within [`MAX_COORDINATE`].
    #[inline]
    pub fn in_range(self) -> bool {
        self.x.abs() <= MAX_COORDINATE && self.y.abs() <= MAX_COORDINATE
    }

    /// The Euclidean distance.
    #[inline]
    pub fn distance(self, other: Point) -> f64 {
        (other - self).length()
    }

    /// The point at the fraction `t` of the way to `other`.
    #[inline]
    pub fn lerp(self, other: Point, t: f64) -> Point {
        self + (other - self) * t
    }

    /// The point halfway to `other`.
    #[inline]
    pub fn midpoint(self, other: Point) -> Point {
        point(self.x.midpoint(other.x), self.y.midpoint(other.y))
    }

    /// Orders by x, then y. Points on one line come out in their order along it.
    #[inline]
    pub fn lexical(self, other: Point) -> Ordering {
        (self.x, self.y)
            .partial_cmp(&(other.x, other.y))
            .unwrap_or(Ordering::Equal)
    }

    /// A hashable value that is equal exactly where points are equal, so -0 matches 0.
    #[inline]
    pub fn key(self) -> (u64, u64) {
        ((self.x + 0.0).to_bits(), (self.y + 0.0).to_bits())
    }
}

impl Vector {
    /// The unit vector at an angle from +x toward +y, exact at multiples of 90° and
    /// symmetric at odd multiples of 45°.
    pub fn at_degrees(degrees: f64) -> Vector {
        let turned = degrees.rem_euclid(360.0);
        let rest = turned % 90.0;
        let (sin, cos) = rest.to_radians().sin_cos();
        let mut direction = vector(cos, if rest == 45.0 { cos } else { sin });

        let quarter_turns = ((turned - rest) / 90.0) as u32;
        for _ in 0..quarter_turns {
            direction = direction.left();
        }
        direction
    }

    /// The angle from +x toward +y, from -180 to 180.
    pub fn degrees(self) -> f64 {
        self.y.atan2(self.x).to_degrees()
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Vector) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product, which is positive if `other` points to the left.
    #[inline]
    pub fn cross(self, other: Vector) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The square of the length.
    #[inline]
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    /// The Euclidean length.
    #[inline]
    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    /// Turned a quarter from +x toward +y.
    #[inline]
    pub fn left(self) -> Vector {
        vector(0.0 - self.y, self.x)
    }

    /// Turned by the angle of the unit vector `by`.
    #[inline]
    pub fn turned(self, by: Vector) -> Vector {
        vector(self.x * by.x - self.y * by.y, self.x * by.y + self.y * by.x)
    }
}

macro_rules! componentwise {
    ($($name:ident::$method:ident($left:ty, $right:ty) -> $out:ident;)*) => {$(
        impl $name<$right> for $left {
            type Output = $out;
            #[inline]
            fn $method(self, other: $right) -> $out {
                $out { x: self.x.$method(other.x), y: self.y.$method(other.y) }
            }
        }
    )*};
}

componentwise! {
    Sub::sub(Point, Point) -> Vector;
    Add::add(Point, Vector) -> Point;
    Sub::sub(Point, Vector) -> Point;
    Add::add(Vector, Vector) -> Vector;
    Sub::sub(Vector, Vector) -> Vector;
}

impl Mul<f64> for Vector {
    type Output = Vector;
    #[inline]
    fn mul(self, factor: f64) -> Vector {
        vector(self.x * factor, self.y * factor)
    }
}

impl Div<f64> for Vector {
    type Output = Vector;
    #[inline]
    fn div(self, divisor: f64) -> Vector {
        vector(self.x / divisor, self.y / divisor)
    }
}

impl Neg for Vector {
    type Output = Vector;
    #[inline]
    fn neg(self) -> Vector {
        vector(-self.x, -self.y)
    }
}
