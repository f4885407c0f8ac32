//! A scene and a question, to a plain report. The window and the command line both ask here,
//! so they cannot disagree. Hidden shapes take no part.

pub mod clip;
pub mod line;
pub mod locator;
pub mod point;
pub mod rays;

use crate::geom::Point;

/// How many marks a report keeps for drawing. Its counts are always the true ones.
pub const MARKS_KEPT: usize = 256;

/// The first few of many points, and how many there were.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    pub kept: Vec<Point>,
    pub count: usize,
}

impl Marks {
    fn add(&mut self, at: Point) {
        if self.kept.len() < MARKS_KEPT {
            self.kept.push(at);
        }
        self.count += 1;
    }
}
