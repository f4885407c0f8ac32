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
        draw(band, area, pixels)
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

#[cfg(test)]
mod tests {
    use crate::geom::cancel::stops;
    use crate::geom::{Rect, point};
    use crate::render::fixtures::{options, own_pixels};
    use crate::render::render;
    use crate::scene::{Antialias, Scene};
    use crate::testing::example;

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
}
