//! GeoJSON (RFC 7946).

pub mod python;
pub mod read;
mod write;

pub use read::forget_empty_features;
pub(crate) use read::read;
pub(crate) use write::write;
