//! Coordinate lists.

mod read;
mod write;

pub(crate) use read::{begins, read};
pub(crate) use write::write;
