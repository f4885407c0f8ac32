//! Recovery files: unsaved work as ordinary scenes in the user's state folder.
//!
//! Each window has a slot, and holds a lock on it for as long as its process lives. A scene
//! whose lock can be taken was left by a window that did not close properly.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::{FileError, save};
use crate::formats::{self, Format, WriteOptions};
use crate::scene::Scene;

/// Where the program keeps what it remembers.
pub fn state_folder() -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "polylab")?;
    Some(
        folders
            .state_dir()
            .unwrap_or(folders.data_local_dir())
            .to_owned(),
    )
}

#[derive(Debug)]
pub struct Slot {
    scene: PathBuf,
    /// Released when dropped, or when the process ends.
    _lock: File,
}

impl Slot {
    pub fn create(folder: &Path) -> Result<Slot, FileError> {
        let mut builder = fs::DirBuilder::new();
        // The work may be private, whatever the user's default permissions are.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder
            .recursive(true)
            .create(folder)
            .map_err(|error| FileError::from_io(folder, &error))?;
        let moment = SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default()
            .as_nanos();
        let scene = folder.join(format!("unsaved-{moment}-{}.ron", std::process::id()));
        Slot::claim(scene)
            .ok_or_else(|| FileError::new(folder, "a recovery file cannot be made there"))
    }

    fn claim(scene: PathBuf) -> Option<Slot> {
        let lock = File::options()
            .create(true)
            .append(true)
            .open(scene.with_extension("lock"))
            .ok()?;
        lock.try_lock().ok().map(|()| Slot { scene, _lock: lock })
    }

    /// Takes the slots that no living window holds and that have work in them, newest first.
    pub fn abandoned(folder: &Path) -> Vec<Slot> {
        let files = fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let is_ours = |path: &PathBuf| {
            path.file_name()
                .is_some_and(|name| name.to_string_lossy().starts_with("unsaved-"))
        };
        let mut scenes: Vec<PathBuf> = files
            .filter(is_ours)
            .map(|path| path.with_extension("ron"))
            .collect();
        scenes.sort_by(|a, b| b.cmp(a));
        scenes.dedup();
        scenes
            .into_iter()
            .filter_map(Slot::claim)
            .filter(|slot| slot.scene.exists())
            .collect()
    }

    pub fn path(&self) -> &Path {
        &self.scene
    }

    /// What was written along with the scene.
    pub fn note(&self) -> String {
        fs::read_to_string(self.scene.with_extension("from")).unwrap_or_default()
    }

    pub fn write(&self, scene: &Scene, note: &str) -> Result<(), FileError> {
        let written = formats::write(scene, Format::Ron, &WriteOptions::default())
            .map_err(|cause| FileError::new(&self.scene, cause))?;
        save(&self.scene.with_extension("from"), note.as_bytes())?;
        save(&self.scene, &written.bytes)
    }

    /// Forgets the work, and keeps the slot.
    pub fn clear(&self) {
        for extension in ["ron", "from"] {
            let _ = fs::remove_file(self.scene.with_extension(extension));
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        if !self.scene.exists() {
            self.clear();
            let _ = fs::remove_file(self.scene.with_extension("lock"));
        }
    }
}
