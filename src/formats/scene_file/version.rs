//! The version of the scene file.

/// The version that is written, and the latest that is read.
pub const VERSION: u32 = 1;
