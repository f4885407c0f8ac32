//! The readout, and the field for a typed point.

use eframe::egui::{Id, Label, RichText, TextStyle, Ui, UiBuilder, vec2};

use crate::editor::readout::{Section, coordinates, sections};
use crate::editor::{Action, Editor};
use crate::formats::number;
use crate::geom::point;
use crate::ui::theme::Colors;
use crate::ui::widgets;

/// Fixed, so that nothing beneath moves as the answers change.
const HEIGHT: f32 = 196.0;

/// Draws both. `focus` gives the field the keyboard.
pub fn show(ui: &mut Ui, editor: &Editor, actions: &mut Vec<Action>, focus: bool) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
    let mut inner = ui.new_child(UiBuilder::new().max_rect(rect));
    inner.shrink_clip_rect(rect);
    inner.spacing_mut().item_spacing.y = 2.0;

    let has_cursor = editor.workspace().cursor.is_some();
    if !has_cursor {
        inner.label(RichText::new("Move the cursor over the canvas").size(16.0));
        inner.weak(
            "to see what it is inside. P draws a polygon, X probes a segment, K clips, \
             and F1 lists every key.",
        );
        inner.add_space(8.0);
    }
    for (number, section) in sections(editor.workspace()).into_iter().enumerate() {
        let is_headline = number == 0 && has_cursor;
        show_section(&mut inner, section, if is_headline { 19.0 } else { 14.0 });
    }

    ui.horizontal(|ui| point_field(ui, editor, actions, focus));
}

fn show_section(ui: &mut Ui, section: Section, size: f32) {
    let colors = Colors::of(ui);
    let color = match section.tone {
        Some(location) => colors.verdict(location),
        None => colors.accent,
    };
    ui.horizontal(|ui| {
        let verdict = RichText::new(section.verdict.to_uppercase());
        ui.label(verdict.size(size).color(color));
        let subject = RichText::new(section.subject).size(size.min(15.0));
        ui.add(Label::new(subject.color(colors.ink)).truncate());
    });

    for line in section.lines {
        ui.add(Label::new(RichText::new(line).monospace()).wrap());
    }
    ui.add_space(7.0);
}

fn point_field(ui: &mut Ui, editor: &Editor, actions: &mut Vec<Action>, focus: bool) {
    ui.weak("Point");
    let id = Id::unique("typed point");
    if focus {
        ui.memory_mut(|memory| memory.request_focus(id));
    }

    let cursor = editor.workspace().cursor;
    let shown = cursor.map_or(String::new(), |cursor| coordinates(cursor.at));
    let field = widgets::text_field(ui, id, "Point to test", &shown, |edit| {
        edit.hint_text("type x, y (T)")
            .font(TextStyle::Monospace)
            .desired_width(f32::INFINITY)
    });
    if let Some(text) = field.entered {
        actions.push(match number::parse_several(&text) {
            Ok([x, y]) => Action::AskAt(point(x, y)),
            Err(cause) => Action::Fail(format!("The point was not taken: {cause}.")),
        });
    }
}
