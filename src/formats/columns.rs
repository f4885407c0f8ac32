//! Working out how a table is laid out from its first rows: separator, header, columns, decimal mark.

use super::{ReadError, number, wkb, wkt};

/// Those least likely to stand inside a cell come first.
const SEPARATORS: [u8; 5] = [b'\t', b';', b'|', b',', b' '];

/// How many rows are looked at.
const ROWS_SEEN: usize = 200;

const AXIS_NAMES: [[&str; 2]; 9] = [
    ["x", "y"],
    ["lon", "lat"],
    ["longitude", "latitude"],
    ["lng", "lat"],
    ["long", "lat"],
    ["easting", "northing"],
    ["east", "north"],
    ["xcoord", "ycoord"],
    ["pointx", "pointy"],
];

/// Lower case, without a unit in brackets and without punctuation.
fn plain(name: &str) -> String {
    let name = name.split(['(', '[']).next().unwrap_or_default();
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// 0 for a name of x, and 1 for a name of y.
pub(super) fn axis_named(name: &str) -> Option<usize> {
    let name = plain(name);
    AXIS_NAMES.iter().find_map(|pair| pair.iter().position(|known| *known == name))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Columns {
    Coordinates([usize; 2]),
    /// WKT or hex WKB.
    Geometry(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub separator: u8,
    /// The rows before the first one of data, the header among them.
    pub rows_before: usize,
    /// Whether any of those is neither the header nor blank.
    pub has_title: bool,
    pub header: Option<Vec<String>>,
    pub width: usize,
    pub columns: Columns,
    /// Which of `.` and `,` the coordinates plainly use as their decimal mark.
    marks: [bool; 2],
}

pub(super) fn csv_reader<R: std::io::Read>(separator: u8, input: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .buffer_capacity(1 << 16)
        .from_reader(input)
}

/// A row's cells. Runs of spaces are one separator.
pub(super) fn cells(separator: u8, record: &csv::StringRecord) -> impl Iterator<Item = &str> {
    record.iter().filter(move |cell| separator != b' ' || !cell.is_empty())
}

/// A cell without the spaces and quotes that some writers put after a separator.
#[inline]
pub(super) fn bare(cell: &str) -> &str {
    cell.trim().trim_matches('"')
}

type Rows = Vec<Vec<String>>;

fn rows(head: &str, separator: u8) -> Rows {
    let head = &head[..head.floor_char_boundary(1 << 16)];
    let records = csv_reader(separator, head.as_bytes()).into_records().take(ROWS_SEEN).map_while(Result::ok);
    records.map(|record| cells(separator, &record).map(str::to_owned).collect()).collect()
}

fn filled(row: &[String]) -> Vec<usize> {
    (0..row.len()).filter(|&column| !bare(&row[column]).is_empty()).collect()
}

/// Whether a row's first cell makes it a comment or a code fence. A spreadsheet's `#N/A` does not.
pub(super) fn is_comment(cell: &str) -> bool {
    cell.starts_with("```")
        || cell.strip_prefix('#').is_some_and(|rest| {
            !rest.starts_with(|c: char| c.is_ascii_uppercase()) || rest.contains(char::is_lowercase)
        })
}

fn is_number(cell: &str) -> bool {
    let digits = bare(cell).replace([',', ' ', '\u{a0}', '\u{202f}', '\''], "").replace('−', "-").replace('.', "");
    digits.parse::<f64>().is_ok()
}

/// Whether a cell names a unit, as in the row that instruments and data servers put under the header.
fn is_unit(cell: &str) -> bool {
    let word = bare(cell).trim_matches(['(', ')', '[', ']']).to_lowercase();
    ["m", "mm", "cm", "km", "ft", "in", "px", "deg"].contains(&&*word)
        || ["°", "degree", "meter", "metre", "feet", "pixel"].iter().any(|unit| word.starts_with(unit))
}

fn is_geometry(cell: &str) -> bool {
    let balanced = || cell.matches('(').count() == cell.matches(')').count() || cell.len() > 30_000;
    (wkt::begins(cell) && (cell.contains('(') || cell.to_uppercase().contains("EMPTY")) && balanced())
        || wkb::is_hex(cell.trim())
}

impl Layout {
    /// `asked` names the x and y columns, or numbers them from 1.
    pub fn of(head: &str, asked: Option<&[String; 2]>) -> Result<Layout, ReadError> {
        Layout::named(head, asked).or_else(|| Layout::bare(head, asked).map(Ok)).unwrap_or_else(|| {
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
        let by_geometry =
            tables.iter().filter(|table| asked.is_none() && table.0 != b' ').filter_map(|(separator, rows)| {
                let found = |(number, row): (usize, &Vec<String>)| {
                    Some((number, row.iter().position(|cell| is_geometry(cell))?))
                };
                let (first, column) = rows.iter().enumerate().find_map(found)?;
                let names_it = |row: &Vec<String>| row.get(column).is_some_and(|name| !bare(name).is_empty());
                let header = rows[..first].iter().rposition(|row| names_it(row) && row.len() >= rows[first].len());
                (filled(&rows[header.unwrap_or(first)]).len() > 1).then(|| {
                    Layout::new(*separator, rows, header, header.map_or(first, |at| at + 1), Columns::Geometry(column))
                })
            });
        by_geometry.min_by_key(|layout| layout.header.is_none()).map(Ok).or_else(|| {
            tables.iter().find_map(|(separator, rows)| {
                let (at, found) = rows.iter().enumerate().find_map(|(at, row)| {
                    let columns = named_columns(row, asked)?;
                    // A title may mention x and y, but numbers do not follow it.
                    let next = rows[at + 1..].iter().find(|row| !filled(row).is_empty());
                    let is_title = next.is_some_and(|next| {
                        next.len() <= 1 && *separator == b' ' || named_columns(next, asked).is_some()
                    });
                    (!is_title).then_some((at, columns))
                })?;
                Some(found.map(|columns| {
                    let has_units = |row: &Vec<String>| {
                        columns.iter().all(|&column| row.get(column).is_some_and(|cell| is_unit(cell)))
                    };
                    let first = at + 1 + usize::from(rows.get(at + 1).is_some_and(has_units));
                    Layout::new(*separator, rows, Some(at), first, Columns::Coordinates(columns))
                }))
            })
        })
    }

    /// Two columns of numbers, or columns given by number.
    pub fn bare(head: &str, asked: Option<&[String; 2]>) -> Option<Layout> {
        let numbered = |name: &String| name.trim().parse::<usize>().ok()?.checked_sub(1);
        let asked = match asked {
            Some([x, y]) => Some([numbered(x)?, numbered(y)?]),
            None => None,
        };
        SEPARATORS.into_iter().find_map(|separator| {
            let rows = rows(head, separator);
            let is_plain = |cell: &String| is_number(cell) && (separator != b' ' || !cell.contains(','));
            let columns_of = |row: &Vec<String>| {
                let columns = asked.or_else(|| filled(row).try_into().ok())?;
                columns.iter().all(|&column| row.get(column).is_some_and(is_plain)).then_some(columns)
            };
            let (sound, columns) = rows.iter().enumerate().find_map(|(at, row)| Some((at, columns_of(row)?)))?;
            // A row before it with a number in those columns is faulty data, and no heading.
            let has_number = |row: &Vec<String>| {
                (2..=rows[sound].len()).contains(&row.len())
                    && !is_comment(&row[0])
                    && columns.iter().any(|&column| row.get(column).is_some_and(|cell| is_number(cell)))
            };
            let first = rows[..sound].iter().position(has_number).unwrap_or(sound);
            // Wider rows of numbers belong to a table whose columns cannot be told.
            if rows[..first].iter().any(|row| {
                row.len() > 1 && filled(row).len() > 1 && filled(row).iter().all(|&column| is_number(&row[column]))
            }) {
                return None;
            }
            let header = rows[..first].iter().rposition(|row| !filled(row).is_empty());
            let header =
                header.filter(|&at| filled(&rows[at]).len() == filled(&rows[first]).len() && !is_comment(&rows[at][0]));
            Some(Layout::new(separator, &rows, header, first, Columns::Coordinates(columns)))
        })
    }

    fn new(separator: u8, rows: &Rows, header: Option<usize>, first: usize, columns: Columns) -> Layout {
        let mut marks = [false; 2];
        if let Columns::Coordinates(columns) = columns {
            for cell in rows[first..].iter().flat_map(|row| columns.iter().filter_map(|&column| row.get(column))) {
                if let Some(at) = cell.rfind(['.', ',']).filter(|_| !could_be_thousands(bare(cell))) {
                    marks[usize::from(cell[at..].starts_with(','))] = true;
                }
            }
        }
        Layout {
            separator,
            rows_before: first,
            has_title: (0..first).any(|at| Some(at) != header && !filled(&rows[at]).is_empty()),
            header: header.map(|at| rows[at].clone()),
            width: rows[header.unwrap_or(first)].len(),
            columns,
            marks,
        }
    }

    #[inline]
    pub fn coordinate(&self, cell: &str) -> Result<f64, String> {
        match fast_float2::parse(cell) {
            Ok(value) if !self.marks[1] => number::checked(value),
            _ => self.local_coordinate(bare(cell)),
        }
    }

    /// A number that may have a decimal comma, and its digits in groups.
    #[cold]
    fn local_coordinate(&self, cell: &str) -> Result<f64, String> {
        let mark = match (cell.rfind(['.', ',']).map(|at| cell.as_bytes()[at] as char), self.marks) {
            _ if cell.is_empty() => return Err("a coordinate is missing".to_owned()),
            (Some(mark), _) if cell.matches(mark).count() > 1 => {
                if mark == '.' {
                    ','
                } else {
                    '.'
                }
            }
            (Some(mark), _) if !could_be_thousands(cell) => mark,
            (Some(','), [false, true]) => ',',
            (Some(','), [false, false]) if self.separator == b';' => ',',
            (Some('.'), [_, false]) | (None, _) => '.',
            _ => {
                return Err(format!(
                    "`{cell}` could have a decimal mark or a thousands mark; write it with a decimal point and no groups"
                ));
            }
        };
        let (whole, fraction) = cell.rsplit_once(mark).unwrap_or((cell, ""));
        let mut groups = whole.split(['.', ',', ' ', '\u{a0}', '\u{202f}', '\'']);
        let digits = groups.clone().collect::<String>() + if cell.contains(mark) { "." } else { "" } + fraction;
        match groups.next().is_some()
            && groups.all(|group| group.len() == 3)
            && digits.replace('−', "-").parse::<f64>().is_ok()
        {
            true => number::parse(&digits),
            false => Err(format!("`{cell}` is not a number")),
        }
    }
}

/// Whether a cell such as `1,234` or `1.234` reads both ways.
fn could_be_thousands(cell: &str) -> bool {
    let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    cell.trim_start_matches(['-', '+', '−']).split_once(['.', ',']).is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3 && digits(whole) && digits(rest)
    })
}

/// The x and y columns of a header, or why they cannot be told. None if this is no header.
fn named_columns(row: &[String], asked: Option<&[String; 2]>) -> Option<Result<[usize; 2], ReadError>> {
    let axis = |name: &str| match asked {
        Some(asked) => asked.iter().position(|wanted| wanted.trim().eq_ignore_ascii_case(bare(name))),
        // In code, `x` is a key and no heading.
        None => axis_named(name).filter(|_| !name.contains(['{', '=', ':'])),
    };
    let [xs, ys] =
        [0, 1].map(|wanted| (0..row.len()).filter(|&column| axis(&row[column]) == Some(wanted)).collect::<Vec<_>>());
    match (&xs[..], &ys[..]) {
        ([], _) | (_, []) => None,
        (&[x], &[y]) => Some(Ok([x, y])),
        _ => {
            let names: Vec<&str> = xs.iter().chain(&ys).map(|&column| bare(&row[column])).collect();
            Some(Err(ReadError::new(format!(
                "the columns {} could all be coordinates; choose with --columns X,Y",
                names.join(", ")
            ))))
        }
    }
}
