//! Growing and shrinking polygons, and the outlines of lines and points.
//!
//! Each ring is moved sideways as it is, loops and all, and what it then winds around positively
//! is kept (Chen and McMains, "Polygon offsetting by computing winding numbers", 2005).

use std::f64::consts::PI;

use super::simplify::simplify;
use super::stroke::{Cap, Corner, Join, Leg, arc, legs};
use super::{Chain, Outline, Piece, Point, Region, Role, boolean, vector};

/// With round joins, detail this much smaller than the distance is dropped first: it would hardly
/// show in the result, and its loops would cross each other a quadratic number of times.
const FINEST_DETAIL: f64 = 5e-4;

/// The share of the distance that is gone first, where an offset is made in stages.
const FIRST_STAGE: f64 = 0.25;

/// Outwards for a positive distance, inwards for a negative one.
pub fn offset_region(region: Region, distance: f64, join: Join) -> Vec<Piece> {
    if distance == 0.0 {
        return region.covered().outline.to_pieces();
    }
    offset_rings(region.covered().left_turning_rings().collect(), distance, join)
}

/// The rings have the inside on their left.
fn offset_rings(rings: Vec<Vec<Point>>, distance: f64, join: Join) -> Vec<Piece> {
    let closed = |rings: Vec<Vec<Point>>| -> Vec<Vec<Point>> {
        rings.into_iter().map(|ring| coarsened([&ring[..], &ring[..1]].concat(), distance, join)).collect()
    };
    let (mut rings, mut rest) = (closed(rings), distance);
    if join == Join::Round && is_dense(rings.iter().map(Vec::as_slice), distance) {
        rings.iter_mut().for_each(|ring| _ = ring.pop());
        let smoothed = offset_rings(rings, distance * FIRST_STAGE, join);
        (rings, rest) = (closed(smoothed.concat()), distance * (1.0 - FIRST_STAGE));
    }
    let moved = |ring: &Vec<Point>| {
        let (legs, mut moved): (Vec<Leg>, _) = (legs(ring).collect(), Vec::new());
        for (before, after) in legs.iter().zip(legs.iter().cycle().skip(1)) {
            go_round(before, after, rest, join, &mut moved);
        }
        moved
    };
    boolean::fill_positive(&rings.iter().map(moved).collect::<Vec<_>>())
}

/// Whether there are many edges, far shorter than the distance, so that each one's loop would
/// cross those of many others. A round offset is then made in stages, as discs add up: a small
/// one first fills the narrow bays, and leaves few corners to make loops.
fn is_dense<'a>(chains: impl Iterator<Item = &'a [Point]>, distance: f64) -> bool {
    let (count, length) =
        chains.flat_map(legs).fold((0.0, 0.0), |(count, length), leg| (count + 1.0, length + leg.length));
    count > 100.0 && distance.abs() > 4.0 * length / count
}

/// Everything within `distance` of lines or points.
pub fn outline_lines(lines: &Outline, distance: f64, join: Join, cap: Cap) -> Vec<Piece> {
    if (join, cap) == (Join::Round, Cap::Round)
        && distance > 0.0
        && is_dense(lines.chains().iter().map(Chain::points), distance)
    {
        return offset_rings(
            outline_lines(lines, distance * FIRST_STAGE, join, cap).concat(),
            distance * (1.0 - FIRST_STAGE),
            join,
        );
    }
    let mut rings = Vec::new();
    for line in lines.chains().iter().filter(|_| distance > 0.0) {
        let mut points = coarsened(line.points().to_vec(), distance, join);
        let is_loop = line.role() == Role::Line && points.first() == points.last() && legs(&points).nth(2).is_some();
        let mut ring = Vec::new();
        // Down the right side, then the same on the way back.
        for heading in [1.0, -1.0] {
            let legs: Vec<Leg> = legs(&points).collect();
            let joins = if is_loop { legs.len() } else { legs.len().saturating_sub(1) };
            for (before, after) in legs.iter().zip(legs.iter().cycle().skip(1)).take(joins) {
                go_round(before, after, distance, join, &mut ring);
            }
            if is_loop {
                rings.push(std::mem::take(&mut ring));
            } else {
                let ahead = legs.last().map_or(vector(heading, 0.0), |leg| leg.direction);
                let right = -ahead.left();
                let mut offsets = vec![right];
                match cap {
                    Cap::Butt => {}
                    Cap::Square => offsets.extend([right + ahead, ahead - right]),
                    Cap::Round => offsets.extend(arc(right, PI)),
                }
                offsets.push(-right);
                ring.extend(offsets.into_iter().map(|offset| points[points.len() - 1] + offset * distance));
            }
            points.reverse();
        }
        rings.push(ring);
    }
    boolean::fill_positive(&rings)
}

fn coarsened(points: Vec<Point>, distance: f64, join: Join) -> Vec<Point> {
    if join != Join::Round || points.len() < 64 {
        return points;
    }
    let line = Outline::from_lines([points]);
    let tolerance = distance.abs().min(line.bounds().size().x).min(line.bounds().size().y) * FINEST_DETAIL;
    simplify(&line, tolerance).chains()[0].points().to_vec()
}

/// Adds the corner between two legs, moved `distance` to their right.
fn go_round(before: &Leg, after: &Leg, distance: f64, join: Join, ring: &mut Vec<Point>) {
    let (corner, at) = (Corner::new(before, after), after.from);
    let reverses = corner.sin == 0.0 && corner.cos < 0.0;
    let is_outer = corner.sin * distance > 0.0 || reverses;
    if is_outer && corner.takes_miter(join) {
        ring.push(at - corner.miter() * distance);
    } else if is_outer {
        corner.each_outer(join, -distance.signum(), |offset| ring.push(at + offset * distance.abs()));
    } else if corner.inner_sides_meet(distance.abs(), before.length.min(after.length) / 2.0) {
        ring.push(at - corner.miter() * distance);
    } else {
        ring.extend([at - corner.normals[0] * distance, at, at - corner.normals[1] * distance]);
    }
}
