//! The sheet of keys and gestures.

use eframe::egui::{self, Context, Grid, RichText, ScrollArea, Ui};

use super::menus::keys_text;
use super::widgets;
use crate::editor::Command;
use crate::editor::command::table;

const GESTURES: [(&str, &str); 12] = [
    ("Wheel, pinch", "Zoom about the cursor"),
    ("Middle drag", "Pan; also Space+drag"),
    ("Click", "Select, or add a vertex"),
    ("Drag", "Move, box, or draw freehand"),
    ("Double click", "Insert on an edge, or finish"),
    ("Right click", "Finish, or open the menu"),
    ("Shift+click", "Add to the selection"),
    ("Alt+click", "Reach the shape beneath"),
    ("Shift", "Hold angles to 15°"),
    ("Ctrl", "Flip snapping"),
    ("Arrows", "Nudge, or step; Shift for ten"),
    ("Tab", "Go to the next control"),
];

fn section(ui: &mut Ui, title: &str, rows: impl Iterator<Item = (String, String)>) {
    widgets::heading(ui, title);
    Grid::new(title)
        .min_col_width(88.0)
        .spacing([8.0, 1.0])
        .show(ui, |ui| {
            for (keys, label) in rows {
                ui.label(RichText::new(keys).monospace().strong());
                ui.label(label.trim_end_matches('…'));
                ui.end_row();
            }
        });
    ui.add_space(8.0);
}

fn menu(ui: &mut Ui, title: &str, name: Option<&str>) {
    let entries = table()
        .iter()
        .filter(|entry| entry.menu.first().copied() == name && !entry.keys.is_empty());
    let rows: Vec<_> = entries
        .filter(|entry| !matches!(entry.command, Command::Nudge(..)))
        .map(|entry| (keys_text(ui, entry), entry.label.clone()))
        .collect();
    section(ui, title, rows.into_iter());
}

pub fn show(context: &Context, open: &mut bool) {
    if !*open {
        return;
    }
    let modal = widgets::modal(context, egui::Id::unique("help")).show(context, |ui| {
        widgets::title(ui, "Keys and gestures");
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let room = context.content_rect().size() - egui::vec2(80.0, 140.0);
        ui.set_width(room.x.min(900.0));
        ScrollArea::both()
            .max_width(room.x)
            .max_height(room.y)
            .min_scrolled_height(room.y)
            .show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    ui.spacing_mut().item_spacing.x = 28.0;
                    ui.vertical(|ui| {
                        menu(ui, "Tools", Some("Tools"));
                        section(
                            ui,
                            "Mouse",
                            GESTURES
                                .into_iter()
                                .map(|(keys, label)| (keys.to_owned(), label.to_owned())),
                        );
                    });
                    for column in [&["File", "Edit", "Help"][..], &["Shape", "View", ""]] {
                        ui.vertical(|ui| {
                            for &name in column {
                                menu(
                                    ui,
                                    if name.is_empty() { "In a tool" } else { name },
                                    Some(name).filter(|name| !name.is_empty()),
                                );
                            }
                        });
                    }
                });
            });
        ui.button("Close").clicked()
    });
    *open = !modal.inner && !modal.should_close();
}
