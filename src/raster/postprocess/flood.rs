//! The connected region around a seed, by spans and without recursion.
//!
//! After Smith, "Tint fill" (1979). The region is found before any pixel changes, so painting it
//! with the colour already there, or with a pattern that holds that colour, needs no special case.
//! Each row is reduced to one bit a pixel when first reached, and spans are found a word at a time.

use fearless_simd::{Level, dispatch};

use crate::geom::Observer;
use crate::geom::cancel::checkpoint;
use crate::raster::pixels::bits::{each_word, gather, next_bit};
use crate::raster::{BitPlane, Image, PixelBox, Span};

/// How many of the pending searches a step lists.
const SEARCHES_SHOWN: usize = 64;

/// How many searches are made from one checkpoint to the next.
const SEARCHES_PER_CHECKPOINT: u32 = 1024;

/// The most searches that wait on the stack. A chequerboard leaves one behind for each square.
const MAX_PENDING: usize = 1 << 20;

/// Which pixels count as neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Connectivity {
    /// Those that share a side.
    #[default]
    Four,
    /// Those that share a side or a corner.
    Eight,
}

/// One span filled.
#[derive(Clone, Debug, PartialEq)]
pub struct FloodStep {
    /// The pixels that were filled.
    pub span: Span,
    /// How many stretches are still to be searched.
    pub pending: usize,
    /// The next few of those stretches, soonest first.
    pub next: Vec<Span>,
}

/// Columns `from..to` of a row that is to be searched, reached going down (1) or up (-1).
#[derive(Clone, Copy)]
struct Search {
    y: i32,
    from: u32,
    to: u32,
    heading: i32,
}

impl Search {
    fn span(&self) -> Span {
        Span::solid(self.y, self.from as i32, self.to as i32)
    }
}

/// Searches that the stack had no room for, as a bit for each of their pixels.
#[derive(Default)]
struct Overflow(Option<BitPlane>);

impl Overflow {
    /// Empties the stack.
    #[cold]
    fn take(&mut self, pending: &mut Vec<Search>, area: PixelBox) {
        let plane = self.0.get_or_insert_with(|| BitPlane::new(area));
        for search in pending.drain(..) {
            if (area.y0..area.y1).contains(&search.y) {
                plane.set_span(search.span());
            }
        }
    }

    /// Puts some searches back on the stack, and gives one more if there is any.
    #[cold]
    fn give_back(&mut self, pending: &mut Vec<Search>) -> Option<Search> {
        let plane = self.0.as_mut()?;
        for row in plane.area().spans() {
            plane.each_run(row, true, |run| {
                pending.push(Search {
                    y: run.y,
                    from: run.x0 as u32,
                    to: run.x1 as u32,
                    heading: 0,
                });
            });
            plane.row_mut(row.y).fill(0);
            if pending.len() > MAX_PENDING / 4 {
                break;
            }
        }
        pending.pop()
    }
}

impl FloodStep {
    /// `onward` is the search that the span leads to, which is not yet among those pending.
    fn new(span: Span, pending: &[Search], onward: Search) -> FloodStep {
        let soonest_first = pending.iter().chain([&onward]).rev();
        FloodStep {
            span,
            pending: pending.len() + 1,
            next: soonest_first
                .take(SEARCHES_SHOWN)
                .map(Search::span)
                .collect(),
        }
    }
}

/// The pixels of the seed's colour or, given `until`, all up to that boundary colour.
/// Empty if the seed is off the image or on the boundary.
pub fn flood<T: Copy + PartialEq>(
    image: &Image<T>,
    seed: (i32, i32),
    connectivity: Connectivity,
    until: Option<T>,
    observer: &mut impl Observer<FloodStep>,
) -> BitPlane {
    let mut region = BitPlane::new(image.area());
    if let Some(color) = image.get(seed.0, seed.1) {
        let flooder = Flooder {
            image,
            color: until.unwrap_or(color),
            is_boundary: until.is_some(),
        };
        dispatch!(Level::new(), _ => flooder.run(seed, connectivity, &mut region, observer));
    }
    region
}

struct Flooder<'a, T> {
    image: &'a Image<T>,
    /// The colour to fill or, if `is_boundary`, the colour to stop at.
    color: T,
    is_boundary: bool,
}

