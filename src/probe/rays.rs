//! Rays from a point, and the region seen from it. Polygons and lines are walls.

use std::sync::Arc;

use crate::geom::ray::Ray;
use crate::geom::visible::Sight;
use crate::geom::{Circle, FillRule, Outline, Piece, Point, Rect, Region};
use crate::scene::{ClipWindow, Kind, Scene};

/// The least angle between rays, in degrees.
pub const FINEST_ANGLE: f64 = 0.001;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub at: Point,
    pub distance: f64,
    pub shape: usize,
}

fn walls(scene: &Scene, number: usize) -> Option<&Outline> {
    let shape = &scene.shapes()[number];
    (!shape.hidden && shape.kind() != Kind::Point).then(|| shape.geometry.outline())
}

/// The first hit within `reach` at each angle, from 0 along +x toward +y.
pub fn cast(
    scene: &Scene,
    from: Point,
    every: f64,
    reach: f64,
) -> impl Iterator<Item = (f64, Option<Hit>)> {
    let bounds = scene.index().bounds();
    // Rounded, so that a step of 0.1 gives 0.3.
    let angles = (0..)
        .map(move |step| (f64::from(step) * every * 1e9).round() / 1e9)
        .take_while(|&angle| angle < 360.0);
    angles.map(move |angle| {
        let (ray, mut reach, mut first) = (Ray::new(from, angle, bounds), reach, None);
        scene
            .index()
            .search(&mut reach, &ray.cost(), &mut |shape, reach| {
                if let Some(at) = walls(scene, shape).and_then(|walls| ray.first_hit(walls, reach))
                {
                    first = Some(Hit {
                        at,
                        distance: *reach,
                        shape,
                    });
                }
            });
        (angle, first)
    })
}

/// How far one can see where there is no wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Horizon {
    Reach(f64),
    Within(Rect),
}

/// The region seen from `eye`, as valid pieces.
pub fn visible(scene: &Scene, eye: Point, horizon: Horizon) -> Vec<Piece> {
    let limit = match horizon {
        Horizon::Reach(reach) => ClipWindow::Polygon(
            Arc::new(Circle::new(eye, reach).polygon().clone()),
            FillRule::NonZero,
        ),
        Horizon::Within(rect) if rect.has_area() => ClipWindow::Rect(rect),
        Horizon::Within(_) => return Vec::new(),
    };
    let bounds = limit.bounds().with(eye);
    let frame = bounds.grown(bounds.extent() / 4.0);
    if !frame.surrounds(Rect::at(eye)) {
        return Vec::new();
    }
    let (sight, mut unlimited) = (Sight::new(eye, frame), f64::INFINITY);
    scene
        .index()
        .search(&mut unlimited, &sight.cost(), &mut |shape, _| {
            if let Some(walls) = walls(scene, shape) {
                sight.add(walls);
            }
        });
    limit.clip_region(Region::new(
        &Outline::from_ring(sight.ring()),
        FillRule::NonZero,
    ))
}
