//! Polygon fill by scan lines: an edge table, and active edges with incremental x.
//!
//! A pixel is filled if its centre is inside. A centre on an edge belongs to the shape on its
//! right, or below a level edge (the top-left rule), so neighbours share no pixel and leave no
//! gap. Costs the edges plus their crossings with the rows in view.

use crate::geom::cancel::checkpoint;
use crate::geom::primitives::float::{greater, nearest};
use crate::geom::{FillRule, Observer, Point};
use crate::raster::{Path, PixelBox, Span};

/// More than the error that incremental x gathers, so that a tie stays a tie.
const TIE: f64 = 1e-7;

/// How many edges are sifted at a time.
const BATCH: usize = 256;

/// A row with more active edges than this is slow enough to have a checkpoint.
const BUSY_ROW: usize = 256;

/// An edge that crosses the row being filled.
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
    /// The row.
    pub y: i32,
    /// How many edges became active in this row.
    pub entered: usize,
    /// The active edges, in order of x.
    pub active: Vec<ActiveEdge>,
    /// What was filled.
    pub spans: Vec<Span>,
}

/// Fills paths by pixel centres, and holds its buffers from one fill to the next.
#[derive(Default)]
pub struct ScanConverter {
    /// For each row, the edges that begin there.
    table: Vec<Vec<ActiveEdge>>,
    active: Vec<ActiveEdge>,
}

/// The first pixel whose centre is at or past `position`.
#[inline(always)]
pub(super) fn first_centre(position: f64) -> i32 {
    nearest(position - TIE)
}

/// By x. A few edges that are nearly in order are quickest by insertion.
#[inline]
fn sort(edges: &mut [ActiveEdge]) {
    if edges.len() > 48 {
        edges.sort_by(|a, b| a.x.total_cmp(&b.x));
        return;
    }

    for next in 1..edges.len() {
        let edge = edges[next];
        let mut place = next;
        while place > 0 && edges[place - 1].x > edge.x {
            edges[place] = edges[place - 1];
            place -= 1;
        }
        edges[place] = edge;
    }
}

impl ScanConverter {
    /// Gives `sink` the spans of `path` within `area`, from the top and from the left.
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
        for y in self.build_edge_table(path, area) {
            let entering = &mut self.table[(y - area.y0) as usize];
            let entered = entering.len();
            if entered > 0 {
                self.active.append(entering);
            }
            if self.active.len() > BUSY_ROW {
                checkpoint();
            }
            if !self.active.is_sorted_by(|a, b| a.x <= b.x) {
                sort(&mut self.active);
            }

            let mut winding = 0;
            let mut start = area.x0;
            for edge in &self.active {
                let x = first_centre(edge.x).max(area.x0).min(area.x1);
                let was_filled = rule.fills(winding);
                winding += edge.winding;
                if !was_filled {
                    start = x;
                } else if !rule.fills(winding) && start < x {
                    sink(Span::solid(y, start, x));
                    if O::WATCHING {
                        shown.push(Span::solid(y, start, x));
                    }
                }
            }
            observer.see(|| ScanStep {
                y,
                entered,
                active: self.active.clone(),
                spans: std::mem::take(&mut shown),
            });

            // Every edge is copied, and one that ends is written over, so that nothing branches.
            let mut still_active = 0;
            for index in 0..self.active.len() {
                let edge = self.active[index];
                self.active[still_active] = ActiveEdge {
                    x: edge.x + edge.inverse_slope,
                    ..edge
                };
                still_active += usize::from(edge.end > y + 1);
            }
            self.active.truncate(still_active);
        }
        self.active.clear();
    }

    /// Builds the edge table, and returns the rows that its edges reach.
    fn build_edge_table(&mut self, path: &Path, area: PixelBox) -> std::ops::Range<i32> {
        self.table
            .resize_with(self.table.len().max(area.height()), Vec::new);
        let mut rows = area.y1..area.y0;
        let row_of = |p: Point| first_centre(p.y).max(area.y0).min(area.y1);
        let mut crossing = [0; BATCH];

        for contour in path.contours() {
            let mut before = contour[contour.len() - 1];
            for points in contour.chunks(BATCH) {
                // Most edges cross no row, so those that do are listed first, without a branch.
                let mut count = 0;
                let mut last_row = row_of(before);
                for (index, &p) in points.iter().enumerate() {
                    crossing[count % BATCH] = index as u8;
                    let row = row_of(p);
                    count += usize::from(row != last_row);
                    last_row = row;
                }

                for index in crossing[..count].iter().map(|&index| usize::from(index)) {
                    let from = if index == 0 {
                        before
                    } else {
                        points[index - 1]
                    };
                    let to = points[index];
                    // Always from the top, so that two shapes see a shared edge alike.
                    let (top, bottom, winding) = std::hint::select_unpredictable(
                        from.y < to.y,
                        (from, to, 1),
                        (to, from, -1),
                    );

                    let first = row_of(top);
                    let end = row_of(bottom);
                    let inverse_slope = (bottom.x - top.x) / (bottom.y - top.y);
                    let x = top.x + greater(f64::from(first) + 0.5 - top.y, 0.0) * inverse_slope;
                    self.table[(first - area.y0) as usize].push(ActiveEdge {
                        x,
                        inverse_slope,
                        end,
                        winding,
                    });
                    rows = rows.start.min(first)..rows.end.max(end);
                }
                before = points[points.len() - 1];
            }
        }
        rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::cancel::stops;
    use crate::geom::point;

    const AREA: PixelBox = PixelBox {
        x0: 0,
        y0: 0,
        x1: 4,
        y1: 4,
    };

    fn spans_of(ring: &[Point]) -> Vec<Span> {
        let mut path = Path::default();
        path.add(ring);
        let mut spans = Vec::new();
        ScanConverter::default().fill(&path, FillRule::EvenOdd, AREA, &mut (), |span| {
            spans.push(span)
        });
        spans
    }

    #[test]
    fn a_centre_on_the_top_or_left_edge_is_filled_and_on_the_others_is_not() {
        let square = [
            point(0.5, 0.5),
            point(2.5, 0.5),
            point(2.5, 2.5),
            point(0.5, 2.5),
        ];
        assert_eq!(
            spans_of(&square),
            [Span::solid(0, 0, 2), Span::solid(1, 0, 2)]
        );
    }

    #[test]
    fn a_fill_of_many_edges_can_be_cancelled() {
        let zigzag: Vec<Point> = (0..1000)
            .map(|n| point(f64::from(n) / 250.0, f64::from(n % 2) * 4.0))
            .collect();
        assert!(stops(|| spans_of(&zigzag)));
    }
}
