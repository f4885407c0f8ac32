//! The controls that a tool describes.

use eframe::egui::{Button, DragValue, Ui};

use crate::editor::Action;
use crate::editor::files::PaintOwner;
use crate::editor::tools::{Control, Row};
use crate::ui::theme::Colors;
use crate::ui::widgets::{self, paint};

/// Draws the rows, as a form if they have labels.
pub fn show(ui: &mut Ui, rows: Vec<Row>, actions: &mut Vec<Action>) {
    let is_form = rows.iter().any(|row| row.label.is_some());
    let contents = |ui: &mut Ui| {
        for row in rows {
            show_row(ui, row, actions);
        }
    };
    if is_form {
        widgets::form(ui, "tool", contents);
    } else {
        contents(ui);
    }
}

fn show_row(ui: &mut Ui, mut row: Row, actions: &mut Vec<Action>) {
    if let (Some(label), [Control::Paint(value)]) = (row.label, &mut row.controls[..]) {
        paint::rows(ui, label, value, PaintOwner::Tool, actions);
        return;
    }

    let controls = |ui: &mut Ui| {
        for control in row.controls {
            show_control(ui, control);
        }
    };
    if let Some(label) = row.label {
        widgets::row(ui, label, controls);
    } else {
        ui.horizontal(controls);
    }
}

fn show_control(ui: &mut Ui, control: Control) {
    match control {
        Control::Text(text) => {
            ui.weak(text);
        }
        Control::Legend(text, location) => {
            ui.colored_label(Colors::of(ui).verdict(location), text);
        }
        Control::Check(label, is_on) => {
            ui.checkbox(is_on, label);
        }
        Control::Length(name, value) => widgets::number(ui, name, value, |length| length > 0.0),
        Control::Degrees(name, value) => {
            let field = DragValue::new(value).range(0.5..=180.0).speed(0.25);
            ui.add(field.suffix("°")).accessible_name(name);
        }
        Control::Color(color) => paint::color(ui, color),
        // Beside other controls there is room only for its colour.
        Control::Paint(value) => paint::color(ui, &mut value.color),
        Control::Switch {
            choices: [first, second],
            is_first,
            why_not_first,
        } => {
            let button = Button::selectable(*is_first, first);
            let response = ui
                .add_enabled(why_not_first.is_none(), button)
                .on_disabled_hover_text(why_not_first.unwrap_or_default());
            if response.clicked() {
                *is_first = true;
            }
            ui.selectable_value(is_first, false, second);
        }
    }
}
