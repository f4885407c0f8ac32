//! Naming a scene's images in text that goes to no file, and so may go anywhere.
//!
//! A scene knows its images by absolute paths, which tell of the user's name and folders.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::load::{Progress, read_bytes};
use crate::scene::{Picture, Scene, Source};

/// Renames the image files, so that the scene is written with no absolute path that its input did
/// not have. The result is only for writing.
pub fn hide_folders(scene: &mut Scene) {
    let folder = std::env::current_dir().unwrap_or_default();
    scene.each_picture(|picture| {
        if let Source::File(target) = &picture.source {
            let given_name = picture.given_name.as_deref();
            picture.source = Source::File(public_name(target, given_name, &folder));
        }
    });
}

/// The path from the working folder, which is where a reader of standard input looks. If that
/// would spell out the whole path, it is the name that the input gave, or else the file's own.
fn public_name(target: &Path, given_name: Option<&str>, folder: &Path) -> PathBuf {
    let given_name = given_name.map(Path::new);
    if let Some(name) = given_name
        && name.has_root()
    {
        return name.to_owned();
    }

    let shares_a_folder = target
        .components()
        .zip(folder.components())
        .take_while(|(a, b)| a == b)
        .any(|(shared, _)| matches!(shared, Component::Normal(_)));
    if shares_a_folder && let Some(relative) = pathdiff::diff_paths(target, folder) {
        return relative;
    }

    let own_name = Path::new(target.file_name().unwrap_or_default());
    given_name.unwrap_or(own_name).to_owned()
}

/// Puts each image file that has been loaded into the scene itself, so that it needs no path.
pub fn embed_pictures(scene: &mut Scene) {
    scene.each_picture(|picture| {
        if let Source::File(path) = &picture.source
            && picture.pixels.is_some()
            && let Ok(bytes) = read_bytes(path, &Progress::default())
        {
            *picture = Picture::new(Source::Embedded(Arc::new(bytes)));
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::Notices;
    use crate::scene::Backdrop;
    use crate::store::attach_pictures;

    fn named(given_name: Option<&str>, folder: &str) -> PathBuf {
        public_name(
            Path::new("/home/ann/set/a.png"),
            given_name,
            Path::new(folder),
        )
    }

    #[test]
    fn an_image_is_named_from_the_working_folder() {
        assert_eq!(named(Some("a.png"), "/home/ann"), Path::new("set/a.png"));
        assert_eq!(named(None, "/home/ann/set/labels"), Path::new("../a.png"));
    }

    #[test]
    fn a_path_is_never_spelt_out_from_the_root() {
        assert_eq!(
            named(Some("../set/a.png"), "/tmp"),
            Path::new("../set/a.png")
        );
        assert_eq!(named(None, "/"), Path::new("a.png"));
    }

    #[test]
    fn an_absolute_path_that_the_input_had_stays() {
        let path = "/home/ann/set/a.png";
        assert_eq!(named(Some(path), "/home/ann"), Path::new(path));
    }

    #[test]
    fn an_embedded_image_has_the_bytes_of_its_file() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/icon.png");
        let mut scene = Scene::default();
        let picture = Picture::new(Source::File(path.into()));
        scene.settings.backdrop = Some(Backdrop::new(picture, (0, 0)));
        attach_pictures(&mut scene, &mut Notices::default());

        embed_pictures(&mut scene);
        let embedded = Source::Embedded(Arc::new(std::fs::read(path).unwrap()));
        assert_eq!(scene.settings.backdrop.unwrap().picture.source, embedded);
    }
}
