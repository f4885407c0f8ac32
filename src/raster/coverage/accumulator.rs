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
//!
//! How an edge lies among the cells cannot be predicted, so nothing branches on it. Edges are cut
//! into steps of at most a pixel each way, which all add to two rows of three cells alike.
//! Positions and areas are held in 65,536ths of a pixel, whose sums cancel exactly. Winding
//! numbers wrap round at 65,536.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, i32x8, i32x16, mask32x16, u8x16, u8x64};

use super::steps::{BATCH, LONGEST_SIDE, ONE, Sink, Steps};
use crate::geom::FillRule;
use crate::geom::cancel::checkpoint;
use crate::raster::{Cover, Path, PixelBox, Span, TILE, Tile};

/// How many steps are worked out side by side.
const LANES: usize = 16;

/// Fills paths by area coverage, and holds its buffers from one fill to the next.
#[derive(Default)]
pub struct Accumulator {
    steps: Box<Steps>,
    cells: Box<Cells>,
}

impl Accumulator {
    /// Adds the coverage of `path` within `area`. Under the non-zero rule, contours that turn
    /// the same way are summed and clamped.
    pub fn fill(&mut self, path: &Path, rule: FillRule, area: PixelBox, cover: &mut Cover) {
        for y0 in (area.y0..area.y1).step_by(LONGEST_SIDE) {
            for x0 in (area.x0..area.x1).step_by(LONGEST_SIDE) {
                let side = LONGEST_SIDE as i32;
                let area = PixelBox {
                    x0,
                    y0,
                    x1: area.x1.min(x0 + side),
                    y1: area.y1.min(y0 + side),
                };
                self.cells.begin(area);
                let cells = &mut *self.cells;
                dispatch!(Level::new(), simd => self.steps.cut(simd, path, area.rect(), cells));
                dispatch!(Level::new(), simd => cells.sweep(simd, area, rule, cover));
            }
        }
    }
}

/// The accumulation buffer, with a cell for each pixel. It is all zero between fills.
struct Cells {
    /// Cells a row: whole tiles, and at least three more than the width.
    stride: usize,
    amounts: Vec<i32>,
    /// For each tile, whether an edge has touched it. Bits would make each step wait for the last.
    touched: Vec<u8>,
    /// The least column and row at which a step's cells begin.
    least: [i32; 2],
    /// The greatest such column and row.
    greatest: [i32; 2],
    /// The shares of a batch, with a list for each of their four numbers.
    shares: [[i32; 2 * BATCH + LANES]; 4],
}

impl Default for Cells {
    fn default() -> Cells {
        Cells {
            stride: 0,
            amounts: Vec::new(),
            touched: Vec::new(),
            least: [0; 2],
            greatest: [0; 2],
            shares: [[0; 2 * BATCH + LANES]; 4],
        }
    }
}

/// What each of some steps adds to a row: the first cell's number, and the amounts for it and the
/// next two.
type Share<S> = [i32x16<S>; 4];

/// `a` and `b` are where it enters and leaves the row, in pixels from the first cell's side.
#[inline(always)]
fn share<S: Simd>(cell: i32x16<S>, a: f32x16<S>, b: f32x16<S>, height: i32x16<S>) -> Share<S> {
    let left = a.min(b);
    let right = a.max(b);
    let past_left = (left - 1.0).max(0.0);
    let past_right = (right - 1.0).max(0.0);
    let third = (past_right - past_left) / (right - left + 1e-30) * (past_left + past_right) * 0.5;
    let first = third + 1.0 - (left + right) * 0.5;

    let scale: f32x16<S> = height.to_float();
    let first: i32x16<S> = (first * scale).round_ties_even().to_int();
    let third: i32x16<S> = (third * scale).round_ties_even().to_int();
    [cell, first, height - first - third, third]
}

/// For the two rows that a step may reach, given its ends from their first cell's corner. If it
/// lies in one, the second share is nothing.
#[inline(always)]
fn shares<S: Simd>(
    cell: i32x16<S>,
    from: [i32x16<S>; 2],
    to: [i32x16<S>; 2],
    stride: i32,
) -> [Share<S>; 2] {
    let top = from[1].min(to[1]);
    let bottom = from[1].max(to[1]);
    let descends = from[1].simd_lt(to[1]);
    let upper = bottom.min(ONE) - top;
    let lower = bottom.max(ONE) - ONE;

    let start = descends.select(from[0], to[0]).to_float::<f32x16<S>>() / ONE as f32;
    let end = descends.select(to[0], from[0]).to_float::<f32x16<S>>() / ONE as f32;
    let middle = start
        + (end - start) * upper.to_float::<f32x16<S>>()
            / (bottom - top).max(1).to_float::<f32x16<S>>();
    [
        share(cell, start, middle, descends.select(upper, -upper)),
        share(cell + stride, middle, end, descends.select(lower, -lower)),
    ]
}

