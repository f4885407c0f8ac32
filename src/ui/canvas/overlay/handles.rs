//! The selection's handles.

use crate::editor::Editor;
use crate::editor::pointer::{Handle, Target};
use crate::ui::canvas::pen::Pen;

/// `is_hovered` says whether the mouse is over this surface.
pub fn draw(pen: &Pen, editor: &Editor, is_hovered: bool) {
    let handles = editor.workspace().handles();
    let unit = pen.view.unit();
    if !is_dragging(editor)
        && let Some(frame) = handles.transform_box(unit)
    {
        pen.ring(&frame.corners(), 1.0, pen.colors.faint.gamma_multiply(0.45));
    }

    for handle in handles.within(pen.seen, unit) {
        draw_one(pen, editor, handle, false);
    }

    // A selected vertex shows even where its neighbours are too dense for handles.
    if let Some((shape, id)) = editor.selection().only_vertex() {
        let target = Target::Vertex(shape, id);
        let at = editor.scene()[shape].geometry.outline().vertex(id);
        draw_one(pen, editor, Handle { target, at }, false);
    }
    if is_hovered && let Some(handle) = editor.hovered_handle() {
        draw_one(pen, editor, handle, true);
    }
}

fn is_dragging(editor: &Editor) -> bool {
    editor.workspace().document.is_mid_gesture() && editor.is_pressed()
}

fn draw_one(pen: &Pen, editor: &Editor, Handle { target, at }: Handle, is_hovered: bool) {
    let colors = pen.colors;
    let grow = if is_hovered { 4.0 } else { 0.0 };
    let minor = if is_hovered { colors.ink } else { colors.faint };

    match target {
        Target::Vertex(shape, id) if editor.selection().has_vertex(shape, id) => {
            pen.square(at, 8.0 + grow, colors.accent, colors.ink);
        }
        Target::Vertex(..) | Target::Radius(_) => {
            pen.square(at, 6.0 + grow, colors.canvas, colors.ink);
        }
        _ if is_dragging(editor) => {}
        Target::Midpoint(..) => pen.dot(at, 2.5 + grow / 2.0, minor),
        Target::Scale(..) => pen.square(at, 5.0 + grow, colors.faint, minor),
        Target::Rotate => pen.hoop(at, 4.5 + grow / 2.0, minor),
        Target::Body(_) => {}
    }
}
