//! egui's events, in the order that they came, as the editor's actions.
//!
//! Each is applied at once, since what the next event means can depend on it.

mod keyboard;
mod mouse;

use std::mem;

use eframe::egui::{Context, Event, Key};

use super::places::Places;
use super::view::Surface;
use crate::editor::{Action, Editor};
use keyboard::Keyboard;
use mouse::Mouse;

/// The state of the mouse and the keyboard.
#[derive(Default)]
pub struct Input {
    mouse: Mouse,
    keyboard: Keyboard,
    /// Held back a frame, so that a text field gives up its value before the scene changes.
    deferred: Vec<Event>,
}

impl Input {
    /// The surface that has the mouse.
    pub fn hovered(&self) -> Option<Surface> {
        self.mouse.hovered()
    }

    /// The surface that was last clicked with the right button.
    pub fn right_clicked(&self) -> Option<Surface> {
        self.mouse.right_clicked
    }

    /// Records what has the keyboard at the end of a frame.
    pub fn note_focus(&mut self, context: &Context) {
        self.keyboard = Keyboard::at_end_of_frame(context);
    }

    /// Applies this frame's events. While a dialog is open, `is_modal` keeps them from the editor.
    pub fn handle(
        &mut self,
        context: &Context,
        places: &Places,
        editor: &mut Editor,
        is_modal: bool,
    ) {
        let dropped = context.input(|input| input.raw.dropped_files.clone());
        if !dropped.is_empty() && !is_modal {
            let paths = dropped.iter().map(|file| file.path().to_owned());
            editor.apply(Action::Drop(paths.collect()));
        }

        for event in self.take_events(context) {
            let is_asking = editor.files().prompt().is_some();
            let is_free = !is_modal && !is_asking && !self.keyboard.had_popup;
            match event {
                Event::Key {
                    key: Key::Space,
                    pressed,
                    ..
                } => self.mouse.drags_pan = pressed && !self.keyboard.had_focus,
                Event::WindowFocused(false) => self.mouse.drags_pan = false,
                Event::Key { .. }
                | Event::Copy
                | Event::Cut
                | Event::Paste(_)
                | Event::PasteImage(_) => {
                    if is_free {
                        let again = self.keyboard.handle(context, editor, event);
                        self.deferred.extend(again);
                    }
                }
                // A field that scrolls out of view could not give up its text.
                Event::MouseWheel { .. }
                    if editor.files().is_typing() && self.hovered().is_none() =>
                {
                    context.memory_mut(|memory| memory.stop_text_input());
                }
                event => self.mouse.handle(context, places, editor, event, is_free),
            }
        }
        self.mouse.show_cursor(context, editor);
    }

    /// Last frame's deferred events, and then this frame's up to a press that ends some typing.
    fn take_events(&mut self, context: &Context) -> Vec<Event> {
        let mut events = mem::take(&mut self.deferred);
        let mut new = context.input(|input| input.events.clone());

        let is_press = |event: &Event| matches!(event, Event::PointerButton { pressed: true, .. });
        if self.keyboard.was_typing
            && let Some(press) = new.iter().position(is_press)
        {
            self.deferred = new.split_off(press);
            context.request_repaint();
        }
        events.append(&mut new);
        events
    }
}
