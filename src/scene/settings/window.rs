//! A clip window, and what it keeps.

use std::sync::Arc;

use crate::scene::{Geometry, Shape};
use crate::geom::boolean::{Operation, combine_rings};
use crate::geom::clip_line::clip_lines;
use crate::geom::clip_polygon::clip_polygon;
use crate::geom::cross::{self, keep_within};
use crate::geom::{FillRule, Location, Outline, Piece, Point, Rect, Region};

/// It keeps what lies in it, edge included.
#[derive(Clone, Debug, PartialEq)]
pub enum ClipWindow {
    Rect(Rect),
    Polygon(Arc<Outline>, FillRule),
}

impl ClipWindow {
    pub fn bounds(&self) -> Rect {
        match self {
            ClipWindow::Rect(rect) => *rect,
            ClipWindow::Polygon(outline, _) => outline.bounds(),
        }
    }

    pub fn to_outline(&self) -> (Arc<Outline>, FillRule) {
        match self {
            ClipWindow::Rect(rect) => (
                Arc::new(Outline::from_ring(rect.corners().to_vec())),
                FillRule::EvenOdd,
            ),
            ClipWindow::Polygon(outline, rule) => (outline.clone(), *rule),
        }
    }

    /// `to` must keep rectangles upright.
    pub fn map(&self, to: impl Fn(Point) -> Point) -> ClipWindow {
        match self {
            ClipWindow::Rect(rect) => ClipWindow::Rect(Rect::new(to(rect.min), to(rect.max))),
            ClipWindow::Polygon(outline, rule) => {
                ClipWindow::Polygon(Arc::new(outline.map(to)), *rule)
            }
        }
    }

    pub fn contains(&self, p: Point) -> bool {
        match self {
            ClipWindow::Rect(rect) => rect.contains(p),
            ClipWindow::Polygon(outline, rule) => {
                Region::new(outline, *rule).locate(p) != Location::Outside
            }
        }
    }

    pub fn clip_region(&self, region: Region) -> Vec<Piece> {
        match self {
            ClipWindow::Rect(rect) => clip_polygon(region, *rect),
            _ if !self.bounds().meets(region.outline.bounds()) => Vec::new(),
            ClipWindow::Polygon(outline, rule) => {
                // A window far larger than the subject would coarsen the engine's grid for nothing.
                if !cross::reaches_an_edge(outline, region.outline.bounds()) {
                    let is_kept = self.contains(region.outline.bounds().min);
                    return if is_kept {
                        region.covered().outline.to_pieces()
                    } else {
                        Vec::new()
                    };
                }
                // The engine's time goes by the vertices, so a long outline is first cut down to
                // the runs near the window. Whole edges are kept, so that none is rounded twice.
                let near = region.covered().near(self.bounds());
                combine_rings(
                    Operation::Intersection,
                    &near,
                    &Region::new(outline, *rule)
                        .covered()
                        .near(region.outline.bounds()),
                )
            }
        }
    }

    pub fn clip_lines(&self, lines: &Outline) -> Vec<Vec<Point>> {
        match self {
            ClipWindow::Rect(rect) => clip_lines(lines, *rect),
            ClipWindow::Polygon(outline, rule) => keep_within(lines, Region::new(outline, *rule)),
        }
    }

    /// What is kept of a shape, if anything. A circle that is wholly in a rectangle stays one.
    pub fn clip(&self, shape: &Shape) -> Option<Geometry> {
        let kept = match (&*shape.geometry, self) {
            (Geometry::Circle(circle), ClipWindow::Rect(rect)) if rect.covers(circle.bounds()) => {
                Geometry::Circle(circle.clone())
            }
            (Geometry::Line(lines), _) => {
                Geometry::Line(Outline::from_lines(self.clip_lines(lines)))
            }
            (Geometry::Point(points), _) => Geometry::Point(Outline::from_points(
                points
                    .vertices()
                    .map(|(_, p)| p)
                    .filter(|&p| self.contains(p)),
            )),
            _ => Geometry::polygon(self.clip_region(shape.region()?)),
        };
        (!kept.is_empty()).then_some(kept)
    }
}
