//! Locating, crossing, validity and rays, each against a slow oracle.

use num_traits::{One, Signed, Zero};
use polylab::geom::cross::{self, Relation};
use polylab::geom::exact::{self, Rational};
use polylab::geom::grid::Grid;
use polylab::geom::inside_methods::{angle_sum, half_planes, quadrants};
use polylab::geom::locate::{RayCounter, follow_ray, wind};
use polylab::geom::predicates::{Meeting, intersection, meet, segment_distance};
use polylab::geom::validity::Fault;
use polylab::geom::{
    Chain, Circle, FillRule, Location, Outline, Point, Rect, Region, Role, Vector, VertexId, point,
};
use polylab::probe::rays::{self, Horizon};
use polylab::scene::{Geometry, Scene, Shape};

use crate::support::*;

#[test]
fn the_tree_and_the_grid_locate_as_rationals_do() {
    for_seeds(60, |rng| {
        let (frame, rule) = (any_frame(rng), any_rule(rng));
        let outline = tangle(rng, frame, 40);
        let (edges, grid) = (exact_edges(&outline), Grid::new(&outline));
        for _ in 0..30 {
            let p = frame(
                f64::from(rng.i32(-1..18)) / 2.0,
                f64::from(rng.i32(-1..18)) / 2.0,
            );
            let expected = exact_location(&edges, rule, &exactly(p));
            assert_eq!(wind(&outline, p).location(rule), expected);
            assert_eq!(grid.wind(p).location(rule), expected);
            assert_eq!(
                follow_ray(&outline, p, &mut (), |_, _, _| {}).location(rule),
                expected
            );
        }
    });
}

pub fn plain_loop(outline: &Outline, p: Point) -> Option<i32> {
    let mut counter = RayCounter::new(p);
    outline.edges().for_each(|(a, b)| _ = counter.count(a, b));
    (!counter.on_boundary).then_some(counter.winding)
}

#[test]
fn deep_trees_answer_as_a_plain_loop_after_edits() {
    for_seeds(12, |rng| {
        let mut outline = blob(rng, 5000);
        for _ in 0..20 {
            let index = if rng.bool() {
                rng.usize(..5000)
            } else {
                [0, 15, 16, 4999][rng.usize(..4)]
            };
            outline.swap_vertices(&mut [(
                VertexId::new(0, index),
                point(rng.f64() * 9.0, rng.f64() * 9.0),
            )]);
        }
        let grid = Grid::new(&outline);
        for _ in 0..200 {
            let vertex = outline.vertex(VertexId::new(0, rng.usize(..5000)));
            let p = point(
                if rng.bool() {
                    vertex.x
                } else {
                    rng.f64() * 9.0
                },
                if rng.bool() {
                    vertex.y
                } else {
                    rng.f64() * 9.0
                },
            );
            for counter in [wind(&outline, p), grid.wind(p)] {
                assert_eq!(
                    (!counter.on_boundary).then_some(counter.winding),
                    plain_loop(&outline, p)
                );
            }
            let nearest = outline
                .edges()
                .map(|(a, b)| segment_distance(a, b, p))
                .fold(f64::INFINITY, f64::min);
            assert_eq!(outline.nearest_edge(p, f64::INFINITY).unwrap().1, nearest);
        }
    });
}

#[test]
fn a_near_miss_says_by_how_much() {
    let (triangle, p) = (outline("POLYGON((0 0,1 3,-2 3,0 0))"), point(0.1, 0.3));
    assert_eq!(
        wind(&triangle, p).location(FillRule::EvenOdd),
        Location::Outside
    );
    assert!((triangle.nearest_edge(p, 1.0).unwrap().1 / 8.777083671441753e-18 - 1.0).abs() < 1e-9);
    let circle = Circle::new(point(0.0, 0.0), 0.5);
    assert_eq!(
        Circle::new(point(0.0, 0.0), 5.0).locate(point(3.0, 4.0)),
        Location::Boundary
    );
    assert_eq!(circle.locate(point(0.3, 0.4)), Location::Outside);
}

