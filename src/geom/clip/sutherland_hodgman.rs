//! A ring clipped one window side at a time (Sutherland and Hodgman, 1974).
//!
//! The result is always one ring, so pieces that should be apart stay joined by bridges along
//! the border. It encloses the right area, which makes it the oracle of the real clipper.

use super::border::Border;
use crate::geom::cancel::checkpoint;
use crate::geom::primitives::ring::ring_edges;
use crate::geom::{Observer, Point, Rect};

/// A step of [`sutherland_hodgman`].
#[derive(Clone, Debug, PartialEq)]
pub enum SideClipStep {
    /// One edge against one border.
    Edge {
        /// The border.
        border: Border,
        /// The edge's start.
        a: Point,
        /// The edge's end.
        b: Point,
        /// Whether each end is on the window's side.
        within: [bool; 2],
        /// Where the edge is cut, if it is.
        cut: Option<Point>,
    },
    /// The ring once a border is done.
    Ring {
        /// The border.
        border: Border,
        /// What remains of the ring.
        ring: Vec<Point>,
    },
}

/// What the window keeps of a ring, as one ring.
pub fn sutherland_hodgman(
    ring: &[Point],
    window: Rect,
    observer: &mut impl Observer<SideClipStep>,
) -> Vec<Point> {
    let mut ring = ring.to_vec();
    for border in Border::ALL {
        checkpoint();
        let mut clipped = Vec::with_capacity(ring.len());
        for (a, b) in ring_edges(&ring) {
            let within = [a, b].map(|end| border.excess(window, end) <= 0.0);
            let cut = (within[0] != within[1]).then(|| border.cut(window, a, b));
            if let Some(cut) = cut {
                checkpoint();
                clipped.push(cut);
            }
            if within[1] {
                clipped.push(b);
            }
            observer.see(|| SideClipStep::Edge {
                border,
                a,
                b,
                within,
                cut,
            });
        }

        ring = clipped;
        observer.see(|| SideClipStep::Ring {
            border,
            ring: ring.clone(),
        });
    }
    ring
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::geom::cancel::stops;
    use crate::geom::point;

    #[test]
    fn clipping_can_be_cancelled() {
        let window = Rect::new(point(0.0, 0.0), point(4.0, 4.0));
        assert!(stops(|| sutherland_hodgman(
            &window.corners(),
            window,
            &mut ()
        )));
    }
}
