//! Trees of bounding boxes.

pub mod tree;
