//! One point, with the evidence for its verdict.

use super::MARKS_KEPT;
use super::locator::nearest_area;
use crate::geom::locate::{follow_ray, x_at};
use crate::geom::{Location, Point, Rect};
use crate::scene::{Geometry, Scene, Shape};

/// How many shapes get the full answer.
const ANSWERS_KEPT: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// None for the polygon that is still being drawn.
    pub shape: Option<usize>,
    pub location: Location,
    pub winding: i32,
    /// Of the ray toward +x.
    pub crossings: usize,
    /// To the nearest edge.
    pub distance: f64,
}

/// Where the ray toward +x crosses an edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayMark {
    pub x: f64,
    /// 1 if the edge runs toward +y, else -1.
    pub rise: i32,
    /// Whether it is counted in one of the answers, rather than being another shape's.
    pub answers: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PointReport {
    pub at: Point,
    /// Over all polygons.
    pub location: Location,
    /// For the front few of the shapes that hold the point or, if none does, for the nearest.
    pub answers: Vec<Answer>,
    /// How many shapes hold it.
    pub holders: usize,
    pub marks: Vec<RayMark>,
}

/// A point within `tolerance` of an edge is on the boundary.
pub fn probe(scene: &Scene, draft: Option<&Shape>, at: Point, tolerance: f64) -> PointReport {
    let locate = |shape: &Shape| match tolerance > 0.0
        && shape.geometry.nearest_edge(at, tolerance).is_some()
    {
        true => Location::Boundary,
        false => shape.locate(at),
    };
    let areas = |wanted: &dyn Fn(Rect) -> bool| {
        let stored = scene
            .visible(wanted)
            .rev()
            .map(|(number, shape)| (Some(number), shape));
        draft
            .map(|shape| (None, shape))
            .into_iter()
            .chain(stored)
            .filter(|(_, shape)| shape.kind().is_area())
            .collect::<Vec<_>>()
    };
    let near = Rect::at(at).grown(tolerance * 2.0);
    let located = areas(&|bounds| bounds.meets(near))
        .into_iter()
        .map(|(number, shape)| (number, shape, locate(shape)));
    let mut subjects: Vec<_> = located
        .filter(|found| found.2 != Location::Outside)
        .collect();
    subjects.sort_by_key(|found| std::cmp::Reverse(found.2));
    let (holders, location) = (
        subjects.len(),
        subjects.first().map_or(Location::Outside, |found| found.2),
    );
    subjects.truncate(ANSWERS_KEPT);
    if subjects.is_empty() {
        let nearest = || {
            nearest_area(scene, at)
                .map(|(number, _)| (Some(number), &*scene.shapes()[number], Location::Outside))
        };
        subjects.extend(
            draft
                .map(|shape| (None, shape, Location::Outside))
                .or_else(nearest),
        );
    }
    let mut marks = Vec::new();
    let mut mark = |x, rise, answers| {
        marks.extend((marks.len() < MARKS_KEPT).then_some(RayMark { x, rise, answers }))
    };
    let answers: Vec<Answer> = subjects
        .iter()
        .map(|&(number, shape, location)| {
            let (mut crossings, mut winding) = (0, 0);
            each_crossing(shape, at, |x, rise| {
                (crossings, winding) = (crossings + 1, winding + rise);
                mark(x, rise, true);
            });
            let distance = shape
                .geometry
                .nearest_edge(at, f64::INFINITY)
                .map_or(0.0, |found| found.1);
            Answer {
                shape: number,
                location,
                winding,
                crossings,
                distance,
            }
        })
        .collect();
    let on_ray =
        areas(&|bounds| bounds.min.y <= at.y && at.y <= bounds.max.y && at.x <= bounds.max.x);
    let others = on_ray
        .into_iter()
        .filter(|(number, _)| answers.iter().all(|answer| answer.shape != *number));
    others
        .take(MARKS_KEPT)
        .for_each(|(_, shape)| each_crossing(shape, at, |x, rise| mark(x, rise, false)));
    PointReport {
        at,
        location,
        answers,
        holders,
        marks,
    }
}

/// Visits the x and the direction of each crossing of the ray toward +x.
pub fn each_crossing(shape: &Shape, at: Point, mut visit: impl FnMut(f64, i32)) {
    let Geometry::Circle(circle) = &*shape.geometry else {
        follow_ray(shape.geometry.outline(), at, &mut (), |a, b, rise| {
            visit(x_at(a, b, at.y), rise)
        });
        return;
    };
    let (centre, radius) = (circle.centre(), circle.radius());
    let half_chord = (radius * radius - (at.y - centre.y).powi(2))
        .max(0.0)
        .sqrt();
    let is_inside = circle.locate(at) == Location::Inside;
    let passes_through = !is_inside && at.x < centre.x && half_chord > 0.0;
    if passes_through {
        visit(centre.x - half_chord, -1);
    }
    if passes_through || is_inside {
        visit(centre.x + half_chord, 1);
    }
}
