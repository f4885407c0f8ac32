//! Going through a table's rows, as they stream in.

use std::cell::Cell;
use std::io::{Chain, Read};

use serde_json::{Map, Value};

use super::cells::{bare, cells, csv_reader, is_comment, is_filler};
use super::error::TableError;
use super::geometry_cell::shapes_in;
use super::hemisphere::{Sign, on_side};
use super::layout::{Columns, Layout};
use super::quotes::QuoteGuard;
use super::sniff::layout_of;
use crate::formats::error::{Cause, ReadError};
use crate::formats::notices::{Loss, Note, Notices};
use crate::geom::{Point, Vector, point, vector};
use crate::scene::{Geometry, Kind, Shape};

/// A table that is read a row at a time.
pub struct Table<R> {
    layout: Layout,
    reader: csv::Reader<QuoteGuard<Chain<R, &'static [u8]>>>,
    /// The present row.
    record: csv::StringRecord,
    /// How many rows are left before the data.
    rows_to_skip: usize,
    total: Cell<Total>,
    /// Whether lines end in a bare line feed, which the reader takes along with its row.
    ends_in_line_feed: bool,
}

/// The points so far, by which a row of totals is told.
#[derive(Clone, Copy, Default)]
struct Total {
    sum: Vector,
    count: usize,
}

impl<R: Read> Table<R> {
    /// Works out the layout, and stands before the first row.
    ///
    /// `input` is UTF-8 from the table's start, and `head` a copy of its first lines. `columns`
    /// names the x and y columns, or numbers them from 1.
    pub fn new(
        head: &str,
        input: R,
        columns: Option<&[String; 2]>,
        notices: &mut Notices,
    ) -> Result<Table<R>, ReadError> {
        let layout = layout_of(head, columns)?;
        if layout.has_title {
            notices.lose(Loss::LinesAboveTable);
        }
        if layout.is_guessed
            && let Some(header) = &layout.header
            && let Columns::Coordinates(both) = layout.columns
        {
            let name_of =
                |column: usize| header.get(column).map_or("", |name| bare(name)).to_owned();
            let [x, y] = both.map(name_of);
            notices.note(Note::ColumnsByOrder { x, y });
        }

        // With a line break after it, the last row is placed as every other is.
        let ends_in_line_feed = !head.contains('\r');
        let line_break: &[u8] = if ends_in_line_feed { b"\n" } else { b"\r" };
        let input = QuoteGuard::new(input.chain(line_break), layout.separator);

        Ok(Table {
            reader: csv_reader(layout.separator, input),
            record: csv::StringRecord::new(),
            rows_to_skip: layout.rows_before,
            total: Cell::default(),
            ends_in_line_feed,
            layout,
        })
    }

    /// The names of the columns as typed, if they have any.
    pub fn header(&self) -> Option<&[String]> {
        self.layout.header.as_deref()
    }

    /// How it is laid out.
    pub(super) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Whether a row's geometry is an x and a y, and not WKT or WKB.
    pub(super) fn has_coordinates(&self) -> bool {
        matches!(self.layout.columns, Columns::Coordinates(_))
    }

