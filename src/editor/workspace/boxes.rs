//! The shapes that edits keep rectangles.

use crate::formats;
use crate::geom::Point;
use crate::scene::{Scene, Shape, ShapeId};

/// The corners of a box: a rectangle from labelme, or one that was drawn in a scene with a backdrop.
pub fn box_corners(scene: &Scene, shape: &Shape) -> Option<[Point; 4]> {
    if shape.was_drawn_as_rectangle() && scene.settings.backdrop.is_none() {
        return None;
    }
    formats::box_corners(shape)
}

/// All of a scene's boxes.
pub(super) fn boxes(scene: &Scene) -> Vec<ShapeId> {
    let boxes = scene
        .iter()
        .filter(|(_, shape)| box_corners(scene, shape).is_some());
    boxes.map(|(id, _)| id).collect()
}
