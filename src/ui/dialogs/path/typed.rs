//! From what is typed to the path that it means.

use std::path::{Path, PathBuf};

/// The text of the path field, and what it is read against.
pub struct TypedPath {
    /// As it stands in the field.
    pub text: String,
    /// Where the dialog opened, and so where a bare name is.
    pub folder: PathBuf,
    /// The open file, which keeps its name whatever that is.
    pub own: Option<PathBuf>,
    /// What a name gets that does not end so, when writing.
    pub extension: Option<&'static str>,
}

impl TypedPath {
    /// The path that would be read or written.
    pub fn resolve(&self) -> PathBuf {
        let text = self.text.trim().trim_matches(['"', '\'']);
        let mut path = match (text.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.folder.join(text),
        };

        if let Some(extension) = self.extension
            && !is_folder(&path)
            && self.own.as_ref() != Some(&path)
            && !ends_fittingly(&path, extension)
        {
            path.add_extension(extension);
        }
        path
    }
}

fn ends_fittingly(path: &Path, extension: &str) -> bool {
    let typed = path.extension().unwrap_or_default();
    let is = |other: &str| typed.eq_ignore_ascii_case(other);

    // These two tell nothing of which format some shapes are in.
    let is_neutral = is("txt") || is("json");
    let is_for_shapes = !matches!(extension, "ron" | "png" | "obj");
    is(extension) || (is_neutral && is_for_shapes)
}

/// Whether it names a folder, whether or not there is one.
pub fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolved(text: &str, extension: &'static str) -> PathBuf {
        let typed = TypedPath {
            text: text.to_owned(),
            folder: PathBuf::from("maps"),
            own: Some(PathBuf::from("maps/own.scene")),
            extension: Some(extension),
        };
        typed.resolve()
    }

    #[test]
    fn a_name_gets_the_extension_that_it_lacks() {
        assert_eq!(resolved(" 'a' ", "wkt"), Path::new("maps/a.wkt"));
        assert_eq!(resolved("a.WKT", "wkt"), Path::new("maps/a.WKT"));
    }

    #[test]
    fn shapes_may_be_called_txt_and_a_scene_may_not() {
        assert_eq!(resolved("a.txt", "wkt"), Path::new("maps/a.txt"));
        assert_eq!(resolved("a.txt", "ron"), Path::new("maps/a.txt.ron"));
    }

    #[test]
    fn the_open_file_keeps_its_name() {
        assert_eq!(resolved("own.scene", "ron"), Path::new("maps/own.scene"));
    }
}
