//! The outlines of a grey image at a threshold, by marching squares.
//!
//! Samples stand at pixel centres, and a pixel is solid if it is at least the threshold. The
//! outline runs half a level below that, so it never passes through a sample and rings never
//! touch. A saddle joins its solid corners if the mean of the four is solid. Solid pixels at the
//! image's edge are outlined along that edge. The method cuts every corner off, so one between two
//! straight sides is put back.

use rustc_hash::FxHashSet;

use super::simplify::simplify;
use crate::geom::query::nest::nest;
use crate::geom::{Outline, Point, point};

/// `levels` holds rows of `width` pixels. The result is valid, in pixels with y down.
pub fn trace(levels: &[u8], width: usize, threshold: u8, tolerance: f64) -> Outline {
    let image = Samples {
        levels,
        width: width as i64,
        height: (levels.len() / width.max(1)) as i64,
        threshold,
    };
    let mut rings = Vec::new();
    let mut passed = FxHashSet::default();
    for (row, y) in levels.chunks(width.max(1)).zip(0..) {
        let mut was_solid = false;
        for (&level, x) in row.iter().zip(0..) {
            let solid = level >= threshold;
            if solid && !was_solid && !passed.contains(&(x, y)) {
                rings.push(image.follow((x, y), &mut passed));
            }
            was_solid = solid;
        }
    }
    simplify(&Outline::from_pieces(nest(rings)), tolerance)
}

type Pixel = (i64, i64);

struct Samples<'a> {
    levels: &'a [u8],
    width: i64,
    height: i64,
    threshold: u8,
}

impl Samples<'_> {
    /// How far above the outline's level a pixel is; none outside the image.
    fn excess(&self, (x, y): Pixel) -> Option<f64> {
        let within = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        within.then(|| {
            f64::from(self.levels[(y * self.width + x) as usize]) - f64::from(self.threshold) + 0.5
        })
    }

    fn is_solid(&self, pixel: Pixel) -> bool {
        self.excess(pixel).is_some_and(|excess| excess > 0.0)
    }

    /// Where the outline passes between a solid pixel and its clear neighbour.
    fn between(&self, solid: Pixel, clear: Pixel) -> Point {
        let centre = |(x, y): Pixel| point(x as f64 + 0.5, y as f64 + 0.5);
        let t = self
            .excess(solid)
            .zip(self.excess(clear))
            .map_or(0.5, |(high, low)| high / (high - low));
        // To a hundredth of a pixel, which prints short, and never on a sample.
        let at = centre(solid).lerp(centre(clear), t.clamp(0.01, 0.99));
        point(
            (at.x * 100.0).round() / 100.0,
            (at.y * 100.0).round() / 100.0,
        )
    }

    /// The ring that passes on the left of `start`. Notes each pixel that it passes on the left.
    fn follow(&self, start: Pixel, passed: &mut FxHashSet<Pixel>) -> Vec<Point> {
        let first = (start, (start.0 - 1, start.1));
        let (mut solid, mut clear) = first;
        let (mut ring, mut turns) = (Vec::new(), Vec::new());
        loop {
            ring.push(self.between(solid, clear));
            if clear.0 < solid.0 {
                passed.insert(solid);
            }
            let step = |(x, y): Pixel| (x - (clear.1 - solid.1), y + (clear.0 - solid.0));
            let (past_solid, past_clear) = (step(solid), step(clear));
            let joined = || {
                [solid, clear, past_solid, past_clear]
                    .iter()
                    .filter_map(|&p| self.excess(p))
                    .sum::<f64>()
                    > 0.0
            };
            let ahead = (self.is_solid(past_solid), self.is_solid(past_clear));
            turns.push(ahead.0 == ahead.1);
            (solid, clear) = match ahead {
                (true, false) => (past_solid, past_clear),
                (true, true) => (past_clear, clear),
                (false, true) if joined() => (past_clear, clear),
                (false, _) => (solid, past_solid),
            };
            if (solid, clear) == first {
                return squared(&ring, &turns);
            }
        }
    }
}

/// With the corners between level and upright sides, and beginning at one, since simplifying keeps the
/// first vertex. `turns` tells the edges that go round one corner of a cell which they have to themselves.
fn squared(ring: &[Point], turns: &[bool]) -> Vec<Point> {
    let (mut squared, mut first) = (Vec::with_capacity(ring.len()), None);
    for (index, &turns) in turns.iter().enumerate() {
        let [a, b, c, d] =
            [ring.len() - 1, 0, 1, 2].map(|ahead| ring[(index + ahead) % ring.len()]);
        squared.push(b);
        if turns && ((a.x == b.x && c.y == d.y) || (a.y == b.y && c.x == d.x)) {
            first.get_or_insert(squared.len());
            squared.push(if a.x == b.x {
                point(b.x, c.y)
            } else {
                point(c.x, b.y)
            });
        }
    }
    squared.rotate_left(first.unwrap_or(0));
    squared
}
