//! One-pixel lines by the midpoint method (Pitteway, 1967).
//!
//! Along the longer axis, each pixel centre that the segment spans gets the pixel nearest the
//! true line. Ends need not lie on centres, so a clipped line keeps its pixels. A tie goes to
//! the greater coordinate, whichever way the line runs. Only the part in view costs anything.

use crate::geom::cancel::checkpoint;
use crate::geom::primitives::float::floor;
use crate::geom::primitives::ring::edges;
use crate::geom::{Observer, Point, point};
use crate::raster::{PixelBox, pixel_at};

/// One pixel of a line, and the choice of the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LineStep {
    /// The column and row that were plotted.
    pub pixel: (i32, i32),
    /// The point between the two candidates for the next pixel.
    pub midpoint: Point,
    /// How far the line passes beyond that point, times the segment's longer extent.
    pub decision: f64,
    /// Whether the next pixel moves along the shorter axis too.
    pub goes_diagonally: bool,
}

/// Plots a segment, and returns whether it spans any pixel centre in view.
pub fn midpoint_line(
    a: Point,
    b: Point,
    area: PixelBox,
    observer: &mut impl Observer<LineStep>,
    mut plot: impl FnMut(i32, i32),
) -> bool {
    // Work as if x were the longer axis.
    let steep = (b.y - a.y).abs() > (b.x - a.x).abs();
    let turn = |p: Point| if steep { point(p.y, p.x) } else { p };
    let (a, b) = if turn(a).x <= turn(b).x {
        (turn(a), turn(b))
    } else {
        (turn(b), turn(a))
    };

    let in_view = if steep {
        area.y0..area.y1
    } else {
        area.x0..area.x1
    };
    let first = floor(0.5 - a.x).saturating_neg().max(in_view.start);
    let last = floor(b.x - 0.5).min(in_view.end - 1);
    let columns = first..=last;
    let run = b.x - a.x;
    let rise = b.y - a.y;
    if run == 0.0 || columns.is_empty() {
        return false;
    }

    let start = f64::from(first) + 0.5;
    let mut row = floor(a.y + (start - a.x) * rise / run);
    let step = if rise < 0.0 { -1 } else { 1 };
    let border = if rise < 0.0 { 0.0 } else { 1.0 };
    let mut decision =
        (start + 1.0 - a.x) * rise.abs() - (f64::from(row) + border - a.y) * run * f64::from(step);

    for column in columns {
        let pixel = if steep { (row, column) } else { (column, row) };
        plot(pixel.0, pixel.1);

        let goes_diagonally = decision > 0.0 || (decision == 0.0 && step > 0);
        let midpoint = turn(point(f64::from(column) + 1.5, f64::from(row) + border));
        observer.see(|| LineStep {
            pixel,
            midpoint,
            decision,
            goes_diagonally,
        });

        if goes_diagonally {
            row += step;
            decision -= run;
        }
        decision += rise.abs();
    }
    true
}

/// The segments, and the pixel of each inner vertex so that corners have no gap. A line too
/// short to span a centre is the pixel of its middle.
pub fn polyline(
    points: &[Point],
    area: PixelBox,
    observer: &mut impl Observer<LineStep>,
    mut plot: impl FnMut(i32, i32),
) {
    let mut spans_a_centre = false;
    for (a, b) in edges(points) {
        checkpoint();
        spans_a_centre |= midpoint_line(a, b, area, observer, &mut plot);
    }

    let first = points[0];
    let last = points[points.len() - 1];
    let joints_end = points.len() - usize::from(first != last);
    for &joint in &points[1..joints_end.max(1)] {
        let (x, y) = pixel_at(joint);
        plot(x, y);
    }

    if !spans_a_centre && first.distance(last) < 1.5 {
        let (x, y) = pixel_at(first.midpoint(last));
        plot(x, y);
    }
}
