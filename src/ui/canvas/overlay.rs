//! What follows the cursor, drawn over the canvas and the raster panel alike.

use eframe::egui::{Align2, Color32, vec2};

use super::canvas::part_width;
use super::marks;
use super::theme::to_egui;
use super::view::{Pen, Surface};
use crate::editor::handles::{Handle, Target};
use crate::editor::snap::SnapKind;
use crate::editor::tools::Gesture;
use crate::editor::{Editor, Flag, Tool};
use crate::geom::{Location, Point, Vector, point, vector};
use crate::probe::line::LineReport;
use crate::scene::{ClipWindow, Geometry};

/// How many split points of the scene's lines are marked.
const SCENE_MARKS: usize = 600;

/// `is_hovered` says whether the mouse is over this surface.
pub fn draw(pen: &Pen, editor: &Editor, is_hovered: bool) {
    let is_canvas = pen.view.surface == Surface::Canvas;
    if is_canvas {
        scene_lines(pen, editor);
        marks::structure(pen, editor);
        marks::problems(pen, editor);
    }
    window(pen, editor);
    marks::pixels(pen, editor, is_canvas);
    if let Some(explanation) = &editor.explanation {
        marks::explanation(pen, editor, explanation);
    } else if is_canvas || editor.swapped {
        parity_ray(pen, editor);
        rays(pen, editor);
    }
    drawing(pen, editor);
    if editor.tool == Tool::Select && (is_canvas || editor.swapped) {
        handles(pen, editor, is_hovered);
    }
    cursor(pen, editor, is_hovered);
}

fn line_marks(pen: &Pen, report: &LineReport, most: usize) -> usize {
    report
        .splits
        .kept
        .iter()
        .take(most)
        .for_each(|&at| pen.dot(at, 3.0, pen.colors.verdict(Location::Boundary)));
    report
        .meetings
        .kept
        .iter()
        .take(most)
        .for_each(|&at| pen.hoop(at, 4.5, pen.colors.ink));
    // A part too short to see still decides the verdict, so it gets a ring of its colour.
    let is_tiny = |ends: &[Point; 2]| ends[0].distance(ends[1]) < 2.0 * pen.view.unit();
    let tiny = report
        .stretches
        .iter()
        .take(most)
        .filter(|stretch| stretch.segments.len() == 1 && is_tiny(&stretch.ends));
    tiny.for_each(|stretch| pen.hoop(stretch.ends[0], 6.5, pen.colors.verdict(stretch.location)));
    report.splits.kept.len() + report.meetings.kept.len() + 1
}

fn scene_lines(pen: &Pen, editor: &Editor) {
    let mut left = SCENE_MARKS;
    for (number, report) in editor.live.lines.fresh().into_iter().flatten() {
        if editor.scene().shapes()[*number]
            .geometry
            .bounds()
            .meets(pen.seen)
        {
            left = left.saturating_sub(line_marks(pen, report, left));
        }
        if left == 0 {
            return;
        }
    }
}

fn window(pen: &Pen, editor: &Editor) {
    if let Some((ClipWindow::Rect(rect), _)) = editor
        .live
        .clip
        .latest()
        .filter(|_| editor.explanation.is_none())
    {
        let corners = rect.corners();
        (0..4).for_each(|side| pen.dashed(corners[side], corners[(side + 1) % 4], pen.colors.ink));
        if matches!(editor.gesture, Gesture::Clip(_)) {
            corners
                .into_iter()
                .for_each(|corner| pen.square(corner, 7.0, pen.colors.canvas, pen.colors.ink));
        }
    }
}

