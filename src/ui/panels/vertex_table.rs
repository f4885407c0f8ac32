//! The selected shape's vertices, to read and to type. It follows the selection, and leads it.

use eframe::egui::{Align, Button, DragValue, Id, Layout, RichText, ScrollArea, Ui, vec2};

use crate::editor::jobs::{Memo, Version};
use crate::editor::workspace::ShapeChange;
use crate::editor::{Action, Editor};
use crate::geom::{Outline, Role, VertexId, point};
use crate::scene::ShapeId;
use crate::ui::widgets;

const ROW: f32 = 20.0;

/// How many rows the scroll bar spans at a time. Past this, f32 could not place them.
const PAGE: usize = 100_000;

#[derive(PartialEq)]
struct RowsKey {
    revision: Version,
    shape: ShapeId,
}

/// The numbering of an outline's vertices as rows.
struct Rows {
    /// The row at which each chain begins.
    starts: Vec<usize>,
    total: usize,
}

impl Rows {
    fn new(outline: &Outline) -> Rows {
        let mut starts = Vec::new();
        let mut total = 0;
        for chain in outline.chains() {
            starts.push(total);
            total += chain.vertices().len();
        }
        Rows { starts, total }
    }

    fn row_of(&self, id: VertexId) -> usize {
        self.starts[id.chain as usize] + id.index as usize
    }

    fn vertex_at(&self, row: usize) -> VertexId {
        let chain = self.starts.partition_point(|&start| start <= row) - 1;
        VertexId::new(chain, row - self.starts[chain])
    }
}

/// Where the table is.
#[derive(Default)]
pub struct VertexTable {
    rows: Memo<RowsKey, Rows>,
    /// The version of the selection that the table has scrolled to.
    followed: Version,
    /// Whether the table gave an action in the last frame. It does not scroll to its own doing.
    has_acted: bool,
    page: usize,
    /// Where a range begins: the row that was last clicked without Shift.
    anchor: Option<VertexId>,
}

impl VertexTable {
    /// Draws the table, in `room` interface points of height, if just one shape is selected.
    pub fn show(&mut self, ui: &mut Ui, editor: &Editor, actions: &mut Vec<Action>, room: f32) {
        let selection = editor.selection();
        let follows = self.followed != selection.version() && !self.has_acted;
        self.followed = selection.version();
        self.has_acted = false;

        let Some(shape) = selection.only() else {
            return;
        };
        if follows {
            self.anchor = selection.vertices().get(&shape).map(|chosen| chosen[0]);
        }
        let Some(outline) = editor.scene()[shape].geometry.stored() else {
            return;
        };
        let revision = editor.workspace().document.revision();
        let key = RowsKey { revision, shape };
        let rows = self.rows.update(key, |_| Rows::new(outline));

        let height = (room - 34.0).max(5.0 * ROW);
        let mut list = ScrollArea::vertical()
            .id_salt(("vertices", shape))
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true]);
        if follows && let Some(chosen) = selection.vertices().get(&shape) {
            let row = rows.row_of(chosen[0]);
            let middle = ((row % PAGE) as f32 + 0.5) * ROW;
            self.page = row / PAGE;
            list = list.vertical_scroll_offset((middle - height / 2.0).max(0.0));
        }
        heading(ui, &mut self.page, (rows.total - 1) / PAGE);

        let before = actions.len();
        let start = self.page * PAGE;
        let label_width = (rows.total.ilog10() + 3) as f32 * 7.0 + 4.0;
        ui.spacing_mut().item_spacing = vec2(3.0, 0.0);
        list.show_rows(ui, ROW, (rows.total - start).min(PAGE), |ui, shown| {
            for row in shown {
                let id = rows.vertex_at(start + row);
                let size = vec2(ui.available_width(), ROW);
                ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                    let row = Row { editor, shape, id };
                    row.show_index(ui, label_width, &mut self.anchor, actions);
                    row.show_coordinates(ui, &mut self.anchor, actions);
                });
            }
            widgets::follow_focus(ui);
        });
        self.has_acted = actions.len() > before;
    }
}

