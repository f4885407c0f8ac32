//! What an explanation is about.

use super::Method;
use crate::geom::cross::{self, Relation};
use crate::geom::{Location, Point, Rect, Region};
use crate::scene::{Kind, Scene, Seed, Shape};

/// Everything that any method may ask about, so that the method can be changed alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub method: Method,
    /// The point, the segment's end, the window's centre and the bucket's seed.
    pub at: Point,
    /// The segment's start.
    pub anchor: Point,
    pub window: Rect,
    /// How the bucket fills. Its own place is not used.
    pub bucket: Seed,
    /// The shape to ask about, if it suits the method. Otherwise it is the one at the point.
    pub preferred: Option<usize>,
}

impl Question {
    /// The shape that the method runs on.
    pub fn subject(&self, scene: &Scene) -> Option<usize> {
        let suits = |shape: &Shape| !shape.hidden && self.method.suits(shape.kind());
        let preferred = self
            .preferred
            .filter(|&number| scene.shapes().get(number).is_some_and(|shape| suits(shape)));
        let is_there = |shape: &Shape| match self.method {
            Method::Split => shape
                .region()
                .is_some_and(|region| meets(region, self.anchor, self.at)),
            Method::CohenSutherland | Method::Parametric => shape.kind() == Kind::Line,
            Method::MidpointLine => false,
            _ => shape.locate(self.at) != Location::Outside,
        };
        let area = match self.method {
            Method::Split => Rect::new(self.anchor, self.at),
            method if method.clips() => self.window,
            _ => Rect::at(self.at),
        };
        let front = || {
            scene
                .visible(|reach| reach.meets(area))
                .rfind(|(_, shape)| suits(shape) && is_there(shape))
                .map(|found| found.0)
        };
        preferred
            .or_else(front)
            .or_else(|| scene.nearest_shape(self.at, suits).map(|found| found.0))
    }

    /// The subject's edge nearest to the point.
    pub(super) fn edge(&self, shape: &Shape) -> Option<(Point, Point)> {
        let outline = shape.geometry.outline();
        outline
            .nearest_edge(self.at, f64::INFINITY)
            .map(|(edge, _)| outline.edge(edge))
    }
}

fn meets(region: Region, p: Point, q: Point) -> bool {
    cross::summarise(&[p, q], region).relation() != Relation::Outside
}
