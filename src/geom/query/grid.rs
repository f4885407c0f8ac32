//! A grid over a polygon, for questions in bulk.
//!
//! A cell that no edge reaches holds its winding number. Any other cell lists its edges, which
//! go through the same [`RayCounter`] as the tree's. Cell membership is defined by two monotone
//! f64 functions and edges are listed generously, so no rounding can change an answer.
//!
//! Cells come in blocks of 8 × 8, and only a block that an edge reaches has them, so most
//! questions read one small table, and memory goes by the outline rather than by the area.
//!
//! The edges wholly to the right of a cell add up, along their rings, to a constant for the cell
//! plus one term wherever such an edge joins a listed one within the row. A listed edge carries
//! a flag for each end that lies in the row and right of the cell, and accounts for that term.

use std::ops::{ControlFlow, RangeInclusive};

use super::cross;
use super::locate::RayCounter;
use crate::geom::exact::predicates::{Meeting, determinant, meet};
use crate::geom::primitives::float::{cell_of, greater, lesser};
use crate::geom::{Location, Outline, Point, Rect, Region, Vector, vector};

const START_FLAG: u32 = 1 << 31;
const END_FLAG: u32 = 1 << 30;
const EDGE_MASK: u32 = END_FLAG - 1;

/// More than the rounding of any position in cell units.
const SLACK: f64 = 1e-6;

/// Cells to the side of a block.
const BLOCK: usize = 8;

pub struct Grid {
    layout: Layout,
    /// Twice the winding number, or one more than twice a position in `cells`.
    blocks: Vec<i32>,
    /// Twice the winding number, or one more than twice a position in `lists`.
    cells: Vec<i32>,
    /// For each listing cell: its constant, a count, then that many flagged positions in `points`.
    lists: Vec<u32>,
    points: Vec<Point>,
}

#[derive(Clone, Copy)]
struct Layout {
    bounds: Rect,
    scale: Vector,
    columns: usize,
    rows: usize,
}

