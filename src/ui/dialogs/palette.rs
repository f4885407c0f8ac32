//! The command palette.

use eframe::egui::{
    Align2, Button, Context, Id, Key, Modal, Modifiers, Response, RichText, ScrollArea, TextEdit,
    Ui, vec2,
};

use crate::editor::commands::{Entry, Menu, table};
use crate::editor::{Action, Command, Editor};
use crate::ui::keys::keys_text;
use crate::ui::widgets;

/// What has been typed, and which match Enter would run.
#[derive(Default)]
pub struct Palette {
    query: String,
    chosen: usize,
}

impl Palette {
    /// Draws the palette, and returns whether it is to close.
    pub fn show(&mut self, context: &Context, editor: &Editor, actions: &mut Vec<Action>) -> bool {
        let id = Id::unique("palette");
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 60.0));
        let modal = widgets::modal(context, id).area(area);
        let shown = modal.show(context, |ui| self.contents(ui, editor));

        if let Some(command) = shown.inner {
            actions.push(command.into());
        }
        shown.inner.is_some() || shown.should_close()
    }

    fn contents(&mut self, ui: &mut Ui, editor: &Editor) -> Option<Command> {
        ui.set_width(420.0);
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let field = TextEdit::singleline(&mut self.query)
            .hint_text("Type a command")
            .desired_width(f32::INFINITY);
        let field = ui.add(field).accessible_name("Command");
        field.request_focus();

        let found = search(&self.query);
        if field.changed() {
            self.chosen = 0;
        } else if down {
            self.chosen += 1;
        } else if up {
            self.chosen = self.chosen.saturating_sub(1);
        }
        self.chosen = self.chosen.min(found.len().saturating_sub(1));

        let mut picked = None;
        let list = ScrollArea::vertical()
            .max_height(320.0)
            .min_scrolled_height(320.0)
            .auto_shrink([false, true]);
        list.show(ui, |ui| {
            for (number, entry) in found.iter().enumerate() {
                let is_chosen = number == self.chosen;
                let response = row(ui, editor, entry, is_chosen);
                if is_chosen && (up || down) {
                    response.scroll_to_me(None);
                }
                if response.clicked() || (is_chosen && enter) {
                    picked = Some(entry.command);
                }
            }
        });

        let remark = match found.get(self.chosen) {
            Some(entry) => editor.why_not(entry.command),
            None => Some("No command matches."),
        };
        if let Some(remark) = remark {
            ui.weak(remark);
        }
        picked
    }
}

/// With its submenu, which its label alone may need.
fn full_label(entry: &Entry) -> String {
    match entry.submenu {
        Some(submenu) => format!("{submenu}: {}", entry.label),
        None if entry.menu == Menu::Tools => format!("Tool: {}", entry.label),
        None => entry.label.clone(),
    }
}

/// The commands that have every word of the query. Those that begin with it come first.
fn search(query: &str) -> Vec<&'static Entry> {
    let query = query.to_lowercase();
    let mut found = Vec::new();
    for entry in table() {
        let label = full_label(entry).to_lowercase();
        if entry.menu != Menu::Keys && query.split_whitespace().all(|word| label.contains(word)) {
            found.push(entry);
        }
    }
    found.sort_by_key(|entry| !entry.label.to_lowercase().starts_with(&query));
    found
}

fn row(ui: &mut Ui, editor: &Editor, entry: &Entry, is_chosen: bool) -> Response {
    let mut label = RichText::new(full_label(entry));
    if editor.why_not(entry.command).is_some() {
        label = label.weak();
    }
    let button = Button::selectable(is_chosen, label)
        .shortcut_text(keys_text(ui, entry))
        .min_size(vec2(ui.available_width(), 22.0));
    ui.add(button)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_match_in_any_order_and_any_case() {
        assert_eq!(search("LEFT mirror")[0].command, Command::MirrorX);
    }

    #[test]
    fn a_label_that_begins_with_the_query_comes_first() {
        assert_eq!(search("re")[0].command, Command::Redo);
    }
}
