//! Why a scene file is refused.

use super::version::VERSION;
use crate::scene::Raster;

/// Why a scene file is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SceneFileError {
    /// The first field is not a version that has existed.
    #[error("a scene begins with `version: {VERSION}`")]
    NoVersion,
    /// A later polylab wrote the file, with the version printed here.
    #[error("the scene is version {0}, newer than the version {VERSION} that this polylab reads")]
    NewerVersion(String),
    /// The text is not RON, or a field or its value is wrong.
    #[error("{message}")]
    Ron {
        /// The RON parser's words.
        message: String,
    },
    /// One of the shapes is faulty.
    #[error("shape {position}: {fault}")]
    Shape {
        /// Which one, from 1.
        position: usize,
        /// What is wrong with it.
        fault: ShapeFault,
    },
    /// The image of the backdrop or of a bucket fill is not in base64.
    #[error("an embedded image is not base64: {0}")]
    Base64(#[from] base64::DecodeError),
    /// The backdrop's opacity, as printed here, is out of range.
    #[error("the backdrop's opacity is {0}, not from 0 to 1")]
    Opacity(String),
    /// The clip window is empty.
    #[error("the clip window has no vertices")]
    EmptyWindow,
    /// The raster has no pixels, or too many.
    #[error("the raster size must be from one pixel to the limit of 268 million (16384²)")]
    RasterSize,
    /// The raster has no samples, or too many.
    #[error(
        "the raster's samples must be from 1 to the limit of {}",
        Raster::MOST_SAMPLES
    )]
    RasterSamples,
    /// The raster's view has no area.
    #[error("the raster view needs both a width and a height")]
    RasterView,
}

/// What is wrong with a scene file's shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShapeFault {
    /// Its geometry is empty.
    #[error("it has no vertices")]
    NoVertices,
    /// Its numbers are within the limit for a coordinate, but the shape is not.
    #[error("it reaches past the limit of 1e40")]
    OutOfRange,
    /// The image of its pattern is not in base64.
    #[error("an embedded image is not base64: {0}")]
    Base64(#[from] base64::DecodeError),
}
