//! What a scene holds besides its shapes.

mod window;

use serde::{Deserialize, Serialize};
pub use window::{ClipWindow, Clipped};

use super::shape::{Paint, Picture, Properties};
use crate::geom::{Point, Rect, vector};
use crate::raster::Color;
use crate::raster::circle::CircleMethod;
use crate::raster::flood::Connectivity;

/// What a scene holds besides its shapes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// Which way y runs on the screen.
    pub y_axis: YAxis,
    /// The image beneath the shapes.
    pub backdrop: Option<Backdrop>,
    /// How it becomes pixels. None in a scene that has not been through the window.
    pub raster: Option<Raster>,
    /// The pinned clip window.
    pub window: Option<ClipWindow>,
    /// Bucket fills, applied in order after all shapes.
    pub seeds: Vec<Seed>,
    /// What its first format held that has no place here, by format, for writing it back.
    pub passthrough: Properties,
}

impl Settings {
    /// Whether every coordinate is finite and within the limit.
    pub fn in_range(&self) -> bool {
        let mut places: Vec<Point> = self.seeds.iter().map(|seed| seed.at).collect();
        if let Some(window) = &self.window {
            places.extend(window.bounds().corners());
        }
        if let Some(backdrop) = &self.backdrop {
            places.push(backdrop.origin);
        }
        places.into_iter().all(Point::in_range)
    }

    /// Whether there is a backdrop, and its image has been loaded.
    pub fn has_backdrop_pixels(&self) -> bool {
        self.backdrop
            .as_ref()
            .is_some_and(|backdrop| backdrop.picture.pixels.is_some())
    }
}

/// Which way y runs on the screen. It turns the view, never the numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum YAxis {
    /// As in maps and mathematics.
    #[default]
    Up,
    /// As in images.
    Down,
}

impl YAxis {
    /// The y of the direction that is up on the screen.
    pub fn up(self) -> f64 {
        match self {
            YAxis::Up => 1.0,
            YAxis::Down => -1.0,
        }
    }
}

/// An image beneath the shapes, one scene unit to its pixel.
#[derive(Clone, Debug, PartialEq)]
pub struct Backdrop {
    /// The image.
    pub picture: Picture,
    /// Its size in pixels, remembered so that masks keep theirs while the image is missing.
    pub size: (u32, u32),
    /// Its corner with the least x and y.
    pub origin: Point,
    /// From 0 to 1.
    pub opacity: f32,
}

impl Backdrop {
    /// An opaque backdrop at the origin.
    pub fn new(picture: Picture, size: (u32, u32)) -> Backdrop {
        Backdrop {
            picture,
            size,
            origin: Point::default(),
            opacity: 1.0,
        }
    }

    /// Where it lies in the scene.
    pub fn bounds(&self) -> Rect {
        Rect::new(
            self.origin,
            self.origin + vector(self.size.0.into(), self.size.1.into()),
        )
    }
}

/// How the scene becomes pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Raster {
    /// The width and height, in pixels.
    pub size: (u32, u32),
    /// The rectangle of the scene that maps onto the pixels.
    pub view: Option<Rect>,
    /// Whether the panel stays on `view` while the canvas moves.
    pub locked: bool,
    /// How a pixel on an edge is coloured.
    pub antialias: Antialias,
    /// How many samples a pixel has each way, under [`Antialias::Super`].
    pub samples: u8,
    /// The colour of the paper.
    pub background: Color,
    /// How thin circles are drawn.
    pub circles: CircleMethod,
    /// How drawing is held to the pinned clip window, if it is.
    pub clipping: Option<ClipMethod>,
}

impl Raster {
    /// The limit of [`Self::samples`].
    pub const MOST_SAMPLES: u8 = 8;
}

impl Default for Raster {
    fn default() -> Raster {
        Raster {
            size: (48, 40),
            view: None,
            locked: false,
            antialias: Antialias::None,
            samples: 3,
            background: Color::WHITE,
            circles: CircleMethod::default(),
            clipping: None,
        }
    }
}

/// How a pixel on an edge is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Antialias {
    /// Pixel centres. In RON, `None` would mean that nothing is said.
    #[serde(rename = "Off")]
    None,
    /// The exact area covered.
    Area,
    /// Area weighted by a cone.
    Weighted,
    /// The mean of a grid of samples.
    Super,
    /// Pixel centres, then a blur.
    Post,
}

/// How drawing is held to a clip window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClipMethod {
    /// Each pixel is tested as it is written.
    Scissor,
    /// Shapes are clipped before they are scan converted.
    Geometry,
    /// Everything is drawn on a scratch canvas, and the window is copied from it.
    Scratch,
}

/// A bucket fill. It is done again on each render, so it follows later edits.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seed {
    /// Where the fill begins.
    pub at: Point,
    /// What it fills with.
    pub paint: Paint,
    /// Whether it passes through corners.
    pub connectivity: Connectivity,
    /// The boundary colour. Without one, the region of the seed's own colour is filled.
    pub until: Option<Color>,
}
