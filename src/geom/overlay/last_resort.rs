//! i_overlay's fill, for rounded rings that could not be mended. The only file that names it.
//!
//! Coordinates are scaled by a power of two so that the largest has 53 bits, which makes every
//! point of the engine's integer grid an exact f64. Smaller coordinates have finer bits and are
//! rounded on the way in, so output points are mapped back to the input vertices that they came
//! from, except where that would make the result invalid.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{ContourDirection, IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use rustc_hash::FxHashMap;

use super::bundles::merge_bundles;
use super::pieces::bounds;
use crate::geom::cancel::checkpoint;
use crate::geom::query::validation;
use crate::geom::{Outline, Piece, Point, Role, point};

/// Leaving one vertex on the grid can spoil its neighbour's edge, and so on along a sliver. After
/// this many rounds of that, all are left there.
const ATTEMPTS: u32 = 8;

/// In steps of the grid. Edges that crowd closer than this are merged.
const BUNDLE_WIDTH: f64 = 16384.0;

#[cfg(test)]
thread_local! {
    /// How often this thread has needed the last resort.
    pub(super) static USES: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// A point of the engine's integer grid.
type GridPoint = (i64, i64);

/// A shell and its holes, on the grid.
type IntPiece = Vec<Vec<IntPoint<i64>>>;

/// The mapping between f64 coordinates and the engine's grid.
struct Lattice {
    /// A power of two.
    scale: f64,
    /// The input vertices that are not on the grid, by the grid point that they went to.
    sources: FxHashMap<GridPoint, Point>,
}

impl Lattice {
    /// The finest grid whose points are exact doubles up to this magnitude.
    fn new(magnitude: f64) -> Lattice {
        let exponent = (magnitude.to_bits() >> 52) as i32 - 1023;
        Lattice {
            scale: 2f64.powi(52 - exponent),
            sources: FxHashMap::default(),
        }
    }

    /// The nearest grid point.
    fn snap(&self, p: Point) -> GridPoint {
        (
            (p.x * self.scale).round_ties_even() as i64,
            (p.y * self.scale).round_ties_even() as i64,
        )
    }

    /// Where a grid point is, exactly.
    fn place(&self, (x, y): GridPoint) -> Point {
        point(x as f64 / self.scale, y as f64 / self.scale)
    }

    /// Moves an input vertex onto the grid, and remembers where it was.
    fn enter(&mut self, p: Point) -> Point {
        checkpoint();
        let snapped = self.snap(p);
        if self.place(snapped) != p {
            self.sources.entry(snapped).or_insert(p);
        }
        self.place(snapped)
    }

    /// The engine's output in f64, with the remembered vertices put back.
    fn leave(&self, shapes: &[IntPiece]) -> Vec<Piece> {
        let restore = |p: &IntPoint<i64>| match self.sources.get(&(p.x, p.y)) {
            Some(&source) => source,
            None => self.place((p.x, p.y)),
        };
        let restore_ring = |ring: &Vec<IntPoint<i64>>| {
            checkpoint();
            ring.iter().map(restore).collect()
        };
        shapes
            .iter()
            .map(|rings| rings.iter().map(restore_ring).collect())
            .collect()
    }

    /// The same, but vertices stay on the grid wherever putting them back breaks validity.
    fn leave_valid(mut self, shapes: &[IntPiece]) -> Vec<Piece> {
        let mut attempts = 0;
        loop {
            let pieces = self.leave(shapes);
            let restored = self.sources.len();
            if restored == 0 {
                return pieces;
            }

            let outline = Outline::from_pieces(pieces);
            let found = validation::check(&outline, usize::MAX);
            checkpoint();
            if found.is_valid() {
                return outline.to_pieces();
            }

            for edge in found.problems.iter().flat_map(|problem| problem.edges) {
                let (a, b) = outline.edge(edge);
                for end in [a, b] {
                    self.sources.remove(&self.snap(end));
                }
            }
            attempts += 1;
            if self.sources.len() == restored || attempts == ATTEMPTS {
                self.sources.clear();
            }
        }
    }
}

/// Valid pieces that cover the points around which the rings wind a positive number of times.
pub(super) fn fill_positive(rings: &[Vec<Point>]) -> Vec<Piece> {
    #[cfg(test)]
    USES.set(USES.get() + 1);

    let magnitude = bounds(rings).magnitude();
    if magnitude < 1e-250 {
        return Vec::new();
    }

    let mut lattice = Lattice::new(magnitude);
    let enter_ring = |ring: &Vec<Point>| vec![ring.iter().map(|&p| lattice.enter(p)).collect()];
    let entered = Outline::from_pieces(rings.iter().map(enter_ring));
    let entered = merge_bundles(&entered, BUNDLE_WIDTH / lattice.scale).unwrap_or(entered);

    let options = IntOverlayOptions {
        preserve_input_collinear: true,
        preserve_output_collinear: true,
        output_direction: ContourDirection::CounterClockwise,
        min_output_area: 0,
        ogc: true,
    };
    let mut engine =
        Overlay::<i64>::new_custom(entered.vertex_count(), options, Default::default());
    for ring in entered.chains() {
        let whole = |p: &Point| {
            checkpoint();
            // On the grid already, so nothing is rounded.
            IntPoint::new((p.x * lattice.scale) as i64, (p.y * lattice.scale) as i64)
        };
        engine.add_path_iter(ring.vertices().iter().map(whole), ShapeType::Subject);
    }
    drop(entered);

    // The one step that cannot be interrupted.
    checkpoint();
    let shapes = engine.overlay(OverlayRule::Subject, FillRule::Positive);
    drop(engine);
    checkpoint();
    left_turning(lattice.leave_valid(&shapes))
}

/// Putting its vertices back can turn a ring over, if it is a hair thin.
fn left_turning(pieces: Vec<Piece>) -> Vec<Piece> {
    let outline = Outline::from_pieces(pieces);
    let mut rings = outline.chains().to_vec();
    for ring in &mut rings {
        if ring.turns_left() != (ring.role() == Role::Shell) {
            *ring = ring.reversed();
        }
    }
    Outline::new(rings).to_pieces()
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::geom::cancel::stops;
    use crate::geom::query::region::area_of_valid;
    use crate::testing::{blob, outline, valid};

    #[test]
    fn the_loop_that_turns_right_is_left_out() {
        let bow_tie = outline("POLYGON((0 0,2 2,2 0,0 2))");
        let filled = valid(fill_positive(&bow_tie.to_pieces().concat()));
        assert_eq!(area_of_valid(&filled), 1.0);
        assert!(filled.chains()[0].turns_left());
    }

    #[test]
    fn an_overlay_can_be_cancelled() {
        let shape = blob(&mut fastrand::Rng::with_seed(0), 300);
        assert!(stops(|| fill_positive(&shape.to_pieces().concat())));
    }
}
