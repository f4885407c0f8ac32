//! Saving the scene, off the window's thread.

use std::path::PathBuf;

use super::{Origin, Prompt, Purpose, Sequel};
use crate::editor::Editor;
use crate::editor::jobs::{Job, Pace};
use crate::formats::{self, Format, WriteOptions};
use crate::store::{self, FileError};

pub(super) struct Saving {
    job: Job<Result<Origin, FileError>>,
    state: u64,
    pub sequel: Option<Sequel>,
}

impl Editor {
    /// Saves where the scene came from, unless a path or the user's leave is needed first.
    pub fn save(&mut self, sequel: Option<Sequel>) {
        match self
            .files
            .inputs
            .open
            .clone()
            .filter(|origin| origin.format == Format::Ron)
        {
            None => self.files.prompt = Some(Prompt::Path(Purpose::SaveAs(sequel))),
            Some(origin) if self.files.saving.is_none() && origin.has_changed() => {
                self.files.prompt = Some(Prompt::Changed(sequel));
            }
            Some(origin) => self.save_to(origin.path, sequel),
        }
    }

    /// Saves without asking, over anything but the scene's images and its inputs in other formats.
    pub fn save_to(&mut self, path: PathBuf, sequel: Option<Sequel>) {
        if self.shows_image(&path)
            || self
                .files
                .inputs
                .at(&path)
                .is_some_and(|input| input.format != Format::Ron)
        {
            return self
                .fail("A scene is never saved over a file that it was imported from. Export writes that format.");
        }
        // What is being drawn would be lost by what follows.
        if sequel.is_some() && !self.finish_gesture() {
            self.drop_gesture();
        }
        // Two saves at once could finish in either order.
        self.take_saved(&Pace {
            patient: true,
            ..self.pace.clone()
        });
        let scene = self.scene_as_shown();
        let job = Job::spawn(&self.pace.waker, move || {
            let options = WriteOptions {
                path: Some(&store::real_path(&path)),
                ..WriteOptions::default()
            };
            store::save(
                &path,
                &formats::write(&scene, Format::Ron, &options)
                    .map_err(|cause| FileError::new(&path, cause))?
                    .bytes,
            )?;
            Ok(Origin::new(&path, Format::Ron))
        });
        self.files.saving = Some(Saving {
            job,
            state: self.document.state(),
            sequel,
        });
    }

    pub(super) fn take_saved(&mut self, pace: &Pace) {
        let Some(outcome) = self
            .files
            .saving
            .as_ref()
            .and_then(|saving| saving.job.poll(pace))
        else {
            return;
        };
        let Some(saving) = self.files.saving.take() else {
            return;
        };
        match outcome {
            Ok(Ok(origin)) => {
                self.document.mark_saved(Some(saving.state));
                self.preferences.remember(origin.path.clone());
                self.files.set_origin(Some(origin));
                self.say(format!(
                    "Saved {}{}.",
                    self.files.name(),
                    self.without_the_draft()
                ));
                if let Some(sequel) = saving.sequel {
                    self.after_asking(sequel);
                }
            }
            Ok(Err(error)) => self.fail(format!("The scene was not saved. {error}")),
            Err(_) => self.fail("The scene was not saved, because of a fault in polylab."),
        }
    }
}
