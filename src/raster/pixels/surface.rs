//! Borrowed pixels to draw on.

use crate::raster::{Pixel, PixelBox, Span};

/// Pixels to draw on, which may be one band of a larger picture.
pub struct Surface<'a> {
    /// Where the pixels lie in the whole picture.
    pub area: PixelBox,
    /// Row by row from the top.
    pub pixels: &'a mut [Pixel],
}

impl Surface<'_> {
    /// The pixels of a span, which must lie within the surface.
    #[inline(always)]
    pub fn span(&mut self, span: Span) -> &mut [Pixel] {
        let start = (span.y - self.area.y0) as usize * self.area.width()
            + (span.x0 - self.area.x0) as usize;
        &mut self.pixels[start..start + span.width()]
    }

    /// Composites `source` over one pixel. Does nothing outside the surface.
    #[inline(always)]
    pub fn blend(&mut self, x: i32, y: i32, source: Pixel) {
        if self.area.contains(x, y) {
            let pixel = &mut self.span(Span::solid(y, x, x + 1))[0];
            *pixel = source.over(*pixel);
        }
    }
}