impl<T: Copy + PartialEq> Flooder<'_, T> {
    /// Sets a bit for each pixel of a row that may be filled.
    #[inline(always)]
    fn read_row(&self, y: i32, words: &mut [u64]) {
        let row = &self.image.pixels[y as usize * self.image.width..][..self.image.width];
        let (whole, rest) = row.as_chunks::<64>();
        for (word, pixels) in words.iter_mut().zip(whole) {
            *word = self.open_bits(pixels);
        }
        words[whole.len()] = self.open_bits(rest);
    }

    /// The same for up to 64 pixels.
    #[inline(always)]
    fn open_bits(&self, pixels: &[T]) -> u64 {
        let mut flags = [0u8; 64];
        for (flag, &pixel) in flags.iter_mut().zip(pixels) {
            *flag = u8::from((pixel == self.color) != self.is_boundary);
        }
        flags
            .as_chunks::<8>()
            .0
            .iter()
            .enumerate()
            .fold(0, |word, (i, eight)| word | gather(eight) << (8 * i))
    }

    #[inline(always)]
    fn run(
        &self,
        seed: (i32, i32),
        connectivity: Connectivity,
        region: &mut BitPlane,
        observer: &mut impl Observer<FloodStep>,
    ) {
        let width = self.image.width;
        let height = self.image.height as i32;
        let reach = usize::from(connectivity == Connectivity::Eight);

        // The pixels that could still be filled. Until the end, `region` keeps them as first read.
        let mut open = BitPlane::new(self.image.area());
        let mut read = seed.1..seed.1;
        let mut pending = vec![Search {
            y: seed.1,
            from: seed.0 as u32,
            to: seed.0 as u32 + 1,
            heading: 0,
        }];
        let mut overflow = Overflow::default();
        let mut searches = 0u32;

        while let Some(Search {
            y,
            from,
            to,
            heading,
        }) = pending.pop().or_else(|| overflow.give_back(&mut pending))
        {
            if searches.is_multiple_of(SEARCHES_PER_CHECKPOINT) {
                checkpoint();
            }
            searches = searches.wrapping_add(1);
            if pending.len() > MAX_PENDING {
                overflow.take(&mut pending, self.image.area());
            }

            if !read.contains(&y) {
                if !(0..height).contains(&y) {
                    continue;
                }
                self.read_row(y, open.row_mut(y));
                region.row_mut(y).copy_from_slice(open.row(y));
                read = read.start.min(y)..read.end.max(y + 1);
            }

            let from = from as usize;
            let to = to as usize;
            let forwards = if heading == 0 { 1 } else { heading };
            let mut cursor = from;
            while let Some(found) = next_bit(open.row(y), cursor, to, true) {
                let row = open.row_mut(y);
                let left = run_start(row, found);
                cursor = next_bit(row, found, width, false).unwrap_or(width);
                each_word(row, left, cursor, |word, mask| *word &= !mask);

                let low = left.saturating_sub(reach);
                let high = (cursor + reach).min(width);
                let beyond = |y: i32, heading| Search {
                    y: y + heading,
                    from: low as u32,
                    to: high as u32,
                    heading,
                };
                // The row that this came from needs another look only where the span overhangs.
                if heading == 0 || left < from + reach || cursor + reach > to {
                    pending.push(beyond(y, -forwards));
                }

                let mut report = |y: i32, pending: &[Search]| {
                    observer.see(|| {
                        let span = Span::solid(y, left as i32, cursor as i32);
                        FloodStep::new(span, pending, beyond(y, forwards))
                    });
                };
                report(y, &pending);

                // Down a corridor the same span comes row after row, which one word can show.
                let mut last = y;
                let mut is_blocked = false;
                if !left.is_multiple_of(64) && left / 64 == cursor / 64 {
                    let same = !(u64::MAX << (cursor - left)) << (left % 64);
                    while read.contains(&(last + forwards)) {
                        let word = &mut open.row_mut(last + forwards)[left / 64];
                        if *word & (same << 1 | same | same >> 1) != same {
                            is_blocked = *word & (same << reach | same | same >> reach) == 0;
                            break;
                        }
                        *word ^= same;
                        last += forwards;
                        report(last, &pending);
                    }
                }
                if !is_blocked {
                    pending.push(beyond(last, forwards));
                }
            }
        }

        // What was open when first read, and is no longer, has been filled.
        for y in read {
            for (word, still_open) in region.row_mut(y).iter_mut().zip(open.row(y)) {
                *word ^= still_open;
            }
        }
    }
}

/// Where the run of set bits that holds `position` begins.
#[inline(always)]
fn run_start(row: &[u64], position: usize) -> usize {
    let mut word = position / 64;
    let mut clear = !row[word] & !(u64::MAX << (position % 64));
    while clear == 0 && word > 0 {
        word -= 1;
        clear = !row[word];
    }
    word * 64 + 64 - clear.leading_zeros() as usize
}

/// Sets the pixels of a region that [`flood`] found in this image.
pub fn recolour<T: Copy>(image: &mut Image<T>, region: &BitPlane, color: T) {
    dispatch!(Level::new(), _ => recolour_rows(image, region, color));
}

