//! A scene and a view, to pixels. The window and the command line both draw through here.

mod band;
pub mod bucket;
pub mod canvas;
pub mod export;
pub mod image_flood;
pub mod project;
mod shading;
pub mod spans;
mod viewport;

use std::ops::Add;

use rayon::prelude::*;
pub use viewport::Viewport;

use crate::raster::circle::CircleCost;
use crate::raster::{Color, Image, Pixel, PixelBox, Surface};
use crate::scene::{Antialias, Raster, Scene, Settings, Shape, Style};

/// Rows drawn at a time. It is fixed, so that the bytes do not depend on the number of threads.
const BAND: usize = 64;

/// Below this many pixels, threads cost more than they save.
const WORTH_THREADS: usize = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    pub viewport: Viewport,
    /// Its size and view are not used: the viewport's are.
    pub raster: Raster,
    /// Whether a large polygon that has not been checked yet may be drawn without that wait.
    /// Its area coverage can then be off in pixels where edges cross.
    pub hurried: bool,
}

/// What drawing took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// Pixels that the scan converters gave.
    pub generated: usize,
    /// Pixels tested against the clip window.
    pub tested: usize,
    /// Pixels copied from the scratch canvas.
    pub copied: usize,
    /// Edges put through the geometric clipper.
    pub edges_clipped: usize,
    pub circles: CircleCost,
}

impl Add for Work {
    type Output = Work;

    fn add(self, other: Work) -> Work {
        Work {
            generated: self.generated + other.generated,
            tested: self.tested + other.tested,
            copied: self.copied + other.copied,
            edges_clipped: self.edges_clipped + other.edges_clipped,
            circles: self.circles + other.circles,
        }
    }
}

/// Draws the backdrop, the shapes and then the bucket fills.
pub fn render(scene: &Scene, options: &Options) -> (Image, Work) {
    let mut image = Image::default();
    let work = render_into(scene, options, &mut image);
    (image, work)
}

/// The same into an image whose memory is used again.
pub fn render_into(scene: &Scene, options: &Options, image: &mut Image) -> Work {
    let work = in_bands(scene, options, image, |band, area, pixels| {
        band.draw(&mut Surface { area, pixels })
    });
    bucket::pour_all(scene, options, image);
    work
}

fn in_bands<T: Copy + Default + Send>(
    scene: &Scene,
    options: &Options,
    image: &mut Image<T>,
    draw: impl Fn(&mut band::Band, PixelBox, &mut [T]) -> Work + Sync,
) -> Work {
    let (width, height) = (
        options.viewport.width as usize,
        options.viewport.height as usize,
    );
    image.pixels.resize(width * height, T::default());
    (image.width, image.height) = (width, height);
    let draw = |band: &mut band::Band, (number, pixels): (usize, &mut [T])| {
        let y0 = (number * BAND) as i32;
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
    let new_band = || band::Band::new(scene, options);
    if width * height < WORTH_THREADS || rayon::current_num_threads() == 1 {
        let mut band = new_band();
        image
            .pixels
            .chunks_mut(width * BAND)
            .enumerate()
            .map(|rows| draw(&mut band, rows))
            .fold(Work::default(), Work::add)
    } else {
        image
            .pixels
            .par_chunks_mut(width * BAND)
            .enumerate()
            .map_init(new_band, draw)
            .reduce(Work::default, Work::add)
    }
}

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
