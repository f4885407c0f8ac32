//! What a clip window keeps of a scene. Hidden shapes take no part.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::combine;
use super::outcome::Outcome;
use super::reshape::unless_empty;
use crate::geom::Region;
use crate::geom::overlay::Operation as Boolean;
use crate::geom::overlay::repair;
use crate::geom::query::region::area_of_valid;
use crate::scene::{ClipWindow, Geometry, Scene, Shape, ShapeId};

pub(super) fn run(window: &ClipWindow, scene: &Scene, ids: &[ShapeId]) -> Outcome {
    // Before the threads start, which would all wait for it.
    if let ClipWindow::Polygon(outline, rule) = window
        && ids.len() > 1
    {
        repair::prepare(Region::new(outline, *rule));
    }

    let lost_sliver = AtomicBool::new(false);
    let outcome = Outcome::of_each(scene, ids, |shape| {
        if shape.hidden {
            return Vec::new();
        }
        let clipped = window.clip(shape);
        lost_sliver.fetch_or(clipped.lost_sliver, Ordering::Relaxed);
        unless_empty(shape, clipped.geometry)
    });
    Outcome {
        lost_sliver: lost_sliver.into_inner(),
        ..outcome
    }
}

impl ClipWindow {
    /// All of a scene's areas together, as a window. None if they cover nothing.
    pub fn of_areas(scene: &Scene) -> Option<ClipWindow> {
        let visible = scene.iter().filter(|(_, shape)| !shape.hidden);
        let ids: Vec<ShapeId> = visible.map(|(id, _)| id).collect();
        let whole = match ids[..] {
            [only] => scene[only].clone(),
            _ => combine::run(Boolean::Union, scene, &ids, &[])
                .shapes
                .pop()?,
        };

        let region = whole.region()?;
        Some(ClipWindow::Polygon(
            Arc::new(region.outline.clone()),
            region.rule,
        ))
    }
}

/// What a window keeps of a whole scene, measured.
#[derive(Clone, Debug)]
pub struct ClipReport {
    /// The window.
    pub window: ClipWindow,
    /// What is left of each shape, with its name and style, from back to front.
    pub clipped: Vec<Arc<Shape>>,
    /// How many separate polygons, lines and points that is.
    pub pieces: usize,
    /// The area of the polygons and circles.
    pub area: f64,
    /// The length of the lines.
    pub length: f64,
    /// See [`Outcome::lost_sliver`].
    pub lost_sliver: bool,
}

impl ClipReport {
    /// Adds the clipped shapes in front of the scene. If `joined`, a new vertex on a shared border
    /// goes into its owners too, except for `boxes`.
    pub fn keep(self, scene: &Scene, joined: bool, boxes: &[ShapeId]) -> Outcome {
        let pieces = self.clipped.into_iter().map(Arc::unwrap_or_clone);
        let mut outcome = Outcome::adding(scene, pieces);
        if joined {
            outcome.join(scene, scene.ids(), boxes);
        }
        outcome
    }

    /// Clips every shape, at a cost that goes by what is near the window.
    pub fn new(scene: &Scene, window: ClipWindow) -> ClipReport {
        let bounds = window.bounds();
        let near = scene.visible(|reach| reach.meets(bounds));
        let ids: Vec<ShapeId> = near.map(|(id, _)| id).collect();

        let mut outcome = run(&window, scene, &ids);
        outcome.count_repairs(scene);

        let mut report = ClipReport {
            clipped: outcome.shapes,
            lost_sliver: outcome.lost_sliver,
            window,
            pieces: 0,
            area: 0.0,
            length: 0.0,
        };
        for shape in &report.clipped {
            let stored = shape.geometry.stored();
            report.pieces += stored.map_or(1, |outline| outline.parts().count());
            match &*shape.geometry {
                Geometry::Polygon(pieces) => report.area += area_of_valid(pieces),
                Geometry::Circle(_) => report.area += shape.prepare().area(),
                Geometry::Line(lines) => report.length += lines.length(),
                Geometry::Point(_) => {}
            }
        }
        report
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{Rect, point};
    use crate::scene::Edit;
    use crate::testing::scene;

    /// Two squares side by side, of which the first is hidden.
    fn half_hidden() -> Scene {
        let mut scene = scene("POLYGON((0 0,2 0,2 2,0 2)) POLYGON((2 0,4 0,4 2,2 2))");
        let hide = Edit::change_shapes(&scene, [scene.ids()[0]], |shape| shape.hidden = true);
        scene.apply(hide);
        scene
    }

    #[test]
    fn a_hidden_shape_is_not_kept() {
        let scene = half_hidden();
        let window = ClipWindow::Rect(Rect::new(point(1.0, 0.0), point(3.0, 1.0)));
        assert_eq!(run(&window, &scene, scene.ids()).ids, [scene.ids()[1]]);

        let report = ClipReport::new(&scene, window);
        assert_eq!((report.pieces, report.area), (1, 1.0));
    }

    #[test]
    fn a_hidden_shape_is_no_part_of_a_window() {
        let window = ClipWindow::of_areas(&half_hidden()).unwrap();
        assert_eq!(window.bounds().min, point(2.0, 0.0));
    }
}
