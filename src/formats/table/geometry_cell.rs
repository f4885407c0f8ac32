//! Cells that hold WKT or hex WKB.

use super::cells::{bare, is_missing};
use crate::formats::error::ReadError;
use crate::formats::notices::Notices;
use crate::formats::shared::scanner::Scanner;
use crate::formats::{wkb, wkt};
use crate::scene::Shape;

/// A longer cell may be cut short among the first rows.
const LONG_CELL: usize = 30_000;

/// The shapes that a cell holds.
pub fn shapes_in(cell: &str, notices: &mut Notices) -> Result<Vec<Shape>, ReadError> {
    let cell = bare(cell);
    if is_missing(cell) {
        Ok(Vec::new())
    } else if wkb::is_hex(cell) {
        wkb::read_hex_word(cell, notices)
    } else {
        wkt::read_shapes(Scanner::new(cell), notices)
    }
}

/// Whether a cell begins as a geometry does. So does a place called `Point Reyes (CA)`.
pub fn looks_like_geometry(cell: &str) -> bool {
    let has_body = || cell.contains('(') || cell.to_uppercase().contains("EMPTY");
    let is_balanced =
        || cell.len() > LONG_CELL || cell.matches('(').count() == cell.matches(')').count();
    (wkt::begins(cell) && has_body() && is_balanced()) || wkb::is_hex(cell.trim())
}

/// Whether a cell can be read as a geometry.
pub fn is_geometry(cell: &str) -> bool {
    looks_like_geometry(cell)
        && (cell.len() > LONG_CELL || shapes_in(cell, &mut Notices::default()).is_ok())
}

/// Whether a cell that is no sound geometry has the brackets and numbers of one.
pub fn is_faulty_geometry(cell: &str) -> bool {
    let Some((_, inside)) = cell.split_once('(') else {
        return false;
    };
    let inside = inside.trim_start_matches(['(', ' ', '-']);
    inside.starts_with(|c: char| c.is_ascii_digit()) && inside.contains(' ')
}
