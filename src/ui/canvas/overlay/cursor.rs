//! The point that is asked about, and what it has snapped to.

use eframe::egui::{Align2, vec2};

use crate::editor::Editor;
use crate::editor::pointer::SnapKind;
use crate::geom::{Location, Point, vector};
use crate::ui::canvas::pen::Pen;

/// The size of a snap's sign, in interface points.
const REACH: f32 = 7.0;

/// `is_hovered` says whether the mouse is over this surface.
pub fn draw(pen: &Pen, editor: &Editor, is_hovered: bool) {
    let (Some(spot), Some(report)) = (editor.workspace().cursor, editor.live().point()) else {
        return;
    };
    pen.dot(spot.at, 3.5, pen.colors.verdict(report.location));
    if is_hovered && let Some(kind) = spot.kind {
        snap_sign(pen, spot.at, kind);
    }
}

fn snap_sign(pen: &Pen, at: Point, kind: SnapKind) {
    let color = pen.colors.verdict(Location::Boundary);
    let reach = f64::from(REACH) * pen.view.unit();
    let near = |x, y| at + vector(x, y) * reach;

    match kind {
        SnapKind::Vertex => {
            let left = [near(-1.0, 1.0), near(-1.0, -1.0)];
            let right = [near(1.0, -1.0), near(1.0, 1.0)];
            pen.ring(&[left, right].concat(), 1.5, color);
        }
        SnapKind::Midpoint => {
            let triangle = [near(-1.1, -0.8), near(1.1, -0.8), near(0.0, 1.2)];
            pen.ring(&triangle, 1.5, color);
        }
        SnapKind::Crossing => {
            pen.segment(near(-1.0, -1.0), near(1.0, 1.0), 1.5, color);
            pen.segment(near(-1.0, 1.0), near(1.0, -1.0), 1.5, color);
        }
        SnapKind::Edge | SnapKind::Border => pen.hoop(at, REACH, color),
        SnapKind::Grid | SnapKind::Pixel | SnapKind::Angle => {
            pen.segment(near(-1.2, 0.0), near(1.2, 0.0), 1.5, color);
            pen.segment(near(0.0, 1.2), near(0.0, -1.2), 1.5, color);
        }
    }

    let mut words = kind.words();
    for article in ["an ", "a ", "the "] {
        words = words.trim_start_matches(article);
    }
    if let Some(position) = pen.place(at) {
        let corner = position + vec2(-11.0, -9.0);
        pen.text(corner, Align2::RIGHT_BOTTOM, words, color);
    }
}
