//! What a clip window keeps of a whole scene.

use crate::geom::region::area_of_valid;
use crate::scene::{ClipWindow, Geometry, Scene, Shape};

#[derive(Clone, Debug, Default)]
pub struct ClipReport {
    /// What is left of each shape, with its name and style, back to front.
    pub kept: Vec<Shape>,
    /// Separate polygons, lines and points.
    pub pieces: usize,
    pub area: f64,
    /// Of the lines.
    pub length: f64,
}

pub fn probe(scene: &Scene, window: &ClipWindow) -> ClipReport {
    let (mut report, bounds) = (ClipReport::default(), window.bounds());
    for (_, shape) in scene.visible(|reach| reach.meets(bounds)) {
        let Some(kept) = window
            .clip(shape)
            .map(|geometry| shape.with_geometry(geometry))
        else {
            continue;
        };
        report.pieces += kept
            .geometry
            .stored()
            .map_or(1, |outline| outline.parts().count());
        match &*kept.geometry {
            Geometry::Polygon(pieces) => report.area += area_of_valid(pieces),
            Geometry::Circle(_) => report.area += kept.area(),
            Geometry::Line(lines) => report.length += lines.length(),
            Geometry::Point(_) => {}
        }
        report.kept.push(kept);
    }
    report
}
