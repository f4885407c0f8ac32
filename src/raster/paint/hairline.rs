//! Thin smooth lines for the canvas: quick and good-looking rather than exact.

use std::ops::Range;

use crate::geom::primitives::float::{cell_of, greater, lesser, nearest};
use crate::geom::{Point, point};
use crate::raster::{Pixel, Surface};

/// Blends a line `width` pixels wide. Only the part on the surface costs anything.
#[inline]
pub fn hairline(surface: &mut Surface, a: Point, b: Point, width: f64, color: Pixel) {
    if (b.y - a.y).abs() > (b.x - a.x).abs() {
        let rows = surface.area.y0..surface.area.y1;
        along_x(
            point(a.y, a.x),
            point(b.y, b.x),
            rows,
            width,
            |y, x, cover| surface.blend(x, y, color.scaled(cover)),
        );
    } else if a != b {
        let columns = surface.area.x0..surface.area.x1;
        along_x(a, b, columns, width, |x, y, cover| {
            surface.blend(x, y, color.scaled(cover))
        });
    }
}

/// Plots the coverage of a line whose longer axis is x, within `columns`.
#[inline(always)]
fn along_x(
    a: Point,
    b: Point,
    columns: Range<i32>,
    width: f64,
    mut plot: impl FnMut(i32, i32, u8),
) {
    let (a, b) = if a.x < b.x { (a, b) } else { (b, a) };

    let slope = (b.y - a.y) / (b.x - a.x);
    // Near enough to half the width times √(1 + slope²).
    let half = width * (0.5 + 0.21 * slope * slope);

    for column in cell_of(a.x).max(columns.start)..cell_of(b.x).min(columns.end - 1) + 1 {
        let from = greater(a.x, column.into());
        let to = lesser(b.x, f64::from(column) + 1.0);
        let middle = a.y + ((from + to) * 0.5 - a.x) * slope;
        let top = middle - half;
        let bottom = middle + half;
        for row in cell_of(top)..cell_of(bottom) + 1 {
            let height = lesser(bottom, f64::from(row) + 1.0) - greater(top, row.into());
            plot(column, row, nearest(height * (to - from) * 255.0) as u8);
        }
    }
}
