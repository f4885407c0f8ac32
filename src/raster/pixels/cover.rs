//! What scan conversion gives: the pixels that a figure covers, and by how much.

use std::ops::Range;

/// The pixels `x0..x1` of a row, all covered alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub y: i32,
    pub x0: i32,
    pub x1: i32,
    pub coverage: u8,
}

impl Span {
    #[inline]
    pub fn solid(y: i32, x0: i32, x1: i32) -> Span {
        Span {
            y,
            x0,
            x1,
            coverage: 255,
        }
    }

    #[inline]
    pub fn width(self) -> usize {
        (self.x1 - self.x0) as usize
    }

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
    pub y: i32,
    pub x: i32,
    pub coverage: [u8; TILE],
}

impl Tile {
    #[inline]
    pub fn span(&self) -> Span {
        Span::solid(self.y, self.x, self.x + TILE as i32)
    }

    /// Each pixel that is covered at all.
    #[inline]
    pub fn pixels(self) -> impl Iterator<Item = Span> {
        let pixels = (self.x..).zip(self.coverage).filter(|pixel| pixel.1 > 0);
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
    pub spans: Vec<Span>,
    pub tiles: Vec<Tile>,
}

impl Cover {
    pub fn clear(&mut self) {
        self.spans.clear();
        self.tiles.clear();
    }

    /// How many pixels are covered at all.
    pub fn pixel_count(&self) -> usize {
        const ONES: u64 = u64::MAX / 255;
        // Adding 127 carries into the top bit of any byte but zero, and the product sums those bits.
        let in_tile = |bytes: u64| {
            ((((bytes & (127 * ONES)) + 127 * ONES) | bytes) >> 7 & ONES).wrapping_mul(ONES) >> 56
        };
        let in_tiles: u64 = self
            .tiles
            .iter()
            .map(|tile| in_tile(u64::from_ne_bytes(tile.coverage)))
            .sum();
        self.spans.iter().map(|span| span.width()).sum::<usize>() + in_tiles as usize
    }

    /// Turns the tiles into spans.
    pub fn flatten(&mut self) {
        self.spans
            .extend(self.tiles.drain(..).flat_map(Tile::pixels));
    }
}
