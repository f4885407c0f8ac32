//! The open file, and the questions that files raise.

mod inputs;
mod loading;
mod recovering;
mod saving;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use inputs::Inputs;
pub(super) use inputs::Origin;
pub use loading::Loading;
pub(super) use loading::Use;
pub use recovering::original;
use saving::Saving;

use super::export::{Export, Product};
use super::jobs::Job;
use super::keeper::{Keeper, Order};

use super::tools::Gesture;
use super::{Editor, FIT_MARGIN, Request};
use crate::formats::Format;
use crate::geom::Point;
use crate::scene::{Scene, Source};
use crate::store::recovery::Slot;
use crate::store::{self, Stamp};

/// What would drop unsaved work, and so waits for an answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Sequel {
    New,
    Example(usize),
    Open(PathBuf),
    Quit,
}

/// What a path is being asked for.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Open,
    Import,
    SaveAs(Option<Sequel>),
    Export(Export),
    /// An image as the pattern of the selected shapes or, if true, of the bucket.
    Pattern(bool),
}

#[derive(Debug)]
pub enum Prompt {
    Path(Purpose),
    Unsaved(Sequel),
    /// The file has changed on disk since it was read.
    Changed(Option<Sequel>),
    /// Work that an earlier run left unsaved.
    Recover(Vec<Slot>),
}

#[derive(Default)]
pub struct Files {
    pub prompt: Option<Prompt>,
    pub(super) inputs: Inputs,
    /// Whether the open file has been deleted, so that the window holds the only copy.
    is_gone: bool,
    /// Whether a field holds text that it has not given up yet.
    pub is_typing: bool,
    /// The title of the example that is open.
    pub(super) example: Option<&'static str>,
    /// Taken in one at a time, in order.
    loading: VecDeque<Loading>,
    saving: Option<Saving>,
    pub(super) writing: Vec<Job<Result<super::export::Done, String>>>,
    keeper: Option<Keeper>,
    /// The state, the draft's size and whether it was unsaved, when the keeper last heard.
    kept: (u64, usize, bool),
    /// A version of the file that could not be read, so that it is not tried again and again.
    unreadable: Option<Stamp>,
    /// The text that this window last copied.
    pub(super) copied: String,
    /// What it last exported, which is offered again.
    pub(super) exported: Option<Product>,
    is_closing: bool,
}

impl Files {
    /// Where Ctrl+S saves. An imported file is never that.
    pub fn save_path(&self) -> Option<&Path> {
        self.inputs
            .open
            .as_ref()
            .filter(|origin| origin.format == Format::Ron)
            .map(|origin| &*origin.path)
    }

    pub fn origin_path(&self) -> Option<&Path> {
        self.inputs.open.as_ref().map(|origin| &*origin.path)
    }

    pub fn imported_format(&self) -> Option<Format> {
        self.inputs
            .open
            .as_ref()
            .map(|origin| origin.format)
            .filter(|format| *format != Format::Ron)
    }

    /// Whether this is a file that was read, and another program has written it since.
    pub fn has_changed(&self, path: &Path) -> bool {
        self.inputs.at(path).is_some_and(Origin::has_changed)
    }

    pub fn name(&self) -> String {
        let file = self
            .origin_path()
            .and_then(Path::file_name)
            .map(|name| name.to_string_lossy().into_owned());
        file.unwrap_or_else(|| self.example.unwrap_or("Untitled").to_owned())
    }

    pub fn loading(&self) -> Option<&Loading> {
        self.loading.front()
    }

    pub fn is_writing(&self) -> bool {
        self.saving.is_some() || !self.writing.is_empty()
    }

    /// Whether the user has agreed to close.
    pub fn is_closing(&self) -> bool {
        self.is_closing
    }

    pub fn cancel_loading(&mut self) {
        self.loading
            .drain(..)
            .for_each(|loading| loading.progress.cancel());
    }

    fn order(&self, order: Order) {
        if let Some(keeper) = &self.keeper {
            keeper.send(order);
        }
    }

    fn set_origin(&mut self, origin: Option<Origin>) {
        self.order(Order::Watch(
            origin.as_ref().map(|origin| origin.path.clone()),
        ));
        let before = std::mem::replace(&mut self.inputs.open, origin);
        // A save to the same file would otherwise list it once more each time.
        self.inputs.others.extend(before.filter(|before| {
            self.inputs
                .open
                .as_ref()
                .is_none_or(|open| open.path != before.path)
        }));
        (self.example, self.is_gone) = (None, false);
    }
}

