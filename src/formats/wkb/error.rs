//! Why WKB is refused.

use crate::formats::shared::limits::TooDeep;
use crate::formats::shared::number::NumberError;

/// Why WKB is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WkbError {
    /// The text is not pairs of hex digits.
    #[error("the WKB is not hex: {message}")]
    NotHex {
        /// The hex decoder's words.
        message: String,
    },
    /// The bytes are no sound geometry.
    #[error("{fault} (byte {offset} of the geometry)")]
    Geometry {
        /// What is wrong.
        fault: WkbFault,
        /// How many of the geometry's bytes had been read.
        offset: usize,
    },
}

/// What is wrong with the bytes of a geometry.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WkbFault {
    /// The bytes end within a number.
    #[error("the data is cut short")]
    CutShort,
    /// A list has a count that the remaining bytes cannot hold.
    #[error("the data is cut short: it claims {count} items, and {bytes_left} bytes are left")]
    TooManyItems {
        /// The count that the list begins with.
        count: usize,
        /// How many bytes follow it.
        bytes_left: usize,
    },
    /// The first byte is neither 0 nor 1.
    #[error("{0} is no byte order")]
    ByteOrder(u8),
    /// This type code is a curve's, a surface's or nothing's.
    #[error("geometry type {0} is not supported; curves and surfaces must be made straight first")]
    UnsupportedType(u32),
    /// A multi-geometry has a member of another kind.
    #[error("a member of type {member} is in a geometry of type {parent}")]
    WrongMember {
        /// The member's type code.
        member: u32,
        /// The multi-geometry's type code.
        parent: u32,
    },
    /// Collections are nested past the limit.
    #[error(transparent)]
    TooDeep(#[from] TooDeep),
    /// A number cannot be a coordinate.
    #[error(transparent)]
    Number(#[from] NumberError),
}
