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
