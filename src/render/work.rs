//! Counts of the work that drawing took.

use std::ops::Add;

use crate::raster::circle::CircleCost;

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
    /// What the classic circle outlines took.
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
