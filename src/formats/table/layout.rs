//! How a table is laid out, and the first rows that show it.

use super::cells::{cells, csv_reader, is_filler, is_number};
use super::digits::Marks;
use super::hemisphere::{Sign, signs};

/// How much of a table is looked at.
pub const BYTES_SEEN: usize = 1 << 16;

/// How many rows of that are looked at.
const ROWS_SEEN: usize = 200;

/// Where a row's geometry is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Columns {
    /// The columns of x and y.
    Coordinates([usize; 2]),
    /// The column of WKT or hex WKB.
    Geometry(usize),
}

impl Columns {
    /// Whether this is one of them.
    pub fn contains(self, column: usize) -> bool {
        match self {
            Columns::Coordinates(both) => both.contains(&column),
            Columns::Geometry(only) => only == column,
        }
    }
}

/// All that is needed to read a table's rows.
#[derive(Clone, Debug)]
pub struct Layout {
    /// What stands between cells.
    pub separator: u8,
    /// The rows before the first one of data, the header among them.
    pub rows_before: usize,
    /// Whether any of those is neither the header nor blank.
    pub has_title: bool,
    /// The names of the columns, as typed.
    pub header: Option<Vec<String>>,
    /// How many cells a row has.
    pub width: usize,
    /// Where the geometry is.
    pub columns: Columns,
    /// Whether the header's names are unknown, so that only their order tells x from y.
    pub is_guessed: bool,
    /// How the coordinates write their decimals and groups.
    pub marks: Marks,
    /// Where the signs of x and y come from.
    pub signs: [Sign; 2],
}

/// The first rows of a text, as one separator splits them.
pub struct FirstRows {
    /// What stands between cells.
    pub separator: u8,
    /// Each row's cells.
    pub rows: Vec<Vec<String>>,
}

impl FirstRows {
    /// Splits the start of the text.
    pub fn new(text: &str, separator: u8) -> FirstRows {
        let head = &text[..text.floor_char_boundary(BYTES_SEEN)];
        let mut rows: Vec<Vec<String>> = csv_reader(separator, head.as_bytes())
            .into_records()
            .take(ROWS_SEEN)
            .map_while(Result::ok)
            .map(|record| cells(separator, &record).map(str::to_owned).collect())
            .collect();

        if separator == b' ' {
            drop_numpy_hashes(&mut rows);
        }
        FirstRows { separator, rows }
    }

    /// The layout that has its header, and its first row of data, at these positions.
    pub fn layout(&self, header: Option<usize>, first_data: usize, columns: Columns) -> Layout {
        let rows = &self.rows;
        let numeric_columns: &[usize] = match &columns {
            Columns::Coordinates(both) => both,
            Columns::Geometry(_) => &[],
        };
        let coordinates = rows[first_data..]
            .iter()
            .flat_map(|row| numeric_columns.iter().filter_map(|&column| row.get(column)));

        let above = &rows[header.unwrap_or(first_data)..first_data];
        let signs = match columns {
            Columns::Coordinates(both) => signs(above, &rows[first_data..], both),
            Columns::Geometry(_) => [Sign::Own; 2],
        };

        Layout {
            signs,
            separator: self.separator,
            rows_before: first_data,
            has_title: (0..first_data).any(|at| Some(at) != header && !is_blank(&rows[at])),
            header: header.map(|at| rows[at].clone()),
            width: rows[header.unwrap_or(first_data)].len(),
            columns,
            is_guessed: false,
            marks: Marks::of(coordinates, self.separator),
        }
    }
}

/// NumPy puts a `#` before its header, which then has a cell more than the data.
fn drop_numpy_hashes(rows: &mut [Vec<String>]) {
    for at in 1..rows.len() {
        let is_data = rows[at].first().is_some_and(|cell| is_number(cell));
        if is_data && rows[at - 1].len() == rows[at].len() + 1 && rows[at - 1][0] == "#" {
            rows[at - 1].remove(0);
        }
    }
}

/// The columns in which a row has something.
pub fn filled_columns(row: &[String]) -> Vec<usize> {
    (0..row.len())
        .filter(|&column| !is_filler(&row[column]))
        .collect()
}

/// Whether a row has nothing in any column.
pub fn is_blank(row: &[String]) -> bool {
    row.iter().all(|cell| is_filler(cell))
}
