//! The status bar, and the notices that float over the canvas.

use eframe::egui::{
    self, Align, Align2, Area, Context, Label, Layout, ProgressBar, RichText, Ui, vec2,
};
use lucide_icons::Icon;

use super::widgets;
use crate::editor::{Editor, Flag};
use crate::formats::number::brief;

/// How long, in seconds, a notice that is no error stays: this, and more for each character.
const SHOWN_FOR: (f64, f64) = (3.0, 0.06);

pub fn bar(ui: &mut Ui, editor: &Editor) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let unit = editor.camera.unit();
        let decimals = (-unit.log10().floor()).clamp(0.0, 17.0) as usize;
        let figure = |value: f64| {
            if (1e-17..1e12).contains(&unit) {
                format!("{value:>8.decimals$}")
            } else {
                format!("{value:.6e}")
            }
        };
        let place = editor
            .cursor
            .map(|cursor| format!("{}, {} · ", figure(cursor.at.x), figure(cursor.at.y)));
        let snapping = match editor.cursor.and_then(|cursor| cursor.kind) {
            Some(kind) => format!("on {}", kind.words()),
            None => format!(
                "snap {}",
                if editor.preferences.is_on(Flag::Snap) {
                    "on"
                } else {
                    "off"
                }
            ),
        };
        ui.label(
            RichText::new(format!(
                "{}{} px/unit · {snapping:<13}",
                place.unwrap_or_default(),
                brief(1.0 / unit, 3)
            ))
            .monospace()
            .weak(),
        );
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(editor.hint()).truncate())
        });
    });
}

pub fn notices(context: &Context, canvas: egui::Rect, editor: &mut Editor) {
    let id = egui::Id::unique("notices");
    let now = context.input(|input| input.time);
    // When the present message first showed.
    let since = context.data_mut(|data| {
        let shown = data.get_temp_mut_or(id, (editor.message.clone(), now));
        if shown.0 != editor.message {
            *shown = (editor.message.clone(), now);
        }
        shown.1
    });
    if let Some(message) = editor.message.as_ref().filter(|message| !message.is_error) {
        match since + SHOWN_FOR.0 + SHOWN_FOR.1 * message.text.len() as f64 - now {
            left if left > 0.0 => context.request_repaint_after_secs(left as f32),
            _ => editor.message = None,
        }
    }
    if editor.message.is_none() && editor.files.loading().is_none() && !editor.files.is_writing() {
        return;
    }
    let needs_clicks = editor.files.loading().is_some()
        || editor
            .message
            .as_ref()
            .is_some_and(|message| message.is_error);
    let area = Area::new(id)
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(canvas.center_bottom() - vec2(0.0, 28.0))
        .interactable(needs_clicks);
    area.show(context, |ui| {
        egui::Frame::popup(ui.style())
            .inner_margin(8)
            .show(ui, |ui| {
                ui.set_max_width((canvas.width() - 60.0).clamp(160.0, 560.0));
                if let Some(loading) = editor.files.loading() {
                    let (name, fraction) = (loading.name.clone(), loading.progress.fraction());
                    ui.label(format!("Reading {name}"));
                    ui.horizontal(|ui| {
                        ui.add(
                            ProgressBar::new(fraction.unwrap_or(0.999))
                                .desired_width(220.0)
                                .animate(true),
                        )
                        .accessible_name("Progress");
                        if ui.button("Cancel").clicked() {
                            editor.files.cancel_loading();
                        }
                    });
                } else if editor.files.is_writing() {
                    ui.horizontal(|ui| (ui.spinner(), ui.label("Writing")));
                }
                match editor.message.clone() {
                    Some(message) if message.is_error => {
                        ui.horizontal_top(|ui| {
                            if widgets::icon_button(ui, Icon::X, "Dismiss (Esc)").clicked() {
                                editor.message = None;
                            }
                            ui.add(
                                Label::new(
                                    RichText::new(message.text).color(ui.visuals().error_fg_color),
                                )
                                .wrap(),
                            );
                        });
                    }
                    Some(message) => _ = ui.add(Label::new(message.text).wrap()),
                    None => {}
                }
            });
    });
}
