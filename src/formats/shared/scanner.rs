//! A cursor over text, shared by the parsers that we write ourselves.

use crate::formats::shared::number;
use crate::formats::{MAX_NESTING, ReadError};

pub(crate) struct Scanner<'a> {
    pub text: &'a str,
    /// Always at a character boundary.
    pub position: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Scanner<'a> {
        Scanner { text, position: 0 }
    }

    #[inline]
    pub fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    /// The next byte after any white space.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match self.text.as_bytes().get(self.position) {
                // 0x1e begins each record of a GeoJSON sequence.
                Some(b' ' | b'\n' | b'\r' | b'\t' | 0x1e) => self.position += 1,
                Some(0x80..) if self.skip_wide_space() => {}
                next => return next.copied(),
            }
        }
    }

    /// Text from a web page has no-break spaces, and joined files have byte-order marks.
    #[cold]
    fn skip_wide_space(&mut self) -> bool {
        let space = self
            .rest()
            .chars()
            .next()
            .filter(|&c| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
        self.position += space.map_or(0, char::len_utf8);
        space.is_some()
    }

    /// Takes this ASCII byte if it comes next.
    #[inline(always)]
    pub fn take(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.position += usize::from(found);
        found
    }

    #[inline(always)]
    pub fn expect(&mut self, byte: u8) -> Result<(), ReadError> {
        if self.take(byte) {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{}`", byte as char)))
        }
    }

    /// Takes the characters that pass, after any white space.
    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.peek();
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !wanted(c)).unwrap_or(rest.len())];
        self.position += taken.len();
        taken
    }

    pub fn skip_line(&mut self) {
        self.position += self.rest().find(['\n', '\r']).unwrap_or(self.rest().len());
    }

    /// Any number, `nan` and `inf` included.
    #[inline(always)]
    pub fn number(&mut self) -> Result<f64, ReadError> {
        self.peek();
        match fast_float2::parse_partial::<f64, _>(&self.text.as_bytes()[self.position..]) {
            Ok((value, length)) => {
                self.position += length;
                Ok(value)
            }
            Err(_) => self.typeset_number(),
        }
    }

    #[cold]
    fn typeset_number(&mut self) -> Result<f64, ReadError> {
        if !self
            .rest()
            .strip_prefix('−')
            .is_some_and(|digits| digits.starts_with(|c: char| c.is_ascii_digit()))
        {
            return Err(self.unexpected("a number"));
        }
        self.position += '−'.len_utf8();
        Ok(-self.number()?)
    }

    #[inline(always)]
    pub fn coordinate(&mut self) -> Result<f64, ReadError> {
        let value = self.number()?;
        number::checked(value).map_err(|cause| self.error(cause))
    }

    /// Reads items apart by commas up to and including `close`.
    #[inline(always)]
    pub fn until(
        &mut self,
        close: u8,
        mut item: impl FnMut(&mut Self) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        loop {
            item(self)?;
            if !self.take(b',') {
                return if self.take(close) {
                    Ok(())
                } else {
                    Err(self.unexpected(&format!("`,` or `{}`", close as char)))
                };
            }
        }
    }

    pub fn check_depth(&self, depth: usize) -> Result<(), ReadError> {
        if depth > MAX_NESTING {
            Err(self.error(too_deep()))
        } else {
            Ok(())
        }
    }

    #[cold]
    pub fn error(&self, cause: impl ToString) -> ReadError {
        ReadError::at_line(
            line_at(self.text, self.position.min(self.text.trim_end().len())),
            cause,
        )
    }

    #[cold]
    pub fn unexpected(&mut self, wanted: &str) -> ReadError {
        self.peek();
        let word: String = self
            .rest()
            .chars()
            .take_while(|c| !c.is_whitespace())
            .take(16)
            .collect();
        match word.as_str() {
            "" => self.error(format!(
                "the text ends where {wanted} should come; it may be cut short"
            )),
            _ if word.starts_with("...") || word.starts_with('…') => self.error(CUT_SHORT),
            _ => self.error(format!(
                "expected {wanted}, found `{}`",
                word.escape_debug()
            )),
        }
    }
}

pub(crate) const CUT_SHORT: &str = "the list is cut short by `...`; print all of it and try again";

pub(crate) fn too_deep() -> String {
    format!("nesting is past the limit of {MAX_NESTING} levels")
}

/// The line, from 1, that holds a byte.
pub(crate) fn line_at(text: impl AsRef<[u8]>, position: usize) -> usize {
    let before = &text.as_ref()[..position];
    1 + memchr::memchr_iter(b'\n', before)
        .count()
        .max(memchr::memchr_iter(b'\r', before).count())
}