/// The xs and the ys of the first few points.
#[inline(always)]
fn coordinates<S: Simd>(simd: S, points: &[[i32; 2]]) -> [i32x16<S>; 2] {
    let (first, second) = points[..LANES].as_flattened().split_at(LANES);
    i32x16::from_slice(simd, first)
        .deinterleave(i32x16::from_slice(simd, second))
        .into()
}

impl Sink for Cells {
    fn take(&mut self, steps: &Steps, count: usize) {
        // A small path never fills a batch, so it pays nothing for this.
        if count > BATCH / 2 {
            checkpoint();
        }
        dispatch!(Level::new(), simd => self.add(simd, steps, count));
    }
}

impl Cells {
    fn begin(&mut self, area: PixelBox) {
        self.stride = (area.width() + 3).next_multiple_of(TILE);
        self.amounts
            .resize(self.amounts.len().max(self.stride * (area.height() + 2)), 0);
        self.touched.resize(self.amounts.len() / TILE + 64, 0);
        self.least = [i32::MAX; 2];
        self.greatest = [-1; 2];
    }

    /// Adds a batch of steps to the cells.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, steps: &Steps, count: usize) {
        let mut least = [i32x16::splat(simd, i32::MAX); 2];
        let mut greatest = [i32x16::splat(simd, -1); 2];
        let stride = self.stride as i32;
        let mut listed = 0;

        for first in (0..count).step_by(LANES) {
            let from = coordinates(simd, &steps.points[first..]);
            let to = coordinates(simd, &steps.points[first + 1..]);
            let corner = [
                from[0].min(to[0]).max(0) & -ONE,
                from[1].min(to[1]).max(0) & -ONE,
            ];

            let real = !(steps.jumps[first / 64] >> (first % 64))
                & !(u64::MAX << (count - first).min(LANES));
            let is_real = mask32x16::from_bitmask(simd, real);
            for axis in 0..2 {
                least[axis] = is_real.select(least[axis].min(corner[axis] >> 16), least[axis]);
                greatest[axis] =
                    is_real.select(greatest[axis].max(corner[axis] >> 16), greatest[axis]);
            }

            let cell = (corner[1] >> 16) * stride + (corner[0] >> 16);
            let from = [from[0] - corner[0], from[1] - corner[1]];
            let to = [to[0] - corner[0], to[1] - corner[1]];
            for share in shares(cell, from, to, stride) {
                let counts = is_real & (share[1] | share[2] | share[3]).simd_ne(0);
                for (list, values) in self.shares.iter_mut().zip(share) {
                    values
                        .compress(counts)
                        .store_slice(&mut list[listed..listed + LANES]);
                }
                listed += counts.to_bitmask().count_ones() as usize;
            }
        }

        for axis in 0..2 {
            self.least[axis] = self.least[axis].min(least[axis].reduce_min());
            self.greatest[axis] = self.greatest[axis].max(greatest[axis].reduce_max());
        }

