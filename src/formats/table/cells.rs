//! Splitting a table into cells, and telling what kind of thing a cell holds.

use std::io::Read;

use crate::formats::shared::framing::is_row_count;

/// A reader of rows of any length, the header among them.
pub fn csv_reader<R: Read>(separator: u8, input: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .buffer_capacity(1 << 16)
        .from_reader(input)
}

/// A row's cells. Runs of spaces are one separator.
pub fn cells(separator: u8, record: &csv::StringRecord) -> impl Iterator<Item = &str> {
    record
        .iter()
        .filter(move |cell| separator != b' ' || !cell.is_empty())
}

/// A cell without the spaces and quotes that some writers put after a separator.
#[inline]
pub fn bare(cell: &str) -> &str {
    cell.trim().trim_matches('"')
}

/// Whether a cell is empty, a rule under a header, or psql's count of rows.
pub fn is_filler(cell: &str) -> bool {
    let cell = bare(cell);
    let is_rule = cell.contains("---") && cell.chars().all(|c| "-+:".contains(c));
    cell.is_empty() || is_rule || is_row_count(cell)
}

/// Whether a row's first cell makes it a comment or a code fence. A spreadsheet's `#N/A` does not.
pub fn is_comment(cell: &str) -> bool {
    let Some(rest) = cell.strip_prefix('#') else {
        return cell.starts_with("```");
    };
    !rest.starts_with(|c: char| c.is_ascii_uppercase()) || rest.contains(char::is_lowercase)
}

/// Whether a cell is a number, with any decimal mark and any grouping of its digits.
pub fn is_number(cell: &str) -> bool {
    let digits = bare(cell)
        .replace(['.', ',', ' ', '\u{a0}', '\u{202f}', '\''], "")
        .replace('−', "-");
    digits.parse::<f64>().is_ok()
}

/// Whether a cell says that it has no value, as databases, R and pandas do.
pub fn is_missing(cell: &str) -> bool {
    const WORDS: [&str; 10] = [
        "null", "none", "na", "n/a", "nan", "\\n", "<na>", "#n/a", "(null)", "-",
    ];
    let cell = bare(cell);
    WORDS.iter().any(|word| cell.eq_ignore_ascii_case(word))
}
