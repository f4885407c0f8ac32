//! Moving, turning, scaling and mirroring.

use super::float::ROUNDER;
use crate::geom::{Point, Vector, point, vector};

/// A mapping of the plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transform {
    /// A translation.
    Move(Vector),
    /// A rotation from +x toward +y.
    Rotate {
        /// The point that stays where it is.
        about: Point,
        /// The angle.
        degrees: f64,
    },
    /// A scaling. A negative factor mirrors.
    Scale {
        /// The point that stays where it is.
        about: Point,
        /// The factor along each axis.
        by: Vector,
    },
}

impl Transform {
    /// The mapping of points. A coordinate that it does not change keeps its bits.
    pub fn mapping(self) -> impl Fn(Point) -> Point {
        let turn = match self {
            Transform::Rotate { degrees, .. } => Vector::at_degrees(degrees),
            _ => vector(1.0, 0.0),
        };

        move |p| match self {
            Transform::Move(by) => point(decimal_sum(p.x, by.x), decimal_sum(p.y, by.y)),
            Transform::Rotate { .. } if turn == vector(1.0, 0.0) => p,
            Transform::Rotate { about, .. } => about + (p - about).turned(turn),
            Transform::Scale { about, by } => {
                point(scaled(p.x, about.x, by.x), scaled(p.y, about.y, by.y))
            }
        }
    }

    /// The factor on all lengths, unless a circle would become an ellipse.
    pub fn uniform_scale(self) -> Option<f64> {
        match self {
            Transform::Scale { by, .. } => (by.x.abs() == by.y.abs()).then_some(by.x.abs()),
            _ => Some(1.0),
        }
    }
}

/// One coordinate scaled about `origin`. A factor of one keeps its bits.
#[inline]
fn scaled(value: f64, origin: f64, by: f64) -> f64 {
    if by == 1.0 {
        value
    } else {
        origin + (value - origin) * by
    }
}

/// Two numbers of at most six decimals add up as they were written, so that 0.1 moved by 0.2 is
/// 0.3.
#[inline]
fn decimal_sum(a: f64, b: f64) -> f64 {
    let millionths = |value: f64| (value * 1e6 + ROUNDER) - ROUNDER;
    // The first test spares nearly all other numbers the division.
    let is_short = |value: f64| {
        (value * 1e6 - millionths(value)).abs() < 0.02
            && value.abs() < 1e8
            && millionths(value) / 1e6 == value
    };

    if is_short(a) && is_short(b) {
        (millionths(a) + millionths(b)) / 1e6
    } else {
        a + b
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moved(x: f64, by: f64) -> Point {
        Transform::Move(vector(by, 0.0)).mapping()(point(x, 1e-9))
    }

    #[test]
    fn a_move_adds_short_decimals_as_they_are_written() {
        assert_eq!(moved(0.1, 0.2), point(0.3, 1e-9));
        assert_eq!(moved(5.02, 0.02), point(5.04, 1e-9));
    }

    #[test]
    fn a_move_adds_other_numbers_as_they_are() {
        assert_eq!(moved(1.0 / 3.0, 0.2).x, 1.0 / 3.0 + 0.2);
        assert_eq!(moved(1e30, 0.2).x, 1e30);
    }
}
