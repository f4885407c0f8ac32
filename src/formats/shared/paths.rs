//! How one file names another.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use crate::scene::{Picture, Source};

/// The image that `name` means in `file`.
pub fn picture(name: &str, file: Option<&Path>) -> Picture {
    let source = if is_network_path(name, cfg!(windows)) {
        Source::Network(name.to_owned())
    } else {
        Source::File(resolve(name, file))
    };
    Picture {
        given_name: Some(name.into()),
        ..Picture::new(source)
    }
}

/// Whether a name is a UNC or device path. Windows connects to the host, and offers it the user's
/// credentials, as soon as anything is asked about such a path.
fn is_network_path(name: &str, is_windows: bool) -> bool {
    if !is_windows && !name.starts_with('\\') {
        return false;
    }

    let name = name.replace('\\', "/");
    match name.as_bytes() {
        // The long form of a path on a drive, unless it climbs out of that drive.
        [b'/', b'/', b'?', b'/', _, b':', b'/', ..] => name.contains("/.."),
        [b'/', b'/', ..] | [b'/', b'?', b'?', b'/', ..] => true,
        _ => false,
    }
}

/// The absolute path that `name` means in `file`. Either kind of slash separates folders.
fn resolve(name: &str, file: Option<&Path>) -> PathBuf {
    let folder = file.and_then(Path::parent).unwrap_or(Path::new(""));
    let joined = folder.join(name.replace('\\', "/"));
    let absolute = std::path::absolute(&joined).unwrap_or(joined);

    let mut resolved = PathBuf::new();
    for component in absolute.components() {
        if component == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(component);
        }
    }
    resolved
}

/// What `file` should call `target`: a relative path with forward slashes, where there is one.
pub fn name(target: &Path, file: Option<&Path>) -> String {
    let folder = file.and_then(Path::parent);
    let relative = folder.and_then(|folder| pathdiff::diff_paths(target, folder));
    let path = relative.as_deref().unwrap_or(target);
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_share_is_a_network_path_on_windows() {
        for name in [
            r"\\host\share\a.png",
            r"//host/share/a.png",
            r"/\host/share/a.png",
            r"\\?\UNC\host\share\a.png",
            r"\\.\UNC\host\share\a.png",
            r"\??\UNC\host\share\a.png",
            r"//?/C:/../UNC/host/share/a.png",
        ] {
            assert!(is_network_path(name, true), "{name}");
        }
    }

    #[test]
    fn a_local_path_is_no_network_path() {
        for name in [r"..\a.png", r"C:\a.png", r"\a.png", "//?/C:/a.png"] {
            assert!(!is_network_path(name, true), "{name}");
        }
        assert!(!is_network_path("//tmp/a.png", false));
    }

    #[test]
    fn a_network_path_never_becomes_a_file() {
        let name = r"\\host\share\a.png";
        assert_eq!(picture(name, None).source, Source::Network(name.into()));
    }
}
