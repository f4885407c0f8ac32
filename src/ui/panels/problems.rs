//! The list of what breaks the rules.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Button, FontId, Response, ScrollArea, TextFormat, Ui, vec2};

use crate::editor::jobs::Status;
use crate::editor::live::ShapeProblem;
use crate::editor::{Action, Editor};
use crate::formats::number::{brief_point, counted};
use crate::scene::Scene;
use crate::ui::theme::Colors;
use crate::ui::widgets;

const ROW: f32 = 34.0;

/// Draws the list, unless the scene has no problems.
pub fn show(ui: &mut Ui, editor: &Editor, actions: &mut Vec<Action>) {
    let check = &editor.live().problems;
    if let Status::Failed(cause) = check.status() {
        ui.separator();
        let text = format!("The check for problems failed, because of {cause}.");
        ui.colored_label(ui.visuals().error_fg_color, text);
        return;
    }
    let Some(problems) = check.latest().filter(|found| !found.listed.is_empty()) else {
        return;
    };

    let mut title = counted(problems.listed.len(), "problem");
    if problems.has_more {
        title.push_str(", and more");
    }
    ui.separator();
    widgets::heading(ui, &title);

    let list = ScrollArea::vertical()
        .id_salt("problems")
        .max_height(ui.available_height().max(110.0))
        .auto_shrink([false, true]);
    list.show_rows(ui, ROW, problems.listed.len(), |ui, rows| {
        for &listed in &problems.listed[rows] {
            // The list may be of an earlier scene, until the next check is done.
            if editor.scene().get(listed.shape).is_none() {
                continue;
            }
            if row(ui, editor.scene(), listed).clicked() && !check.is_pending() {
                actions.push(Action::ShowProblem(listed));
            }
        }
        widgets::follow_focus(ui);
    });
}

fn row(ui: &mut Ui, scene: &Scene, ShapeProblem { shape, problem }: ShapeProblem) -> Response {
    let fault = problem.fault;
    let severity = if fault.is_error() { "Error" } else { "Warning" };
    let what = format!("{severity}: {}\n", fault.words());
    let place = format!("{} at {}", scene.label(shape), brief_point(problem.at));

    let colors = Colors::of(ui);
    let format = |size, color| TextFormat::simple(FontId::proportional(size), color);
    let mut text = LayoutJob::default();
    text.append(&what, 0.0, format(13.0, colors.severity(fault)));
    text.append(&place, 0.0, format(11.0, colors.faint));

    let button = Button::new(text)
        .frame_when_inactive(false)
        .min_size(vec2(ui.available_width(), ROW))
        .right_text("");
    ui.add(button).on_hover_text("Zoom to it")
}
