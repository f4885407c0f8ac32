//! SVG.

mod names;
mod read;
mod survey;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;

use super::shared::input::Sample;
use super::wkt;

/// Whether the text begins with a tag, and not with a geometry in shapely's angle brackets.
pub fn recognise(sample: &Sample) -> bool {
    sample.start.starts_with('<') && !wkt::begins(sample.start)
}
