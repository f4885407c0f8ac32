//! Answers as CSV with a header, or as JSON Lines.

use std::fmt::Write;

use super::{Outcome, output};
use crate::formats::{csv_cell, number};

#[derive(Clone, Copy)]
pub enum Cell<'a> {
    Null,
    Flag(bool),
    Count(i64),
    Number(f64),
    /// One of our own words, which needs no escaping.
    Word(&'a str),
    /// The user's text.
    Name(&'a str),
    /// Already in the output's syntax.
    Raw(&'a str),
}

impl<'a> Cell<'a> {
    pub fn or_null<T>(value: Option<T>, cell: impl FnOnce(T) -> Cell<'a>) -> Cell<'a> {
        value.map_or(Cell::Null, cell)
    }
}

/// Rows that have not been printed yet.
#[derive(Clone)]
pub struct Rows {
    json: bool,
    fields: Vec<String>,
    text: String,
}

impl Rows {
    pub fn new(json: bool, fields: &[&str]) -> Rows {
        let text = if json {
            String::new()
        } else {
            fields.join(",") + "\n"
        };
        Rows {
            json,
            fields: fields.iter().map(|field| format!("\"{field}\":")).collect(),
            text,
        }
    }

    #[inline]
    pub fn push<'a>(&mut self, cells: impl IntoIterator<Item = Cell<'a>>) {
        let text = &mut self.text;
        for (column, cell) in cells.into_iter().enumerate() {
            text.push_str(match (column, self.json) {
                (0, true) => "{",
                (0, false) => "",
                _ => ",",
            });
            if self.json {
                text.push_str(&self.fields[column]);
            }
            match (cell, self.json) {
                (Cell::Null, true) => text.push_str("null"),
                (Cell::Null, false) => {}
                (Cell::Flag(flag), _) => _ = write!(text, "{flag}"),
                (Cell::Count(count), _) => _ = write!(text, "{count}"),
                (Cell::Number(value), _) => number::push(text, value),
                (Cell::Word(word), true) => text.extend(["\"", word, "\""]),
                (Cell::Name(name), true) => {
                    text.push_str(&serde_json::to_string(name).unwrap_or_default())
                }
                (Cell::Name(name), false) => csv_cell::push_name(text, name),
                (Cell::Word(plain) | Cell::Raw(plain), _) => text.push_str(plain),
            }
        }
        text.push_str(if self.json { "}\n" } else { "\n" });
    }

    /// Prints what has gathered.
    pub fn flush(&mut self) -> Outcome<()> {
        output::print(self.text.as_bytes())?;
        self.text.clear();
        Ok(())
    }

    /// Makes the rows of each item on all cores, and prints them in order.
    pub fn print_each<T: Sync>(
        &mut self,
        items: &[T],
        chunk: usize,
        rows_of: impl Fn(usize, &[T], &mut Rows) + Sync,
    ) -> Outcome<()> {
        use rayon::prelude::*;
        self.flush()?;
        if items.len() <= chunk {
            rows_of(0, items, self);
            return self.flush();
        }
        let batch = chunk * rayon::current_num_threads() * 4;
        for (items, start) in items.chunks(batch).zip((0..).step_by(batch)) {
            let made = items.par_chunks(chunk).enumerate().map(|(number, items)| {
                let mut rows = self.clone();
                rows_of(start + number * chunk, items, &mut rows);
                rows
            });
            made.collect::<Vec<_>>()
                .iter_mut()
                .try_for_each(Rows::flush)?;
        }
        Ok(())
    }
}
