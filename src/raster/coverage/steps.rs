//! A path as steps of at most a pixel each way, clamped to a view.
//!
//! What is above or below the view is dropped, and what is beside it goes along its side, which
//! changes no winding number within.

use fearless_simd::prelude::*;
use fearless_simd::{f64x2, f64x8, i64x8};

use crate::geom::primitives::float::{ROUNDER, greater, lesser, nearest};
use crate::geom::{Point, Rect, Vector, point};
use crate::raster::Path;

/// A pixel, in the whole numbers that steps are given in.
pub(super) const ONE: i32 = 1 << 16;
/// The most pixels each way that those can span.
pub(super) const LONGEST_SIDE: usize = 1 << 14;
/// The most steps that are handed on at a time.
pub(super) const BATCH: usize = 256;
/// So many points are written at a time, whether or not an edge has that many steps, since how
/// many it has cannot be predicted.
const GROUP: usize = 4;
/// The numbers of a group's points, once for x and once for y.
const NUMBERS: [f64; 2 * GROUP] = [0.0, 0.0, 1.0, 1.0, 2.0, 2.0, 3.0, 3.0];

/// `ONE` over a few numbers of steps, since a division takes longer than all else.
const SHARES: [f64; 5] = [
    0.0,
    ONE as f64,
    ONE as f64 / 2.0,
    ONE as f64 / 3.0,
    ONE as f64 / 4.0,
];

/// A batch of steps.
pub(super) struct Steps {
    /// From the view's corner. Step `i` runs from point `i` to the next.
    pub points: [[i32; 2]; BATCH + GROUP],
    /// A bit for each step that is no part of the path, but only leads to where it goes on.
    pub jumps: [u64; BATCH / 64],
}

impl Default for Steps {
    fn default() -> Steps {
        Steps {
            points: [[0; 2]; BATCH + GROUP],
            jumps: [0; BATCH / 64],
        }
    }
}

/// Where batches go. It is told how many steps there are.
pub(super) trait Sink {
    fn take(&mut self, steps: &Steps, count: usize);
}

impl Steps {
    /// Cuts the closed contours of `path` into steps, and gives them to `sink` in batches.
    #[inline(always)]
    pub fn cut<S: Simd>(&mut self, simd: S, path: &Path, view: Rect, sink: &mut impl Sink) {
        let pair = |x, y| f64x2::load_array(simd, [x, y]);
        let size = view.size();
        let origin = pair(view.min.x, view.min.y);
        let far = pair(size.x, size.y);
        let is_within = |p: f64x2<S>| p.min(far - p).simd_ge(0.0).all_true();

        let mut count = 0;
        for contour in path.contours() {
            let last = contour[contour.len() - 1];
            let mut from = pair(last.x, last.y) - origin;
            let mut from_is_within = is_within(from);

            for to in contour {
                let to = pair(to.x, to.y) - origin;
                let to_is_within = is_within(to);
                if from_is_within & to_is_within {
                    count = self.add(simd, count, from, to, sink);
                } else if from_is_within
                    | to_is_within
                    | ((lesser(from[1], to[1]) < size.y) & (greater(from[1], to[1]) > 0.0))
                {
                    let corners = clamp_to_view(point(from[0], from[1]), point(to[0], to[1]), size)
                        .map(|p| pair(p.x, p.y));
                    for ends in corners.windows(2) {
                        if ends[0].simd_ne(ends[1]).any_true() {
                            count = self.add(simd, count, ends[0], ends[1], sink);
                        }
                    }
                    if !to_is_within {
                        count = self.end_run(count, corners[3].into(), sink);
                    }
                }
                from = to;
                from_is_within = to_is_within;
            }

            if from_is_within {
                count = self.end_run(count, from.into(), sink);
            }
        }
        self.flush(count, sink);
    }

    /// Adds where each step of an edge begins to `count` points, and returns how many there are
    /// then. The last step ends where the next edge begins.
    #[inline(always)]
    fn add<S: Simd>(
        &mut self,
        simd: S,
        mut count: usize,
        from: f64x2<S>,
        to: f64x2<S>,
        sink: &mut impl Sink,
    ) -> usize {
        // Rounded up, and a little more, so that no step is longer than a pixel once its ends are
        // rounded.
        let steps = nearest((to - from).abs().reduce_max() + 0.5001);
        let share = SHARES
            .get(steps as u32 as usize)
            .copied()
            .unwrap_or_else(|| f64::from(ONE) / f64::from(steps));
        let start = f64x8::block_splat(from * f64::from(ONE) + ROUNDER);
        let step = f64x8::block_splat((to - from) * share);

        let mut numbers = f64x8::load_array(simd, NUMBERS);
        let mut left = steps as u32 as usize;
        loop {
            // The low half of each lane holds the whole number.
            let (low, high) = (start + step * numbers).bitcast::<i64x8<S>>().split();
            low.narrow(high)
                .store_slice(self.points[count..count + GROUP].as_flattened_mut());
            count += left.min(GROUP);
            if count > BATCH - GROUP {
                count = self.flush(count, sink);
            }

            if left <= GROUP {
                return count;
            }
            numbers += GROUP as f64;
            left -= GROUP;
        }
    }

    /// Ends the last step, and makes the next a jump.
    #[inline(always)]
    fn end_run(&mut self, count: usize, end: [f64; 2], sink: &mut impl Sink) -> usize {
        self.points[count] = end.map(|at| nearest(at * f64::from(ONE)));
        self.jumps[count / 64] |= 1 << (count % 64);
        if count >= BATCH - GROUP {
            self.flush(count + 1, sink)
        } else {
            count + 1
        }
    }

    /// Gives the batch to the sink. The last point stays, to begin the next batch.
    #[inline(never)]
    fn flush(&mut self, count: usize, sink: &mut impl Sink) -> usize {
        let Some(last) = count.checked_sub(1) else {
            return 0;
        };
        let ends_in_a_jump = self.jumps[last / 64] >> (last % 64) & 1 != 0;
        sink.take(self, last);

        self.points[0] = self.points[last];
        self.jumps.fill(0);
        usize::from(!ends_in_a_jump)
    }
}

/// The part of an edge that is level with a view of this size: along a side, across, and along a
/// side.
fn clamp_to_view(from: Point, to: Point, size: Vector) -> [Point; 4] {
    let slope = if from.y == to.y {
        0.0
    } else {
        (to.x - from.x) / (to.y - from.y)
    };
    let [from, to] = [from, to].map(|end| {
        let y = end.y.clamp(0.0, size.y);
        point(end.x + (y - end.y) * slope, y)
    });

    let onto_side = |end: Point| {
        let x = end.x.clamp(0.0, size.x);
        let y = if x == end.x || slope == 0.0 {
            end.y
        } else {
            from.y + (x - from.x) / slope
        };
        point(x, y.clamp(from.y.min(to.y), from.y.max(to.y)))
    };
    let enters = onto_side(from);
    let leaves = onto_side(to);
    [
        point(enters.x, from.y),
        enters,
        leaves,
        point(leaves.x, to.y),
    ]
}
