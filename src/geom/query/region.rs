//! Rings together with the rule that says what they enclose.

use super::locate::wind;
use crate::geom::model::outline::Repaired;
use crate::geom::model::validity::Validity;
use crate::geom::primitives::ring::signed_area;
use crate::geom::{Chain, FillRule, Location, Outline, Point, Role, vector};

/// What an outline's rings enclose under a fill rule.
#[derive(Clone, Copy, Debug)]
pub struct Region<'a> {
    /// The rings, which need not be valid.
    pub outline: &'a Outline,
    /// Which winding numbers are inside.
    pub rule: FillRule,
}

/// A valid outline of what a region covers, with the direction of each ring known.
#[derive(Clone, Copy)]
pub struct Covered<'a> {
    /// The valid rings.
    pub outline: &'a Outline,
    /// For each ring, whether the inside lies to its right. Empty if it always lies to the left.
    backwards: &'a [bool],
    /// Whether this is a repair that lost a part too thin for doubles to hold.
    pub lost_sliver: bool,
}

impl<'a> Region<'a> {
    /// The region that `rule` fills.
    pub fn new(outline: &'a Outline, rule: FillRule) -> Region<'a> {
        Region { outline, rule }
    }

    /// Where `p` lies, exactly.
    pub fn locate(self, p: Point) -> Location {
        wind(self.outline, p).location(self.rule)
    }

    /// What the rule fills, if [`prepare`](crate::geom::overlay::repair::prepare) has no work left.
    pub fn prepared(self) -> Option<Covered<'a>> {
        if let Some(covered) = self.as_stored(self.outline.cached_validity()?) {
            return Some(covered);
        }
        let repaired = self.outline.cache.repaired[self.rule as usize].get()?;
        Some(Covered::of_repair(repaired))
    }

    /// Whether the rings have been checked and, if need be, repaired.
    pub fn is_prepared(self) -> bool {
        self.prepared().is_some()
    }

    /// The rings themselves, if their `validity` says that they bound just what the rule fills.
    pub(crate) fn as_stored(self, validity: &'a Validity) -> Option<Covered<'a>> {
        let agrees = self.rule == FillRule::EvenOdd || validity.holes_oppose_shells;
        if !validity.is_valid() || !agrees {
            return None;
        }
        Some(Covered {
            outline: self.outline,
            backwards: &validity.backwards,
            lost_sliver: false,
        })
    }
}

impl<'a> Covered<'a> {
    /// The rings of a repair.
    pub(crate) fn of_repair(repaired: &'a Repaired) -> Covered<'a> {
        Covered {
            outline: &repaired.outline,
            backwards: &[],
            lost_sliver: repaired.lost_sliver,
        }
    }

    /// Whether the inside lies to the right of ring `number`.
    #[inline]
    pub fn is_backwards(self, number: usize) -> bool {
        self.backwards
            .get(number)
            .is_some_and(|&backwards| backwards)
    }

    /// Each ring, with 1 if the inside lies to its left and otherwise -1.
    fn signed_rings(self) -> impl Iterator<Item = (&'a Chain, f64)> {
        let rings = self.outline.chains().iter().enumerate();
        rings.map(move |(number, ring)| (ring, if self.is_backwards(number) { -1.0 } else { 1.0 }))
    }

    /// Copies of the rings, each run so that the inside lies to its left.
    pub fn left_turning_rings(self) -> impl Iterator<Item = Vec<Point>> {
        self.signed_rings().map(|(ring, sign)| {
            let mut vertices = ring.vertices().to_vec();
            if sign < 0.0 {
                vertices[1..].reverse();
            }
            vertices
        })
    }

    /// Adds up the area.
    pub fn area(self) -> f64 {
        area_of_valid(self.outline)
    }

    /// The centre of mass, unless there is no area.
    pub fn centroid(self) -> Option<Point> {
        let origin = self.outline.bounds().centre();
        let mut moment = vector(0.0, 0.0);
        for (ring, sign) in self.signed_rings() {
            for (a, b) in ring.edges() {
                let weight = (a - origin).cross(b - a) * sign;
                moment = moment + ((a - origin) + (b - origin)) * weight;
            }
        }

        let area = self.area();
        (area > 0.0).then(|| origin + moment / (6.0 * area))
    }
}

/// The area of rings that are known to be valid, without checking them again.
pub fn area_of_valid(outline: &Outline) -> f64 {
    let mut area = 0.0;
    for ring in outline.chains() {
        let enclosed = signed_area(ring.vertices()).abs();
        if ring.role() == Role::Shell {
            area += enclosed;
        } else {
            area -= enclosed;
        }
    }
    area
}
