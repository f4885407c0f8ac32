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

/// About `digits` significant digits for a person to read, with an exponent only at the extremes.
pub fn brief(value: f64, digits: i32) -> String {
    let exponent = if value == 0.0 {
        0
    } else {
        value.abs().log10().floor() as i32
    };
    if (-4..12).contains(&exponent) {
        let decimals = (digits - 1 - exponent).max(0) as usize;
        shortest(format!("{value:.decimals$}").parse().unwrap_or(value) + 0.0)
    } else {
        format!("{value:.*e}", (digits.min(3) - 1) as usize)
    }
}

/// `(x, y)` for a person to read.
pub fn brief_point(p: Point) -> String {
    let digits = if p.x.abs().max(p.y.abs()) < 1000.0 {
        5
    } else {
        10
    };
    format!("({}, {})", brief(p.x, digits), brief(p.y, digits))
}

/// A count with its noun, such as "1 piece" or "3 pieces".
pub fn counted(count: usize, noun: &str) -> String {
    match (count, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "vertex") => format!("{count} vertices"),
        _ => format!(
            "{count} {noun}{}",
            if noun.ends_with("ch") { "es" } else { "s" }
        ),
    }
}

/// Appends `[open, between, close]` around each point's coordinates, with `separator` between points.
#[inline]
pub(crate) fn push_points<'a>(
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
pub(crate) fn push_each<T>(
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
    if value.abs() <= MAX_COORDINATE {
        Ok(value)
    } else {
        Err(refusal(value))
    }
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
    let value = text
        .trim()
        .replace('−', "-")
        .parse()
        .map_err(|_| format!("`{}` is not a number", text.trim()))?;
    checked(value)
}

/// Exactly `N` coordinates, apart by commas or spaces, in brackets or not.
pub fn parse_several<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let words = text
        .split(|c: char| ",;()[]".contains(c) || c.is_whitespace())
        .filter(|word| !word.is_empty());
    let values = words.map(parse).collect::<Result<Vec<f64>, String>>()?;
    values
        .try_into()
        .map_err(|values: Vec<f64>| format!("{N} numbers are needed, not {}", values.len()))
}
