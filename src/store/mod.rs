//! Reading files, atomic saves and recovery files.

mod examples;
mod load;
pub mod recovery;
mod save;

use std::fmt;
use std::path::Path;

pub use examples::{EXAMPLES, example};
pub use load::{
    Progress, attach_pictures, load, load_picture, note_missing_pictures, read_bytes, read_limited,
};
pub use save::{Stamp, real_path, same_file, save};

use crate::formats::ReadError;

/// A failure, with the name of the file or other source that it concerns.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    pub name: String,
    pub error: ReadError,
}

impl FileError {
    pub fn new(path: &Path, cause: impl ToString) -> FileError {
        FileError {
            name: path.display().to_string(),
            error: ReadError::new(cause),
        }
    }

    /// In the system's words, without its error number.
    pub fn from_io(path: &Path, error: &std::io::Error) -> FileError {
        FileError::new(
            path,
            error
                .to_string()
                .split(" (os error")
                .next()
                .unwrap_or_default(),
        )
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}{} {}",
            self.name,
            if self.error.line.is_some() { "," } else { ":" },
            self.error
        )
    }
}
