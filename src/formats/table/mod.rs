//! Tables of points or of geometry, read a row at a time.

mod cells;
pub mod csv_cell;
mod digits;
mod headings;
mod layout;
mod quotes;

use std::cell::Cell;
use std::io::Read;

use serde_json::{Map, Value};

use self::cells::{bare, cells};
use crate::formats::error::{Cause, ReadError};
use crate::formats::notices::{Loss, Note, Notices};
use crate::formats::shared::input::{Context, Sample};
use crate::formats::shared::json::name_of;
use crate::formats::shared::simple;
use crate::formats::table::layout::{Columns, Layout};
use crate::formats::table::quotes::QuoteGuard;
use crate::geom::{Point, Vector, point, vector};
use crate::scene::{Geometry, Kind, Properties, Scene, Settings, Shape};

pub(crate) fn is_named(sample: &Sample) -> bool {
    Layout::named(sample.text, sample.columns).is_some()
}

/// Whether it is two columns of numbers, and not such rows within a list's brackets.
pub(crate) fn is_bare(text: &str) -> bool {
    let opens = text
        .trim_start()
        .lines()
        .next()
        .is_some_and(|line| line.contains(['(', '[', '{']));
    Layout::bare(text, None).is_some()
        && !(opens && text.trim_end().ends_with([')', ']', '}', ';']))
}

/// Whether rows that begin with a geometry go on with something that is none.
pub(crate) fn has_other_columns(text: &str) -> bool {
    let line = text[..text.floor_char_boundary(1 << 16)]
        .trim_start()
        .lines()
        .next()
        .unwrap_or_default();
    let after = line
        .rsplit_once(")\"")
        .or_else(|| line.rsplit_once(')'))
        .map_or("", |(_, after)| after);
    let cell = after
        .strip_prefix([',', ';', '\t', '|'])
        .unwrap_or_default()
        .trim();
    !cell.is_empty()
        && !cell.contains(['(', ')'])
        && !cell.to_uppercase().contains("EMPTY")
        && Layout::named(text, None).is_some()
}

pub struct Table<R> {
    layout: Layout,
    reader: csv::Reader<QuoteGuard<std::io::Chain<R, &'static [u8]>>>,
    record: csv::StringRecord,
    to_skip: usize,
    /// The sum of the points so far, and their count.
    total: Cell<(Vector, usize)>,
    /// Whether lines end in a bare line feed, which the reader takes along with its row.
    ends_in_line_feed: bool,
}

impl<R: Read> Table<R> {
    /// `input` is UTF-8 from the table's start, and `head` a copy of its first lines.
    pub fn new(
        head: &str,
        input: R,
        columns: Option<&[String; 2]>,
        notices: &mut Notices,
    ) -> Result<Table<R>, ReadError> {
        let layout = Layout::of(head, columns)?;
        if layout.has_title {
            notices.lose(Loss::LinesAboveTable);
        }
        if let (true, Some(header), Columns::Coordinates(both)) =
            (layout.is_guessed, &layout.header, layout.columns)
        {
            let [x, y] = both.map(|column| header.get(column).map_or("", |name| bare(name)));
            notices.note(Note::ColumnsByOrder {
                x: x.to_owned(),
                y: y.to_owned(),
            });
        }
        // With a line break after it, the last row is placed as every other is.
        let ends_in_line_feed = !head.contains('\r');
        let input = input.chain(if ends_in_line_feed { &b"\n"[..] } else { b"\r" });
        let reader = cells::csv_reader(layout.separator, QuoteGuard::new(input, layout.separator));
        Ok(Table {
            to_skip: layout.rows_before,
            total: Cell::default(),
            ends_in_line_feed,
            layout,
            reader,
            record: csv::StringRecord::new(),
        })
    }

    pub fn header(&self) -> Option<&[String]> {
        self.layout.header.as_deref()
    }

