//! Pixel space only: scan conversion, coverage, paint and flood.
//!
//! Pixel (i, j) covers [i, i+1] × [j, j+1], and y grows downward. Scan converters emit
//! [`Span`]s and know nothing of colour.

mod bits;
pub mod circle;
mod color;
mod cover;
pub mod coverage;
pub mod filter;
pub mod flood;
pub mod hairline;
mod image;
pub mod layers;
pub mod light;
pub mod line;
pub mod paint;
mod path;
pub mod scan;
mod steps;
pub mod texture;

pub use bits::BitPlane;
pub use color::{Color, Pixel};
pub use cover::{Cover, Span, TILE, Tile};
pub use image::{Image, MAX_PIXELS, PixelBox, Surface, pixel_at};
pub use path::Path;
