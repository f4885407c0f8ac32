//! The names that x and y go by, as a table's headings and as keys in code.

/// Pairs of a name of x and a name of y.
const AXIS_NAMES: [[&str; 2]; 9] = [
    ["x", "y"],
    ["lon", "lat"],
    ["longitude", "latitude"],
    ["lng", "lat"],
    ["long", "lat"],
    ["easting", "northing"],
    ["east", "north"],
    ["xcoord", "ycoord"],
    ["pointx", "pointy"],
];

/// A name without the unit in brackets after it.
pub fn without_unit(name: &str) -> &str {
    name.split(['(', '[']).next().unwrap_or_default()
}

/// A name in lower case, without a unit and without punctuation.
pub fn normalised(name: &str) -> String {
    without_unit(name)
        .chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// 0 for a name of x, and 1 for a name of y.
pub fn axis_named(name: &str) -> Option<usize> {
    let name = normalised(name);
    AXIS_NAMES
        .iter()
        .find_map(|pair| pair.iter().position(|known| *known == name))
}
