//! The operations that make geometry.

use polylab::geom::boolean::{self, Operation};
use polylab::geom::chain::{ring_edges, signed_area};
use polylab::geom::clip_line::{clip_lines, cohen_sutherland, parametric};
use polylab::geom::clip_polygon::clip_polygon;
use polylab::geom::convex::convex_pieces;
use polylab::geom::cross::keep_within;
use polylab::geom::offset::{offset_region, outline_lines};
use polylab::geom::predicates::{Side, side};
use polylab::geom::region::area_of_valid;
use polylab::geom::simplify::simplify;
use polylab::geom::strip::{build_strip, triangles};
use polylab::geom::stroke::{Cap, Join, Stroke};
use polylab::geom::sutherland_hodgman::sutherland_hodgman;
use polylab::geom::trace::trace;
use polylab::geom::{FillRule, Location, Outline, Piece, Point, Rect, Region, point, vector};
use polylab::probe::rays::{Horizon, visible};

use crate::support::*;

fn even_odd(outline: &Outline) -> Region<'_> {
    Region::new(outline, FillRule::EvenOdd)
}

fn valid(pieces: Vec<Piece>) -> Outline {
    let outline = Outline::from_pieces(pieces);
    assert!(
        outline.validity().is_valid(),
        "{:?}",
        outline.validity().problems
    );
    outline
}

fn samples(rng: &mut fastrand::Rng, frame: Frame) -> Vec<Point> {
    (0..40)
        .map(|_| frame(rng.f64() * 10.0 - 1.0, rng.f64() * 10.0 - 1.0))
        .collect()
}

fn holds(region: Region, p: Point) -> bool {
    region.locate(p) == Location::Inside
}

#[test]
fn the_rectangle_clipper_keeps_the_area_that_sutherland_hodgman_does() {
    for_seeds(1200, |rng| {
        let frame = FRAMES[rng.usize(..3)];
        let subject = match rng.u8(..8) {
            0 => tangle(rng, frame, 6),
            1 => blob(rng, 600).map(|p| frame(p.x, p.y)),
            _ => valid_polygon(rng, frame),
        };
        let window = Rect::new(lattice_point(rng, frame), lattice_point(rng, frame));
        let kept = valid(clip_polygon(even_odd(&subject), window));
        let rings = even_odd(&subject).covered().left_turning_rings();
        let expected: f64 = rings
            .map(|ring| signed_area(&sutherland_hodgman(&ring, window, &mut ())))
            .sum();
        assert!(
            (area_of_valid(&kept) - expected).abs() < 1e-7,
            "{} for {expected}",
            area_of_valid(&kept)
        );
        assert!(kept.is_empty() || window.grown(1e-8).covers(kept.bounds()));
    });
}

#[test]
fn clipped_pieces_are_apart_and_keep_vertices_on_the_border() {
    let clip = |text, window| Outline::from_pieces(clip_polygon(even_odd(&outline(text)), window));
    let comb = clip(
        "POLYGON((0 0,9 0,9 8,6 8,6 3,3 3,3 8,0 8))",
        Rect::new(point(-1.0, 5.0), point(10.0, 10.0)),
    );
    assert_eq!(
        (
            comb.parts().count(),
            comb.vertex_count(),
            area_of_valid(&comb)
        ),
        (2, 8, 18.0)
    );
    let along = clip(
        "POLYGON((0 2,2 2,4 1,5 2,6 2,3 6))",
        Rect::new(point(0.0, 2.0), point(7.0, 3.0)),
    );
    assert!(along.vertices().any(|(_, p)| p == point(5.0, 2.0)));
}

