//! Working out how a table is laid out from its first rows: separator, header and columns.

use super::cells::{bare, cells, csv_reader, is_comment, is_filler, is_missing, is_number};
use crate::formats::error::ReadError;
use crate::formats::notices::Notices;
use crate::formats::shared::scanner::Scanner;
use crate::formats::table::digits::Marks;
use crate::formats::table::headings::{
    Naming, is_unit, is_whole, named_columns, names_geometry, position,
};
use crate::formats::wkb;
use crate::formats::wkt;
use crate::scene::Shape;

/// Those least likely to stand inside a cell come first.
const SEPARATORS: [u8; 5] = [b'\t', b';', b'|', b',', b' '];

/// How many rows are looked at.
const ROWS_SEEN: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Columns {
    Coordinates([usize; 2]),
    /// WKT or hex WKB.
    Geometry(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub separator: u8,
    /// The rows before the first one of data, the header among them.
    pub rows_before: usize,
    /// Whether any of those is neither the header nor blank.
    pub has_title: bool,
    pub header: Option<Vec<String>>,
    pub width: usize,
    pub columns: Columns,
    /// Whether the header's names are unknown, so that only their order tells x from y.
    pub is_guessed: bool,
    pub marks: Marks,
}

type Rows = Vec<Vec<String>>;

fn rows(head: &str, separator: u8) -> Rows {
    let head = &head[..head.floor_char_boundary(1 << 16)];
    let records = csv_reader(separator, head.as_bytes())
        .into_records()
        .take(ROWS_SEEN)
        .map_while(Result::ok);
    let mut rows: Rows = records
        .map(|record| cells(separator, &record).map(str::to_owned).collect())
        .collect();
    // NumPy puts a `#` before its header, which then has a cell more than the data.
    for at in 1..rows.len() {
        if separator == b' '
            && rows[at - 1].len() == rows[at].len() + 1
            && rows[at - 1][0] == "#"
            && rows[at].first().is_some_and(|cell| is_number(cell))
        {
            rows[at - 1].remove(0);
        }
    }
    rows
}

fn filled(row: &[String]) -> Vec<usize> {
    (0..row.len())
        .filter(|&column| !is_filler(&row[column]))
        .collect()
}

/// A longer cell may be cut short among the first rows.
const LONG_CELL: usize = 30_000;

/// So does a place called `Point Reyes (CA)`.
fn looks_like_geometry(cell: &str) -> bool {
    let balanced =
        || cell.matches('(').count() == cell.matches(')').count() || cell.len() > LONG_CELL;
    (wkt::begins(cell)
        && (cell.contains('(') || cell.to_uppercase().contains("EMPTY"))
        && balanced())
        || wkb::is_hex(cell.trim())
}

fn is_geometry(cell: &str) -> bool {
    looks_like_geometry(cell)
        && (cell.len() > LONG_CELL || shapes_in(cell, &mut Notices::default()).is_ok())
}

/// What a cell of WKT or hex WKB holds.
pub(crate) fn shapes_in(cell: &str, notices: &mut Notices) -> Result<Vec<Shape>, ReadError> {
    match bare(cell) {
        cell if is_missing(cell) => Ok(Vec::new()),
        cell if wkb::is_hex(cell) => wkb::read_hex_word(cell, notices),
        cell => wkt::read_shapes(Scanner::new(cell), notices),
    }
}

impl Layout {
    /// `asked` names the x and y columns, or numbers them from 1.
    pub fn of(head: &str, asked: Option<&[String; 2]>) -> Result<Layout, ReadError> {
        let headed = |naming| {
            SEPARATORS
                .into_iter()
                .find_map(|separator| Layout::headed(separator, &rows(head, separator), naming))
        };
        let hinted = || {
            [Naming::Hinted, Naming::Numbered]
                .into_iter()
                .filter(|_| asked.is_none())
                .find_map(headed)
        };
        Layout::named(head, asked).or_else(hinted).or_else(|| Layout::bare(head, asked).map(Ok)).unwrap_or_else(|| {
            let first = head.lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or_default();
            let first: String = first.chars().take(60).collect();
            Err(ReadError::new(match asked {
                Some([x, y]) => format!("there are no columns `{x}` and `{y}` in a table that begins `{first}`"),
                None => format!(
                    "`{first}` begins no geometry format, and as a table its columns cannot be told: \
                     name them x and y, or give --columns X,Y"
                ),
            }))
        })
    }

    /// A table whose header names its coordinates, or that has a column of geometry.
    pub fn named(head: &str, asked: Option<&[String; 2]>) -> Option<Result<Layout, ReadError>> {
        let tables = SEPARATORS.map(|separator| (separator, rows(head, separator)));
        let by_geometry = |test: fn(&str) -> bool| {
            let separated = tables
                .iter()
                .filter(|table| asked.is_none() && table.0 != b' ');
            let layouts = separated
                .filter_map(|(separator, rows)| Layout::of_geometry(*separator, rows, test));
            layouts.min_by_key(|layout| layout.header.is_none()).map(Ok)
        };
        let naming = asked.map_or(Naming::Usual, Naming::Asked);
        let by_name = || {
            tables
                .iter()
                .find_map(|(separator, rows)| Layout::headed(*separator, rows, naming))
        };
        by_geometry(is_geometry)
            .or_else(by_name)
            .or_else(|| by_geometry(looks_like_geometry))
    }

    fn of_geometry(separator: u8, rows: &Rows, test: fn(&str) -> bool) -> Option<Layout> {
        let found = |(number, row): (usize, &Vec<String>)| {
            Some((number, row.iter().position(|cell| test(cell))?))
        };
        let (sound, column) = rows.iter().enumerate().find_map(found)?;
        // The rows between the header and that one have no geometry, or a faulty one.
        let is_faulty = |cell: &str| {
            let inside = cell
                .split_once('(')
                .map_or("", |(_, inside)| inside.trim_start_matches(['(', ' ', '-']));
            inside.starts_with(|c: char| c.is_ascii_digit()) && inside.contains(' ')
        };
        let names_it = |&at: &usize| {
            let name = rows[at]
                .get(column)
                .filter(|_| rows[at].len() >= rows[sound].len());
            name.is_some_and(|name| !(is_filler(name) || is_missing(name) || is_faulty(name)))
        };
        let named = (0..sound)
            .filter(names_it)
            .rfind(|&at| names_geometry(&rows[at][column]));
        let header = named.or_else(|| (0..sound).rfind(names_it));
        let first_faulty = || {
            rows[..sound]
                .iter()
                .position(|row| row.get(column).is_some_and(|cell| is_faulty(cell)))
        };
        let first = header
            .map(|at| at + 1)
            .or_else(first_faulty)
            .unwrap_or(sound);
        // A lone column of WKT is WKT with a title.
        let is_headed_hex =
            header.is_some() && separator == b',' && wkb::is_hex(rows[sound][column].trim());
        (filled(&rows[header.unwrap_or(sound)]).len() > 1 || is_headed_hex)
            .then(|| Layout::new(separator, rows, header, first, Columns::Geometry(column)))
    }

    fn headed(separator: u8, rows: &Rows, naming: Naming) -> Option<Result<Layout, ReadError>> {
        // Two numbers are names, as of years, only where they cannot be positions, and only in the first row.
        let candidates = match naming {
            Naming::Asked(asked) if asked.iter().all(is_whole) => {
                let width = rows.first().map_or(0, Vec::len);
                usize::from(
                    !asked
                        .iter()
                        .all(|number| position(number).is_some_and(|column| column < width)),
                )
            }
            _ => rows.len(),
        };
        let is_hinted = matches!(naming, Naming::Hinted | Naming::Numbered);
        let (at, found) = rows
            .iter()
            .enumerate()
            .take(candidates)
            .find_map(|(at, row)| {
                let columns = named_columns(row, naming)?;
                let is_header = match rows[at + 1..].iter().find(|row| !filled(row).is_empty()) {
                    // A title may mention x and y, but numbers do not follow it.
                    Some(next) => {
                        let is_like =
                            next.len() == row.len() && next.iter().any(|cell| is_number(cell));
                        (next.len() > 1 || separator != b' ')
                            && named_columns(next, naming).is_none()
                            && (is_like || !is_hinted)
                    }
                    // Nor is `x = 3; y = 4` a table without rows.
                    None => {
                        !((is_hinted || separator == b' ')
                            && row.concat().contains(|c: char| c.is_ascii_digit()))
                    }
                };
                is_header.then_some((at, columns))
            })?;
        Some(found.map(|columns| {
            let has_units = |row: &Vec<String>| {
                columns
                    .iter()
                    .all(|&column| row.get(column).is_some_and(|cell| is_unit(cell)))
            };
            let first = at + 1 + usize::from(rows.get(at + 1).is_some_and(has_units));
            Layout::new(
                separator,
                rows,
                Some(at),
                first,
                Columns::Coordinates(columns),
            )
        }))
    }

    /// Two columns of numbers, or columns given by number.
    pub fn bare(head: &str, asked: Option<&[String; 2]>) -> Option<Layout> {
        let asked = match asked {
            Some([x, y]) => Some([position(x)?, position(y)?]),
            None => None,
        };
        SEPARATORS.into_iter().find_map(|separator| {
            let rows = rows(head, separator);
            // pandas numbers the columns that have no names, after a blank for its index.
            if let Some([index, names @ ..]) = rows.first().map(Vec::as_slice)
                && index.is_empty()
                && names
                    .iter()
                    .zip(0..)
                    .all(|(name, number)| *name == format!("{number}"))
                && rows
                    .get(1)
                    .and_then(|row| row.first())
                    .is_some_and(|cell| !cell.is_empty())
                && let Some(columns) = asked
                    .or((names.len() == 2).then_some([1, 2]))
                    .filter(|_| names.len() >= 2)
            {
                return Some(Layout::new(
                    separator,
                    &rows,
                    Some(0),
                    1,
                    Columns::Coordinates(columns),
                ));
            }
            let is_plain =
                |cell: &String| is_number(cell) && (separator != b' ' || !cell.contains(','));
            let columns_of = |row: &Vec<String>| {
                let columns = asked.or_else(|| filled(row).try_into().ok())?;
                columns
                    .iter()
                    .all(|&column| row.get(column).is_some_and(is_plain))
                    .then_some(columns)
            };
            let (sound, columns) = rows
                .iter()
                .enumerate()
                .find_map(|(at, row)| Some((at, columns_of(row)?)))?;
            // A row before it with a number in those columns is faulty data, and no heading.
            let has_number = |row: &Vec<String>| {
                (2..=rows[sound].len()).contains(&row.len())
                    && !is_comment(&row[0])
                    && columns
                        .iter()
                        .any(|&column| row.get(column).is_some_and(|cell| is_number(cell)))
            };
            let first = rows[..sound].iter().position(has_number).unwrap_or(sound);
            // Wider rows of numbers belong to a table whose columns cannot be told.
            if rows[..first].iter().any(|row| {
                row.len() > 1
                    && filled(row).len() > 1
                    && filled(row).iter().all(|&column| is_number(&row[column]))
            }) {
                return None;
            }
            let header = rows[..first]
                .iter()
                .rposition(|row| !filled(row).is_empty());
            let widths = filled(&rows[first]).len()..=rows[first].len();
            let header = header.filter(|&at| {
                widths.contains(&filled(&rows[at]).len()) && !is_comment(&rows[at][0])
            });
            let layout = Layout::new(
                separator,
                &rows,
                header,
                first,
                Columns::Coordinates(columns),
            );
            Some(Layout {
                is_guessed: header.is_some() && asked.is_none(),
                ..layout
            })
        })
    }

    fn new(
        separator: u8,
        rows: &Rows,
        header: Option<usize>,
        first: usize,
        columns: Columns,
    ) -> Layout {
        let numeric = if let Columns::Coordinates(both) = &columns {
            &both[..]
        } else {
            &[]
        };
        let marks = Marks::of(
            rows[first..]
                .iter()
                .flat_map(|row| numeric.iter().filter_map(|&column| row.get(column))),
            separator,
        );
        Layout {
            separator,
            rows_before: first,
            has_title: (0..first).any(|at| Some(at) != header && !filled(&rows[at]).is_empty()),
            header: header.map(|at| rows[at].clone()),
            width: rows[header.unwrap_or(first)].len(),
            columns,
            is_guessed: false,
            marks,
        }
    }
}
