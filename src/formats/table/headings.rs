//! What the names above a table's columns mean.

use super::cells::bare;
use crate::formats::error::ReadError;
use crate::formats::shared::axis::{axis_named, normalised};

/// Words that tell an axis where no column has one of those names, alone or with another word.
const AXIS_HINTS: [&str; 2] = [
    "e londd longdd londeg longtitude longitud longitudine länge laenge längengrad rechtswert",
    "n latdd latdeg lattitude latitud latitudine breite breitengrad hochwert",
];

/// How a column's name is matched.
#[derive(Clone, Copy)]
pub(crate) enum Naming<'a> {
    Asked(&'a [String; 2]),
    Usual,
    /// As in `stop_lat` or `decimalLongitude`.
    Hinted,
    /// The same without its digits, as in `lat1`.
    Numbered,
}

fn axis_hinted(name: &str) -> Option<usize> {
    let mut spaced = String::new();
    for c in name.split(['(', '[']).next().unwrap_or_default().chars() {
        spaced.extend((c.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(c);
    }
    let words: Vec<String> = spaced
        .split(|c: char| !c.is_alphanumeric())
        .map(normalised)
        .filter(|word| !word.is_empty())
        .collect();
    let hint = |word: &String| {
        AXIS_HINTS.iter().position(|hints| {
            hints.split(' ').any(|hint| hint == word) && (word.len() > 1 || words.len() == 1)
        })
    };
    words
        .iter()
        .find_map(|word| axis_named(word).or_else(|| hint(word)))
        .filter(|_| words.len() <= 3)
}

pub(crate) fn names_geometry(name: &str) -> bool {
    let name = normalised(name);
    let words = [
        "wkt", "wkb", "geom", "geometry", "shape", "polygon", "point", "line", "location",
        "boundary",
    ];
    words
        .iter()
        .any(|word| name.starts_with(word) || name.ends_with(word))
}

/// Whether a cell names a unit, as in the row that instruments and data servers put under the header.
pub(crate) fn is_unit(cell: &str) -> bool {
    let word = bare(cell).trim_matches(['(', ')', '[', ']']).to_lowercase();
    ["m", "mm", "cm", "km", "ft", "in", "px", "deg"].contains(&&*word)
        || ["°", "degree", "meter", "metre", "feet", "pixel"]
            .iter()
            .any(|unit| word.starts_with(unit))
}

/// The column that is asked for by its number from 1.
pub(crate) fn position(asked: &str) -> Option<usize> {
    asked.trim().parse::<usize>().ok()?.checked_sub(1)
}

pub(crate) fn is_whole(asked: impl AsRef<str>) -> bool {
    asked.as_ref().trim().parse::<usize>().is_ok()
}

/// The x and y columns of a header, or why they cannot be told. None if this is no header.
pub(crate) fn named_columns(
    row: &[String],
    naming: Naming,
) -> Option<Result<[usize; 2], ReadError>> {
    let axis = |column: usize, name: &str| match naming {
        Naming::Asked(asked) => asked.iter().position(|wanted| match position(wanted) {
            Some(position) if !asked.iter().all(is_whole) => position == column,
            _ => wanted.trim().eq_ignore_ascii_case(bare(name)),
        }),
        // In code, `x` is a key and no heading.
        _ if name.contains(['{', '=', ':']) => None,
        Naming::Usual => axis_named(name),
        Naming::Hinted => axis_hinted(name),
        Naming::Numbered => axis_hinted(&name.replace(char::is_numeric, " ")),
    };
    let [xs, ys] = [0, 1].map(|wanted| {
        (0..row.len())
            .filter(|&column| axis(column, &row[column]) == Some(wanted))
            .collect::<Vec<_>>()
    });
    match (&xs[..], &ys[..]) {
        ([], _) | (_, []) => None,
        (&[x], &[y]) => Some(Ok([x, y])),
        _ => {
            let names: Vec<&str> = xs
                .iter()
                .chain(&ys)
                .map(|&column| bare(&row[column]))
                .collect();
            Some(Err(ReadError::new(format!(
                "the columns {} could all be coordinates; choose with --columns X,Y",
                names.join(", ")
            ))))
        }
    }
}