impl Editor {
    /// Opens the first file and imports the rest, or shows the welcome scene.
    pub fn start_with(&mut self, paths: &[PathBuf]) {
        match paths {
            [] => self.go_on(Sequel::Example(0)),
            [new] if !new.exists() => self.files.set_origin(Some(Origin::new(new, Format::Ron))),
            [first, rest @ ..] => {
                self.load(first, Use::Open);
                rest.iter().for_each(|path| self.load(path, Use::Import));
            }
        }
    }

    pub fn title(&self) -> String {
        format!(
            "{}{} - polylab",
            if self.has_unsaved_work() { "*" } else { "" },
            self.files.name()
        )
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.is_edited() || self.files.is_gone
    }

    fn is_edited(&self) -> bool {
        self.document.is_unsaved() || self.draft_vertices().len() > 1
    }

    /// What to add to the message of a write, which leaves that shape out.
    pub(super) fn without_the_draft(&self) -> &'static str {
        if self.draft_vertices().is_empty() {
            ""
        } else {
            ", without the shape that is being drawn"
        }
    }

    fn draft_vertices(&self) -> Vec<Point> {
        if let Gesture::Draw(draft) = &self.gesture {
            draft.vertices()
        } else {
            Vec::new()
        }
    }

    /// Goes on at once unless that would drop unsaved work.
    pub fn after_asking(&mut self, sequel: Sequel) {
        let is_unsaved = self.has_unsaved_work();
        match &mut self.files.saving {
            Some(saving) => saving.sequel = Some(sequel),
            None if is_unsaved => self.files.prompt = Some(Prompt::Unsaved(sequel)),
            None => self.go_on(sequel),
        }
    }

    /// Goes on, whatever is unsaved.
    pub fn go_on(&mut self, sequel: Sequel) {
        self.message = None;
        match sequel {
            Sequel::New => self.replace_scene(Scene::default(), None),
            Sequel::Example(number) => match store::example(number) {
                Ok(scene) => {
                    self.replace_scene(scene, None);
                    self.files.example = Some(store::EXAMPLES[number].0);
                }
                Err(error) => self.fail(error),
            },
            Sequel::Open(path) => self.load(&path, Use::Open),
            Sequel::Quit => {
                self.files.order(Order::Forget);
                self.files.is_closing = true;
            }
        }
    }

    fn replace_scene(&mut self, scene: Scene, origin: Option<Origin>) {
        self.drop_gesture();
        self.selection.set([]);
        (
            self.operation,
            self.explanation,
            self.cursor,
            self.pointer,
            self.clip.size,
            self.rays.reach,
        ) = (None, None, None, None, None, None);
        let saved = scene.settings.raster.and_then(|raster| raster.view);
        match saved {
            Some(view) => self.camera.fit(
                view,
                if scene.settings.raster.is_some_and(|raster| raster.locked) {
                    FIT_MARGIN / 2.0
                } else {
                    0.0
                },
            ),
            None => self.camera.fit(scene.extent(), FIT_MARGIN),
        }
        self.hold_raster_view(saved);
        self.document.replace(scene);
        self.files.set_origin(origin);
        self.files.inputs.others.clear();
        self.files.exported = None;
    }

    /// Whether the scene shows this image.
    pub fn shows_image(&self, path: &Path) -> bool {
        self.scene()
            .image_files()
            .iter()
            .any(|image| store::same_file(image, path))
    }

    /// Does what a path was asked for.
    pub fn path_chosen(&mut self, purpose: Purpose, path: &Path) {
        match purpose {
            Purpose::Open => self.after_asking(Sequel::Open(path.to_owned())),
            Purpose::Import => self.load(path, Use::Import),
            Purpose::SaveAs(sequel) => self.save_to(path.to_owned(), sequel),
            Purpose::Export(export) => self.export(export, path),
            Purpose::Pattern(for_bucket) => {
                self.use_pattern(Source::File(store::real_path(path)), None, for_bucket)
            }
        }
    }

    /// Takes in finished reads and writes, and tells the keeper of changes. It draws on nothing
    /// else, so it can run while the window is hidden.
    pub fn update_files(&mut self) {
        self.take_saved(&self.pace.clone());
        self.take_written();
        self.watch();
        self.take_reads();
        if let Some(error) = self
            .files
            .keeper
            .as_ref()
            .and_then(|keeper| keeper.failures.try_recv().ok())
        {
            self.fail(format!("Unsaved work cannot be kept for recovery. {error}"));
        }
        if !self.files.is_closing {
            self.keep_work();
        } else if !self.files.is_writing() {
            self.requests.push(Request::Close);
        }
    }
}
