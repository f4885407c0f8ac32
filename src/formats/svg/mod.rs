//! SVG.

mod names;
mod read;
mod survey;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;