#[test]
fn line_clippers_agree() {
    for_seeds(400, |rng| {
        let window = Rect::new(point(1.0, 2.0), lattice_point(rng, point)).with(point(2.0, 3.0));
        let line = Outline::from_lines([(0..rng.usize(2..60))
            .map(|_| lattice_point(rng, point))
            .collect()]);
        let length = |ends: Option<[Point; 2]>| ends.map_or(0.0, |[a, b]| a.distance(b));
        let lengths = [
            Outline::from_lines(clip_lines(&line, window)).length(),
            Outline::from_lines(keep_within(
                &line,
                even_odd(&Outline::from_ring(window.corners().to_vec())),
            ))
            .length(),
            line.edges()
                .map(|(a, b)| length(parametric(window, a, b, &mut ())))
                .sum(),
        ];
        let expected: f64 = line
            .edges()
            .map(|(a, b)| length(cohen_sutherland(window, a, b, &mut ())))
            .sum();
        assert!(
            lengths.iter().all(|found| (found - expected).abs() < 1e-9),
            "{lengths:?} for {expected}"
        );
    });
}

#[test]
fn booleans_are_valid_and_cover_what_they_should() {
    for_seeds(400, |rng| {
        let frame = any_frame(rng);
        let (first, second) = (tangle(rng, frame, 6), valid_polygon(rng, frame));
        let (a, b, operation) = (
            Region::new(&first, any_rule(rng)),
            Region::new(&second, any_rule(rng)),
            Operation::ALL[rng.usize(..4)],
        );
        let result = valid(boolean::combine(operation, &[a], &[b]));
        for p in samples(rng, frame) {
            let (in_a, in_b) = (holds(a, p), holds(b, p));
            assert_eq!(
                holds(even_odd(&result), p),
                [in_a | in_b, in_a & in_b, in_a & !in_b, in_a ^ in_b][operation as usize]
            );
        }
    });
}

#[test]
fn a_surviving_vertex_comes_back_bit_for_bit() {
    let (fine, coarse) = (
        outline("POLYGON((0.1 0.001,900 0.3,0.007 700))"),
        outline("POLYGON((500 -5,1000 -5,1000 5,500 5))"),
    );
    let union = valid(boolean::combine(
        Operation::Union,
        &[even_odd(&fine)],
        &[even_odd(&coarse)],
    ));
    assert!(
        [point(0.1, 0.001), point(0.007, 700.0)]
            .iter()
            .all(|kept| union.vertices().any(|(_, p)| p == *kept))
    );
}

/// The corners of two convex pieces' union, if they share a side and it is convex.
fn merged_size(first: &[Point], second: &[Point]) -> Option<usize> {
    let shared = ring_edges(first).find(|&(a, b)| ring_edges(second).any(|edge| edge == (b, a)))?;
    let from = |piece: &[Point], start| -> Vec<Point> {
        piece
            .iter()
            .cycle()
            .skip_while(|&&p| p != start)
            .take(piece.len() - 1)
            .copied()
            .collect()
    };
    let ring = [from(first, shared.1), from(second, shared.0)].concat();
    let turns = (0..ring.len()).map(|n| {
        side(
            ring[n],
            ring[(n + 1) % ring.len()],
            ring[(n + 2) % ring.len()],
        )
    });
    turns
        .clone()
        .all(|turn| turn != Side::Right)
        .then(|| turns.filter(|&turn| turn == Side::Left).count())
}

#[test]
fn convex_pieces_are_convex_small_and_cover_the_polygon() {
    for_seeds(300, |rng| {
        let (frame, most) = (any_frame(rng), rng.usize(3..9));
        let whole = valid_polygon(rng, frame);
        let pieces = convex_pieces(even_odd(&whole), most);
        for piece in &pieces {
            let turns_left = |n: usize| {
                side(
                    piece[n],
                    piece[(n + 1) % piece.len()],
                    piece[(n + 2) % piece.len()],
                ) == Side::Left
            };
            assert!(piece.len() <= most && (0..piece.len()).all(turns_left));
        }
        for (number, first) in pieces.iter().enumerate() {
            assert!(
                pieces[..number]
                    .iter()
                    .all(|second| merged_size(first, second).is_none_or(|size| size > most))
            );
        }
        for p in samples(rng, frame) {
            let holders = pieces
                .iter()
                .filter(|piece| ring_edges(piece).all(|(a, b)| side(a, b, p) == Side::Left))
                .count();
            assert_eq!(holders, usize::from(holds(even_odd(&whole), p)));
        }
    });
    assert_eq!(
        convex_pieces(even_odd(&outline("POLYGON((0 0,4 0,4 2,2 2,2 4,0 4))")), 8).len(),
        2
    );
}

