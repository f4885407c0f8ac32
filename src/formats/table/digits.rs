//! Numbers as spreadsheets write them: with a decimal point or comma, and their digits in groups.

use super::cells::bare;
use super::error::TableError;
use crate::formats::error::Cause;
use crate::formats::shared::number::{self, NumberError};

/// What may stand between groups of three digits.
const GROUP_SEPARATORS: [char; 6] = ['.', ',', ' ', '\u{a0}', '\u{202f}', '\''];

/// What a table's first coordinates show of `.` and of `,`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marks {
    point: Usage,
    comma: Usage,
    /// Whether a comma that could be either is decimal, for lack of any other sign.
    prefers_comma: bool,
}

/// What one mark has been seen to do.
#[derive(Clone, Copy, Debug, Default)]
struct Usage {
    is_decimal: bool,
    groups_digits: bool,
}

impl Marks {
    /// Learns from the cells that read only one way.
    pub fn of<'a>(cells: impl Iterator<Item = &'a String>, separator: u8) -> Marks {
        let mut marks = Marks {
            prefers_comma: separator == b';',
            ..Marks::default()
        };
        for cell in cells {
            let cell = bare(cell);
            let Some(last) = last_mark(cell) else {
                continue;
            };
            if could_be_thousands(cell) {
                continue;
            }

            let decimal = if repeats(last, cell) {
                other(last)
            } else {
                last
            };
            if decimal == '.' {
                marks.point.is_decimal = true;
                marks.comma.groups_digits |= cell.contains(',');
            } else {
                marks.comma.is_decimal = true;
                marks.point.groups_digits |= cell.contains('.');
            }
        }
        marks
    }

    /// Reads a cell of x or y.
    #[inline]
    pub fn coordinate(&self, cell: &str) -> Result<f64, Cause> {
        match fast_float2::parse(cell) {
            Ok(value) if !self.comma.is_decimal => Ok(number::checked(value)?),
            _ => self.local_coordinate(bare(cell)),
        }
    }

    #[cold]
    fn local_coordinate(&self, cell: &str) -> Result<f64, Cause> {
        if cell.is_empty() {
            return Err(TableError::MissingCoordinate.into());
        }
        let Some(mark) = self.decimal_mark(cell) else {
            return Err(TableError::AmbiguousNumber(cell.to_owned()).into());
        };

        let (whole, fraction) = cell.rsplit_once(mark).unwrap_or((cell, ""));
        let mut digits = whole.replace(GROUP_SEPARATORS, "");
        if cell.contains(mark) {
            digits.push('.');
            digits.push_str(fraction);
        }

        let mut later_groups = whole.split(GROUP_SEPARATORS).skip(1);
        let is_in_threes = later_groups.all(|group| group.len() == 3);
        if !is_in_threes || digits.replace('−', "-").parse::<f64>().is_err() {
            return Err(NumberError::NotANumber(cell.to_owned()).into());
        }
        Ok(number::parse(&digits)?)
    }

    /// The mark that is decimal in a cell, whether or not the cell has it. None if either may be.
    fn decimal_mark(&self, cell: &str) -> Option<char> {
        let Some(last) = last_mark(cell) else {
            return Some('.');
        };
        let is_single = !repeats(last, cell);
        if is_single && !could_be_thousands(cell) {
            return Some(last);
        }

        let usage = if last == '.' { self.point } else { self.comma };
        if usage.groups_digits && !usage.is_decimal {
            return Some(other(last));
        }

        let is_decimal = if last == '.' {
            !self.comma.is_decimal
        } else {
            !self.point.is_decimal && (self.comma.is_decimal || self.prefers_comma)
        };
        (is_single && is_decimal).then_some(last)
    }
}

fn last_mark(cell: &str) -> Option<char> {
    cell.chars().rfind(|c| matches!(c, '.' | ','))
}

fn other(mark: char) -> char {
    if mark == '.' { ',' } else { '.' }
}

fn repeats(mark: char, cell: &str) -> bool {
    cell.matches(mark).nth(1).is_some()
}

/// Whether a cell such as `1,234` or `1.234` reads both ways.
fn could_be_thousands(cell: &str) -> bool {
    let unsigned = cell.trim_start_matches(['-', '+', '−']);
    let Some((before, after)) = unsigned.split_once(['.', ',']) else {
        return false;
    };

    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let is_first_group = (1..=3).contains(&before.len()) && !before.starts_with('0');
    is_first_group && after.len() == 3 && is_digits(before) && is_digits(after)
}

#[cfg(test)]
mod tests {
    use crate::formats::table::assert_two_points;
    use crate::formats::testing::assert_refused;
    use crate::testing::{scene, wkt};

    #[test]
    fn decimal_commas_and_grouped_digits_are_read() {
        assert_two_points(&["1;2\r3000;2,5\r", "sep=;\nName;X;Y\na;1;2\nb;3.000,0;2,5\n"]);
    }

    #[test]
    fn a_repeated_mark_shows_that_a_single_one_groups_digits() {
        for text in ["x\ty\n512,345\t5,412,345", "x;y\n512.345;5.412.345"] {
            assert_eq!(wkt(&scene(text)), "POINT(512345 5412345)", "{text}");
        }
    }

    #[test]
    fn a_number_that_reads_both_ways_is_refused() {
        assert_refused("x,y\n\"1,234\",2\n", "decimal mark or a thousands mark");
    }

    #[test]
    fn a_late_number_that_belies_the_first_rows_is_refused() {
        let text = format!("x;y\n{}1.000.001;2", "999.999;2\n".repeat(300));
        assert_refused(&text, "line 302: `1.000.001` could have");
    }
}
