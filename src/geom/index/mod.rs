//! Trees of bounding boxes.

pub mod box_index;
pub mod tree;
