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

use super::envelope::{Quarter, Wall};
use crate::geom::cancel::checkpoint;
use crate::geom::model::outline::distance_cost;
use crate::geom::primitives::ring::{drop_repeats, ring_edges};
use crate::geom::{Outline, Point, Rect, vector};

/// What an eye sees among the walls added so far.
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
        let quarters = ahead.map(|ahead| Quarter::new(eye, ahead));
        let sight = Sight {
            eye,
            quarters: RefCell::new(quarters),
        };

        for (a, b) in ring_edges(&frame.corners()) {
            sight.add_wall(a, b);
        }
        sight
    }

    /// A search cost: a box's distance, or infinity if it is hidden already.
    pub fn cost(&self) -> impl Fn(Rect) -> f64 {
        let distance = distance_cost(self.eye);
        move |bounds| {
            let quarters = self.quarters.borrow();
            if quarters.iter().any(|quarter| quarter.may_show(bounds)) {
                distance(bounds)
            } else {
                f64::INFINITY
            }
        }
    }

    /// Adds the edges of an outline as walls.
    pub fn add(&self, walls: &Outline) {
        let mut unlimited = f64::INFINITY;
        walls.search(&mut unlimited, &self.cost(), &mut |_, a, b, _| {
            self.add_wall(a, b)
        });
    }

    fn add_wall(&self, a: Point, b: Point) {
        checkpoint();
        let Some(wall) = Wall::facing(self.eye, a, b) else {
            return;
        };
        for quarter in self.quarters.borrow_mut().iter_mut() {
            quarter.add(wall);
        }
    }

    /// The outline of what is seen, turning left about the eye.
    pub fn ring(&self) -> Vec<Point> {
        let quarters = self.quarters.borrow();
        let mut ring = Vec::new();

        // The view closes on itself, so the first wall follows the last.
        let last = quarters
            .iter()
            .rev()
            .find_map(|quarter| quarter.walls().next_back());
        let mut previous = last.map(|(_, wall)| wall);
        for quarter in quarters.iter() {
            for (slope, wall) in quarter.walls() {
                checkpoint();
                if let Some(before) = previous
                    && before != wall
                {
                    ring.extend(quarter.corners(slope, before, wall));
                }
                previous = Some(wall);
            }
        }

        drop_repeats(&mut ring);
        ring
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::geom::cancel::stops;
    use crate::geom::point;

    #[test]
    fn looking_can_be_cancelled() {
        let window = Rect::new(point(0.0, 0.0), point(4.0, 4.0));
        assert!(stops(|| Sight::new(point(1.0, 1.0), window)));
    }
}
