//! What a scene holds besides its shapes.

mod window;

pub use window::ClipWindow;

use serde::{Deserialize, Serialize};

use super::{Paint, Picture, Properties};
use crate::geom::{Point, Rect, vector};
use crate::raster::Color;
use crate::raster::circle::CircleMethod;
use crate::raster::flood::Connectivity;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub y_axis: YAxis,
    pub backdrop: Option<Backdrop>,
    /// None in a scene that has not been through the window.
    pub raster: Option<Raster>,
    /// The pinned clip window.
    pub window: Option<ClipWindow>,
    /// Bucket fills, applied in order after all shapes.
    pub seeds: Vec<Seed>,
    /// What the scene's first format held that has no place here, by format, for writing it back.
    pub kept: Properties,
}

impl Settings {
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
    #[default]
    Up,
    Down,
}

/// An image beneath the shapes, one scene unit to its pixel.
#[derive(Clone, Debug, PartialEq)]
pub struct Backdrop {
    pub picture: Picture,
    /// Remembered, so that masks keep their size while the image is missing.
    pub size: (u32, u32),
    /// Its corner with the least x and y.
    pub origin: Point,
    pub opacity: f32,
}

impl Backdrop {
    pub fn new(picture: Picture, size: (u32, u32)) -> Backdrop {
        Backdrop {
            picture,
            size,
            origin: Point::default(),
            opacity: 1.0,
        }
    }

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
    pub size: (u32, u32),
    pub view: Option<Rect>,
    /// Whether the panel stays on `view` while the canvas moves.
    pub locked: bool,
    pub antialias: Antialias,
    /// Each way, under [`Antialias::Super`].
    pub samples: u8,
    pub background: Color,
    pub circles: CircleMethod,
    /// How drawing is held to the pinned clip window, if it is.
    pub clipping: Option<ClipMethod>,
}

impl Raster {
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
    pub at: Point,
    pub paint: Paint,
    pub connectivity: Connectivity,
    /// The boundary colour. Without one, the region of the seed's own colour is filled.
    pub until: Option<Color>,
}
