//! Making polygons true neighbours, by giving away their gaps and overlaps.

use rustc_hash::FxHashSet;

use super::outcome::Outcome;
use super::reshape::unless_empty;
use crate::geom::construct::offset::offset_region;
use crate::geom::construct::stroke::Join;
use crate::geom::overlay::coverage::{Defect, DefectKind, Face, Settled, settle};
use crate::geom::{FillRule, Outline, Rect, Region};
use crate::scene::{Geometry, Scene, ShapeId};

/// One gap or overlap, and the shape that is to have it.
#[derive(Clone, Debug, PartialEq)]
pub struct Gift {
    /// Which it is.
    pub kind: DefectKind,
    /// Its two shapes.
    pub shapes: [ShapeId; 2],
    /// The box around it.
    pub bounds: Rect,
    /// One of the two.
    pub to: ShapeId,
}

/// An overlap goes to the smaller shape, so that an enclave survives. A gap narrower than
/// `tolerance` goes to the shape with the longest border along it. Only the shapes of `ids` change.
pub(super) fn clean(tolerance: f64, scene: &Scene, ids: &[ShapeId]) -> Outcome {
    // The other shapes matter too, since what they cover is no gap.
    let bounds = Rect::enclosing(ids.iter().map(|&id| scene[id].geometry.bounds()));
    let (near, shapes) = scene.covered_areas(&shapes_meeting(scene, bounds));
    let areas: Vec<f64> = shapes.iter().map(|shape| shape.area()).collect();

    let winner = |defect: &Defect| match defect.kind {
        DefectKind::Gap => is_narrower(&defect.face, tolerance).then_some(defect.shapes[0]),
        DefectKind::Overlap => {
            let shapes = defect.shapes.iter().copied();
            shapes.min_by(|&a, &b| areas[a].total_cmp(&areas[b]))
        }
    };
    let is_free = free_among(ids, &near);
    outcome(
        scene,
        &near,
        settle(&shapes, |shape| is_free[shape], winner),
    )
}

impl Gift {
    /// Only the unlocked shapes of `ids` change.
    pub(super) fn run(&self, scene: &Scene, ids: &[ShapeId]) -> Outcome {
        let own = self
            .shapes
            .map(|id| scene.get(id).map_or(Rect::EMPTY, |shape| shape.reach()));
        let around = Rect::enclosing(own).union(self.bounds);
        let (near, shapes) = scene.covered_areas(&shapes_meeting(scene, around));

        // Its crossings may be rounded a last digit differently once they are vertices.
        let hair = 16.0 * f64::EPSILON * self.bounds.magnitude();
        let winner = |defect: &Defect| {
            let place_of = |id| {
                defect
                    .shapes
                    .iter()
                    .copied()
                    .find(|&shape| near[shape] == id)
            };
            let bounds = defect.face.bounds();
            let is_this = defect.kind == self.kind
                && self.shapes.iter().all(|&id| place_of(id).is_some())
                && bounds.grown(hair).covers(self.bounds)
                && self.bounds.grown(hair).covers(bounds);
            if is_this { place_of(self.to) } else { None }
        };

        let is_listed = free_among(ids, &near);
        let is_free = |shape: usize| is_listed[shape] && !scene[near[shape]].locked;
        outcome(scene, &near, settle(&shapes, is_free, winner))
    }
}

fn shapes_meeting(scene: &Scene, area: Rect) -> Vec<ShapeId> {
    let near = scene.visible(|reach| reach.meets(area));
    near.map(|(id, _)| id).collect()
}

/// For each of the shapes that are `near`, whether it is one of `ids`.
fn free_among(ids: &[ShapeId], near: &[ShapeId]) -> Vec<bool> {
    let ids: FxHashSet<&ShapeId> = ids.iter().collect();
    near.iter().map(|id| ids.contains(id)).collect()
}

/// Whether no disc of this diameter fits in it.
fn is_narrower(face: &Face, width: f64) -> bool {
    let size = face.bounds().size();
    if size.x.min(size.y) < width {
        return true;
    }

    // A disc whose radius is the area over the perimeter always fits.
    let outline = Outline::from_pieces([face.rings.clone()]);
    if 2.0 * face.area() >= width * outline.length() {
        return false;
    }
    let region = Region::new(&outline, FillRule::EvenOdd);
    offset_region(region, -width / 2.0, Join::Round).is_empty()
}

fn outcome(scene: &Scene, near: &[ShapeId], settled: Settled) -> Outcome {
    let mut made = Vec::new();
    for (shape, outline) in settled.outlines {
        let id = near[shape];
        made.push((id, unless_empty(&scene[id], Geometry::Polygon(outline))));
    }
    Outcome {
        lost_sliver: settled.lost_sliver,
        ..Outcome::replacing(scene, made)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::point;
    use crate::testing::scene;

    /// The second has a notch 1 deep and 2 wide against the first, and the third is far away.
    const NOTCHED: &str = "POLYGON((0 0,8 0,8 4,0 4)) POLYGON((0 4,3 4,3 5,5 5,5 4,8 4,8 9,0 9)) \
                           POLYGON((20 0,21 0,20 1))";
    const OVERLAPPING: &str = "POLYGON((0 0,4 0,4 4,0 4)) POLYGON((3 1,6 1,6 3,3 3))";

    fn areas_after(mut scene: Scene, outcome: Outcome) -> Vec<f64> {
        for edit in outcome.edits {
            scene.apply(edit);
        }
        scene
            .shapes()
            .iter()
            .map(|shape| shape.prepare().area())
            .collect()
    }

    #[test]
    fn a_gap_is_closed_only_if_it_is_narrower_than_the_tolerance() {
        let scene = scene(NOTCHED);
        assert!(clean(0.9, &scene, scene.ids()).replaced.is_empty());

        let outcome = clean(1.1, &scene, scene.ids());
        assert!(!outcome.replaced.contains(&scene.ids()[2]));
        assert_eq!(areas_after(scene, outcome), [32.0, 40.0, 0.5]);
    }

    #[test]
    fn an_overlap_goes_to_the_smaller_shape() {
        let scene = scene(OVERLAPPING);
        let outcome = clean(0.0, &scene, scene.ids());
        assert_eq!(areas_after(scene, outcome), [14.0, 6.0]);
    }

    #[test]
    fn what_another_shape_covers_is_no_gap() {
        let scene = scene(&format!("{NOTCHED} POLYGON((3 4,5 4,5 5,3 5))"));
        assert!(clean(9.0, &scene, &scene.ids()[..2]).replaced.is_empty());
    }

    #[test]
    fn a_gift_goes_to_the_shape_that_is_named() {
        let scene = scene(OVERLAPPING);
        let gift = Gift {
            kind: DefectKind::Overlap,
            shapes: [scene.ids()[0], scene.ids()[1]],
            bounds: Rect::new(point(3.0, 1.0), point(4.0, 3.0)),
            to: scene.ids()[0],
        };
        let outcome = gift.run(&scene, scene.ids());
        assert_eq!(areas_after(scene, outcome), [16.0, 4.0]);
    }
}
