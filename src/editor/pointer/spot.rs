//! A place for the cursor, and what it has snapped to.

use crate::geom::Point;
use crate::ops::vertices::Joint;
use crate::scene::ShapeId;

/// What a spot has snapped to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnapKind {
    /// A vertex, bit for bit.
    Vertex,
    /// Where two edges cross.
    Crossing,
    /// The middle of an edge.
    Midpoint,
    /// Anywhere on an edge.
    Edge,
    /// The backdrop's border.
    Border,
    /// A crossing of the grid's lines.
    Grid,
    /// Whole coordinates.
    Pixel,
    /// A multiple of 15° from the last vertex.
    Angle,
}

impl SnapKind {
    /// Its name, with an article.
    pub fn words(self) -> &'static str {
        match self {
            SnapKind::Vertex => "a vertex",
            SnapKind::Crossing => "a crossing",
            SnapKind::Midpoint => "a midpoint",
            SnapKind::Edge => "an edge",
            SnapKind::Border => "the backdrop's border",
            SnapKind::Grid => "the grid",
            SnapKind::Pixel => "a whole pixel",
            SnapKind::Angle => "a multiple of 15°",
        }
    }
}

/// A place for the cursor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// The place.
    pub at: Point,
    /// What it has snapped to.
    pub kind: Option<SnapKind>,
    /// The shape whose vertex or edge it is on.
    pub shape: Option<ShapeId>,
    /// How far from that edge f64 leaves it.
    pub off_by: f64,
}

impl Spot {
    /// A place that has snapped to nothing.
    pub fn free(at: Point) -> Spot {
        Spot {
            at,
            kind: None,
            shape: None,
            off_by: 0.0,
        }
    }

    /// A place that has snapped to something that is no shape.
    pub fn on(at: Point, kind: SnapKind) -> Spot {
        Spot {
            kind: Some(kind),
            ..Spot::free(at)
        }
    }

    /// A place that has snapped to a shape, and is `off_by` from its edge.
    pub fn on_shape(at: Point, kind: SnapKind, shape: ShapeId, off_by: f64) -> Spot {
        Spot {
            at,
            kind: Some(kind),
            shape: Some(shape),
            off_by,
        }
    }

    /// Within this distance of an edge, the spot stands for a point of that edge.
    pub fn tolerance(&self) -> f64 {
        self.off_by * 1.001
    }

    /// Where neighbours are to be joined, if it is on a shape.
    pub fn joint(&self) -> Option<Joint> {
        self.shape?;
        Some(Joint {
            at: self.at,
            tolerance: self.tolerance(),
        })
    }
}
