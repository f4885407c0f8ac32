//! The sign that a column of N and S, a column of E and W, or a heading gives a coordinate.

use super::cells::bare;
use super::error::TableError;
use crate::formats::shared::axis::normalised;

/// For x and for y, the words for the positive side and for the negative one.
const SIDES: [[&str; 2]; 2] = [
    ["e east ne se", "w west nw sw"],
    ["n north ne nw", "s south se sw"],
];

/// For x and for y, the names of a column of sides.
const HEADINGS: [&str; 2] = ["ew we eorw eastwest", "ns sn nors northsouth"];

/// Where a coordinate's sign comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    /// The number itself.
    Own,
    /// The column at this position, which names a side.
    Column(usize),
    /// A heading such as `Longitude (W)`.
    Negative,
}

/// The signs of the columns of x and y. `above` is the header and any row of units.
pub fn signs(above: &[Vec<String>], rows: &[Vec<String>], columns: [usize; 2]) -> [Sign; 2] {
    let names_sides = |axis: usize, column: usize| {
        let mut cells = rows.iter().filter_map(|row| row.get(column));
        cells.any(|cell| is_negative(cell, axis).is_some())
    };
    let header = above.first().map(Vec::as_slice).unwrap_or_default();
    let are_beside = (0..2).all(|axis| names_sides(axis, columns[axis] + 1));

    [0, 1].map(|axis| {
        let own_name = header.get(columns[axis]).map_or("", String::as_str);
        let named = (0..header.len())
            .find(|&at| is_heading(&header[at], own_name, axis) && names_sides(axis, at));
        let mut headings = above.iter().filter_map(|row| row.get(columns[axis]));

        match named {
            Some(column) => Sign::Column(column),
            None if are_beside => Sign::Column(columns[axis] + 1),
            None if headings.any(|heading| says_negative(heading, axis)) => Sign::Negative,
            None => Sign::Own,
        }
    })
}

/// The coordinate on the side that a cell names. A minus sign must agree with it.
pub fn on_side(value: f64, cell: &str, axis: usize) -> Result<f64, TableError> {
    match is_negative(cell, axis) {
        _ if value == 0.0 => Ok(value),
        Some(true) => Ok(-value.abs()),
        Some(false) if value > 0.0 => Ok(value),
        _ => Err(TableError::UnclearSide(bare(cell).to_owned())),
    }
}

/// Whether the word names the negative side of the axis. None if it names neither side.
fn is_negative(word: &str, axis: usize) -> Option<bool> {
    let is_among = |words: &&str| {
        words
            .split(' ')
            .any(|side| side.eq_ignore_ascii_case(bare(word)))
    };
    SIDES[axis].iter().position(is_among).map(|side| side == 1)
}

/// Whether a column of this name gives the side of the coordinate called `own_name`.
fn is_heading(name: &str, own_name: &str, axis: usize) -> bool {
    let name = normalised(name);
    let own_name = normalised(own_name);
    let angle = ["lon", "lat"][axis];

    // A northing is positive in either hemisphere.
    let is_hemisphere = name.contains("hem") && own_name.contains(angle);
    let is_listed = HEADINGS[axis]
        .split(' ')
        .any(|known| name.trim_end_matches("indicator") == known);
    is_listed || is_hemisphere || name.contains(angle)
}

/// Whether a heading names the negative side alone, as `Lat (°S)` and `degrees_west` do.
fn says_negative(heading: &str, axis: usize) -> bool {
    let words = heading.split(|c: char| !c.is_alphabetic());
    // In `sw_lat` the letters name a corner.
    let sides: Vec<bool> = words
        .skip(1)
        .filter(|word| word.len() != 2)
        .filter_map(|word| is_negative(word, axis))
        .collect();
    sides == [true]
}

#[cfg(test)]
mod tests {
    use crate::formats::table::assert_two_points;
    use crate::formats::testing::assert_refused;
    use crate::testing::{scene, wkt};

    #[test]
    fn a_column_or_a_heading_gives_the_sign() {
        for text in [
            "INDEX,LATITUDE,N/S,LONGITUDE,E/W\n1,33.5,S,70.5,W",
            "lat,a,lon,b\n33.5,s,70.5,w",
            "lat,lon,lon_dir,lat_dir\n-33.5,70.5,West,South",
            "lat,lon,hemisphere\n33.5,-70.5,S",
            "Lat (°S),Lon (W)\n33.5,70.5",
            "lat,lon\ndegrees_south,degrees_west\n33.5,70.5",
        ] {
            assert_eq!(wkt(&scene(text)), "POINT(-70.5 -33.5)", "{text}");
        }
    }

    #[test]
    fn other_letters_give_no_sign() {
        assert_two_points(&[
            "lon,lat,size\n1,2,S\n3000,2.5,S",
            "easting,northing,hemisphere\n1,2,S\n3000,2.5,S",
        ]);
    }

    #[test]
    fn a_side_that_is_unclear_is_refused() {
        assert_refused("lat,N/S,lon\n-1,N,2", "line 2: `N`");
        assert_refused("lat,N/S,lon\n1,S,2\n1,?,2", "line 3: `?`");
        assert_refused("lat,lon (W)\n1,-2", "negative");
        assert_refused("lat,lon\n33.5S,70.5W", "`70.5W` is not a number");
    }
}
