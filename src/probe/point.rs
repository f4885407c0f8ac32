//! One point, with the evidence for its verdict.

use std::cmp::Reverse;

use super::MAX_MARKS;
use super::locate::{holders, location, nearest_area};
use super::near_miss::{Corner, NearMiss, Owner};
use crate::geom::query::locate::{follow_ray, x_at};
use crate::geom::{Circle, Location, Point, Rect};
use crate::scene::{Geometry, Scene, Shape, ShapeId};

/// How many shapes get the full answer.
const MAX_ANSWERS: usize = 6;

/// Within this many pixels a shape is a neighbour.
const NEIGHBOURHOOD: f64 = 4.0;

/// Within this share of a pixel, a point is a hair off an edge. A mouse does not come so near by
/// chance, since it lands on the edge first.
const HAIR: f64 = 0.25;

/// How a point stands to one polygon.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// None for the polygon that is still being drawn.
    pub shape: Option<ShapeId>,
    /// The verdict.
    pub location: Location,
    /// How often the rings wind around the point.
    pub winding: i32,
    /// How many edges the ray toward +x crosses.
    pub crossings: usize,
    /// How far the nearest edge is.
    pub distance: f64,
}

/// A shape that is near a point, and has no [`Answer`]. It does not hold the point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbour {
    /// The shape.
    pub shape: ShapeId,
    /// How far its nearest edge is. Zero if it is a line or a point that the point is on.
    pub distance: f64,
}

/// Where the ray toward +x crosses an edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayMark {
    /// Its y is the point's.
    pub x: f64,
    /// Whether it is counted in one of the answers, rather than being another shape's.
    pub is_counted: bool,
}

/// How a point stands to a scene.
#[derive(Clone, Debug, PartialEq)]
pub struct PointReport {
    /// The point.
    pub at: Point,
    /// The verdict over all polygons.
    pub location: Location,
    /// For the front few of the shapes that hold the point or, if none does, for the nearest.
    pub answers: Vec<Answer>,
    /// How many shapes hold it.
    pub holders: usize,
    /// The first few crossings of the ray toward +x.
    pub marks: Vec<RayMark>,
    /// The other shapes within a few pixels, the nearest first.
    pub neighbours: Vec<Neighbour>,
    /// Whether there are more of those than are listed.
    pub has_more_neighbours: bool,
    /// The nearest edge that the point misses by too little to see.
    pub near_miss: Option<NearMiss>,
}

/// A polygon that gets the full answer.
struct Subject<'a> {
    id: Option<ShapeId>,
    shape: &'a Shape,
    location: Location,
}

/// Locates a point in a scene, and in a polygon that is being drawn in front of it. A point within
/// `tolerance` of an edge is on the boundary. `pixel` is the size of one in scene units.
pub fn probe(
    scene: &Scene,
    draft: Option<&Shape>,
    at: Point,
    tolerance: f64,
    pixel: f64,
) -> PointReport {
    let mut subjects = holding(scene, draft, at, tolerance);
    let mut report = PointReport {
        at,
        location: subjects.first().map_or(Location::Outside, |s| s.location),
        answers: Vec::new(),
        holders: subjects.len(),
        marks: Vec::new(),
        neighbours: Vec::new(),
        has_more_neighbours: false,
        near_miss: near_miss(scene, at, tolerance, HAIR * pixel),
    };

    subjects.truncate(MAX_ANSWERS);
    if subjects.is_empty() {
        subjects.extend(nearest(scene, draft, at));
    }
    for subject in &subjects {
        report.add_answer(subject);
    }
    report.add_neighbours(scene, tolerance, NEIGHBOURHOOD * pixel);

    let is_on_ray =
        |bounds: Rect| (bounds.min.y..=bounds.max.y).contains(&at.y) && at.x <= bounds.max.x;
    let stored = scene.visible(is_on_ray).rev();
    let others = (draft.map(|shape| (None, shape)).into_iter())
        .chain(stored.map(|(id, shape)| (Some(id), shape)))
        .filter(|(id, shape)| shape.kind().is_area() && subjects.iter().all(|s| s.id != *id));
    for (_, shape) in others.take(MAX_MARKS) {
        each_crossing(shape, at, |x, _| report.add_mark(x, false));
    }
    report
}

/// Those that the point is inside come first, and among equals the front one.
fn holding<'a>(
    scene: &'a Scene,
    draft: Option<&'a Shape>,
    at: Point,
    tolerance: f64,
) -> Vec<Subject<'a>> {
    let mut subjects = Vec::new();
    if let Some(shape) = draft {
        let location = location(shape, shape.wind(at), tolerance);
        if location != Location::Outside {
            subjects.push(Subject {
                id: None,
                shape,
                location,
            });
        }
    }

    for holder in holders(scene, at, tolerance).into_iter().rev() {
        subjects.push(Subject {
            id: Some(holder.shape),
            shape: &scene[holder.shape],
            location: holder.location,
        });
    }
    subjects.sort_by_key(|subject| Reverse(subject.location));
    subjects
}

