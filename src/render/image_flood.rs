//! A bucket fill of an image file.

use image::{DynamicImage, ImageBuffer};

use crate::raster::flood::{Connectivity, flood, recolour};
use crate::raster::{Color, Image};

/// It leaves every other pixel as it was, at the image's own depth.
#[derive(Clone, Copy, Debug)]
pub struct Flood {
    pub seed: (i32, i32),
    pub color: Color,
    pub connectivity: Connectivity,
    pub until: Option<Color>,
}

impl Flood {
    pub fn apply(self, picture: DynamicImage) -> DynamicImage {
        let colors = || self.until.into_iter().chain([self.color]);
        let is_grey =
            !picture.color().has_color() && colors().all(|Color([r, g, b, _])| r == g && g == b);
        let has_alpha = picture.color().has_alpha() || colors().any(|color| color.alpha() < 255);
        let is_deep = picture.color().bytes_per_pixel() > picture.color().channel_count();
        let deep = |Color(channels)| channels.map(|channel| u16::from(channel) * 257);
        match (is_deep, is_grey && !has_alpha, has_alpha) {
            (false, true, _) => self
                .fill(picture.into_luma8(), |Color([level, ..])| level)
                .into(),
            (false, _, false) => self
                .fill(picture.into_rgb8(), |Color([r, g, b, _])| [r, g, b])
                .into(),
            (false, _, true) => self
                .fill(picture.into_rgba8(), |Color(channels)| channels)
                .into(),
            (true, true, _) => self
                .fill(picture.into_luma16(), |color| deep(color)[0])
                .into(),
            (true, _, false) => self
                .fill(picture.into_rgb16(), |color| {
                    [0, 1, 2].map(|at| deep(color)[at])
                })
                .into(),
            (true, _, true) => self.fill(picture.into_rgba16(), deep).into(),
        }
    }

    fn fill<P, T>(
        self,
        picture: ImageBuffer<P, Vec<P::Subpixel>>,
        pixel: impl Fn(Color) -> T,
    ) -> ImageBuffer<P, Vec<P::Subpixel>>
    where
        P: image::Pixel<Subpixel: bytemuck::Pod>,
        T: bytemuck::Pod + PartialEq,
    {
        let (width, height) = picture.dimensions();
        let pixels = bytemuck::cast_vec(picture.into_raw().into_boxed_slice().into_vec());
        let mut image = Image {
            width: width as usize,
            height: height as usize,
            pixels,
        };
        let region = flood(
            &image,
            self.seed,
            self.connectivity,
            self.until.map(&pixel),
            &mut (),
        );
        recolour(&mut image, &region, pixel(self.color));
        ImageBuffer::from_raw(width, height, bytemuck::cast_vec(image.pixels))
            .expect("the size is unchanged")
    }
}
