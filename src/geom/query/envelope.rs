//! The nearest wall in each direction of one quarter of the view, as an upper envelope.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::geom::exact::predicates::{Meeting, Side, determinant, intersection, meet, side};
use crate::geom::{Point, Rect, Vector, vector};

/// A segment that has the eye on its left, so that it runs toward greater slopes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Wall {
    a: Point,
    b: Point,
    determinant: f64,
}

impl Wall {
    /// The segment as a wall, unless it is in line with the eye.
    pub fn facing(eye: Point, a: Point, b: Point) -> Option<Wall> {
        let [a, b] = match side(a, b, eye) {
            Side::Left => [a, b],
            Side::Right => [b, a],
            Side::On => return None,
        };
        Some(Wall {
            a,
            b,
            determinant: determinant(a, b, eye),
        })
    }
}

/// A slope as a key: its bits, arranged to sort as the numbers do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slope(i64);

impl Slope {
    fn new(value: f64) -> Slope {
        Slope(value.abs().to_bits() as i64 * if value < 0.0 { -1 } else { 1 })
    }

    fn value(self) -> f64 {
        f64::from_bits(self.0.unsigned_abs()).copysign(self.0 as f64)
    }
}

/// A range of slopes over which one wall is the nearest.
struct Sector {
    from: f64,
    to: f64,
    wall: Option<Wall>,
}

/// The nearest wall in each direction within 45° of `ahead`.
pub(super) struct Quarter {
    eye: Point,
    ahead: Vector,
    /// The nearest wall from each slope up to the next.
    walls: BTreeMap<Slope, Option<Wall>>,
}

impl Quarter {
    /// A quarter with no walls yet.
    pub fn new(eye: Point, ahead: Vector) -> Quarter {
        Quarter {
            eye,
            ahead,
            walls: BTreeMap::from([(Slope::new(-1.0), None)]),
        }
    }

    /// The walls that are seen, each with the slope at which it comes into view.
    pub fn walls(&self) -> impl DoubleEndedIterator<Item = (f64, Wall)> {
        self.walls
            .iter()
            .filter_map(|(slope, &wall)| Some((slope.value(), wall?)))
    }

    /// An offset from the eye, with the depth as x and the sideways distance as y.
    fn local(&self, offset: Vector) -> Vector {
        vector(offset.dot(self.ahead), self.ahead.cross(offset))
    }

    /// The direction of `p`, if it is in front of the eye.
    fn slope(&self, p: Point) -> Option<f64> {
        let local = self.local(p - self.eye);
        (local.x > 0.0).then(|| local.y / local.x)
    }

    /// One over the wall's depth at a slope.
    fn nearness(&self, wall: Option<Wall>, slope: f64) -> f64 {
        wall.map_or(f64::NEG_INFINITY, |wall| {
            vector(1.0, slope).cross(self.local(wall.b - wall.a)) / wall.determinant
        })
    }

    /// The stretches of `low..high` that have one wall each.
    fn sectors(&self, low: f64, high: f64) -> impl Iterator<Item = Sector> {
        let first = self
            .walls
            .range(..=Slope::new(low))
            .next_back()
            .map_or(Slope::new(low), |(&slope, _)| slope);
        let mut starts = self
            .walls
            .range(first..Slope::new(high).max(first))
            .peekable();
        std::iter::from_fn(move || {
            let (start, &wall) = starts.next()?;
            let from = start.value().max(low);
            let to = starts.peek().map_or(high, |(next, _)| next.value());
            Some(Sector { from, to, wall })
        })
    }

    /// False only if all of the box is hidden, or out of this quarter.
    pub fn may_show(&self, bounds: Rect) -> bool {
        let a = self.local(bounds.min - self.eye);
        let b = self.local(bounds.max - self.eye);
        let right = a.y.min(b.y);
        let left = a.y.max(b.y);
        let far = a.x.max(b.x);
        // Within the quarter, depth is at least the sideways distance.
        let near = a.x.min(b.x).max(right).max(-left);
        if far <= 0.0 || near > far {
            return false;
        }
        if near <= 0.0 {
            return true;
        }

        let low = (right / near).min(right / far).max(-1.0);
        let high = (left / near).max(left / far).min(1.0);
        self.sectors(low, high).any(|Sector { from, to, wall }| {
            self.nearness(wall, from).min(self.nearness(wall, to)) * near <= 1.0 + 1e-9
        })
    }

