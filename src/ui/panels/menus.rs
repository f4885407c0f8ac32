//! The menu bar, the tool strip and the context menu, all from the table of commands.

use eframe::egui::{self, Button, Ui, vec2};
use lucide_icons::Icon;

use super::theme;
use crate::editor::command::{Entry, table};
use crate::editor::files::Sequel;
use crate::editor::{Command, Editor, Tool};

pub fn keys_text(ui: &Ui, entry: &Entry) -> String {
    let keys = entry
        .keys
        .first()
        .copied()
        .unwrap_or_default()
        .replace("Plus", "+")
        .replace("Minus", "-");
    if ui.ctx().os().is_mac() {
        keys.replace("Ctrl", "Cmd")
    } else {
        keys
    }
}

fn item(ui: &mut Ui, entry: &Entry, editor: &Editor, commands: &mut Vec<Command>) {
    let why_not = editor.why_not(entry.command);
    let label = match (
        entry.command,
        editor.document.next_undo(),
        editor.document.next_redo(),
    ) {
        (Command::Undo, Some(step), _) | (Command::Redo, _, Some(step)) => {
            format!("{}: {step}", entry.label)
        }
        _ => entry.label.clone(),
    };
    // Every item has room for the tick, so that the labels line up.
    let is_on = editor.is_on(entry.command);
    let tick = theme::icon(Icon::Check, 13.0);
    let tick = if is_on == Some(true) {
        tick
    } else {
        tick.color(egui::Color32::TRANSPARENT)
    };
    let response = ui.add_enabled(
        why_not.is_none(),
        Button::new((tick, label.as_str())).shortcut_text(keys_text(ui, entry)),
    );
    response.widget_info(|| match is_on {
        Some(is_on) => {
            egui::WidgetInfo::selected(egui::accesskit::Role::MenuItemCheckBox, true, is_on, &label)
        }
        None => {
            egui::WidgetInfo::labeled(egui::accesskit::Role::MenuItem, why_not.is_none(), &label)
        }
    });
    if response
        .on_disabled_hover_text(why_not.unwrap_or_default())
        .clicked()
    {
        commands.push(entry.command);
    }
}

fn submenu(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let gap = theme::icon(Icon::Check, 13.0).color(egui::Color32::TRANSPARENT);
    ui.menu_button((gap, name), contents)
        .response
        .accessible_name(name);
}

fn items<'a>(
    ui: &mut Ui,
    entries: impl Iterator<Item = &'a Entry>,
    editor: &Editor,
    commands: &mut Vec<Command>,
) {
    let entries: Vec<&Entry> = entries.collect();
    for (number, group) in entries
        .chunk_by(|a, b| a.menu == b.menu && !b.begins_group)
        .enumerate()
    {
        if let [_, name] = group[0].menu {
            submenu(ui, name, |ui| {
                group
                    .iter()
                    .for_each(|entry| item(ui, entry, editor, commands))
            });
            continue;
        } else if number > 0 {
            ui.separator();
        }
        group
            .iter()
            .for_each(|entry| item(ui, entry, editor, commands));
    }
}

pub fn bar(ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 12.0;
        for menu in ["File", "Edit", "Shape", "View", "Help"] {
            ui.menu_button(menu, |ui| {
                let entries = table()
                    .iter()
                    .filter(|entry| entry.menu.first() == Some(&menu));
                if menu != "File" {
                    return items(ui, entries, editor, commands);
                }
                let opening = entries
                    .clone()
                    .take_while(|entry| entry.command != Command::Save);
                items(ui, opening.clone(), editor, commands);
                recent(ui, editor);
                ui.separator();
                items(ui, entries.skip(opening.count()), editor, commands);
            });
        }
    });
}

fn recent(ui: &mut Ui, editor: &mut Editor) {
    submenu(ui, "Recent files", |ui| {
        if editor.preferences.recent.is_empty() {
            ui.weak("None yet");
        }
        for path in editor.preferences.recent.clone() {
            if ui
                .button(path.file_name().unwrap_or_default().to_string_lossy())
                .on_hover_text(path.to_string_lossy())
                .clicked()
            {
                editor.after_asking(Sequel::Open(path));
            }
        }
    });
}

/// Only what can be done now.
pub fn context(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    items(
        ui,
        table()
            .iter()
            .filter(|entry| entry.in_context && editor.why_not(entry.command).is_none()),
        editor,
        commands,
    );
}

fn tool_icon(tool: Tool) -> Icon {
    match tool {
        Tool::Select => Icon::MousePointer2,
        Tool::Lasso => Icon::Lasso,
        Tool::Polygon => Icon::Pentagon,
        Tool::Hole => Icon::SquaresSubtract,
        Tool::Line => Icon::Waypoints,
        Tool::Rectangle => Icon::Square,
        Tool::Circle => Icon::Circle,
        Tool::Point => Icon::MapPin,
        Tool::Cross => Icon::Ruler,
        Tool::Clip => Icon::Crop,
        Tool::Rays => Icon::Sun,
        Tool::Bucket => Icon::PaintBucket,
    }
}

pub fn tools(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    // In a low window the buttons close up, so that all twelve show.
    let height = ((ui.available_height() - 20.0) / 12.0 - 4.0).clamp(20.0, 30.0);
    ui.spacing_mut().button_padding.y = 0.0;
    for entry in table() {
        let Command::Tool(tool) = entry.command else {
            continue;
        };
        if entry.begins_group && tool != Tool::Select {
            ui.separator();
        }
        let button = Button::selectable(editor.tool == tool, theme::icon(tool_icon(tool), 17.0))
            .min_size(vec2(31.0, height));
        let tip = format!("{} ({})", entry.label, keys_text(ui, entry));
        commands.extend(
            ui.add(button)
                .accessible_name(&entry.label)
                .on_hover_text(tip)
                .clicked()
                .then_some(entry.command),
        );
    }
}
