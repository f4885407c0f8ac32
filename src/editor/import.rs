//! Bringing shapes and images into the present scene.

use std::path::PathBuf;

use super::files::{Sequel, Use};
use super::{Editor, FIT_MARGIN, edits};
use crate::formats::{self, Format, Notices, ReadError, ReadOptions};
use crate::raster::Image;
use crate::scene::{Anchor, Edit, Pattern, PatternKind, Scene, Settings, Source};
use crate::store::{self, FileError};

impl Editor {
    /// Whether the scene is only an example that the user has not touched, or nothing at all.
    fn is_expendable(&self) -> bool {
        let is_blank = self.scene().shapes().is_empty()
            && self.scene().settings.backdrop.is_none()
            && self.files.inputs.open.is_none();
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
        let is_ours = text == self.files.copied;
        self.paste_bytes("The pasted text", is_ours, || Ok(text.into_bytes()));
    }

    /// An image from the clipboard becomes a backdrop that the scene carries.
    pub fn paste_image(&mut self, image: Image) {
        self.paste_bytes("The pasted image", false, move || {
            Ok(formats::image::png(&image)?)
        });
    }

    fn paste_bytes(
        &mut self,
        name: &'static str,
        is_ours: bool,
        bytes: impl FnOnce() -> Result<Vec<u8>, String> + Send + 'static,
    ) {
        let purpose = if self.is_expendable() && !is_ours {
            Use::Supplant
        } else {
            Use::Import
        };
        self.load_with(name.to_owned(), purpose, move |_| {
            let read = bytes()
                .map_err(ReadError::new)
                .and_then(|bytes| formats::read(&bytes, &ReadOptions::default()));
            let mut loaded = read.map_err(|error| FileError {
                name: name.to_owned(),
                error,
            })?;
            store::attach_pictures(&mut loaded.scene, &mut loaded.notices);
            Ok((loaded, None))
        });
    }

    /// Adds a scene's shapes and its backdrop as one step, and shows them. With `supplant` they
    /// take the place of what was there.
    pub(super) fn merge(&mut self, incoming: Scene, supplant: bool, notices: &mut Notices) {
        let (count, extent) = (incoming.shapes().len(), incoming.extent());
        if extent.is_empty() {
            return notices.lose("there are no shapes in it");
        }
        let first = if supplant {
            0
        } else {
            self.scene().shapes().len()
        };
        let mut changes = vec![
            Edit::Remove((first..self.scene().shapes().len()).collect()),
            Edit::insert_at(first, incoming.shapes().to_vec()),
        ];
        changes.extend(edits::settings(self.scene(), |settings| {
            let brought = incoming.settings;
            if supplant || (first == 0 && settings.backdrop.is_none()) {
                *settings = Settings {
                    raster: settings.raster.filter(|_| !supplant),
                    ..brought
                };
                return;
            }
            note_left_out(&brought, settings, notices);
            if count > 0 && settings.backdrop.is_some() && brought.backdrop.is_some() {
                if brought.backdrop != settings.backdrop {
                    notices.lose("its image was left out, since the scene has a backdrop");
                }
            } else if brought.backdrop.is_some() {
                (settings.backdrop, settings.y_axis) = (brought.backdrop, brought.y_axis);
            }
        }));
        if self.change("import", changes) {
            self.files.example = self.files.example.filter(|_| !supplant);
            self.selection.set(first..first + count);
            let view = self.camera.view();
            if first == 0
                || !view.covers(extent)
                || (extent.extent() > 0.0 && extent.extent() < view.extent() / 20.0)
            {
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
        let is_two_tone = || {
            picture
                .pixels
                .iter()
                .flat_map(|image| &image.pixels)
                .all(|pixel| matches!(pixel.brightness(), 0 | 255))
        };
        let kind = kind.unwrap_or_else(|| {
            if is_two_tone() {
                PatternKind::Bitmap
            } else {
                PatternKind::Pixmap
            }
        });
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

/// What belongs to a whole file cannot be added to another scene.
fn note_left_out(brought: &Settings, own: &Settings, notices: &mut Notices) {
    let crs = |settings: &Settings| {
        settings
            .kept
            .object(Format::GeoJson.word())?
            .get("crs")
            .cloned()
    };
    if crs(brought).is_some() && crs(brought) != crs(own) {
        notices.lose("its `crs` is not the scene's, and was left out");
    }
    if (brought.window.is_some() && brought.window != own.window)
        || (!brought.seeds.is_empty() && brought.seeds != own.seeds)
    {
        notices.lose("its clip window and bucket fills were left out");
    }
    if !brought.kept.is_empty() && brought.kept != own.kept {
        notices.lose_unsaid();
    }
}
