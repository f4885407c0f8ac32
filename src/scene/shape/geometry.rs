//! The four kinds of geometry.

use std::f64::consts::TAU;

use crate::geom::{Circle, Outline, Piece, Point, Rect, Transform, VertexId};

/// Where a shape is.
#[derive(Clone, Debug, PartialEq)]
pub enum Geometry {
    /// Shells, each followed by its holes. They may be invalid.
    Polygon(Outline),
    /// One or more lines.
    Line(Outline),
    /// One or more points.
    Point(Outline),
    /// A true circle.
    Circle(Circle),
}

/// Which variant a [`Geometry`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An area within rings.
    Polygon,
    /// Lines.
    Line,
    /// Points.
    Point,
    /// A true circle.
    Circle,
}

impl Kind {
    /// Its name, in lower case.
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
    /// A polygon of these parts.
    pub fn polygon(pieces: Vec<Piece>) -> Geometry {
        Geometry::Polygon(Outline::from_pieces(pieces))
    }

    /// A polygon of one ring.
    pub fn ring(vertices: Vec<Point>) -> Geometry {
        Geometry::Polygon(Outline::from_ring(vertices))
    }

    /// One line.
    pub fn line(vertices: Vec<Point>) -> Geometry {
        Geometry::Line(Outline::from_lines([vertices]))
    }

    /// One point.
    pub fn point(at: Point) -> Geometry {
        Geometry::Point(Outline::from_points([at]))
    }

    /// Which kind it is.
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

    pub(in crate::scene) fn stored_mut(&mut self) -> Option<&mut Outline> {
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

    /// Whether it has no vertex. A circle is never empty.
    pub fn is_empty(&self) -> bool {
        self.stored().is_some_and(Outline::is_empty)
    }

    /// The box around it.
    #[inline]
    pub fn bounds(&self) -> Rect {
        match self {
            Geometry::Circle(circle) => circle.bounds(),
            _ => self.outline().bounds(),
        }
    }

    /// Whether every coordinate is finite and within the limit.
    pub fn in_range(&self) -> bool {
        self.bounds().min.in_range() && self.bounds().max.in_range()
    }

    /// How many vertices are stored.
    pub fn vertex_count(&self) -> usize {
        self.stored().map_or(0, Outline::vertex_count)
    }

    /// The length of all its edges.
    pub fn length(&self) -> f64 {
        match self {
            Geometry::Circle(circle) => TAU * circle.radius(),
            _ => self.outline().length(),
        }
    }

    /// The distance to the nearest edge, if one is within `reach`.
    pub fn edge_distance(&self, p: Point, reach: f64) -> Option<f64> {
        if let Geometry::Circle(circle) = self {
            let distance = circle.signed_distance(p).abs();
            return (distance <= reach).then_some(distance);
        }
        let (_, distance) = self.outline().nearest_edge(p, reach)?;
        Some(distance)
    }

    /// Whether this vertex is one of the stored ones.
    pub fn has_vertex(&self, id: VertexId) -> bool {
        let chains = self.stored().map_or(&[][..], Outline::chains);
        let chain = chains.get(id.chain as usize);
        chain.is_some_and(|chain| (id.index as usize) < chain.vertices().len())
    }

    /// A transformed copy. A circle that is scaled unevenly becomes a polygon.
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
