//! Edits that move, turn or restack whole shapes.

use std::sync::Arc;

use super::vertices::Vertices;
use crate::geom::{Outline, Point, Rect, Transform};
use crate::scene::{Edit, Placement, Scene, Shape, ShapeId};

/// The box around some vertices or, if there are none, around whole shapes.
pub fn bounds(scene: &Scene, shapes: impl Iterator<Item = ShapeId>, vertices: &Vertices) -> Rect {
    if vertices.is_empty() {
        return Rect::enclosing(shapes.map(|id| scene[id].geometry.bounds()));
    }

    let mut bounds = Rect::EMPTY;
    for (&shape, ids) in vertices {
        let outline = scene[shape].geometry.outline();
        for &id in ids {
            bounds = bounds.with(outline.vertex(id));
        }
    }
    bounds
}

/// Transforms whole shapes.
pub fn transform(scene: &Scene, shapes: impl IntoIterator<Item = ShapeId>, by: Transform) -> Edit {
    Edit::change_shapes(scene, shapes, |shape| {
        shape.geometry = Arc::new(shape.geometry.transformed(by));
    })
}

/// Reverses the rings and lines that have a `chosen` vertex or, if none is chosen, all of them.
pub fn reverse(scene: &Scene, shapes: impl Iterator<Item = ShapeId>, chosen: &Vertices) -> Edit {
    let mut reversed = Vec::new();
    for id in shapes {
        let shape = &scene[id];
        let Some(outline) = shape.geometry.stored() else {
            continue;
        };
        let own = chosen.get(&id).map_or(&[][..], Vec::as_slice);
        if own.is_empty() && !chosen.is_empty() {
            continue;
        }

        let mut chains = Vec::new();
        for (chain, number) in outline.chains().iter().zip(0..) {
            if own.is_empty() || own.binary_search_by_key(&number, |id| id.chain).is_ok() {
                chains.push(chain.reversed());
            } else {
                chains.push(chain.clone());
            }
        }
        let changed = Shape {
            geometry: Arc::new(shape.geometry.with_outline(Outline::new(chains))),
            ..Shape::clone(shape)
        };
        reversed.push((id, Arc::new(changed)));
    }
    Edit::SetShapes(reversed)
}

/// Stands shapes together, in the order given, with at most `behind` of the others behind them.
pub fn restack(scene: &Scene, shapes: &[ShapeId], behind: usize) -> Vec<Edit> {
    let first = behind.min(scene.shapes().len() - shapes.len());
    if scene.ids()[first..].starts_with(shapes) {
        return Vec::new();
    }

    let placements = shapes.iter().zip(first..).map(|(&id, position)| Placement {
        position,
        id,
        shape: scene[id].clone(),
    });
    vec![
        Edit::Remove(shapes.to_vec()),
        Edit::Insert(placements.collect()),
    ]
}

/// Moves everything so that `origin` becomes (0, 0).
pub fn set_origin(scene: &Scene, origin: Point) -> Vec<Edit> {
    let by = Transform::Move(Point::default() - origin);
    let moved = by.mapping();

    let settings = Edit::change_settings(scene, |settings| {
        if let Some(window) = &mut settings.window {
            *window = window.map(&moved);
        }
        if let Some(backdrop) = &mut settings.backdrop {
            backdrop.origin = moved(backdrop.origin);
        }
        for seed in &mut settings.seeds {
            seed.at = moved(seed.at);
        }
        if let Some(raster) = &mut settings.raster
            && let Some(view) = raster.view
        {
            let view = Rect::new(moved(view.min), moved(view.max));
            raster.view = view.has_area().then_some(view);
        }
    });
    vec![transform(scene, scene.ids().iter().copied(), by), settings]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::scene;

    #[test]
    fn restacked_shapes_keep_their_ids() {
        let mut scene = scene("POINT(1 1) POINT(2 2) POINT(3 3)");
        let ids = scene.ids().to_vec();
        for edit in restack(&scene, &ids[..1], usize::MAX) {
            scene.apply(edit);
        }
        assert_eq!(scene.ids(), [ids[1], ids[2], ids[0]]);
    }

    #[test]
    fn restacking_to_the_same_place_is_no_edit() {
        let scene = scene("POINT(1 1) POINT(2 2) POINT(3 3)");
        assert!(restack(&scene, &scene.ids()[1..], 1).is_empty());
    }
}
