//! Finding WKT in a text: at its start, under a title, or in the strings of source code.

use super::words::{QGIS_PREFIX, QUOTES, Tag, next_word};
use crate::formats::shared::declaration::declaration;
use crate::formats::shared::input::Sample;
use crate::formats::shared::scanner::Scanner;

/// How many lines are searched for the first geometry.
const LINES_SEARCHED: usize = 8;

/// How many bytes are searched for a string that holds a geometry.
const BYTES_SEARCHED: usize = 1 << 20;

/// Whether the text begins with a geometry, and not with code such as `Point(1, 2)`.
pub fn begins(text: &str) -> bool {
    let text = text.trim_start();
    let text = text.strip_prefix("[<").unwrap_or(text);
    let text = text.trim_start_matches(QUOTES);
    let mut scanner = Scanner::new(text.strip_prefix(QGIS_PREFIX).unwrap_or(text));

    let word = next_word(&mut scanner);
    let modifier = next_word(&mut scanner);
    if word.eq_ignore_ascii_case("SRID") {
        return scanner.take(b'=');
    }

    let opens = scanner.take(b'(');
    scanner.take_while(|c| "([ ".contains(c));
    let has_keys = scanner.rest().starts_with(['x', 'X']);
    let has_arguments = has_keys || (scanner.number().is_ok() && scanner.take(b','));
    let is_code =
        (has_arguments || declaration(text).is_some()) && word.chars().any(char::is_lowercase);

    let has_modifier = modifier.eq_ignore_ascii_case("EMPTY") || matches!(modifier.len(), 1 | 2);
    let goes_on_as_wkt = opens || has_modifier || scanner.peek().is_none();
    Tag::of(word).is_some() && goes_on_as_wkt && !is_code
}

/// Whether a geometry follows a title, or stands in a string.
pub fn is_embedded(sample: &Sample) -> bool {
    title_length(sample.start).is_some() || is_in_strings(sample.text)
}

/// Whether a string near the start of the text holds a geometry.
pub fn is_in_strings(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(BYTES_SEARCHED)];
    let mut scanner = Scanner::new(head);
    loop {
        scanner.take_while(|c| c != '"' && c != '\'');
        match scanner.string() {
            Some(inside) if is_geometry_string(inside) => return true,
            Some(_) => {}
            None => return false,
        }
    }
}

/// Whether the inside of a string is WKT, or the start of some.
pub fn is_geometry_string(inside: &str) -> bool {
    inside.contains('(') && begins(inside)
}

/// The length of the lines above the first geometry, which may be 0. None if they look like code,
/// or no geometry comes soon.
pub fn title_length(text: &str) -> Option<usize> {
    let mut length = 0;
    for line in text.split_inclusive('\n').take(LINES_SEARCHED) {
        if begins(line) || (length == 0 && begins(text)) {
            return Some(length);
        }

        let is_code = line.contains(['(', '[', '{'])
            && line.contains(|c: char| c.is_ascii_digit())
            && line.contains(',');
        if is_code {
            return None;
        }
        length += line.len();
    }
    None
}
