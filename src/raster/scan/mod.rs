//! Scan conversion without antialiasing: polygons, lines and circles to whole pixels.

pub mod circle;
pub mod line;
mod polygon;

pub use polygon::{ActiveEdge, ScanConverter, ScanStep};
