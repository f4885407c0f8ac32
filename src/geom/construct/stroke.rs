//! What offsets and thick lines share: their joins, their caps and the geometry of a corner.

use std::f64::consts::PI;

use crate::geom::{Point, Vector, vector};

/// A miter that would reach further than this many half-widths becomes a bevel.
pub const MITER_LIMIT: f64 = 4.0;

/// The widest angle of one step of a round join or cap. It strays 0.12% of the radius.
const ARC_STEP: f64 = PI / 32.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Join {
    #[default]
    Miter,
    Bevel,
    Round,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Cap {
    #[default]
    Butt,
    Square,
    Round,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub width: f64,
    pub join: Join,
    pub cap: Cap,
}

/// A segment of positive length.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub from: Point,
    pub to: Point,
    pub direction: Vector,
    pub length: f64,
}

/// The segments between consecutive points, without those of no length.
#[inline]
pub(super) fn legs(points: &[Point]) -> impl DoubleEndedIterator<Item = Leg> + Clone + '_ {
    points.windows(2).filter_map(|pair| {
        let (from, to) = (pair[0], pair[1]);
        let length = from.distance(to);
        (length > 0.0).then(|| Leg {
            from,
            to,
            direction: (to - from) / length,
            length,
        })
    })
}

/// Where one leg ends and the next begins.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// The left normals of the two legs.
    pub normals: [Vector; 2],
    pub cos: f64,
    /// Positive for a turn to the left.
    pub sin: f64,
}

impl Corner {
    #[inline]
    pub fn new(before: &Leg, after: &Leg) -> Corner {
        let (first, second) = (before.direction, after.direction);
        Corner {
            normals: [first.left(), second.left()],
            cos: first.dot(second),
            sin: first.cross(second),
        }
    }

    /// From the vertex to where the two left sides meet, for a half-width of one.
    #[inline]
    pub fn miter(&self) -> Vector {
        (self.normals[0] + self.normals[1]) / (1.0 + self.cos)
    }

    #[inline]
    pub fn takes_miter(&self, join: Join) -> bool {
        join == Join::Miter && (1.0 + self.cos) * MITER_LIMIT * MITER_LIMIT >= 2.0
    }

    /// Whether the inner sides meet within `room` of the vertex, measured along the legs.
    #[inline]
    pub fn inner_sides_meet(&self, half_width: f64, room: f64) -> bool {
        1.0 + self.cos > 1e-9 && half_width * self.sin.abs() <= room * (1.0 + self.cos)
    }

    /// The unit offsets that go round the outer side, where that is the left (1) or the right (-1).
    #[inline]
    pub fn each_outer(&self, join: Join, outer: f64, mut visit: impl FnMut(Vector)) {
        visit(self.normals[0] * outer);
        if self.takes_miter(join) {
            visit(self.miter() * outer);
        } else if join == Join::Round {
            arc(
                self.normals[0] * outer,
                -outer * self.sin.abs().atan2(self.cos),
            )
            .for_each(&mut visit);
        }
        visit(self.normals[1] * outer);
    }
}

/// The unit vectors strictly between `from` and `from` turned by `angle`.
pub(super) fn arc(from: Vector, angle: f64) -> impl Iterator<Item = Vector> {
    let steps = (angle.abs() / ARC_STEP - 1e-9).ceil().max(1.0);
    let (sin, cos) = (angle / steps).sin_cos();
    std::iter::successors(Some(from), move |v| Some(v.turned(vector(cos, sin))))
        .skip(1)
        .take(steps as usize - 1)
}