#[inline(always)]
fn recolour_rows<T: Copy>(image: &mut Image<T>, region: &BitPlane, color: T) {
    for (row, y) in image.pixels.chunks_mut(image.width.max(1)).zip(0..) {
        for (pixels, &word) in row.chunks_mut(64).zip(region.row(y)) {
            match (word, <&mut [T; 64]>::try_from(&mut *pixels)) {
                (0, _) => {}
                (u64::MAX, Ok(pixels)) => pixels.fill(color),
                // A known length lets this copy of `select` be unrolled.
                (_, Ok(pixels)) => select(pixels, word, color),
                _ => select(pixels, word, color),
            }
        }
    }
}

/// Sets the pixels whose bits in `word` are set.
#[inline(always)]
fn select<T: Copy>(pixels: &mut [T], word: u64, color: T) {
    // The multiplication copies a byte eight times, and the mask keeps one bit of each copy.
    let spread = |byte: u8| {
        (u64::from(byte).wrapping_mul(0x0101_0101_0101_0101) & 0x8040_2010_0804_0201).to_le_bytes()
    };
    let flags = word.to_le_bytes().map(spread);
    for (pixel, &flag) in pixels.iter_mut().zip(flags.as_flattened()) {
        *pixel = if flag != 0 { color } else { *pixel };
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;
    use crate::geom::cancel::stops;
    use crate::testing::for_seeds;

    /// A level that no input has.
    const FILLED: u8 = 9;

    /// Fills a pixel at a time, breadth first.
    fn plain_fill(
        image: &Image<u8>,
        seed: (i32, i32),
        connectivity: Connectivity,
        until: Option<u8>,
    ) -> Image<u8> {
        let is_open = |level: u8| match until {
            Some(boundary) => level != boundary,
            None => Some(level) == image.get(seed.0, seed.1),
        };
        let mut filled = image.clone();
        let mut queue = VecDeque::from([seed]);

        while let Some((x, y)) = queue.pop_front() {
            if !filled
                .get(x, y)
                .is_some_and(|level| level != FILLED && is_open(level))
            {
                continue;
            }
            filled.pixels[y as usize * image.width + x as usize] = FILLED;
            queue.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
            if connectivity == Connectivity::Eight {
                queue.extend([
                    (x - 1, y - 1),
                    (x + 1, y - 1),
                    (x - 1, y + 1),
                    (x + 1, y + 1),
                ]);
            }
        }
        filled
    }

    #[test]
    fn a_flood_reaches_what_a_plain_search_does() {
        for_seeds(300, |rng| {
            let mut image = Image::filled(rng.usize(1..200), rng.usize(1..12), 0);
            let connectivity = if rng.bool() {
                Connectivity::Eight
            } else {
                Connectivity::Four
            };
            let until = rng.bool().then_some(1);
            let rarity = rng.u8(3..40);
            for pixel in &mut image.pixels {
                let level = rng.u8(..rarity);
                if level < 3 {
                    *pixel = level;
                }
            }
            let seed = (
                rng.i32(-1..=image.width as i32),
                rng.i32(0..image.height as i32),
            );

            let expected = plain_fill(&image, seed, connectivity, until);
            let region = flood(&image, seed, connectivity, until, &mut ());
            recolour(&mut image, &region, FILLED);
            assert_eq!(image, expected);
        });
    }

    #[test]
    fn a_spiral_of_sixteen_million_pixels_floods() {
        let mut image = Image::filled(4096, 4096, 0u8);
        let inner_legs = (1..2047).rev().flat_map(|half| [2 * half; 2]);
        let legs = [4096, 4094, 4094].into_iter().chain(inner_legs);
        let headings = [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().cycle();
        let mut x = -2i32;
        let mut y = 0i32;
        let mut carved = 0;
        for (length, (dx, dy)) in legs.zip(headings) {
            for _ in 0..length {
                x += dx;
                y += dy;
                if x >= 0 {
                    image.pixels[y as usize * 4096 + x as usize] = 1;
                    carved += 1;
                }
            }
        }
        assert!(carved > 8_000_000);

        let region = flood(&image, (0, 0), Connectivity::Four, None, &mut ());
        assert_eq!(region.count(), carved);
    }

    #[test]
    fn a_flood_can_be_cancelled() {
        let image = Image::filled(8, 8, 0u8);
        assert!(stops(|| flood(
            &image,
            (0, 0),
            Connectivity::Four,
            None,
            &mut ()
        )));
    }

    #[test]
    fn a_fill_that_overflows_the_stack_is_whole() {
        let side = 2501;
        let board = Image {
            width: side,
            height: side,
            pixels: (0..side * side).map(|at| at % 2 == 0).collect(),
        };
        let region = flood(&board, (0, 0), Connectivity::Eight, None, &mut ());
        assert_eq!(region.count(), (side * side).div_ceil(2));
    }
}
