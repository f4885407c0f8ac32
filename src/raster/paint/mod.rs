//! Putting colour on the pixels that a figure covers.

mod hairline;
mod layers;
mod shader;
mod texture;

pub use hairline::hairline;
pub use layers::Layers;
pub use shader::{Shader, Tiling, clear};
pub use texture::StripTexels;
