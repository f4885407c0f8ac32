//! The message and the progress that float over the canvas.

use eframe::egui::{
    Align2, Area, Context, Frame, Id, Label, ProgressBar, Rect, RichText, Ui, vec2,
};
use lucide_icons::Icon;

use crate::editor::files::Read;
use crate::editor::workspace::Message;
use crate::editor::{Action, Editor};
use crate::ui::widgets;

/// A message that is no error stays this long, and longer for each character.
const BASE_SECONDS: f64 = 3.0;
const SECONDS_A_CHARACTER: f64 = 0.06;

/// The message that is showing, and since when.
#[derive(Default)]
pub struct Notices {
    message: Option<Message>,
    since: f64,
}

impl Notices {
    /// Draws them at the foot of the canvas.
    pub fn show(
        &mut self,
        context: &Context,
        canvas: Rect,
        editor: &Editor,
        actions: &mut Vec<Action>,
    ) {
        let message = &editor.workspace().message;
        if self.has_expired(context, message) {
            // First, so that it cannot take away what another action of this frame says.
            actions.insert(0, Action::DismissMessage);
        }

        let files = editor.files();
        if message.is_none() && files.reading().is_none() && !files.is_writing() {
            return;
        }
        let is_error = message.as_ref().is_some_and(|message| message.is_error);
        let area = Area::new(Id::unique("notices"))
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(canvas.center_bottom() - vec2(0.0, 28.0))
            .interactable(is_error || files.reading().is_some());

        area.show(context, |ui| {
            Frame::popup(ui.style()).inner_margin(8).show(ui, |ui| {
                ui.set_max_width((canvas.width() - 60.0).clamp(160.0, 560.0));
                if let Some(read) = files.reading() {
                    progress(ui, read, actions);
                } else if files.is_writing() {
                    ui.horizontal(|ui| {
                        ui.spinner();
                        ui.label("Writing");
                    });
                }
                if let Some(message) = message {
                    show_message(ui, message, actions);
                }
            });
        });
    }

    /// If it has not, asks for a frame when it will have.
    fn has_expired(&mut self, context: &Context, message: &Option<Message>) -> bool {
        let now = context.input(|input| input.time);
        if self.message != *message {
            self.message.clone_from(message);
            self.since = now;
        }
        let Some(Message {
            text,
            is_error: false,
        }) = message
        else {
            return false;
        };

        let left = self.since + BASE_SECONDS + SECONDS_A_CHARACTER * text.len() as f64 - now;
        if left > 0.0 {
            context.request_repaint_after_secs(left as f32);
        }
        left <= 0.0
    }
}

fn progress(ui: &mut Ui, read: &Read, actions: &mut Vec<Action>) {
    ui.label(format!("Reading {}", read.name()));
    ui.horizontal(|ui| {
        let bar = ProgressBar::new(read.fraction().unwrap_or(0.999));
        ui.add(bar.desired_width(220.0).animate(true))
            .accessible_name("Progress");
        if ui.button("Cancel").clicked() {
            actions.push(Action::CancelReading);
        }
    });
}

fn show_message(ui: &mut Ui, message: &Message, actions: &mut Vec<Action>) {
    if !message.is_error {
        ui.add(Label::new(&message.text).wrap());
        return;
    }
    ui.horizontal_top(|ui| {
        if widgets::icon_button(ui, Icon::X, "Dismiss (Esc)").clicked() {
            actions.push(Action::DismissMessage);
        }
        let text = RichText::new(&message.text).color(ui.visuals().error_fg_color);
        ui.add(Label::new(text).wrap());
    });
}
