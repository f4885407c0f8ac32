//! A clip window, and what it keeps.

use std::sync::Arc;

use crate::geom::clip::line::clip_lines;
use crate::geom::overlay::boolean::combine;
use crate::geom::overlay::clip_polygon::clip_polygon;
use crate::geom::overlay::{Operation, Overlay};
use crate::geom::query::cross::keep_within;
use crate::geom::{FillRule, Location, Outline, Point, Rect, Region};
use crate::scene::shape::{Geometry, Shape};

/// A window keeps what lies in it, its edge included.
#[derive(Clone, Debug, PartialEq)]
pub enum ClipWindow {
    /// An upright rectangle.
    Rect(Rect),
    /// Any rings, and the rule that says what they enclose.
    Polygon(Arc<Outline>, FillRule),
}

impl ClipWindow {
    /// The box around it.
    pub fn bounds(&self) -> Rect {
        match self {
            ClipWindow::Rect(rect) => *rect,
            ClipWindow::Polygon(outline, _) => outline.bounds(),
        }
    }

    /// Its rings and their rule.
    pub fn to_outline(&self) -> (Arc<Outline>, FillRule) {
        match self {
            ClipWindow::Rect(rect) => (
                Arc::new(Outline::from_ring(rect.corners().to_vec())),
                FillRule::EvenOdd,
            ),
            ClipWindow::Polygon(outline, rule) => (outline.clone(), *rule),
        }
    }

    /// A moved copy. `to` must keep rectangles upright.
    pub fn map(&self, to: impl Fn(Point) -> Point) -> ClipWindow {
        match self {
            ClipWindow::Rect(rect) => ClipWindow::Rect(Rect::new(to(rect.min), to(rect.max))),
            ClipWindow::Polygon(outline, rule) => {
                ClipWindow::Polygon(Arc::new(outline.map(to)), *rule)
            }
        }
    }

    /// Whether it keeps a point.
    pub fn contains(&self, p: Point) -> bool {
        match self {
            ClipWindow::Rect(rect) => rect.contains(p),
            ClipWindow::Polygon(outline, rule) => {
                Region::new(outline, *rule).locate(p) != Location::Outside
            }
        }
    }

    /// What it keeps of an area.
    pub fn clip_region(&self, region: Region) -> Overlay {
        match self {
            ClipWindow::Rect(rect) => clip_polygon(region, *rect),
            ClipWindow::Polygon(outline, rule) => {
                let window = Region::new(outline, *rule);
                combine(Operation::Intersection, &[region], &[window])
            }
        }
    }

    /// What it keeps of lines.
    pub fn clip_lines(&self, lines: &Outline) -> Vec<Vec<Point>> {
        match self {
            ClipWindow::Rect(rect) => clip_lines(lines, *rect),
            ClipWindow::Polygon(outline, rule) => keep_within(lines, Region::new(outline, *rule)),
        }
    }

    /// What is kept of a shape. A circle that is wholly in a rectangle stays one.
    pub fn clip(&self, shape: &Shape) -> Clipped {
        let mut lost_sliver = false;
        let geometry = match (&*shape.geometry, self) {
            (Geometry::Circle(circle), ClipWindow::Rect(rect)) if rect.covers(circle.bounds()) => {
                Geometry::Circle(circle.clone())
            }
            (Geometry::Line(lines), _) => {
                Geometry::Line(Outline::from_lines(self.clip_lines(lines)))
            }
            (Geometry::Point(points), _) => {
                let points = points.vertices().map(|(_, p)| p);
                Geometry::Point(Outline::from_points(points.filter(|&p| self.contains(p))))
            }
            (area, _) => {
                let overlay = self.clip_region(Region::new(area.outline(), shape.rule));
                lost_sliver = overlay.lost_sliver;
                Geometry::polygon(overlay.pieces)
            }
        };
        Clipped {
            geometry,
            lost_sliver,
        }
    }
}

/// What a window keeps of one shape.
pub struct Clipped {
    /// It may be empty.
    pub geometry: Geometry,
    /// Whether a part was too thin for doubles to hold, and is gone.
    pub lost_sliver: bool,
}
