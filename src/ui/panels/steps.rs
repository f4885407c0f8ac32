//! The strip that plays an explanation.

use eframe::egui::{self, ComboBox, Label, RichText, Slider, Ui};
use lucide_icons::Icon;

use super::widgets;
use crate::editor::Editor;
use crate::explain::Method;

/// A run plays in about this many seconds, but no step faster or slower than these.
const PACE: (f64, f64, f64) = (30.0, 0.02, 0.9);

#[derive(Default)]
pub struct Steps {
    /// When the next step is due, while playing.
    due: f64,
}

impl Steps {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let Some(explanation) = &mut editor.explanation else {
            return;
        };
        let (now, total, before) = (
            ui.input(|input| input.time),
            explanation.total(),
            (explanation.step, explanation.question.method),
        );
        let interval = (PACE.0 / total as f64).clamp(PACE.1, PACE.2);
        let (mut by, mut closes) = (0, false);
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            let name = |(_, topic, name): (Method, &str, &str)| format!("{topic}: {name}");
            let chosen = Method::ALL
                .into_iter()
                .find(|entry| entry.0 == explanation.question.method)
                .map(name)
                .unwrap_or_default();
            let methods = ComboBox::from_id_salt("method")
                .selected_text(chosen)
                .width(210.0)
                .height(400.0)
                .show_ui(ui, |ui| {
                    for entry in Method::ALL {
                        if ui
                            .selectable_label(entry.0 == explanation.question.method, name(entry))
                            .clicked()
                        {
                            explanation.set_method(entry.0);
                        }
                    }
                });
            methods.response.accessible_name("Method");
            by -= isize::from(widgets::icon_button(ui, Icon::StepBack, "Back (Left)").clicked());
            let (icon, verb) = if explanation.playing {
                (Icon::Pause, "Pause")
            } else {
                (Icon::Play, "Play")
            };
            if widgets::icon_button(ui, icon, verb).clicked() {
                (explanation.playing, self.due) = (!explanation.playing, now + interval);
                explanation.step = if explanation.playing && explanation.step + 1 == total {
                    0
                } else {
                    explanation.step
                };
            }
            by += isize::from(
                widgets::icon_button(ui, Icon::StepForward, "Forward (Right)").clicked(),
            );
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                closes = widgets::icon_button(ui, Icon::X, "Close the explanation (Esc)").clicked();
                let subject = explanation
                    .trace
                    .latest()
                    .and_then(|trace| trace.subject.as_ref())
                    .map(|name| format!(" · {name}"));
                let digits = total.to_string().len();
                ui.monospace(format!(
                    "{:>digits$} of {total}{}",
                    explanation.step + 1,
                    subject.unwrap_or_default()
                ));
                ui.spacing_mut().slider_width = (ui.available_width() - 12.0).max(20.0);
                ui.add(Slider::new(&mut explanation.step, 0..=total - 1).show_value(false))
                    .accessible_name("Step");
            });
        });
        ui.add(
            Label::new(
                RichText::new(explanation.present().map_or("…", |step| &step.caption)).size(14.5),
            )
            .wrap(),
        );
        if explanation.playing {
            if now >= self.due {
                (by, self.due) = (
                    by + (total as f64 * interval / PACE.0).max(1.0) as isize,
                    now + interval,
                );
            }
            ui.ctx().request_repaint_after_secs((self.due - now) as f32);
        }
        if by != 0 || closes || before != (explanation.step, explanation.question.method) {
            ui.ctx().request_repaint();
        }
        if by != 0 {
            editor.step_explanation(by);
        }
        editor.explanation.take_if(|_| closes);
    }
}
