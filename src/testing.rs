//! Inputs made to be degenerate, and slow oracles in rational arithmetic.
//!
//! The unit tests and the tests in `tests/` share this file, so it names the crate from outside.

use fastrand::Rng;
use num_traits::{Signed, Zero};
use polylab::formats::{self, Format};
use polylab::geom::exact::{Rational, rational};
use polylab::geom::{FillRule, Location, Outline, Point, Vector, point};
use polylab::scene::Scene;

/// Runs a case for each seed. A failure prints the seed.
pub fn for_seeds(count: u64, case: impl Fn(&mut Rng)) {
    struct Seed(u64);
    impl Drop for Seed {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("failed at seed {}", self.0);
            }
        }
    }
    (0..count)
        .map(Seed)
        .for_each(|seed| case(&mut Rng::with_seed(seed.0)));
}

pub type Frame = fn(f64, f64) -> Point;

/// A lattice is full of shared vertices and collinear edges. All but the first of these round
/// it, which turns each coincidence into a miss by a last digit.
pub const FRAMES: [Frame; 6] = [
    point,
    |x, y| point(x * 0.1, y * 0.1),
    |x, y| point(612_345.1 + x * 0.3, 6_543_210.7 + y * 0.3),
    |x, y| point((x * 3.0 + y) * 1e-30 / 7.0, (y * 3.0 - x) * 1e-30 / 7.0),
    |x, y| point((x - 4.0) * 1e39 / 3.0, (y - 4.0) * 1e39 / 3.0),
    |x, y| point(x * 0.6 - y * 0.8, x * 0.8 + y * 0.6),
];

pub fn any_frame(rng: &mut Rng) -> Frame {
    FRAMES[rng.usize(..FRAMES.len())]
}

pub fn any_rule(rng: &mut Rng) -> FillRule {
    if rng.bool() {
        FillRule::EvenOdd
    } else {
        FillRule::NonZero
    }
}

pub fn lattice_point(rng: &mut Rng, frame: Frame) -> Point {
    frame(rng.i32(0..9).into(), rng.i32(0..9).into())
}

/// Rings that usually cross themselves, with up to `most` vertices each.
pub fn tangle(rng: &mut Rng, frame: Frame, most: usize) -> Outline {
    let rings = (0..rng.usize(1..3)).map(|_| {
        (0..rng.usize(3..=most))
            .map(|_| lattice_point(rng, frame))
            .collect()
    });
    Outline::from_pieces([rings.collect()])
}

/// A valid polygon, often with holes and several parts, whose rings run either way.
pub fn valid_polygon(rng: &mut Rng, frame: Frame) -> Outline {
    loop {
        let mut shell: Vec<Point> = (0..rng.usize(3..14))
            .map(|_| lattice_point(rng, point))
            .collect();
        shell.sort_by(|a, b| {
            (*a - point(3.9, 4.1))
                .degrees()
                .total_cmp(&(*b - point(3.9, 4.1)).degrees())
        });
        let mut pieces = vec![vec![shell]];
        let is_valid = |pieces: &Vec<Vec<Vec<Point>>>| {
            Outline::from_pieces(pieces.clone())
                .map(|p| frame(p.x, p.y))
                .validity()
                .is_valid()
        };
        for attempt in 0..24 {
            let (mut more, ring) = (
                pieces.clone(),
                (0..3).map(|_| lattice_point(rng, point)).collect(),
            );
            if attempt % 4 == 0 {
                more.push(vec![ring])
            } else {
                more[0].push(ring)
            }
            pieces = if is_valid(&more) { more } else { pieces };
        }
        pieces
            .iter_mut()
            .flatten()
            .filter(|_| rng.bool())
            .for_each(|ring| ring.reverse());
        if is_valid(&pieces) {
            return Outline::from_pieces(pieces).map(|p| frame(p.x, p.y));
        }
    }
}

/// A simple ring about (4, 4), long enough to have a tree of several levels.
pub fn blob(rng: &mut Rng, corners: usize) -> Outline {
    let mut radius = 3.0;
    let corner = |n: usize| {
        radius = (radius + (rng.f64() - 0.5) * 0.6f64).clamp(1.0, 4.0);
        point(4.0, 4.0) + Vector::at_degrees(n as f64 * 360.0 / corners as f64) * radius
    };
    Outline::from_ring((0..corners).map(corner).collect())
}

pub type Exact = [Rational; 2];

pub fn exactly(p: Point) -> Exact {
    [rational(p.x), rational(p.y)]
}

pub fn turn(a: &Exact, b: &Exact, c: &Exact) -> Rational {
    (&b[0] - &a[0]) * (&c[1] - &a[1]) - (&b[1] - &a[1]) * (&c[0] - &a[0])
}

pub fn exact_edges(outline: &Outline) -> Vec<(Exact, Exact)> {
    outline
        .edges()
        .map(|(a, b)| (exactly(a), exactly(b)))
        .collect()
}

pub fn exact_location(edges: &[(Exact, Exact)], rule: FillRule, p: &Exact) -> Location {
    let mut winding = 0;
    for (a, b) in edges {
        let between = |axis: usize| {
            (&a[axis]).min(&b[axis]) <= &p[axis] && &p[axis] <= (&a[axis]).max(&b[axis])
        };
        if between(1) {
            let side = turn(a, b, p);
            if side.is_zero() && between(0) {
                return Location::Boundary;
            }
            winding += i32::from(p[1] < b[1] && side.is_positive())
                - i32::from(p[1] < a[1] && side.is_negative());
        }
    }
    rule.location(winding)
}

pub fn scene(text: &str) -> Scene {
    formats::read(text.as_bytes(), &Default::default())
        .unwrap_or_else(|error| panic!("{error}: {text}"))
        .scene
}

pub fn outline(text: &str) -> Outline {
    scene(text).shapes()[0].geometry.outline().clone()
}

pub fn written(scene: &Scene, format: Format) -> String {
    String::from_utf8(
        formats::write(scene, format, &Default::default())
            .unwrap()
            .bytes,
    )
    .unwrap()
    .trim_end()
    .to_owned()
}

pub fn wkt(scene: &Scene) -> String {
    written(scene, Format::Wkt)
}

pub fn example(title: &str) -> Scene {
    polylab::store::example(
        polylab::store::EXAMPLES
            .iter()
            .position(|example| example.0 == title)
            .unwrap(),
    )
    .unwrap()
}
