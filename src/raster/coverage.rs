//! Area coverage: how much of each pixel a path covers.
//!
//! ```text
//!   │  ╲ │    │     An edge adds to each cell that it passes the area on its right,
//!   │   ╲│    │     and to the next cell the rest of its height. A running sum
//!   │    ╲    │     along the row is then the pixel's mean winding number.
//! ```
//!
//! That is the exact coverage wherever the winding number takes just two neighbouring values in
//! a pixel, so for any valid polygon whose holes run against its shells. Only the cells that an
//! edge touched are visited: between them coverage is constant.

use super::{Path, PixelBox, Span};
use crate::geom::{FillRule, Point, greater, lesser, point};

/// All zero between fills.
#[derive(Default)]
pub struct Accumulator {
    area: PixelBox,
    /// Cells a row: a multiple of 64, and at least two more than the width.
    stride: usize,
    cells: Vec<f32>,
    /// A bit for each cell that is not zero.
    touched: Vec<u64>,
    rows: (usize, usize),
}

impl Accumulator {
    /// Gives the coverage of `path` within `area`. Under the non-zero rule, contours that turn
    /// the same way are summed and clamped.
    #[inline]
    pub fn fill(&mut self, path: &Path, rule: FillRule, area: PixelBox, sink: impl FnMut(Span)) {
        self.accumulate(path, area);
        match rule {
            FillRule::NonZero => self.sweep(|sum| sum.abs(), sink),
            FillRule::EvenOdd => {
                self.sweep(|sum| (sum.abs() - 2.0 * ((sum.abs() * 0.5 + 0.5) as i32) as f32).abs(), sink)
            }
        }
    }

    fn accumulate(&mut self, path: &Path, area: PixelBox) {
        self.area = area;
        self.stride = (area.width() + 2).next_multiple_of(64);
        self.cells.resize(self.cells.len().max(self.stride * area.height()), 0.0);
        self.touched.resize(self.cells.len() / 64, 0);
        let (origin, size) = (area.rect().min, area.rect().size());
        let local = |p: Point| point(p.x - origin.x, p.y - origin.y);
        // The cell of a point that is in view.
        let cell_of = |p: Point| {
            let in_view = (p.x >= 0.0) & (p.x < size.x) & (p.y >= 0.0) & (p.y < size.y);
            in_view.then_some((p.x as i32, p.y as i32))
        };
        let (mut top, mut bottom) = (size.y, 0.0);
        for contour in path.contours() {
            let mut from = local(contour[contour.len() - 1]);
            let mut from_cell = cell_of(from);
            for &to in contour {
                let to = local(to);
                let to_cell = cell_of(to);
                match (from_cell, to_cell) {
                    (Some((x, y)), _) if from_cell == to_cell => {
                        self.add(
                            y as usize * self.stride + x as usize,
                            (from.x + to.x) * 0.5 - f64::from(x),
                            to.y - from.y,
                        );
                    }
                    (Some(_), Some(_)) => self.add_in_view(from, to),
                    _ => self.add_clipped(from, to),
                }
                (top, bottom) = (lesser(top, to.y), greater(bottom, to.y));
                (from, from_cell) = (to, to_cell);
            }
        }
        self.rows = (top as usize, (bottom as usize + 1).min(area.height()));
    }

    /// A piece of an edge within one cell, with its mean x there and its signed height.
    #[inline(always)]
    fn add(&mut self, cell: usize, mean_x: f64, height: f64) {
        let pair = &mut self.cells[cell..cell + 2];
        pair[0] += (height - height * mean_x) as f32;
        pair[1] += (height * mean_x) as f32;
        self.touched[cell / 64] |= 1 << (cell % 64);
        self.touched[(cell + 1) / 64] |= 1 << ((cell + 1) % 64);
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

    #[inline]
    fn add_in_view(&mut self, from: Point, to: Point) {
        if from.y == to.y {
            return;
        }
        let (top, bottom, sign) = if from.y < to.y { (from, to, 1.0) } else { (to, from, -1.0) };
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        let (leftmost, rightmost) = (lesser(top.x, bottom.x), greater(top.x, bottom.x));
        let (mut at, mut row) = (top, top.y as i32);
        while at.y < bottom.y {
            let y = lesser(f64::from(row + 1), bottom.y);
            let x = lesser(greater(top.x + (y - top.y) * slope, leftmost), rightmost);
            self.add_in_row(row as usize * self.stride, lesser(at.x, x), greater(at.x, x), (y - at.y) * sign);
            (at, row) = (point(x, y), row + 1);
        }
    }

    #[inline(always)]
    fn add_in_row(&mut self, row: usize, left: f64, right: f64, height: f64) {
        let (first, last) = (left as i32, right as i32);
        if first == last {
            return self.add(row + first as usize, (left + right) * 0.5 - f64::from(first), height);
        }
        let rise = height / (right - left);
        let (before, after) = (left - f64::from(first), right - f64::from(last));
        self.add(row + first as usize, (before + 1.0) * 0.5, rise * (1.0 - before));
        (first + 1..last).for_each(|column| self.add(row + column as usize, 0.5, rise));
        self.add(row + last as usize, after * 0.5, rise * after);
    }

    #[inline]
    fn sweep(&mut self, fold: impl Fn(f32) -> f32, mut sink: impl FnMut(Span)) {
        let area = self.area;
        for row in self.rows.0..self.rows.1 {
            let cells = &mut self.cells[row * self.stride..][..self.stride];
            let touched = &mut self.touched[row * self.stride / 64..][..self.stride / 64];
            let mut span = Span { y: area.y0 + row as i32, x0: area.x0, x1: area.x0, coverage: 0 };
            let mut sum = 0.0;
            for (number, word) in touched.iter_mut().enumerate() {
                while *word != 0 {
                    let column = number * 64 + word.trailing_zeros() as usize;
                    *word &= *word - 1;
                    sum += std::mem::take(&mut cells[column]);
                    let coverage = (fold(sum) * 255.0 + 0.5) as u8;
                    if coverage != span.coverage {
                        span.x1 = (area.x0 + column as i32).min(area.x1);
                        if span.coverage != 0 && span.x0 < span.x1 {
                            sink(span);
                        }
                        (span.x0, span.coverage) = (span.x1, coverage);
                    }
                }
            }
        }
    }
}
