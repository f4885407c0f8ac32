//! The readout, the field for a typed point, and the list of problems.

use eframe::egui::{self, Button, Label, RichText, ScrollArea, Ui, vec2};

use super::theme::Colors;
use super::widgets;
use crate::editor::Editor;
use crate::editor::readout::coordinates;
use crate::formats::number::{self, brief_point, counted};
use crate::geom::point;

/// Fixed, so that nothing beneath moves as the answers change.
const HEIGHT: f32 = 196.0;

pub fn show(ui: &mut Ui, editor: &mut Editor, focus: bool) {
    let (colors, rect) = (
        Colors::of(ui),
        ui.allocate_space(vec2(ui.available_width(), HEIGHT)).1,
    );
    let mut inner = ui.new_child(egui::UiBuilder::new().max_rect(rect));
    inner.shrink_clip_rect(rect);
    inner.spacing_mut().item_spacing.y = 2.0;
    if editor.cursor.is_none() {
        inner.label(RichText::new("Move the cursor over the canvas").size(16.0));
        inner.weak("to see what it is inside. P draws a polygon, X probes a segment, K clips, and F1 lists every key.");
        inner.add_space(8.0);
    }
    for (number, section) in editor.readout().into_iter().enumerate() {
        let size = if number == 0 && editor.cursor.is_some() {
            19.0
        } else {
            14.0
        };
        inner.horizontal(|ui| {
            let color = section
                .tone
                .map_or(colors.kept, |location| colors.verdict(location));
            ui.label(
                RichText::new(section.verdict.to_uppercase())
                    .size(size)
                    .color(color),
            );
            ui.add(
                Label::new(
                    RichText::new(section.subject)
                        .size(size.min(15.0))
                        .color(colors.ink),
                )
                .truncate(),
            );
        });
        for line in section.lines {
            inner.add(Label::new(RichText::new(line).monospace()).wrap());
        }
        inner.add_space(7.0);
    }
    ui.horizontal(|ui| {
        ui.weak("Point");
        let (id, shown) = (
            egui::Id::unique("typed point"),
            editor
                .cursor
                .map(|cursor| coordinates(cursor.at))
                .unwrap_or_default(),
        );
        if focus {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let (_, typed) = widgets::text_field(ui, id, "Point to test", &shown, |edit| {
            edit.hint_text("type x, y (T)")
                .font(egui::TextStyle::Monospace)
                .desired_width(f32::INFINITY)
        });

        match typed.map(|text| number::parse_several(&text)) {
            Some(Ok([x, y])) => editor.ask_at(point(x, y)),
            Some(Err(cause)) => editor.fail(format!("The point was not taken: {cause}.")),
            None => {}
        }
    });
}

pub fn problems(ui: &mut Ui, editor: &mut Editor) {
    let checked = &editor.live.problems;
    let Some(problems) = checked
        .latest()
        .filter(|problems| !problems.listed.is_empty())
    else {
        return;
    };
    ui.separator();
    widgets::heading(
        ui,
        &format!(
            "{}{}",
            counted(problems.listed.len(), "problem"),
            if problems.more { ", and more" } else { "" }
        ),
    );
    let (colors, mut clicked) = (Colors::of(ui), None);
    let list = ScrollArea::vertical()
        .id_salt("problems")
        .max_height(ui.available_height().max(110.0))
        .auto_shrink([false, true]);
    list.show_rows(ui, 34.0, problems.listed.len(), |ui, rows| {
        for &(shape, problem) in problems.listed[rows]
            .iter()
            .filter(|listed| listed.0 < editor.scene().shapes().len())
        {
            let (severity, color) = if problem.fault.is_error() {
                ("Error", colors.fault)
            } else {
                ("Warning", colors.faint)
            };
            let mut text = egui::text::LayoutJob::default();
            let format =
                |size, color| egui::TextFormat::simple(egui::FontId::proportional(size), color);
            text.append(
                &format!("{severity}: {}\n", problem.fault.words()),
                0.0,
                format(13.0, color),
            );
            text.append(
                &format!(
                    "{} at {}",
                    editor.scene().label(shape),
                    brief_point(problem.at)
                ),
                0.0,
                format(11.0, colors.faint),
            );
            let row = Button::new(text)
                .frame_when_inactive(false)
                .min_size(vec2(ui.available_width(), 34.0))
                .right_text("");
            if ui.add(row).on_hover_text("Zoom to it").clicked() && !checked.is_behind() {
                clicked = Some((shape, problem));
            }
        }
        widgets::follow_focus(ui);
    });
    if let Some((shape, problem)) = clicked {
        editor.show_problem(shape, &problem);
    }
}
