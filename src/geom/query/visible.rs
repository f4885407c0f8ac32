//! The region seen from a point, among walls that may cross.
//!
//! The view is cut into four quarters, like the faces of a cube map. In each, a direction is a
//! slope from -1 to 1 and a wall's nearness (one over its depth) is linear in the slope, so what
//! is seen is an upper envelope of segments. Walls are added nearest first, and a box of the
//! edge tree that is wholly hidden is never opened.
//!
//! A wall in line with the eye hides nothing. That includes any wall that the eye stands on, so
//! from an edge or a vertex both sides are seen. Corners of the result are the walls' own
//! vertices where those are seen, and rounded points elsewhere.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::geom::exact::predicates::{Meeting, Side, determinant, intersection, meet, side};
use crate::geom::model::outline::distance_cost;
use crate::geom::primitives::ring::{drop_repeats, ring_edges};
use crate::geom::{Outline, Point, Rect, Vector, vector};

pub struct Sight {
    eye: Point,
    quarters: RefCell<[Quarter; 4]>,
}

impl Sight {
    /// Nothing is seen beyond `frame`, which must surround the eye.
    pub fn new(eye: Point, frame: Rect) -> Sight {
        let ahead = [
            vector(1.0, 0.0),
            vector(0.0, 1.0),
            vector(-1.0, 0.0),
            vector(0.0, -1.0),
        ];
        let quarters = ahead.map(|ahead| Quarter {
            eye,
            ahead,
            walls: BTreeMap::from([(Slope::new(-1.0), None)]),
        });
        let sight = Sight {
            eye,
            quarters: RefCell::new(quarters),
        };
        ring_edges(&frame.corners()).for_each(|(a, b)| sight.add_wall(a, b));
        sight
    }

    /// A search cost: a box's distance, or infinity if it is hidden already.
    pub fn cost(&self) -> impl Fn(Rect) -> f64 {
        let distance = distance_cost(self.eye);
        move |bounds| {
            let shows = self
                .quarters
                .borrow()
                .iter()
                .any(|quarter| quarter.may_show(bounds));
            if shows {
                distance(bounds)
            } else {
                f64::INFINITY
            }
        }
    }

    pub fn add(&self, walls: &Outline) {
        let mut unlimited = f64::INFINITY;
        walls.search(&mut unlimited, &self.cost(), &mut |_, a, b, _| {
            self.add_wall(a, b)
        });
    }

    fn add_wall(&self, a: Point, b: Point) {
        let (a, b) = match side(a, b, self.eye) {
            Side::Left => (a, b),
            Side::Right => (b, a),
            Side::On => return,
        };
        let wall = Wall {
            a,
            b,
            determinant: determinant(a, b, self.eye),
        };
        self.quarters
            .borrow_mut()
            .iter_mut()
            .for_each(|quarter| quarter.add(wall));
    }

    /// The outline of what is seen, turning left about the eye.
    pub fn ring(&self) -> Vec<Point> {
        let quarters = self.quarters.borrow();
        let mut sectors: Vec<(&Quarter, f64, Wall)> = Vec::new();
        for quarter in quarters.iter() {
            sectors.extend(
                quarter
                    .walls
                    .iter()
                    .filter_map(|(slope, wall)| Some((quarter, slope.value(), (*wall)?))),
            );
        }
        let mut ring = Vec::new();
        for (&(_, _, before), &(quarter, slope, after)) in
            sectors.iter().cycle().skip(sectors.len() - 1).zip(&sectors)
        {
            if before != after {
                ring.extend(quarter.corners(slope, before, after));
            }
        }
        drop_repeats(&mut ring);
        ring
    }
}

/// A segment that has the eye on its left, so that it runs toward greater slopes.
#[derive(Clone, Copy, PartialEq)]
struct Wall {
    a: Point,
    b: Point,
    determinant: f64,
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

struct Quarter {
    eye: Point,
    ahead: Vector,
    /// The nearest wall from each slope up to the next.
    walls: BTreeMap<Slope, Option<Wall>>,
}

impl Quarter {
    /// As (depth, sideways).
    fn local(&self, offset: Vector) -> Vector {
        vector(offset.dot(self.ahead), self.ahead.cross(offset))
    }

