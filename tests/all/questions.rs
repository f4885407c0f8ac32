//! Rays, visibility and measures of whole scenes, each against a slow oracle.

use fastrand::Rng;
use polylab::geom::query::cross::each_meeting;
use polylab::geom::{Outline, Point, Rect, Vector, point};
use polylab::probe::rays::{self, Horizon};
use polylab::scene::{Geometry, Scene, Shape};

pub use crate::testing::plain_loop;
use crate::testing::{blob, even_odd, for_seeds, holds, lattice_point, tangle, valid};

/// A polygon and three segments, which may cross.
fn walls(rng: &mut Rng) -> Scene {
    let segments = (0..3).map(|_| vec![lattice_point(rng, point), lattice_point(rng, point)]);
    let lines = Outline::from_lines(segments);
    let corners = rng.usize(8..400);
    let polygon = if rng.bool() {
        tangle(rng, point, 5)
    } else {
        blob(rng, corners)
    };

    let shapes = [Geometry::Polygon(polygon), Geometry::Line(lines)].map(Shape::new);
    Scene::new(shapes, Default::default())
}

fn any_point(rng: &mut Rng) -> Point {
    point(rng.f64() * 8.0, rng.f64() * 8.0)
}

/// Every point where a segment meets a wall.
fn meetings(scene: &Scene, from: Point, to: Point) -> Vec<Point> {
    let mut found = Vec::new();
    for shape in scene.shapes() {
        each_meeting(from, to, shape.geometry.outline(), |at| found.push(at));
    }
    found
}

#[test]
fn the_visible_region_agrees_with_crossing_from_anywhere() {
    for_seeds(150, |rng| {
        let scene = walls(rng);
        // The lattice puts the eye on vertices and edges.
        let eye = if rng.bool() {
            lattice_point(rng, point)
        } else {
            any_point(rng)
        };
        let frame = Rect::new(point(-1.0, -1.0), point(9.0, 9.0));
        let seen = valid(rays::visible(&scene, eye, Horizon::Within(frame)));

        for _ in 0..60 {
            let p = any_point(rng);
            let is_clear = meetings(&scene, eye, p).iter().all(|&at| at == eye);
            assert_eq!(holds(even_odd(&seen), p), is_clear, "{p:?} from {eye:?}");
        }
    });
}

#[test]
fn a_ray_stops_at_the_nearest_of_all_its_meetings() {
    for_seeds(60, |rng| {
        let scene = walls(rng);
        let eye = any_point(rng);
        for (angle, hit) in rays::cast(&scene, eye, 15.0, 5.0) {
            let far = eye + Vector::at_degrees(angle) * 5.0;
            let distances = meetings(&scene, eye, far)
                .into_iter()
                .map(|at| eye.distance(at));
            let nearest = distances.fold(9.0, f64::min);
            assert!((hit.map_or(9.0, |hit| hit.distance) - nearest).abs() < 1e-9);
        }
    });
}

#[test]
fn a_small_shape_far_from_the_origin_keeps_its_measures() {
    let bounds = Rect::new(
        point(612_345.0, 6_543_210.0),
        point(612_345.25, 6_543_210.375),
    );
    let far = Shape::new(Geometry::ring(bounds.corners().to_vec()));
    assert_eq!(far.area(), 0.09375);
    assert_eq!(far.geometry.length(), 1.25);
    assert_eq!(far.centroid(), point(612_345.125, 6_543_210.187_5));
}
