//! The gaps, the overlaps and the vertices outside the picture.

use crate::editor::Editor;
use crate::editor::live::Finding;
use crate::ui::canvas::pen::Pen;

/// How many of the findings in view are marked.
const MOST: usize = 1000;

/// Outlines each finding, and rings a point of it so that it shows at any zoom.
pub fn draw(pen: &Pen, editor: &Editor) {
    let neighbours = &editor.live().neighbours;
    let found = neighbours.found().iter();
    let in_view = found.filter(|finding| finding.bounds().meets(pen.seen));
    for finding in in_view.take(MOST) {
        mark(pen, finding, 2.0);
    }

    if let Some(chosen) = &neighbours.chosen {
        mark(pen, &chosen.finding, 3.5);
    }
}

fn mark(pen: &Pen, finding: &Finding, width: f32) {
    let color = pen.colors.finding(finding.is_error());
    pen.hoop(finding.at(), 7.0, color);

    if let Finding::Defect(defect) = finding
        && pen.shows_detail(defect.bounds)
    {
        for ring in &defect.rings {
            pen.thinned_path(ring, width, color);
            if let [first, .., last] = ring[..] {
                pen.segment(last, first, width, color);
            }
        }
    }
}
