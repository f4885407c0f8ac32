//! The overlay engine, made to stay valid in f64. The only file that names i_overlay.
//!
//! Coordinates are scaled by a power of two so that the largest has 53 bits, which makes every
//! point of the engine's integer grid an exact f64. Smaller coordinates have finer bits and are
//! rounded on the way in, so output points are mapped back to the input vertices that they came
//! from, except where that would make the result invalid.

use i_overlay::core::fill_rule::FillRule as EngineRule;
use i_overlay::core::overlay::{ContourDirection, IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use rustc_hash::FxHashMap;

use super::bundles::merge_bundles;
use super::operation::Operation;
use crate::geom::cancel::checkpoint;
use crate::geom::query::validation;
use crate::geom::{Chain, FillRule, Outline, Piece, Point, Rect, Region, point};

/// Rings that together wind around no point a negative number of times.
pub(crate) type Rings = Vec<Vec<Point>>;

/// Leaving one vertex on the grid can spoil its neighbour's edge, and so on along a sliver. After
/// this many rounds of that, all are left there.
const ATTEMPTS: u32 = 8;

/// In steps of the grid. Edges that crowd closer than this are merged.
const BUNDLE_WIDTH: f64 = 16384.0;

/// Valid pieces that cover the points around which the rings wind a positive number of times.
pub fn fill_positive(rings: &[Vec<Point>]) -> Vec<Piece> {
    overlay(rings, &[], OverlayRule::Subject, EngineRule::Positive)
}

pub(super) fn bounds(rings: &[impl AsRef<[Point]>]) -> Rect {
    Rect::enclosing(rings.iter().map(|ring| Rect::around(ring.as_ref())))
}

type GridPoint = (i64, i64);

struct Lattice {
    /// A power of two.
    scale: f64,
    /// The input vertices that are not on the grid, by the grid point that they went to.
    sources: FxHashMap<GridPoint, Point>,
}

impl Lattice {
    fn snap(&self, p: Point) -> GridPoint {
        (
            (p.x * self.scale).round_ties_even() as i64,
            (p.y * self.scale).round_ties_even() as i64,
        )
    }

    fn place(&self, (x, y): GridPoint) -> Point {
        point(x as f64 / self.scale, y as f64 / self.scale)
    }

    fn enter(&mut self, p: Point) -> Point {
        let snapped = self.snap(p);
        if self.place(snapped) != p {
            self.sources.entry(snapped).or_insert(p);
        }
        self.place(snapped)
    }

    fn leave(&self, shapes: &[Vec<Vec<IntPoint<i64>>>]) -> Vec<Piece> {
        let back = |p: &IntPoint<i64>| {
            self.sources
                .get(&(p.x, p.y))
                .copied()
                .unwrap_or_else(|| self.place((p.x, p.y)))
        };
        shapes
            .iter()
            .map(|rings| {
                rings
                    .iter()
                    .map(|ring| ring.iter().map(back).collect())
                    .collect()
            })
            .collect()
    }
}

/// Valid pieces of an operation on rings that enclose what they wind around.
pub(super) fn combine(
    operation: Operation,
    first: &[Vec<Point>],
    second: &[Vec<Point>],
) -> Vec<Piece> {
    let rule = match operation {
        Operation::Union => OverlayRule::Union,
        Operation::Intersection => OverlayRule::Intersect,
        Operation::Difference => OverlayRule::Difference,
        Operation::Xor => OverlayRule::Xor,
    };
    overlay(first, second, rule, EngineRule::NonZero)
}

/// Valid pieces that cover what the region's rule fills.
pub(super) fn fill(region: Region) -> Vec<Piece> {
    let chains = region.outline.chains();
    let rings: Vec<&[Point]> = chains.iter().map(Chain::vertices).collect();
    let rule = match region.rule {
        FillRule::EvenOdd => EngineRule::EvenOdd,
        FillRule::NonZero => EngineRule::NonZero,
    };
    overlay(&rings, &[], OverlayRule::Subject, rule)
}

fn overlay<R: AsRef<[Point]>>(
    subject: &[R],
    clip: &[R],
    rule: OverlayRule,
    fill: EngineRule,
) -> Vec<Piece> {
    checkpoint();
    let operands = [(subject, ShapeType::Subject), (clip, ShapeType::Clip)];
    let rings = operands
        .into_iter()
        .flat_map(|(rings, operand)| rings.iter().map(move |ring| (ring.as_ref(), operand)));
    let (rings, operands): (Vec<&[Point]>, Vec<ShapeType>) =
        rings.filter(|(ring, _)| !ring.is_empty()).unzip();
    let magnitude = bounds(&rings).magnitude();
    if magnitude < 1e-250 {
        return Vec::new();
    }
    let exponent = (magnitude.to_bits() >> 52) as i32 - 1023;
    let mut lattice = Lattice {
        scale: 2f64.powi(52 - exponent),
        sources: FxHashMap::default(),
    };
    let options = IntOverlayOptions {
        preserve_input_collinear: true,
        preserve_output_collinear: true,
        output_direction: ContourDirection::CounterClockwise,
        min_output_area: 0,
        ogc: true,
    };
    let entered = Outline::from_pieces(
        rings
            .iter()
            .map(|ring| vec![ring.iter().map(|&p| lattice.enter(p)).collect()]),
    );
    let entered = merge_bundles(&entered, BUNDLE_WIDTH / lattice.scale).unwrap_or(entered);
    let mut engine =
        Overlay::<i64>::new_custom(entered.vertex_count(), options, Default::default());
    for (ring, operand) in entered.chains().iter().zip(operands) {
        // On the grid already, so nothing is rounded.
        let whole =
            |p: &Point| IntPoint::new((p.x * lattice.scale) as i64, (p.y * lattice.scale) as i64);
        engine.add_path_iter(ring.vertices().iter().map(whole), operand);
    }
    drop(entered);
    let shapes = engine.overlay(rule, fill);
    let mut attempts = 0;
    loop {
        let pieces = lattice.leave(&shapes);
        let restored = lattice.sources.len();
        if restored == 0 {
            return pieces;
        }
        let outline = Outline::from_pieces(pieces);
        let found = validation::check(&outline, usize::MAX);
        if found.is_valid() {
            return outline.to_pieces();
        }
        for edge in found.problems.iter().flat_map(|problem| problem.edges) {
            let (a, b) = outline.edge(edge);
            for end in [a, b] {
                lattice.sources.remove(&lattice.snap(end));
            }
        }
        attempts += 1;
        if lattice.sources.len() == restored || attempts == ATTEMPTS {
            lattice.sources.clear();
        }
    }
}
