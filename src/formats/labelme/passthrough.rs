//! The keys that a scene has no place for, which the reader sets aside for the writer.

use crate::formats::shared::feature::Feature;

/// The key that they are stored under, in the scene and in each shape.
pub const KEY: &str = "labelme";

/// The keys, as something that other formats leave out.
pub const PASSTHROUGH: Feature = Feature::Passthrough {
    key: KEY,
    title: "labelme's other keys",
};
