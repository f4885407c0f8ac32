//! Reading files off the window's thread, and reloading the open one when it changes.

use std::path::Path;
use std::sync::Arc;

use super::Origin;
use crate::editor::Editor;
use crate::editor::jobs::Job;
use crate::editor::keeper::Order;
use crate::editor::snap::Spot;
use crate::formats::{Format, Loaded, ReadOptions};
use crate::store::recovery::Slot;
use crate::store::{self, FileError, Progress, Stamp};

/// What is done with a file once it is read.
pub(in crate::editor) enum Use {
    Open,
    Import,
    /// Import in place of an untouched welcome scene.
    Supplant,
    Reload,
    Recover(Slot),
}

pub struct Loading {
    pub name: String,
    pub progress: Arc<Progress>,
    job: Job<Result<(Loaded, Option<Origin>), FileError>>,
    purpose: Use,
    /// The document's when the read began.
    state: u64,
}

/// Reads a file with its images.
fn read(path: &Path, progress: &Progress) -> Result<(Loaded, Option<Origin>), FileError> {
    let stamp = Stamp::of(path);
    let mut loaded = store::load(path, ReadOptions::default(), progress)?;
    let is_lossy = loaded.is_lossy();
    store::attach_pictures(&mut loaded.scene, &mut loaded.notices);
    if loaded.format == Format::Image && !loaded.scene.settings.has_backdrop_pixels() {
        return Err(FileError::new(path, loaded.notices.messages().join("; ")));
    }
    loaded.scene.index();
    let origin =
        Origin { path: std::path::absolute(path).unwrap_or(path.to_owned()), format: loaded.format, stamp, is_lossy };
    Ok((loaded, Some(origin)))
}

impl Editor {
    pub(in crate::editor) fn load(&mut self, path: &Path, purpose: Use) {
        let (name, path) = (path.display().to_string(), path.to_owned());
        self.load_with(name, purpose, move |progress| read(&path, progress));
    }

    pub(in crate::editor) fn load_with(
        &mut self,
        name: String,
        purpose: Use,
        work: impl FnOnce(&Progress) -> Result<(Loaded, Option<Origin>), FileError> + Send + 'static,
    ) {
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        let job = Job::spawn(&self.pace.waker, move || work(&shared));
        self.files.loading.push_back(Loading { name, progress, job, purpose, state: self.document.state() });
    }

    /// Takes in the reads that have finished, in order.
    pub(super) fn take_reads(&mut self) {
        while !self.is_pressed()
            && let Some(outcome) = self.files.loading.front().and_then(|loading| loading.job.poll(&self.pace))
            && let Some(loading) = self.files.loading.pop_front()
        {
            match outcome {
                Ok(Ok((loaded, origin))) => self.take_loaded(loaded, origin, loading),
                Ok(Err(error)) => self.fail(error),
                Err(_) => self.fail(format!("{}: it could not be read, because of a fault in polylab", loading.name)),
            }
        }
    }

    pub(super) fn reload_if_changed(&mut self) {
        let is_idle =
            !self.has_unsaved_work() && !self.is_pressed() && !self.files.is_writing() && self.files.loading.is_empty();
        if let Some(origin) = self.files.origin.as_ref().filter(|_| is_idle)
            && let now @ Some(_) = Stamp::of(&origin.path)
            && now != origin.stamp
            && now != std::mem::replace(&mut self.files.unreadable, now)
        {
            self.load(&origin.path.clone(), Use::Reload);
        }
    }

    fn take_loaded(&mut self, loaded: Loaded, origin: Option<Origin>, loading: Loading) {
        self.message = None;
        if !loaded.notices.messages().is_empty() {
            self.say(format!("{}: {}.", loading.name, loaded.notices.messages().join("; ")));
        }
        match loading.purpose {
            Use::Import => self.merge(loaded.scene, false),
            Use::Supplant => self.merge(loaded.scene, loading.state == self.document.state()),
            Use::Reload if self.has_unsaved_work() => {}
            Use::Reload => {
                let (camera, cursor) = (self.camera, self.cursor.map(|cursor| Spot::free(cursor.at)));
                let was_empty = self.scene().shapes().is_empty();
                self.replace_scene(loaded.scene, origin);
                (self.camera, self.cursor) = (if was_empty { self.camera } else { camera }, cursor);
            }
            // The scene was edited while the file was being read.
            Use::Open | Use::Recover(_) if loading.state != self.document.state() && self.has_unsaved_work() => {
                self.fail(format!("{} was not opened, since the scene was edited meanwhile.", loading.name));
            }
            Use::Open => {
                if let Some(origin) = &origin {
                    self.preferences.remember(origin.path.clone());
                }
                self.replace_scene(loaded.scene, origin);
            }
            Use::Recover(slot) => {
                // With no stamp, saving over the original asks first.
                let origin =
                    slot.original().map(|path| Origin { path, format: Format::Ron, stamp: None, is_lossy: false });
                self.replace_scene(loaded.scene, origin);
                self.document.mark_saved(None);
                self.files.order(Order::Adopt(slot));
            }
        }
    }
}
