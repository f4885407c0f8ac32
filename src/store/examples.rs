//! The scenes that are built into the program.

use super::pictures::attach_pictures;
use crate::formats::{self, ReadError, ReadOptions};
use crate::scene::Scene;

/// A built-in scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    /// Its name in the menu.
    pub title: &'static str,
    /// Its scene file.
    pub text: &'static str,
}

macro_rules! examples {
    ($($title:literal: $file:literal,)*) => {
        &[$(Example {
            title: $title,
            text: include_str!(concat!("../../scenes/", $file, ".ron")),
        }),*]
    };
}

/// The built-in scenes. The welcome scene is first.
pub const EXAMPLES: &[Example] = examples![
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

/// The scene at this position in [`EXAMPLES`], with its images loaded.
pub fn example(number: usize) -> Result<Scene, ReadError> {
    let text = EXAMPLES[number].text;
    let mut loaded = formats::read(text.as_bytes(), &ReadOptions::default())?;
    attach_pictures(&mut loaded.scene, &mut loaded.notices);
    Ok(loaded.scene)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_loads_with_all_of_its_images() {
        for (number, Example { title, .. }) in EXAMPLES.iter().enumerate() {
            let mut scene = example(number).unwrap();
            scene.each_picture(|picture| assert!(picture.pixels.is_some(), "{title}"));
        }
    }
}