fn parity_ray(pen: &Pen, editor: &Editor) {
    let is_wanted = editor.preferences.is_on(Flag::ParityRay)
        && !editor.is_drawing()
        && editor.tool != Tool::Rays;
    let Some(report) = editor
        .live
        .point
        .fresh()
        .filter(|report| is_wanted && !report.answers.is_empty())
    else {
        return;
    };
    let (at, color) = (report.at, pen.colors.verdict(report.location));
    pen.dashed(at, point(pen.seen.max.x.max(at.x), at.y), color);
    let mut counted: Vec<f64> = Vec::new();
    for mark in &report.marks {
        pen.dot(
            point(mark.x, at.y),
            if mark.answers { 3.5 } else { 2.0 },
            if mark.answers {
                pen.colors.ink
            } else {
                pen.colors.faint
            },
        );
        counted.extend(mark.answers.then_some(mark.x));
    }
    counted.sort_by(f64::total_cmp);
    let has_room = counted
        .windows(2)
        .all(|pair| pair[1] - pair[0] > 14.0 * pen.view.unit());
    if has_room && report.answers.len() == 1 {
        counted.into_iter().zip(1..).for_each(|(x, number)| {
            pen.label(point(x, at.y), &format!("{number}"), pen.colors.ink)
        });
    }
}

fn rays(pen: &Pen, editor: &Editor) {
    let Some(sighting) = editor.live.rays.latest() else {
        return;
    };
    for &(angle, hit) in &sighting.rays {
        let far = sighting.eye + Vector::at_degrees(angle) * sighting.reach;
        let color = pen.colors.verdict(if hit.is_some() {
            Location::Boundary
        } else {
            Location::Inside
        });
        pen.segment(
            sighting.eye,
            hit.map_or(far, |hit| hit.at),
            1.0,
            color.gamma_multiply(0.8),
        );
        if let Some(hit) = hit {
            pen.dot(hit.at, 2.5, color);
        }
    }
    pen.dot(sighting.eye, 4.5, pen.colors.ink);
}

/// The shape, line, box or lasso in progress.
fn drawing(pen: &Pen, editor: &Editor) {
    let color = to_egui(editor.next_style().edge_color());
    match &editor.gesture {
        Gesture::Select(grab) if grab.outline.len() > 1 => {
            pen.ring(&grab.outline, 1.5, pen.colors.kept)
        }
        Gesture::Draw(draft) if editor.tool != Tool::Line => {
            let (placed, cursor) = (draft.vertices(), editor.cursor.map(|cursor| cursor.at));
            pen.path(&placed, 1.75, color);
            pen.segment(
                placed[placed.len() - 1],
                placed[0],
                1.0,
                color.gamma_multiply(0.6),
            );
            if let Some(at) = cursor {
                [placed[0], placed[placed.len() - 1]]
                    .into_iter()
                    .for_each(|end| pen.dashed(end, at, pen.colors.ink));
            }
        }
        Gesture::Figure(_) => match editor.live.draft.as_ref().map(|draft| &*draft.geometry) {
            Some(Geometry::Circle(circle)) => pen.ring(
                &std::array::from_fn::<_, 120, _>(|n| circle.at_degrees(n as f64 * 3.0)),
                1.75,
                color,
            ),
            Some(geometry) => pen.path(geometry.outline().chains()[0].points(), 1.75, color),
            None => {}
        },
        _ => {}
    }
    if let Some(active) = editor
        .live
        .line
        .fresh()
        .and_then(Option::as_ref)
        .filter(|active| active.shape.is_none() || editor.live.lines.is_behind())
    {
        let (chains, stroke) = (active.line.outline().chains(), |location| {
            (part_width(location) + 0.5, pen.colors.verdict(location))
        });
        chains.iter().for_each(|chain| {
            pen.path(
                chain.points(),
                stroke(Location::Outside).0,
                stroke(Location::Outside).1,
            )
        });
        for stretch in active.report.stretches.iter().take(4000) {
            let inner =
                &chains[stretch.chain].points()[stretch.segments.start + 1..stretch.segments.end];
            let (width, color) = stroke(stretch.location);
            pen.path(
                &[&stretch.ends[..1], inner, &stretch.ends[1..]].concat(),
                width,
                color,
            );
        }
        line_marks(pen, &active.report, usize::MAX);
    }
    match &editor.gesture {
        Gesture::Draw(draft) if !editor.is_pressed() => draft
            .vertices()
            .into_iter()
            .for_each(|at| pen.square(at, 6.0, pen.colors.canvas, pen.colors.ink)),
        Gesture::Anchor(spot) | Gesture::Figure(spot) => pen.dot(spot.at, 4.0, pen.colors.ink),
        _ => {}
    }
}

