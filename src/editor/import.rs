//! Bringing shapes and images into the present scene.

use std::path::PathBuf;

use super::files::{Sequel, Use};
use super::{Editor, FIT_MARGIN, edits};
use crate::formats::{self, Format, ReadOptions};
use crate::scene::{Anchor, Edit, Pattern, PatternKind, Scene, Settings, Source};
use crate::store::{self, FileError};

impl Editor {
    /// Whether the scene is only an example that the user has not touched, or nothing at all.
    fn is_expendable(&self) -> bool {
        let is_blank =
            self.scene().shapes().is_empty() && self.scene().settings.backdrop.is_none() && self.files.origin.is_none();
        !self.has_unsaved_work()
            && self.document.next_redo().is_none()
            && (is_blank || self.files.example == Some(store::EXAMPLES[0].0))
    }

    /// Files that were dropped on the window. A scene file is opened, as is anything where
    /// there is nothing to add it to.
    pub fn dropped(&mut self, paths: &[PathBuf]) {
        for (number, path) in paths.iter().enumerate() {
            let is_scene = paths.len() == 1 && Format::of_path(path, None) == Some(Format::Ron);
            match number == 0 && (is_scene || self.is_expendable()) {
                true => self.after_asking(Sequel::Open(path.clone())),
                false => self.load(path, Use::Import),
            }
        }
    }

    /// Text from the clipboard, in any format.
    pub fn paste(&mut self, text: String) {
        let purpose = if self.is_expendable() && text != self.files.copied { Use::Supplant } else { Use::Import };
        let name = "The pasted text".to_owned();
        self.load_with(name.clone(), purpose, move |_| {
            let mut loaded =
                formats::read(text.as_bytes(), &ReadOptions::default()).map_err(|error| FileError { name, error })?;
            store::attach_pictures(&mut loaded.scene, &mut loaded.notices);
            Ok((loaded, None))
        });
    }

    /// Adds a scene's shapes and its backdrop as one step, and shows them. With `supplant` they
    /// take the place of what was there.
    pub(super) fn merge(&mut self, incoming: Scene, supplant: bool) {
        let (count, extent) = (incoming.shapes().len(), incoming.extent());
        if extent.is_empty() {
            return self.say("There are no shapes in it.");
        }
        let first = if supplant { 0 } else { self.scene().shapes().len() };
        let mut changes = vec![
            Edit::Remove((first..self.scene().shapes().len()).collect()),
            Edit::insert_at(first, incoming.shapes().to_vec()),
        ];
        changes.extend(edits::settings(self.scene(), |settings| {
            let brought = incoming.settings;
            if supplant || (first == 0 && settings.backdrop.is_none()) {
                *settings = Settings { raster: settings.raster.filter(|_| !supplant), ..brought };
            } else if brought.backdrop.is_some() {
                (settings.backdrop, settings.y_axis) = (brought.backdrop, brought.y_axis);
            }
        }));
        if self.change("import", changes) {
            self.files.example = self.files.example.filter(|_| !supplant);
            self.selection.set(first..first + count);
            let view = self.camera.view();
            if first == 0 || !view.covers(extent) || (extent.extent() > 0.0 && extent.extent() < view.extent() / 20.0) {
                self.camera.fit(extent, FIT_MARGIN);
            }
        }
    }

    /// Makes an image the pattern of the selected shapes, or of the bucket. Without a `kind`, one
    /// that is only black and white is a bitmap.
    pub fn use_pattern(&mut self, source: Source, kind: Option<PatternKind>, for_bucket: bool) {
        let picture = match store::load_picture(source) {
            Ok(picture) => picture,
            Err(cause) => return self.fail(cause),
        };
        let is_two_tone =
            || picture.pixels.iter().flat_map(|image| &image.pixels).all(|pixel| matches!(pixel.brightness(), 0 | 255));
        let kind = kind.unwrap_or_else(|| if is_two_tone() { PatternKind::Bitmap } else { PatternKind::Pixmap });
        let replace = |old: &mut Option<Pattern>| {
            *old = Some(Pattern {
                picture: picture.clone(),
                kind,
                anchor: old.as_ref().map_or(Anchor::Shape, |old| old.anchor),
            });
        };
        match for_bucket {
            true => replace(&mut self.bucket.paint.pattern),
            false => {
                _ = self.change(
                    "pattern",
                    edits::shapes(self.scene(), self.selection.shapes(), |shape| {
                        replace(&mut shape.style.fill.pattern)
                    }),
                )
            }
        }
    }
}
