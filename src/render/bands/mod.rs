//! Drawing a scene a band of rows at a time.

mod band;
mod schedule;
mod spans;

pub(super) use schedule::in_bands;
pub(crate) use spans::ClassicCircle;
