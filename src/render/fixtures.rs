//! Small scenes and views for the renderer's tests.

use super::{Options, Viewport, render};
use crate::geom::{Rect, point};
use crate::raster::Pixel;
use crate::scene::{Antialias, Raster, Scene, Shape, YAxis};
use crate::testing::scene;

/// Every method of antialiasing.
pub const METHODS: [Antialias; 5] = [
    Antialias::None,
    Antialias::Area,
    Antialias::Weighted,
    Antialias::Super,
    Antialias::Post,
];

/// A view with y running down.
pub fn options(view: Rect, size: (u32, u32), antialias: Antialias) -> Options {
    Options {
        viewport: Viewport::new(view, size.0, size.1, YAxis::Down),
        raster: Raster {
            antialias,
            ..Raster::default()
        },
        skip_slow_validation: false,
    }
}

/// A view in which the scene's coordinates are pixels.
pub fn own_pixels(width: u32, height: u32, antialias: Antialias) -> Options {
    let view = Rect::new(point(0.0, 0.0), point(width.into(), height.into()));
    options(view, (width, height), antialias)
}

/// A scene of one shape.
pub fn alone(shape: &Shape) -> Scene {
    Scene::new([shape.clone()], Default::default())
}

/// The scene of a file with these fields, with its pictures loaded.
pub fn scene_with(fields: &str) -> Scene {
    let mut scene = scene(&format!("(version: 1, {fields})"));
    crate::store::attach_pictures(&mut scene, &mut Default::default());
    scene
}

/// `#` for a black pixel, `.` for a white one and `+` for any other, with a space between rows.
pub fn picture(scene_fields: &str, options: &Options) -> String {
    let (image, _) = render(&scene_with(scene_fields), options);
    let sign = |pixel: &Pixel| match pixel.brightness() {
        0 => '#',
        255 => '.',
        _ => '+',
    };
    let rows: Vec<String> = image
        .pixels
        .chunks(image.width)
        .map(|row| row.iter().map(sign).collect())
        .collect();
    rows.join(" ")
}
