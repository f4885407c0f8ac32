//! The sides of a clip window, and which of them a point lies beyond.

use crate::geom::exact::predicates::intersection;
use crate::geom::{Point, Rect, point};

/// A side of the window, with the value of its outcode bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Border {
    /// The side at the least x.
    MinX = 1,
    /// The side at the greatest x.
    MaxX = 2,
    /// The side at the least y.
    MinY = 4,
    /// The side at the greatest y.
    MaxY = 8,
}

impl Border {
    /// In the order that the clippers take them.
    pub const ALL: [Border; 4] = [Border::MinX, Border::MaxX, Border::MinY, Border::MaxY];

    /// Whether it stands at a constant x.
    pub fn is_upright(self) -> bool {
        matches!(self, Border::MinX | Border::MaxX)
    }

    /// The x or the y at which it stands.
    #[inline]
    pub fn level(self, window: Rect) -> f64 {
        match self {
            Border::MinX => window.min.x,
            Border::MaxX => window.max.x,
            Border::MinY => window.min.y,
            Border::MaxY => window.max.y,
        }
    }

    /// How far `p` lies beyond it; negative on the window's side. The sign is exact.
    #[inline]
    pub fn excess(self, window: Rect, p: Point) -> f64 {
        let coordinate = if self.is_upright() { p.x } else { p.y };
        let beyond = coordinate - self.level(window);
        if matches!(self, Border::MaxX | Border::MaxY) {
            beyond
        } else {
            -beyond
        }
    }

    /// The two corners of the window that it joins.
    pub fn ends(self, window: Rect) -> (Point, Point) {
        self.across(window, window)
    }

    /// The stretch of its line that spans `area`.
    fn across(self, window: Rect, area: Rect) -> (Point, Point) {
        let level = self.level(window);
        if self.is_upright() {
            (point(level, area.min.y), point(level, area.max.y))
        } else {
            (point(area.min.x, level), point(area.max.x, level))
        }
    }

    /// Where a segment that passes from one side of its line to the other meets it, rounded.
    /// The result does not depend on the segment's direction.
    pub fn cut(self, window: Rect, a: Point, b: Point) -> Point {
        let [a, b] = if a.lexical(b).is_lt() { [a, b] } else { [b, a] };
        let (from, to) = self.across(window, Rect::new(a, b));
        if from == to {
            from
        } else {
            intersection(a, b, from, to)
        }
    }
}

/// The bits of the borders that `p` lies beyond.
#[inline]
pub fn outcode(window: Rect, p: Point) -> u8 {
    u8::from(p.x < window.min.x)
        | u8::from(p.x > window.max.x) << 1
        | u8::from(p.y < window.min.y) << 2
        | u8::from(p.y > window.max.y) << 3
}