    /// Puts the wall in wherever it is the nearest.
    pub fn add(&mut self, wall: Wall) {
        let start = self.slope(wall.a);
        let end = self.slope(wall.b);
        if start.is_none() && end.is_none() {
            return;
        }
        let low = start.map_or(-1.0, |slope| slope.max(-1.0));
        let high = end.map_or(1.0, |slope| slope.min(1.0));
        if low >= high {
            return;
        }

        for slopes in self.where_nearest(wall, low, high) {
            if slopes.start < slopes.end {
                self.assign(slopes, wall);
            }
        }
    }

    /// The ranges of slopes within `low..high` where `wall` is nearer than those so far.
    fn where_nearest(&self, wall: Wall, low: f64, high: f64) -> Vec<Range<f64>> {
        let mut ranges: Vec<Range<f64>> = Vec::new();
        for Sector {
            from,
            to,
            wall: old,
        } in self.sectors(low, high)
        {
            let [at_from, at_to] = [from, to]
                .map(|slope| self.nearness(Some(wall), slope) - self.nearness(old, slope));
            let crossing = from + (to - from) * (at_from / (at_from - at_to));
            let range = match old.and_then(|old| in_front(wall, old)) {
                Some(true) => from..to,
                Some(false) => continue,
                None if at_from > 0.0 && at_to > 0.0 => from..to,
                None if at_from > 0.0 => from..crossing.min(to),
                None if at_to > 0.0 => crossing.max(from)..to,
                None => continue,
            };

            match ranges.last_mut() {
                Some(last) if last.end == range.start => last.end = range.end,
                _ => ranges.push(range),
            }
        }
        ranges
    }

    /// Makes `wall` the nearest over a range of slopes.
    fn assign(&mut self, slopes: Range<f64>, wall: Wall) {
        let from = Slope::new(slopes.start);
        let to = Slope::new(slopes.end);
        let resumes = self
            .walls
            .range(..=to)
            .next_back()
            .and_then(|(_, &wall)| wall);

        for _hidden in self.walls.extract_if(from..to, |_, _| true) {}
        self.walls.insert(from, Some(wall));
        if to.value() < 1.0 {
            self.walls.insert(to, resumes);
        }
    }

    /// The two corners where the view passes from one wall to the next.
    pub fn corners(&self, slope: f64, before: Wall, after: Wall) -> [Point; 2] {
        let here = |p: &Point| self.slope(*p).is_some_and(|found| found == slope);
        let ends = Some(before.b).filter(here);
        let begins = Some(after.a).filter(here);
        let direction = self.ahead + self.ahead.left() * slope;
        let on = |wall: Wall| {
            Rect::new(wall.a, wall.b).clamp(self.eye + direction / self.nearness(Some(wall), slope))
        };

        match (ends, begins, meet(before.a, before.b, after.a, after.b)) {
            (None, None, Meeting::Cross) => [intersection(before.a, before.b, after.a, after.b); 2],
            (_, _, Meeting::Touch(at)) if here(&at) => [at; 2],
            _ => [
                ends.unwrap_or_else(|| on(before)),
                begins.unwrap_or_else(|| on(after)),
            ],
        }
    }
}

/// Whether `wall` hides `other` wherever both are in view, decided exactly. None if they cross.
fn in_front(wall: Wall, other: Wall) -> Option<bool> {
    let sides = |line: Wall, of: Wall| [of.a, of.b].map(|end| side(line.a, line.b, end));
    let wall_ends = sides(other, wall);
    let other_ends = sides(wall, other);
    if !wall_ends[0].opposes(wall_ends[1]) {
        Some(wall_ends.contains(&Side::Left))
    } else if !other_ends[0].opposes(other_ends[1]) {
        Some(other_ends.contains(&Side::Right))
    } else {
        None
    }
}
