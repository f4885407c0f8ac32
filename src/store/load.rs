//! Reading a geometry file, and the images that it names.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::{FileError, real_path};
use crate::formats::{self, Loaded, MAX_BYTES, Notices, ReadOptions, image};
use crate::scene::{Picture, Scene, Source};

/// How far a read has come, shared with whoever waits for it.
#[derive(Debug, Default)]
pub struct Progress {
    read: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// The share of the file that has been read, while that is going on.
    pub fn fraction(&self) -> Option<f32> {
        let (read, total) = (self.read.load(Relaxed), self.total.load(Relaxed));
        (read < total).then(|| read as f32 / total as f32)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }
}

const TOO_LARGE: &str = "it is past the limit of 2 GiB for a geometry file";

/// Appends all of `input`, which `name` stands for in an error.
pub fn read_limited(
    name: &Path,
    mut input: impl Read,
    bytes: &mut Vec<u8>,
    progress: &Progress,
) -> Result<(), FileError> {
    while input
        .by_ref()
        .take(16 << 20)
        .read_to_end(bytes)
        .map_err(|error| FileError::from_io(name, &error))?
        > 0
    {
        progress.read.store(bytes.len() as u64, Relaxed);
        if bytes.len() as u64 > MAX_BYTES {
            return Err(FileError::new(name, TOO_LARGE));
        } else if progress.cancelled.load(Relaxed) {
            return Err(FileError::new(name, "reading was cancelled"));
        }
    }
    Ok(())
}

pub fn read_bytes(path: &Path, progress: &Progress) -> Result<Vec<u8>, FileError> {
    let failed = |error| FileError::from_io(path, &error);
    let file = File::open(path).map_err(failed)?;
    let length = file.metadata().map_err(failed)?.len();
    if length > MAX_BYTES {
        return Err(FileError::new(path, TOO_LARGE));
    }
    progress.total.store(length, Relaxed);
    let mut bytes = Vec::with_capacity(length as usize);
    read_limited(path, file, &mut bytes, progress)?;
    Ok(bytes)
}

/// The images that the scene names are not loaded: see [`attach_pictures`].
pub fn load(path: &Path, options: ReadOptions, progress: &Progress) -> Result<Loaded, FileError> {
    let bytes = read_bytes(path, progress)?;
    let real = real_path(path);
    // A pipe is no place to find an image in again.
    let options = ReadOptions {
        path: real.is_file().then_some(&real),
        ..options
    };
    formats::read(&bytes, &options).map_err(|error| FileError {
        name: path.display().to_string(),
        error,
    })
}

pub fn load_picture(source: Source) -> Result<Picture, String> {
    let pixels = match &source {
        // A device or a pipe could block for ever.
        Source::File(path) if !path.is_file() => return Err(missing(path)),
        Source::File(path) => {
            let bytes =
                read_bytes(path, &Progress::default()).map_err(|error| error.to_string())?;
            image::pixels(&bytes).map_err(|cause| FileError::new(path, cause).to_string())?
        }
        carried => image::pixels(image::carried_bytes(carried)?)?,
    };
    Ok(Picture {
        source,
        pixels: Some(Arc::new(pixels)),
    })
}

/// Loads each image that the scene names. One that cannot be loaded is a notice, and keeps its name.
pub fn attach_pictures(scene: &mut Scene, notices: &mut Notices) {
    let mut loaded = HashMap::new();
    scene.each_picture(|picture| {
        let load = |source: &Source| {
            load_picture(source.clone())
                .map_err(|cause| notices.note(cause))
                .ok()?
                .pixels
        };
        picture.pixels = loaded
            .entry(picture.source.clone())
            .or_insert_with_key(load)
            .clone();
    });
    if let Some(backdrop) = &mut scene.settings.backdrop
        && let Some(pixels) = &backdrop.picture.pixels
    {
        backdrop.size = (pixels.width as u32, pixels.height as u32);
    }
}

fn missing(path: &Path) -> String {
    format!("the image {} is missing", path.display())
}

/// The notices that [`attach_pictures`] would give for missing files, without opening any.
pub fn note_missing_pictures(scene: &mut Scene, notices: &mut Notices) {
    scene.each_picture(|picture| match &picture.source {
        Source::File(path) if !path.is_file() => notices.note(missing(path)),
        _ => {}
    });
}
