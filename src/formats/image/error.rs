//! Why an image could not be decoded or encoded.

use std::path::PathBuf;

use crate::raster::MAX_SIDE;

/// Why an image could not be decoded or encoded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImageError {
    /// The bytes are neither PNG nor JPEG.
    #[error("it is not a PNG or JPEG image")]
    NotAnImage,
    /// The bytes are an image in the format of this name, which is not read.
    #[error("this is a {0} image; save it as PNG or JPEG")]
    OtherFormat(String),
    /// The image has more pixels, or a longer side, than the limit.
    #[error("{width}×{height} is past the limit of 268 million pixels (16384²), {MAX_SIDE} a side")]
    TooLarge {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
    },
    /// A JPEG lacks the marker that ends it.
    #[error("the JPEG is cut short")]
    CutShort,
    /// A PNG of palette indices lacks its colours.
    #[error("the PNG has no palette for its pixels")]
    NoPalette,
    /// No built-in pattern has this name.
    #[error("there is no built-in pattern `{0}`")]
    UnknownPattern(String),
    /// The image is in this file, and so its bytes are not at hand.
    #[error("{} is not carried in the scene", .0.display())]
    NotCarried(PathBuf),
    /// A file named this image by a path to another machine.
    #[error("the image {0} is on the network, so it was not opened")]
    OnNetwork(String),
    /// The decoder or the encoder failed.
    #[error("{message}")]
    Codec {
        /// The library's words.
        message: String,
    },
}

impl ImageError {
    /// A library's failure.
    pub(super) fn codec(error: impl ToString) -> ImageError {
        ImageError::Codec {
            message: error.to_string(),
        }
    }
}

impl From<image::ImageError> for ImageError {
    fn from(error: image::ImageError) -> ImageError {
        ImageError::codec(error)
    }
}
