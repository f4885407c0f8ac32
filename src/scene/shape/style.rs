//! How a shape looks.

use serde::{Deserialize, Serialize};

use super::Picture;
use crate::geom::stroke::{Cap, Join, Stroke};
use crate::raster::Color;

/// The colours that new shapes take in turn. The first is the default.
pub const PALETTE: [Color; 6] = [
    Color::rgb(0x5b8fd6),
    Color::rgb(0x4fae8b),
    Color::rgb(0xd9a23f),
    Color::rgb(0xa483d3),
    Color::rgb(0xd9776b),
    Color::rgb(0x4fb0c0),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    /// Of an area's inside, and of lines and points.
    pub fill: Paint,
    /// Of an area's edges. Without one, the raster draws none.
    pub outline: Option<Color>,
    /// Of lines and outlines, in scene units. Without one, they are one pixel wide.
    pub width: Option<f64>,
    pub join: Join,
    pub cap: Cap,
}

impl Style {
    pub fn solid(color: Color) -> Style {
        Style {
            fill: Paint::solid(color),
            ..Style::default()
        }
    }

    pub fn stroke(&self) -> Option<Stroke> {
        self.width.map(|width| Stroke {
            width,
            join: self.join,
            cap: self.cap,
        })
    }

    /// What the canvas draws edges with, so that every shape can be seen there.
    pub fn edge_color(&self) -> Color {
        self.outline.unwrap_or(self.fill.color.with_alpha(255))
    }

    /// What the canvas fills with: faint, so that overlaps and the backdrop show through.
    pub fn tint(&self) -> Color {
        self.fill
            .color
            .with_alpha((u32::from(self.fill.color.alpha()) * 80 / 255) as u8)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Paint {
    /// Also the ink of a bitmap; its alpha is the opacity of a pixmap.
    pub color: Color,
    pub pattern: Option<Pattern>,
}

impl Paint {
    pub fn solid(color: Color) -> Paint {
        Paint {
            color,
            pattern: None,
        }
    }
}

impl Default for Paint {
    fn default() -> Paint {
        Paint::solid(PALETTE[0])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    pub picture: Picture,
    pub kind: PatternKind,
    pub anchor: Anchor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PatternKind {
    /// Dark texels take the paint's colour, and the rest show what is beneath.
    Bitmap,
    /// The image's own colours.
    Pixmap,
}

/// What a pattern's corner is fixed to. A thick line lays its pattern along itself instead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Anchor {
    /// The top left of the shape's bounds, or a bucket's seed.
    #[default]
    Shape,
    /// The top left of the image.
    Screen,
    /// The scene's origin.
    World,
}
