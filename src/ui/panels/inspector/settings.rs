//! The scene's own settings.

use eframe::egui::{Label, Slider, SliderClamping, Ui};
use lucide_icons::Icon;

use crate::editor::{Action, Command};
use crate::formats::number::brief_point;
use crate::scene::{Backdrop, Settings, YAxis};
use crate::ui::widgets;

const Y_AXES: [(YAxis, &str); 2] = [(YAxis::Up, "Up"), (YAxis::Down, "Down")];

/// The y axis, the backdrop, the pinned window and the bucket's fills.
pub fn show(ui: &mut Ui, old: &Settings, actions: &mut Vec<Action>) {
    let mut new = old.clone();
    widgets::heading(ui, "Scene");
    widgets::form(ui, "scene", |ui| {
        widgets::row(ui, "y runs", |ui| {
            widgets::switch(ui, &mut new.y_axis, &Y_AXES);
        });
        backdrop_rows(ui, &mut new.backdrop, actions);
        if old.window.is_some() && removable_row(ui, "Window", "pinned") {
            actions.push(Command::Unpin.into());
        }
        new.seeds
            .retain(|seed| !removable_row(ui, "Bucket", &brief_point(seed.at)));
    });

    // The rest can be large, and is not edited here.
    if new.y_axis != old.y_axis || new.backdrop != old.backdrop || new.seeds != old.seeds {
        actions.push(Action::AdjustSettings(Box::new(new)));
    }
    ui.add_space(8.0);
    ui.weak("Select a shape to see its style, its measures and its vertices.");
}

/// Returns whether its cross was clicked.
fn removable_row(ui: &mut Ui, label: &str, text: &str) -> bool {
    widgets::row(ui, label, |ui| {
        let cross = widgets::icon_button(ui, Icon::X, &format!("Remove: {label} {text}"));
        ui.add(Label::new(text).truncate());
        cross.clicked()
    })
}

fn backdrop_rows(ui: &mut Ui, backdrop: &mut Option<Backdrop>, actions: &mut Vec<Action>) {
    let Some(shown) = backdrop else {
        if widgets::row(ui, "Backdrop", |ui| ui.button("Import an image…")).clicked() {
            actions.push(Command::Import.into());
        }
        return;
    };

    let is_removed = removable_row(ui, "Backdrop", &shown.picture.name());
    ui.spacing_mut().slider_width = 100.0;
    let slider = Slider::new(&mut shown.opacity, 0.0..=1.0).clamping(SliderClamping::Edits);
    widgets::row(ui, "Opacity", |ui| ui.add(slider));
    if is_removed {
        *backdrop = None;
    }
}
