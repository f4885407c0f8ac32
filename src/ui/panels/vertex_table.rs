//! The selected shape's vertices, to read and to type. It follows the selection, and leads it.

use eframe::egui::{self, Button, RichText, ScrollArea, Ui, vec2};

use super::widgets;
use crate::editor::jobs::Cached;
use crate::editor::{Editor, Flag, Selection, edits};
use crate::geom::{Outline, Point, Role, VertexId, point};

const ROW: f32 = 20.0;

/// How many rows the scroll bar spans at a time. Past this, f32 could not place them.
const PAGE: usize = 100_000;

#[derive(Default)]
pub struct VertexTable {
    /// The row at which each chain begins, and then the total.
    starts: Cached<(u64, usize), Vec<usize>>,
    /// The version of the selection that the table has scrolled to.
    followed: u64,
    page: usize,
}

impl VertexTable {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, room: f32) {
        let Some(number) = editor.selection.only() else {
            return;
        };
        let Some(outline) = editor.scene().shapes()[number].geometry.stored() else {
            return;
        };
        self.starts
            .refresh_now((editor.document.revision(), number), || {
                let ends = outline.chains().iter().scan(0, |total, chain| {
                    Some(*total + chain.vertices().len()).inspect(|&end| *total = end)
                });
                [0].into_iter().chain(ends).collect()
            });
        let Some(starts) = self.starts.fresh() else {
            return;
        };
        let (total, height) = (starts[starts.len() - 1], (room - 34.0).max(5.0 * ROW));
        let mut list = ScrollArea::vertical()
            .id_salt(("vertices", number))
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true]);
        let first = editor
            .selection
            .vertices()
            .get(&number)
            .map(|ids| starts[ids[0].chain as usize] + ids[0].index as usize);
        if let Some(row) = first.filter(|_| self.followed != editor.selection.version()) {
            self.page = row / PAGE;
            list = list.vertical_scroll_offset(
                (((row % PAGE) as f32 + 0.5) * ROW - height / 2.0).max(0.0),
            );
        }
        self.page = self.page.min((total - 1) / PAGE);
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            widgets::heading(ui, "Vertices: x, y");
            if total > PAGE {
                ui.add(
                    egui::DragValue::new(&mut self.page)
                        .range(0..=(total - 1) / PAGE)
                        .prefix("page "),
                )
                .accessible_name("Page of vertices");
            }
        });
        ui.spacing_mut().item_spacing = vec2(3.0, 0.0);
        let start = self.page * PAGE;
        list.show_rows(ui, ROW, (total - start).min(PAGE), |ui, rows| {
            for row in rows.map(|row| start + row) {
                let chain = starts.partition_point(|&start| start <= row) - 1;
                let layout = egui::Layout::left_to_right(egui::Align::Center);
                ui.allocate_ui_with_layout(vec2(ui.available_width(), ROW), layout, |ui| {
                    vertex_row(
                        ui,
                        editor,
                        number,
                        VertexId::new(chain, row - starts[chain]),
                        total,
                    );
                });
            }
            widgets::follow_focus(ui);
        });
        self.followed = editor.selection.version();
    }
}

/// Its index in its chain, after the chain's number if there are several.
fn label(outline: &Outline, id: VertexId) -> String {
    match outline.chains()[id.chain as usize].role() {
        _ if outline.chains().len() == 1 => id.index.to_string(),
        Role::Point => id.chain.to_string(),
        _ => format!("{}:{}", id.chain, id.index),
    }
}

fn vertex_row(ui: &mut Ui, editor: &mut Editor, number: usize, id: VertexId, total: usize) {
    let shape = &editor.scene().shapes()[number];
    let (at, label, is_locked) = (
        shape.geometry.outline().vertex(id),
        label(shape.geometry.outline(), id),
        shape.locked,
    );
    ui.spacing_mut().button_padding = vec2(2.0, 1.0);
    let index = Button::selectable(
        editor.selection.has_vertex(number, id),
        RichText::new(&label).monospace().size(11.0),
    );
    let index = ui
        .add_sized([(total.ilog10() + 3) as f32 * 7.0 + 4.0, ROW - 2.0], index)
        .accessible_name(format!("Vertex {label}"));
    if index.clicked() && ui.input(|input| input.modifiers.shift || input.modifiers.command) {
        editor.selection.toggle_vertex(number, id);
    } else if index.clicked() {
        editor.selection.set_vertex(number, id);
        if !editor.camera.view().contains(at) {
            editor.camera.pan(at - editor.camera.view().centre());
        }
    }
    if is_locked {
        ui.disable();
    }
    let width = (ui.available_width() - 12.0) / 2.0;
    for (axis, value) in [("x", at.x), ("y", at.y)] {
        let field = egui::Id::unique(("vertex", number, id.chain, id.index, axis));
        let (response, typed) = widgets::number_field(
            ui,
            field,
            &format!("{axis} of vertex {label}"),
            value,
            width,
        );
        if response.gained_focus() && !editor.selection.has_vertex(number, id) {
            editor.selection.set_vertex(number, id);
        }
        match typed {
            Some(Ok(typed)) => place(
                editor,
                number,
                id,
                if axis == "x" {
                    point(typed, at.y)
                } else {
                    point(at.x, typed)
                },
            ),
            Some(Err(cause)) => editor.fail(format!("The vertex was not moved: {cause}.")),
            None => {}
        }
    }
}

fn place(editor: &mut Editor, number: usize, id: VertexId, to: Point) {
    let mut only = Selection::default();
    only.set_vertex(number, id);
    let vertices = edits::moving_vertices(
        editor.scene(),
        &only,
        editor.preferences.is_on(Flag::KeepJoined),
    );
    editor.change(
        "type a coordinate",
        edits::move_vertices(editor.scene(), &vertices, |_| to),
    );
}
