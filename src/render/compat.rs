//! Older signatures, until their callers have moved.

use super::export::{Request, to_png};
use crate::formats::Notices;
use crate::scene::Scene;

/// [`to_png`] with its error as text.
pub fn png(scene: &Scene, request: &Request) -> Result<(Vec<u8>, Notices), String> {
    to_png(scene, request).map_err(|error| error.to_string())
}
