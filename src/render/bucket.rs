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
    let start = pixel_at(viewport.to_pixel(seed.at));
    let until = seed.until.map(Color::pixel);
    flood(image, start, seed.connectivity, until, observer)
}

/// Paints the region of each of the scene's seeds in turn, within the clip window if it clips.
pub(super) fn fill_all(scene: &Scene, options: &Options, image: &mut Image) {
    if scene.settings.seeds.is_empty() {
        return;
    }

    let viewport = &options.viewport;
    let window = if options.raster.clipping.is_some() {
        window_pixels(scene, viewport, image.area())
    } else {
        None
    };

    for seed in &scene.settings.seeds {
        let mut spans = Vec::new();
        region(image, viewport, seed, &mut ()).each_span(|span| match &window {
            Some(window) => window.each_run(span, true, |within| spans.push(within)),
            None => spans.push(span),
        });

        let shader = shader(&seed.paint, viewport, 1, viewport.to_pixel(seed.at));
        shader.paint(&mut image.surface(), &spans, &[]);
    }
}
