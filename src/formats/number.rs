//! Numbers as text.

use crate::geom::{MAX_COORDINATE, Point};

/// Appends the shortest digits that read back as the same f64.
#[inline]
pub fn push(text: &mut String, value: f64) {
    let mut buffer = zmij::Buffer::new();
    let digits = buffer.format(value);
    text.push_str(digits.strip_suffix(".0").unwrap_or(digits));
}

pub fn shortest(value: f64) -> String {
    let mut text = String::new();
    push(&mut text, value);
    text
}

/// Appends `[open, between, close]` around each point's coordinates, with `separator` between points.
#[inline]
pub(super) fn push_points<'a>(
    text: &mut String,
    points: impl IntoIterator<Item = &'a Point>,
    around: [&str; 3],
    separator: &str,
) {
    push_each(text, points, separator, |text, p| {
        text.push_str(around[0]);
        push(text, p.x);
        text.push_str(around[1]);
        push(text, p.y);
        text.push_str(around[2]);
    });
}

#[inline]
pub(super) fn push_each<T>(
    text: &mut String,
    items: impl IntoIterator<Item = T>,
    separator: &str,
    mut push: impl FnMut(&mut String, T),
) {
    for (number, item) in items.into_iter().enumerate() {
        text.push_str(if number == 0 { "" } else { separator });
        push(text, item);
    }
}

/// Passes a value that may be a coordinate.
#[inline]
pub fn checked(value: f64) -> Result<f64, String> {
    if value.abs() <= MAX_COORDINATE { Ok(value) } else { Err(refusal(value)) }
}

#[cold]
fn refusal(value: f64) -> String {
    match value.is_finite() {
        true => format!("{value:e} is past the limit of 1e40 for a coordinate"),
        false => format!("{value} is not a finite number (the limit for a coordinate is 1e40)"),
    }
}

/// One coordinate, as a person types it.
pub fn parse(text: &str) -> Result<f64, String> {
    let value = text.trim().replace('−', "-").parse().map_err(|_| format!("`{}` is not a number", text.trim()))?;
    checked(value)
}

/// Exactly `N` coordinates, apart by commas or spaces, in brackets or not.
pub fn parse_several<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let words = text.split(|c: char| ",;()[]".contains(c) || c.is_whitespace()).filter(|word| !word.is_empty());
    let values = words.map(parse).collect::<Result<Vec<f64>, String>>()?;
    values.try_into().map_err(|values: Vec<f64>| format!("{N} numbers are needed, not {}", values.len()))
}
