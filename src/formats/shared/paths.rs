//! How one file names another.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

/// The absolute path that `name` means in `file`. Either kind of slash separates folders.
pub fn resolve(name: &str, file: Option<&Path>) -> PathBuf {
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
