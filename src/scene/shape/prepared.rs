//! The measures of a shape whose rings have been checked.

use std::f64::consts::PI;

use super::geometry::Geometry;
use crate::geom::model::validity::Validity;
use crate::geom::overlay::repair;
use crate::geom::query::region::Covered;
use crate::geom::query::validation::validate;
use crate::geom::{FillRule, Outline, Point, Region, vector};

/// A shape that has been checked and, if need be, repaired. Each measure is one pass over it.
#[derive(Clone, Copy)]
pub struct Prepared<'a> {
    geometry: &'a Geometry,
    validity: Option<&'a Validity>,
    covered: Option<Covered<'a>>,
}

impl<'a> Prepared<'a> {
    pub(super) fn new(geometry: &'a Geometry, rule: FillRule) -> Prepared<'a> {
        let mut prepared = Prepared {
            geometry,
            validity: None,
            covered: None,
        };
        if let Geometry::Polygon(outline) | Geometry::Line(outline) = geometry {
            prepared.validity = Some(validate(outline));
        }
        if let Geometry::Polygon(outline) = geometry {
            prepared.covered = Some(repair::prepare(Region::new(outline, rule)));
        }
        prepared
    }

    /// What the check found. Points and circles have no rules to break.
    pub fn validity(self) -> Option<&'a Validity> {
        self.validity
    }

    /// What the fill rule covers.
    pub fn area(self) -> f64 {
        match self.geometry {
            Geometry::Circle(circle) => PI * circle.radius().powi(2),
            _ => self.covered.map_or(0.0, Covered::area),
        }
    }

    /// The centre of the area, else of the length, else of the vertices.
    pub fn centroid(self) -> Point {
        if let Geometry::Circle(circle) = self.geometry {
            return circle.centre();
        }
        match self.covered.and_then(Covered::centroid) {
            Some(centroid) => centroid,
            None => centroid_of_edges(self.geometry.outline()),
        }
    }
}

/// Each edge weighs its length or, if none has any, the same.
fn centroid_of_edges(outline: &Outline) -> Point {
    let origin = outline.bounds().min;
    let has_length = outline.length() > 0.0;

    let mut moment = vector(0.0, 0.0);
    let mut mass = 0.0;
    for (a, b) in outline.edges() {
        let weight = if has_length { a.distance(b) } else { 1.0 };
        moment = moment + ((a - origin) + (b - origin)) * (weight / 2.0);
        mass += weight;
    }

    if mass > 0.0 {
        origin + moment / mass
    } else {
        origin
    }
}

#[cfg(test)]
mod tests {
    use crate::geom::{Rect, point};
    use crate::scene::{Geometry, Shape};
    use crate::testing::scene;

    #[test]
    fn a_bow_tie_covers_both_of_its_halves_once_it_is_prepared() {
        let scene = scene("POLYGON((0 0,4 4,4 0,0 4,0 0))");
        let shape = &scene.shapes()[0];
        assert!(!shape.is_prepared());
        assert_eq!(shape.prepare().area(), 8.0);
        assert!(shape.is_prepared());
    }

    #[test]
    fn the_centroid_of_a_line_goes_by_length_and_that_of_points_by_count() {
        let scene = scene("LINESTRING(0 0,1 0,4 0) MULTIPOINT(0 0,1 0,5 0)");
        for shape in scene.shapes() {
            assert_eq!(shape.prepare().centroid(), point(2.0, 0.0));
        }
    }

    #[test]
    fn a_small_shape_far_from_the_origin_keeps_its_measures() {
        let bounds = Rect::new(
            point(612_345.0, 6_543_210.0),
            point(612_345.25, 6_543_210.375),
        );
        let far = Shape::new(Geometry::ring(bounds.corners().to_vec()));
        assert_eq!(far.prepare().area(), 0.09375);
        assert_eq!(far.geometry.length(), 1.25);
        assert_eq!(
            far.prepare().centroid(),
            point(612_345.125, 6_543_210.187_5)
        );
    }
}
