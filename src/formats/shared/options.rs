//! The choices that a writer is given.

use std::path::Path;

use super::number;
use crate::geom::cancel::checkpoint;
use crate::geom::{Point, point};

/// How to write a scene.
#[derive(Clone, Copy, Debug, Default)]
pub struct WriteOptions<'a> {
    /// The absolute path that the bytes are for, if it is a file. Without one WKB is hex, and
    /// images have the paths that the scene holds.
    pub path: Option<&'a Path>,
    /// Rounds coordinates to this many decimals.
    pub decimals: Option<u8>,
    /// Scales coordinates so that the backdrop runs from 0 to 1.
    pub normalised: bool,
}

impl WriteOptions<'_> {
    /// The point with no more decimals than were asked for. A writer passes each point that it
    /// makes through here.
    pub fn rounded(&self, p: Point) -> Point {
        let Some(decimals) = self.decimals else {
            return p;
        };

        // Rounding goes through text, beside which a checkpoint costs nothing.
        checkpoint();
        let round = |value| number::rounded(value, decimals.into());
        point(round(p.x), round(p.y))
    }
}
