//! What the unit tests of several formats share.

use super::{Format, Loaded, ReadOptions, read};
use crate::scene::Scene;
use crate::testing::{scene, wkt, written};

/// Reads a text that must be sound.
#[track_caller]
pub fn load(text: &str) -> Loaded {
    match read(text.as_bytes(), &ReadOptions::default()) {
        Ok(loaded) => loaded,
        Err(error) => panic!("{error}, for {text:.200}"),
    }
}

/// The scene after it has been saved and opened again.
pub fn through_a_scene_file(original: &Scene) -> Scene {
    scene(&written(original, Format::Ron))
}

/// Brackets that are nested far past the limit.
pub fn deeply_nested(open: &str, close: &str) -> String {
    open.repeat(5000) + &close.repeat(5000)
}

/// Asserts that each text holds the triangle (0, 0), (40, 0), (40, 10.5), and nothing else.
#[track_caller]
pub fn assert_triangles(texts: &[&str]) {
    for text in texts {
        let found = wkt(&load(text).scene);
        assert_eq!(found, "POLYGON((0 0,40 0,40 10.5,0 0))", "{text}");
    }
}

/// Asserts that the text is refused with a message that contains `expected`.
#[track_caller]
pub fn assert_refused(text: &str, expected: &str) {
    let message = match read(text.as_bytes(), &ReadOptions::default()) {
        Ok(loaded) => panic!("{text:.80} was read as {}", wkt(&loaded.scene)),
        Err(error) => error.to_string(),
    };
    assert!(message.contains(expected), "{message}, for {text:.80}");
}

/// Asserts that the first notice on reading the text contains `expected`.
#[track_caller]
pub fn assert_told(text: &str, expected: &str) {
    let messages = load(text).notices.messages();
    let is_told = messages
        .first()
        .is_some_and(|first| first.contains(expected));
    assert!(is_told, "{messages:?}, for {text}");
}