#[test]
fn simplifying_stays_near_and_valid() {
    for_seeds(300, |rng| {
        let whole = if rng.bool() {
            valid_polygon(rng, point)
        } else {
            blob(rng, 300)
        };
        let tolerance = rng.f64() * 3.0;
        let simple = valid(simplify(&whole, tolerance).to_pieces());
        assert!(
            whole
                .vertices()
                .all(|(_, p)| simple.nearest_edge(p, tolerance).is_some())
        );
        assert!(
            simple
                .vertices()
                .all(|(_, p)| whole.nearest_vertex(p, 0.0, |_| true).is_some())
        );
        assert!(whole.vertex_count() < 300 || tolerance < 0.5 || simple.vertex_count() < 100);
    });
}

#[test]
fn a_round_offset_holds_what_is_within_the_distance() {
    for_seeds(200, |rng| {
        let whole = if rng.u8(..4) > 0 {
            valid_polygon(rng, point)
        } else {
            blob(rng, 900)
        };
        let (distance, line) = (
            rng.f64() * 3.0 - 1.0,
            Outline::from_lines([whole.chains()[0].vertices().to_vec()]),
        );
        let (grown, outlined) = (
            valid(offset_region(even_odd(&whole), distance, Join::Round)),
            valid(outline_lines(&line, distance, Join::Round, Cap::Round)),
        );
        for p in samples(rng, point) {
            let signed = whole.nearest_edge(p, f64::INFINITY).unwrap().1
                * if holds(even_odd(&whole), p) {
                    -1.0
                } else {
                    1.0
                };
            for (result, away) in [
                (&grown, signed),
                (&outlined, line.nearest_edge(p, f64::INFINITY).unwrap().1),
            ] {
                assert!(
                    (away - distance).abs() < 0.01
                        || holds(even_odd(result), p) == (away < distance),
                    "{p:?} is {away} away, for {distance}"
                );
            }
        }
    });
    let square = outline("POLYGON((0 0,4 0,4 4,0 4))");
    assert_eq!(
        [Join::Miter, Join::Bevel].map(|join| area_of_valid(&valid(offset_region(
            even_odd(&square),
            1.0,
            join
        )))),
        [36.0, 34.0]
    );
}

/// What an offset sweeps, as one rectangle for each edge and one wedge for each corner that opens.
fn swept_pieces(ring: &[Point], distance: f64, join: Join) -> Vec<Outline> {
    let outward = |a: Point, b: Point| -(b - a).left() / a.distance(b) * distance;
    let mut pieces = Vec::new();
    for ((a, b), (_, c)) in ring_edges(ring).zip(ring_edges(ring).skip(1).chain(ring_edges(ring))) {
        let (first, second) = (outward(a, b), outward(b, c));
        pieces.push(vec![a, b, b + first, a + first]);
        if (b - a).cross(c - b) * distance > 0.0 {
            let miter = (first + second) / (1.0 + first.dot(second) / distance.powi(2));
            let tip = (join == Join::Miter && miter.length() <= 4.0 * distance.abs())
                .then_some(b + miter);
            pieces.push(
                [b, b + first]
                    .into_iter()
                    .chain(tip)
                    .chain([b + second])
                    .collect(),
            );
        }
    }
    pieces.into_iter().map(Outline::from_ring).collect()
}

#[test]
fn a_crowded_miter_or_bevel_offset_covers_what_its_edges_sweep() {
    for_seeds(24, |rng| {
        let (corners, join) = (
            rng.usize(20..400),
            [Join::Miter, Join::Bevel][rng.usize(..2)],
        );
        let (whole, distance) = (blob(rng, corners), rng.f64() * 2.0 - 0.7);
        let result = valid(offset_region(even_odd(&whole), distance, join));
        let pieces = swept_pieces(whole.chains()[0].vertices(), distance, join);
        for p in (0..8).flat_map(|_| samples(rng, point)) {
            let is_swept = pieces.iter().any(|piece| holds(even_odd(piece), p));
            assert_eq!(
                holds(even_odd(&result), p),
                if is_swept {
                    distance > 0.0
                } else {
                    holds(even_odd(&whole), p)
                }
            );
        }
        assert!(
            result
                .chains()
                .iter()
                .all(|ring| signed_area(ring.vertices()).abs() > 1e-12),
            "a seam is left"
        );
    });
}

