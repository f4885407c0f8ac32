//! Vertex numbers, ring directions and strip wireframes.

use std::cell::Cell;

use crate::editor::{Editor, Flag};
use crate::formats::number::brief;
use crate::formats::obj::{MeshOptions, strips};
use crate::geom::construct::strip::triangles;
use crate::geom::{Outline, Point, Rect, Role, VertexId};
use crate::scene::Shape;
use crate::ui::canvas::pen::Pen;

/// How many numbers, arrows or triangles are drawn.
const MOST: usize = 1500;

/// How many of a wireframe's vertices are labelled.
const MOST_LABELS: usize = 80;

/// Draws those that are switched on: for the selection or, without one, for all.
pub fn draw(pen: &Pen, editor: &Editor) {
    let numbers = editor.preferences().is_on(Flag::VertexNumbers);
    let arrows = editor.preferences().is_on(Flag::RingDirection);
    let wireframes = editor.preferences().is_on(Flag::Wireframes);
    if !(numbers || arrows || wireframes) {
        return;
    }

    let unit = pen.view.unit();
    let drawn = Cell::new(0);
    let wanted = |bounds: Rect| {
        drawn.get() < MOST && bounds.meets(pen.seen) && bounds.extent() > 24.0 * unit
    };
    for (id, shape) in editor.scene().visible(wanted) {
        if wireframes && shape.style.width.is_some() && shape.geometry.vertex_count() <= MOST {
            wireframe(pen, shape);
        }

        let is_chosen = editor.selection().is_empty() || editor.selection().has(id);
        let Some(outline) = shape.geometry.stored() else {
            continue;
        };
        if !is_chosen || !(numbers || arrows) {
            continue;
        }
        outline.each_edge(wanted, |edge, a, b| {
            let length = a.distance(b) / unit;
            if length <= 16.0 || !pen.seen.meets(Rect::new(a, b)) {
                return;
            }
            drawn.set(drawn.get() + 1);
            if numbers {
                number(pen, outline, edge, a, b);
            }
            if arrows && length > 24.0 {
                arrow(pen, a, b);
            }
        });
    }
}

/// Numbers an edge's start, and its end too if that ends a line.
fn number(pen: &Pen, outline: &Outline, edge: VertexId, a: Point, b: Point) {
    pen.label(a, &edge.index.to_string(), pen.colors.ink);

    let chain = &outline.chains()[edge.chain as usize];
    let next = edge.index as usize + 1;
    if chain.role() == Role::Line && next == chain.edge_count() {
        pen.label(b, &next.to_string(), pen.colors.ink);
    }
}

fn arrow(pen: &Pen, a: Point, b: Point) {
    let tip = a.lerp(b, 0.62);
    let back = (a - b) / a.distance(b) * (7.0 * pen.view.unit());
    let aside = back.left() * 0.6;
    let head = [tip + back + aside, tip, tip + back - aside];
    pen.path(&head, 1.5, pen.colors.ink);
}

fn wireframe(pen: &Pen, shape: &Shape) {
    let color = pen.colors.ink.gamma_multiply(0.45);
    let gap = 64.0 * pen.view.unit();
    let mut labelled: Vec<Point> = Vec::new();

    for strip in strips(shape, MeshOptions::default()) {
        for (_, corners) in triangles(&strip).take(MOST) {
            pen.ring(&corners.map(|corner| corner.at), 0.75, color);
        }
        for vertex in &strip {
            if labelled.len() < MOST_LABELS
                && pen.seen.contains(vertex.at)
                && labelled.iter().all(|other| other.distance(vertex.at) > gap)
            {
                let text = format!("u {} v {}", brief(vertex.u, 3), brief(vertex.v, 1));
                pen.label(vertex.at, &text, pen.colors.faint);
                labelled.push(vertex.at);
            }
        }
    }
}
