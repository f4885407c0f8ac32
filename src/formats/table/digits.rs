//! Numbers as spreadsheets write them: with a decimal point or comma, and their digits in groups.

use super::cells::bare;
use crate::formats::shared::number;

const MARKS: [char; 2] = ['.', ','];

/// What a table's first coordinates show of `.` and of `,`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks {
    is_decimal: [bool; 2],
    groups: [bool; 2],
    /// Whether a comma that could be either is decimal, for lack of any other sign.
    prefers_comma: bool,
}

/// The position in `MARKS` of the last mark in a cell, and whether it comes more than once.
fn last_mark(cell: &str) -> Option<(usize, bool)> {
    let mark = usize::from(cell[cell.rfind(MARKS)?..].starts_with(','));
    Some((mark, cell.matches(MARKS[mark]).nth(1).is_some()))
}

impl Marks {
    pub fn of<'a>(cells: impl Iterator<Item = &'a String>, separator: u8) -> Marks {
        let mut marks = Marks {
            prefers_comma: separator == b';',
            ..Marks::default()
        };
        for cell in cells
            .map(|cell| bare(cell))
            .filter(|cell| !could_be_thousands(cell))
        {
            let Some((mark, repeats)) = last_mark(cell) else {
                continue;
            };
            let decimal = mark ^ usize::from(repeats);
            marks.is_decimal[decimal] = true;
            marks.groups[1 - decimal] |= cell.contains(MARKS[1 - decimal]);
        }
        marks
    }

    #[inline]
    pub fn coordinate(&self, cell: &str) -> Result<f64, String> {
        match fast_float2::parse(cell) {
            Ok(value) if !self.is_decimal[1] => Ok(number::checked(value)?),
            _ => self.local_coordinate(bare(cell)),
        }
    }

    #[cold]
    fn local_coordinate(&self, cell: &str) -> Result<f64, String> {
        let Marks {
            is_decimal,
            groups,
            prefers_comma,
        } = *self;
        let mark = MARKS[match last_mark(cell) {
            _ if cell.is_empty() => return Err("a coordinate is missing".to_owned()),
            None => 0,
            Some((mark, false)) if !could_be_thousands(cell) => mark,
            Some((mark, _)) if groups[mark] && !is_decimal[mark] => 1 - mark,
            Some((0, false)) if !is_decimal[1] => 0,
            Some((1, false)) if !is_decimal[0] && (is_decimal[1] || prefers_comma) => 1,
            _ => {
                return Err(format!(
                    "`{cell}` could have a decimal mark or a thousands mark; write it with a decimal point and no groups"
                ));
            }
        }];
        let (whole, fraction) = cell.rsplit_once(mark).unwrap_or((cell, ""));
        let mut groups = whole.split(['.', ',', ' ', '\u{a0}', '\u{202f}', '\'']);
        let digits = groups.clone().collect::<String>()
            + if cell.contains(mark) { "." } else { "" }
            + fraction;
        match groups.next().is_some()
            && groups.all(|group| group.len() == 3)
            && digits.replace('−', "-").parse::<f64>().is_ok()
        {
            true => Ok(number::parse(&digits)?),
            false => Err(format!("`{cell}` is not a number")),
        }
    }
}

/// Whether a cell such as `1,234` or `1.234` reads both ways.
fn could_be_thousands(cell: &str) -> bool {
    let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    cell.trim_start_matches(['-', '+', '−'])
        .split_once(['.', ','])
        .is_some_and(|(whole, rest)| {
            (1..=3).contains(&whole.len())
                && !whole.starts_with('0')
                && rest.len() == 3
                && digits(whole)
                && digits(rest)
        })
}
