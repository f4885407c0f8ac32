//! Colouring spans.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

use crate::geom::cancel::checkpoint;
use crate::raster::pixels::color::scale_channels;
use crate::raster::{Image, Pixel, Span, Surface, TILE, Tile};

/// What colour each pixel takes.
#[derive(Clone)]
pub enum Shader {
    /// One colour everywhere.
    Solid(Pixel),
    /// The colour where the bitmap has a one; its zeros show what is beneath.
    Bitmap(Tiling, Pixel),
    /// The image's own colours, at an opacity.
    Pixmap(Tiling, u8),
}

/// An image repeated without end.
#[derive(Clone)]
pub struct Tiling {
    /// One copy.
    pub image: Arc<Image>,
    /// A pixel at which a copy's corner lies.
    pub origin: (i32, i32),
    /// Pixels to a texel, each way.
    pub scale: i32,
}

impl Tiling {
    #[inline]
    fn texels(&self, span: Span) -> impl Iterator<Item = Pixel> {
        let wrap = |at: i32, origin: i32, size: usize| {
            (at - origin).div_euclid(self.scale).rem_euclid(size as i32) as usize
        };
        let width = self.image.width;
        let row =
            &self.image.pixels[wrap(span.y, self.origin.1, self.image.height) * width..][..width];
        span.columns()
            .map(move |x| row[wrap(x, self.origin.0, width)])
    }
}

/// Any image serves as a bitmap: its ones are the texels that would look dark on white paper.
#[inline]
fn is_one(texel: Pixel) -> bool {
    texel.over(Pixel::new([255; 4])).brightness() < 128
}

impl Shader {
    /// Whether it surely hides what is beneath.
    pub fn is_opaque(&self) -> bool {
        matches!(self, Shader::Solid(color) if color.alpha() == 255)
    }

    /// Blends over the spans and tiles, which must lie within the surface.
    pub fn paint(&self, surface: &mut Surface, spans: &[Span], tiles: &[Tile]) {
        let all = spans
            .iter()
            .copied()
            .chain(tiles.iter().flat_map(|tile| tile.pixels()));

        match self {
            Shader::Solid(color) => {
                dispatch!(Level::new(), simd => paint_solid(simd, surface, spans, tiles, *color))
            }
            Shader::Bitmap(tiling, color) => {
                paint_texels(surface, all, tiling, |texel| {
                    if is_one(texel) {
                        *color
                    } else {
                        Pixel::default()
                    }
                });
            }
            Shader::Pixmap(tiling, opacity) => {
                paint_texels(surface, all, tiling, |texel| texel.scaled(*opacity))
            }
        }
    }
}

#[inline(always)]
fn paint_solid<S: Simd>(
    simd: S,
    surface: &mut Surface,
    spans: &[Span],
    tiles: &[Tile],
    color: Pixel,
) {
    for &span in spans {
        let source = color.scaled(span.coverage);
        let pixels = surface.span(span);
        if source.alpha() == 255 {
            set(pixels, source);
            continue;
        }
        for pixel in pixels {
            *pixel = source.over(*pixel);
        }
    }

    let colors = u32x8::splat(simd, bytemuck::cast(color));
    let alpha_shift = if cfg!(target_endian = "little") {
        24
    } else {
        0
    };
    for tile in tiles {
        let pixels: &mut [u32] = bytemuck::cast_slice_mut(surface.span(tile.span()));
        let coverage = u32x8::from_slice(simd, &tile.coverage.map(u32::from));
        let source = scale_channels(colors, coverage);
        let beneath = u32x8::from_slice(simd, pixels);
        let blended = source + scale_channels(beneath, (!source >> alpha_shift) & 255);
        pixels.copy_from_slice(&<[u32; TILE]>::from(blended));
    }
}

/// Fills in blocks of a fixed size. The last overlaps the one before, so there is no tail to loop
/// over.
#[inline(always)]
fn set(pixels: &mut [Pixel], color: Pixel) {
    #[inline(always)]
    fn in_blocks<const N: usize>(pixels: &mut [Pixel], color: Pixel) {
        for block in pixels.as_chunks_mut::<N>().0 {
            *block = [color; N];
        }
        if let Some(last) = pixels.last_chunk_mut::<N>() {
            *last = [color; N];
        }
    }

    match pixels.len() {
        16.. => in_blocks::<16>(pixels, color),
        length @ 4.. => {
            for at in [0, 4, 8, 12] {
                pixels[at.min(length - 4)..][..4].fill(color);
            }
        }
        length @ 1.. => {
            for at in [0, length / 2, length - 1] {
                pixels[at] = color;
            }
        }
        0 => {}
    }
}

/// Replaces every pixel.
pub fn clear(surface: &mut Surface, color: Pixel) {
    // From the start of a cache line, so that no store straddles two.
    let unaligned = surface.pixels.as_ptr().align_offset(64);
    let (head, rest) = surface
        .pixels
        .split_at_mut(unaligned.min(surface.pixels.len()));
    head.fill(color);
    dispatch!(Level::new(), _ => set(rest, color));
}

fn paint_texels(
    surface: &mut Surface,
    spans: impl Iterator<Item = Span>,
    tiling: &Tiling,
    colour_of: impl Fn(Pixel) -> Pixel,
) {
    for span in spans {
        checkpoint();
        for (pixel, texel) in surface.span(span).iter_mut().zip(tiling.texels(span)) {
            *pixel = colour_of(texel).scaled(span.coverage).over(*pixel);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::cancel::stops;

    #[test]
    fn painting_a_pattern_can_be_cancelled() {
        let mut image = Image::filled(4, 1, Pixel::default());
        let tiling = Tiling {
            image: Arc::new(image.clone()),
            origin: (0, 0),
            scale: 1,
        };
        let shader = Shader::Pixmap(tiling, 255);
        let row = [Span::solid(0, 0, 4)];
        assert!(stops(|| shader.paint(&mut image.surface(), &row, &[])));
    }
}
