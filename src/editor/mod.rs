//! The editor without a window: the document, the selection, the tools and the commands.
//!
//! The window feeds it pointer events and commands, calls [`Editor::update`] once a frame, and
//! draws what it finds here. Tests do the same.

mod actions;
pub mod camera;
pub mod command;
mod document;
pub mod edits;
pub mod explanation;
pub mod export;
pub mod files;
pub mod handles;
mod import;
pub mod jobs;
mod keeper;
pub mod live;
pub mod operation;
pub mod panel;
mod preferences;
pub mod readout;
mod selection;
pub mod snap;
pub mod tools;

use std::sync::Arc;

pub use command::Command;
pub use document::Document;
pub use preferences::{Flag, Preferences, Theme};
pub use selection::Selection;
pub use tools::Tool;

use crate::geom::Point;
use crate::scene::{Edit, Geometry, PALETTE, Paint, Scene, Seed, Shape, Style};
use camera::Camera;
use jobs::{Pace, Waker};
use snap::Spot;
use tools::Gesture;

/// The margin around what the view is fitted to, in interface points.
const FIT_MARGIN: f64 = 56.0;

/// The mouse over the canvas or the raster panel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    pub at: Point,
    /// Scene units to an interface point there.
    pub unit: f64,
    pub shift: bool,
    pub ctrl: bool,
    pub alt: bool,
    pub over_raster: bool,
}

impl Pointer {
    pub fn new(at: Point, unit: f64) -> Pointer {
        Pointer {
            at,
            unit,
            shift: false,
            ctrl: false,
            alt: false,
            over_raster: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub text: String,
    /// A failure stays until it is dismissed.
    pub is_error: bool,
}

/// What only the window can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Copy(String),
    /// Hand the clipboard's text to [`Editor::paste`].
    Paste,
    Close,
    Palette,
    Help,
    FocusName,
    FocusPoint,
}

pub struct Editor {
    pub document: Document,
    pub selection: Selection,
    pub camera: Camera,
    pub preferences: Preferences,
    pub tool: Tool,
    pub gesture: Gesture,
    /// Where the questions are asked. It stays when the mouse leaves, so the readout can be read.
    pub cursor: Option<Spot>,
    pub clip: tools::clip::ClipOptions,
    pub rays: tools::probes::RayOptions,
    /// What the bucket fills with.
    pub bucket: Seed,
    /// Whether the raster panel has the centre, and the canvas the side.
    pub swapped: bool,
    pub live: live::Live,
    pub panel: panel::Panel,
    pub operation: Option<operation::Operation>,
    pub explanation: Option<explanation::Explanation>,
    pub files: files::Files,
    pub message: Option<Message>,
    pub requests: Vec<Request>,
    pointer: Option<Pointer>,
    /// Where the button went down, and whether it has been dragged since.
    press: Option<(Pointer, bool)>,
    /// The label of the change that a slider or a picker is in the middle of.
    adjusting: Option<&'static str>,
    pace: Pace,
}

impl Default for Editor {
    fn default() -> Editor {
        Editor::new(Preferences::default(), Arc::new(|| {}))
    }
}

impl Editor {
    /// With an empty scene.
    pub fn new(preferences: Preferences, waker: Waker) -> Editor {
        let mut document = Document::default();
        document.replace(Scene::default());
        Editor {
            document,
            selection: Selection::default(),
            camera: Camera::default(),
            preferences,
            tool: Tool::default(),
            gesture: Gesture::None,
            cursor: None,
            clip: Default::default(),
            rays: Default::default(),
            bucket: Seed {
                paint: Paint::solid(PALETTE[4]),
                ..Seed::default()
            },
            swapped: false,
            live: Default::default(),
            panel: Default::default(),
            operation: None,
            explanation: None,
            files: Default::default(),
            message: None,
            requests: Vec::new(),
            pointer: None,
            press: None,
            adjusting: None,
            pace: Pace {
                waker,
                patient: false,
                failed: Arc::default(),
            },
        }
    }

    pub fn scene(&self) -> &Scene {
        self.document.scene()
    }

    pub fn pointer(&self) -> Option<&Pointer> {
        self.pointer.as_ref()
    }

    /// Makes [`Self::update`] wait for every job, so that what follows does not depend on timing.
    pub fn wait_for_jobs(&mut self) {
        self.pace.patient = true;
    }

    /// Takes in finished jobs, and brings every live result up to date.
    pub fn update(&mut self) {
        self.update_files();
        // Built here, so that the jobs' copies of the scene share it.
        self.scene().index();
        self.update_live();
        self.update_panel();
        self.update_operation();
        self.update_explanation();
        if self.pace.take_failure() {
            self.fail("An answer is missing, because of a fault in polylab.");
        }
    }

    /// Asks about a typed point, exactly, and brings it into view.
    pub fn ask_at(&mut self, at: Point) {
        (self.cursor, self.pointer) = (Some(Spot::free(at)), None);
        self.explanation
            .iter_mut()
            .for_each(|explanation| explanation.ask_at(at));
        if !self.camera.view().contains(at) {
            self.camera.pan(at - self.camera.view().centre());
        }
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.message = Some(Message {
            text: text.into(),
            is_error: false,
        });
    }

    pub fn fail(&mut self, cause: impl ToString) {
        self.message = Some(Message {
            text: cause.to_string(),
            is_error: true,
        });
    }

    /// Makes one undo step of some edits. Returns false if they were refused.
    pub fn change(&mut self, label: &'static str, edits: Vec<Edit>) -> bool {
        self.finish_adjusting();
        let applied = self.document.apply(edits);
        self.document.commit(label);
        if !applied {
            self.fail("That would put a coordinate past the limit of 1e40.");
        }
        applied
    }

    /// Shows a change while a slider or a picker is held. It replaces the one shown before, so it
    /// is worked out from the scene as it was. [`Self::finish_adjusting`] makes it one step.
    pub fn adjust(
        &mut self,
        label: &'static str,
        edits: impl FnOnce(&Scene, &Selection) -> Vec<Edit>,
    ) {
        if self.is_pressed() {
            return;
        } else if self.adjusting != Some(label) {
            self.finish_adjusting();
        }
        self.document.rewind();
        self.document.apply(edits(self.scene(), &self.selection));
        self.adjusting = Some(label);
    }

    pub fn finish_adjusting(&mut self) {
        if let Some(label) = self.adjusting.take() {
            self.document.commit(label);
        }
    }

    /// The edits that keep neighbours joined to these spots, if that is switched on.
    fn joining(&self, spots: &[Spot], skip: impl Fn(usize) -> bool) -> Vec<Edit> {
        if self.preferences.is_on(Flag::KeepJoined) {
            edits::join_neighbours(self.scene(), spots, skip)
        } else {
            Vec::new()
        }
    }

    /// The style of the next shape that is drawn.
    pub fn next_style(&self) -> Style {
        Style::solid(PALETTE[self.scene().shapes().len() % PALETTE.len()])
    }

    /// Adds a shape in front and selects it. `spots` are where its vertices were snapped.
    fn add_drawn(&mut self, geometry: Geometry, spots: &[Spot]) {
        let (number, mut edits) = (self.scene().shapes().len(), self.joining(spots, |_| false));
        edits.push(Edit::insert_at(
            number,
            [Shape {
                style: self.next_style(),
                ..Shape::new(geometry)
            }],
        ));
        if self.change("draw", edits) {
            self.selection.set([number]);
        }
    }

    fn selected_shapes(&self) -> Vec<Arc<Shape>> {
        self.selection
            .shapes()
            .map(|number| self.scene().shapes()[number].clone())
            .collect()
    }
}
