//! The grid under the canvas, and its labelled axes.

use eframe::egui::{Align2, Stroke, pos2, vec2};

use super::pen::Pen;
use crate::editor::view::grid_step;
use crate::formats::number::shortest;
use crate::geom::point;
use crate::ops::rounding::{nearest_multiple, round_step};

/// The multiples of `step` from `low` to `high`.
fn ticks(low: f64, high: f64, step: f64) -> impl Iterator<Item = f64> {
    let first = nearest_multiple(low, step);
    let count = ((high - low) / step).min(400.0) as u32 + 1;
    let values = (0..=count).map(move |n| nearest_multiple(first + f64::from(n) * step, step));
    values.filter(move |value| (low..=high).contains(value))
}

/// The grid's lines, with the two axes stronger.
pub fn lines(pen: &Pen) {
    let view = pen.view.viewport.view;
    let rect = pen.view.rect;
    let step = grid_step(pen.view.unit());
    let axis = Stroke::new(1.0, pen.colors.faint.gamma_multiply(0.5));
    let plain = Stroke::new(1.0, pen.colors.grid);
    let stroke = |value: f64| if value == 0.0 { axis } else { plain };

    for x in ticks(view.min.x, view.max.x, step) {
        let at = pen.view.to_screen(point(x, view.min.y)).x;
        pen.painter.vline(at, rect.y_range(), stroke(x));
    }
    for y in ticks(view.min.y, view.max.y, step) {
        let at = pen.view.to_screen(point(view.min.x, y)).y;
        pen.painter.hline(rect.x_range(), at, stroke(y));
    }
}

/// The least round multiple of the grid's `step` that leaves `room` for a label.
fn label_step(step: f64, room: f64) -> f64 {
    let wide = round_step(room.max(step));
    if (wide / step).fract() < 1e-6 {
        wide
    } else {
        step * 5.0
    }
}

/// Coordinates along the bottom and the left, far enough apart for their digits.
pub fn labels(pen: &Pen) {
    let view = pen.view.viewport.view;
    let rect = pen.view.rect;
    let step = grid_step(pen.view.unit());
    let faint = pen.colors.faint;

    let first_few = ticks(view.min.x, view.max.x, step).take(3);
    let digits = first_few.map(|x| shortest(x).len()).max().unwrap_or(1);
    let room = (digits as f64 * 7.0 + 24.0) * pen.view.unit();
    for x in ticks(view.min.x, view.max.x, label_step(step, room)) {
        let at = pen.view.to_screen(point(x, view.min.y)).x;
        if (rect.left() + 30.0..rect.right() - 36.0).contains(&at) {
            let place = pos2(at, rect.bottom() - 2.0);
            pen.text(place, Align2::CENTER_BOTTOM, &shortest(x), faint);
        }
    }

    for y in ticks(view.min.y, view.max.y, step) {
        let at = pen.view.to_screen(point(view.min.x, y)).y;
        if (rect.top() + 24.0..rect.bottom() - 22.0).contains(&at) {
            let place = pos2(rect.left() + 5.0, at);
            pen.text(place, Align2::LEFT_CENTER, &shortest(y), faint);
        }
    }

    let x_place = rect.right_bottom() + vec2(-6.0, -2.0);
    let y_place = rect.left_top() + vec2(5.0, 3.0);
    pen.text(x_place, Align2::RIGHT_BOTTOM, "x", pen.colors.ink);
    pen.text(y_place, Align2::LEFT_TOP, "y", pen.colors.ink);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_the_round_decimals_within_the_range() {
        let found: Vec<f64> = ticks(0.04, 0.41, 0.1).collect();
        assert_eq!(found, [0.1, 0.2, 0.3, 0.4]);
    }
}
