//! Well-known binary, raw or as hex: either byte order, with ISO's or PostGIS's type flags.

mod error;
mod hex_text;
mod read;
mod write;

pub use error::{WkbError, WkbFault};
pub use hex_text::{is_hex, read_hex, read_hex_word};
pub use read::{is_binary, read};
pub use write::write;
