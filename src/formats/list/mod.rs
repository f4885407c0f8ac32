//! Coordinate lists, as code and debuggers print them.

mod error;
mod read;
mod write;

pub use error::ListError;
pub use read::read;
pub use write::{WRITE_GODOT, WRITE_JSON, WRITE_NUMPY, WRITE_RUST};

use super::shared::input::Sample;
use super::{table, wkt};

/// Whether the text opens with a bracket, and is neither a table nor a list of WKT.
pub fn opens_with_a_bracket(sample: &Sample) -> bool {
    sample.start.starts_with(['[', '{'])
        && !table::is_named(sample)
        && !wkt::is_in_strings(sample.text)
        && !wkt::begins(sample.start)
}

/// Whether the text has numbers as a list has them, and not as two columns.
pub fn has_listed_numbers(sample: &Sample) -> bool {
    read::begins(sample.start) && !table::is_likely(sample.text)
}
