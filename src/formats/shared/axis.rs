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

/// The words of a name in snake case, in camel case or with spaces.
pub fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in without_unit(name).chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }

    spaced
        .split(|c: char| !c.is_alphanumeric())
        .map(normalised)
        .filter(|word| !word.is_empty())
        .collect()
}

/// 0 for a name of x, and 1 for a name of y.
pub fn axis_named(name: &str) -> Option<usize> {
    let name = normalised(name);
    AXIS_NAMES
        .iter()
        .find_map(|pair| pair.iter().position(|known| *known == name))
}
