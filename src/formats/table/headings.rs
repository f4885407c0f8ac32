//! What the names above a table's columns mean.

use super::cells::bare;
use super::error::TableError;
use crate::formats::shared::axis::{axis_named, normalised, words_of};

/// Words that tell x, and words that tell y, where no column has one of the usual names.
const AXIS_HINTS: [&str; 2] = [
    "e londd longdd londeg longtitude longitud longitudine länge laenge längengrad rechtswert",
    "n latdd latdeg lattitude latitud latitudine breite breitengrad hochwert",
];

/// How a column's name is matched.
#[derive(Clone, Copy)]
pub enum Naming<'a> {
    /// By the names, or the numbers from 1, that were asked for.
    Asked(&'a [String; 2]),
    /// As in `x` or `Latitude`.
    Usual,
    /// As in `stop_lat` or `decimalLongitude`.
    Hinted,
    /// The same without its digits, as in `lat1`.
    Numbered,
}

impl Naming<'_> {
    /// 0 if the column with this name is x, and 1 if it is y.
    fn axis(self, column: usize, name: &str) -> Option<usize> {
        match self {
            Naming::Asked(asked) => asked
                .iter()
                .position(|wanted| match column_numbered(wanted) {
                    Some(numbered) if !are_numbers(asked) => numbered == column,
                    _ => wanted.trim().eq_ignore_ascii_case(bare(name)),
                }),
            // In code, `x` is a key and no heading.
            _ if name.contains(['{', '=', ':']) => None,
            Naming::Usual => axis_named(name),
            Naming::Hinted => axis_hinted(name),
            Naming::Numbered => axis_hinted(&name.replace(char::is_numeric, " ")),
        }
    }
}

/// The x and y columns of a header, or why they cannot be told. None if this is no header.
pub fn named_columns(row: &[String], naming: Naming) -> Option<Result<[usize; 2], TableError>> {
    let mut by_axis = [Vec::new(), Vec::new()];
    for (column, name) in row.iter().enumerate() {
        if let Some(axis) = naming.axis(column, name) {
            by_axis[axis].push(column);
        }
    }

    match by_axis.each_ref().map(Vec::as_slice) {
        [[], _] | [_, []] => None,
        [&[x], &[y]] => Some(Ok([x, y])),
        _ => {
            let columns = by_axis.iter().flatten();
            let names = columns.map(|&column| bare(&row[column]).to_owned());
            Some(Err(TableError::AmbiguousColumns(names.collect())))
        }
    }
}

/// The axis that one word of a short name tells.
fn axis_hinted(name: &str) -> Option<usize> {
    let words = words_of(name);
    if words.len() > 3 {
        return None;
    }

    let hinted = |word: &str| {
        // A single letter counts only as the whole name.
        if word.len() == 1 && words.len() > 1 {
            return None;
        }
        AXIS_HINTS
            .iter()
            .position(|hints| hints.split(' ').any(|hint| hint == word))
    };
    words
        .iter()
        .find_map(|word| axis_named(word).or_else(|| hinted(word)))
}

/// Whether a column with this name is likely to hold geometry.
pub fn names_geometry(name: &str) -> bool {
    const WORDS: [&str; 10] = [
        "wkt", "wkb", "geom", "geometry", "shape", "polygon", "point", "line", "location",
        "boundary",
    ];
    let name = normalised(name);
    WORDS
        .iter()
        .any(|word| name.starts_with(word) || name.ends_with(word))
}

/// Whether a cell names a unit, as in the row that instruments and data servers put under a header.
pub fn is_unit(cell: &str) -> bool {
    const SYMBOLS: [&str; 8] = ["m", "mm", "cm", "km", "ft", "in", "px", "deg"];
    const STEMS: [&str; 6] = ["°", "degree", "meter", "metre", "feet", "pixel"];

    let word = bare(cell).trim_matches(['(', ')', '[', ']']).to_lowercase();
    SYMBOLS.contains(&word.as_str()) || STEMS.iter().any(|stem| word.starts_with(stem))
}

/// The column that is asked for by its number from 1.
pub fn column_numbered(asked: &str) -> Option<usize> {
    asked.trim().parse::<usize>().ok()?.checked_sub(1)
}

/// Whether both columns are asked for by whole numbers, which may be positions or names.
pub fn are_numbers(asked: &[String; 2]) -> bool {
    asked
        .iter()
        .all(|asked| asked.trim().parse::<usize>().is_ok())
}

#[cfg(test)]
mod tests {
    use crate::formats::table::assert_two_points;
    use crate::formats::testing::assert_refused;

    #[test]
    fn the_usual_names_are_known_in_any_order() {
        assert_two_points(&["Latitude, Longitude\n2, 1\n2.5, 3000"]);
    }

    #[test]
    fn a_word_within_a_name_tells_its_axis() {
        assert_two_points(&[
            "stop_id,stop_lat,stop_lon\na,2,1\nb,2.5,3000",
            "decimalLatitude;decimalLongitude\n2;1\n2.5;3000",
            "LATDD,LONGDD\n2,1\n2.5,3000",
            "N,E\n2,1\n2.5,3000",
        ]);
    }

    #[test]
    fn a_numbered_name_counts_only_where_no_other_does() {
        assert_two_points(&[
            "lat1,lon1\n2,1\n2.5,3000",
            "pos_x,pos_y,x2\n1,2,0\n3000,2.5,0",
        ]);
    }

    #[test]
    fn a_row_of_units_is_passed_over() {
        assert_two_points(&["longitude,latitude\ndegrees_east,degrees_north\n1,2\n3000,2.5"]);
    }

    #[test]
    fn two_pairs_of_names_are_refused() {
        assert_refused("x,y,lon,lat\n1,2,3,4\n", "could all be coordinates");
        assert_refused(
            "from_lat,from_lon,to_lat,to_lon\n1,2,3,4\n",
            "could all be coordinates",
        );
    }
}
