//! SVG.

mod css;
mod error;
mod flatten;
mod names;
mod page;
mod read;
mod survey;
mod write;
mod xml;

pub use error::SvgError;
pub use read::read;
pub use write::write;

use super::shared::input::Sample;
use super::wkt;

/// Whether the text begins with a tag, and not with a geometry in shapely's angle brackets.
pub fn recognise(sample: &Sample) -> bool {
    sample.start.starts_with('<') && !wkt::begins(sample.start)
}