        let amounts = &mut self.amounts[..];
        let touched = &mut self.touched[..];
        let [cells, parts @ ..] = &self.shares;
        for (index, cell) in cells[..listed]
            .iter()
            .map(|&cell| cell as u32 as usize)
            .enumerate()
        {
            for (part, at) in parts.iter().zip(cell..) {
                amounts[at] = amounts[at].wrapping_add(part[index]);
            }
            touched[cell / TILE] = 1;
            touched[(cell + 2) / TILE] = 1;
        }
    }

    /// Sums each row into spans and tiles, and leaves the cells zero.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, area: PixelBox, rule: FillRule, cover: &mut Cover) {
        let [left, top] = self.least;
        let [right, bottom] = self.greatest;
        let columns = left as usize / TILE..(right + 2) as usize / TILE + 1;
        // Under even-odd, only the bits that tell a winding number between -1 and 1 count.
        let dropped = if rule == FillRule::EvenOdd { 15 } else { 0 };
        let amounts = self.amounts.as_chunks_mut::<TILE>().0;

        for row in top..bottom + 2 {
            let y = area.y0 + row;
            let row = row as usize * (self.stride / TILE);
            let end = if y < area.y1 { area.x1 } else { area.x0 };
            // At the last cell passed: the running sum, its coverage, and the pixel after it.
            let mut sum = 0i32;
            let mut level = 0;
            let mut passed = area.x0;

            for first in columns.clone().step_by(64) {
                let flags = u8x64::from_slice(simd, &self.touched[row + first..][..64])
                    .simd_ne(0)
                    .to_bitmask();
                let mut word = flags & u64::MAX >> (first + 64).saturating_sub(columns.end);

                while word != 0 {
                    let tile = first + word.trailing_zeros() as usize;
                    word &= word - 1;
                    self.touched[row + tile] = 0;

                    let x = area.x0 + (tile * TILE) as i32;
                    if (level != 0) & (passed < x.min(end)) {
                        cover.spans.push(Span {
                            y,
                            x0: passed,
                            x1: x.min(end),
                            coverage: level,
                        });
                    }

                    let mut sums = i32x8::load_array_ref(simd, &amounts[row + tile]);
                    amounts[row + tile] = [0; TILE];
                    sums += sums.shift_elements_right::<1>(0);
                    sums += sums.shift_elements_right::<2>(0);
                    sums += sums.shift_elements_right::<4>(0);

                    let covered = (((sums + sum) << dropped) >> dropped)
                        .unsigned_abs()
                        .min(ONE as u32)
                        .cast_signed();
                    let levels: i32x8<S> = ((covered << 8) - covered + ONE / 2) >> 16;
                    let (low, high) = levels.split();
                    let halves = low.narrow(high);
                    let bytes = halves.narrow(halves).bitcast::<u8x16<S>>();
                    let mut found = Tile {
                        y,
                        x,
                        coverage: [0; TILE],
                    };
                    found.coverage.copy_from_slice(&bytes.as_slice()[..TILE]);

                    sum = sum.wrapping_add(sums[TILE - 1]);
                    level = found.coverage[TILE - 1];
                    passed = x + TILE as i32;
                    if passed <= end {
                        cover.tiles.push(found);
                    } else {
                        cover
                            .spans
                            .extend(found.pixels().filter(|pixel| pixel.x0 < end));
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::cancel::stops;
    use crate::geom::clip::sutherland_hodgman::sutherland_hodgman;
    use crate::geom::primitives::ring::signed_area;
    use crate::geom::{Point, Rect, point, vector};
    use crate::raster::Image;
    use crate::testing::{any_rule, blob, for_seeds};

    /// The coverage of a ring over five rows.
    fn coverage(ring: &[Point], rule: FillRule, width: usize) -> Image<u8> {
        let mut path = Path::default();
        path.add(ring);
        let mut image = Image::filled(width, 5, 0);
        let mut cover = Cover::default();
        Accumulator::default().fill(&path, rule, image.area(), &mut cover);

        cover.flatten();
        for span in cover.spans {
            let row = &mut image.pixels[span.y as usize * width..];
            row[span.x0 as usize..span.x1 as usize].fill(span.coverage);
        }
        image
    }

    #[test]
    fn coverage_is_exact_for_long_edges_and_many_short_ones_in_an_area_of_any_width() {
        for_seeds(12, |rng| {
            let width = [70, 900, 40_000][rng.usize(..3)];
            let corners = [9, 3000][rng.usize(..2)];
            let outline =
                blob(rng, corners).map(|p| point((p.x - 1.5) * width as f64 / 5.0, p.y - 1.5));
            let ring = outline.chains()[0].vertices();
            let found = coverage(ring, any_rule(rng), width);

            for _ in 0..400 {
                let index = rng.usize(..found.pixels.len());
                let corner = point((index % width) as f64, (index / width) as f64);
                let pixel = Rect::new(corner, corner + vector(1.0, 1.0));
                let exact = signed_area(&sutherland_hodgman(ring, pixel, &mut ()));
                let error = f64::from(found.pixels[index]) - exact * 255.0;
                assert!(error.abs() < 0.55, "pixel {index} of {width} a row");
            }
        });
    }

    #[test]
    fn a_long_fill_can_be_cancelled() {
        let sliver = [point(0.0, 0.0), point(1000.0, 2.0), point(0.0, 4.0)];
        assert!(stops(|| coverage(&sliver, FillRule::NonZero, 1000)));
    }
}
