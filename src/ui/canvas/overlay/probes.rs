//! The marks of the point, clip, ray and bucket probes.

use crate::editor::{Editor, Flag};
use crate::geom::primitives::ring::ring_edges;
use crate::geom::{Location, Vector, point};
use crate::scene::ClipWindow;
use crate::ui::canvas::pen::Pen;
use crate::ui::canvas::view::Surface;
use crate::ui::theme::to_egui;

/// A rectangular window. A polygon is drawn with the pieces that it keeps.
pub fn clip_window(pen: &Pen, editor: &Editor) {
    if let Some(report) = editor.live().clipped()
        && let ClipWindow::Rect(rect) = report.window
    {
        for (a, b) in ring_edges(&rect.corners()) {
            pen.dashed(a, b, pen.colors.ink);
        }
    }
}

/// The ray from the cursor, and the edges that it crosses.
pub fn parity_ray(pen: &Pen, editor: &Editor) {
    let is_wanted = editor.preferences().is_on(Flag::ParityRay)
        && !editor.is_drawing()
        && editor.live().probe.rays.is_none();
    let Some(report) = editor.live().point() else {
        return;
    };
    if !is_wanted || report.answers.is_empty() {
        return;
    }

    let at = report.at;
    let end = point(pen.seen.max.x.max(at.x), at.y);
    pen.dashed(at, end, pen.colors.verdict(report.location));

    let mut counted = Vec::new();
    for mark in &report.marks {
        if mark.is_counted {
            pen.dot(point(mark.x, at.y), 3.5, pen.colors.ink);
            counted.push(mark.x);
        } else {
            pen.dot(point(mark.x, at.y), 2.0, pen.colors.faint);
        }
    }

    counted.sort_by(f64::total_cmp);
    let gap = 14.0 * pen.view.unit();
    let has_room = counted.windows(2).all(|pair| pair[1] - pair[0] > gap);
    if has_room && report.answers.len() == 1 {
        for (x, number) in counted.into_iter().zip(1..) {
            pen.label(point(x, at.y), &format!("{number}"), pen.colors.ink);
        }
    }
}

/// The ray probe's rays, and what stops them.
pub fn rays(pen: &Pen, editor: &Editor) {
    let Some(sighting) = editor.live().rays.latest() else {
        return;
    };
    let eye = sighting.query.eye;
    let blocked = pen.colors.verdict(Location::Boundary);
    let free = pen.colors.verdict(Location::Inside);

    for ray in &sighting.rays {
        if let Some(hit) = ray.hit {
            pen.segment(eye, hit.at, 1.0, blocked.gamma_multiply(0.8));
            pen.dot(hit.at, 2.5, blocked);
        } else {
            let far = eye + Vector::at_degrees(ray.angle) * sighting.query.reach;
            pen.segment(eye, far, 1.0, free.gamma_multiply(0.8));
        }
    }
    pen.dot(eye, 4.5, pen.colors.ink);
}

/// The bucket's seeds, and what a click would fill.
pub fn bucket(pen: &Pen, editor: &Editor) {
    let raster = &editor.live().raster;
    if let Some(spans) = raster.bucket()
        && let Some(rendering) = raster.rendering.latest()
    {
        let color = pen.colors.accent.gamma_multiply(0.4);
        let mesh = pen.view.span_mesh(&rendering.viewport, spans, color);
        pen.painter.add(mesh);
    }

    if pen.view.surface == Surface::Canvas || editor.live().probe.bucket.is_some() {
        for seed in &editor.scene().settings.seeds {
            pen.dot(seed.at, 4.0, to_egui(seed.paint.color.with_alpha(255)));
            pen.hoop(seed.at, 6.0, pen.colors.ink);
        }
    }
}
