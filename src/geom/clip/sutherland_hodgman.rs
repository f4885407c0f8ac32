//! A ring clipped one window side at a time (Sutherland and Hodgman, 1974).
//!
//! The result is always one ring, so pieces that should be apart stay joined by bridges along
//! the border. It encloses the right area, which makes it the oracle of the real clipper.

use super::border::Border;
use crate::geom::primitives::ring::ring_edges;
use crate::geom::{Observer, Point, Rect};

#[derive(Clone, Debug, PartialEq)]
pub enum SideClipStep {
    /// One edge against one border: which ends are on the window's side, and where it is cut.
    Edge {
        border: Border,
        a: Point,
        b: Point,
        within: [bool; 2],
        cut: Option<Point>,
    },
    /// The ring once a border is done.
    Ring { border: Border, ring: Vec<Point> },
}

pub fn sutherland_hodgman(
    ring: &[Point],
    window: Rect,
    observer: &mut impl Observer<SideClipStep>,
) -> Vec<Point> {
    Border::ALL.into_iter().fold(ring.to_vec(), |ring, border| {
        let mut clipped = Vec::with_capacity(ring.len());
        for (a, b) in ring_edges(&ring) {
            let within = [a, b].map(|end| border.excess(window, end) <= 0.0);
            let cut = (within[0] != within[1]).then(|| border.cut(window, a, b));
            clipped.extend(cut);
            clipped.extend(within[1].then_some(b));
            observer.see(|| SideClipStep::Edge {
                border,
                a,
                b,
                within,
                cut,
            });
        }
        observer.see(|| SideClipStep::Ring {
            border,
            ring: clipped.clone(),
        });
        clipped
    })
}
