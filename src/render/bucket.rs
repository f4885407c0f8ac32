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
        let region = region(image, viewport, seed, &mut ());
        let shader = shader(&seed.paint, viewport, 1, viewport.to_pixel(seed.at));

        // A row at a time, since the spans of a ragged region are larger than the image.
        let mut spans = Vec::new();
        for row in image.area().spans() {
            spans.clear();
            region.each_run(row, true, |span| match &window {
                Some(window) => window.each_run(span, true, |within| spans.push(within)),
                None => spans.push(span),
            });
            shader.paint(&mut image.surface(), &spans, &[]);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::render::fixtures::{own_pixels, picture};
    use crate::scene::Antialias;

    /// A diagonal wall with nothing filled.
    const UNFILLED: &str = "..#. .#.. #...";

    fn filled(seed: &str) -> String {
        let wall = r##"shapes: [(fill: "#000000", geometry: Line([(0.5,2.5),(2.5,0.5)]))]"##;
        picture(
            &format!("seeds: [({seed})], {wall}"),
            &own_pixels(4, 3, Antialias::None),
        )
    }

    #[test]
    fn a_four_connected_fill_stops_at_a_diagonal_wall() {
        assert_eq!(filled(r##"at: (0, 0), fill: "#ff0000""##), "++#. +#.. #...");
    }

    #[test]
    fn an_eight_connected_fill_leaks_through_a_diagonal_wall() {
        let seed = r##"at: (0, 0), fill: "#ff0000", connectivity: Eight"##;
        assert_eq!(filled(seed), "++#+ +#++ #+++");
    }

    #[test]
    fn a_fill_with_the_colour_already_there_ends() {
        assert_eq!(filled(r##"at: (0, 0), fill: "#ffffff""##), UNFILLED);
    }

    #[test]
    fn a_seed_off_the_image_fills_nothing() {
        assert_eq!(filled(r##"at: (-5, 0), fill: "#ff0000""##), UNFILLED);
    }

    #[test]
    fn a_fill_with_a_pattern_that_leaves_the_old_colour_ends() {
        let seed = r##"at: (3, 2), fill: "#ff0000",
            pattern: (image: BuiltIn("checks"), kind: Bitmap, anchor: Screen)"##;
        assert_eq!(filled(seed), "..#. .#.. #.++");
    }
}
