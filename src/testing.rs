//! Inputs made to be degenerate, and slow oracles in rational arithmetic.
//!
//! The unit tests and the tests in `tests/` share this file, so it names the crate from outside.

use fastrand::Rng;
use num_traits::{One, Signed, Zero};
use polylab::formats::{self, Format};
use polylab::geom::exact::{Rational, rational};
use polylab::geom::query::locate::RayCounter;
use polylab::geom::query::validation::validate;
use polylab::geom::{FillRule, Location, Outline, Piece, Point, Region, Vector, VertexId, point};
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

    for seed in (0..count).map(Seed) {
        case(&mut Rng::with_seed(seed.0));
    }
}

/// A mapping from the lattice to the plane.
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

/// One of [`FRAMES`].
pub fn any_frame(rng: &mut Rng) -> Frame {
    FRAMES[rng.usize(..FRAMES.len())]
}

/// One of the two fill rules.
pub fn any_rule(rng: &mut Rng) -> FillRule {
    if rng.bool() {
        FillRule::EvenOdd
    } else {
        FillRule::NonZero
    }
}

/// A point of the 9 × 9 lattice.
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
    let centre = point(3.9, 4.1);
    let place = |pieces: &[Piece]| Outline::from_pieces(pieces.to_vec()).map(|p| frame(p.x, p.y));
    let is_valid = |pieces: &[Piece]| validate(&place(pieces)).is_valid();

    loop {
        let mut shell: Vec<Point> = (0..rng.usize(3..14))
            .map(|_| lattice_point(rng, point))
            .collect();
        shell.sort_by(|&a, &b| (a - centre).degrees().total_cmp(&(b - centre).degrees()));

        let mut pieces = vec![vec![shell]];
        for attempt in 0..24 {
            let ring = (0..3).map(|_| lattice_point(rng, point)).collect();
            let mut more = pieces.clone();
            if attempt % 4 == 0 {
                more.push(vec![ring]);
            } else {
                more[0].push(ring);
            }
            if is_valid(&more) {
                pieces = more;
            }
        }

        for ring in pieces.iter_mut().flatten() {
            if rng.bool() {
                ring.reverse();
            }
        }
        if is_valid(&pieces) {
            return place(&pieces);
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

/// Forty points in and around the lattice, which are all but sure to miss every edge.
pub fn samples(rng: &mut Rng, frame: Frame) -> Vec<Point> {
    (0..40)
        .map(|_| frame(rng.f64() * 10.0 - 1.0, rng.f64() * 10.0 - 1.0))
        .collect()
}

/// The outline under the even-odd rule.
pub fn even_odd(outline: &Outline) -> Region<'_> {
    Region::new(outline, FillRule::EvenOdd)
}

/// Whether `p` is strictly inside.
pub fn holds(region: Region, p: Point) -> bool {
    region.locate(p) == Location::Inside
}

/// The pieces as an outline, which must be valid.
#[track_caller]
pub fn valid(pieces: Vec<Piece>) -> Outline {
    let outline = Outline::from_pieces(pieces);
    let validity = validate(&outline);
    assert!(validity.is_valid(), "{:?}", validity.problems);
    outline
}

/// The distance from `p` to the nearest edge.
pub fn distance_to(outline: &Outline, p: Point) -> f64 {
    let (_, distance) = outline.nearest_edge(p, f64::INFINITY).unwrap();
    distance
}

/// The winding number by a loop over all edges, or none on the boundary.
pub fn plain_loop(outline: &Outline, p: Point) -> Option<i32> {
    let mut counter = RayCounter::new(p);
    for (a, b) in outline.edges() {
        counter.count(a, b);
    }
    winding_off_boundary(counter)
}

/// A point in rationals.
pub type Exact = [Rational; 2];

/// A point's exact value.
pub fn exactly(p: Point) -> Exact {
    [rational(p.x), rational(p.y)]
}

/// Twice the signed area of the triangle.
pub fn turn(a: &Exact, b: &Exact, c: &Exact) -> Rational {
    (&b[0] - &a[0]) * (&c[1] - &a[1]) - (&b[1] - &a[1]) * (&c[0] - &a[0])
}

/// The start and the end of each edge, in rationals.
pub fn exact_edges(outline: &Outline) -> Vec<(Exact, Exact)> {
    outline
        .edges()
        .map(|(a, b)| (exactly(a), exactly(b)))
        .collect()
}

/// Where `p` lies, by a loop over all edges in rationals.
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

/// A blob of 5,000 corners with twenty of them moved, often at the ends of the tree's runs.
pub fn edited_blob(rng: &mut Rng) -> Outline {
    let mut outline = blob(rng, 5000);
    for _ in 0..20 {
        let index = if rng.bool() {
            rng.usize(..5000)
        } else {
            [0, 15, 16, 4999][rng.usize(..4)]
        };
        let to = point(rng.f64() * 9.0, rng.f64() * 9.0);
        outline.swap_vertices(&mut [(VertexId::new(0, index), to)]);
    }
    outline
}

/// A point that often shares a coordinate, or both, with a vertex of the first ring.
pub fn point_in_line_with(rng: &mut Rng, outline: &Outline) -> Point {
    let vertices = outline.chains()[0].vertices();
    let vertex = vertices[rng.usize(..vertices.len())];
    let [x, y] = [vertex.x, vertex.y].map(|own| if rng.bool() { own } else { rng.f64() * 9.0 });
    point(x, y)
}

/// The counter's winding number, or none on the boundary.
pub fn winding_off_boundary(counter: RayCounter) -> Option<i32> {
    (!counter.on_boundary).then_some(counter.winding)
}

/// A tangle to locate points in.
pub struct LocateCase {
    /// The rings.
    pub outline: Outline,
    frame: Frame,
    rule: FillRule,
}

impl LocateCase {
    /// A tangle in any frame, under either rule.
    pub fn new(rng: &mut Rng) -> LocateCase {
        let frame = any_frame(rng);
        let rule = any_rule(rng);
        LocateCase {
            outline: tangle(rng, frame, 40),
            frame,
            rule,
        }
    }

    /// Checks `wind` against rationals, at points of the lattice and halfway between them.
    pub fn check(&self, rng: &mut Rng, wind: impl Fn(Point) -> RayCounter) {
        let edges = exact_edges(&self.outline);
        for _ in 0..30 {
            let [x, y] = [(); 2].map(|()| f64::from(rng.i32(-1..18)) / 2.0);
            let p = (self.frame)(x, y);
            let expected = exact_location(&edges, self.rule, &exactly(p));
            assert_eq!(wind(p).location(self.rule), expected);
        }
    }
}

/// Gives `check` degenerate polygons, each with a few lines of two segments.
pub fn for_each_crossing_case(check: impl Fn(Region, [Point; 3])) {
    for_seeds(90, |rng| {
        let frame = any_frame(rng);
        let rule = any_rule(rng);
        let outline = if rng.bool() {
            tangle(rng, frame, 7)
        } else {
            valid_polygon(rng, frame)
        };
        for _ in 0..4 {
            let line = [(); 3].map(|()| lattice_point(rng, frame));
            if line[0] != line[1] && line[1] != line[2] {
                check(Region::new(&outline, rule), line);
            }
        }
    });
}

/// The location of each part between the places where the segment meets an edge, in rationals.
pub fn exact_parts(region: Region, p: Point, q: Point) -> Vec<Location> {
    let edges = exact_edges(region.outline);
    let [p, q] = [p, q].map(exactly);
    let at = |t: &Rational| [0, 1].map(|axis| &p[axis] + (&q[axis] - &p[axis]) * t);
    let axis = usize::from(p[0] == q[0]);

    let mut splits = vec![Rational::zero(), Rational::one()];
    for edge in &edges {
        let (a, b) = edge;
        let start = turn(a, b, &p);
        let end = turn(a, b, &q);
        if start == end {
            for v in [a, b] {
                if turn(&p, &q, v).is_zero() {
                    splits.push((&v[axis] - &p[axis]) / (&q[axis] - &p[axis]));
                }
            }
        } else {
            let t = &start / (&start - end);
            let location = exact_location(std::slice::from_ref(edge), region.rule, &at(&t));
            if location == Location::Boundary {
                splits.push(t);
            }
        }
    }
    splits.retain(|t| !t.is_negative() && *t <= Rational::one());
    splits.sort();
    splits.dedup();

    let locate_middle = |pair: &[Rational]| {
        let middle = (&pair[0] + &pair[1]) / rational(2.0);
        exact_location(&edges, region.rule, &at(&middle))
    };
    splits.windows(2).map(locate_middle).collect()
}

/// Reads text in any format.
pub fn scene(text: &str) -> Scene {
    formats::read(text.as_bytes(), &Default::default())
        .unwrap_or_else(|error| panic!("{error}: {text}"))
        .scene
}

/// The outline of the first shape in some text.
pub fn outline(text: &str) -> Outline {
    scene(text).shapes()[0].geometry.outline().clone()
}

/// A scene as text in a format, without the last line end.
pub fn written(scene: &Scene, format: Format) -> String {
    let output = formats::write(scene, format, &Default::default()).unwrap();
    let text = String::from_utf8(output.bytes).unwrap();
    text.trim_end().to_owned()
}

/// A scene as WKT.
pub fn wkt(scene: &Scene) -> String {
    written(scene, Format::Wkt)
}

/// The built-in example with this title.
pub fn example(title: &str) -> Scene {
    polylab::store::example(
        polylab::store::EXAMPLES
            .iter()
            .position(|example| example.title == title)
            .unwrap(),
    )
    .unwrap()
}
