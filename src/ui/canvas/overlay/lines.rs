//! Where lines meet polygons.

use crate::editor::Editor;
use crate::geom::Location;
use crate::probe::line::LineReport;
use crate::ui::canvas::pen::Pen;
use crate::ui::theme::part_width;

/// How many split points of the scene's lines are marked.
const SCENE_MARKS: usize = 600;

/// How many parts of the active line are coloured.
const ACTIVE_STRETCHES: usize = 4000;

/// Marks the scene's own lines. Their parts are coloured in the canvas's texture.
pub fn of_scene(pen: &Pen, editor: &Editor) {
    let mut left = SCENE_MARKS;
    for report in editor.live().lines.ready().into_iter().flatten() {
        if report.line.bounds().meets(pen.seen) {
            marks(pen, report, left);
            let drawn = report.splits.points.len() + report.meetings.points.len();
            left = left.saturating_sub(drawn + 1);
        }
        if left == 0 {
            return;
        }
    }
}

/// The line that is being drawn or probed, or a selected one whose report is late.
pub fn active(pen: &Pen, editor: &Editor) {
    let Some(report) = editor.live().active_line() else {
        return;
    };
    if report.shape.is_some() && !editor.live().lines.is_pending() {
        return;
    }

    let draw = |points: &[_], location| {
        let color = pen.colors.verdict(location);
        pen.path(points, part_width(location) + 0.5, color);
    };
    let chains = report.line.outline().chains();
    for chain in chains {
        draw(chain.points(), Location::Outside);
    }
    for stretch in report.stretches.iter().take(ACTIVE_STRETCHES) {
        let [start, end] = stretch.ends;
        let between = stretch.segments.start + 1..stretch.segments.end;
        let inner = &chains[stretch.chain].points()[between];
        draw(&[&[start], inner, &[end]].concat(), stretch.location);
    }
    marks(pen, report, usize::MAX);
}

fn marks(pen: &Pen, report: &LineReport, most: usize) {
    for &at in report.splits.points.iter().take(most) {
        pen.dot(at, 3.0, pen.colors.verdict(Location::Boundary));
    }
    for &at in report.meetings.points.iter().take(most) {
        pen.hoop(at, 4.5, pen.colors.ink);
    }

    // A part too short to see still decides the verdict, so it gets a ring of its colour.
    for stretch in report.stretches.iter().take(most) {
        let [start, end] = stretch.ends;
        if stretch.segments.len() == 1 && start.distance(end) < 2.0 * pen.view.unit() {
            pen.hoop(start, 6.5, pen.colors.verdict(stretch.location));
        }
    }
}
