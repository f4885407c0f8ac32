//! Reading files, atomic saves, the rule on overwriting, and recovery files.

#[cfg(unix)]
mod access;
mod error;
mod examples;
mod load;
pub mod overwrite;
mod pictures;
pub mod recovery;
mod replace;
mod save;

pub use error::{FileCause, FileError};
pub use examples::{EXAMPLES, Example, example};
pub use load::{Progress, load, read_bytes, read_limited};
pub use pictures::{PictureError, attach_pictures, load_picture, note_missing_pictures};
pub use save::{Stamp, naming_path, real_path, same_file, save};
