//! Tables of points or of geometry, read a row at a time.

mod cells;
pub mod csv_cell;
mod digits;
mod error;
mod geometry_cell;
mod headings;
mod hemisphere;
mod layout;
mod quotes;
mod read;
mod recognise;
mod rows;
mod sniff;
mod template;

pub use error::TableError;
pub(super) use read::read;
pub(super) use recognise::{has_other_columns, is_likely, is_named};
pub use rows::Table;
pub(super) use template::TableTemplate;

/// Asserts that each text holds the points (1, 2) and (3000, 2.5), and nothing else.
#[cfg(test)]
#[track_caller]
fn assert_two_points(texts: &[&str]) {
    for text in texts {
        let found = crate::testing::wkt(&crate::testing::scene(text));
        assert_eq!(found, "POINT(1 2)\nPOINT(3000 2.5)", "{text}");
    }
}
