//! Area coverage: how much of each pixel a path covers.
//!
//! ```text
//!   │  ╲ │    │     An edge adds to each cell that it passes the area on its right,
//!   │   ╲│    │     and to the next cell the rest of its height. A running sum
//!   │    ╲    │     along the row is then the pixel's mean winding number.
//! ```
//!
//! That is the exact coverage wherever the winding number takes just two neighbouring values in
//! a pixel, so for any valid polygon whose holes run against its shells. Only the tiles that an
//! edge touched are visited: between them coverage is constant.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i32x8};

use super::{Cover, Path, PixelBox, Span, TILE, Tile};
use crate::geom::float::{cell_of, greater, lesser};
use crate::geom::{FillRule, Point, point};

/// How many edges are sorted into kinds at a time.
const BATCH: usize = 256;

/// All zero between fills.
#[derive(Default)]
pub struct Accumulator {
    area: PixelBox,
    /// Cells a row: whole tiles, and at least three more than the width.
    stride: usize,
    cells: Vec<f32>,
    /// A bit for each tile that an edge has touched, row after row.
    touched: Vec<u64>,
    kinds: [Vec<[Point; 2]>; 4],
}

impl Accumulator {
    /// Adds the coverage of `path` within `area`. Under the non-zero rule, contours that turn
    /// the same way are summed and clamped.
    pub fn fill(&mut self, path: &Path, rule: FillRule, area: PixelBox, cover: &mut Cover) {
        dispatch!(Level::new(), simd => {
        let rows = self.accumulate(path, area);
        self.sweep(simd, rows, rule, cover);
        });
    }

    /// Returns the rows that may have been touched.
    #[inline(always)]
    fn accumulate(&mut self, path: &Path, area: PixelBox) -> std::ops::Range<usize> {
        self.area = area;
        self.stride = (area.width() + 3).next_multiple_of(TILE);
        self.cells.resize(self.cells.len().max(self.stride * (area.height() + 1)), 0.0);
        self.touched.resize(self.cells.len() / TILE / 64 + 1, 0);
        let (origin, size) = (area.rect().min, area.rect().size());
        let local = |p: Point| point(p.x - origin.x, p.y - origin.y);
        let in_view = |p: Point| (p.x >= 0.0) & (p.x <= size.x) & (p.y >= 0.0) & (p.y <= size.y);
        let (mut top, mut bottom) = (size.y, 0.0);
        // Edges are sorted by the rows that they span before they are added, since which kind comes
        // next along an outline cannot be predicted. The last kind leaves the view.
        let mut kinds = std::mem::take(&mut self.kinds);
        for contour in path.contours() {
            let mut from = local(contour[contour.len() - 1]);
            let (mut from_row, mut from_in_view) = (cell_of(from.y), in_view(from));
            for points in contour.chunks(BATCH) {
                for &to in points {
                    let to = local(to);
                    let (to_row, to_in_view) = (cell_of(to.y), in_view(to));
                    let kind =
                        from_row.abs_diff(to_row).min(2) as usize | (3 * usize::from(!(from_in_view & to_in_view)));
                    kinds[kind].push([from, to]);
                    (top, bottom) = (lesser(top, to.y), greater(bottom, to.y));
                    (from, from_row, from_in_view) = (to, to_row, to_in_view);
                }
                for &[from, to] in &kinds[0] {
                    self.add_in_row(cell_of(to.y), from.x, to.x, to.y - from.y);
                }
                for kind in &kinds[1..3] {
                    for &[from, to] in kind {
                        self.add_in_view(from, to);
                    }
                }
                kinds[3].iter().for_each(|&[from, to]| self.add_clipped(from, to));
                kinds.iter_mut().for_each(Vec::clear);
            }
        }
        self.kinds = kinds;
        (top as usize).saturating_sub(1)..(bottom as usize + 1).min(area.height() + 1)
    }

    /// A piece of an edge that spans under two cells of a row, from `left` to `right` as measured
    /// from the first of them, with its signed height.
    #[inline(always)]
    fn add(&mut self, cell: usize, left: f64, right: f64, height: f64) {
        let beyond = greater(right - 1.0, 0.0);
        let third = beyond * beyond / greater(2.0 * (right - left), 1e-300);
        let first = 1.0 - (left + right) * 0.5 + third;
        let three = &mut self.cells[cell..cell + 3];
        three[0] += (height * first) as f32;
        three[1] += (height * (1.0 - first - third)) as f32;
        three[2] += (height * third) as f32;
        for tile in [cell / TILE, (cell + 2) / TILE] {
            self.touched[tile / 64] |= 1 << (tile % 64);
        }
    }

