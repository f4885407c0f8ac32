//! Rays from a point, and the region seen from it. Polygons and lines are walls.

use std::sync::Arc;

use crate::geom::cancel::checkpoint;
use crate::geom::query::ray::Ray;
use crate::geom::query::visible::Sight;
use crate::geom::{Circle, FillRule, Outline, Piece, Point, Rect, Region};
use crate::scene::{ClipWindow, Kind, Scene, ShapeId};

/// The least angle between rays, in degrees.
pub const FINEST_ANGLE: f64 = 0.001;

/// The angle between rays unless another is asked for, in degrees.
pub const DEFAULT_ANGLE: f64 = 15.0;

/// One ray, and what it met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cast {
    /// In degrees, from +x toward +y.
    pub angle: f64,
    /// The first wall within reach.
    pub hit: Option<Hit>,
}

/// Where a ray meets a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The place.
    pub at: Point,
    /// How far it is from the ray's start.
    pub distance: f64,
    /// Whose wall it is.
    pub shape: ShapeId,
}

/// How far one can see where there is no wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Horizon {
    /// This far in every direction.
    Reach(f64),
    /// To the sides of a rectangle.
    Within(Rect),
}

fn walls(scene: &Scene, position: usize) -> Option<&Outline> {
    let shape = &scene.shapes()[position];
    if shape.hidden || shape.kind() == Kind::Point {
        return None;
    }
    Some(shape.geometry.outline())
}

/// Casts a ray at each multiple of `every` degrees, once around.
pub fn cast(scene: &Scene, from: Point, every: f64, reach: f64) -> impl Iterator<Item = Cast> {
    // Rounded, so that a step of 0.1 gives 0.3.
    let angles = (0..).map(move |step| (f64::from(step) * every * 1e9).round() / 1e9);
    angles
        .take_while(|&angle| angle < 360.0)
        .map(move |angle| Cast {
            angle,
            hit: first_hit(scene, from, angle, reach),
        })
}

fn first_hit(scene: &Scene, from: Point, angle: f64, mut reach: f64) -> Option<Hit> {
    checkpoint();
    let ray = Ray::new(from, angle, scene.index().bounds());

    let mut first = None;
    let mut visit = |position: usize, reach: &mut f64| {
        if let Some(walls) = walls(scene, position)
            && let Some(at) = ray.first_hit(walls, reach)
        {
            first = Some(Hit {
                at,
                distance: *reach,
                shape: scene.ids()[position],
            });
        }
    };
    scene.index().search(&mut reach, &ray.cost(), &mut visit);
    first
}

/// The region seen from `eye`, as valid pieces.
pub fn visible(scene: &Scene, eye: Point, horizon: Horizon) -> Vec<Piece> {
    let limit = match horizon {
        Horizon::Reach(reach) => {
            let disc = Circle::new(eye, reach).polygon().clone();
            ClipWindow::Polygon(Arc::new(disc), FillRule::NonZero)
        }
        Horizon::Within(rect) if rect.has_area() => ClipWindow::Rect(rect),
        Horizon::Within(_) => return Vec::new(),
    };
    let bounds = limit.bounds().with(eye);
    let frame = bounds.grown(bounds.extent() / 4.0);
    if !frame.surrounds(Rect::at(eye)) {
        return Vec::new();
    }

    let sight = Sight::new(eye, frame);
    let mut unlimited = f64::INFINITY;
    let mut add = |position: usize, _: &mut f64| {
        checkpoint();
        if let Some(walls) = walls(scene, position) {
            sight.add(walls);
        }
    };
    scene
        .index()
        .search(&mut unlimited, &sight.cost(), &mut add);

    let seen = Outline::from_ring(sight.ring());
    limit.clip_region(Region::new(&seen, FillRule::NonZero))
}