#[test]
fn a_crowd_is_united_as_it_would_be_all_at_once() {
    for_seeds(30, |rng| {
        let frame = FRAMES[rng.usize(..3)];
        let shapes: Vec<Outline> = (0..60)
            .map(|_| Outline::from_ring((0..3).map(|_| lattice_point(rng, frame)).collect()))
            .collect();
        let regions: Vec<Region> = shapes.iter().map(even_odd).collect();
        let rings: Vec<_> = regions
            .iter()
            .flat_map(|region| region.covered().left_turning_rings())
            .collect();
        let (united, at_once) = (
            valid(boolean::combine(Operation::Union, &regions, &[])),
            valid(boolean::fill_positive(&rings)),
        );
        assert!((area_of_valid(&united) - area_of_valid(&at_once)).abs() < 1e-7);
        assert!(
            united.chains().len() <= at_once.chains().len(),
            "a seam is left"
        );
        let parts = Outline::from_pieces(rings.into_iter().map(|ring| vec![ring]));
        let filled = valid(boolean::fill(Region::new(&parts, FillRule::NonZero)));
        assert!((area_of_valid(&filled) - area_of_valid(&at_once)).abs() < 1e-7);
        let points =
            Outline::from_points(samples(rng, point).into_iter().chain(samples(rng, point)));
        let discs = valid(outline_lines(&points, 2.5, Join::Round, Cap::Round));
        for p in samples(rng, |x, y| point(x * 1.5 - 2.0, y * 1.5 - 2.0)) {
            let away = points.nearest_edge(p, f64::INFINITY).unwrap().1;
            assert!((away - 2.5).abs() < 0.01 || holds(even_odd(&discs), p) == (away < 2.5));
        }
    });
}

#[test]
fn a_line_that_retraces_itself_has_a_plain_outline() {
    for_seeds(40, |rng| {
        let along: Vec<f64> = (0..rng.usize(6..60))
            .map(|_| rng.i32(0..80).into())
            .collect();
        let line = Outline::from_lines([along.iter().map(|k| point(0.07 * k, 0.03 * k)).collect()]);
        let outlined = valid(outline_lines(&line, 1.0, Join::Bevel, Cap::Butt));
        assert!((area_of_valid(&outlined) - 2.0 * line.bounds().size().length()).abs() < 1e-8);
        assert!(outlined.vertex_count() <= 4 * along.len());
    });
}

#[test]
fn a_flat_cap_faces_along_the_last_edge_however_short() {
    let mut line: Vec<Point> = (0..100)
        .map(|n| point(f64::from(n), f64::from(n * n) * 1e-3))
        .collect();
    line.push(line[99] + vector(0.0, 1e-3));
    let outlined = valid(outline_lines(
        &Outline::from_lines([line.clone()]),
        10.0,
        Join::Round,
        Cap::Square,
    ));
    assert!(holds(even_odd(&outlined), line[100] + vector(9.9, 9.9)));
}

#[test]
fn sizes_far_apart_lose_nothing() {
    assert_eq!(
        convex_pieces(even_odd(&outline("POLYGON((0 0,4e-60 0,0 4e-60))")), 8).len(),
        1
    );
    let room = scene("POLYGON((0 0,4 0,4 4,0 4))");
    assert_eq!(
        area_of_valid(&valid(visible(
            &room,
            point(2.0, 1.0),
            Horizon::Reach(1e30)
        ))),
        16.0
    );
}

