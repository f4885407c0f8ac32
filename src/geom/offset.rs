//! Growing and shrinking polygons, and the outlines of lines and points.
//!
//! Each ring is moved sideways as it is, loops and all, and what it then winds around positively
//! is kept (Chen and McMains, "Polygon offsetting by computing winding numbers", 2005).

use std::f64::consts::PI;

use super::simplify::simplify;
use super::stroke::{Cap, Corner, Join, Leg, arc, legs};
use super::{Outline, Piece, Point, Region, Role, boolean, vector};

/// With round joins, detail this much smaller than the distance is dropped first: it would hardly
/// show in the result, and its loops would cross each other a quadratic number of times.
const FINEST_DETAIL: f64 = 1e-3;

/// Outwards for a positive distance, inwards for a negative one.
pub fn offset_region(region: Region, distance: f64, join: Join) -> Vec<Piece> {
    if distance == 0.0 {
        return region.covered().outline.to_pieces();
    }
    let moved = |mut ring: Vec<Point>| {
        ring.push(ring[0]);
        let legs: Vec<Leg> = legs(&coarsened(ring, distance, join)).collect();
        let mut moved = Vec::new();
        for (before, after) in legs.iter().zip(legs.iter().cycle().skip(1)) {
            go_round(before, after, distance, join, &mut moved);
        }
        moved
    };
    boolean::fill_positive(&region.covered().left_turning_rings().map(moved).collect::<Vec<_>>())
}

/// Everything within `distance` of lines or points.
pub fn outline_lines(lines: &Outline, distance: f64, join: Join, cap: Cap) -> Vec<Piece> {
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
