//! The strip that plays an explanation.

use eframe::egui::{Align, ComboBox, Label, Layout, RichText, Slider, Ui};
use lucide_icons::Icon;

use crate::editor::workspace::{Explanation, Seek};
use crate::editor::{Action, Command};
use crate::explain::Method;
use crate::ui::widgets;

/// A run plays in about this long.
const RUN_SECONDS: f64 = 30.0;

/// But no step is shown for less time than this, or for more.
const SHORTEST_STEP: f64 = 0.02;
const LONGEST_STEP: f64 = 0.9;

/// The player's clock.
#[derive(Default)]
pub struct Steps {
    /// When the next step is due, while playing.
    due: Option<f64>,
}

impl Steps {
    /// Draws the controls and the present step's caption.
    pub fn show(&mut self, ui: &mut Ui, explanation: &Explanation, actions: &mut Vec<Action>) {
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            methods(ui, explanation.question.method, actions);
            buttons(ui, explanation.is_playing, actions);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::icon_button(ui, Icon::X, "Close the explanation (Esc)").clicked() {
                    actions.push(Command::Explain.into());
                }
                position(ui, explanation, actions);
            });
        });

        let caption = explanation.present().map_or("…", |step| &step.caption);
        ui.add(Label::new(RichText::new(caption).size(14.5)).wrap());

        if explanation.is_playing {
            self.play(ui, explanation.total() as f64, actions);
        } else {
            self.due = None;
        }
    }

    fn play(&mut self, ui: &Ui, total: f64, actions: &mut Vec<Action>) {
        let now = ui.input(|input| input.time);
        let interval = (RUN_SECONDS / total).clamp(SHORTEST_STEP, LONGEST_STEP);
        let due = self.due.get_or_insert(now + interval);
        if now >= *due {
            let steps = (total * interval / RUN_SECONDS).max(1.0);
            actions.push(Action::Seek(Seek::By(steps as isize)));
            *due = now + interval;
        }
        ui.ctx().request_repaint_after_secs((*due - now) as f32);
    }
}

fn methods(ui: &mut Ui, chosen: Method, actions: &mut Vec<Action>) {
    let title = |method: Method| format!("{}: {}", method.topic(), method.name());
    let list = ComboBox::from_id_salt("method")
        .selected_text(title(chosen))
        .width(210.0)
        .height(400.0);
    let shown = list.show_ui(ui, |ui| {
        for method in Method::ALL {
            let item = ui.selectable_label(method == chosen, title(method));
            if item.clicked() {
                actions.push(Action::Seek(Seek::Method(method)));
            }
        }
    });
    shown.response.accessible_name("Method");
}

fn buttons(ui: &mut Ui, is_playing: bool, actions: &mut Vec<Action>) {
    let middle = if is_playing {
        (Icon::Pause, "Pause", Seek::PlayOrPause)
    } else {
        (Icon::Play, "Play", Seek::PlayOrPause)
    };
    for (icon, name, seek) in [
        (Icon::StepBack, "Back (Left)", Seek::By(-1)),
        middle,
        (Icon::StepForward, "Forward (Right)", Seek::By(1)),
    ] {
        if widgets::icon_button(ui, icon, name).clicked() {
            actions.push(Action::Seek(seek));
        }
    }
}

/// The step's number, and a slider in the room that is left.
fn position(ui: &mut Ui, explanation: &Explanation, actions: &mut Vec<Action>) {
    let total = explanation.total();
    let digits = total.to_string().len();
    let mut text = format!("{:>digits$} of {total}", explanation.step + 1);
    if let Some(trace) = explanation.trace.latest()
        && let Some(subject) = &trace.subject
    {
        text = format!("{text} · {subject}");
    }
    ui.monospace(text);

    let mut step = explanation.step;
    ui.spacing_mut().slider_width = (ui.available_width() - 12.0).max(20.0);
    ui.add(Slider::new(&mut step, 0..=total - 1).show_value(false))
        .accessible_name("Step");
    if step != explanation.step {
        actions.push(Action::Seek(Seek::To(step)));
    }
}
