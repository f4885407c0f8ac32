//! Finding a stray quote in a table. The csv crate lets one take in the rows after it, unsaid.

use std::io::{self, Read};

use super::error::TableError;
use crate::formats::error::ReadError;
use crate::geom::cancel::checkpoint;

/// Passes a table on, and fails where a quoted cell that spans lines is not properly closed. The
/// failure is an I/O error that wraps a [`ReadError`].
pub struct QuoteGuard<R> {
    input: R,
    separator: u8,
    state: State,
    line_feeds: usize,
    carriage_returns: usize,
    /// The line on which the last quoted cell began.
    quote_line: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    CellStart,
    Plain,
    Quoted,
    /// After a quote in a quoted cell, which closes it unless another follows.
    Closing,
}

impl<R> QuoteGuard<R> {
    /// Guards input that is at the start of a row.
    pub fn new(input: R, separator: u8) -> QuoteGuard<R> {
        QuoteGuard {
            input,
            separator,
            state: State::CellStart,
            line_feeds: 0,
            carriage_returns: 0,
            quote_line: 0,
        }
    }

    fn line(&self) -> usize {
        1 + self.line_feeds.max(self.carriage_returns)
    }

    fn unclosed(&self) -> io::Error {
        io::Error::other(ReadError::at_line(
            self.quote_line,
            TableError::UnclosedQuote,
        ))
    }

    fn step(&mut self, byte: u8) -> io::Result<()> {
        let ends_a_cell = byte == self.separator || matches!(byte, b'\n' | b'\r');
        self.state = match (self.state, byte) {
            (State::CellStart, b'"') => {
                self.quote_line = self.line();
                State::Quoted
            }
            (State::Quoted, b'"') => State::Closing,
            (State::Quoted, _) | (State::Closing, b'"') => State::Quoted,
            _ if ends_a_cell => State::CellStart,
            (State::Closing, _) if self.line() > self.quote_line && byte != b' ' => {
                return Err(self.unclosed());
            }
            _ => State::Plain,
        };

        match byte {
            b'\n' => self.line_feeds += 1,
            b'\r' => self.carriage_returns += 1,
            _ => {}
        }
        Ok(())
    }
}

impl<R: Read> Read for QuoteGuard<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Every block of a table passes here, so its rows need no checkpoint of their own.
        checkpoint();
        let length = self.input.read(buffer)?;
        if length == 0 && self.state == State::Quoted {
            return Err(self.unclosed());
        }

        // Before the first quote, only the last byte matters.
        let bytes = &buffer[..length];
        let first_quote = memchr::memchr(b'"', bytes).unwrap_or(length);
        let (skipped, stepped) = bytes.split_at(match self.state {
            State::Closing => 0,
            _ => first_quote.saturating_sub(1),
        });

        self.line_feeds += memchr::memchr_iter(b'\n', skipped).count();
        self.carriage_returns += memchr::memchr_iter(b'\r', skipped).count();
        for &byte in stepped {
            self.step(byte)?;
        }
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use crate::formats::table::assert_two_points;
    use crate::formats::testing::assert_refused;

    #[test]
    fn a_quoted_cell_may_span_lines_and_hold_quotes() {
        assert_two_points(&["x,y,note\n1,2,\"a\n7,8,\"\"b\"\"\"\n3000,2.5,\"5\" tall"]);
    }

    #[test]
    fn a_quote_that_is_never_closed_is_refused_where_it_opens() {
        assert_refused(
            "x,y,note\n1,2,\"5 inch\n3,4,ok\n",
            "line 2: a quote is not closed",
        );
    }

    #[test]
    fn a_stray_quote_does_not_close_one_on_an_earlier_line() {
        let rows = "1,2,a\r\n".repeat(20_000);
        let text = format!("x,y,note\r\n{rows}1,2,\"5\r\n3,4,\"6\r\n");
        assert_refused(&text, "line 20002: a quote is not");
    }
}
