//! The marks of an explanation's present step.

use eframe::egui::{Align2, Color32, Mesh, vec2};

use crate::editor::Editor;
use crate::editor::workspace::Explanation;
use crate::explain::{Mark, Tone};
use crate::ui::canvas::pen::Pen;

/// A surface narrower than this has no room for labels.
const LABELS_NEED: f32 = 400.0;

/// Draws the question, and the marks of its answer so far.
pub fn draw(pen: &Pen, editor: &Editor, explanation: &Explanation) {
    let question = &explanation.question;
    if question.method.clips() {
        pen.ring(&question.window.corners(), 1.5, pen.colors.ink);
    }

    if let Some(trace) = explanation.trace.latest() {
        // The pixels lie under all the other marks.
        let raster = editor.raster_options().viewport;
        let mut pixels = Mesh::default();
        for mark in trace.marks(explanation.step) {
            if let Mark::Pixels(span, tone) = mark {
                let color = color(pen, *tone).gamma_multiply(0.65);
                pixels.append(pen.view.span_mesh(&raster, [span], color));
            }
        }
        pen.painter.add(pixels);

        for mark in trace.marks(explanation.step) {
            draw_mark(pen, mark);
        }
    }

    for at in explanation.handles() {
        pen.hoop(at, 7.0, pen.colors.ink);
    }
}

fn color(pen: &Pen, tone: Tone) -> Color32 {
    match tone {
        Tone::Focus => pen.colors.accent,
        Tone::Faint => pen.colors.faint,
        Tone::Verdict(location) => pen.colors.verdict(location),
    }
}

fn draw_mark(pen: &Pen, mark: &Mark) {
    let width = |tone: Tone| if tone == Tone::Faint { 1.0 } else { 2.5 };
    match mark {
        Mark::Segment(a, b, tone) => pen.segment(*a, *b, width(*tone), color(pen, *tone)),
        Mark::Ring(ring, tone) => pen.ring(ring, width(*tone), color(pen, *tone)),
        Mark::Dot(at, tone) => pen.dot(*at, 4.0, color(pen, *tone)),
        Mark::Label(at, text) => {
            if pen.view.rect.width() > LABELS_NEED
                && let Some(position) = pen.place(*at)
            {
                let above = position - vec2(0.0, 7.0);
                pen.text(above, Align2::CENTER_BOTTOM, text, pen.colors.ink);
            }
        }
        Mark::Pixels(..) => {}
    }
}
