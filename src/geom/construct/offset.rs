//! Growing and shrinking polygons, and the outlines of lines and points.
//!
//! Each ring is moved sideways as it is, loops and all, and what it then winds around positively
//! is kept (Chen and McMains, "Polygon offsetting by computing winding numbers", 2005). A line is
//! a ring that goes there and back.
//!
//! Where many edges lie within the distance of each other, their loops would cross a quadratic
//! number of times. The band that a ring sweeps is then cut into short stretches, which are
//! united as a crowd in O(n log n).

use super::band::{Band, LineEnds};
use super::simplify::simplify;
use super::stroke::{Cap, Join, Leg, legs};
use crate::geom::exact::predicates::{Side, side};
use crate::geom::overlay::repair::prepare;
use crate::geom::overlay::{Rings, cascaded_union, fill_positive, without_seams};
use crate::geom::{FillRule, Outline, Piece, Point, Region, Role, vector};

/// With round joins, detail that would show in the result by less than this share of the distance
/// is dropped first, unless there are only a few vertices.
const FINEST_DETAIL: f64 = 4e-4;
const FEW_VERTICES: usize = 64;

/// The widest seam, as a share of the largest coordinate: as far as merging a bundle moves an edge.
const SEAM: f64 = 1e-11;

/// Moves a region's boundary: outwards for a positive distance, inwards for a negative one.
pub fn offset_region(region: Region, distance: f64, join: Join) -> Vec<Piece> {
    let covered = prepare(region);
    if distance == 0.0 {
        return covered.outline.to_pieces();
    }
    let coarse = coarsened(covered.outline, distance, join);
    let covered = match &coarse {
        Some(outline) => prepare(Region::new(outline, FillRule::EvenOdd)),
        None => covered,
    };

    let mut bands = Vec::new();
    for mut ring in covered.left_turning_rings() {
        ring.push(ring[0]);
        let legs = side_legs(&ring, distance, coarse.is_some());
        bands.push(Band::new(&legs, distance, join, None));
    }
    fill_bands(bands, distance)
}

/// Everything within `distance` of lines or points.
pub fn outline_lines(lines: &Outline, distance: f64, join: Join, cap: Cap) -> Vec<Piece> {
    if distance <= 0.0 || distance.is_nan() {
        return Vec::new();
    }

    // Any detail near its end may show beyond a flat cap.
    let coarse = if cap == Cap::Round {
        coarsened(lines, distance, join)
    } else {
        None
    };

    let mut bands = Vec::new();
    for line in coarse.as_ref().unwrap_or(lines).chains() {
        let there = line.points();
        let back: Vec<Point> = there.iter().rev().copied().collect();
        let sides = [there, &back].map(|points| side_legs(points, distance, coarse.is_some()));

        let start = there[0];
        let is_loop = line.role() == Role::Line && start == back[0] && legs(there).nth(2).is_some();
        if is_loop {
            for legs in &sides {
                bands.push(Band::new(legs, distance, join, None));
            }
            continue;
        }

        let mut legs = sides.concat();
        let mut outward_legs = sides[0].len();
        if legs.is_empty() {
            // A point has no direction, so its caps face along x.
            legs.extend([1.0, -1.0].map(|x| Leg {
                from: start,
                to: start,
                direction: vector(x, 0.0),
                length: 0.0,
            }));
            outward_legs = 1;
        }
        let ends = LineEnds { cap, outward_legs };
        bands.push(Band::new(&legs, distance, join, Some(ends)));
    }
    fill_bands(bands, distance)
}

/// The outline without the detail that a round offset would hide, if that is worth dropping.
fn coarsened(outline: &Outline, distance: f64, join: Join) -> Option<Outline> {
    if join != Join::Round || outline.vertex_count() < FEW_VERTICES {
        return None;
    }
    let size = outline.bounds().size();
    let tolerance = distance.abs().min(size.x).min(size.y) * FINEST_DETAIL;
    Some(simplify(outline, tolerance))
}

/// The legs of one side of a chain. A coarsened chain also loses its narrow bays.
fn side_legs(points: &[Point], distance: f64, is_coarse: bool) -> Vec<Leg> {
    if is_coarse {
        legs(&bridged(points, distance)).collect()
    } else {
        legs(points).collect()
    }
}

/// The points without the bays, on the side that moves out, whose mouths are so narrow that a
/// disc of that radius would hardly dip into them.
fn bridged(points: &[Point], distance: f64) -> Vec<Point> {
    let widest = distance.abs() * (8.0 * FINEST_DETAIL).sqrt();
    let inward = Side::of_sign(-distance);

    let mut kept: Vec<Point> = Vec::new();
    for &next in points {
        while let [.., before, at] = kept[..]
            && before.distance(next) <= widest
            && side(before, at, next) == inward
        {
            kept.pop();
        }
        if kept.last() != Some(&next) {
            kept.push(next);
        }
    }
    kept
}

/// What the moved rings wind around. If they are crowded, that is put together from the rings
/// themselves and what they sweep, which is added to them or, turned round, taken from them.
fn fill_bands(bands: Vec<Band>, distance: f64) -> Vec<Piece> {
    let stretches: Vec<Rings> = bands
        .iter()
        .flat_map(|band| band.stretches(distance))
        .collect();
    let Some(mut rings) = cascaded_union(&stretches) else {
        return fill_positive(&bands.into_iter().map(|band| band.moved).collect::<Rings>());
    };
    drop(stretches);

    if distance < 0.0 {
        for ring in &mut rings {
            ring.reverse();
        }
    }
    rings.extend(bands.into_iter().map(|band| band.ring));
    without_seams(fill_positive(&rings), SEAM, distance.abs() * FINEST_DETAIL)
}
