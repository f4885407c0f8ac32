//! Rectangles of whole pixels.

use crate::geom::primitives::float::floor;
use crate::geom::{Point, Rect, point};
use crate::raster::Span;

/// The pixels with x in `x0..x1` and y in `y0..y1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelBox {
    /// The first column.
    pub x0: i32,
    /// The first row.
    pub y0: i32,
    /// The column after the last.
    pub x1: i32,
    /// The row after the last.
    pub y1: i32,
}

impl PixelBox {
    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        (self.x1 - self.x0) as usize
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        (self.y1 - self.y0) as usize
    }

    /// The number of pixels.
    #[inline]
    pub fn pixel_count(self) -> usize {
        self.width() * self.height()
    }

    /// Whether the pixel is in the box.
    #[inline]
    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.x0 <= x) & (x < self.x1) & (self.y0 <= y) & (y < self.y1)
    }

    /// The part of the plane that its pixels cover.
    #[inline]
    pub fn rect(self) -> Rect {
        Rect {
            min: point(self.x0.into(), self.y0.into()),
            max: point(self.x1.into(), self.y1.into()),
        }
    }

    /// Its pixels that `rect` touches.
    #[inline]
    pub fn under(self, rect: Rect) -> PixelBox {
        let (x0, y0) = pixel_at(self.rect().clamp(rect.min));
        let (x1, y1) = pixel_at(self.rect().clamp(rect.max));
        PixelBox {
            x0,
            y0,
            x1: (x1 + 1).min(self.x1),
            y1: (y1 + 1).min(self.y1),
        }
    }

    /// One whole span for each row.
    pub fn spans(self) -> impl Iterator<Item = Span> {
        (self.y0..self.y1).map(move |y| Span::solid(y, self.x0, self.x1))
    }
}

/// The pixel that holds a point.
#[inline]
pub fn pixel_at(p: Point) -> (i32, i32) {
    (floor(p.x), floor(p.y))
}
