//! A bucket fill of an image file.

use image::{DynamicImage, ImageBuffer};

use crate::raster::flood::{Connectivity, flood, recolour};
use crate::raster::{Color, Image};

/// A fill that leaves every other pixel as it was, at the image's own depth.
#[derive(Clone, Copy, Debug)]
pub struct Flood {
    /// The column and row to start from.
    pub seed: (i32, i32),
    /// What the region becomes.
    pub color: Color,
    /// Which pixels count as neighbours.
    pub connectivity: Connectivity,
    /// The boundary colour. Without one, the region is the pixels of the seed's colour.
    pub until: Option<Color>,
}

impl Flood {
    /// Fills the picture. It gains colour or alpha only if the fill's colours need that.
    pub fn apply(self, picture: DynamicImage) -> DynamicImage {
        let colors = || self.until.into_iter().chain([self.color]);
        let is_grey =
            !picture.color().has_color() && colors().all(|Color([r, g, b, _])| r == g && g == b);
        let has_alpha = picture.color().has_alpha() || colors().any(|color| color.alpha() < 255);
        let is_deep = picture.color().bytes_per_pixel() > picture.color().channel_count();

        let luma8 = |Color([level, ..])| level;
        let rgb8 = |Color([r, g, b, _])| [r, g, b];
        let rgba8 = |Color(channels)| channels;
        let deepen = |channel: u8| u16::from(channel) * 257;
        let luma16 = |color| deepen(luma8(color));
        let rgb16 = |color| rgb8(color).map(deepen);
        let rgba16 = |color| rgba8(color).map(deepen);

        if is_deep {
            if has_alpha {
                self.fill(picture.into_rgba16(), rgba16).into()
            } else if is_grey {
                self.fill(picture.into_luma16(), luma16).into()
            } else {
                self.fill(picture.into_rgb16(), rgb16).into()
            }
        } else if has_alpha {
            self.fill(picture.into_rgba8(), rgba8).into()
        } else if is_grey {
            self.fill(picture.into_luma8(), luma8).into()
        } else {
            self.fill(picture.into_rgb8(), rgb8).into()
        }
    }

    /// `pixel` gives a colour as the buffer stores it.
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

        let until = self.until.map(&pixel);
        let region = flood(&image, self.seed, self.connectivity, until, &mut ());
        recolour(&mut image, &region, pixel(self.color));

        ImageBuffer::from_raw(width, height, bytemuck::cast_vec(image.pixels))
            .expect("the size is unchanged")
    }
}