    fn slope(&self, p: Point) -> Option<f64> {
        let local = self.local(p - self.eye);
        (local.x > 0.0).then(|| local.y / local.x)
    }

    fn nearness(&self, wall: Option<Wall>, slope: f64) -> f64 {
        wall.map_or(f64::NEG_INFINITY, |wall| {
            vector(1.0, slope).cross(self.local(wall.b - wall.a)) / wall.determinant
        })
    }

    /// The stretches of `low..high` that have one wall each.
    fn sectors(&self, low: f64, high: f64) -> impl Iterator<Item = (f64, f64, Option<Wall>)> {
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
            Some((
                start.value().max(low),
                starts.peek().map_or(high, |(next, _)| next.value()),
                wall,
            ))
        })
    }

    fn may_show(&self, bounds: Rect) -> bool {
        let (a, b) = (
            self.local(bounds.min - self.eye),
            self.local(bounds.max - self.eye),
        );
        let (near, far, right, left) = (a.x.min(b.x), a.x.max(b.x), a.y.min(b.y), a.y.max(b.y));
        // Within the quarter, depth is at least the sideways distance.
        let near = near.max(right).max(-left);
        if far <= 0.0 || near > far {
            return false;
        } else if near <= 0.0 {
            return true;
        }
        let (low, high) = (
            (right / near).min(right / far).max(-1.0),
            (left / near).max(left / far).min(1.0),
        );
        self.sectors(low, high).any(|(from, to, wall)| {
            self.nearness(wall, from).min(self.nearness(wall, to)) * near <= 1.0 + 1e-9
        })
    }

    fn add(&mut self, wall: Wall) {
        let (low, high) = match (self.slope(wall.a), self.slope(wall.b)) {
            (None, None) => return,
            (low, high) => (
                low.map_or(-1.0, |low| low.max(-1.0)),
                high.map_or(1.0, |high| high.min(1.0)),
            ),
        };
        if low >= high {
            return;
        }
        let mut won: Vec<(f64, f64)> = Vec::new();
        for (from, to, old) in self.sectors(low, high) {
            let [at_from, at_to] = [from, to]
                .map(|slope| self.nearness(Some(wall), slope) - self.nearness(old, slope));
            let turn = from + (to - from) * (at_from / (at_from - at_to));
            let stretch = match old.and_then(|old| in_front(wall, old)) {
                Some(true) => (from, to),
                Some(false) => continue,
                None if at_from > 0.0 && at_to > 0.0 => (from, to),
                None if at_from > 0.0 => (from, turn.min(to)),
                None if at_to > 0.0 => (turn.max(from), to),
                None => continue,
            };
            match won.last_mut() {
                Some(last) if last.1 == stretch.0 => last.1 = stretch.1,
                _ => won.push(stretch),
            }
        }
        for (from, to) in won.into_iter().filter(|(from, to)| from < to) {
            let (from, to) = (Slope::new(from), Slope::new(to));
            let resumes = self
                .walls
                .range(..=to)
                .next_back()
                .and_then(|(_, &wall)| wall);
            self.walls.extract_if(from..to, |_, _| true).for_each(drop);
            self.walls.insert(from, Some(wall));
            if to.value() < 1.0 {
                self.walls.insert(to, resumes);
            }
        }
    }

    /// The two corners where the view passes from one wall to the next.
    fn corners(&self, slope: f64, before: Wall, after: Wall) -> [Point; 2] {
        let here = |p: &Point| self.slope(*p).is_some_and(|found| found == slope);
        let (ends, begins) = (Some(before.b).filter(here), Some(after.a).filter(here));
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
    let (wall_ends, other_ends) = (sides(other, wall), sides(wall, other));
    if !wall_ends[0].opposes(wall_ends[1]) {
        Some(wall_ends.contains(&Side::Left))
    } else {
        (!other_ends[0].opposes(other_ends[1])).then(|| other_ends.contains(&Side::Right))
    }
}