/// The location of each part between the places where the segment meets an edge.
fn exact_parts(outline: &Outline, rule: FillRule, p: Point, q: Point) -> Vec<Location> {
    let (edges, p, q) = (exact_edges(outline), exactly(p), exactly(q));
    let at = |t: &Rational| [0, 1].map(|axis| &p[axis] + (&q[axis] - &p[axis]) * t);
    let mut splits = vec![Rational::zero(), Rational::one()];
    for (a, b) in &edges {
        let (start, end) = (turn(a, b, &p), turn(a, b, &q));
        let axis = usize::from(p[0] == q[0]);
        match start == end {
            false => splits.extend(Some(&start / (&start - end)).filter(|t| {
                exact_location(&[(a.clone(), b.clone())], rule, &at(t)) == Location::Boundary
            })),
            true => splits.extend(
                [a, b]
                    .into_iter()
                    .filter(|v| turn(&p, &q, v).is_zero())
                    .map(|v| (&v[axis] - &p[axis]) / (&q[axis] - &p[axis])),
            ),
        }
    }
    splits.retain(|t| !t.is_negative() && *t <= Rational::one());
    splits.sort();
    splits.dedup();
    splits
        .windows(2)
        .map(|pair| {
            exact_location(
                &edges,
                rule,
                &at(&((&pair[0] + &pair[1]) / exact::rational(2.0))),
            )
        })
        .collect()
}

#[test]
fn a_segment_is_split_and_located_as_rationals_do() {
    for_seeds(90, |rng| {
        let (frame, rule) = (any_frame(rng), any_rule(rng));
        let outline = if rng.bool() {
            tangle(rng, frame, 7)
        } else {
            valid_polygon(rng, frame)
        };
        let (region, grid) = (Region::new(&outline, rule), Grid::new(&outline));
        for _ in 0..4 {
            let line: Vec<Point> = (0..3).map(|_| lattice_point(rng, frame)).collect();
            if line[0] == line[1] || line[1] == line[2] {
                continue;
            }
            let expected = [0, 1].map(|n| exact_parts(&outline, rule, line[n], line[n + 1]));
            assert_eq!(
                grid.crosses(region, line[0], line[1]),
                expected[0].contains(&Location::Inside)
            );
            let mut found = Vec::new();
            cross::split(&Chain::new(Role::Line, line), region, &mut (), |part| {
                found.push(part.location)
            });
            assert_eq!(found, expected.concat());
        }
    });
}

#[test]
fn the_grid_and_long_lines_cross_as_single_segments_do() {
    for_seeds(8, |rng| {
        let (outline, line) = (
            blob(rng, 2000),
            blob(rng, 700).map(|p| point(p.x * 0.7, p.y)),
        );
        let (region, grid) = (
            Region::new(&outline, FillRule::EvenOdd),
            Grid::new(&outline),
        );
        let by_segments: f64 = line
            .edges()
            .map(|(p, q)| cross::summarise(&[p, q], region).length_inside)
            .sum();
        assert!(
            (cross::summarise(line.chains()[0].points(), region).length_inside - by_segments).abs()
                < 1e-9
        );
        for _ in 0..500 {
            let [p, q] = [(); 2].map(|()| point(rng.f64() * 12.0 - 2.0, rng.f64() * 12.0 - 2.0));
            assert_eq!(
                grid.crosses(region, p, q),
                cross::summarise(&[p, q], region).relation().crosses()
            );
        }
    });
}

#[test]
fn relations_tell_touching_from_crossing() {
    let square = outline("POLYGON((2 2,8 2,8 6,2 6,2 2))");
    let relation = |line| {
        cross::summarise(
            outline(line).chains()[0].points(),
            Region::new(&square, FillRule::EvenOdd),
        )
        .relation()
    };
    let lines = [
        "LINESTRING(0 4,4 0)",
        "LINESTRING(3 2,9 2)",
        "LINESTRING(2 2,8 6)",
        "LINESTRING(0 3,5 3)",
        "LINESTRING(0 0,9 1)",
    ];
    assert_eq!(
        lines.map(relation),
        [
            Relation::Touches,
            Relation::Touches,
            Relation::Inside,
            Relation::Cuts,
            Relation::Outside
        ]
    );
}