    /// The present row's cells as typed, as many as the header has.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        cells(self.layout.separator, &self.record)
            .chain(std::iter::repeat(""))
            .take(self.layout.width)
    }

    fn error(&self, cause: impl Into<Cause>) -> ReadError {
        // A record's own position is that of the blank lines before it, so count back from its end.
        let start = self
            .record
            .position()
            .map_or(1, |start| start.line().max(start.record() + 1));
        let end = self.reader.position().line();
        let inner = self.record.as_slice().matches('\n').count() as u64;
        let line = if self.ends_in_line_feed {
            end.saturating_sub(1)
        } else {
            end
        };
        ReadError::at_line(line.saturating_sub(inner).max(start) as usize, cause)
    }

    /// Moves to the next row of data, if there is one.
    #[inline]
    pub fn advance(&mut self, notices: &mut Notices) -> Result<bool, ReadError> {
        loop {
            match self.reader.read_record(&mut self.record) {
                Ok(false) => return Ok(false),
                Ok(true) if self.to_skip > 0 => self.to_skip -= 1,
                Ok(true) if self.is_blank() => {}
                Ok(true) if self.is_total() => notices.lose(Loss::RowOfTotals),
                Ok(true) => break,
                Err(error) => {
                    let line = error.position().map_or(1, csv::Position::line) as usize;
                    return Err(match error.into_kind() {
                        csv::ErrorKind::Io(error) => {
                            error.downcast().unwrap_or_else(ReadError::from)
                        }
                        _ => ReadError::at_line(line, Cause::NotText),
                    });
                }
            }
        }
        let mut extra = cells(self.layout.separator, &self.record).skip(self.layout.width);
        if self.record.len() > self.layout.width && extra.any(|cell| !bare(cell).is_empty()) {
            let width = self.layout.width;
            return Err(self.error(format!(
                "the row has more than the table's {width} columns; a cell with a separator in it needs quotes, with no space before them"
            )));
        }
        Ok(true)
    }

    /// Whether the row is empty, a comment, or the header over again.
    #[inline]
    fn is_blank(&self) -> bool {
        let first = self.record.get(0).unwrap_or_default();
        !first
            .strip_prefix('-')
            .unwrap_or(first)
            .starts_with(|c: char| c.is_ascii_digit())
            && (self.record.iter().all(cells::is_filler)
                || (cells::is_comment(first)
                    && (self.record.len() == 1 || self.layout.header.is_none()))
                || self.header().is_some_and(|header| self.cells().eq(header)))
    }

    /// Whether the row is called a total, and is the sum of those above it or has no coordinates.
    #[inline]
    fn is_total(&self) -> bool {
        let (sum, count) = self.total.get();
        let is_called_so = |cell: &str| {
            ["total", "totals", "sum"]
                .iter()
                .any(|word| bare(cell).eq_ignore_ascii_case(word))
        };
        let is_the_sum = || {
            let found = self.point(&mut Notices::default());
            self.total.set((sum, count));
            found.is_ok_and(|at| (vector(at.x, at.y) - sum).length() <= 1e-6 * sum.length())
        };
        let has_no_coordinates = || match self.layout.columns {
            Columns::Coordinates(both) => both
                .iter()
                .all(|&column| self.cells().nth(column).is_none_or(cells::is_filler)),
            Columns::Geometry(_) => false,
        };
        count > 1
            && self.record.get(0).is_some_and(|cell| {
                !cell.starts_with(|c: char| c.is_ascii_digit()) && is_called_so(cell)
            })
            && (has_no_coordinates() || is_the_sum())
    }

    /// The present row's geometry.
    fn shapes(&self, notices: &mut Notices) -> Result<Vec<Shape>, ReadError> {
        let Columns::Geometry(column) = self.layout.columns else {
            return Ok(vec![Shape::new(Geometry::point(self.point(notices)?))]);
        };
        layout::shapes_in(self.cells().nth(column).unwrap_or_default(), notices)
            .map_err(|error| self.error(error.cause))
    }

    /// The present row's point.
    #[inline]
    pub fn point(&self, notices: &mut Notices) -> Result<Point, ReadError> {
        let Columns::Coordinates([x, y]) = self.layout.columns else {
            return match &self.shapes(notices)?[..] {
                [] => Err(self.error("the row has no point")),
                [shape] if shape.kind() == Kind::Point && shape.geometry.vertex_count() == 1 => {
                    Ok(shape.geometry.bounds().min)
                }
                _ => Err(self
                    .error("the row's geometry is not one point; --columns X,Y picks columns of coordinates instead")),
            };
        };
        let coordinate = |column| {
            self.layout
                .marks
                .coordinate(self.cells().nth(column).unwrap_or_default())
                .map_err(|cause| self.error(cause))
        };
        let (at, (sum, count)) = (point(coordinate(x)?, coordinate(y)?), self.total.get());
        self.total.set((sum + vector(at.x, at.y), count + 1));
        Ok(at)
    }

    /// The cells that are not the geometry, by their column's name.
    fn properties(&self) -> Map<String, Value> {
        let is_geometry = |column| match self.layout.columns {
            Columns::Coordinates(both) => both.contains(&column),
            Columns::Geometry(only) => only == column,
        };
        let mut properties = Map::new();
        for (column, cell) in self
            .cells()
            .enumerate()
            .filter(|&(column, _)| !is_geometry(column))
        {
            let name = self
                .header()
                .map(|header| bare(&header[column]))
                .filter(|name| !name.is_empty() && !properties.contains_key(*name));
            if name.is_some() || !cell.trim().is_empty() {
                properties.insert(
                    name.map_or_else(|| format!("column {}", column + 1), str::to_owned),
                    cell.trim().into(),
                );
            }
        }
        properties
    }
}

/// A shape for each row or, where a polygon or a line is wanted of rows of coordinates, just that.
pub(crate) fn read(
    text: &str,
    options: &Context,
    notices: &mut Notices,
) -> Result<Scene, ReadError> {
    let mut table = Table::new(text, text.as_bytes(), options.columns, notices)?;
    let joined = matches!(
        (table.layout.columns, options.wanted),
        (Columns::Coordinates(_), Some(Kind::Polygon | Kind::Line))
    );
    let (mut shapes, mut points) = (Vec::new(), Vec::new());
    while table.advance(notices)? {
        let properties = Properties::from(table.properties());
        if joined {
            points.push(table.point(notices)?);
            if !properties.is_empty() {
                notices.lose(Loss::OtherColumns);
            }
            continue;
        }
        let name = name_of(
            &properties,
            properties
                .iter()
                .find(|(key, _)| key.eq_ignore_ascii_case("id"))
                .map(|(_, id)| id),
        );
        let found = table.shapes(notices)?;
        if found.is_empty() {
            notices.lose(Loss::EmptyGeometries);
        }
        shapes.extend(found.into_iter().map(|shape| Shape {
            name: name.clone(),
            properties: properties.clone(),
            ..shape
        }));
    }
    shapes.extend((!points.is_empty()).then(|| simple::bare_shape(points, options.wanted)));
    Ok(Scene::new(shapes, Settings::default()))
}
