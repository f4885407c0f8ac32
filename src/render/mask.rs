//! Masks and label images.

use super::Options;
use super::bands::in_bands;
use crate::raster::{Color, Image, Pixel, Surface};
use crate::scene::{Antialias, Raster, Scene, Settings, Shape, Style};

/// 255 times the coverage of the polygons and circles.
pub fn mask(scene: &Scene, options: &Options) -> Image<u8> {
    levels(scene, options, |_| Some(255))
}

/// Each polygon as its name's position in `names`, from 1, by pixel centres. Others are left out.
pub fn labels(scene: &Scene, options: &Options, names: &[String]) -> Result<Image<u8>, String> {
    if names.len() > 255 {
        return Err(format!("{} labels are past the limit of 255", names.len()));
    }
    let options = Options {
        raster: Raster {
            antialias: Antialias::None,
            ..options.raster
        },
        ..*options
    };
    Ok(levels(scene, &options, |number| {
        names
            .iter()
            .zip(1..=255)
            .find(|(name, _)| **name == scene.label(number))
            .map(|found| found.1)
    }))
}

fn levels(scene: &Scene, options: &Options, level: impl Fn(usize) -> Option<u8>) -> Image<u8> {
    let areas = scene
        .shapes()
        .iter()
        .enumerate()
        .filter(|(_, shape)| shape.kind().is_area());
    let flat = areas.filter_map(|(number, shape)| {
        level(number).map(|level| Shape {
            style: Style::solid(Color([level, level, level, 255])),
            ..Shape::clone(shape)
        })
    });
    let scene = Scene::new(
        flat,
        Settings {
            window: scene.settings.window.clone(),
            ..Settings::default()
        },
    );
    let options = Options {
        raster: Raster {
            background: Color::BLACK,
            ..options.raster
        },
        ..*options
    };
    let mut image = Image::default();
    in_bands(
        &scene,
        &options,
        &mut image,
        |band, area, levels: &mut [u8]| {
            let mut pixels = vec![Pixel::default(); levels.len()];
            let work = band.draw(&mut Surface {
                area,
                pixels: &mut pixels,
            });
            levels
                .iter_mut()
                .zip(pixels)
                .for_each(|(level, pixel)| *level = pixel.channels()[0]);
            work
        },
    );
    image
}
