//! A line and a width as one triangle strip, with texture coordinates.
//!
//! Vertices come in pairs, left side then right. `u` is the distance along the line, running
//! past its ends in a cap, and `v` is 0 on the left and 1 on the right. At a corner the inner
//! side is one point where the legs leave room for it. Otherwise each leg ends square and the
//! join fans about the vertex, so the width stays true and triangles overlap.

use std::f64::consts::FRAC_PI_2;

use super::stroke::{Cap, Corner, Leg, Stroke, arc, legs};
use crate::geom::{Point, Vector, vector};

/// A vertex of a triangle strip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StripVertex {
    /// Where it is.
    pub at: Point,
    /// The distance along the line.
    pub u: f64,
    /// The way across the line, from 0 on the left to 1 on the right.
    pub v: f64,
}

/// Replaces the contents of `strip`. A line that ends where it began is a loop, with a join
/// there and no caps. A line of no length is only its caps.
pub fn build_strip(line: &[Point], stroke: Stroke, strip: &mut Vec<StripVertex>) {
    strip.clear();
    let Some(&start) = line.first() else { return };
    let mut builder = Builder {
        strip,
        stroke,
        half: stroke.width / 2.0,
        u: 0.0,
    };

    let mut rest = legs(line);
    let first = rest.next().unwrap_or(Leg {
        from: start,
        to: start,
        direction: vector(1.0, 0.0),
        length: 0.0,
    });

    let is_loop = line.last() == Some(&start) && legs(line).nth(2).is_some();
    if is_loop && let Some(last) = rest.clone().next_back() {
        // The join is made at the end. Only its last pair is needed to begin with.
        builder.join(&last, &first);
        builder.strip.drain(..builder.strip.len() - 2);
    } else {
        builder.cap(start, first.direction, -1.0);
    }

    let mut before = first;
    builder.u = first.length;
    for leg in rest {
        builder.join(&before, &leg);
        builder.u += leg.length;
        before = leg;
    }

    if is_loop {
        builder.join(&before, &first)
    } else {
        builder.cap(before.to, before.direction, 1.0)
    }
}

/// The strip's triangles, without those that repeat a corner. They wind alternately.
pub fn triangles(strip: &[StripVertex]) -> impl Iterator<Item = (usize, [StripVertex; 3])> + '_ {
    let all = strip
        .windows(3)
        .map(|three| [three[0], three[1], three[2]])
        .enumerate();
    all.filter(|(_, [a, b, c])| a.at != b.at && b.at != c.at && a.at != c.at)
}

struct Builder<'a> {
    strip: &'a mut Vec<StripVertex>,
    stroke: Stroke,
    /// Half the stroke's width.
    half: f64,
    /// The distance along the line so far.
    u: f64,
}

