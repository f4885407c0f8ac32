//! The scenes that are built into the program.

use super::attach_pictures;
use crate::formats::{self, ReadError, ReadOptions};
use crate::scene::Scene;

macro_rules! examples {
    ($($title:literal: $file:literal,)*) => {
        &[$(($title, include_str!(concat!("../../scenes/", $file, ".ron")))),*]
    };
}

/// Each title with its scene file. The welcome scene is first.
pub const EXAMPLES: &[(&str, &str)] = examples![
    "Welcome": "welcome",
    "Square": "square",
    "Square with a hole": "square-with-hole",
    "Hexagon": "hexagon",
    "Pentagram": "pentagram",
    "Comb": "comb",
    "Degenerate cases": "degenerate",
    "Antialiasing": "antialiasing",
    "Paint": "paint",
    "Bucket": "bucket",
    "Lines and circles": "lines-and-circles",
    "Clipping while drawing": "clipping",
    "Thick lines": "thick-lines",
    "Masks": "masks",
    "Rays and light": "rays",
    "Sprite to trace": "sprite",
];

pub fn example(number: usize) -> Result<Scene, ReadError> {
    let mut loaded = formats::read(EXAMPLES[number].1.as_bytes(), &ReadOptions::default())?;
    attach_pictures(&mut loaded.scene, &mut loaded.notices);
    Ok(loaded.scene)
}
