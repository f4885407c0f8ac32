//! The places where two shapes meet, or nearly do.

use super::near_miss::{NearMiss, Owner};
use crate::geom::relate::{Junction, Related, closest_approaches};
use crate::geom::{Location, Point};

/// How many contacts of each kind are listed.
const MOST: usize = 8;

/// A vertex misses an edge narrowly within this share of the smaller shape's size.
pub const NARROW: f64 = 0.01;

/// One place that decides how two shapes meet.
#[derive(Clone, Debug, PartialEq)]
pub enum Contact {
    /// A vertex of one is just inside or just outside the other.
    Miss(NearMiss),
    /// A vertex of one is exactly on the other.
    Touch(Point),
    /// Two edges cross. The point is rounded.
    Crossing(Point),
}

impl Contact {
    /// Where it is.
    pub fn at(&self) -> Point {
        match self {
            Contact::Miss(miss) => miss.at,
            Contact::Touch(at) | Contact::Crossing(at) => *at,
        }
    }

    /// The near miss, if it is one.
    pub fn miss(&self) -> Option<&NearMiss> {
        match self {
            Contact::Miss(miss) => Some(miss),
            Contact::Touch(_) | Contact::Crossing(_) => None,
        }
    }

    /// The name that users see.
    pub fn word(&self) -> &'static str {
        match self {
            Contact::Miss(miss) if miss.location == Location::Inside => "overlap",
            Contact::Miss(_) => "gap",
            Contact::Touch(_) => "touch",
            Contact::Crossing(_) => "crossing",
        }
    }
}

/// The first few of each kind: the near misses, thinnest first, then the touches and the crossings.
/// Each owner's outline is that of its figure.
pub fn contacts(owners: [Owner; 2], related: &Related) -> Vec<Contact> {
    let outlines = owners.map(|owner| owner.outline);
    let [a, b] = outlines.map(|outline| outline.bounds().extent());
    let size = if a.min(b) > 0.0 { a.min(b) } else { a.max(b) };

    let mut approaches = closest_approaches(outlines, MOST, NARROW * size);
    if approaches.is_empty() && related.common_point().is_none() {
        approaches = closest_approaches(outlines, 1, f64::INFINITY);
    }

    let mut found = Vec::new();
    for approach in approaches {
        // Two vertices that are nearest to each other are one contact.
        let is_mirror = |contact: &Contact| {
            contact.at() == approach.foot()
                && contact.miss().map(|miss| miss.distance) == Some(approach.distance)
        };
        if found.iter().any(is_mirror) {
            continue;
        }
        let vertex = owners[approach.owner].corner(approach.vertex);
        let miss = NearMiss::of_outline(approach.at, vertex, owners[1 - approach.owner]);
        found.extend(miss.map(Contact::Miss));
    }

    let junctions = related.junctions.iter();
    let common = junctions.filter(|junction| !junction.cell.contains(&Location::Outside));
    let (crossings, touches): (Vec<&Junction>, Vec<_>) =
        common.partition(|found| found.is_crossing);
    for junction in touches.into_iter().take(MOST) {
        found.push(Contact::Touch(junction.at));
    }
    for junction in crossings.into_iter().take(MOST) {
        found.push(Contact::Crossing(junction.at));
    }
    found
}
