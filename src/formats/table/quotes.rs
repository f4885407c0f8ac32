//! Finding a stray quote in a table. The csv crate lets one take in the rows after it without a word.

use std::io::{self, Read};

use crate::formats::error::ReadError;

/// Passes a table on, and fails where a quoted cell that spans lines is not properly closed.
pub(crate) struct QuoteGuard<R> {
    input: R,
    separator: u8,
    state: State,
    /// Line feeds and carriage returns so far.
    breaks: [usize; 2],
    /// The line on which the last quoted cell began.
    opened: usize,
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
    pub fn new(input: R, separator: u8) -> QuoteGuard<R> {
        QuoteGuard {
            input,
            separator,
            state: State::CellStart,
            breaks: [0; 2],
            opened: 0,
        }
    }

    fn line(&self) -> usize {
        1 + self.breaks[0].max(self.breaks[1])
    }

    fn fault(&self) -> io::Error {
        let cause = "a quote is not closed; a cell with a quote in it needs quotes around it, and that quote doubled";
        io::Error::other(ReadError::at_line(self.opened, cause))
    }

    fn count_breaks(&mut self, bytes: &[u8]) {
        for (count, mark) in self.breaks.iter_mut().zip(*b"\n\r") {
            *count += memchr::memchr_iter(mark, bytes).count();
        }
    }

    fn step(&mut self, byte: u8) -> io::Result<()> {
        let ends_a_cell = byte == self.separator || matches!(byte, b'\n' | b'\r');
        self.state = match (self.state, byte) {
            (State::CellStart, b'"') => {
                self.opened = self.line();
                State::Quoted
            }
            (State::Quoted, b'"') => State::Closing,
            (State::Quoted, _) | (State::Closing, b'"') => State::Quoted,
            _ if ends_a_cell => State::CellStart,
            (State::Closing, _) if self.line() > self.opened && byte != b' ' => {
                return Err(self.fault());
            }
            _ => State::Plain,
        };
        if matches!(byte, b'\n' | b'\r') {
            self.count_breaks(&[byte]);
        }
        Ok(())
    }
}

impl<R: Read> Read for QuoteGuard<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        if length == 0 && self.state == State::Quoted {
            return Err(self.fault());
        }
        // Before the first quote, only the last byte matters.
        let first_quote = memchr::memchr(b'"', &buffer[..length]).unwrap_or(length);
        let passed = if self.state == State::Closing {
            0
        } else {
            first_quote.saturating_sub(1)
        };
        self.count_breaks(&buffer[..passed]);
        buffer[passed..length]
            .iter()
            .try_for_each(|&byte| self.step(byte))?;
        Ok(length)
    }
}
