//! Why an image cannot be made.

use super::Viewport;
use crate::formats::ImageError;

/// Why an image of a scene cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RenderError {
    /// The view is a line or a point, or too small to divide into pixels.
    #[error("the view is empty: it needs both a width and a height")]
    EmptyView,
    /// The width or the height is zero.
    #[error("the size needs at least one pixel each way")]
    EmptySize,
    /// The image would have too many pixels, or too long a side.
    #[error(
        "{width}×{height} is past the limit of 268 million pixels (16384²), {} a side",
        Viewport::LONGEST_SIDE
    )]
    TooLarge {
        /// The width that was asked for.
        width: u32,
        /// The height that was asked for.
        height: u32,
    },
    /// There are more labels than a byte can number.
    #[error("{0} labels are past the limit of 255")]
    TooManyLabels(usize),
    /// A quoted label is not closed, or has more after its closing quote.
    #[error("a label that begins with a quote must end with one")]
    LabelQuotes,
    /// The label image would be blank. The name is that of the first polygon.
    #[error("no polygon has any of the labels as its name; the first is called `{0}`")]
    NoLabelMatches(String),
    /// The label image would be blank.
    #[error("no shape matches the labels, since there are no polygons")]
    NothingToLabel,
    /// The PNG encoder failed.
    #[error(transparent)]
    Encoding(#[from] ImageError),
}
