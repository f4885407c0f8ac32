//! The menu bar and the context menu, both from the table of commands.

use eframe::egui::accesskit::Role;
use eframe::egui::{Button, Color32, MenuBar, RichText, ScrollArea, Ui, WidgetInfo};
use lucide_icons::Icon;

use crate::editor::commands::{Entry, Menu, table};
use crate::editor::{Action, Command, Editor};
use crate::ui::keys::keys_text;
use crate::ui::theme;

/// The menu bar.
pub fn bar(ui: &mut Ui, editor: &Editor, actions: &mut Vec<Action>) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 12.0;
        // In a low window a long menu scrolls.
        let room = ui.ctx().content_rect().height() - 48.0;
        for menu in Menu::BAR {
            ui.menu_button(menu.title(), |ui| {
                let entries = table().iter().filter(|entry| entry.menu == menu);
                ScrollArea::vertical()
                    .max_height(room)
                    .min_scrolled_height(room)
                    .show(ui, |ui| items(ui, entries.collect(), editor, actions));
            });
        }
    });
}

/// The context menu, which has only what can be done now.
pub fn context(ui: &mut Ui, editor: &Editor, actions: &mut Vec<Action>) {
    let is_wanted =
        |entry: &&Entry| entry.in_context_menu && editor.why_not(entry.command).is_none();
    let entries = table().iter().filter(is_wanted).collect();
    items(ui, entries, editor, actions);
}

fn items(ui: &mut Ui, entries: Vec<&Entry>, editor: &Editor, actions: &mut Vec<Action>) {
    let groups =
        entries.chunk_by(|a, b| (a.menu, a.submenu) == (b.menu, b.submenu) && !b.begins_group);
    for (number, group) in groups.enumerate() {
        // The recent files end the ways to open something.
        if group[0].command == Command::Save {
            submenu(ui, "Recent files", |ui| recent_files(ui, editor, actions));
        }

        let mut contents = |ui: &mut Ui| {
            for entry in group {
                item(ui, entry, editor, actions);
            }
        };
        if let Some(name) = group[0].submenu {
            submenu(ui, name, contents);
            continue;
        }
        if number > 0 {
            ui.separator();
        }
        contents(ui);
    }
}

/// Every item has room for the tick, so that the labels line up.
fn tick(is_on: bool) -> RichText {
    let tick = theme::icon(Icon::Check, 13.0);
    if is_on {
        tick
    } else {
        tick.color(Color32::TRANSPARENT)
    }
}

fn submenu(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let button = ui.menu_button((tick(false), name), contents);
    button.response.accessible_name(name);
}

fn item(ui: &mut Ui, entry: &Entry, editor: &Editor, actions: &mut Vec<Action>) {
    let document = &editor.workspace().document;
    let step = match entry.command {
        Command::Undo => document.next_undo(),
        Command::Redo => document.next_redo(),
        _ => None,
    };
    let label = match step {
        Some(step) => format!("{}: {step}", entry.label),
        None => entry.label.clone(),
    };

    let is_on = editor.is_on(entry.command);
    let why_not = editor.why_not(entry.command);
    let button = Button::new((tick(is_on == Some(true)), label.as_str()));
    let response = ui
        .add_enabled(
            why_not.is_none(),
            button.shortcut_text(keys_text(ui, entry)),
        )
        .on_disabled_hover_text(why_not.unwrap_or_default());
    response.widget_info(|| match is_on {
        Some(is_on) => WidgetInfo::selected(Role::MenuItemCheckBox, true, is_on, &label),
        None => WidgetInfo::labeled(Role::MenuItem, why_not.is_none(), &label),
    });
    if response.clicked() {
        actions.push(entry.command.into());
    }
}

fn recent_files(ui: &mut Ui, editor: &Editor, actions: &mut Vec<Action>) {
    let recent = &editor.preferences().recent;
    if recent.is_empty() {
        ui.weak("None yet");
    }
    for path in recent {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let button = ui.button(name).on_hover_text(path.to_string_lossy());
        if button.clicked() {
            actions.push(Action::Open(path.clone()));
        }
    }
}
