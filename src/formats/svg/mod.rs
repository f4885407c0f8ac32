//! SVG.

mod css;
mod element;
mod error;
mod flatten;
mod length;
mod names;
mod page;
mod paint;
mod path;
mod placement;
mod read;
mod shapes;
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
