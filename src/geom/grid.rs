//! A grid over a polygon, for questions in bulk.
//!
//! A cell that no edge reaches holds its winding number. Any other cell lists its edges, which
//! go through the same [`RayCounter`] as the tree's. Cell membership is defined by two monotone
//! f64 functions and edges are listed generously, so no rounding can change an answer.
//!
//! The edges wholly to the right of a cell add up, along their rings, to a constant for the cell
//! plus one term wherever such an edge joins a listed one within the row. A listed edge carries
//! a flag for each end that lies in the row and right of the cell, and accounts for that term.

use std::ops::{ControlFlow, RangeInclusive};

use super::locate::RayCounter;
use super::predicates::{Meeting, determinant, meet};
use super::rect::{greater, lesser};
use super::{Location, Outline, Point, Rect, Region, Vector, cross, vector};

const START_FLAG: u32 = 1 << 31;
const END_FLAG: u32 = 1 << 30;
const EDGE_MASK: u32 = END_FLAG - 1;

/// More than the rounding of any position in cell units.
const SLACK: f64 = 1e-6;

pub struct Grid {
    layout: Layout,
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
        let travel: f64 = outline.edges().map(|(a, b)| (b.x - a.x).abs() / size.x + (b.y - a.y).abs() / size.y).sum();
        let affordable = ((edges.max(4096) * 64).min(1 << 26) as f64 / travel.max(1.0)).powi(2);
        let cells = ((edges * 16).clamp(1 << 10, 1 << 22) as f64).min(affordable).max(1.0);
        let columns = (cells * (size.x / size.y).clamp(1.0 / 16.0, 16.0)).sqrt().ceil();
        let rows = (cells / columns).ceil();
        // A little under the full scale, so that the far border falls in the last cell.
        let scale = vector((columns - 0.01) / size.x, (rows - 0.01) / size.y);
        Layout { bounds, scale, columns: columns as usize, rows: rows as usize }
    }

    /// In cell units.
    #[inline(always)]
    fn place(&self, p: Point) -> Vector {
        vector((p.x - self.bounds.min.x) * self.scale.x, (p.y - self.bounds.min.y) * self.scale.y)
    }

    /// The column and row of a point within the bounds.
    #[inline(always)]
    fn cell(&self, p: Point) -> (usize, usize) {
        let place = self.place(p);
        (place.x as i32 as usize, place.y as i32 as usize)
    }

    /// Visits each row that a segment reaches, from `a` on, with at least the columns that it
    /// reaches there. The ends must be within a million cells of the grid.
    #[inline]
    fn cover<B>(
        &self,
        a: Point,
        b: Point,
        mut visit: impl FnMut(usize, RangeInclusive<usize>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (from, to) = (self.place(a), self.place(b));
        let (left, right) = (lesser(from.x, to.x), greater(from.x, to.x));
        let column = |x: f64| (x as i32).clamp(0, self.columns as i32 - 1) as usize;
        let row = |y: f64| (y as i32).clamp(0, self.rows as i32 - 1);
        let (first, last) = (row(from.y), row(to.y));
        if first == last {
            return visit(first as usize, column(left)..=column(right));
        }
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
                let _ = self.cover::<()>(a, b, |row, columns| {
                    visit(position, ends, row, columns);
                    ControlFlow::Continue(())
                });
                position += 1;
            }
            position += 1;
        }
    }
}

impl Grid {
    /// About how many questions repay building a grid, compared with asking the tree.
    pub fn break_even(outline: &Outline) -> usize {
        200 + outline.vertex_count() / 4
    }

    /// Takes time and memory in proportion to the edges. The outline must not be empty.
    pub fn new(outline: &Outline) -> Grid {
        let mut points = Vec::with_capacity(outline.vertex_count() + outline.chains().len());
        outline.chains().iter().for_each(|ring| points.extend_from_slice(ring.points()));
        let layout = Layout::new(outline, points.len());
        let mut cells = vec![0i32; layout.columns * layout.rows];
        layout.each_cover(outline, |_, _, row, columns| {
            cells[row * layout.columns..][columns].iter_mut().for_each(|count| *count += 1);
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
                let list = &mut lists[(cells[row * layout.columns + column] >> 1) as usize..];
                let flag = |end: (usize, usize), flag| if end.1 == row && end.0 > column { flag } else { 0 };
                list[0] = list[0].wrapping_add_signed(std::mem::take(&mut rise));
                list[2 + list[1] as usize] = position | flag(start, START_FLAG) | flag(end, END_FLAG);
                list[1] += 1;
            }
        });
        for row in cells.chunks_mut(layout.columns) {
            let mut winding = 0;
            for cell in row.iter_mut().rev() {
                if *cell & 1 == 0 {
                    *cell = winding * 2;
                } else {
                    winding += std::mem::replace(&mut lists[(*cell >> 1) as usize], winding as u32) as i32;
                }
            }
        }
        Grid { layout, cells, lists, points }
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
        let cell = self.cells[row * self.layout.columns + column];
        if cell & 1 == 0 { RayCounter { winding: cell >> 1, ..RayCounter::new(p) } } else { self.wind_listed(cell, p) }
    }

    fn wind_listed(&self, cell: i32, p: Point) -> RayCounter {
        let (winding, entries) = self.list(cell);
        let mut counter = RayCounter { winding, ..RayCounter::new(p) };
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
        inside(p) || inside(q) || (Rect::new(p, q).meets(self.layout.bounds) && self.passes_through(region, p, q))
    }

    /// For a segment with neither end inside.
    fn passes_through(&self, region: Region, p: Point, q: Point) -> bool {
        let in_full = || cross::summarise(&[p, q], region).relation().crosses();
        let layout = &self.layout;
        if layout.place(p).length_squared() + layout.place(q).length_squared() > 1e12 {
            return in_full();
        }
        let mut in_doubt = false;
        let found = layout.cover(p, q, |row, columns| {
            for &cell in self.cells[row * layout.columns..][columns].iter().filter(|&&cell| cell & 1 != 0) {
                for &entry in self.list(cell).1 {
                    let (a, b) = self.edge(entry);
                    match meet(p, q, a, b) {
                        Meeting::Apart => {}
                        Meeting::Cross if self.crosses_alone(p, q, entry) => return ControlFlow::Break(()),
                        _ => in_doubt = true,
                    }
                }
            }
            ControlFlow::Continue(())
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
        let cell = self.cells[row * layout.columns + column];
        let clear = |&other: &u32| {
            let (c, d) = self.edge(other);
            (other ^ entry) & EDGE_MASK == 0 || !near.may_meet_segment(c, d)
        };
        layout.cell(layout.bounds.clamp(near.max)) == (column, row)
            && cell & 1 != 0
            && self.list(cell).1.iter().all(clear)
    }
}
