//! What an explanation is about.

use super::Method;
use crate::geom::query::cross::{self, Relation};
use crate::geom::{Location, Point, Rect, Region};
use crate::scene::{Kind, Scene, Seed, Shape, ShapeId};

/// Everything that any method may ask about, so that the method can be changed alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// The algorithm to run.
    pub method: Method,
    /// The point, the segment's end, the window's centre and the bucket's seed.
    pub at: Point,
    /// The segment's start.
    pub anchor: Point,
    /// What the clippers clip to.
    pub window: Rect,
    /// How the bucket fills. Its own place is not used.
    pub bucket: Seed,
    /// The shape to ask about, if it suits the method. Otherwise it is the one at the point.
    pub preferred: Option<ShapeId>,
}

impl Question {
    /// The shape that the method runs on.
    pub fn subject(&self, scene: &Scene) -> Option<ShapeId> {
        let suits = |shape: &Shape| !shape.hidden && self.method.suits(shape.kind());
        if let Some(id) = self.preferred
            && scene.get(id).is_some_and(|shape| suits(shape))
        {
            return Some(id);
        }

        let area = match self.method {
            Method::Split => Rect::new(self.anchor, self.at),
            method if method.clips() => self.window,
            _ => Rect::at(self.at),
        };
        let front = scene
            .visible(|reach| reach.meets(area))
            .rfind(|(_, shape)| suits(shape) && self.is_about(shape));
        if let Some((id, _)) = front {
            return Some(id);
        }

        let nearest = scene.nearest_shape(self.at, suits)?;
        Some(nearest.shape)
    }

    /// Whether a shape near the point, the segment or the window is one that the method would meet.
    fn is_about(&self, shape: &Shape) -> bool {
        match self.method {
            Method::Split => shape
                .region()
                .is_some_and(|region| meets(region, self.anchor, self.at)),
            Method::CohenSutherland | Method::Parametric => shape.kind() == Kind::Line,
            Method::MidpointLine => false,
            _ => shape.locate(self.at) != Location::Outside,
        }
    }

    /// The subject's edge nearest to the point.
    pub(super) fn edge(&self, shape: &Shape) -> Option<(Point, Point)> {
        let outline = shape.geometry.outline();
        outline
            .nearest_edge(self.at, f64::INFINITY)
            .map(|(edge, _)| outline.edge(edge))
    }
}

/// Whether any of the segment from `p` to `q` is in the region or on its boundary.
fn meets(region: Region, p: Point, q: Point) -> bool {
    cross::summarise(&[p, q], region).relation() != Relation::Outside
}
