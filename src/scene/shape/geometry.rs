//! The four kinds of geometry.

use std::f64::consts::TAU;

use crate::geom::{Circle, Outline, Piece, Point, Rect, Transform, VertexId};

#[derive(Clone, Debug, PartialEq)]
pub enum Geometry {
    /// Shells, each followed by its holes. They may be invalid.
    Polygon(Outline),
    Line(Outline),
    Point(Outline),
    Circle(Circle),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Polygon,
    Line,
    Point,
    Circle,
}

impl Kind {
    pub fn word(self) -> &'static str {
        match self {
            Kind::Polygon => "polygon",
            Kind::Line => "line",
            Kind::Point => "point",
            Kind::Circle => "circle",
        }
    }

    /// Whether it has an inside.
    pub fn is_area(self) -> bool {
        matches!(self, Kind::Polygon | Kind::Circle)
    }
}

impl Geometry {
    pub fn polygon(pieces: Vec<Piece>) -> Geometry {
        Geometry::Polygon(Outline::from_pieces(pieces))
    }

    pub fn ring(vertices: Vec<Point>) -> Geometry {
        Geometry::Polygon(Outline::from_ring(vertices))
    }

    pub fn line(vertices: Vec<Point>) -> Geometry {
        Geometry::Line(Outline::from_lines([vertices]))
    }

    pub fn point(at: Point) -> Geometry {
        Geometry::Point(Outline::from_points([at]))
    }

    #[inline]
    pub fn kind(&self) -> Kind {
        match self {
            Geometry::Polygon(_) => Kind::Polygon,
            Geometry::Line(_) => Kind::Line,
            Geometry::Point(_) => Kind::Point,
            Geometry::Circle(_) => Kind::Circle,
        }
    }

    /// The stored vertices. A circle has none.
    #[inline]
    pub fn stored(&self) -> Option<&Outline> {
        match self {
            Geometry::Polygon(outline) | Geometry::Line(outline) | Geometry::Point(outline) => {
                Some(outline)
            }
            Geometry::Circle(_) => None,
        }
    }

    pub(super) fn stored_mut(&mut self) -> Option<&mut Outline> {
        match self {
            Geometry::Polygon(outline) | Geometry::Line(outline) | Geometry::Point(outline) => {
                Some(outline)
            }
            Geometry::Circle(_) => None,
        }
    }

    /// The stored vertices, or the polygon that stands in for a circle.
    #[inline]
    pub fn outline(&self) -> &Outline {
        match self {
            Geometry::Polygon(outline) | Geometry::Line(outline) | Geometry::Point(outline) => {
                outline
            }
            Geometry::Circle(circle) => circle.polygon(),
        }
    }

    /// The same kind with another outline. A circle becomes a polygon.
    pub fn with_outline(&self, outline: Outline) -> Geometry {
        match self {
            Geometry::Polygon(_) | Geometry::Circle(_) => Geometry::Polygon(outline),
            Geometry::Line(_) => Geometry::Line(outline),
            Geometry::Point(_) => Geometry::Point(outline),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.stored().is_some_and(Outline::is_empty)
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        match self {
            Geometry::Circle(circle) => circle.bounds(),
            _ => self.outline().bounds(),
        }
    }

    pub fn in_range(&self) -> bool {
        self.bounds().min.in_range() && self.bounds().max.in_range()
    }

    pub fn vertex_count(&self) -> usize {
        self.stored().map_or(0, Outline::vertex_count)
    }

    pub fn length(&self) -> f64 {
        match self {
            Geometry::Circle(circle) => TAU * circle.radius(),
            _ => self.outline().length(),
        }
    }

    /// The distance to the nearest edge within `reach`, and that edge unless this is a circle.
    pub fn nearest_edge(&self, p: Point, reach: f64) -> Option<(Option<VertexId>, f64)> {
        match self {
            Geometry::Circle(circle) => {
                Some((None, circle.signed_distance(p).abs())).filter(|found| found.1 <= reach)
            }
            _ => self
                .outline()
                .nearest_edge(p, reach)
                .map(|(edge, distance)| (Some(edge), distance)),
        }
    }

    /// A circle that is scaled unevenly becomes a polygon.
    pub fn transformed(&self, transform: Transform) -> Geometry {
        match (self, transform.uniform_scale()) {
            (Geometry::Circle(circle), Some(scale)) => Geometry::Circle(Circle::new(
                transform.mapping()(circle.centre()),
                circle.radius() * scale,
            )),
            _ => self.with_outline(self.outline().map(transform.mapping())),
        }
    }
}
