//! A texture laid along a triangle strip.

use crate::geom::cancel::checkpoint;
use crate::geom::construct::strip::StripVertex;
use crate::geom::primitives::float::floor;
use crate::geom::{Rect, point};
use crate::raster::{Image, Pixel, PixelBox};

/// The texel under each pixel of an area. Pixels that only touch the strip take the nearest
/// triangle's, so an antialiased edge has a colour too.
pub struct StripTexels<'a> {
    area: PixelBox,
    texture: &'a Image,
    texels: Image,
    /// How far outside its triangle each pixel's centre lay.
    misses: Vec<f32>,
}

impl<'a> StripTexels<'a> {
    /// Begins with every pixel of `area` clear.
    pub fn new(area: PixelBox, texture: &'a Image) -> StripTexels<'a> {
        let texels = Image::filled(area.width(), area.height(), Pixel::default());
        StripTexels {
            area,
            texture,
            misses: vec![1.0; texels.pixels.len()],
            texels,
        }
    }

    /// Adds a triangle in pixel coordinates, whose u is in line widths. The texture's height
    /// spans the line, and it repeats along it in proportion.
    pub fn add(&mut self, corners: [StripVertex; 3]) {
        let [a, b, c] = corners.map(|corner| corner.at);
        let twice_area = (b - a).cross(c - a);
        if twice_area == 0.0 {
            return;
        }

        let opposite = [(b, c), (c, a), (a, b)];
        let heights = opposite.map(|(from, to)| twice_area.abs() / from.distance(to));
        let rows = self.texture.height as f64;

        for span in self.area.under(Rect::around(&[a, b, c]).grown(1.0)).spans() {
            checkpoint();
            for x in span.columns() {
                let centre = point(f64::from(x) + 0.5, f64::from(span.y) + 0.5);
                let shares =
                    opposite.map(|(from, to)| (to - from).cross(centre - from) / twice_area);
                let miss = (0..3).map(|i| -shares[i] * heights[i]).fold(0.0, f64::max) as f32;
                let index = (span.y - self.area.y0) as usize * self.area.width()
                    + (x - self.area.x0) as usize;

                if miss < self.misses[index] {
                    let mix = |of: fn(&StripVertex) -> f64| {
                        (0..3).map(|i| shares[i] * of(&corners[i])).sum::<f64>() * rows
                    };
                    let column =
                        floor(mix(|corner| corner.u).rem_euclid(self.texture.width as f64));
                    let row = floor(mix(|corner| corner.v).clamp(0.0, rows - 1.0));
                    self.texels.pixels[index] = self.texture.get(column, row).unwrap_or_default();
                    self.misses[index] = miss;
                }
            }
        }
    }

    /// The texels, as an image of the area's size.
    pub fn finish(self) -> Image {
        self.texels
    }
}
