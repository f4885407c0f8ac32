//! How one file names another.

use std::path::{Component, Path, PathBuf};

/// The absolute path that `name` means in `file`. Either kind of slash separates folders.
pub(crate) fn resolve(name: &str, file: Option<&Path>) -> PathBuf {
    let joined = file
        .and_then(Path::parent)
        .unwrap_or(Path::new(""))
        .join(name.replace('\\', "/"));
    let mut resolved = PathBuf::new();
    for component in std::path::absolute(&joined).unwrap_or(joined).components() {
        match component {
            Component::ParentDir => _ = resolved.pop(),
            _ => resolved.push(component),
        }
    }
    resolved
}

/// What `file` should call `target`: a relative path with forward slashes, where there is one.
pub(crate) fn name(target: &Path, file: Option<&Path>) -> String {
    let relative = file
        .and_then(Path::parent)
        .and_then(|folder| pathdiff::diff_paths(target, folder));
    relative
        .as_deref()
        .unwrap_or(target)
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}
