//! The command palette.

use eframe::egui::{self, Button, Context, Key, Modal, Modifiers, ScrollArea, TextEdit, vec2};

use super::menus::keys_text;
use super::widgets;
use crate::editor::command::{Entry, table};
use crate::editor::{Command, Editor};

#[derive(Default)]
pub struct Palette {
    query: String,
    chosen: usize,
}

/// With its submenu, which its label alone may need.
fn full_label(entry: &Entry) -> String {
    match entry.menu {
        [_, submenu] => format!("{submenu}: {}", entry.label),
        ["Tools"] => format!("Tool: {}", entry.label),
        _ => entry.label.clone(),
    }
}

pub fn show(
    context: &Context,
    open: &mut Option<Palette>,
    editor: &Editor,
    commands: &mut Vec<Command>,
) {
    let Some(palette) = open else { return };
    let id = egui::Id::unique("palette");
    let modal = widgets::modal(context, id)
        .area(Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, vec2(0.0, 60.0)))
        .show(context, |ui| {
            ui.set_width(420.0);
            let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
                .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
            let field = TextEdit::singleline(&mut palette.query)
                .hint_text("Type a command")
                .desired_width(f32::INFINITY);
            let field = ui.add(field).accessible_name("Command");
            field.request_focus();
            let query = palette.query.to_lowercase();
            let matches = |entry: &&Entry| {
                !entry.menu.is_empty()
                    && query
                        .split_whitespace()
                        .all(|word| full_label(entry).to_lowercase().contains(word))
            };
            let mut found: Vec<&Entry> = table().iter().filter(matches).collect();
            found.sort_by_key(|entry| !entry.label.to_lowercase().starts_with(&query));
            palette.chosen = if field.changed() {
                0
            } else {
                (palette.chosen + usize::from(down)).saturating_sub(up.into())
            };
            palette.chosen = palette.chosen.min(found.len().saturating_sub(1));
            let mut picked = found
                .get(palette.chosen)
                .filter(|_| enter)
                .map(|entry| entry.command);
            ScrollArea::vertical()
                .max_height(320.0)
                .min_scrolled_height(320.0)
                .auto_shrink([false, true])
                .show(ui, |ui| {
                    for (number, entry) in found.iter().enumerate() {
                        let why_not = editor.why_not(entry.command);
                        let label = egui::RichText::new(full_label(entry));
                        let row = Button::selectable(
                            number == palette.chosen,
                            if why_not.is_some() {
                                label.weak()
                            } else {
                                label
                            },
                        );
                        let row = ui.add(
                            row.shortcut_text(keys_text(ui, entry))
                                .min_size(vec2(ui.available_width(), 22.0)),
                        );
                        if number == palette.chosen && (up || down) {
                            row.scroll_to_me(None);
                        }
                        picked = picked.or(row.clicked().then_some(entry.command));
                    }
                });
            match found
                .get(palette.chosen)
                .map(|entry| editor.why_not(entry.command))
            {
                None => _ = ui.weak("No command matches."),
                Some(why_not) => {
                    if let Some(why) = why_not {
                        ui.weak(why);
                    }
                }
            }
            picked
        });
    commands.extend(modal.inner);
    if modal.inner.is_some() || modal.should_close() {
        *open = None;
    }
}
