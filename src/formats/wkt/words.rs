//! The words of WKT, and those that other programs put around it.

use crate::formats::shared::scanner::Scanner;
use crate::formats::shared::simple::{COLLECTION, GeometryType};
use crate::scene::Kind;

/// What may stand around a geometry. shapely prints one in angle brackets.
pub const QUOTES: [char; 9] = ['<', '>', '"', '\'', '`', '“', '”', '‘', '’'];

/// What QGIS prints before a geometry, within angle brackets.
pub const QGIS_PREFIX: &str = "QgsGeometry:";

const UNSUPPORTED: [&str; 7] = [
    "CIRCULARSTRING",
    "COMPOUNDCURVE",
    "CURVEPOLYGON",
    "MULTICURVE",
    "MULTISURFACE",
    "POLYHEDRALSURFACE",
    "TIN",
];

/// What the word before a geometry's brackets says.
#[derive(Clone, Copy)]
pub enum Tag {
    /// Points, lines or polygons.
    Simple(GeometryType),
    /// Other geometries.
    Collection,
    /// A curve or a surface.
    Unsupported,
}

impl Tag {
    /// From a type's name in any case, which may have Z, M or ZM joined to it.
    pub fn of(word: &str) -> Option<Tag> {
        let word = word.to_ascii_uppercase();
        match word.trim_end_matches('M').trim_end_matches('Z') {
            "LINEARRING" => Some(Tag::Simple(GeometryType::of_kind(Kind::Line, false))),
            "TRIANGLE" => Some(Tag::Simple(GeometryType::of_kind(Kind::Polygon, false))),
            name if name.eq_ignore_ascii_case(COLLECTION) => Some(Tag::Collection),
            name if UNSUPPORTED.contains(&name) => Some(Tag::Unsupported),
            name => GeometryType::of_name(name).map(Tag::Simple),
        }
    }
}

/// Takes the letters that come next, if there are any.
pub fn next_word<'a>(scanner: &mut Scanner<'a>) -> &'a str {
    scanner.take_while(|c| c.is_ascii_alphabetic())
}

/// Takes this word, in any case, if it comes next.
pub fn take_word(scanner: &mut Scanner, word: &str) -> bool {
    let start = scanner.position;
    let is_next = next_word(scanner).eq_ignore_ascii_case(word);
    if !is_next {
        scanner.position = start;
    }
    is_next
}