fn handles(pen: &Pen, editor: &Editor, is_hovered: bool) {
    let (ink, paper, faint, unit) = (
        pen.colors.ink,
        pen.colors.canvas,
        pen.colors.faint,
        pen.view.unit(),
    );
    let is_dragging = editor.document.is_mid_gesture() && editor.is_pressed();
    if let Some(frame) = editor.transform_box(unit).filter(|_| !is_dragging) {
        pen.ring(&frame.corners(), 1.0, faint.gamma_multiply(0.45));
    }
    let draw = |handle: Handle, grow: f32, rim: Color32| match handle.target {
        Target::Vertex(shape, id) if editor.selection.has_vertex(shape, id) => {
            pen.square(handle.at, 8.0 + grow, pen.colors.kept, rim)
        }
        Target::Vertex(..) | Target::Radius(_) => pen.square(handle.at, 6.0 + grow, paper, rim),
        _ if is_dragging => {}
        Target::Midpoint(..) => pen.dot(
            handle.at,
            2.5 + grow / 2.0,
            if grow > 0.0 { rim } else { faint },
        ),
        Target::Scale(..) => pen.square(
            handle.at,
            5.0 + grow,
            faint,
            if grow > 0.0 { rim } else { faint },
        ),
        Target::Rotate => pen.hoop(
            handle.at,
            4.5 + grow / 2.0,
            if grow > 0.0 { rim } else { faint },
        ),
        Target::Body(_) => {}
    };
    editor
        .handles(pen.seen, unit)
        .into_iter()
        .for_each(|handle| draw(handle, 0.0, ink));
    // A selected vertex shows even where its neighbours are too dense for handles.
    if let Some((shape, id)) = editor.selection.only_vertex() {
        draw(
            Handle {
                target: Target::Vertex(shape, id),
                at: editor.scene().shapes()[shape].geometry.outline().vertex(id),
            },
            0.0,
            ink,
        );
    }
    if let Some(handle) = editor.live.target.filter(|_| is_hovered) {
        draw(handle, 4.0, ink);
    }
}

fn cursor(pen: &Pen, editor: &Editor, is_hovered: bool) {
    let Some((spot, report)) = editor
        .cursor
        .zip(editor.live.point.fresh())
        .filter(|_| editor.explanation.is_none())
    else {
        return;
    };
    let (color, reach) = (pen.colors.verdict(report.location), 7.0 * pen.view.unit());
    let around = |corners: &[(f64, f64)]| {
        corners
            .iter()
            .map(|&(x, y)| spot.at + vector(x, y) * reach)
            .collect::<Vec<_>>()
    };
    pen.dot(spot.at, 3.5, color);
    let Some(kind) = spot.kind.filter(|_| is_hovered) else {
        return;
    };
    let mark = pen.colors.verdict(Location::Boundary);
    match kind {
        SnapKind::Vertex => pen.ring(
            &around(&[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]),
            1.5,
            mark,
        ),
        SnapKind::Midpoint => {
            pen.ring(&around(&[(-1.1, -0.8), (1.1, -0.8), (0.0, 1.2)]), 1.5, mark)
        }
        SnapKind::Crossing => around(&[(-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (1.0, -1.0)])
            .chunks(2)
            .for_each(|arm| pen.path(arm, 1.5, mark)),
        SnapKind::Edge | SnapKind::Border => pen.hoop(spot.at, 7.0, mark),
        _ => around(&[(-1.2, 0.0), (1.2, 0.0), (0.0, 1.2), (0.0, -1.2)])
            .chunks(2)
            .for_each(|arm| pen.path(arm, 1.5, mark)),
    }
    let words = kind
        .words()
        .trim_start_matches("an ")
        .trim_start_matches("a ")
        .trim_start_matches("the ");
    if let Some(position) = pen.place(spot.at) {
        pen.text(
            position + vec2(-11.0, -9.0),
            Align2::RIGHT_BOTTOM,
            words,
            mark,
        );
    }
}
