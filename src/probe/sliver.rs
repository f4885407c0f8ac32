//! Where to magnify a gap or an overlap that is too thin to see.

use super::near_miss::{NearMiss, Owner};
use super::neighbours::{Defect, DefectKind};
use crate::geom::{Location, Rect};
use crate::scene::Scene;

/// How many of a defect's corners are tried.
const MOST_CORNERS: usize = 1000;

/// The widest place of a defect that is on average thinner than `width`: a vertex of one of its
/// shapes against an edge of the other. The shapes must be in the scene.
pub fn widest_miss(scene: &Scene, defect: &Defect, width: f64) -> Option<NearMiss> {
    if defect.area > width * defect.bounds.extent() {
        return None;
    }

    let [a, b] = defect.shapes.map(|id| Owner {
        id: Some(id),
        shape: &scene[id],
        outline: scene[id].figure().outline(),
    });
    let mut misses = Vec::new();
    for &corner in defect.rings.iter().flatten().take(MOST_CORNERS) {
        for (own, other) in [(a, b), (b, a)] {
            own.outline.each_vertex(Rect::at(corner), |vertex, at| {
                misses.extend(NearMiss::of_outline(at, own.corner(vertex), other));
            });
        }
    }

    let side = match defect.kind {
        DefectKind::Gap => Location::Outside,
        DefectKind::Overlap => Location::Inside,
    };
    misses.retain(|miss| miss.location == side && miss.distance <= 2.0 * width);
    misses
        .into_iter()
        .max_by(|a, b| a.distance.total_cmp(&b.distance))
}
