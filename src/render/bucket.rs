//! Bucket fills on a finished image.

use super::clip_window::window_pixels;
use super::shading::shader;
use super::{Options, Viewport};
use crate::geom::Observer;
use crate::raster::flood::{FloodStep, flood};
use crate::raster::{BitPlane, Color, Image, pixel_at};
use crate::scene::{Scene, Seed};

/// The pixels that a seed reaches.
pub fn region(
    image: &Image,
    viewport: &Viewport,
    seed: &Seed,
    observer: &mut impl Observer<FloodStep>,
) -> BitPlane {
    flood(
        image,
        pixel_at(viewport.to_pixel(seed.at)),
        seed.connectivity,
        seed.until.map(Color::pixel),
        observer,
    )
}

pub(super) fn fill_all(scene: &Scene, options: &Options, image: &mut Image) {
    let viewport = &options.viewport;
    let is_clipped = options.raster.clipping.is_some() && !scene.settings.seeds.is_empty();
    let window = is_clipped
        .then(|| window_pixels(scene, viewport, image.area()))
        .flatten();
    for seed in &scene.settings.seeds {
        let mut spans = Vec::new();
        region(image, viewport, seed, &mut ()).each_span(|span| match &window {
            Some(window) => window.each_run(span, true, |kept| spans.push(kept)),
            None => spans.push(span),
        });
        shader(&seed.paint, viewport, 1, viewport.to_pixel(seed.at)).paint(
            &mut image.surface(),
            &spans,
            &[],
        );
    }
}
