//! Pixels, and the containers that hold them.

pub(super) mod bits;
pub(super) mod color;
pub(super) mod cover;
pub(super) mod image;
pub(super) mod pixel_box;
pub(super) mod surface;
