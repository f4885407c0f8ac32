//! Why an SVG is refused.

/// Why an SVG is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SvgError {
    /// The XML parser failed.
    #[error("{message}")]
    Parser {
        /// The parser's words.
        message: String,
    },
    /// The root element has this other name.
    #[error("this XML is <{0}>, not <svg>")]
    OtherXml(String),
    /// This transform would be ignored.
    #[error("the transform `{0}` is not as SVG 1.1 writes them, in plain numbers without units")]
    Transform(String),
    /// This CSS property would be ignored.
    #[error("the CSS property `{0}` places a shape, and is not read; save it as plain SVG 1.1")]
    CssPlacement(&'static str),
    /// An attribute that is a length has some other value.
    #[error("`{value}` is not a length, as {attribute} must be")]
    NotALength {
        /// The attribute's name.
        attribute: &'static str,
        /// Its value.
        value: String,
    },
    /// The points of a polygon or a polyline are not all numbers.
    #[error("the points are broken: {message}")]
    Points {
        /// The parser's words.
        message: String,
    },
    /// The points of a polygon or a polyline do not make pairs.
    #[error("the points are an odd count of numbers")]
    OddPoints,
    /// A path's data is malformed.
    #[error("the path data is broken: {message}")]
    PathData {
        /// The parser's words.
        message: String,
    },
    /// An arc is too large to work out.
    #[error("an arc is past the limit of 1e18 in size")]
    ArcTooLarge,
    /// An attribute that places shapes has a value that is malformed, or is not read.
    #[error("the {attribute} `{value}` cannot be read")]
    Unreadable {
        /// The attribute's name.
        attribute: &'static str,
        /// Its value.
        value: String,
    },
    /// A rule that places shapes has this selector, which cannot be matched.
    #[error("the CSS selector `{0}` places a shape, and is not read; save it as plain SVG 1.1")]
    Selector(String),
    /// The root is in some other namespace.
    #[error("this <svg> has an xmlns other than http://www.w3.org/2000/svg")]
    Namespace,
    /// A `<use>` is within what it draws.
    #[error("a <use> draws itself")]
    CircularUse,
    /// `<use>` multiplies the drawing too far.
    #[error(
        "the copies that <use> makes are past the limit of a million elements or 20 million vertices"
    )]
    TooManyCopies,
    /// A path is out of range once it is transformed.
    #[error("a path is not finite, or past the limit of 1e40")]
    OutOfRange,
}

impl SvgError {
    pub(super) fn parser(error: impl std::error::Error) -> SvgError {
        SvgError::Parser {
            message: error.to_string(),
        }
    }
}
