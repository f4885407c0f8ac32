//! The list of shapes, front first. Only the rows in view are laid out.

use eframe::egui::{self, Button, RichText, ScrollArea, Sense, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use super::theme::{self, to_egui};
use super::widgets;
use crate::editor::jobs::Cached;
use crate::editor::{Command, Editor, edits};
use crate::formats::number::counted;
use crate::scene::Kind;

const ROW: f32 = 20.0;

#[derive(Default)]
pub struct ShapeList {
    query: String,
    /// The shapes that match, unless nothing is searched for.
    found: Cached<(u64, String), Option<Vec<usize>>>,
    /// The version of the selection that the list has scrolled to.
    followed: u64,
    /// The row last clicked, where a Shift+click range begins.
    anchor: usize,
    /// The shapes that a click chose in this frame, and whether they join or leave the selection.
    chosen: Option<(Vec<usize>, bool)>,
    /// The shape whose row was dropped in this frame, and how many shapes were behind that place.
    dropped: Option<(usize, usize)>,
}

/// The shape whose row is being dragged.
struct Dragged(usize);

impl ShapeList {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
        let total = editor.scene().shapes().len();
        let search = TextEdit::singleline(&mut self.query)
            .hint_text(format!("Search {}", counted(total, "shape")));
        ui.add(search.desired_width(f32::INFINITY))
            .accessible_name("Search shapes");
        let query = self.query.trim().to_lowercase();
        // Names do not change in the middle of a drag, so this keys on the committed state.
        self.found
            .refresh_now((editor.document.state(), query.clone()), || {
                let matches =
                    |&number: &usize| editor.scene().label(number).to_lowercase().contains(&query);
                (!query.is_empty()).then(|| (0..total).rev().filter(matches).collect())
            });
        let found = self.found.fresh().and_then(Option::as_deref);
        let (count, shape_at) = (found.map_or(total, <[usize]>::len), |row: usize| {
            found.map_or(total - 1 - row, |found| found[row])
        });
        if count == 0 {
            ui.weak(if total == 0 {
                "Draw with P, R, C or L, paste geometry, or drop a file here."
            } else {
                "No shape has that name."
            });
        }
        ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
        ui.add_space(4.0);
        let mut list = ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0);
        if let Some(only) = editor
            .selection
            .only()
            .filter(|_| self.followed != editor.selection.version() && found.is_none())
        {
            list = list.vertical_scroll_offset(
                (((total - 1 - only) as f32 + 0.5) * ROW - ui.available_height() / 2.0).max(0.0),
            );
        }
        list.show_rows(ui, ROW, count, |ui, rows| {
            for row in rows {
                let response = shape_row(ui, editor, shape_at(row));
                let modifiers = ui.input(|input| input.modifiers);
                if response.double_clicked() {
                    commands.push(Command::Rename);
                } else if response.clicked() && modifiers.shift {
                    let rows = row.min(self.anchor)..=row.max(self.anchor).min(count - 1);
                    self.chosen = Some((rows.map(shape_at).collect(), false));
                } else if response.clicked() {
                    self.chosen = Some((vec![shape_at(row)], modifiers.command));
                    self.anchor = row;
                }
                self.dropped = self.dropped.or(drop_place(ui, shape_at(row), &response));
            }
            widgets::follow_focus(ui);
        });
        self.followed = editor.selection.version();
    }

    /// Comes after all drawing, which is of the order that the live results describe.
    pub fn restack(&mut self, editor: &mut Editor) {
        let Some((dragged, behind)) = self.dropped.take() else {
            return;
        };
        if dragged >= editor.scene().shapes().len() {
            return;
        }
        if !editor.selection.has(dragged) {
            editor.selection.set([dragged]);
        }
        editor.move_selection_to(
            behind
                - editor
                    .selection
                    .shapes()
                    .filter(|&selected| selected < behind)
                    .count(),
        );
    }

    /// Comes after the inspector, whose fields first give their text to the shape that it was typed for.
    pub fn select(&mut self, editor: &mut Editor) {
        match self.chosen.take() {
            Some((shapes, true)) => shapes
                .into_iter()
                .for_each(|shape| editor.selection.toggle(shape)),
            Some((shapes, false)) => editor.selection.set(shapes),
            None => return,
        }
        self.followed = editor.selection.version();
    }
}

fn shape_row(ui: &mut Ui, editor: &mut Editor, number: usize) -> egui::Response {
    let (shape, label) = (
        editor.scene().shapes()[number].clone(),
        editor.scene().label(number).into_owned(),
    );
    let icon = match shape.kind() {
        Kind::Polygon => Icon::Pentagon,
        Kind::Line => Icon::Waypoints,
        Kind::Point => Icon::MapPin,
        Kind::Circle => Icon::Circle,
    };
    let row = ui.allocate_ui_with_layout(
        vec2(ui.available_width(), ROW),
        egui::Layout::left_to_right(egui::Align::Center),
        |ui| {
            let name = if shape.hidden {
                RichText::new(&label).weak()
            } else {
                RichText::new(&label)
            };
            let contents = (
                theme::icon(icon, 13.0).color(to_egui(
                    theme::Colors::of(ui).legible(shape.style.fill.color.with_alpha(255)),
                )),
                name,
            );
            let button = Button::selectable(editor.selection.has(number), contents)
                .right_text("")
                .truncate()
                .sense(Sense::click_and_drag());
            let response = ui
                .add_sized(vec2(ui.available_width() - 54.0, ROW), button)
                .accessible_name(&label);
            let (eye, seeing) = if shape.hidden {
                (Icon::EyeOff, "Show")
            } else {
                (Icon::Eye, "Hide")
            };
            let (lock, locking) = if shape.locked {
                (Icon::Lock, "Unlock")
            } else {
                (Icon::LockOpen, "Lock")
            };
            let mut toggle = |icon, verb: &str, is_set: bool| {
                ui.set_opacity(if is_set { 1.0 } else { 0.45 });
                widgets::icon_button(ui, icon, &format!("{verb} {label}")).clicked()
            };
            let (hides, locks) = (
                toggle(eye, seeing, shape.hidden),
                toggle(lock, locking, shape.locked),
            );
            if hides || locks {
                let changes = edits::shapes(editor.scene(), [number], |shape| {
                    (shape.hidden, shape.locked) = (shape.hidden != hides, shape.locked != locks)
                });
                editor.change(
                    if hides {
                        "hide or show"
                    } else {
                        "lock or unlock"
                    },
                    changes,
                );
            }
            response
        },
    );
    row.inner
}

/// Dragging a row moves its shape, with the rest of the selection, in front of or behind another.
fn drop_place(ui: &Ui, number: usize, row: &egui::Response) -> Option<(usize, usize)> {
    row.dnd_set_drag_payload(Dragged(number));
    row.dnd_hover_payload::<Dragged>()?;
    let in_front = ui.input(|input| input.pointer.interact_pos())?.y < row.rect.center().y;
    ui.painter().hline(
        row.rect.x_range(),
        if in_front {
            row.rect.top()
        } else {
            row.rect.bottom()
        },
        (2.0, ui.visuals().strong_text_color()),
    );
    Some((
        row.dnd_release_payload::<Dragged>()?.0,
        number + usize::from(in_front),
    ))
}
