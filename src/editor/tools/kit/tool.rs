//! What the editor asks of a tool.

use super::context::{Context, Surroundings};
use super::mark::Mark;
use super::options::{Options, Row};
use crate::editor::live::Probe;
use crate::editor::pointer::Event;
use crate::explain::Question;
use crate::geom::Point;
use crate::ops::Operation;
use crate::scene::Paint;

/// What makes a tool's button, key, palette entry and line in the help.
#[derive(Clone, Copy, Debug)]
pub struct ToolKind {
    /// What it is called. No two tools share a name.
    pub name: &'static str,
    /// The key that chooses it.
    pub key: &'static str,
    /// The name of its Lucide icon.
    pub icon: &'static str,
    /// Makes the tool, with its default options.
    pub new: fn() -> Box<dyn Tool>,
}

impl PartialEq for ToolKind {
    fn eq(&self, other: &ToolKind) -> bool {
        self.name == other.name
    }
}

/// What a tool is in the middle of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// Nothing.
    None,
    /// It holds something that Esc lets go of, such as a handle or an anchor.
    Holding,
    /// It is drawing a shape that is not in the scene yet.
    Drawing,
}

/// The vertices of an unfinished drawing, which count as unsaved work.
#[derive(Clone, Debug, Default)]
pub struct Sketch {
    /// In the order that they were placed.
    pub vertices: Vec<Point>,
    /// Whether they are to be a polygon.
    pub is_polygon: bool,
    /// Whether they are enough to finish with.
    pub is_complete: bool,
}

/// A state machine over pointer events, with its own options, hint and marks.
pub trait Tool {
    /// Acts on an event.
    fn handle(&mut self, event: Event, context: &mut Context);

    /// What the mouse and the keys do now, for the status bar.
    fn hint(&self, around: &Surroundings) -> String;

    /// What it is in the middle of.
    fn gesture(&self) -> Gesture {
        Gesture::None
    }

    /// Forgets its gesture. The editor takes back what that had changed.
    fn drop_gesture(&mut self) {}

    /// What it has drawn that is not in the scene yet.
    fn sketch(&self) -> Sketch {
        Sketch::default()
    }

    /// What it draws over the canvas.
    fn marks(&self, _around: &Surroundings) -> Vec<Mark> {
        Vec::new()
    }

    /// What it asks of the scene in this frame.
    fn probe(&self, _around: &Surroundings) -> Probe {
        Probe::default()
    }

    /// What its drawing would do to the scene. The canvas shows the result, and
    /// [`Context::confirm`] applies it.
    fn operation(&self, _around: &Surroundings) -> Option<Operation> {
        None
    }

    /// Whether it makes selections, so that Backspace deletes one.
    fn selects(&self) -> bool {
        false
    }

    /// Whether the selection's handles show, and can be dragged.
    fn has_handles(&self) -> bool {
        false
    }

    /// Lets `show` edit a copy of its options, and returns the copy if that changed it.
    fn show_options(
        &self,
        _around: &Surroundings,
        _show: &mut dyn FnMut(Vec<Row>),
    ) -> Option<Options> {
        None
    }

    /// Takes options that [`Tool::show_options`] gave. It passes over those of another tool.
    fn set_options(&mut self, _options: &Options) {}

    /// The paint among its options, for a pattern to be loaded into.
    fn paint_mut(&mut self) -> Option<&mut Paint> {
        None
    }

    /// Forgets the options that are lengths in the scene, since another has been opened.
    fn forget_lengths(&mut self) {}

    /// Puts its options into a question that is to be explained. Every tool is asked, since the
    /// method can be changed afterwards.
    fn prime(&self, _question: &mut Question, _around: &Surroundings) {}

    /// Makes the question its own. Only the tool in hand is asked.
    fn explain(&self, _question: &mut Question, _around: &Surroundings) {}
}
