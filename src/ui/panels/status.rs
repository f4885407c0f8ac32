//! The status bar: a hint, the cursor's place, the zoom, the snap and the joining.

use eframe::egui::{Align, Label, Layout, RichText, Ui};

use crate::editor::{Action, Command, Editor, Flag};
use crate::formats::number::brief;

/// Draws the bar.
pub fn show(ui: &mut Ui, editor: &Editor, actions: &mut Vec<Action>) {
    let unit = editor.camera().unit();
    let cursor = editor.workspace().cursor;
    let place = match cursor.map(|cursor| cursor.at) {
        Some(at) => format!("{}, {} · ", figure(at.x, unit), figure(at.y, unit)),
        None => String::new(),
    };
    let snapping = match cursor.and_then(|cursor| cursor.kind) {
        Some(kind) => format!("on {}", kind.words()),
        None if editor.preferences().is_on(Flag::Snap) => "snap on".to_owned(),
        None => "snap off".to_owned(),
    };
    let figures = format!("{place}{} px/unit · {snapping:<13}", brief(1.0 / unit, 3));

    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let mut joined = editor.preferences().is_on(Flag::KeepJoined);
        let switch = ui.checkbox(&mut joined, "Joined");
        if switch.on_hover_text("Keep neighbours joined (J)").changed() {
            actions.push(Command::Toggle(Flag::KeepJoined).into());
        }
        ui.label(RichText::new(figures).monospace().weak());
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(editor.hint()).truncate());
        });
    });
}

/// A coordinate, with as many decimals as the mouse can tell apart.
fn figure(value: f64, unit: f64) -> String {
    if !(1e-17..1e12).contains(&unit) {
        return format!("{value:.6e}");
    }
    let decimals = (-unit.log10().floor()).clamp(0.0, 17.0) as usize;
    format!("{value:>8.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_decimals_follow_the_zoom() {
        assert_eq!(figure(1.23456, 2.0).trim(), "1");
        assert_eq!(figure(1.23456, 0.02).trim(), "1.23");
        assert_eq!(figure(1.5e30, 1e20), "1.500000e30");
    }
}
