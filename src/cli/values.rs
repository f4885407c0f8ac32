//! Parsers for the values of options.

use std::ffi::OsString;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::formats::number;
use crate::geom::{Point, Rect, point};
use crate::probe::rays::FINEST_ANGLE;

/// Puts a space before a negative number, so that it is never taken for a flag.
pub fn shield_negative(argument: OsString) -> OsString {
    match argument.as_encoded_bytes() {
        [b'-', b'0'..=b'9' | b'.', ..] => [OsString::from(" "), argument].into_iter().collect(),
        _ => argument,
    }
}

/// One of a few words, in any case.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0).collect::<Vec<_>>()).try_map(
        move |word| {
            choices
                .iter()
                .find(|choice| choice.0.eq_ignore_ascii_case(&word))
                .map(|choice| choice.1)
                .ok_or("unknown")
        },
    )
}

fn at_least(text: &str, least: f64, wanted: &str) -> Result<f64, String> {
    number::parse(text).map_err(String::from).and_then(|value| {
        if value >= least {
            Ok(value)
        } else {
            Err(format!("it must be {wanted}"))
        }
    })
}

pub fn not_negative(text: &str) -> Result<f64, String> {
    at_least(text, 0.0, "zero or more")
}

pub fn positive(text: &str) -> Result<f64, String> {
    at_least(text, f64::MIN_POSITIVE, "more than zero")
}

pub fn angle(text: &str) -> Result<f64, String> {
    at_least(
        text,
        FINEST_ANGLE,
        &format!("at least the limit of {FINEST_ANGLE} degrees"),
    )
}

pub fn position(text: &str) -> Result<Point, String> {
    number::parse_several(text)
        .map_err(String::from)
        .map(|[x, y]| point(x, y))
}

pub fn rect(text: &str) -> Result<Rect, String> {
    number::parse_several(text)
        .map_err(String::from)
        .map(|[x0, y0, x1, y1]| Rect::new(point(x0, y0), point(x1, y1)))
}

pub fn size(text: &str) -> Result<(u32, u32), String> {
    let side = |side: &str| {
        side.trim()
            .parse::<u64>()
            .ok()
            .map(|side| u32::try_from(side).unwrap_or(u32::MAX))
    };
    let sides = text
        .split_once(['x', 'X', '×', ','])
        .and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or_else(|| "write whole pixels as WxH, such as 1920x1080".to_owned())
}

pub fn column_pair(text: &str) -> Result<[String; 2], String> {
    let (x, y) = text.split_once(',').ok_or("give two columns, as X,Y")?;
    Ok([x.to_owned(), y.to_owned()])
}
