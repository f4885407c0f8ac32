//! Reading files off the window's thread, and reloading the open one when it changes.

use std::path::Path;
use std::sync::Arc;

use super::{Inputs, Origin};
use crate::editor::jobs::Job;
use crate::editor::keeper::Order;
use crate::editor::snap::Spot;
use crate::editor::tools::Gesture;
use crate::editor::{Editor, FIT_MARGIN};
use crate::formats::{Format, Loaded, ReadOptions};
use crate::scene::{Edit, Scene};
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
    let origin = Origin {
        stamp,
        is_lossy,
        ..Origin::new(path, loaded.format)
    };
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
        self.files.loading.push_back(Loading {
            name,
            progress,
            job,
            purpose,
            state: self.document.state(),
        });
    }

    /// Takes in the reads that have finished, in order.
    pub(super) fn take_reads(&mut self) {
        while !self.is_pressed()
            && let Some(outcome) = self
                .files
                .loading
                .front()
                .and_then(|loading| loading.job.poll(&self.pace))
            && let Some(loading) = self.files.loading.pop_front()
        {
            match outcome {
                Ok(Ok((loaded, origin))) => self.take_loaded(loaded, origin, loading),
                Ok(Err(error)) => self.fail(error),
                Err(_) => self.fail(format!(
                    "{}: it could not be read, because of a fault in polylab",
                    loading.name
                )),
            }
        }
    }

    /// Follows what other programs do to the open file.
    pub(super) fn watch(&mut self) {
        let is_idle = !self.files.is_writing() && self.files.loading.is_empty();
        let Some(origin) = self.files.inputs.open.clone().filter(|_| is_idle) else {
            return;
        };
        let now = Stamp::of(&origin.path);
        let was_gone = std::mem::replace(
            &mut self.files.is_gone,
            now.is_none() && origin.stamp.is_some(),
        );
        if self.files.is_gone && !was_gone {
            self.say(format!("{} is no longer on disk.", self.files.name()));
        } else if now.is_some()
            && now != origin.stamp
            && !self.is_busy_editing()
            && now != std::mem::replace(&mut self.files.unreadable, now)
        {
            self.load(&origin.path, Use::Reload);
        }
    }

    fn is_busy_editing(&self) -> bool {
        self.is_edited() || self.is_pressed() || self.files.is_typing
    }

    /// As a step that can be undone, since what was saved may now be nowhere else.
    fn reload(&mut self, scene: Scene, origin: Option<Origin>) {
        self.files.inputs.open = origin;
        if scene == *self.scene() {
            return;
        }
        // The probes go on asking, but no longer of a shape.
        let anchor = if let Gesture::Anchor(spot) = &self.gesture {
            Some(Spot::free(spot.at))
        } else {
            None
        };
        self.drop_gesture();
        self.selection.set([]);
        self.gesture = anchor.map(Gesture::Anchor).unwrap_or_default();
        self.cursor = self.cursor.map(|cursor| Spot::free(cursor.at));
        if self.scene().shapes().is_empty() {
            self.camera.fit(scene.extent(), FIT_MARGIN);
        }
        let old = Edit::Remove((0..self.scene().shapes().len()).collect());
        let new = Edit::insert_at(0, scene.shapes().to_vec());
        self.change(
            "read the file again",
            vec![old, new, Edit::SetSettings(Box::new(scene.settings))],
        );
        self.document.mark_saved(Some(self.document.state()));
    }

    fn take_loaded(&mut self, mut loaded: Loaded, origin: Option<Origin>, loading: Loading) {
        self.message = None;
        let supplants =
            matches!(loading.purpose, Use::Supplant) && loading.state == self.document.state();
        match loading.purpose {
            Use::Import | Use::Supplant => {
                self.merge(loaded.scene, supplants, &mut loaded.notices);
                let is_lossy = loaded.notices.is_lossy();
                self.files.inputs.others.extend(origin.map(|origin| Origin {
                    is_lossy: origin.is_lossy || is_lossy,
                    ..origin
                }));
            }
            Use::Reload if self.is_busy_editing() => return self.files.unreadable = None,
            Use::Reload => {
                loaded
                    .notices
                    .note("it changed on disk, and was read again");
                self.reload(loaded.scene, origin);
            }
            // The scene was edited while the file was being read.
            Use::Open | Use::Recover(_)
                if loading.state != self.document.state() && self.has_unsaved_work() =>
            {
                self.fail(format!(
                    "{} was not opened, since the scene was edited meanwhile.",
                    loading.name
                ));
            }
            Use::Open => {
                if let Some(origin) = &origin {
                    self.preferences.remember(origin.path.clone());
                }
                self.replace_scene(loaded.scene, origin);
            }
            Use::Recover(slot) => {
                let Inputs { open, others } = Inputs::beside(&slot);
                self.replace_scene(loaded.scene, open);
                self.files.inputs.others = others;
                self.document.mark_saved(None);
                self.files.order(Order::Adopt(slot));
            }
        }
        if self.message.is_none() && !loaded.notices.messages().is_empty() {
            self.say(format!(
                "{}: {}.",
                loading.name,
                loaded.notices.messages().join("; ")
            ));
        }
    }
}
