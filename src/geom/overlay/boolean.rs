//! Union, intersection, difference and xor that stay valid in f64. The only file that names i_overlay.
//!
//! Coordinates are scaled by a power of two so that the largest has 53 bits, which makes every
//! point of the engine's integer grid an exact f64. Smaller coordinates have finer bits and are
//! rounded on the way in, so output points are mapped back to the input vertices that they came
//! from, except where that would make the result invalid.

use std::borrow::Cow;

use i_overlay::core::fill_rule::FillRule as EngineRule;
use i_overlay::core::overlay::{ContourDirection, IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use rustc_hash::FxHashMap;

use super::bundles;
use super::crowds::{self, Rings};
use crate::geom::cancel::checkpoint;
use crate::geom::clip::sutherland_hodgman::sutherland_hodgman;
use crate::geom::query::validation;
use crate::geom::{Chain, FillRule, Outline, Piece, Point, Rect, Region, point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Union,
    Intersection,
    Difference,
    Xor,
}

impl Operation {
    pub const ALL: [Operation; 4] = [
        Operation::Union,
        Operation::Intersection,
        Operation::Difference,
        Operation::Xor,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Operation::Union => "union",
            Operation::Intersection => "intersection",
            Operation::Difference => "difference",
            Operation::Xor => "xor",
        }
    }
}

/// All that `first` covers against all that `second` covers, as valid pieces whose shells turn left.
pub fn combine(operation: Operation, first: &[Region], second: &[Region]) -> Vec<Piece> {
    let shapes = |regions: &[Region]| {
        regions
            .iter()
            .map(|region| region.covered().left_turning_rings().collect())
            .collect()
    };
    combine_shapes(operation, [shapes(first), shapes(second)])
}

fn combine_shapes(operation: Operation, operands: [Vec<Rings>; 2]) -> Vec<Piece> {
    let mut was_crowded = false;
    let [first, second] = operands.map(|shapes| {
        let thinned = crowds::thinned(&shapes).inspect(|_| was_crowded = true);
        thinned.unwrap_or_else(|| shapes.into_iter().flatten().collect())
    });
    let pieces = combine_rings(operation, &first, &second);
    // A seam here is only as wide as rounding.
    if was_crowded {
        crowds::without_seams(pieces, 4.0 * f64::EPSILON, f64::INFINITY)
    } else {
        pieces
    }
}

/// Each part's rings, if the parts are many, valid alone and all turn the same way.
fn like_parts(outline: &Outline) -> Option<Vec<Rings>> {
    outline.parts().nth(32)?;
    let turns_left = outline.chains()[0].turns_left();
    let rings = |part: &[Chain]| {
        let alone = Outline::new(part.to_vec());
        let covered = Region::new(&alone, FillRule::NonZero)
            .as_stored()
            .filter(|_| part[0].turns_left() == turns_left)?;
        Some(covered.left_turning_rings().collect())
    };
    outline.parts().map(rings).collect()
}

/// The same for rings that enclose what they wind around.
pub fn combine_rings(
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
    let matters = match operation {
        Operation::Intersection if first.is_empty() || second.is_empty() => return Vec::new(),
        Operation::Intersection => bounds(first).clamp_rect(bounds(second)),
        Operation::Difference => bounds(first),
        Operation::Union | Operation::Xor => {
            return overlay(first, second, rule, EngineRule::NonZero);
        }
    };
    overlay(
        &cut_down(first, matters),
        &cut_down(second, matters),
        rule,
        EngineRule::NonZero,
    )
}

pub(super) fn bounds(rings: &[impl AsRef<[Point]>]) -> Rect {
    Rect::enclosing(rings.iter().map(|ring| Rect::around(ring.as_ref())))
}

/// Rings that wind the same around all that `matters`, but do not reach so far as to coarsen the grid.
fn cut_down(rings: &[Vec<Point>], matters: Rect) -> Cow<'_, [Vec<Point>]> {
    let near = matters.grown(matters.magnitude());
    if !matters.has_area() || bounds(rings).magnitude() < FAR_LARGER * near.magnitude() {
        return rings.into();
    }
    rings
        .iter()
        .map(|ring| sutherland_hodgman(ring, near, &mut ()))
        .collect()
}

/// Valid pieces that cover what the region's rule fills, however its rings cross.
pub fn fill(region: Region) -> Vec<Piece> {
    if region.rule == FillRule::NonZero
        && let Some(parts) = like_parts(region.outline)
    {
        return combine_shapes(Operation::Union, [parts, Vec::new()]);
    }
    let rings: Vec<&[Point]> = region
        .outline
        .chains()
        .iter()
        .map(Chain::vertices)
        .collect();
    let rule = match region.rule {
        FillRule::EvenOdd => EngineRule::EvenOdd,
        FillRule::NonZero => EngineRule::NonZero,
    };
    overlay(&rings, &[], OverlayRule::Subject, rule)
}

/// Valid pieces that cover the points around which the rings wind a positive number of times.
pub fn fill_positive(rings: &[Vec<Point>]) -> Vec<Piece> {
    overlay(rings, &[], OverlayRule::Subject, EngineRule::Positive)
}

/// Leaving one vertex on the grid can spoil its neighbour's edge, and so on along a sliver. After
/// this many rounds of that, all are left there.
const ATTEMPTS: u32 = 8;

/// In steps of the grid. Edges that crowd closer than this are merged.
const BUNDLE_WIDTH: f64 = 16384.0;

/// An operand that reaches so many times further than the result can is cut down first. That rounds its
/// edges, so a lesser one is left whole.
const FAR_LARGER: f64 = 1e7;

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
    let entered = bundles::merged(&entered, BUNDLE_WIDTH / lattice.scale).unwrap_or(entered);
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
