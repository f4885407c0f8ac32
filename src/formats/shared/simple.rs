//! The simple-features model that WKT, WKB and GeoJSON share.

use crate::formats::notices::{Loss, Notices};
use crate::geom::{Outline, Piece, Point};
use crate::scene::{Geometry, Kind, Shape};

/// By WKB's type code, from 1. The next code is a collection.
pub(crate) const TYPES: [(&str, Kind, bool); 6] = [
    ("Point", Kind::Point, false),
    ("LineString", Kind::Line, false),
    ("Polygon", Kind::Polygon, false),
    ("MultiPoint", Kind::Point, true),
    ("MultiLineString", Kind::Line, true),
    ("MultiPolygon", Kind::Polygon, true),
];

pub(crate) const COLLECTION: &str = "GeometryCollection";

/// The kind of a type name in any case, and whether it is a multi-geometry.
pub(crate) fn type_named(name: &str) -> Option<(Kind, bool)> {
    TYPES
        .iter()
        .find(|entry| entry.0.eq_ignore_ascii_case(name))
        .map(|entry| (entry.1, entry.2))
}

/// The position in [`TYPES`]. A circle is a polygon.
pub(crate) fn type_of(kind: Kind, multi: bool) -> usize {
    let single = match kind {
        Kind::Point => 0,
        Kind::Line => 1,
        Kind::Polygon | Kind::Circle => 2,
    };
    single + 3 * usize::from(multi)
}

/// A ring without its closing vertex, if it has one.
pub(crate) fn opened(mut ring: Vec<Point>) -> Vec<Point> {
    ring.truncate(ring.len() - usize::from(ring.len() > 1 && ring.first() == ring.last()));
    ring
}

/// A shape from parts that are each a list of rings, or of one line or point. None if it is empty.
pub(crate) fn shape(
    kind: Kind,
    multi: bool,
    mut parts: Vec<Piece>,
    notices: &mut Notices,
) -> Option<Shape> {
    let count = parts.len();
    parts.retain(|part| part.iter().any(|chain| !chain.is_empty()));
    if parts.len() < count && !parts.is_empty() {
        notices.lose(Loss::EmptyGeometries);
    }
    let geometry = match kind {
        Kind::Point => Geometry::Point(Outline::from_points(parts.into_iter().flatten().flatten())),
        Kind::Line => Geometry::Line(Outline::from_lines(parts.into_iter().flatten())),
        _ => Geometry::Polygon(Outline::from_pieces(
            parts
                .into_iter()
                .map(|rings| rings.into_iter().map(opened).collect()),
        )),
    };
    let multi = multi && geometry.outline().parts().nth(1).is_none();
    (!geometry.is_empty()).then(|| Shape {
        multi,
        ..Shape::new(geometry)
    })
}

/// A shape from bare coordinates, which are a polygon unless too few or asked to be otherwise.
pub(crate) fn bare_shape(points: Vec<Point>, wanted: Option<Kind>) -> Shape {
    Shape::new(match (wanted, points.len()) {
        (Some(Kind::Point), _) | (_, 1) => Geometry::Point(Outline::from_points(points)),
        (Some(Kind::Line), _) | (_, 2) => Geometry::line(points),
        _ => Geometry::ring(opened(points)),
    })
}
