//! The gaps and overlaps among a scene's polygons.

use crate::geom::cancel::checkpoint;
pub use crate::geom::overlay::coverage::DefectKind;
use crate::geom::overlay::coverage::find;
use crate::geom::{Point, Rect};
use crate::scene::{Scene, ShapeId};

/// One gap or overlap.
#[derive(Clone, Debug, PartialEq)]
pub struct Defect {
    /// Which it is.
    pub kind: DefectKind,
    /// The two that overlap, or the two with the longest borders along a gap.
    pub shapes: [ShapeId; 2],
    /// The area of [`Self::rings`], which may be 0 for one that is too thin for doubles.
    pub area: f64,
    /// A point of its border.
    pub at: Point,
    /// The box around it.
    pub bounds: Rect,
    /// Its shell and its holes. Crossings are rounded, so they may be degenerate.
    pub rings: Vec<Vec<Point>>,
}

/// The defects among just these shapes, overlaps first. Hidden shapes, lines and points are passed
/// over. Given all shapes whose boxes meet a box, the defects that lie within that box are right.
pub fn defects(scene: &Scene, ids: &[ShapeId]) -> Vec<Defect> {
    let (ids, shapes) = scene.covered_areas(ids);
    let found = find(&shapes).into_iter().map(|defect| {
        checkpoint();
        Defect {
            kind: defect.kind,
            shapes: [ids[defect.shapes[0]], ids[defect.shapes[1]]],
            area: defect.face.area(),
            at: defect.face.vertex(),
            bounds: defect.face.bounds(),
            rings: defect.face.rings,
        }
    });
    found.collect()
}
