//! A scene and a question, to a plain report.
//!
//! The window and the command line both ask here, so they cannot disagree. Hidden shapes take no
//! part.

pub mod contact;
pub mod line;
pub mod locate;
pub mod near_miss;
pub mod neighbours;
pub mod point;
pub mod rays;
pub mod relation;
pub mod sliver;
pub mod stray;

/// How many marks a report keeps for drawing. Its counts are always the true ones.
const MAX_MARKS: usize = 256;
