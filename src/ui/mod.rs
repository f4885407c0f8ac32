//! The window. It turns egui's input into the editor's, and draws what the editor holds.

mod canvas;
mod chart;
mod dialogs;
mod grid;
mod help;
mod input;
mod inspector;
mod layout;
mod marks;
mod menus;
mod options;
mod overlay;
mod paint;
mod palette;
mod path_dialog;
mod raster_panel;
mod readout;
mod shape_list;
mod status;
mod steps;
mod theme;
mod vertex_table;
mod view;
mod widgets;

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{self, Context, Ui, ViewportCommand};

use crate::editor::{Command, Editor, Preferences, Request};
use crate::geom::Point;
use crate::store::recovery;

/// Opens the window, and returns when it is closed.
pub fn run(files: Vec<PathBuf>) -> Result<(), String> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"))
        .unwrap_or_default();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("polylab")
        .with_icon(icon);
    let options = eframe::NativeOptions {
        viewport: viewport
            .with_inner_size([1280.0, 800.0])
            .with_min_inner_size([680.0, 420.0]),
        persist_window: false,
        ..Default::default()
    };
    let create = |creation: &eframe::CreationContext| {
        let preferences = creation
            .storage
            .and_then(|storage| eframe::get_value(storage, eframe::APP_KEY));
        let mut app = App::new(&creation.egui_ctx, preferences.unwrap_or_default());
        if let Some(folder) = recovery::state_folder() {
            app.editor.keep_work_in(folder);
        }
        app.editor.start_with(&files);
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native("polylab", options, Box::new(create)).map_err(|error| {
        // The library's message begins with a place in its own source.
        let cause = error.to_string();
        let cause = cause.rsplit(": ").next().unwrap_or_default().trim_end_matches('.');
        format!("no window can be opened, as there is no usable display ({cause})\nThe commands need none: see `polylab --help`.")
    })
}

pub struct App {
    pub editor: Editor,
    input: input::Input,
    canvas: canvas::CanvasView,
    raster: raster_panel::RasterPanel,
    list: shape_list::ShapeList,
    table: vertex_table::VertexTable,
    chart: chart::Chart,
    steps: steps::Steps,
    palette: Option<palette::Palette>,
    path_dialog: path_dialog::PathDialog,
    shows_help: bool,
    /// A text field that is to take the keyboard.
    focus: Option<Request>,
    /// Chosen during a frame, and run after it, so that nothing is drawn from a half-changed scene.
    commands: Vec<Command>,
    title: String,
    /// Whether the fonts have been through a frame, and can be drawn with.
    is_ready: bool,
}

impl App {
    pub fn new(context: &Context, preferences: Preferences) -> App {
        theme::install(context);
        let waker = context.clone();
        App {
            editor: Editor::new(preferences, Arc::new(move || waker.request_repaint())),
            input: Default::default(),
            canvas: Default::default(),
            raster: Default::default(),
            list: Default::default(),
            table: Default::default(),
            chart: Default::default(),
            steps: Default::default(),
            palette: None,
            path_dialog: Default::default(),
            shows_help: false,
            focus: None,
            commands: Vec::new(),
            title: String::new(),
            is_ready: false,
        }
    }

    /// How often the canvas's texture has been drawn.
    pub fn canvas_redraws(&self) -> u64 {
        self.canvas.redraws
    }

    /// Where a point of the scene is on the canvas, as of the last frame.
    pub fn screen_position(&self, at: Point) -> egui::Pos2 {
        self.input
            .view(&self.editor, view::Surface::Canvas)
            .to_screen(at)
    }

    /// One whole frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        if !std::mem::replace(&mut self.is_ready, true) {
            return context.request_repaint();
        }
        theme::choose(&context, self.editor.preferences.theme);
        let is_modal =
            self.editor.files.prompt.is_some() || self.palette.is_some() || self.shows_help;
        self.input.handle(&context, &mut self.editor, is_modal);
        self.editor.update();
        self.serve_requests(&context);
        let before = self.epoch();
        self.lay_out(ui);
        self.list.restack(&mut self.editor);
        dialogs::show(&context, &mut self.editor, &mut self.path_dialog);
        palette::show(
            &context,
            &mut self.palette,
            &self.editor,
            &mut self.commands,
        );
        help::show(&context, &mut self.shows_help);
        let any_command = !self.commands.is_empty();
        self.commands
            .drain(..)
            .for_each(|command| self.editor.run(command));
        if !context.input(|input| input.pointer.any_down()) {
            self.editor.finish_adjusting();
        }
        self.input.note_focus(&context);
        self.editor.files.is_typing = widgets::holds_typed_text(&context);
        if any_command || self.epoch() != before || self.editor.title() != self.title {
            self.title = self.editor.title();
            context.send_viewport_cmd(ViewportCommand::Title(self.title.clone()));
            context.request_repaint();
        }
    }

    /// What the live results depend on. If a widget changed any of it, they need another frame.
    fn epoch(&self) -> impl PartialEq + use<> {
        (
            self.editor.document.revision(),
            self.editor.selection.version(),
            self.editor.camera,
            self.editor.cursor,
        )
    }

    fn serve_requests(&mut self, context: &Context) {
        for request in std::mem::take(&mut self.editor.requests) {
            match request {
                Request::Copy(text) => context.copy_text(text),
                Request::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
                Request::Close => context.send_viewport_cmd(ViewportCommand::Close),
                Request::Palette => self.palette = Some(Default::default()),
                Request::Help => self.shows_help = true,
                Request::FocusName | Request::FocusPoint => self.focus = Some(request),
            }
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        let has_agreed = |editor: &Editor| editor.files.is_closing() && !editor.files.is_writing();
        if context.input(|input| input.viewport().close_requested()) && !has_agreed(&self.editor) {
            if self.editor.files.is_typing {
                // What has been typed is taken first.
                context.memory_mut(|memory| memory.stop_text_input());
                self.commands.push(Command::Quit);
            } else {
                self.editor.run(Command::Quit);
            }
            if !has_agreed(&self.editor) {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
            }
        }
        self.editor.update_files();
        self.serve_requests(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.editor.preferences);
    }
}
