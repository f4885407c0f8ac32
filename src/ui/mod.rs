//! The window. It turns egui's input into the editor's, and draws what the editor holds.

mod canvas;
mod chart;
mod dialogs;
mod grid;
mod help;
mod input;
mod inspector;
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

use eframe::egui::{self, CentralPanel, Context, Panel, ScrollArea, Ui, ViewportCommand};

use crate::editor::{Command, Editor, Flag, Preferences, Request};
use crate::geom::vector;
use crate::store::recovery;

/// Opens the window, and returns when it is closed.
pub fn run(files: Vec<PathBuf>) -> Result<(), String> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png")).unwrap_or_default();
    let viewport = egui::ViewportBuilder::default().with_app_id("polylab").with_icon(icon);
    let options = eframe::NativeOptions {
        viewport: viewport.with_inner_size([1280.0, 800.0]).with_min_inner_size([680.0, 420.0]),
        persist_window: false,
        ..Default::default()
    };
    let create = |creation: &eframe::CreationContext| {
        let preferences = creation.storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY));
        let mut app = App::new(&creation.egui_ctx, preferences.unwrap_or_default());
        recovery::state_folder().into_iter().for_each(|folder| app.editor.keep_work_in(folder));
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
    pub fn screen_position(&self, at: crate::geom::Point) -> egui::Pos2 {
        self.input.view(&self.editor, view::Surface::Canvas).to_screen(at)
    }

    /// One whole frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        if !std::mem::replace(&mut self.is_ready, true) {
            return context.request_repaint();
        }
        theme::choose(&context, self.editor.preferences.theme);
        let is_modal = self.editor.files.prompt.is_some() || self.palette.is_some() || self.shows_help;
        self.input.handle(&context, &mut self.editor, is_modal);
        self.editor.update();
        self.serve_requests(&context);
        let before = self.epoch();
        self.lay_out(ui);
        dialogs::show(&context, &mut self.editor, &mut self.path_dialog);
        palette::show(&context, &mut self.palette, &self.editor, &mut self.commands);
        help::show(&context, &mut self.shows_help);
        let any_command = !self.commands.is_empty();
        self.commands.drain(..).for_each(|command| self.editor.run(command));
        if !context.input(|input| input.pointer.any_down()) {
            self.editor.finish_adjusting();
        }
        self.input.note_focus(&context);
        if any_command || self.epoch() != before || self.editor.title() != self.title {
            self.title = self.editor.title();
            context.send_viewport_cmd(ViewportCommand::Title(self.title.clone()));
            context.request_repaint();
        }
    }

    /// What the live results depend on. If a widget changed any of it, they need another frame.
    fn epoch(&self) -> impl PartialEq + use<> {
        (self.editor.document.revision(), self.editor.selection.version(), self.editor.camera, self.editor.cursor)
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

    fn lay_out(&mut self, ui: &mut Ui) {
        let width = ui.available_width();
        Panel::top("menus").show(ui, |ui| menus::bar(ui, &mut self.editor, &mut self.commands));
        Panel::bottom("status").show(ui, |ui| status::bar(ui, &self.editor));
        if self.editor.preferences.is_on(Flag::Chart) {
            Panel::bottom("chart")
                .resizable(true)
                .default_size(170.0)
                .min_size(110.0)
                .show(ui, |ui| self.chart.show(ui, &mut self.editor));
        }
        if self.editor.explanation.is_some() {
            Panel::bottom("steps").exact_size(82.0).show(ui, |ui| self.steps.show(ui, &mut self.editor));
        }
        let tools = Panel::left("tools").resizable(false).exact_size(44.0).frame(theme::panel_frame(ui, 6));
        tools.show(ui, |ui| menus::tools(ui, &self.editor, &mut self.commands));
        // A narrow window keeps its canvas and its readout.
        if (self.editor.preferences.is_on(Flag::ShapesPanel) && width >= 860.0)
            || self.focus == Some(Request::FocusName)
        {
            let shapes =
                Panel::left("shapes").default_size(256.0).size_range(230.0..=460.0).frame(theme::panel_frame(ui, 8));
            shapes.show(ui, |ui| self.left_side(ui));
        }
        let side = Panel::right("answers").default_size(304.0).size_range(300.0..=(width * 0.45).max(300.0));
        side.frame(theme::panel_frame(ui, 10)).show(ui, |ui| self.right_side(ui));
        CentralPanel::no_frame().show(ui, |ui| self.centre(ui));
    }

    fn left_side(&mut self, ui: &mut Ui) {
        let list = Panel::top("list")
            .resizable(true)
            .default_size(190.0)
            .size_range(90.0..=(ui.available_height() * 0.7).max(90.0));
        list.frame(egui::Frame::NONE).show(ui, |ui| self.list.show(ui, &mut self.editor, &mut self.commands));
        let (focus, height) =
            (self.focus.take_if(|focus| *focus == Request::FocusName).is_some(), ui.available_height());
        ScrollArea::vertical().id_salt("inspector").auto_shrink(false).show(ui, |ui| {
            ui.add_space(6.0);
            inspector::show(ui, &mut self.editor, &mut self.commands, focus);
            self.table.show(ui, &mut self.editor, height - ui.min_rect().height());
        });
    }

    fn right_side(&mut self, ui: &mut Ui) {
        let focus = self.focus.take_if(|focus| *focus == Request::FocusPoint).is_some();
        ScrollArea::vertical().id_salt("answers").auto_shrink(false).scroll_source(self.input.side_scrolling()).show(
            ui,
            |ui| {
                readout::show(ui, &mut self.editor, focus);
                self.input.side = egui::Rect::NOTHING;
                if self.editor.preferences.is_on(Flag::RasterPanel) || self.editor.swapped {
                    ui.separator();
                    let size = egui::vec2(ui.available_width(), ui.available_width() * 5.0 / 6.0);
                    self.input.side = ui.allocate_space(size).1;
                    self.input.side_clip = ui.clip_rect();
                    self.surface(ui, if self.editor.swapped { view::Surface::Canvas } else { view::Surface::Raster });
                    raster_panel::settings(ui, &mut self.editor);
                }
                readout::problems(ui, &mut self.editor);
            },
        );
    }

    fn centre(&mut self, ui: &mut Ui) {
        use egui::emath::GuiRounding;
        let rect = ui.available_rect_before_wrap().round_to_pixels(ui.pixels_per_point());
        self.input.centre = rect;
        self.editor.camera.resize(vector(rect.width().into(), rect.height().into()));
        ui.painter().rect_filled(rect, 0.0, theme::Colors::of(ui).canvas);
        self.surface(ui, if self.editor.swapped { view::Surface::Raster } else { view::Surface::Canvas });
        options::show(ui.ctx(), rect, &mut self.editor, &mut self.commands);
        status::notices(ui.ctx(), rect, &mut self.editor);
    }

    fn surface(&mut self, ui: &mut Ui, surface: view::Surface) {
        let view = self.input.view(&self.editor, surface);
        let name = if surface == view::Surface::Canvas { "Canvas" } else { "Raster panel" };
        let response = ui.interact(view.rect, ui.scope_id().with(name), egui::Sense::CLICK | egui::Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Canvas, true, name));
        let pen = view::Pen::new(ui, view);
        match surface {
            view::Surface::Canvas => self.canvas.show(ui, &pen, &self.editor),
            view::Surface::Raster => self.raster.show(ui, &pen, &self.editor),
        }
        overlay::draw(&pen, &self.editor, self.input.hovered() == Some(surface));
        let opens = self.input.context_menu.take_if(|asked| *asked == surface).is_some();
        let command = if opens { Some(true) } else { (response.clicked() || response.drag_started()).then_some(false) };
        let menu = egui::Popup::menu(&response).open_memory(command.map(egui::SetOpenCommand::Bool)).at_pointer_fixed();
        menu.show(|ui| menus::context(ui, &self.editor, &mut self.commands));
    }
}

impl eframe::App for App {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        let has_agreed = |editor: &Editor| editor.files.is_closing() && !editor.files.is_writing();
        if context.input(|input| input.viewport().close_requested()) && !has_agreed(&self.editor) {
            self.editor.run(Command::Quit);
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