#[test]
fn a_strip_keeps_its_width_through_any_corner() {
    for_seeds(300, |rng| {
        // Few lattice points give repeats, reversals, loops and segments shorter than the width.
        let line: Vec<Point> = (0..rng.usize(1..7))
            .map(|_| point(rng.i32(2..6).into(), rng.i32(2..6).into()))
            .collect();
        let (width, mut strip) = (0.2 + rng.f64() * 3.0, Vec::new());
        build_strip(
            &line,
            Stroke {
                width,
                join: Join::Round,
                cap: Cap::Round,
            },
            &mut strip,
        );
        assert!(strip.iter().all(|vertex| vertex.at.in_range()
            && vertex.u.is_finite()
            && (0.0..=1.0).contains(&vertex.v)));
        let centre = Outline::from_lines([[&line[..1], &line[..]].concat()]);
        for p in samples(rng, point) {
            let covers = |corners: [Point; 3]| {
                even_odd(&Outline::from_ring(corners.to_vec())).locate(p) != Location::Outside
            };
            let away = centre.nearest_edge(p, f64::INFINITY).unwrap().1;
            let is_covered =
                triangles(&strip).any(|(_, corners)| covers(corners.map(|corner| corner.at)));
            assert!(
                (away - width / 2.0).abs() < 0.01 || is_covered == (away < width / 2.0),
                "{p:?} by {line:?}"
            );
        }
    });
    let mut strip = Vec::new();
    build_strip(
        &[point(0.0, 0.0), point(4.0, 0.0), point(4.0, 3.0)],
        Stroke {
            width: 2.0,
            join: Join::Miter,
            cap: Cap::Butt,
        },
        &mut strip,
    );
    let listed: Vec<[f64; 4]> = strip
        .iter()
        .map(|vertex| [vertex.at.x, vertex.at.y, vertex.u, vertex.v])
        .collect();
    assert_eq!(
        listed,
        [
            [0., 1., 0., 0.],
            [0., -1., 0., 1.],
            [3., 1., 4., 0.],
            [5., -1., 4., 1.],
            [3., 3., 7., 0.],
            [5., 3., 7., 1.]
        ]
    );
}

#[test]
fn a_trace_of_noise_is_valid_and_holds_just_the_solid_centres() {
    for_seeds(100, |rng| {
        let levels: Vec<u8> = (0..12 * 9)
            .map(|_| [0, 127, 128, 255, rng.u8(..)][rng.usize(..5)])
            .collect();
        let traced = valid(trace(&levels, 12, 128, 0.0).to_pieces());
        for (index, level) in levels.iter().enumerate() {
            assert_eq!(
                holds(
                    even_odd(&traced),
                    point((index % 12) as f64 + 0.5, (index / 12) as f64 + 0.5)
                ),
                *level >= 128
            );
        }
        valid(trace(&levels, 12, 128, 1.5).to_pieces());
        let blocks: Vec<u8> = (0..24 * 18)
            .map(|at| levels[at / 48 * 12 + at % 24 / 2] / 128 * 255)
            .collect();
        valid(trace(&blocks, 24, 128, 0.0).to_pieces());
    });
    let tile = trace(&[255; 16 * 8], 16, 128, 1.0);
    assert_eq!(
        (tile.vertex_count(), even_odd(&tile).covered().area()),
        (4, 128.0)
    );
}

#[test]
fn a_ring_folded_many_times_along_one_line_is_filled_and_keeps_its_body() {
    for_seeds(24, |rng| {
        let (jitter, zigzag) = ([0.0, 1e-14, 1e-13, 1e-12][rng.usize(..4)], rng.bool());
        let on_line = |along: f64| point(1.0 + along, 2.0 + along * 0.7312);
        let mut ring = vec![on_line(10.0), point(11.0, 2.0), on_line(0.0)];
        for number in 0..rng.usize(20..150) {
            let p = on_line(if zigzag {
                (number % 2) as f64 * 10.0
            } else {
                rng.f64() * 10.0
            });
            ring.push(point(p.x + jitter * rng.f64(), p.y + jitter * rng.f64()));
        }
        let outline = Outline::from_ring(ring);
        let filled = Outline::from_pieces(boolean::fill(Region {
            outline: &outline,
            rule: FillRule::EvenOdd,
        }));
        assert!(filled.validity().is_valid());
        assert!((area_of_valid(&filled) - 36.56).abs() < 1e-8);
    });
}
