//! Scan conversion without antialiasing: an edge table, and active edges with incremental x.
//!
//! A pixel is filled if its centre is inside. A centre on an edge belongs to the shape on its
//! right, or below a level edge (the top-left rule), so neighbours share no pixel and leave no
//! gap. Costs the edges plus their crossings with the rows in view.

use super::image::floor;
use super::{Path, PixelBox, Span};
use crate::geom::{FillRule, Observer, Point};

/// More than the error that incremental x gathers, so that a tie stays a tie.
const TIE: f64 = 1e-7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ActiveEdge {
    /// Where it crosses the present row's centre line.
    pub x: f64,
    /// The change in x from one row to the next.
    pub inverse_slope: f64,
    /// The first row that it does not reach.
    end: i32,
    /// 1 if it runs down the image, else -1.
    pub winding: i32,
}

/// One scan line.
#[derive(Clone, Debug, PartialEq)]
pub struct ScanStep {
    pub y: i32,
    pub entered: usize,
    pub active: Vec<ActiveEdge>,
    pub spans: Vec<Span>,
}

/// Holds buffers from one fill to the next.
#[derive(Default)]
pub struct ScanConverter {
    /// For each row, the edges that begin there.
    table: Vec<Vec<ActiveEdge>>,
    active: Vec<ActiveEdge>,
}

/// The first pixel whose centre is at or past `position`.
#[inline(always)]
pub(super) fn first_centre(position: f64) -> i32 {
    floor(position + (0.5 - TIE))
}

impl ScanConverter {
    #[inline]
    pub fn fill<O: Observer<ScanStep>>(
        &mut self,
        path: &Path,
        rule: FillRule,
        area: PixelBox,
        observer: &mut O,
        mut sink: impl FnMut(Span),
    ) {
        let mut shown = Vec::new();
        for y in self.enter(path, area) {
            let entering = &mut self.table[(y - area.y0) as usize];
            let entered = entering.len();
            self.active.retain(|edge| edge.end > y);
            self.active.append(entering);
            if !self.active.is_sorted_by(|a, b| a.x <= b.x) {
                self.active.sort_by(|a, b| a.x.total_cmp(&b.x));
            }
            let (mut winding, mut start) = (0, area.x0);
            for edge in &self.active {
                let x = first_centre(edge.x).clamp(area.x0, area.x1);
                let was_filled = rule.fills(winding);
                winding += edge.winding;
                if !was_filled {
                    start = x;
                } else if !rule.fills(winding) && start < x {
                    sink(Span::solid(y, start, x));
                    shown.extend(O::WATCHING.then_some(Span::solid(y, start, x)));
                }
            }
            observer.see(|| ScanStep { y, entered, active: self.active.clone(), spans: std::mem::take(&mut shown) });
            self.active.iter_mut().for_each(|edge| edge.x += edge.inverse_slope);
        }
        self.active.clear();
    }

    /// Builds the edge table, and returns the rows that its edges reach.
    fn enter(&mut self, path: &Path, area: PixelBox) -> std::ops::Range<i32> {
        self.table.resize_with(self.table.len().max(area.height()), Vec::new);
        let mut rows = area.y1..area.y0;
        let row_of = |p: Point| first_centre(p.y).clamp(area.y0, area.y1);
        for contour in path.contours() {
            let mut from = contour[contour.len() - 1];
            let mut from_row = row_of(from);
            for &to in contour {
                let to_row = row_of(to);
                if from_row != to_row {
                    // Always from the top, so that two shapes see a shared edge alike.
                    let (top, bottom, winding) = if from_row < to_row { (from, to, 1) } else { (to, from, -1) };
                    let (first, end) = (from_row.min(to_row), from_row.max(to_row));
                    let inverse_slope = (bottom.x - top.x) / (bottom.y - top.y);
                    let x = top.x + (f64::from(first) + 0.5 - top.y).max(0.0) * inverse_slope;
                    self.table[(first - area.y0) as usize].push(ActiveEdge { x, inverse_slope, end, winding });
                    rows = rows.start.min(first)..rows.end.max(end);
                }
                (from, from_row) = (to, to_row);
            }
        }
        rows
    }
}
