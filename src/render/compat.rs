//! Older signatures, until their callers have moved.

use super::canvas::EdgeStyle;
use super::export::{Request, to_png};
use crate::formats::Notices;
use crate::raster::Color;
use crate::scene::Scene;

/// [`to_png`] with its error as text.
pub fn png(scene: &Scene, request: &Request) -> Result<(Vec<u8>, Notices), String> {
    to_png(scene, request).map_err(|error| error.to_string())
}

impl From<(Color, f64)> for EdgeStyle {
    fn from((color, width): (Color, f64)) -> EdgeStyle {
        EdgeStyle { color, width }
    }
}