    /// Moves to the next row of data, if there is one.
    #[inline]
    pub fn advance(&mut self, notices: &mut Notices) -> Result<bool, ReadError> {
        while self
            .reader
            .read_record(&mut self.record)
            .map_err(read_error)?
        {
            if self.rows_to_skip > 0 {
                self.rows_to_skip -= 1;
                continue;
            }
            if self.is_blank() {
                continue;
            }
            if self.is_total() {
                notices.lose(Loss::RowOfTotals);
                continue;
            }

            if self.is_too_long() {
                return Err(self.error(TableError::RowTooLong(self.layout.width)));
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// The present row's cells as typed, as many as the header has.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        cells(self.layout.separator, &self.record)
            .chain(std::iter::repeat(""))
            .take(self.layout.width)
    }

    /// The present row's point.
    #[inline]
    pub fn point(&self, notices: &mut Notices) -> Result<Point, ReadError> {
        let Columns::Coordinates([x, y]) = self.layout.columns else {
            return self.point_in_geometry(notices);
        };
        let p = point(self.coordinate(x)?, self.coordinate(y)?);

        let Total { sum, count } = self.total.get();
        self.total.set(Total {
            sum: sum + vector(p.x, p.y),
            count: count + 1,
        });
        Ok(point(self.signed(p.x, 0)?, self.signed(p.y, 1)?))
    }

    /// The present row's geometry.
    pub(super) fn shapes(&self, notices: &mut Notices) -> Result<Vec<Shape>, ReadError> {
        let Columns::Geometry(column) = self.layout.columns else {
            return Ok(vec![Shape::new(Geometry::point(self.point(notices)?))]);
        };
        shapes_in(self.cell(column), notices).map_err(|error| self.error(error.cause))
    }

    /// The present row's cells that are not the geometry, by their column's name. A column that has
    /// no name of its own goes by its number, and is left out where it is empty.
    pub(super) fn properties(&self) -> Map<String, Value> {
        let mut properties = Map::new();
        for (column, cell) in self.cells().enumerate() {
            if self.layout.columns.contains(column) {
                continue;
            }

            let name = self.header().map_or("", |header| bare(&header[column]));
            let value = cell.trim();
            if !name.is_empty() && !properties.contains_key(name) {
                properties.insert(name.to_owned(), value.into());
            } else if !value.is_empty() {
                properties.insert(format!("column {}", column + 1), value.into());
            }
        }
        properties
    }

    #[inline]
    fn cell(&self, column: usize) -> &str {
        self.cells().nth(column).unwrap_or_default()
    }

    #[inline]
    fn coordinate(&self, column: usize) -> Result<f64, ReadError> {
        let value = self.layout.marks.coordinate(self.cell(column));
        value.map_err(|cause| self.error(cause))
    }

    /// A coordinate with the sign that its hemisphere gives it.
    #[inline]
    fn signed(&self, value: f64, axis: usize) -> Result<f64, ReadError> {
        match self.layout.signs[axis] {
            Sign::Own => Ok(value),
            Sign::Column(side) => {
                on_side(value, self.cell(side), axis).map_err(|cause| self.error(cause))
            }
            Sign::Negative if value < 0.0 => Err(self.error(TableError::NegativeTwice)),
            Sign::Negative => Ok(0.0 - value),
        }
    }

    fn point_in_geometry(&self, notices: &mut Notices) -> Result<Point, ReadError> {
        match &self.shapes(notices)?[..] {
            [] => Err(self.error(TableError::NoPoint)),
            [shape] if shape.kind() == Kind::Point && shape.geometry.vertex_count() == 1 => {
                Ok(shape.geometry.bounds().min)
            }
            _ => Err(self.error(TableError::NotOnePoint)),
        }
    }

    /// Whether the row is empty, a comment, or the header over again.
    #[inline]
    fn is_blank(&self) -> bool {
        let first = self.record.get(0).unwrap_or_default();
        let unsigned = first.strip_prefix('-').unwrap_or(first);
        if unsigned.starts_with(|c: char| c.is_ascii_digit()) {
            return false;
        }

        let may_be_comment = self.record.len() == 1 || self.layout.header.is_none();
        self.record.iter().all(is_filler)
            || (may_be_comment && is_comment(first))
            || self.header().is_some_and(|header| self.cells().eq(header))
    }

    /// Whether the row is called a total, and is the sum of those above it or has no coordinates.
    #[inline]
    fn is_total(&self) -> bool {
        let Total { sum, count } = self.total.get();
        if count < 2 || !names_a_total(self.record.get(0).unwrap_or_default()) {
            return false;
        }
        let Columns::Coordinates([x, y]) = self.layout.columns else {
            return false;
        };

        match [self.coordinate(x), self.coordinate(y)] {
            [Ok(x), Ok(y)] => (vector(x, y) - sum).length() <= 1e-6 * sum.length(),
            _ => is_filler(self.cell(x)) && is_filler(self.cell(y)),
        }
    }

    /// Whether the row has anything past the table's last column.
    #[inline]
    fn is_too_long(&self) -> bool {
        let mut extra = cells(self.layout.separator, &self.record).skip(self.layout.width);
        self.record.len() > self.layout.width && extra.any(|cell| !bare(cell).is_empty())
    }

    /// An error on the line where the present row begins.
    #[cold]
    fn error(&self, cause: impl Into<Cause>) -> ReadError {
        // A record's own position is that of the blank lines before it, so count back from its end.
        let mut last_line = self.reader.position().line();
        if self.ends_in_line_feed {
            last_line = last_line.saturating_sub(1);
        }
        let inner_breaks = self.record.as_slice().matches('\n').count() as u64;

        let earliest = match self.record.position() {
            Some(start) => start.line().max(start.record() + 1),
            None => 1,
        };
        let line = last_line.saturating_sub(inner_breaks).max(earliest);
        ReadError::at_line(line as usize, cause)
    }
}

#[inline]
fn names_a_total(cell: &str) -> bool {
    let is_word = |word: &str| bare(cell).eq_ignore_ascii_case(word);
    !cell.starts_with(|c: char| c.is_ascii_digit())
        && ["total", "totals", "sum"].into_iter().any(is_word)
}

#[cold]
fn read_error(error: csv::Error) -> ReadError {
    let line = error.position().map_or(1, csv::Position::line) as usize;
    match error.into_kind() {
        // The quote guard passes its refusal through the CSV reader as an I/O error.
        csv::ErrorKind::Io(error) => error.downcast().unwrap_or_else(ReadError::from),
        _ => ReadError::at_line(line, Cause::NotText),
    }
}

#[cfg(test)]
mod tests {
    use crate::formats::table::assert_two_points;
    use crate::formats::testing::assert_refused;

    #[test]
    fn a_row_of_totals_is_passed_over() {
        assert_two_points(&[
            "name,x,y\nTotal,1,2\nb,3000,2.5\nTotal,3001,4.5",
            "name,x,y\na,1,2\nb,3000,2.5\nTotal,,\n",
        ]);
    }

    #[test]
    fn a_repeated_header_is_passed_over() {
        assert_two_points(&["\"x\"\t\"y\"\t\n1\t2\t\n\"x\"\t\"y\"\t\n3 000\t2,5\t\n"]);
    }

    #[test]
    fn the_rules_of_psql_and_markdown_are_passed_over() {
        assert_two_points(&[
            "  x   |  y\n------+-----\n    1 |   2\n 3000 | 2.5\n(2 rows)\n",
            "| x | y |\n|---|---|\n| 1 | 2 |\n| 3000 | 2.5 |\n",
        ]);
    }

    #[test]
    fn a_bad_cell_is_refused_with_its_line() {
        assert_refused(
            "x,y\r\n1,2\r\n\r\n3,abc\r\n",
            "line 4: `abc` is not a number",
        );
        assert_refused("x,y\n1,2\n\n3,abc", "line 4");
        assert_refused("1,2\n3,(4)", "line 2: `(4)` is not");
    }

    #[test]
    fn a_row_with_too_many_cells_is_refused() {
        assert_refused("x,y\n1,5,2,5\n", "line 2: the row has more");
    }
}
