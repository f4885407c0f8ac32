//! Growing and shrinking polygons, and the outlines of lines and points.
//!
//! Each ring is moved sideways as it is, loops and all, and what it then winds around positively
//! is kept (Chen and McMains, "Polygon offsetting by computing winding numbers", 2005). A line is
//! a ring that goes there and back.
//!
//! Where many edges lie within the distance of each other, their loops would cross a quadratic
//! number of times. The band that a ring sweeps is then cut into short stretches, which are
//! united as a crowd in O(n log n).

use super::simplify::simplify;
use super::stroke::{Cap, Corner, Join, Leg, legs};
use crate::geom::exact::predicates::{Side, side};
use crate::geom::overlay::repair::prepare;
use crate::geom::overlay::{Rings, cascaded_union, fill_positive, without_seams};
use crate::geom::{FillRule, Outline, Piece, Point, Region, Role, vector};

/// With round joins, detail that would show in the result by less than this share of the distance
/// is dropped first, unless there are only a few vertices.
const FINEST_DETAIL: f64 = 4e-4;
const FEW_VERTICES: usize = 64;
/// The corners in one stretch of a band.
const STRETCH: usize = 4;

/// The widest seam, as a share of the largest coordinate: as far as merging a bundle moves an edge.
const SEAM: f64 = 1e-11;

/// Outwards for a positive distance, inwards for a negative one.
pub fn offset_region(region: Region, distance: f64, join: Join) -> Vec<Piece> {
    let covered = prepare(region);
    if distance == 0.0 {
        return covered.outline.to_pieces();
    }
    let coarse = coarsened(covered.outline, distance, join);
    let covered = coarse.as_ref().map_or(covered, |outline| {
        prepare(Region::new(outline, FillRule::EvenOdd))
    });
    let band = |mut ring: Vec<Point>| {
        ring.push(ring[0]);
        let ring = if coarse.is_some() {
            bridged(&ring, distance)
        } else {
            ring
        };
        Band::new(&legs(&ring).collect::<Vec<_>>(), distance, join, None)
    };
    fill(covered.left_turning_rings().map(band).collect(), distance)
}

/// Everything within `distance` of lines or points.
pub fn outline_lines(lines: &Outline, distance: f64, join: Join, cap: Cap) -> Vec<Piece> {
    // Any detail near its end may show beyond a flat cap.
    let coarse = (cap == Cap::Round)
        .then(|| coarsened(lines, distance, join))
        .flatten();
    let mut bands = Vec::new();
    for line in coarse
        .as_ref()
        .unwrap_or(lines)
        .chains()
        .iter()
        .filter(|_| distance > 0.0)
    {
        let (there, start) = (line.points(), line.points()[0]);
        let back: Vec<Point> = there.iter().rev().copied().collect();
        let is_loop = line.role() == Role::Line && start == back[0] && legs(there).nth(2).is_some();

        let sides = [there, &back].map(|points| match coarse.is_some() {
            true => legs(&bridged(points, distance)).collect::<Vec<_>>(),
            false => legs(points).collect(),
        });
        // A point has no direction, so its caps face along x.
        let still = |x| Leg {
            from: start,
            to: start,
            direction: vector(x, 0.0),
            length: 0.0,
        };
        match (is_loop, sides.concat()) {
            (true, _) => bands.extend(
                sides
                    .iter()
                    .map(|legs| Band::new(legs, distance, join, None)),
            ),
            (_, legs) if legs.is_empty() => bands.push(Band::new(
                &[still(1.0), still(-1.0)],
                distance,
                join,
                Some((cap, 1)),
            )),
            (_, legs) => bands.push(Band::new(
                &legs,
                distance,
                join,
                Some((cap, sides[0].len())),
            )),
        }
    }
    fill(bands, distance)
}

