//! Dividing an image into bands, and the bands among threads.

use std::ops::Add;

use rayon::prelude::*;

use super::band::Band;
use crate::geom::cancel::checkpoint;
use crate::raster::{Image, PixelBox};
use crate::render::{Options, Work};
use crate::scene::Scene;

/// Rows drawn at a time. It is fixed, so that the bytes do not depend on the number of threads.
const BAND_HEIGHT: usize = 64;

/// The most samples along a row that are drawn at a time. A wider band is drawn in blocks, so the
/// memory that a thread needs does not grow with the image.
const BLOCK_SAMPLES: usize = 1 << 14;

/// Below this many pixels, threads cost more than they save.
const MIN_PARALLEL_PIXELS: usize = 1 << 18;

/// Gives `image` the viewport's size, and has `draw` fill each band of it.
pub fn in_bands<T: Copy + Default + Send>(
    scene: &Scene,
    options: &Options,
    image: &mut Image<T>,
    draw: impl Fn(&mut Band, PixelBox, &mut [T]) -> Work + Sync,
) -> Work {
    let width = options.viewport.width as usize;
    let height = options.viewport.height as usize;
    image.pixels.resize(width * height, T::default());
    image.width = width;
    image.height = height;

    let new_band = || Band::new(scene, options);
    let draw_band = |band: &mut Band, (number, pixels): (usize, &mut [T])| {
        checkpoint();
        let y0 = (number * BAND_HEIGHT) as i32;
        let area = PixelBox {
            x0: 0,
            y0,
            x1: width as i32,
            y1: y0 + (pixels.len() / width) as i32,
        };
        in_blocks(band, area, pixels, &draw)
    };

    if width * height < MIN_PARALLEL_PIXELS || rayon::current_num_threads() == 1 {
        let mut band = new_band();
        let mut work = Work::default();
        for rows in image.pixels.chunks_mut(width * BAND_HEIGHT).enumerate() {
            work = work + draw_band(&mut band, rows);
        }
        work
    } else {
        image
            .pixels
            .par_chunks_mut(width * BAND_HEIGHT)
            .enumerate()
            .map_init(new_band, draw_band)
            .reduce(Work::default, Work::add)
    }
}

/// Has `draw` fill a band, from left to right.
fn in_blocks<T: Copy + Default>(
    band: &mut Band,
    area: PixelBox,
    pixels: &mut [T],
    draw: impl Fn(&mut Band, PixelBox, &mut [T]) -> Work,
) -> Work {
    let block_width = BLOCK_SAMPLES / band.samples_per_side();
    if area.width() <= block_width {
        return draw(band, area, pixels);
    }

    let mut work = Work::default();
    let mut drawn = Vec::new();
    for left in (0..area.width()).step_by(block_width) {
        let right = area.width().min(left + block_width);
        let block = PixelBox {
            x0: left as i32,
            x1: right as i32,
            ..area
        };
        drawn.resize(block.pixel_count(), T::default());
        work = work + draw(band, block, &mut drawn);

        for (row, part) in pixels
            .chunks_mut(area.width())
            .zip(drawn.chunks(block.width()))
        {
            row[left..right].copy_from_slice(part);
        }
    }
    work
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::cancel::stops;
    use crate::geom::{Rect, point};
    use crate::render::fixtures::{options, own_pixels};
    use crate::render::render;
    use crate::scene::Antialias;
    use crate::testing::{example, scene};

    #[test]
    fn threads_change_no_byte() {
        let scene = example("Antialiasing");
        let view = Rect::new(point(0.0, 0.0), point(48.0, 40.0));
        let options = options(view, (720, 600), Antialias::Area);
        let on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            pool.unwrap().install(|| render(&scene, &options).0)
        };
        assert!(on(1) == on(3));
    }

    #[test]
    fn even_empty_bands_can_be_cancelled() {
        let options = own_pixels(8, 8, Antialias::None);
        assert!(stops(|| render(&Scene::default(), &options)));
    }

    #[test]
    fn a_wide_band_is_drawn_in_blocks() {
        let options = own_pixels(40_000, 2, Antialias::Weighted);
        let mut widths = Image::default();
        in_bands(
            &Scene::default(),
            &options,
            &mut widths,
            |_, area, pixels| {
                pixels.fill(area.width());
                Work::default()
            },
        );
        assert_eq!(widths.pixels[0], 4096);
        assert_eq!(widths.pixels[79_999], 40_000 % 4096);
    }

    #[test]
    fn no_seam_shows_between_blocks() {
        let stripe = scene("POLYGON((-9 0.25,20009 0.25,20009 2.5,-9 2.5))");
        for method in [
            Antialias::Area,
            Antialias::Weighted,
            Antialias::Super,
            Antialias::Post,
        ] {
            let image = render(&stripe, &own_pixels(20_000, 4, method)).0;
            assert_ne!(image.get(0, 1), image.get(0, 3));
            for row in image.pixels.chunks(20_000) {
                assert!(row.iter().all(|&pixel| pixel == row[0]), "{method:?}");
            }
        }
    }
}
