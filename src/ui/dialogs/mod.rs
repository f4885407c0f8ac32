//! What takes the whole window until it is closed.

mod help;
mod palette;
mod path;
mod prompt;

use eframe::egui::Context;

use crate::editor::{Action, Editor};
use palette::Palette;
use path::PathDialog;

/// Which dialogs are open, and what has been typed into them.
#[derive(Default)]
pub struct Dialogs {
    path: Option<PathDialog>,
    palette: Option<Palette>,
    shows_help: bool,
}

impl Dialogs {
    /// Whether any has the mouse and the keys.
    pub fn is_open(&self, editor: &Editor) -> bool {
        editor.files().prompt().is_some() || self.palette.is_some() || self.shows_help
    }

    /// Opens the command palette.
    pub fn open_palette(&mut self) {
        self.palette = Some(Palette::default());
    }

    /// Opens the sheet of keys.
    pub fn open_help(&mut self) {
        self.shows_help = true;
    }

    /// Draws those that are open.
    pub fn show(&mut self, context: &Context, editor: &Editor, actions: &mut Vec<Action>) {
        prompt::show(context, editor, &mut self.path, actions);
        self.palette
            .take_if(|palette| palette.show(context, editor, actions));
        if self.shows_help && help::show(context) {
            self.shows_help = false;
        }
    }
}
