//! The simple-features model that WKT, WKB and GeoJSON share.

use crate::formats::notices::{Loss, Notices};
use crate::geom::{Chain, Outline, Piece, Point, Role};
use crate::scene::{Geometry, Kind, Shape};

/// The name of the type that holds other geometries.
pub const COLLECTION: &str = "GeometryCollection";

/// WKB's code for that type.
pub const COLLECTION_CODE: u32 = 7;

/// Any type of geometry but a collection.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GeometryType {
    /// As GeoJSON spells it.
    pub name: &'static str,
    /// WKB's code.
    pub code: u32,
    /// Never a circle.
    pub kind: Kind,
    /// Whether it is a list of parts.
    pub is_multi: bool,
}

impl GeometryType {
    const ALL: [GeometryType; 6] = [
        GeometryType::new("Point", 1, Kind::Point, false),
        GeometryType::new("LineString", 2, Kind::Line, false),
        GeometryType::new("Polygon", 3, Kind::Polygon, false),
        GeometryType::new("MultiPoint", 4, Kind::Point, true),
        GeometryType::new("MultiLineString", 5, Kind::Line, true),
        GeometryType::new("MultiPolygon", 6, Kind::Polygon, true),
    ];

    const fn new(name: &'static str, code: u32, kind: Kind, is_multi: bool) -> GeometryType {
        GeometryType {
            name,
            code,
            kind,
            is_multi,
        }
    }

    /// The type that a shape is written as. A circle is a polygon.
    pub fn of_kind(kind: Kind, is_multi: bool) -> GeometryType {
        let single = match kind {
            Kind::Point => 0,
            Kind::Line => 1,
            Kind::Polygon | Kind::Circle => 2,
        };
        Self::ALL[if is_multi { single + 3 } else { single }]
    }

    /// The type with this name, in any case.
    pub fn of_name(name: &str) -> Option<GeometryType> {
        Self::ALL
            .into_iter()
            .find(|known| known.name.eq_ignore_ascii_case(name))
    }

    /// The type with this WKB code.
    pub fn of_code(code: u32) -> Option<GeometryType> {
        Self::ALL.into_iter().find(|known| known.code == code)
    }

    /// A shape from parts that are each a list of rings, or of one line or point. None if it is
    /// empty.
    pub fn shape(self, mut parts: Vec<Piece>, notices: &mut Notices) -> Option<Shape> {
        let count = parts.len();
        parts.retain(|part| part.iter().any(|chain| !chain.is_empty()));
        if parts.len() < count && !parts.is_empty() {
            notices.lose(Loss::EmptyGeometries);
        }

        let parts = parts.into_iter();
        let geometry = match self.kind {
            Kind::Point => Geometry::Point(Outline::from_points(parts.flatten().flatten())),
            Kind::Line => Geometry::Line(Outline::from_lines(parts.flatten())),
            Kind::Polygon | Kind::Circle => {
                let pieces = parts.map(|rings| rings.into_iter().map(opened).collect());
                Geometry::Polygon(Outline::from_pieces(pieces))
            }
        };
        if geometry.is_empty() {
            return None;
        }

        Some(Shape {
            multi: self.is_multi && !has_several_parts(geometry.outline()),
            ..Shape::new(geometry)
        })
    }
}

/// Whether an outline has more than one part.
pub fn has_several_parts(outline: &Outline) -> bool {
    outline.parts().nth(1).is_some()
}

/// The positions that a chain is written as. A ring ends with its first one again.
pub fn positions(chain: &Chain) -> &[Point] {
    if chain.role() == Role::Point {
        chain.vertices()
    } else {
        chain.points()
    }
}

/// A ring without its closing vertex, if it has one.
pub fn opened(mut ring: Vec<Point>) -> Vec<Point> {
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    ring
}

/// A shape from bare coordinates, which are a polygon unless too few or asked to be otherwise.
pub fn bare_shape(points: Vec<Point>, wanted: Option<Kind>) -> Shape {
    let geometry = if wanted == Some(Kind::Point) || points.len() == 1 {
        Geometry::Point(Outline::from_points(points))
    } else if wanted == Some(Kind::Line) || points.len() == 2 {
        Geometry::line(points)
    } else {
        Geometry::ring(opened(points))
    };
    Shape::new(geometry)
}