    /// What is above or below the view is dropped, and what is beside it is pressed onto its side.
    fn add_clipped(&mut self, from: Point, to: Point) {
        let size = self.area.rect().size();
        let heights = [from.y, to.y].map(|y| y.clamp(0.0, size.y));
        if heights[0] == heights[1] {
            return;
        }
        let slope = (to.x - from.x) / (to.y - from.y);
        let [from, to] = heights.map(|y| point(from.x + (y - from.y) * slope, y));
        let pressed = |end: Point| {
            let x = end.x.clamp(0.0, size.x);
            let y = if x == end.x || from.x == to.x { end.y } else { from.y + (x - from.x) / slope };
            point(x, y.clamp(from.y.min(to.y), from.y.max(to.y)))
        };
        let (enters, leaves) = (pressed(from), pressed(to));
        self.add_in_view(point(enters.x, from.y), enters);
        self.add_in_view(enters, leaves);
        self.add_in_view(leaves, point(leaves.x, to.y));
    }

    #[inline(always)]
    fn add_in_view(&mut self, from: Point, to: Point) {
        if from.y == to.y {
            return;
        }
        let (top, bottom, sign) = std::hint::select_unpredictable(from.y < to.y, (from, to, 1.0), (to, from, -1.0));
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        let (leftmost, rightmost) = (lesser(top.x, bottom.x), greater(top.x, bottom.x));
        let (mut at, last) = (top, cell_of(bottom.y));
        for row in cell_of(top.y)..last {
            let y = f64::from(row + 1);
            let x = lesser(greater(top.x + (y - top.y) * slope, leftmost), rightmost);
            self.add_in_row(row, at.x, x, (y - at.y) * sign);
            at = point(x, y);
        }
        self.add_in_row(last, at.x, bottom.x, (bottom.y - at.y) * sign);
    }

    #[inline(always)]
    fn add_in_row(&mut self, row: i32, from: f64, to: f64, height: f64) {
        let column = cell_of(lesser(from, to));
        let (mut left, mut right) = (lesser(from, to) - f64::from(column), greater(from, to) - f64::from(column));
        let (mut cell, mut height) = (row as usize * self.stride + column as usize, height);
        if right > 2.0 {
            let rise = height / (right - left);
            while right > 2.0 {
                self.add(cell, left, 1.0, rise * (1.0 - left));
                (cell, left, right) = (cell + 1, 0.0, right - 1.0);
            }
            height = rise * right;
        }
        self.add(cell, left, right, height);
    }

    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, rows: std::ops::Range<usize>, rule: FillRule, cover: &mut Cover) {
        let (area, across) = (self.area, self.stride / TILE);
        let (mut y, mut row_end) = (area.y0 + rows.start as i32, (rows.start + 1) * across);
        // At the last cell passed: the running sum, its coverage, and the pixel after it.
        let (mut sum, mut level, mut passed) = (0.0, 0, area.x0);
        let words = rows.start * across / 64..(rows.end * across / 64 + 1).min(self.touched.len());
        for number in words {
            let mut word = std::mem::take(&mut self.touched[number]);
            while word != 0 {
                let tile = number * 64 + word.trailing_zeros() as usize;
                word &= word - 1;
                while tile >= row_end {
                    (y, row_end, sum, level) = (y + 1, row_end + across, 0.0, 0);
                }
                let x = area.x0 + ((tile + across - row_end) * TILE) as i32;
                let between = Span { y, x0: passed, x1: x.min(area.x1), coverage: level };
                if (between.coverage != 0) & (between.x0 < between.x1) & (y < area.y1) {
                    cover.spans.push(between);
                }
                let mut sums = std::mem::take(&mut self.cells.as_chunks_mut::<TILE>().0[tile]);
                for index in 1..TILE {
                    sums[index] += sums[index - 1];
                }
                let windings = f32x8::from_slice(simd, &sums) + sum;
                let folded = if rule == FillRule::EvenOdd {
                    windings - (windings * 0.5).round_ties_even() * 2.0
                } else {
                    windings
                };
                let levels: i32x8<S> = (folded.abs().min(1.0) * 255.0 + 0.5).to_int();
                let found = Tile { y, x, coverage: <[i32; TILE]>::from(levels).map(|level| level as u8) };
                (sum, level, passed) = (sum + sums[TILE - 1], found.coverage[TILE - 1], x + TILE as i32);
                if (passed <= area.x1) & (y < area.y1) {
                    cover.tiles.push(found);
                } else {
                    cover.spans.extend(found.pixels().filter(|pixel| area.contains(pixel.x0, y)));
                }
            }
        }
    }
}
