//! The grid under the canvas, and its labelled axes.

use eframe::egui::{Align2, Stroke, pos2};

use super::view::Pen;
use crate::editor::camera::{grid_step, nearest_multiple, round_step};
use crate::formats::number::shortest;
use crate::geom::point;

/// The multiples of `step` from `low` to `high`.
fn ticks(low: f64, high: f64, step: f64) -> impl Iterator<Item = f64> {
    let first = nearest_multiple(low, step);
    let values = (0..=((high - low) / step).min(400.0) as u32 + 1)
        .map(move |count| nearest_multiple(first + f64::from(count) * step, step));
    values.filter(move |value| (low..=high).contains(value))
}

pub fn lines(pen: &Pen) {
    let (view, rect, step) = (
        pen.view.viewport.view,
        pen.view.rect,
        grid_step(pen.view.unit()),
    );
    let stroke = |value: f64| {
        Stroke::new(
            1.0,
            if value == 0.0 {
                pen.colors.faint.gamma_multiply(0.5)
            } else {
                pen.colors.grid
            },
        )
    };
    for x in ticks(view.min.x, view.max.x, step) {
        pen.painter.vline(
            pen.view.to_screen(point(x, view.min.y)).x,
            rect.y_range(),
            stroke(x),
        );
    }
    for y in ticks(view.min.y, view.max.y, step) {
        pen.painter.hline(
            rect.x_range(),
            pen.view.to_screen(point(view.min.x, y)).y,
            stroke(y),
        );
    }
}

/// Along the bottom and the left, far enough apart for their digits.
pub fn labels(pen: &Pen) {
    let (view, rect, unit) = (pen.view.viewport.view, pen.view.rect, pen.view.unit());
    let (step, faint) = (grid_step(unit), pen.colors.faint);
    let digits = ticks(view.min.x, view.max.x, step)
        .take(3)
        .map(|x| shortest(x).len())
        .max()
        .unwrap_or(1);
    let on_grid = |wanted: f64| {
        Some(round_step(wanted.max(step)))
            .filter(|wide| (wide / step).fract() < 1e-6)
            .unwrap_or(step * 5.0)
    };
    for x in ticks(
        view.min.x,
        view.max.x,
        on_grid((digits as f64 * 7.0 + 24.0) * unit),
    ) {
        let at = pen.view.to_screen(point(x, view.min.y)).x;
        if (rect.left() + 30.0..rect.right() - 36.0).contains(&at) {
            pen.text(
                pos2(at, rect.bottom() - 2.0),
                Align2::CENTER_BOTTOM,
                &shortest(x),
                faint,
            );
        }
    }
    for y in ticks(view.min.y, view.max.y, step) {
        let at = pen.view.to_screen(point(view.min.x, y)).y;
        if (rect.top() + 24.0..rect.bottom() - 22.0).contains(&at) {
            pen.text(
                pos2(rect.left() + 5.0, at),
                Align2::LEFT_CENTER,
                &shortest(y),
                faint,
            );
        }
    }
    pen.text(
        rect.right_bottom() + [-6.0, -2.0].into(),
        Align2::RIGHT_BOTTOM,
        "x",
        pen.colors.ink,
    );
    pen.text(
        rect.left_top() + [5.0, 3.0].into(),
        Align2::LEFT_TOP,
        "y",
        pen.colors.ink,
    );
}