impl Builder<'_> {
    /// A vertex at `offset` half-widths from `centre`.
    #[inline]
    fn vertex(&self, centre: Point, offset: Vector, v: f64) -> StripVertex {
        StripVertex {
            at: centre + offset * self.half,
            u: self.u,
            v,
        }
    }

    /// Adds a pair of vertices on either side of `centre`.
    #[inline]
    fn across(&mut self, centre: Point, left: Vector) {
        self.strip.extend([
            self.vertex(centre, left, 0.0),
            self.vertex(centre, -left, 1.0),
        ]);
    }

    /// The cap before the start (`outward` is -1) or after the end (1).
    fn cap(&mut self, end: Point, direction: Vector, outward: f64) {
        // Each pair as (how far out, how far to each side), in half-widths.
        let mut pairs = vec![vector(0.0, 1.0)];
        match self.stroke.cap {
            Cap::Butt => {}
            Cap::Square => pairs.push(vector(1.0, 1.0)),
            Cap::Round => pairs.extend(arc(vector(0.0, 1.0), -FRAC_PI_2).chain([vector(1.0, 0.0)])),
        }
        if outward < 0.0 {
            pairs.reverse();
        }

        for pair in pairs {
            for sideways in [pair.y, -pair.y] {
                let offset = direction * (pair.x * outward) + direction.left() * sideways;
                let vertex = self.vertex(end, offset, 0.5 - sideways / 2.0);
                self.strip.push(StripVertex {
                    u: self.u + pair.x * outward * self.half,
                    ..vertex
                });
            }
        }
    }

    #[inline]
    fn join(&mut self, before: &Leg, after: &Leg) {
        let corner = Corner::new(before, after);
        let at = after.from;
        let join = self.stroke.join;
        let has_room = corner.inner_sides_meet(self.half, before.length.min(after.length) / 2.0);
        if has_room && (corner.takes_miter(join) || corner.sin == 0.0) {
            self.across(at, corner.miter());
            return;
        }
        let turns_left = corner.sin > 0.0;
        let outer = if turns_left { -1.0 } else { 1.0 };
        let outer_v = if turns_left { 1.0 } else { 0.0 };
        let pivot = if has_room {
            self.vertex(at, corner.miter() * -outer, 1.0 - outer_v)
        } else {
            self.vertex(at, vector(0.0, 0.0), 0.5)
        };

        if !has_room {
            self.across(at, corner.normals[0]);
        }
        corner.each_outer(join, outer, |offset| {
            let rim = self.vertex(at, offset, outer_v);
            self.strip.extend(if outer > 0.0 {
                [rim, pivot]
            } else {
                [pivot, rim]
            });
        });
        if !has_room {
            self.across(at, corner.normals[1]);
        }
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::geom::construct::stroke::Join;
    use crate::geom::{Location, Outline, point};
    use crate::testing::{distance_to, even_odd, for_seeds, samples};

    fn strip_of(line: &[Point], width: f64, join: Join, cap: Cap) -> Vec<StripVertex> {
        let mut strip = Vec::new();
        build_strip(line, Stroke { width, join, cap }, &mut strip);
        strip
    }

    /// Few lattice points give repeats, reversals, loops and segments shorter than the width.
    fn awkward_line(rng: &mut fastrand::Rng) -> Vec<Point> {
        (0..rng.usize(1..7))
            .map(|_| point(rng.i32(2..6).into(), rng.i32(2..6).into()))
            .collect()
    }

    #[test]
    fn vertices_stay_in_range_through_any_corner() {
        for_seeds(300, |rng| {
            let line = awkward_line(rng);
            let width = 0.2 + rng.f64() * 3.0;
            for vertex in strip_of(&line, width, Join::Round, Cap::Round) {
                assert!(vertex.at.in_range());
                assert!(vertex.u.is_finite());
                assert!((0.0..=1.0).contains(&vertex.v));
            }
        });
    }

    #[test]
    fn a_strip_keeps_its_width_through_any_corner() {
        for_seeds(300, |rng| {
            let line = awkward_line(rng);
            let width = 0.2 + rng.f64() * 3.0;
            let strip = strip_of(&line, width, Join::Round, Cap::Round);

            let centre = Outline::from_lines([[&line[..1], &line[..]].concat()]);
            for p in samples(rng, point) {
                let away = distance_to(&centre, p);
                if (away - width / 2.0).abs() < 0.01 {
                    continue;
                }
                let is_covered = triangles(&strip).any(|(_, corners)| {
                    let triangle = Outline::from_ring(corners.map(|corner| corner.at).to_vec());
                    even_odd(&triangle).locate(p) != Location::Outside
                });
                assert_eq!(is_covered, away < width / 2.0, "{p:?} by {line:?}");
            }
        });
    }

    #[test]
    fn a_mitred_corner_is_one_pair_of_vertices() {
        let line = [point(0.0, 0.0), point(4.0, 0.0), point(4.0, 3.0)];
        let strip = strip_of(&line, 2.0, Join::Miter, Cap::Butt);
        let listed: Vec<[f64; 4]> = strip
            .iter()
            .map(|vertex| [vertex.at.x, vertex.at.y, vertex.u, vertex.v])
            .collect();
        let expected = [
            [0., 1., 0., 0.],
            [0., -1., 0., 1.],
            [3., 1., 4., 0.],
            [5., -1., 4., 1.],
            [3., 3., 7., 0.],
            [5., 3., 7., 1.],
        ];
        assert_eq!(listed, expected);
    }
}