fn heading(ui: &mut Ui, page: &mut usize, last_page: usize) {
    *page = last_page.min(*page);
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        widgets::heading(ui, "Vertices: x, y");
        if last_page > 0 {
            ui.add(DragValue::new(page).range(0..=last_page).prefix("page "))
                .accessible_name("Page of vertices");
        }
    });
}

/// One vertex's row.
struct Row<'a> {
    editor: &'a Editor,
    shape: ShapeId,
    id: VertexId,
}

impl Row<'_> {
    fn outline(&self) -> &Outline {
        self.editor.scene()[self.shape].geometry.outline()
    }

    fn is_selected(&self) -> bool {
        self.editor.selection().has_vertex(self.shape, self.id)
    }

    /// Its index in its chain, after the chain's number if there are several.
    fn label(&self) -> String {
        let VertexId { chain, index } = self.id;
        let chains = self.outline().chains();
        if chains.len() == 1 {
            index.to_string()
        } else if chains[chain as usize].role() == Role::Point {
            chain.to_string()
        } else {
            format!("{chain}:{index}")
        }
    }

    fn show_index(
        &self,
        ui: &mut Ui,
        width: f32,
        anchor: &mut Option<VertexId>,
        actions: &mut Vec<Action>,
    ) {
        let label = self.label();
        let text = RichText::new(&label).monospace().size(11.0);
        ui.spacing_mut().button_padding = vec2(2.0, 1.0);
        let response = ui
            .add_sized(
                [width, ROW - 2.0],
                Button::selectable(self.is_selected(), text),
            )
            .accessible_name(format!("Vertex {label}"));
        if !response.clicked() {
            return;
        }

        let modifiers = ui.input(|input| input.modifiers);
        if modifiers.shift
            && let Some(from) = *anchor
        {
            if !modifiers.command {
                actions.push(Action::SelectVertex(self.shape, self.id));
            }
            actions.push(Action::SelectVertexRange(self.shape, [from, self.id]));
            return;
        }

        *anchor = Some(self.id);
        if modifiers.command {
            actions.push(Action::ToggleVertex(self.shape, self.id));
        } else {
            actions.push(Action::SelectVertex(self.shape, self.id));
            actions.push(Action::Reveal(self.outline().vertex(self.id)));
        }
    }

    fn show_coordinates(
        &self,
        ui: &mut Ui,
        anchor: &mut Option<VertexId>,
        actions: &mut Vec<Action>,
    ) {
        if self.editor.scene()[self.shape].locked {
            ui.disable();
        }
        let at = self.outline().vertex(self.id);
        let width = (ui.available_width() - 12.0) / 2.0;

        for (axis, value) in [("x", at.x), ("y", at.y)] {
            let id = Id::unique(("vertex", self.shape, self.id, axis));
            let name = format!("{axis} of vertex {}", self.label());
            let field = widgets::number_field(ui, id, &name, value, width);
            if field.response.gained_focus() && !self.is_selected() {
                *anchor = Some(self.id);
                actions.push(Action::SelectVertex(self.shape, self.id));
            }

            let to = match field.entered {
                None => continue,
                Some(Ok(x)) if axis == "x" => point(x, at.y),
                Some(Ok(y)) => point(at.x, y),
                Some(Err(cause)) => {
                    actions.push(Action::Fail(format!("The vertex was not moved: {cause}.")));
                    continue;
                }
            };
            let change = ShapeChange::MoveVertex(self.id, to);
            actions.push(Action::ChangeShape(self.shape, change));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::outline;

    #[test]
    fn rows_run_on_from_one_ring_to_the_next() {
        let rows = Rows::new(&outline("POLYGON((0 0,9 0,9 9,0 9),(1 1,2 1,1 2))"));
        assert_eq!(rows.total, 7);
        assert_eq!(rows.vertex_at(5), VertexId::new(1, 1));
        assert_eq!(rows.row_of(VertexId::new(1, 0)), 4);
    }
}
