//! Getting at a text through what surrounds it: its encoding, a code fence, psql's frame, comments.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use super::scanner::{Scanner, line_at};
use crate::formats::error::{Cause, ReadError};

/// Decodes UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let (text, _, is_malformed) = UTF_8.decode(bytes);

    // UTF-16 without its mark is well-formed UTF-8 that is full of zeros.
    let mut fault = text.find('\0');
    if fault.is_none() && is_malformed {
        fault = text.find(char::REPLACEMENT_CHARACTER);
    }

    match fault {
        Some(position) => Err(ReadError::at_line(line_at(&text, position), Cause::NotText)),
        None => Ok(text),
    }
}

/// The text without a code fence or a database client's frame around it. Lines keep their numbers.
pub fn unframed(text: &str) -> Cow<'_, str> {
    let text = inside_code_fence(text).unwrap_or(text);
    if is_box_rule(text.trim_start()) {
        return Cow::Owned(inside_box(text));
    }
    Cow::Borrowed(inside_psql_frame(text).unwrap_or(text))
}

/// Whether the text begins with a rule of the box that MySQL, SQLite and DuckDB draw.
pub fn is_box_rule(text: &str) -> bool {
    text.starts_with("+--") || text.starts_with(['┌', '├', '└'])
}

/// The rows of a box, with bars between their cells. A lone column loses its heading.
fn inside_box(text: &str) -> String {
    let mut rows = String::new();
    let mut rules = 0;
    let mut lines_below_rule = 0;
    let has_heading = text
        .lines()
        .filter(|line| is_box_rule(line.trim_start()))
        .count()
        > 2;

    for line in text.lines() {
        let line = line.trim().replace('│', "|");
        let cells = line
            .strip_prefix('|')
            .and_then(|rest| rest.strip_suffix('|'));
        lines_below_rule += 1;

        if is_box_rule(&line) {
            rules += 1;
            lines_below_rule = 0;
        } else if let Some(cells) = cells {
            // DuckDB puts the types under the names.
            let is_kept_heading = lines_below_rule == 1 && cells.contains('|');
            if !has_heading || rules > 1 || is_kept_heading {
                rows.push_str(cells.trim());
            }
        } else if !line.contains(" in set") {
            rows.push_str(&line);
        }
        rows.push('\n');
    }
    rows
}

fn inside_code_fence(text: &str) -> Option<&str> {
    let inner = text.trim_end().strip_prefix("```")?.strip_suffix("```")?;
    Some(&inner[inner.find('\n')?..])
}

/// psql puts a header and a rule above a column, and a count of rows below it. The rule is left in,
/// and reads as a comment.
fn inside_psql_frame(text: &str) -> Option<&str> {
    let (above, last_line) = text.trim_end().rsplit_once('\n')?;
    if !is_row_count(last_line) {
        return None;
    }

    let inner = &above[above.find('\n')?..];
    let rule = inner.lines().nth(1)?;
    let is_rule = rule.starts_with("---") && rule.bytes().all(|byte| byte == b'-');
    is_rule.then_some(inner)
}

/// Whether this is the line that psql ends a table with, such as `(2 rows)`.
pub fn is_row_count(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('(') else {
        return false;
    };
    let count = rest.strip_suffix(" rows)").or(rest.strip_suffix(" row)"));
    count.is_some_and(|count| count.parse::<u64>().is_ok())
}

/// The text from its first word on, past white space and whole-line comments.
pub fn past_comments(mut text: &str) -> &str {
    let is_space = |c: char| c.is_whitespace() || matches!(c, '\u{1e}' | '\u{feff}');
    loop {
        text = text.trim_start_matches(is_space);
        text = match text.as_bytes() {
            [b'#', ..] | [b'/', b'/', ..] | [b'-', b'-', ..] => {
                text.find(['\n', '\r']).map_or("", |end| &text[end..])
            }
            [b'/', b'*', ..] => text.split_once("*/").map_or("", |(_, rest)| rest),
            _ => return text,
        };
    }
}

/// A scanner over the text that stands at its first word.
pub fn scan_past_comments(text: &str) -> Scanner<'_> {
    Scanner {
        text,
        position: text.len() - past_comments(text).len(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_fence_is_taken_off_and_its_line_is_kept() {
        assert_eq!(unframed("```wkt\nPOINT(1 2)\n```\n"), "\nPOINT(1 2)\n");
    }

    #[test]
    fn comments_of_every_style_are_passed() {
        assert_eq!(past_comments("# a\n// b\n-- c\n/* d */ e"), "e");
    }
}
