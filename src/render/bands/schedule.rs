//! Dividing an image into bands, and the bands among threads.

use std::ops::Add;

use rayon::prelude::*;

use super::band::Band;
use crate::raster::{Image, PixelBox};
use crate::render::{Options, Work};
use crate::scene::Scene;

/// Rows drawn at a time. It is fixed, so that the bytes do not depend on the number of threads.
const BAND_HEIGHT: usize = 64;

/// Below this many pixels, threads cost more than they save.
const MIN_PARALLEL_PIXELS: usize = 1 << 18;

pub fn in_bands<T: Copy + Default + Send>(
    scene: &Scene,
    options: &Options,
    image: &mut Image<T>,
    draw: impl Fn(&mut Band, PixelBox, &mut [T]) -> Work + Sync,
) -> Work {
    let (width, height) = (
        options.viewport.width as usize,
        options.viewport.height as usize,
    );
    image.pixels.resize(width * height, T::default());
    (image.width, image.height) = (width, height);
    let draw = |band: &mut Band, (number, pixels): (usize, &mut [T])| {
        let y0 = (number * BAND_HEIGHT) as i32;
        draw(
            band,
            PixelBox {
                x0: 0,
                y0,
                x1: width as i32,
                y1: y0 + (pixels.len() / width) as i32,
            },
            pixels,
        )
    };
    let new_band = || Band::new(scene, options);
    if width * height < MIN_PARALLEL_PIXELS || rayon::current_num_threads() == 1 {
        let mut band = new_band();
        image
            .pixels
            .chunks_mut(width * BAND_HEIGHT)
            .enumerate()
            .map(|rows| draw(&mut band, rows))
            .fold(Work::default(), Work::add)
    } else {
        image
            .pixels
            .par_chunks_mut(width * BAND_HEIGHT)
            .enumerate()
            .map_init(new_band, draw)
            .reduce(Work::default, Work::add)
    }
}
