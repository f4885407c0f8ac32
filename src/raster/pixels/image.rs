//! Rectangles of pixels.

use crate::geom::float::floor;
use crate::geom::{Point, Rect, point};
use crate::raster::{Pixel, Span};

/// The most pixels in an image that is read or written.
pub const MAX_PIXELS: u64 = 16384 * 16384;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Image<T = Pixel> {
    pub width: usize,
    pub height: usize,
    /// Row by row from the top.
    pub pixels: Vec<T>,
}

impl<T: Copy> Image<T> {
    pub fn filled(width: usize, height: usize, value: T) -> Image<T> {
        Image {
            width,
            height,
            pixels: vec![value; width * height],
        }
    }

    pub fn area(&self) -> PixelBox {
        PixelBox {
            x0: 0,
            y0: 0,
            x1: self.width as i32,
            y1: self.height as i32,
        }
    }

    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Option<T> {
        self.area()
            .contains(x, y)
            .then(|| self.pixels[y as usize * self.width + x as usize])
    }

    /// Every so many pixels each way, so that neither side is longer than `side`.
    pub fn at_most(&self, side: usize) -> Image<T> {
        let step = self.width.max(self.height).div_ceil(side).max(1);
        let pixels = self
            .pixels
            .chunks(self.width)
            .step_by(step)
            .flat_map(|row| row.iter().step_by(step).copied())
            .collect();
        Image {
            width: self.width.div_ceil(step),
            height: self.height.div_ceil(step),
            pixels,
        }
    }

    pub fn map<U>(&self, to: impl Fn(T) -> U) -> Image<U> {
        Image {
            width: self.width,
            height: self.height,
            pixels: self.pixels.iter().map(|&value| to(value)).collect(),
        }
    }
}

impl Image {
    pub fn surface(&mut self) -> Surface<'_> {
        Surface {
            area: self.area(),
            pixels: &mut self.pixels,
        }
    }

    /// What a tracer follows: alpha if the image has any transparency, else brightness.
    pub fn levels(&self) -> Image<u8> {
        if self.is_opaque() {
            self.map(Pixel::brightness)
        } else {
            self.map(Pixel::alpha)
        }
    }

    pub fn is_opaque(&self) -> bool {
        self.pixels.iter().all(|pixel| pixel.alpha() == 255)
    }
}

/// The pixels with x in `x0..x1` and y in `y0..y1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelBox {
    pub x0: i32,
    pub y0: i32,
    pub x1: i32,
    pub y1: i32,
}

impl PixelBox {
    #[inline]
    pub fn width(self) -> usize {
        (self.x1 - self.x0) as usize
    }

    #[inline]
    pub fn height(self) -> usize {
        (self.y1 - self.y0) as usize
    }

    #[inline]
    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.x0 <= x) & (x < self.x1) & (self.y0 <= y) & (y < self.y1)
    }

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

/// Pixels to draw on, which may be one band of a larger picture.
pub struct Surface<'a> {
    pub area: PixelBox,
    pub pixels: &'a mut [Pixel],
}

impl Surface<'_> {
    /// The span must lie within the surface.
    #[inline(always)]
    pub fn span(&mut self, span: Span) -> &mut [Pixel] {
        let start = (span.y - self.area.y0) as usize * self.area.width()
            + (span.x0 - self.area.x0) as usize;
        &mut self.pixels[start..start + span.width()]
    }

    /// Does nothing outside the surface.
    #[inline(always)]
    pub fn blend(&mut self, x: i32, y: i32, source: Pixel) {
        if self.area.contains(x, y) {
            let pixel = &mut self.span(Span::solid(y, x, x + 1))[0];
            *pixel = source.over(*pixel);
        }
    }
}
