//! One frame: input, the editor's update, drawing, and then the actions that the drawing gave.

use eframe::egui::{Context, Pos2, Ui, ViewportCommand};

use super::canvas::{Input, Surface};
use super::dialogs::Dialogs;
use super::layout::{Field, Layout};
use super::{theme, widgets};
use crate::editor::{Action, Command, Editor, Request};
use crate::geom::Point;

/// The window, and the editor that it shows.
pub struct App {
    editor: Editor,
    input: Input,
    layout: Layout,
    dialogs: Dialogs,
    /// Given during a frame and applied after it, so that one scene is behind all that is drawn.
    actions: Vec<Action>,
    title: String,
    /// Whether the fonts have been through a frame, and can be drawn with.
    has_fonts: bool,
}

impl App {
    /// A window on an editor.
    pub fn new(context: &Context, editor: Editor) -> App {
        theme::install(context);
        App {
            editor,
            input: Input::default(),
            layout: Layout::default(),
            dialogs: Dialogs::default(),
            actions: Vec::new(),
            title: String::new(),
            has_fonts: false,
        }
    }

    /// The editor that it shows.
    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    /// The editor, to act on between two frames.
    pub fn editor_mut(&mut self) -> &mut Editor {
        &mut self.editor
    }

    /// How often the canvas's texture has been drawn.
    pub fn canvas_redraws(&self) -> u64 {
        self.layout.canvas_redraws()
    }

    /// Where a point of the scene is on the canvas, as of the last frame.
    pub fn screen_position(&self, at: Point) -> Pos2 {
        let view = self.layout.places.view(&self.editor, Surface::Canvas);
        view.to_screen(at)
    }

    /// One whole frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        if !self.has_fonts {
            self.has_fonts = true;
            context.request_repaint();
            return;
        }

        theme::choose(&context, self.editor.preferences().theme);
        let is_modal = self.dialogs.is_open(&self.editor);
        self.input
            .handle(&context, &self.layout.places, &mut self.editor, is_modal);
        self.editor.update();
        self.serve_requests(&context);

        self.layout.hovered = self.input.hovered();
        self.layout.show(ui, &self.editor, &mut self.actions);
        self.dialogs.show(&context, &self.editor, &mut self.actions);

        self.apply_actions(&context);
        self.input.note_focus(&context);
        self.update_title(&context);
    }

    fn apply_actions(&mut self, context: &Context) {
        let camera = *self.editor.camera();
        let size = self.layout.places.canvas_size();
        self.editor.apply(Action::ResizeCanvas(size));

        // The live results are of the editor as it was, so a change needs another frame.
        if !self.actions.is_empty() || *self.editor.camera() != camera {
            context.request_repaint();
        }
        for action in self.actions.drain(..) {
            self.editor.apply(action);
        }

        let is_held = context.input(|input| input.pointer.any_down());
        if self.editor.workspace().is_adjusting() && !is_held {
            self.editor.apply(Action::FinishAdjusting);
            context.request_repaint();
        }
        let is_typing = widgets::holds_typed_text(context);
        self.editor.apply(Action::SetTyping(is_typing));
    }

    fn update_title(&mut self, context: &Context) {
        let title = self.editor.title();
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            context.request_repaint();
            self.title = title;
        }
    }

    fn serve_requests(&mut self, context: &Context) {
        for request in self.editor.take_requests() {
            match request {
                Request::Copy(text) => context.copy_text(text),
                Request::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
                Request::Close => context.send_viewport_cmd(ViewportCommand::Close),
                Request::Palette => self.dialogs.open_palette(),
                Request::Help => self.dialogs.open_help(),
                Request::ContextMenu => self.layout.context_menu = self.input.right_clicked(),
                Request::FocusName => self.layout.focus = Some(Field::Name),
                Request::FocusPoint => self.layout.focus = Some(Field::Point),
            }
        }
    }

    /// The desktop wants the window closed, which waits for an answer if work would be lost.
    fn ask_to_close(&mut self, context: &Context) {
        if self.editor.files().is_typing() {
            // What has been typed is taken first.
            context.memory_mut(|memory| memory.stop_text_input());
            self.actions.push(Command::Quit.into());
        } else {
            self.editor.apply(Command::Quit);
        }
        if !self.editor.files().may_close() {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        let is_asked = context.input(|input| input.viewport().close_requested());
        if is_asked && !self.editor.files().may_close() {
            self.ask_to_close(context);
        }
        self.editor.update_files();
        self.serve_requests(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, self.editor.preferences());
    }
}
