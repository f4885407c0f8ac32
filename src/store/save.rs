//! Writing a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use atomic_write_file::AtomicWriteFile;

use super::FileError;

/// What tells one version of a file from the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Stamp {
    modified: Option<SystemTime>,
    length: u64,
}

impl Stamp {
    /// None if there is no such file.
    pub fn of(path: &Path) -> Option<Stamp> {
        fs::metadata(path).ok().map(|found| Stamp {
            modified: found.modified().ok(),
            length: found.len(),
        })
    }
}

/// The absolute path with symbolic links followed, also to a file that does not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    // As many links as Linux follows.
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else {
            break;
        };
        path.set_file_name(target);
    }
    let in_real_folder = || {
        Some(
            fs::canonicalize(path.parent()?)
                .ok()?
                .join(path.file_name()?),
        )
    };
    in_real_folder().unwrap_or(path)
}

pub fn same_file(a: &Path, b: &Path) -> bool {
    fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| a == b))
}

/// Writes beside the file and then renames, so a failure or a kill leaves the old file whole.
/// Permissions are kept, and a symbolic link stays one.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || match fs::metadata(path) {
        // A name for a file that the shell has opened, and may have written to already.
        _ if ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
            .iter()
            .any(|name| path.starts_with(name)) =>
        {
            fs::File::options()
                .append(true)
                .open(path)?
                .write_all(bytes)
        }
        // A device or a pipe cannot be replaced, only written to.
        Ok(found) if !found.is_file() => fs::write(path, bytes),
        // A rename would get past the file's own permissions.
        Ok(found) if found.permissions().readonly() => {
            Err(io::Error::other("the file is read-only"))
        }
        _ => {
            let mut file = AtomicWriteFile::open(real_path(path))?;
            file.write_all(bytes)?;
            file.commit()
        }
    };
    match write() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err(FileError::new(path, "its folder does not exist"))
        }
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(FileError::from_io(path, &error))
        }
        _ => Ok(()),
    }
}
