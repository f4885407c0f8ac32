//! Work on finished images: filtering, flood fill and light.

pub mod filter;
pub mod flood;
pub mod light;
