//! The images that need no file: the built-in patterns, and those that a scene carries.

use super::error::ImageError;
use crate::scene::{PatternKind, Source};

/// A pattern that ships with the program.
#[derive(Clone, Copy, Debug)]
pub struct BuiltInPattern {
    /// What a scene calls it.
    pub name: &'static str,
    /// The kind of pattern that it is drawn for.
    pub kind: PatternKind,
    /// The encoded image.
    pub png: &'static [u8],
}

macro_rules! pattern {
    ($name:literal, $kind:ident) => {
        BuiltInPattern {
            name: $name,
            kind: PatternKind::$kind,
            png: include_bytes!(concat!("../../../assets/patterns/", $name, ".png")),
        }
    };
}

/// The patterns that ship with the program.
pub const BUILT_IN: [BuiltInPattern; 8] = [
    pattern!("checks", Bitmap),
    pattern!("hatch", Bitmap),
    pattern!("dots", Bitmap),
    pattern!("mesh", Bitmap),
    pattern!("bricks", Pixmap),
    pattern!("water", Pixmap),
    pattern!("road", Pixmap),
    pattern!("rope", Pixmap),
];

/// The encoded image of a source that is no file.
pub fn carried_bytes(source: &Source) -> Result<&[u8], ImageError> {
    match source {
        Source::Embedded(bytes) => Ok(bytes),
        Source::BuiltIn(name) => match BUILT_IN.iter().find(|pattern| pattern.name == name) {
            Some(pattern) => Ok(pattern.png),
            None => Err(ImageError::UnknownPattern(name.clone())),
        },
        Source::Network(name) => Err(ImageError::OnNetwork(name.clone())),
        Source::File(path) => Err(ImageError::NotCarried(path.clone())),
    }
}
