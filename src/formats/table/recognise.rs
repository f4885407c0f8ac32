//! Telling a table from the formats that it may look like.

use super::layout::BYTES_SEEN;
use super::sniff::{bare_layout, hinted_layout, named_layout};
use crate::formats::shared::input::Sample;

/// Whether a header names the coordinates, or there is a column of geometry among others.
pub fn is_named(sample: &Sample) -> bool {
    named_layout(sample.text, sample.columns).is_some()
}

/// Whether it is two columns of numbers or has a header that hints at them, and is not such rows
/// within a list's brackets.
pub fn is_likely(text: &str) -> bool {
    let is_in_brackets = first_line(text).contains(['(', '[', '{'])
        && text.trim_end().ends_with([')', ']', '}', ';']);
    !is_in_brackets && (bare_layout(text, None).is_some() || hinted_layout(text).is_some())
}

/// Whether rows that begin with a geometry go on with something that is none.
pub fn has_other_columns(text: &str) -> bool {
    let line = first_line(&text[..text.floor_char_boundary(BYTES_SEEN)]);
    let Some((_, after)) = line.rsplit_once(")\"").or_else(|| line.rsplit_once(')')) else {
        return false;
    };

    let cell = after
        .strip_prefix([',', ';', '\t', '|'])
        .unwrap_or_default();
    let is_geometry = cell.contains(['(', ')']) || cell.to_uppercase().contains("EMPTY");
    !cell.trim().is_empty() && !is_geometry && named_layout(text, None).is_some()
}

fn first_line(text: &str) -> &str {
    text.trim_start().lines().next().unwrap_or_default()
}
