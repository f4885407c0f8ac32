//! Vertices that lie outside the picture that they are drawn over.

use crate::geom::cancel::checkpoint;
use crate::geom::{Point, Rect, VertexId};
use crate::scene::{Scene, ShapeId};

/// A vertex outside the backdrop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stray {
    /// Whose it is.
    pub shape: ShapeId,
    /// Which one it is.
    pub vertex: VertexId,
    /// Where it is.
    pub at: Point,
    /// How far it is from the picture.
    pub distance: f64,
}

impl Stray {
    /// What users are told.
    pub const WORDS: &'static str = "vertex outside the picture";
}

/// Those of these shapes, in order. A vertex on the picture's border is not outside it. Hidden
/// shapes and circles have none, and neither has a scene without a backdrop of a known size.
pub fn strays(scene: &Scene, ids: &[ShapeId]) -> Vec<Stray> {
    let backdrop = scene.settings.backdrop.as_ref();
    let picture = backdrop.map_or(Rect::EMPTY, |backdrop| backdrop.bounds());
    if !picture.has_area() {
        return Vec::new();
    }

    let mut found = Vec::new();
    for &id in ids {
        checkpoint();
        let shape = &scene[id];
        let Some(outline) = shape.geometry.stored() else {
            continue;
        };
        if shape.hidden || picture.covers(outline.bounds()) {
            continue;
        }

        for (vertex, at) in outline.vertices() {
            if !picture.contains(at) {
                found.push(Stray {
                    shape: id,
                    vertex,
                    at,
                    distance: at.distance(picture.clamp(at)),
                });
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::point;
    use crate::scene::{Backdrop, Picture, Source};
    use crate::testing::scene;

    #[test]
    fn only_a_vertex_past_the_border_is_a_stray() {
        let mut scene = scene("POLYGON((0 0,10 0,10.5 8,0 8,0 0)) POINT(-3 -4)");
        assert_eq!(strays(&scene, scene.ids()), []);

        let picture = Picture::new(Source::File("photo.png".into()));
        scene.settings.backdrop = Some(Backdrop::new(picture, (10, 8)));
        let found = strays(&scene, scene.ids());
        let places: Vec<_> = found.iter().map(|one| (one.at, one.distance)).collect();
        assert_eq!(places, [(point(10.5, 8.0), 0.5), (point(-3.0, -4.0), 5.0)]);
    }
}