fn coarsened(outline: &Outline, distance: f64, join: Join) -> Option<Outline> {
    let size = outline.bounds().size();
    let tolerance = distance.abs().min(size.x).min(size.y) * FINEST_DETAIL;
    (join == Join::Round && outline.vertex_count() >= FEW_VERTICES)
        .then(|| simplify(outline, tolerance))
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

/// What a ring sweeps as it is moved to its right.
#[derive(Default)]
struct Band {
    ring: Vec<Point>,
    moved: Vec<Point>,
    /// Where each vertex's corner begins in `moved`, and then its length.
    corners: Vec<usize>,
}

impl Band {
    /// With a cap, the legs are a line's, and turn back after that many and at the end.
    fn new(legs: &[Leg], distance: f64, join: Join, cap: Option<(Cap, usize)>) -> Band {
        let mut band = Band {
            corners: vec![0],
            ..Band::default()
        };
        for ((before, after), count) in legs.iter().zip(legs.iter().cycle().skip(1)).zip(1..) {
            let (end, ahead) = (before.to, before.direction * distance);
            match cap.filter(|&(_, turn)| count == turn || count == legs.len()) {
                None => push_corner(before, after, distance, join, &mut band.moved),
                Some((Cap::Round, _)) => {
                    push_corner(before, after, distance, Join::Round, &mut band.moved)
                }
                Some((Cap::Butt, _)) => band.moved.extend([end - ahead.left(), end + ahead.left()]),
                Some((Cap::Square, _)) => {
                    let right = -ahead.left();
                    band.moved.extend(
                        [right, right + ahead, ahead - right, -right].map(|offset| end + offset),
                    )
                }
            }
            band.ring.push(end);
            band.corners.push(band.moved.len());
        }
        band
    }

    /// Left-turning rings that cover the band, each out along the moved corners and back along the vertices.
    /// Neighbours overlap, so that no crack opens between them.
    fn stretches(&self, distance: f64) -> impl Iterator<Item = Rings> {
        let count = self.ring.len();
        (0..count).step_by(STRETCH).map(move |first| {
            let vertices = (first..count.min(first + STRETCH) + 1).map(|vertex| vertex % count);
            let out = vertices
                .clone()
                .flat_map(|vertex| &self.moved[self.corners[vertex]..self.corners[vertex + 1]]);
            let mut ring: Vec<Point> = out
                .chain(vertices.rev().map(|vertex| &self.ring[vertex]))
                .copied()
                .collect();
            if distance < 0.0 {
                ring.reverse();
            }
            vec![ring]
        })
    }
}

/// What the moved rings wind around. If they are crowded, that is put together from the rings
/// themselves and what they sweep, which is added to them or, turned round, taken from them.
fn fill(bands: Vec<Band>, distance: f64) -> Vec<Piece> {
    let stretches: Vec<Rings> = bands
        .iter()
        .flat_map(|band| band.stretches(distance))
        .collect();
    let Some(mut rings) = cascaded_union(&stretches) else {
        return fill_positive(&bands.into_iter().map(|band| band.moved).collect::<Rings>());
    };
    drop(stretches);
    if distance < 0.0 {
        rings.iter_mut().for_each(|ring| ring.reverse());
    }
    rings.extend(bands.into_iter().map(|band| band.ring));
    without_seams(fill_positive(&rings), SEAM, distance.abs() * FINEST_DETAIL)
}

/// Adds the corner between two legs, moved `distance` to their right.
fn push_corner(before: &Leg, after: &Leg, distance: f64, join: Join, ring: &mut Vec<Point>) {
    let (corner, at) = (Corner::new(before, after), after.from);
    // Decided exactly, since at the tip of a thin spike it is half a disc or nothing.
    let turn = side(before.from, at, after.to);
    let is_outer = turn == Side::of_sign(distance) || (turn == Side::On && corner.cos < 0.0);
    if is_outer && corner.takes_miter(join) {
        ring.push(at - corner.miter() * distance);
    } else if is_outer {
        corner.each_outer(join, -distance.signum(), |offset| {
            ring.push(at + offset * distance.abs())
        });
    } else if corner.inner_sides_meet(distance.abs(), before.length.min(after.length) / 2.0) {
        ring.push(at - corner.miter() * distance);
    } else {
        ring.extend([
            at - corner.normals[0] * distance,
            at,
            at - corner.normals[1] * distance,
        ]);
    }
}