#[test]
fn new_points_are_correctly_rounded() {
    for_seeds(1500, |rng| {
        let frame = any_frame(rng);
        let [p, q, a, b] = [(); 4].map(|()| lattice_point(rng, frame));
        if meet(p, q, a, b) == Meeting::Cross {
            let (found, expected) = (
                intersection(p, q, a, b),
                exact::along(p, q, &exact::fraction(p, q, a, b)),
            );
            assert!(
                found.distance(expected) <= Rect::at(expected).magnitude() * f64::EPSILON,
                "{found:?} for {expected:?}"
            );
        }
    });
}

#[test]
fn all_inside_methods_agree_wherever_they_apply() {
    for_seeds(300, |rng| {
        let frame = any_frame(rng);
        let outline = tangle(rng, frame, 5);
        let (region, p) = (
            Region::new(&outline, any_rule(rng)),
            lattice_point(rng, frame),
        );
        let expected = region.locate(p);
        assert_eq!(
            [angle_sum(region, p, &mut ()), quadrants(region, p, &mut ())],
            [expected; 2]
        );
        assert!(half_planes(region, p, &mut ()).is_none_or(|found| found == expected));
    });
    let applied = |text| {
        half_planes(
            Region::new(&outline(text), FillRule::EvenOdd),
            point(1.0, 1.0),
            &mut (),
        )
    };
    assert_eq!(
        [
            "POLYGON((0 0,4 0,4 4,0 4))",
            "POLYGON((0 0,4 0,2 2,4 4,0 4))"
        ]
        .map(applied),
        [Some(Location::Inside), None]
    );
}

#[test]
fn each_kind_of_problem_is_found_where_it_is() {
    let shell = "(0 0,8 0,8 8,0 8,0 0)";
    for (text, fault, x, y) in [
        (
            "POLYGON((0 0,6 6,6 -3,0 3,0 0))".to_owned(),
            Fault::Crossing,
            1.5,
            1.5,
        ),
        (
            "POLYGON((0 0,8 0,4 4,8 8,0 8,4 4,0 0))".to_owned(),
            Fault::SelfTouch,
            4.0,
            4.0,
        ),
        (
            "POLYGON((0 0,4 4,8 8,8 0,4 4,0 8,0 0))".to_owned(),
            Fault::Crossing,
            4.0,
            4.0,
        ),
        (
            format!("POLYGON({shell},(0 2,0 4,3 3,0 2))"),
            Fault::Overlap,
            0.0,
            2.0,
        ),
        (
            format!("POLYGON({shell},(9 1,11 1,9 3,9 1))"),
            Fault::HoleOutside,
            9.0,
            1.0,
        ),
        (
            format!("POLYGON({shell},(1 1,7 1,1 7,1 1),(2 2,3 2,2 3,2 2))"),
            Fault::NestedHoles,
            2.0,
            2.0,
        ),
        (
            format!("MULTIPOLYGON(({shell}),((2 2,3 2,2 3,2 2)))"),
            Fault::OverlappingParts,
            2.0,
            2.0,
        ),
        (
            format!("POLYGON({shell},(0 4,4 2,8 4,0 4))"),
            Fault::SplitInside,
            8.0,
            4.0,
        ),
        (
            "POLYGON((1 1,2 2,1 1))".to_owned(),
            Fault::TooFewPoints,
            1.0,
            1.0,
        ),
        (
            "POLYGON((0 0,4 0,4 0,4 4,0 0))".to_owned(),
            Fault::RepeatedVertex,
            4.0,
            0.0,
        ),
    ] {
        let problems = outline(&text).validity().problems.clone();
        assert!(
            problems.iter().any(|problem| problem.fault == fault
                && (problem.at == point(x, y) || fault == Fault::SplitInside)),
            "{text}: {problems:?}"
        );
    }
    assert!(
        outline(&format!("POLYGON({shell},(0 4,4 2,4 6,0 4))"))
            .validity()
            .problems
            .is_empty()
    );
}

