//! A shape's properties, as keys and values.

use eframe::egui::{Button, Id, RichText, Sense, Ui, vec2};
use lucide_icons::Icon;
use serde_json::Value;

use crate::editor::Action;
use crate::editor::workspace::ShapeChange;
use crate::scene::{Shape, ShapeId};
use crate::ui::widgets;

const ROW: f32 = 20.0;

/// A row for each property, and a field to add one.
pub fn show(ui: &mut Ui, id: ShapeId, shape: &Shape, actions: &mut Vec<Action>) {
    for (key, value) in shape.properties.iter() {
        let in_view = ui.clip_rect().y_range().expand(40.0);
        if !in_view.contains(ui.cursor().top()) {
            ui.allocate_space(vec2(ui.available_width(), ROW));
            continue;
        }
        let field = ui.scope_id().with((id, key));
        if let Some(change) = ui.horizontal(|ui| row(ui, field, key, value)).inner {
            actions.push(Action::ChangeShape(id, change));
        }
    }

    let field = ui.scope_id().with(("new property", id));
    let field = widgets::text_field(ui, field, "New property", "", |edit| {
        edit.hint_text("Add: key = value")
            .desired_width(f32::INFINITY)
    });
    if let Some(text) = field.entered
        && !text.trim().is_empty()
    {
        let (key, value) = text.split_once(['=', ':']).unwrap_or((&text, ""));
        let value = parsed(value.trim().to_owned());
        let change = ShapeChange::SetProperty(key.trim().to_owned(), Some(value));
        actions.push(Action::ChangeShape(id, change));
    }
}

fn row(ui: &mut Ui, id: Id, key: &str, value: &Value) -> Option<ShapeChange> {
    let room = ui.available_width();
    let label = Button::new(RichText::new(key).weak())
        .frame(false)
        .right_text("")
        .truncate()
        .sense(Sense::hover());
    ui.add_sized([room * 0.36, ROW], label);

    let shown = match value {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let field = widgets::text_field(ui, id, key, &shown, |edit| {
        edit.desired_width(room * 0.64 - 44.0)
    });
    if widgets::icon_button(ui, Icon::X, &format!("Remove {key}")).clicked() {
        return Some(ShapeChange::SetProperty(key.to_owned(), None));
    }

    let value = retyped(value, field.entered?);
    Some(ShapeChange::SetProperty(key.to_owned(), Some(value)))
}

/// Text stays text, so that a code such as 007 or 1e3 does not turn into a number.
fn retyped(old: &Value, text: String) -> Value {
    if old.as_str().is_some_and(|old| !old.is_empty()) {
        Value::String(text)
    } else {
        parsed(text)
    }
}

/// JSON if it is that, and otherwise text.
fn parsed(text: String) -> Value {
    serde_json::from_str(&text).unwrap_or(Value::String(text))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn text_stays_text_and_a_number_stays_a_number() {
        assert_eq!(retyped(&json!("007"), "12".to_owned()), json!("12"));
        assert_eq!(retyped(&json!(7), "12".to_owned()), json!(12));
    }
}
