//! What scan conversion gives: the pixels that a figure covers, and by how much.

use std::ops::Range;

/// The pixels `x0..x1` of a row, all covered alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// The row.
    pub y: i32,
    /// The first column.
    pub x0: i32,
    /// The column after the last.
    pub x1: i32,
    /// How much of each pixel is covered, out of 255.
    pub coverage: u8,
}

impl Span {
    /// A span whose pixels are fully covered.
    #[inline]
    pub fn solid(y: i32, x0: i32, x1: i32) -> Span {
        Span {
            y,
            x0,
            x1,
            coverage: 255,
        }
    }

    /// How many pixels it has.
    #[inline]
    pub fn width(self) -> usize {
        (self.x1 - self.x0) as usize
    }

    /// The x of each pixel.
    #[inline]
    pub fn columns(self) -> Range<i32> {
        self.x0..self.x1
    }
}

/// How many pixels a [`Tile`] has.
pub const TILE: usize = 8;

/// Neighbouring pixels of a row, each with its own coverage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    /// The row.
    pub y: i32,
    /// The first column.
    pub x: i32,
    /// How much of each pixel is covered, out of 255.
    pub coverage: [u8; TILE],
}

impl Tile {
    /// Where the tile lies, as a solid span.
    #[inline]
    pub fn span(&self) -> Span {
        Span::solid(self.y, self.x, self.x + TILE as i32)
    }

    /// Each pixel that is covered at all.
    #[inline]
    pub fn pixels(self) -> impl Iterator<Item = Span> {
        let pixels = (self.x..)
            .zip(self.coverage)
            .filter(|&(_, coverage)| coverage > 0);
        pixels.map(move |(x, coverage)| Span {
            y: self.y,
            x0: x,
            x1: x + 1,
            coverage,
        })
    }
}

/// The pixels of one figure, none of them twice: tiles where edges pass, and spans between.
#[derive(Clone, Debug, Default)]
pub struct Cover {
    /// Runs of pixels that are covered alike.
    pub spans: Vec<Span>,
    /// Groups of pixels whose coverage varies.
    pub tiles: Vec<Tile>,
}

impl Cover {
    /// Removes every pixel, and keeps the memory.
    pub fn clear(&mut self) {
        self.spans.clear();
        self.tiles.clear();
    }

    /// How many pixels are covered at all.
    pub fn pixel_count(&self) -> usize {
        const ONES: u64 = u64::MAX / 255;

        // Adding 127 carries into the top bit of any byte but zero. The product sums those bits.
        let in_tile = |bytes: u64| {
            let carried = ((bytes & (127 * ONES)) + 127 * ONES) | bytes;
            (carried >> 7 & ONES).wrapping_mul(ONES) >> 56
        };
        let in_tiles: u64 = self
            .tiles
            .iter()
            .map(|tile| in_tile(u64::from_ne_bytes(tile.coverage)))
            .sum();
        let in_spans: usize = self.spans.iter().map(|span| span.width()).sum();
        in_spans + in_tiles as usize
    }

    /// Turns the tiles into spans.
    pub fn flatten(&mut self) {
        self.spans
            .extend(self.tiles.drain(..).flat_map(Tile::pixels));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::for_seeds;

    #[test]
    fn a_cover_counts_the_pixels_that_it_lists() {
        for_seeds(50, |rng| {
            let mut cover = Cover::default();
            for y in 0..9 {
                let coverage = std::array::from_fn(|_| [0, 1, 128, rng.u8(..)][rng.usize(..4)]);
                cover.tiles.push(Tile { y, x: 0, coverage });
            }

            let count = cover.pixel_count();
            cover.flatten();
            assert_eq!(cover.spans.len(), count);
            assert_eq!(cover.pixel_count(), count);
        });
    }
}
