//! The cells of a grid: how many there are, and which of them a point or a segment reaches.

use std::ops::{ControlFlow, RangeInclusive};

use crate::geom::cancel::checkpoint;
use crate::geom::primitives::float::{cell_of, greater, lesser};
use crate::geom::{Outline, Point, Rect, Vector, vector};

/// More than the rounding of any position in cell units.
const SLACK: f64 = 1e-6;

/// Cells to the side of a block.
pub(super) const BLOCK: usize = 8;

/// Covering one edge is too quick to be worth a checkpoint of its own.
const EDGES_PER_CHECKPOINT: u32 = 64;

/// The place of one cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cell {
    pub column: usize,
    pub row: usize,
}

/// An edge, with the cells of its ends.
#[derive(Clone, Copy)]
pub(super) struct PlacedEdge {
    /// The position of its start among the points of all rings, joined.
    pub position: u32,
    pub start: Cell,
    pub end: Cell,
}

/// How a box is divided into cells.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub bounds: Rect,
    /// Cells to a unit of length, along each axis.
    scale: Vector,
    pub columns: usize,
    pub rows: usize,
}

impl Layout {
    /// Whole blocks of cells over an outline that has about this many edges.
    pub fn new(outline: &Outline, edges: usize) -> Layout {
        let bounds = outline.bounds();
        let size = vector(bounds.size().x.max(1e-200), bounds.size().y.max(1e-200));

        // Long edges are listed in many cells: keep the lists to about 64 entries an edge.
        let travel: f64 = outline
            .edges()
            .map(|(a, b)| (b.x - a.x).abs() / size.x + (b.y - a.y).abs() / size.y)
            .sum();
        let affordable = ((edges.max(4096) * 64).min(1 << 26) as f64 / travel.max(1.0)).powi(2);
        let wanted = (edges * 128).clamp(1 << 16, 1 << 24) as f64;
        let cells = wanted.min(affordable).max(1.0);

        let whole_blocks = |cells: f64| (cells / BLOCK as f64).ceil() * BLOCK as f64;
        let columns = whole_blocks((cells * (size.x / size.y).clamp(1.0 / 16.0, 16.0)).sqrt());
        let rows = whole_blocks(cells / columns);

        // A little under the full scale, so that the far border falls in the last cell.
        let scale = vector((columns - 0.01) / size.x, (rows - 0.01) / size.y);
        Layout {
            bounds,
            scale,
            columns: columns as usize,
            rows: rows as usize,
        }
    }

    /// The same bounds with a cell for each block.
    pub fn of_blocks(self) -> Layout {
        Layout {
            scale: self.scale / BLOCK as f64,
            columns: self.columns / BLOCK,
            rows: self.rows / BLOCK,
            ..self
        }
    }

    /// A point's position in cell units.
    #[inline(always)]
    pub fn place(&self, p: Point) -> Vector {
        vector(
            (p.x - self.bounds.min.x) * self.scale.x,
            (p.y - self.bounds.min.y) * self.scale.y,
        )
    }

    /// The cell of a point within the bounds.
    #[inline(always)]
    pub fn cell(&self, p: Point) -> Cell {
        let place = self.place(p);
        Cell {
            column: whole_part(place.x),
            row: whole_part(place.y),
        }
    }

    /// Visits each of `rows` that a segment reaches, from `a` on, with at least the columns that it
    /// reaches there. The ends must be within a million cells of the grid.
    #[inline]
    pub fn cover<B>(
        &self,
        a: Point,
        b: Point,
        rows: RangeInclusive<usize>,
        mut visit: impl FnMut(usize, RangeInclusive<usize>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let from = self.place(a);
        let to = self.place(b);
        let left = lesser(from.x, to.x);
        let right = greater(from.x, to.x);
        let column = |x: f64| whole_part(lesser(greater(x, 0.0), self.columns as f64 - 0.5));
        let row = |y: f64| whole_part(lesser(greater(y, 0.0), self.rows as f64 - 0.5));

        if row(from.y) == row(to.y) {
            let only = row(from.y);
            if !rows.contains(&only) {
                return ControlFlow::Continue(());
            }
            return visit(only, column(left)..=column(right));
        }

        let [first, last] = [from.y, to.y].map(|y| row(y).clamp(*rows.start(), *rows.end()) as i32);
        let slope = (to.x - from.x) / (to.y - from.y);
        let slack = SLACK * (1.0 + slope.abs());
        for step in 0..=(last - first).abs() {
            let row = first + step * (last - first).signum();
            let near = from.x + (f64::from(row) - from.y) * slope;
            let low = greater(lesser(near, near + slope) - slack, left);
            let high = lesser(greater(near, near + slope) + slack, right);
            visit(row as usize, column(low)..=column(high))?;
        }
        ControlFlow::Continue(())
    }

    /// Visits each edge with each row that it reaches, and its columns there.
    pub fn each_cover(
        &self,
        outline: &Outline,
        mut visit: impl FnMut(PlacedEdge, usize, RangeInclusive<usize>),
    ) {
        let mut position = 0;
        for ring in outline.chains() {
            for (a, b) in ring.edges() {
                if position % EDGES_PER_CHECKPOINT == 0 {
                    checkpoint();
                }
                let edge = PlacedEdge {
                    position,
                    start: self.cell(a),
                    end: self.cell(b),
                };
                let _ = self.cover::<()>(a, b, 0..=self.rows - 1, |row, columns| {
                    visit(edge, row, columns);
                    ControlFlow::Continue(())
                });
                position += 1;
            }
            // The ring's closing point starts no edge.
            position += 1;
        }
    }
}

/// The column or row of a position within the grid.
#[inline(always)]
fn whole_part(position: f64) -> usize {
    cell_of(position) as u32 as usize
}
