//! Marks that belong to the scene or to an explanation, rather than to the cursor.

use eframe::egui::{self, Align2, Stroke, vec2};

use super::view::Pen;
use crate::editor::explanation::Explanation;
use crate::editor::{Editor, Flag, Tool};
use crate::explain::{Mark, Tone};
use crate::formats::number::brief;
use crate::formats::obj::{MeshOptions, strips};
use crate::geom::strip::triangles;
use crate::geom::{Point, Rect, Role};
use crate::scene::Shape;

/// How many numbers, arrows or triangles are drawn.
const MOST: usize = 1500;

/// Vertex numbers, ring directions and strip wireframes: of the selection or, without one, of all.
pub fn structure(pen: &Pen, editor: &Editor) {
    let [numbers, arrows, wireframes] =
        [Flag::VertexNumbers, Flag::RingDirection, Flag::Wireframes]
            .map(|flag| editor.preferences.is_on(flag));
    if !(numbers || arrows || wireframes) {
        return;
    }
    let (unit, drawn) = (pen.view.unit(), std::cell::Cell::new(0));
    let wanted = |bounds: Rect| {
        drawn.get() < MOST && bounds.meets(pen.seen) && bounds.extent() > 24.0 * unit
    };
    for (number, shape) in editor.scene().visible(wanted) {
        if wireframes && shape.style.width.is_some() && shape.geometry.vertex_count() <= MOST {
            wireframe(pen, shape);
        }
        let is_chosen = editor.selection.is_empty() || editor.selection.has(number);
        let Some(outline) = shape
            .geometry
            .stored()
            .filter(|_| is_chosen && (numbers || arrows))
        else {
            continue;
        };
        outline.each_edge(wanted, |edge, a, b| {
            let (chain, length) = (&outline.chains()[edge.chain as usize], a.distance(b) / unit);
            if length > 16.0 && pen.seen.meets(Rect::new(a, b)) {
                drawn.set(drawn.get() + 1);
                let ends_a_line =
                    chain.role() == Role::Line && edge.index as usize + 1 == chain.edge_count();
                let labelled = [(a, edge.index)]
                    .into_iter()
                    .chain(ends_a_line.then_some((b, edge.index + 1)))
                    .filter(|_| numbers);
                labelled.for_each(|(at, index)| pen.label(at, &index.to_string(), pen.colors.ink));
                if arrows && length > 24.0 {
                    arrow(pen, a, b);
                }
            }
        });
    }
}

fn arrow(pen: &Pen, a: Point, b: Point) {
    let (tip, back) = (
        a.lerp(b, 0.62),
        (a - b) / a.distance(b) * (7.0 * pen.view.unit()),
    );
    pen.path(
        &[
            tip + back + back.left() * 0.6,
            tip,
            tip + back - back.left() * 0.6,
        ],
        1.5,
        pen.colors.ink,
    );
}

fn wireframe(pen: &Pen, shape: &Shape) {
    let mut labelled: Vec<Point> = Vec::new();
    for strip in strips(shape, MeshOptions::default()) {
        triangles(&strip).take(MOST).for_each(|(_, corners)| {
            pen.ring(
                &corners.map(|corner| corner.at),
                0.75,
                pen.colors.ink.gamma_multiply(0.45),
            )
        });
        for vertex in strip.iter().filter(|vertex| pen.seen.contains(vertex.at)) {
            if labelled.len() < 80
                && labelled
                    .iter()
                    .all(|other| other.distance(vertex.at) > 64.0 * pen.view.unit())
            {
                pen.label(
                    vertex.at,
                    &format!("u {} v {}", brief(vertex.u, 3), brief(vertex.v, 1)),
                    pen.colors.faint,
                );
                labelled.push(vertex.at);
            }
        }
    }
}

pub fn problems(pen: &Pen, editor: &Editor) {
    for (_, problem) in editor
        .live
        .problems
        .latest()
        .into_iter()
        .flat_map(|problems| &problems.listed)
    {
        let color = if problem.fault.is_error() {
            pen.colors.fault
        } else {
            pen.colors.faint
        };
        pen.hoop(problem.at, 8.0, color);
        if let Some(centre) = pen.place(problem.at) {
            let stroke = Stroke::new(1.5, color);
            for arm in [vec2(5.6, 5.6), vec2(5.6, -5.6)] {
                pen.painter
                    .line_segment([centre - arm, centre + arm], stroke);
            }
        }
    }
}

/// The bucket's seeds, and what a click would fill.
pub fn pixels(pen: &Pen, editor: &Editor, is_canvas: bool) {
    if let Some((spans, rendering)) = editor
        .panel
        .bucket
        .fresh()
        .zip(editor.panel.rendering.latest())
    {
        pen.painter.add(pen.view.span_mesh(
            &rendering.viewport,
            spans,
            pen.colors.kept.gamma_multiply(0.4),
        ));
    }
    if is_canvas || editor.tool == Tool::Bucket {
        for seed in &editor.scene().settings.seeds {
            pen.dot(
                seed.at,
                4.0,
                super::theme::to_egui(seed.paint.color.with_alpha(255)),
            );
            pen.hoop(seed.at, 6.0, pen.colors.ink);
        }
    }
}

pub fn explanation(pen: &Pen, editor: &Editor, explanation: &Explanation) {
    let (question, raster) = (&explanation.question, editor.raster_options().viewport);
    let color = |tone: Tone| match tone {
        Tone::Focus => pen.colors.kept,
        Tone::Faint => pen.colors.faint,
        Tone::Verdict(location) => pen.colors.verdict(location),
    };
    let width = |tone: Tone| if tone == Tone::Faint { 1.0 } else { 2.5 };
    if question.method.clips() {
        pen.ring(&question.window.corners(), 1.5, pen.colors.ink);
    }
    let marks = || {
        explanation
            .trace
            .latest()
            .into_iter()
            .flat_map(|trace| trace.marks(explanation.step))
    };
    let mut pixels = egui::Mesh::default();
    for mark in marks() {
        if let Mark::Pixels(span, tone) = mark {
            pixels.append(
                pen.view
                    .span_mesh(&raster, [span], color(*tone).gamma_multiply(0.65)),
            );
        }
    }
    pen.painter.add(pixels);
    for mark in marks() {
        match mark {
            Mark::Segment(a, b, tone) => pen.segment(*a, *b, width(*tone), color(*tone)),
            Mark::Ring(ring, tone) => pen.ring(ring, width(*tone), color(*tone)),
            Mark::Dot(at, tone) => pen.dot(*at, 4.0, color(*tone)),
            Mark::Label(at, text) if pen.view.rect.width() > 400.0 => {
                if let Some(position) = pen.place(*at) {
                    pen.text(
                        position - vec2(0.0, 7.0),
                        Align2::CENTER_BOTTOM,
                        text,
                        pen.colors.ink,
                    );
                }
            }
            Mark::Label(..) | Mark::Pixels(..) => {}
        }
    }
    explanation
        .handles()
        .for_each(|at| pen.hoop(at, 7.0, pen.colors.ink));
}
