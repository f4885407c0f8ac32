//! What a tool draws over the canvas, in scene coordinates.

use crate::geom::Point;
use crate::raster::Color;

/// The colour of a mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tint {
    /// The theme's colour for what is being taken or kept.
    Accent,
    /// A shape's own.
    Color(Color),
}

/// One thing to draw. Sizes are in interface points.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// A line through some points.
    Path {
        /// The points. A ring repeats its first.
        points: Vec<Point>,
        /// How wide it is.
        width: f32,
        /// Its colour.
        tint: Tint,
    },
    /// A dashed segment.
    Dashed(Point, Point),
    /// A round dot.
    Dot(Point),
    /// A square that looks as if it could be dragged, with the length of its side.
    Knob(Point, f32),
}

impl Mark {
    /// A closed path.
    pub fn ring(vertices: &[Point], width: f32, tint: Tint) -> Mark {
        let mut points = vertices.to_vec();
        points.extend(vertices.first());
        Mark::Path {
            points,
            width,
            tint,
        }
    }
}
