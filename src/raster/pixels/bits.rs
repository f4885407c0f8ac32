//! One bit a pixel.

use std::ops::Range;

use crate::raster::{PixelBox, Span, Tile};

/// A set of pixels within a box.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BitPlane {
    area: PixelBox,
    /// Words a row, with at least one spare bit that is never set.
    stride: usize,
    words: Vec<u64>,
}

impl BitPlane {
    /// A plane with no pixel set.
    pub fn new(area: PixelBox) -> BitPlane {
        let stride = area.width() / 64 + 1;
        BitPlane {
            area,
            stride,
            words: vec![0; stride * area.height()],
        }
    }

    /// The box that the plane spans.
    pub fn area(&self) -> PixelBox {
        self.area
    }

    #[inline(always)]
    pub(in crate::raster) fn row(&self, y: i32) -> &[u64] {
        &self.words[(y - self.area.y0) as usize * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub(in crate::raster) fn row_mut(&mut self, y: i32) -> &mut [u64] {
        &mut self.words[(y - self.area.y0) as usize * self.stride..][..self.stride]
    }

    /// False outside the plane.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> bool {
        let column = x.wrapping_sub(self.area.x0) as usize;
        self.area.contains(x, y) && self.row(y)[column / 64] >> (column % 64) & 1 != 0
    }

    /// Does nothing outside the plane.
    #[inline]
    pub fn set(&mut self, x: i32, y: i32) {
        if self.area.contains(x, y) {
            let column = (x - self.area.x0) as usize;
            self.row_mut(y)[column / 64] |= 1 << (column % 64);
        }
    }

    #[inline(always)]
    fn columns(&self, span: Span) -> Range<usize> {
        (span.x0 - self.area.x0) as usize..(span.x1 - self.area.x0) as usize
    }

    /// Sets the pixels of a span, which must lie within the plane.
    #[inline]
    pub fn set_span(&mut self, span: Span) {
        let columns = self.columns(span);
        each_word(
            self.row_mut(span.y),
            columns.start,
            columns.end,
            |word, mask| *word |= mask,
        );
    }

    /// Whether any pixel of a tile is unset. If `sets`, those that it covers fully are then set.
    /// The tile must begin a whole number of tiles from the plane's side.
    #[inline]
    pub fn claim(&mut self, tile: &Tile, sets: bool) -> bool {
        let column = (tile.x - self.area.x0) as usize;
        let word = &mut self.row_mut(tile.y)[column / 64];
        let is_open = (*word >> (column % 64)) as u8 != u8::MAX;
        if is_open && sets {
            let is_full = tile.coverage.map(|coverage| u8::from(coverage == 255));
            *word |= gather(&is_full) << (column % 64);
        }
        is_open
    }

    /// Visits the stretches of `span` whose bits equal `value`.
    #[inline]
    pub fn each_run(&self, span: Span, value: bool, mut visit: impl FnMut(Span)) {
        let row = self.row(span.y);
        let Range {
            start: mut from,
            end: to,
        } = self.columns(span);

        while let Some(start) = next_bit(row, from, to, value) {
            from = next_bit(row, start + 1, to, !value).unwrap_or(to);
            visit(Span {
                x0: self.area.x0 + start as i32,
                x1: self.area.x0 + from as i32,
                ..span
            });
        }
    }

    /// Visits all the set pixels.
    #[inline]
    pub fn each_span(&self, mut visit: impl FnMut(Span)) {
        for row in self.area.spans() {
            self.each_run(row, true, &mut visit);
        }
    }

    /// Whether every pixel of a box within the plane is set.
    #[inline]
    pub fn all_set(&self, area: PixelBox) -> bool {
        area.spans().all(|span| {
            let columns = self.columns(span);
            next_bit(self.row(span.y), columns.start, columns.end, false).is_none()
        })
    }

    /// How many pixels are set.
    pub fn count(&self) -> usize {
        self.words
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }
}

/// Eight zeros and ones as the bits of a byte. The multiplication brings them into the top byte.
#[inline(always)]
pub(in crate::raster) fn gather(flags: &[u8; 8]) -> u64 {
    u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// The first position in `from..to` whose bit equals `value`.
#[inline(always)]
pub(in crate::raster) fn next_bit(
    row: &[u64],
    mut from: usize,
    to: usize,
    value: bool,
) -> Option<usize> {
    let flip = if value { 0 } else { u64::MAX };
    while from < to {
        let rest = (row[from / 64] ^ flip) >> (from % 64);
        if rest != 0 {
            let found = from + rest.trailing_zeros() as usize;
            return (found < to).then_some(found);
        }
        from = (from | 63) + 1;
    }
    None
}

/// Visits the words that hold the bits `from..to`, with the mask of those bits.
#[inline(always)]
pub(in crate::raster) fn each_word(
    row: &mut [u64],
    from: usize,
    to: usize,
    mut visit: impl FnMut(&mut u64, u64),
) {
    let head = u64::MAX << (from % 64);
    let tail = !(u64::MAX << (to % 64));
    match &mut row[from / 64..=to / 64] {
        [only] => visit(only, head & tail),
        [first, middle @ .., last] => {
            visit(first, head);
            for word in middle {
                visit(word, u64::MAX);
            }
            visit(last, tail);
        }
        [] => {}
    }
}
