//! Colouring spans.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::{Image, Pixel, Span, Surface};

/// What colour each pixel takes.
#[derive(Clone)]
pub enum Shader {
    Solid(Pixel),
    /// The colour where the bitmap has a one; its zeros show what is beneath.
    Bitmap(Tiling, Pixel),
    /// The image's own colours, at an opacity.
    Pixmap(Tiling, u8),
}

/// An image repeated without end.
#[derive(Clone)]
pub struct Tiling {
    pub image: Arc<Image>,
    /// A pixel at which a copy's corner lies.
    pub origin: (i32, i32),
    /// Pixels to a texel, each way.
    pub scale: i32,
}

impl Tiling {
    #[inline]
    fn texels(&self, span: Span) -> impl Iterator<Item = Pixel> {
        let wrap =
            |at: i32, origin: i32, size: usize| (at - origin).div_euclid(self.scale).rem_euclid(size as i32) as usize;
        let width = self.image.width;
        let row = &self.image.pixels[wrap(span.y, self.origin.1, self.image.height) * width..][..width];
        span.columns().map(move |x| row[wrap(x, self.origin.0, width)])
    }
}

/// Any image serves as a bitmap: its ones are the texels that would look dark on white paper.
#[inline]
pub fn is_one(texel: Pixel) -> bool {
    texel.over(Pixel::new([255; 4])).brightness() < 128
}

impl Shader {
    /// Whether it surely hides what is beneath.
    pub fn is_opaque(&self) -> bool {
        matches!(self, Shader::Solid(color) if color.alpha() == 255)
    }

    pub fn paint(&self, surface: &mut Surface, spans: &[Span]) {
        match self {
            Shader::Solid(color) => dispatch!(Level::new(), _ => paint_solid(surface, spans, *color)),
            Shader::Bitmap(tiling, color) => {
                paint_texels(surface, spans, tiling, |texel| if is_one(texel) { *color } else { Pixel::default() });
            }
            Shader::Pixmap(tiling, opacity) => paint_texels(surface, spans, tiling, |texel| texel.scaled(*opacity)),
        }
    }
}

#[inline(always)]
fn paint_solid(surface: &mut Surface, spans: &[Span], color: Pixel) {
    for &span in spans {
        let source = color.scaled(span.coverage);
        match surface.span(span) {
            [pixel] => *pixel = source.over(*pixel),
            pixels if source.alpha() == 255 => pixels.fill(source),
            pixels => {
                for pixel in pixels {
                    *pixel = source.over(*pixel);
                }
            }
        }
    }
}

fn paint_texels(surface: &mut Surface, spans: &[Span], tiling: &Tiling, colour_of: impl Fn(Pixel) -> Pixel) {
    for &span in spans {
        for (pixel, texel) in surface.span(span).iter_mut().zip(tiling.texels(span)) {
            *pixel = colour_of(texel).scaled(span.coverage).over(*pixel);
        }
    }
}
