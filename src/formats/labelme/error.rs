//! Why a labelme file is refused.

use crate::formats::image::ImageError;
use crate::formats::shared::number::NumberError;
use crate::geom::construct::trace::TooIntricate;

/// Why sound JSON is refused as a labelme file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LabelmeError {
    /// The object is in an array or a sequence.
    #[error("a labelme file is one JSON object, with nothing around it")]
    NotAlone,
    /// The object has no list of shapes.
    #[error("labelme's \"shapes\" must be an array")]
    NoShapes,
    /// One of the shapes is faulty.
    #[error("shape {position}: {fault}")]
    Shape {
        /// Which one, from 1.
        position: usize,
        /// What is wrong with it.
        fault: LabelmeFault,
    },
    /// The embedded image is faulty.
    #[error("imageData: {0}")]
    ImageData(LabelmeFault),
}

/// What is wrong with a labelme file's shape or image.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LabelmeFault {
    /// The shape is some other kind of value.
    #[error("it is not an object")]
    NotAnObject,
    /// The shape has no points.
    #[error("it has no \"points\" array")]
    NoPoints,
    /// This JSON stands among the points.
    #[error("{0} is not a pair of numbers")]
    NotAPair(String),
    /// A shape of this type has too many points, or too few.
    #[error("a {0} needs two points")]
    NotTwoPoints(String),
    /// A shape of the type `mask` has no image.
    #[error("it has no \"mask\"")]
    NoMask,
    /// The shape's points are within the limit for a coordinate, but the shape is not.
    #[error("it reaches past the limit of 1e40")]
    OutOfRange,
    /// An image is not in base64.
    #[error("it is not base64: {0}")]
    Base64(#[from] base64::DecodeError),
    /// A mask cannot be decoded.
    #[error(transparent)]
    Image(#[from] ImageError),
    /// A mask has too long an outline.
    #[error(transparent)]
    TooIntricate(#[from] TooIntricate),
    /// A number cannot be a coordinate.
    #[error(transparent)]
    Number(#[from] NumberError),
}