impl Layout {
    fn new(outline: &Outline, edges: usize) -> Layout {
        let bounds = outline.bounds();
        let size = vector(bounds.size().x.max(1e-200), bounds.size().y.max(1e-200));
        // Long edges are listed in many cells: keep the lists to about 64 entries an edge.
        let travel: f64 = outline
            .edges()
            .map(|(a, b)| (b.x - a.x).abs() / size.x + (b.y - a.y).abs() / size.y)
            .sum();
        let affordable = ((edges.max(4096) * 64).min(1 << 26) as f64 / travel.max(1.0)).powi(2);
        let cells = ((edges * 128).clamp(1 << 16, 1 << 24) as f64)
            .min(affordable)
            .max(1.0);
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
    fn of_blocks(self) -> Layout {
        Layout {
            scale: self.scale / BLOCK as f64,
            columns: self.columns / BLOCK,
            rows: self.rows / BLOCK,
            ..self
        }
    }

    /// In cell units.
    #[inline(always)]
    fn place(&self, p: Point) -> Vector {
        vector(
            (p.x - self.bounds.min.x) * self.scale.x,
            (p.y - self.bounds.min.y) * self.scale.y,
        )
    }

    /// The column and row of a point within the bounds.
    #[inline(always)]
    fn cell(&self, p: Point) -> (usize, usize) {
        let place = self.place(p);
        (whole_part(place.x), whole_part(place.y))
    }

    /// Visits each of `rows` that a segment reaches, from `a` on, with at least the columns that it
    /// reaches there. The ends must be within a million cells of the grid.
    #[inline]
    fn cover<B>(
        &self,
        a: Point,
        b: Point,
        rows: RangeInclusive<usize>,
        mut visit: impl FnMut(usize, RangeInclusive<usize>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (from, to) = (self.place(a), self.place(b));
        let (left, right) = (lesser(from.x, to.x), greater(from.x, to.x));
        let column = |x: f64| whole_part(lesser(greater(x, 0.0), self.columns as f64 - 0.5));
        let row = |y: f64| whole_part(lesser(greater(y, 0.0), self.rows as f64 - 0.5));
        if row(from.y) == row(to.y) {
            let only = row(from.y);
            return if rows.contains(&only) {
                visit(only, column(left)..=column(right))
            } else {
                ControlFlow::Continue(())
            };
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

    /// Calls `visit` with each edge's position in the joined points, its ends, and its cover.
    fn each_cover(
        &self,
        outline: &Outline,
        mut visit: impl FnMut(u32, [(usize, usize); 2], usize, RangeInclusive<usize>),
    ) {
        let mut position = 0;
        for ring in outline.chains() {
            for (a, b) in ring.edges() {
                let ends = [self.cell(a), self.cell(b)];
                let _ = self.cover::<()>(a, b, 0..=self.rows - 1, |row, columns| {
                    visit(position, ends, row, columns);
                    ControlFlow::Continue(())
                });
                position += 1;
            }
            position += 1;
        }
    }
}

/// The column or row of a position within the grid.
#[inline(always)]
fn whole_part(position: f64) -> usize {
    cell_of(position) as u32 as usize
}

/// The position in `Grid::cells` of a cell whose block has this entry.
#[inline(always)]
fn within(block: i32, column: usize, row: usize) -> usize {
    (block >> 1) as usize + row % BLOCK * BLOCK + column % BLOCK
}

impl Grid {
    /// About how many questions repay building a grid, compared with asking the tree.
    pub fn break_even(outline: &Outline) -> usize {
        200 + outline.vertex_count() / 4
    }

    /// Takes time and memory in proportion to the edges. The outline must not be empty.
    pub fn new(outline: &Outline) -> Grid {
        let mut points = Vec::with_capacity(outline.vertex_count() + outline.chains().len());
        outline
            .chains()
            .iter()
            .for_each(|ring| points.extend_from_slice(ring.points()));
        let layout = Layout::new(outline, points.len());
        let across = layout.columns / BLOCK;
        let (mut blocks, mut cells) = (vec![0i32; across * layout.rows / BLOCK], Vec::new());
        layout.each_cover(outline, |_, _, row, columns| {
            for column in columns {
                let block = &mut blocks[row / BLOCK * across + column / BLOCK];
                if *block == 0 {
                    *block = cells.len() as i32 * 2 + 1;
                    cells.extend([0i32; BLOCK * BLOCK]);
                }
                cells[within(*block, column, row)] += 1;
            }
        });
        let mut length = 0;
        for cell in cells.iter_mut().filter(|count| **count > 0) {
            (*cell, length) = (length * 2 + 1, length + 2 + *cell);
        }
        let mut lists = vec![0u32; length as usize];
        layout.each_cover(outline, |position, [start, end], row, columns| {
            // Until the rows are summed, a cell's constant holds what it adds to the cells on its left.
            let mut rise = i32::from(end.1 > row) - i32::from(start.1 > row);
            for column in columns {
                let cell =
                    cells[within(blocks[row / BLOCK * across + column / BLOCK], column, row)];
                let list = &mut lists[(cell >> 1) as usize..];
                let flag = |end: (usize, usize), flag| {
                    if end.1 == row && end.0 > column {
                        flag
                    } else {
                        0
                    }
                };
                list[0] = list[0].wrapping_add_signed(std::mem::take(&mut rise));
                list[2 + list[1] as usize] =
                    position | flag(start, START_FLAG) | flag(end, END_FLAG);
                list[1] += 1;
            }
        });
        let mut grid = Grid {
            layout,
            blocks,
            cells,
            lists,
            points,
        };
        grid.sum_rows();
        grid
    }

    /// Carries the winding number leftwards along each row.
    fn sum_rows(&mut self) {
        for blocks in self.blocks.chunks_mut(self.layout.columns / BLOCK) {
            let mut windings = [0; BLOCK];
            for block in blocks.iter_mut().rev() {
                if *block & 1 == 0 {
                    *block = windings[0] * 2;
                    continue;
                }
                for (row, winding) in self.cells[within(*block, 0, 0)..]
                    .chunks_mut(BLOCK)
                    .zip(&mut windings)
                {
                    for cell in row.iter_mut().rev() {
                        match *cell & 1 {
                            0 => *cell = *winding * 2,
                            _ => {
                                *winding += std::mem::replace(
                                    &mut self.lists[(*cell >> 1) as usize],
                                    *winding as u32,
                                ) as i32
                            }
                        }
                    }
                }
            }
        }
    }

    /// A cell's entry, or its block's if that has no cells.
    #[inline(always)]
    fn entry(&self, column: usize, row: usize) -> i32 {
        let block = self.blocks[row / BLOCK * (self.layout.columns / BLOCK) + column / BLOCK];
        if block & 1 == 0 {
            block
        } else {
            self.cells[within(block, column, row)]
        }
    }

    #[inline(always)]
    fn list(&self, cell: i32) -> (i32, &[u32]) {
        let list = &self.lists[(cell >> 1) as usize..];
        (list[0] as i32, &list[2..2 + list[1] as usize])
    }

    #[inline(always)]
    fn edge(&self, entry: u32) -> (Point, Point) {
        let ends = &self.points[(entry & EDGE_MASK) as usize..][..2];
        (ends[0], ends[1])
    }

    /// The same answer as [`super::locate::wind`].
    #[inline(always)]
    pub fn wind(&self, p: Point) -> RayCounter {
        if !self.layout.bounds.contains(p) {
            return RayCounter::new(p);
        }
        let (column, row) = self.layout.cell(p);
        let cell = self.entry(column, row);
        if cell & 1 == 0 {
            RayCounter {
                winding: cell >> 1,
                ..RayCounter::new(p)
            }
        } else {
            self.wind_listed(cell, p)
        }
    }

    #[inline]
    fn wind_listed(&self, cell: i32, p: Point) -> RayCounter {
        let (winding, entries) = self.list(cell);
        let mut counter = RayCounter {
            winding,
            ..RayCounter::new(p)
        };
        for &entry in entries {
            let (a, b) = self.edge(entry);
            counter.count(a, b);
            counter.winding += i32::from((entry & START_FLAG != 0) & (a.y > p.y));
            counter.winding -= i32::from((entry & END_FLAG != 0) & (b.y > p.y));
        }
        counter
    }

    /// Whether some part of the segment is inside `region`, whose outline this grid was built from.
    #[inline]
    pub fn crosses(&self, region: Region, p: Point, q: Point) -> bool {
        let inside = |end| self.wind(end).location(region.rule) == Location::Inside;
        let span = Rect::new(p, q);
        if let Some(winding) = self.winding_all_over(span) {
            return region.rule.fills(winding);
        }
        inside(p)
            || inside(q)
            || (span.meets(self.layout.bounds) && self.passes_through(region, p, q))
    }

    /// The one winding number of a small box that lies in blocks which no edge reaches.
    #[inline(always)]
    fn winding_all_over(&self, area: Rect) -> Option<i32> {
        let layout = &self.layout;
        let [(left, low), (right, high)] =
            [area.min, area.max].map(|corner| layout.cell(layout.bounds.clamp(corner)));
        let (left, low, right, high) = (left / BLOCK, low / BLOCK, right / BLOCK, high / BLOCK);
        if (right - left) | (high - low) > 3 {
            return None;
        }
        // Always sixteen reads, some of them repeats, so that no branch depends on the box's size.
        let rows = [0, 1, 2, 3].map(|step| (low + step).min(high) * (layout.columns / BLOCK));
        let columns = [0, 1, 2, 3].map(|step| (left + step).min(right));
        let any = rows
            .iter()
            .flat_map(|row| columns.map(|column| self.blocks[row + column]))
            .fold(0, |any, block| any | block);
        (any & 1 == 0).then_some(any >> 1)
    }

    /// For a segment with neither end inside.
    fn passes_through(&self, region: Region, p: Point, q: Point) -> bool {
        let in_full = || cross::summarise(&[p, q], region).relation().crosses();
        let layout = &self.layout;
        if layout.place(p).length_squared() + layout.place(q).length_squared() > 1e12 {
            return in_full();
        }
        let mut in_doubt = false;
        let mut in_cells = |row: usize, columns: RangeInclusive<usize>| {
            for cell in columns
                .map(|column| self.entry(column, row))
                .filter(|cell| cell & 1 != 0)
            {
                for &entry in self.list(cell).1 {
                    let (a, b) = self.edge(entry);
                    match meet(p, q, a, b) {
                        Meeting::Apart => {}
                        Meeting::Cross if self.crosses_alone(p, q, entry) => {
                            return ControlFlow::Break(());
                        }
                        _ => in_doubt = true,
                    }
                }
            }
            ControlFlow::Continue(())
        };
        let coarse = layout.of_blocks();
        let found = coarse.cover(p, q, 0..=coarse.rows - 1, |row, columns| {
            match self.blocks[row * coarse.columns..][columns]
                .iter()
                .any(|block| block & 1 != 0)
            {
                true => layout.cover(p, q, row * BLOCK..=row * BLOCK + BLOCK - 1, &mut in_cells),
                false => ControlFlow::Continue(()),
            }
        });
        found.is_break() || (in_doubt && in_full())
    }

    /// Whether no other edge comes near where the segment crosses this one. If so the winding
    /// number changes by one there, and under either rule one of the two sides is filled.
    fn crosses_alone(&self, p: Point, q: Point, entry: u32) -> bool {
        let (a, b) = self.edge(entry);
        let start = determinant(a, b, p);
        let at = p.lerp(q, start / (start - determinant(a, b, q)));
        let near = Rect::at(at).grown(1e-11 * p.distance(q) + 1e-15 * Rect::new(p, q).magnitude());
        let layout = &self.layout;
        let (column, row) = layout.cell(layout.bounds.clamp(near.min));
        let cell = self.entry(column, row);
        let clear = |&other: &u32| {
            let (c, d) = self.edge(other);
            (other ^ entry) & EDGE_MASK == 0 || !near.may_meet_segment(c, d)
        };
        layout.cell(layout.bounds.clamp(near.max)) == (column, row)
            && cell & 1 != 0
            && self.list(cell).1.iter().all(clear)
    }
}
