//! Where each panel goes.

use eframe::egui::{self, CentralPanel, Panel, ScrollArea, Ui};

use super::{
    App, inspector, menus, options, overlay, raster_panel, readout, status, theme, view, widgets,
};
use crate::editor::{Flag, Request};
use crate::geom::vector;

impl App {
    pub(super) fn lay_out(&mut self, ui: &mut Ui) {
        let width = ui.available_width();
        // A wide window has wider panels, and remembers their sizes apart.
        let is_wide = width >= 1600.0;
        Panel::top("menus").show(ui, |ui| {
            menus::bar(ui, &mut self.editor, &mut self.commands)
        });
        Panel::bottom("status").show(ui, |ui| status::bar(ui, &self.editor));
        if self.editor.preferences.is_on(Flag::Chart) {
            Panel::bottom("chart")
                .resizable(true)
                .default_size(170.0)
                .min_size(110.0)
                .show(ui, |ui| self.chart.show(ui, &mut self.editor));
        }
        if self.editor.explanation.is_some() {
            Panel::bottom("steps")
                .exact_size(82.0)
                .show(ui, |ui| self.steps.show(ui, &mut self.editor));
        }
        let tools = Panel::left("tools")
            .resizable(false)
            .exact_size(44.0)
            .frame(theme::panel_frame(ui, 6));
        tools.show(ui, |ui| menus::tools(ui, &self.editor, &mut self.commands));
        // A narrow window keeps its canvas and its readout.
        if (self.editor.preferences.is_on(Flag::ShapesPanel) && width >= 860.0)
            || self.focus == Some(Request::FocusName)
        {
            let shapes = Panel::left(if is_wide { "wide shapes" } else { "shapes" })
                .default_size(if is_wide { 376.0 } else { 256.0 })
                .size_range(230.0..=520.0)
                .frame(theme::panel_frame(ui, 8));
            shapes.show(ui, |ui| self.left_side(ui, is_wide));
        }
        let side = Panel::right(if is_wide { "wide answers" } else { "answers" })
            .default_size(if is_wide { 460.0 } else { 304.0 })
            .size_range(300.0..=(width * 0.45).max(300.0));
        side.frame(theme::panel_frame(ui, 10))
            .show(ui, |ui| self.right_side(ui));
        CentralPanel::no_frame().show(ui, |ui| self.centre(ui));
    }

    fn left_side(&mut self, ui: &mut Ui, is_wide: bool) {
        let list = Panel::top(if is_wide { "long list" } else { "list" })
            .resizable(true)
            .default_size(if is_wide { 290.0 } else { 190.0 })
            .size_range(90.0..=(ui.available_height() * 0.7).max(90.0));
        list.frame(egui::Frame::NONE).show(ui, |ui| {
            self.list.show(ui, &mut self.editor, &mut self.commands)
        });
        let (focus, height) = (
            self.focus
                .take_if(|focus| *focus == Request::FocusName)
                .is_some(),
            ui.available_height(),
        );
        ScrollArea::vertical()
            .id_salt("inspector")
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.add_space(6.0);
                inspector::show(ui, &mut self.editor, &mut self.commands, focus);
                self.table
                    .show(ui, &mut self.editor, height - ui.min_rect().height());
                widgets::follow_focus(ui);
            });
        self.list.select(&mut self.editor);
    }

    fn right_side(&mut self, ui: &mut Ui) {
        let focus = self
            .focus
            .take_if(|focus| *focus == Request::FocusPoint)
            .is_some();
        ScrollArea::vertical()
            .id_salt("answers")
            .auto_shrink(false)
            .scroll_source(self.input.side_scrolling())
            .show(ui, |ui| {
                readout::show(ui, &mut self.editor, focus);
                self.input.side = egui::Rect::NOTHING;
                if self.editor.preferences.is_on(Flag::RasterPanel) || self.editor.swapped {
                    ui.separator();
                    let size = egui::vec2(ui.available_width(), ui.available_width() * 5.0 / 6.0);
                    self.input.side = ui.allocate_space(size).1;
                    self.input.side_clip = ui.clip_rect();
                    self.surface(
                        ui,
                        if self.editor.swapped {
                            view::Surface::Canvas
                        } else {
                            view::Surface::Raster
                        },
                    );
                    raster_panel::settings(ui, &mut self.editor);
                }
                readout::problems(ui, &mut self.editor);
                widgets::follow_focus(ui);
            });
    }

    fn centre(&mut self, ui: &mut Ui) {
        use egui::emath::GuiRounding;
        let rect = ui
            .available_rect_before_wrap()
            .round_to_pixels(ui.pixels_per_point());
        self.input.centre = rect;
        self.editor
            .camera
            .resize(vector(rect.width().into(), rect.height().into()));
        ui.painter()
            .rect_filled(rect, 0.0, theme::Colors::of(ui).canvas);
        self.surface(
            ui,
            if self.editor.swapped {
                view::Surface::Raster
            } else {
                view::Surface::Canvas
            },
        );
        options::show(ui.ctx(), rect, &mut self.editor, &mut self.commands);
        status::notices(ui.ctx(), rect, &mut self.editor);
    }

    fn surface(&mut self, ui: &mut Ui, surface: view::Surface) {
        let view = self.input.view(&self.editor, surface);
        let name = if surface == view::Surface::Canvas {
            "Canvas"
        } else {
            "Raster panel"
        };
        let response = ui.interact(
            view.rect,
            ui.scope_id().with(name),
            egui::Sense::CLICK | egui::Sense::DRAG,
        );
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Canvas, true, name));
        let pen = view::Pen::new(ui, view);
        match surface {
            view::Surface::Canvas => self.canvas.show(ui, &pen, &self.editor),
            view::Surface::Raster => self.raster.show(ui, &pen, &self.editor),
        }
        overlay::draw(&pen, &self.editor, self.input.hovered() == Some(surface));
        let opens = self
            .input
            .context_menu
            .take_if(|asked| *asked == surface)
            .is_some();
        let command = if opens {
            Some(true)
        } else {
            (response.clicked() || response.drag_started()).then_some(false)
        };
        let menu = egui::Popup::menu(&response)
            .open_memory(command.map(egui::SetOpenCommand::Bool))
            .at_pointer_fixed();
        menu.show(|ui| menus::context(ui, &self.editor, &mut self.commands));
    }
}
