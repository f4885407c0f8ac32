//! A named, styled piece of geometry.

mod geometry;
mod picture;
mod properties;
mod style;

pub use geometry::{Geometry, Kind};
pub use picture::{Picture, Source};
pub use properties::Properties;
pub use style::{Anchor, PALETTE, Paint, Pattern, PatternKind, Style};

use std::f64::consts::PI;
use std::sync::Arc;

use crate::geom::locate::{RayCounter, wind};
use crate::geom::stroke::MITER_LIMIT;
use crate::geom::{FillRule, Location, Point, Rect, Region, vector};

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// May be empty.
    pub name: String,
    pub geometry: Arc<Geometry>,
    /// Whether it came as a multi-geometry, and is written as one even with a single part.
    pub multi: bool,
    pub rule: FillRule,
    pub style: Style,
    pub hidden: bool,
    pub locked: bool,
    pub properties: Properties,
    /// What the shape's first format held that has no place here, by format, for writing it back.
    pub kept: Properties,
}

impl Shape {
    pub fn new(geometry: Geometry) -> Shape {
        Shape {
            name: String::new(),
            geometry: Arc::new(geometry),
            multi: false,
            rule: FillRule::default(),
            style: Style::default(),
            hidden: false,
            locked: false,
            properties: Properties::default(),
            kept: Properties::default(),
        }
    }

    pub fn with_geometry(&self, geometry: Geometry) -> Shape {
        let multi = self.multi
            && geometry.kind() == self.kind()
            && geometry.outline().parts().nth(1).is_none();
        Shape {
            geometry: Arc::new(geometry),
            multi,
            ..self.clone()
        }
    }

    #[inline]
    pub fn kind(&self) -> Kind {
        self.geometry.kind()
    }

    pub fn is_multi(&self) -> bool {
        self.multi
            || self
                .geometry
                .stored()
                .is_some_and(|outline| outline.parts().nth(1).is_some())
    }

    /// For a polygon or a circle.
    #[inline]
    pub fn region(&self) -> Option<Region<'_>> {
        self.kind()
            .is_area()
            .then(|| Region::new(self.geometry.outline(), self.rule))
    }

    /// A box around everything that the shape may draw.
    pub fn reach(&self) -> Rect {
        let bounds = self.geometry.bounds();
        match (&*self.geometry, self.style.width) {
            (_, Some(width)) => bounds.grown(width / 2.0 * MITER_LIMIT),
            // The box of a circle is rounded, and must not cut the rim.
            (Geometry::Circle(_), None) => bounds.grown(bounds.magnitude() * f64::EPSILON),
            _ => bounds,
        }
    }

    /// How the shape winds around a point. Lines and points enclose nothing.
    #[inline]
    pub fn wind(&self, p: Point) -> RayCounter {
        match &*self.geometry {
            Geometry::Polygon(outline) => wind(outline, p),
            Geometry::Circle(circle) => {
                let location = circle.locate(p);
                let winding = i32::from(location == Location::Inside);
                RayCounter {
                    point: p,
                    winding,
                    on_boundary: location == Location::Boundary,
                }
            }
            Geometry::Line(_) | Geometry::Point(_) => RayCounter::new(p),
        }
    }

    pub fn locate(&self, p: Point) -> Location {
        self.wind(p).location(self.rule)
    }

    /// What the fill rule covers. The first call on a large polygon checks all of it.
    pub fn area(&self) -> f64 {
        match &*self.geometry {
            Geometry::Circle(circle) => PI * circle.radius().powi(2),
            _ => self.region().map_or(0.0, |region| region.covered().area()),
        }
    }

    /// The centre of the area, else of the length, else of the vertices.
    pub fn centroid(&self) -> Point {
        if let Geometry::Circle(circle) = &*self.geometry {
            return circle.centre();
        }
        self.region()
            .and_then(|region| region.covered().centroid())
            .unwrap_or_else(|| {
                let (outline, origin) = (self.geometry.outline(), self.geometry.bounds().min);
                let has_length = outline.length() > 0.0;
                let (moment, mass) =
                    outline
                        .edges()
                        .fold((vector(0.0, 0.0), 0.0), |(moment, mass), (a, b)| {
                            let weight = if has_length { a.distance(b) } else { 1.0 };
                            (
                                moment + ((a - origin) + (b - origin)) * (weight / 2.0),
                                mass + weight,
                            )
                        });
                if mass > 0.0 {
                    origin + moment / mass
                } else {
                    origin
                }
            })
    }

    /// Whether [`Self::area`] and the outline's validity would be given at once.
    pub fn is_studied(&self) -> bool {
        match &*self.geometry {
            Geometry::Polygon(outline) => Region::new(outline, self.rule).is_studied(),
            Geometry::Line(outline) => outline.known_validity().is_some(),
            Geometry::Point(_) | Geometry::Circle(_) => true,
        }
    }

    /// Does the work after which [`Self::is_studied`] holds.
    pub fn study(&self) {
        match &*self.geometry {
            Geometry::Polygon(outline) => _ = Region::new(outline, self.rule).covered(),
            Geometry::Line(outline) => _ = outline.validity(),
            Geometry::Point(_) | Geometry::Circle(_) => {}
        }
    }
}
