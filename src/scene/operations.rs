//! Operations that make shapes from shapes. The window and the command line both call these.

use std::sync::Arc;

use super::{Backdrop, Geometry, Kind, Shape, YAxis};
use crate::geom::boolean::{self, Operation};
use crate::geom::chain::drop_repeats;
use crate::geom::convex::convex_pieces;
use crate::geom::offset::{offset_region, outline_lines};
use crate::geom::simplify::simplify;
use crate::geom::stroke::{Cap, Join};
use crate::geom::{Circle, Region, point, trace};
use crate::raster::Image;

/// An operation that treats each shape alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reshape {
    Offset { distance: f64, join: Join, cap: Cap },
    Simplify { tolerance: f64 },
    Split { most_vertices: usize },
    Repair,
}

impl Reshape {
    /// What becomes of a shape: nothing, one shape or several, with its name and style.
    /// A shape that the operation has no meaning for comes back as it is.
    pub fn apply(self, shape: &Shape) -> Vec<Shape> {
        let geometries = match (self, shape.region(), &*shape.geometry) {
            (Reshape::Offset { distance, .. }, _, Geometry::Circle(circle)) => {
                let radius = Some(circle.radius() + distance).filter(|&radius| radius > 0.0);
                radius
                    .map(|radius| Geometry::Circle(Circle::new(circle.centre(), radius)))
                    .into_iter()
                    .collect()
            }
            (Reshape::Offset { distance, join, .. }, Some(region), _) => {
                vec![Geometry::polygon(offset_region(region, distance, join))]
            }
            (
                Reshape::Offset {
                    distance,
                    join,
                    cap,
                },
                None,
                geometry,
            ) => {
                vec![Geometry::polygon(outline_lines(
                    geometry.outline(),
                    distance,
                    join,
                    cap,
                ))]
            }
            (Reshape::Simplify { tolerance }, _, geometry) if geometry.kind() != Kind::Point => {
                vec![geometry.with_outline(simplify(geometry.outline(), tolerance))]
            }
            (Reshape::Split { most_vertices }, Some(region), _) => {
                let piece = |ring| Shape {
                    multi: false,
                    ..shape.with_geometry(Geometry::ring(ring))
                };
                return convex_pieces(region, most_vertices)
                    .into_iter()
                    .map(piece)
                    .collect();
            }
            (Reshape::Repair, Some(region), Geometry::Polygon(_)) => vec![repaired(region)],
            _ => return vec![shape.clone()],
        };
        geometries
            .into_iter()
            .filter(|geometry| !geometry.is_empty())
            .map(|geometry| shape.with_geometry(geometry))
            .collect()
    }
}

/// Valid rings stay as they are, but for repeated vertices.
fn repaired(region: Region) -> Geometry {
    let mut pieces = region.covered().outline.to_pieces();
    pieces.iter_mut().flatten().for_each(drop_repeats);
    Geometry::polygon(pieces)
}

/// All the areas of `first` against all those of `second`, as one shape named and styled as the
/// first of them. None if nothing is left.
pub fn combine(operation: Operation, first: &[Arc<Shape>], second: &[Arc<Shape>]) -> Option<Shape> {
    fn regions(shapes: &[Arc<Shape>]) -> Vec<Region<'_>> {
        shapes.iter().filter_map(|shape| shape.region()).collect()
    }
    let pieces = boolean::combine(operation, &regions(first), &regions(second));
    let model = first
        .iter()
        .chain(second)
        .find(|shape| shape.kind().is_area())?;
    (!pieces.is_empty()).then(|| model.with_geometry(Geometry::polygon(pieces)))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tracing {
    /// The least level that is solid, from 1.
    pub threshold: u8,
    /// In pixels.
    pub tolerance: f64,
    /// Whether the low levels are the solid ones, as with ink on paper.
    pub invert: bool,
}

impl Default for Tracing {
    fn default() -> Tracing {
        Tracing {
            threshold: 128,
            tolerance: 1.0,
            invert: false,
        }
    }
}

impl Tracing {
    /// The outline of an image's alpha or brightness, in its pixels with y down.
    pub fn apply(self, image: &Image) -> Geometry {
        let (mut levels, mut threshold) = (image.levels(), self.threshold.max(1));
        if self.invert {
            levels
                .pixels
                .iter_mut()
                .for_each(|level| *level = 255 - *level);
            threshold = 255 - (threshold - 1);
        }
        Geometry::Polygon(trace::trace(
            &levels.pixels,
            levels.width,
            threshold,
            self.tolerance,
        ))
    }

    /// The same for a backdrop, where it lies in the scene. None if it is missing or has no outline.
    pub fn of_backdrop(self, backdrop: &Backdrop, y_axis: YAxis) -> Option<Shape> {
        let (traced, bounds) = (
            self.apply(backdrop.picture.pixels.as_ref()?),
            backdrop.bounds(),
        );
        let placed = traced.outline().map(|p| match y_axis {
            YAxis::Down => point(bounds.min.x + p.x, bounds.min.y + p.y),
            YAxis::Up => point(bounds.min.x + p.x, bounds.max.y - p.y),
        });
        (!placed.is_empty()).then(|| Shape::new(Geometry::Polygon(placed)))
    }
}