/// What to answer for when nothing holds the point.
fn nearest<'a>(scene: &'a Scene, draft: Option<&'a Shape>, at: Point) -> Option<Subject<'a>> {
    let (id, shape) = match draft {
        Some(draft) => (None, draft),
        None => {
            let id = nearest_area(scene, at)?.shape;
            (Some(id), &*scene[id])
        }
    };
    Some(Subject {
        id,
        shape,
        location: Location::Outside,
    })
}

/// The nearest edge within `reach` that the point is not on. If the point is a vertex, the miss is
/// that vertex's.
fn near_miss(scene: &Scene, at: Point, tolerance: f64, reach: f64) -> Option<NearMiss> {
    let missed = scene.nearest(at, reach, |_, shape, reach| {
        let distance = shape.geometry.edge_distance(at, reach)?;
        (distance > tolerance).then_some(((), distance))
    })?;
    let own = scene.nearest(at, 0.0, |_, shape, reach| {
        shape.geometry.stored()?.nearest_vertex(at, reach, |_| true)
    });

    let owner = |id| Owner::stored(id, &scene[id]);
    let vertex = own.map_or_else(Corner::default, |own| owner(own.shape).corner(own.found));
    NearMiss::new(at, vertex, owner(missed.shape))
}

impl PointReport {
    fn add_neighbours(&mut self, scene: &Scene, tolerance: f64, reach: f64) {
        let at = self.at;
        loop {
            let next = scene.nearest(at, reach, |id, shape, reach| {
                let is_answered = self.answers.iter().any(|known| known.shape == Some(id));
                if is_answered || self.neighbours.iter().any(|known| known.shape == id) {
                    return None;
                }
                let distance = shape.geometry.edge_distance(at, reach)?;
                let is_holder = shape.kind().is_area()
                    && location(shape, shape.wind(at), tolerance) != Location::Outside;
                (!is_holder).then_some(((), distance))
            });
            let Some(next) = next else {
                return;
            };
            if self.neighbours.len() == MAX_ANSWERS {
                self.has_more_neighbours = true;
                return;
            }

            let is_on = next.distance <= tolerance;
            self.neighbours.push(Neighbour {
                shape: next.shape,
                distance: if is_on { 0.0 } else { next.distance },
            });
        }
    }

    fn add_answer(&mut self, subject: &Subject) {
        let geometry = &subject.shape.geometry;
        let mut answer = Answer {
            shape: subject.id,
            location: subject.location,
            winding: 0,
            crossings: 0,
            distance: geometry
                .edge_distance(self.at, f64::INFINITY)
                .unwrap_or(0.0),
        };
        each_crossing(subject.shape, self.at, |x, rise| {
            answer.crossings += 1;
            answer.winding += rise;
            self.add_mark(x, true);
        });
        self.answers.push(answer);
    }

    fn add_mark(&mut self, x: f64, is_counted: bool) {
        if self.marks.len() < MAX_MARKS {
            self.marks.push(RayMark { x, is_counted });
        }
    }
}

/// Visits the x of each crossing of the ray toward +x, with 1 if the edge runs toward +y, else -1.
pub fn each_crossing(shape: &Shape, at: Point, mut visit: impl FnMut(f64, i32)) {
    match &*shape.geometry {
        Geometry::Circle(circle) => each_circle_crossing(circle, at, visit),
        geometry => {
            follow_ray(geometry.outline(), at, &mut (), |a, b, rise| {
                visit(x_at(a, b, at.y), rise);
            });
        }
    }
}

fn each_circle_crossing(circle: &Circle, at: Point, mut visit: impl FnMut(f64, i32)) {
    let centre = circle.centre();
    let squared = circle.radius().powi(2) - (at.y - centre.y).powi(2);
    let half_chord = squared.max(0.0).sqrt();

    let is_inside = circle.locate(at) == Location::Inside;
    let passes_through = !is_inside && at.x < centre.x && half_chord > 0.0;
    if passes_through {
        visit(centre.x - half_chord, -1);
    }
    if passes_through || is_inside {
        visit(centre.x + half_chord, 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::point;
    use crate::testing::scene;

    const SQUARES: &str = "POLYGON((0 0,4 0,4 4,0 4,0 0)) POLYGON((2 0,6 0,6 4,2 4,2 0))";

    #[test]
    fn inside_one_polygon_comes_before_the_boundary_of_another() {
        let scene = scene(SQUARES);
        let report = probe(&scene, None, point(2.0, 1.0), 0.0, 0.01);
        assert_eq!((report.location, report.holders), (Location::Inside, 2));
        assert_eq!(report.answers[0].shape, Some(scene.ids()[0]));
    }

    #[test]
    fn outside_everything_the_nearest_polygon_answers() {
        let scene = scene(SQUARES);
        let report = probe(&scene, None, point(-3.0, 1.0), 0.0, 0.01);
        let answer = &report.answers[0];
        assert_eq!(answer.shape, Some(scene.ids()[0]));
        assert_eq!((answer.crossings, answer.distance), (2, 3.0));

        let counted = report.marks.iter().filter(|mark| mark.is_counted);
        assert_eq!((counted.count(), report.marks.len()), (2, 4));
    }
}
