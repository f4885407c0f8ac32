//! A tool's options, described so that the window can show them without knowing the tool.

use std::any::Any;

use crate::geom::Location;
use crate::raster::Color;
use crate::scene::Paint;

/// A changed copy of some tool's options, on its way back to that tool.
#[derive(Debug)]
pub struct Options(Box<dyn Any>);

impl Options {
    /// Wraps a tool's own type.
    pub fn new(options: impl Any) -> Options {
        Options(Box::new(options))
    }

    /// The edited options, unless they are still the old ones.
    pub fn if_changed<T: Any + PartialEq>(old: &T, edited: T) -> Option<Options> {
        (edited != *old).then(|| Options::new(edited))
    }

    /// Replaces `own` with these, if they are of its type.
    pub fn copy_to<T: Any + Clone>(&self, own: &mut T) {
        if let Some(options) = self.0.downcast_ref::<T>() {
            own.clone_from(options);
        }
    }
}

/// Controls side by side.
pub struct Row<'a> {
    /// What stands before them, in a column of its own. A tool labels all of its rows, or none.
    pub label: Option<&'static str>,
    /// From left to right.
    pub controls: Vec<Control<'a>>,
}

impl<'a> Row<'a> {
    /// A row with no label.
    pub fn plain(controls: Vec<Control<'a>>) -> Row<'a> {
        Row {
            label: None,
            controls,
        }
    }

    /// A row with a label.
    pub fn labelled(label: &'static str, controls: Vec<Control<'a>>) -> Row<'a> {
        Row {
            label: Some(label),
            controls,
        }
    }
}

/// One control, with the value that it edits. A name is what a screen reader calls it.
pub enum Control<'a> {
    /// Faint text.
    Text(&'static str),
    /// Text in the colour of a verdict.
    Legend(&'static str, Location),
    /// A checkbox, with its label.
    Check(&'static str, &'a mut bool),
    /// A positive number, with its name.
    Length(&'static str, &'a mut f64),
    /// An angle from half a degree to 180, with its name.
    Degrees(&'static str, &'a mut f64),
    /// A colour.
    Color(&'a mut Color),
    /// A colour and a pattern. It is alone in a labelled row.
    Paint(&'a mut Paint),
    /// Two choices side by side.
    Switch {
        /// Their labels.
        choices: [&'static str; 2],
        /// Whether the first is the chosen one.
        is_first: &'a mut bool,
        /// Why the first cannot be chosen now, if it cannot.
        why_not_first: Option<&'static str>,
    },
}
