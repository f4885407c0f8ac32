//! Reading never panics, and whatever is read is finite and survives a scene file.
#![no_main]

use std::sync::LazyLock;

use polylab::formats::{self, Format};

/// What each input begins with, which steers it to one parser. `\0` in it is a zero byte.
static PREFIX: LazyLock<String> = LazyLock::new(|| {
    std::env::var("PREFIX")
        .unwrap_or_default()
        .replace("\\0", "\0")
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(loaded) = formats::read(&[PREFIX.as_bytes(), bytes].concat(), &Default::default())
    else {
        return;
    };
    assert!(
        loaded
            .scene
            .shapes()
            .iter()
            .all(|shape| !shape.geometry.is_empty() && shape.geometry.in_range())
    );
    let saved = formats::write(&loaded.scene, Format::Ron, &Default::default()).unwrap();
    assert_eq!(
        formats::read(&saved.bytes, &Default::default())
            .unwrap()
            .scene
            .shapes(),
        loaded.scene.shapes()
    );
});
