//! A bucket fill of an image file.

use crate::formats::image::StoredImage;
use crate::formats::{Custom, Notices};
use crate::raster::Color;
use crate::raster::flood::{Connectivity, flood};

/// A fill that leaves every other pixel as it was, at the image's own depth.
#[derive(Clone, Copy, Debug)]
pub struct Flood {
    /// The column and row to start from, in the upright image.
    pub seed: (i32, i32),
    /// What the region becomes.
    pub color: Color,
    /// Which pixels count as neighbours.
    pub connectivity: Connectivity,
    /// The boundary colour. Without one, the region is the pixels of the seed's colour.
    pub until: Option<Color>,
}

/// The seed is no pixel of the image.
#[derive(Debug, thiserror::Error)]
#[error("the seed is off the image, so nothing was filled")]
struct SeedOutside;

impl Flood {
    /// Fills the image. Whatever else must change to hold the colour gets a notice.
    pub fn apply(self, image: &mut StoredImage, notices: &mut Notices) {
        let Some(seed) = image.stored_position(self.seed) else {
            notices.note(Custom::new(SeedOutside));
            return;
        };

        let seed_color = image.color_at(seed);
        let color = StoredImage::deep_color(self.color);
        let region = match self.until.map(StoredImage::deep_color) {
            Some(boundary) if boundary == seed_color => return,
            Some(boundary) => flood(
                &image.matching(boundary),
                seed,
                self.connectivity,
                Some(true),
                &mut (),
            ),
            None if color == seed_color => return,
            None => flood(
                &image.matching(seed_color),
                seed,
                self.connectivity,
                None,
                &mut (),
            ),
        };
        image.paint(&region, self.color, notices);
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use png::{BitDepth, ColorType, Info};

    use super::*;
    use crate::formats::image::pixels;

    const RED: Color = Color::rgb(0xff0000);

    fn header(width: u32, color: ColorType, depth: BitDepth) -> Info<'static> {
        let mut info = Info::with_size(width, 1);
        info.color_type = color;
        info.bit_depth = depth;
        info
    }

    fn with_palette(width: u32, depth: BitDepth, palette: &[u8]) -> Info<'static> {
        let mut info = header(width, ColorType::Indexed, depth);
        info.palette = Some(palette.to_vec().into());
        info
    }

    fn encode(info: Info, samples: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        let encoder = png::Encoder::with_info(&mut bytes, info).unwrap();
        encoder
            .write_header()
            .unwrap()
            .write_image_data(samples)
            .unwrap();
        bytes
    }

    fn fill_file(bytes: &[u8], seed: (i32, i32), color: Color) -> (Vec<u8>, Vec<String>) {
        let mut notices = Notices::default();
        let mut image = StoredImage::read(bytes, &mut notices).unwrap();
        let fill = Flood {
            seed,
            color,
            connectivity: Connectivity::Four,
            until: None,
        };
        fill.apply(&mut image, &mut notices);
        (image.to_png().unwrap(), notices.messages())
    }

    /// The header, the stored samples and the notices, after a fill from the first pixel.
    fn fill(info: Info, samples: &[u8], color: Color) -> (Info<'static>, Vec<u8>, Vec<String>) {
        let (bytes, messages) = fill_file(&encode(info, samples), (0, 0), color);
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut samples).unwrap();
        (reader.info().clone(), samples, messages)
    }

    #[test]
    fn a_palette_image_keeps_its_indices() {
        let palette = [0, 0, 0, 9, 9, 9, 255, 0, 0, 9, 9, 9];
        let (info, indices, messages) = fill(
            with_palette(4, BitDepth::Eight, &palette),
            &[0, 1, 3, 0],
            RED,
        );
        assert_eq!(info.palette.unwrap()[..], palette);
        assert_eq!(indices, [2, 1, 3, 0]);
        assert!(messages.is_empty());
    }

    #[test]
    fn a_new_colour_is_added_to_the_palette() {
        let two = with_palette(2, BitDepth::One, &[0, 0, 0, 9, 9, 9]);
        let (info, indices, _) = fill(two, &[0b0100_0000], RED.with_alpha(7));
        assert_eq!(info.palette.unwrap()[..], [0, 0, 0, 9, 9, 9, 255, 0, 0]);
        assert_eq!(info.trns.unwrap()[..], [255, 255, 7]);
        assert_eq!(indices, [0b1001_0000]);
    }

    #[test]
    fn a_full_palette_gives_up_an_entry_that_no_pixel_has() {
        let greys: Vec<u8> = (0..=255).flat_map(|level| [level; 3]).collect();
        let (_, indices, messages) = fill(with_palette(2, BitDepth::Eight, &greys), &[0, 255], RED);
        assert_eq!(indices, [254, 255]);
        assert_eq!(
            messages,
            ["#ff0000 was not in the palette, and is now its entry 254"]
        );
    }

    #[test]
    fn one_bit_stays_one_bit() {
        let bits = header(4, ColorType::Grayscale, BitDepth::One);
        let (info, samples, _) = fill(bits, &[0b0010_0000], Color::WHITE);
        assert_eq!(info.bit_depth, BitDepth::One);
        assert_eq!(samples, [0b1110_0000]);
    }

    #[test]
    fn deep_grey_with_alpha_stays_so() {
        let deep = header(2, ColorType::GrayscaleAlpha, BitDepth::Sixteen);
        let (_, samples, _) = fill(deep, &[1, 2, 3, 4, 1, 3, 3, 4], Color::WHITE);
        assert_eq!(samples, [255, 255, 255, 255, 1, 3, 3, 4]);
    }

    #[test]
    fn a_colour_that_does_not_fit_widens_the_image_with_a_notice() {
        let mut keyed = header(3, ColorType::Grayscale, BitDepth::Two);
        keyed.trns = Some(vec![0, 1].into());
        let (_, samples, messages) = fill(keyed, &[0b0001_1000], RED);
        assert_eq!(samples, [255, 0, 0, 255, 85, 85, 85, 0, 170, 170, 170, 255]);
        assert_eq!(
            messages,
            ["2-bit grey cannot hold #ff0000, so the image became 8-bit RGBA"]
        );
    }

    #[test]
    fn the_colour_profile_is_kept() {
        let mut profiled = with_palette(1, BitDepth::Eight, &[0, 0, 0]);
        profiled.icc_profile = Some(b"a profile".to_vec().into());
        let (info, ..) = fill(profiled, &[0], RED);
        assert_eq!(&info.icc_profile.unwrap()[..], b"a profile");
    }

    #[test]
    fn the_seed_is_a_pixel_of_the_upright_image() {
        for orientation in 1..=8 {
            let mut exif = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".to_vec();
            exif.extend([orientation, 0, 0, 0, 0, 0, 0]);
            let mut turned = header(3, ColorType::Grayscale, BitDepth::Eight);
            turned.height = 2;
            turned.exif_metadata = Some(exif.into());

            let (bytes, _) = fill_file(&encode(turned, &[1, 2, 3, 4, 5, 6]), (1, 0), RED);
            assert_eq!(pixels(&bytes).unwrap().get(1, 0), Some(RED.pixel()));
        }
    }
}
