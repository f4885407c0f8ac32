//! Masks and label images.

use super::bands::in_bands;
use super::{Options, RenderError};
use crate::geom::cancel::checkpoint;
use crate::raster::{Color, Image, Pixel, Surface};
use crate::scene::{Antialias, Scene, Settings, Shape, Style};

/// 255 times the coverage of the polygons and circles.
pub fn mask(scene: &Scene, options: &Options) -> Image<u8> {
    levels(scene, options, |_| Some(255))
}

/// Each polygon as its name's position in `names`, from 1, by pixel centres. Others are left out.
pub fn labels(
    scene: &Scene,
    options: &Options,
    names: &[String],
) -> Result<Image<u8>, RenderError> {
    if names.len() > 255 {
        return Err(RenderError::TooManyLabels(names.len()));
    }

    let mut options = *options;
    options.raster.antialias = Antialias::None;
    let level_of = |number| {
        let label = scene.label(number);
        let position = names.iter().position(|name| *name == label)?;
        Some(position as u8 + 1)
    };
    Ok(levels(scene, &options, level_of))
}

/// Draws each polygon and circle that has a level in that grey, over black.
fn levels(scene: &Scene, options: &Options, level_of: impl Fn(usize) -> Option<u8>) -> Image<u8> {
    let mut shapes = Vec::new();
    for (number, shape) in scene.shapes().iter().enumerate() {
        checkpoint();
        if shape.kind().is_area()
            && let Some(level) = level_of(number)
        {
            shapes.push(Shape {
                style: Style::solid(Color([level, level, level, 255])),
                ..Shape::clone(shape)
            });
        }
    }
    let settings = Settings {
        window: scene.settings.window.clone(),
        ..Settings::default()
    };
    let scene = Scene::new(shapes, settings);
    let mut options = *options;
    options.raster.background = Color::BLACK;

    let mut image = Image::default();
    in_bands(&scene, &options, &mut image, |band, area, levels| {
        let mut pixels = vec![Pixel::default(); levels.len()];
        let work = band.draw(&mut Surface {
            area,
            pixels: &mut pixels,
        });
        for (level, pixel) in levels.iter_mut().zip(pixels) {
            *level = pixel.channels()[0];
        }
        work
    });
    image
}