#[test]
fn a_star_of_long_edges_is_checked_as_all_pairs_are() {
    for_seeds(10, |rng| {
        let tip = |n: usize| {
            point(0.0, 0.0)
                + Vector::at_degrees(n as f64 * 0.18)
                    * if n.is_multiple_of(2) { 100.0 } else { 1.0 }
        };
        let mut ring: Vec<Point> = (0..2000).map(tip).collect();
        if rng.bool() {
            let moved = rng.usize(900..997) * 2;
            ring[moved] = ring[moved + 2].lerp(ring[moved + 4], if rng.bool() { 0.0 } else { 0.5 });
        }
        let edge = |n: usize| (ring[n], ring[(n + 1) % 2000]);
        let clash =
            |i: usize, j: usize| meet(edge(i).0, edge(i).1, edge(j).0, edge(j).1) != Meeting::Apart;
        let expected = !(1790..2000).any(|i| (1..i - 1).any(|j| clash(i, j)));
        assert_eq!(
            Outline::from_ring(ring.clone()).validity().is_valid(),
            expected
        );
    });
}

fn walls(rng: &mut fastrand::Rng) -> Scene {
    let lines = Outline::from_lines(
        (0..3).map(|_| vec![lattice_point(rng, point), lattice_point(rng, point)]),
    );
    let corners = rng.usize(8..400);
    let polygon = if rng.bool() {
        tangle(rng, point, 5)
    } else {
        blob(rng, corners)
    };
    Scene::new(
        [Geometry::Polygon(polygon), Geometry::Line(lines)].map(Shape::new),
        Default::default(),
    )
}

#[test]
fn the_visible_region_agrees_with_crossing_from_anywhere() {
    for_seeds(150, |rng| {
        let scene = walls(rng);
        // The lattice puts the eye on vertices and edges.
        let eye = if rng.bool() {
            lattice_point(rng, point)
        } else {
            point(rng.f64() * 8.0, rng.f64() * 8.0)
        };
        let seen = Outline::from_pieces(rays::visible(
            &scene,
            eye,
            Horizon::Within(Rect::new(point(-1.0, -1.0), point(9.0, 9.0))),
        ));
        assert!(seen.validity().is_valid());
        for _ in 0..60 {
            let (p, mut is_clear) = (point(rng.f64() * 8.0, rng.f64() * 8.0), true);
            scene.shapes().iter().for_each(|shape| {
                cross::each_meeting(eye, p, shape.geometry.outline(), |at| is_clear &= at == eye)
            });
            assert_eq!(
                Region::new(&seen, FillRule::EvenOdd).locate(p) == Location::Inside,
                is_clear,
                "{p:?} from {eye:?}"
            );
        }
    });
}

#[test]
fn a_ray_stops_at_the_nearest_of_all_its_meetings() {
    for_seeds(60, |rng| {
        let (scene, eye) = (walls(rng), point(rng.f64() * 8.0, rng.f64() * 8.0));
        for (angle, hit) in rays::cast(&scene, eye, 15.0, 5.0) {
            let (far, mut nearest) = (eye + Vector::at_degrees(angle) * 5.0, 9.0f64);
            scene.shapes().iter().for_each(|shape| {
                cross::each_meeting(eye, far, shape.geometry.outline(), |at| {
                    nearest = nearest.min(eye.distance(at))
                })
            });
            assert!((hit.map_or(9.0, |hit| hit.distance) - nearest).abs() < 1e-9);
        }
    });
}

#[test]
fn a_small_shape_far_from_the_origin_keeps_its_measures() {
    let far = Shape::new(Geometry::ring(
        Rect::new(
            point(612_345.0, 6_543_210.0),
            point(612_345.25, 6_543_210.375),
        )
        .corners()
        .to_vec(),
    ));
    assert_eq!(
        (far.area(), far.geometry.length(), far.centroid()),
        (0.09375, 1.25, point(612_345.125, 6_543_210.187_5))
    );
}
