//! A valid polygon against a rectangle, after Weiler and Atherton.
//!
//! Rings are cut into arcs that run through the window from border to border, with the inside
//! on their left. Runs wholly in or out of the window are copied or skipped by their boxes.
//! From each arc's end the border is followed leftwards to the next arc's start.
//!
//! It declines where that could give an invalid result: rings that touch, two arcs that end in
//! one place, and a rounded end that swings its edge past another vertex.

use super::border::outcode;
use super::line::cohen_sutherland;
use crate::geom::exact::predicates::{Side, side};
use crate::geom::model::chain::Stretch;
use crate::geom::primitives::ring::edges;
use crate::geom::query::locate::ring_winding_beside;
use crate::geom::query::nest::nest;
use crate::geom::query::region::Covered;
use crate::geom::query::validation::validate;
use crate::geom::{Chain, Piece, Point, Rect, Role, point};

/// Our own clipper, or none where it declines.
pub(crate) fn weiler_atherton(subject: Covered, window: Rect) -> Option<Vec<Piece>> {
    let validity = validate(subject.outline);
    if validity.touching {
        return None;
    }
    let waypoints = window.corners().to_vec();
    let mut clipper = Clipper {
        subject,
        window,
        waypoints,
        runs: Vec::new(),
        arcs: Vec::new(),
        open: None,
        in_doubt: false,
    };
    let mut whole = Vec::new();
    // The winding number just inside the first corner, which matters only if no ring is cut.
    let mut corner_winding = 0;
    subject.outline.each_chain(
        |bounds| window.meets(bounds),
        |number, ring| {
            if window.surrounds(ring.bounds()) {
                whole.push(ring);
            } else {
                clipper.cut_ring(ring, subject.is_backwards(number));
                if clipper.arcs.is_empty() {
                    corner_winding += ring_winding_beside(ring, window.min, window.max);
                }
            }
        },
    );
    if clipper.in_doubt {
        return None;
    }
    let mut rings = clipper.join(corner_winding % 2 != 0)?;
    let any_holes = whole.iter().any(|ring| ring.role() == Role::Hole);
    rings.extend(whole.iter().map(|ring| ring.vertices().to_vec()));
    Some(if any_holes {
        nest(rings)
    } else {
        rings.into_iter().map(|ring| vec![ring]).collect()
    })
}

/// A way through the window. Its inner vertices are not copied until the pieces are joined.
struct Arc {
    /// In the ring's own direction.
    ends: [Point; 2],
    /// Two ranges of `Clipper::runs`, since an arc may hold the ring's first vertex.
    runs: [std::ops::Range<usize>; 2],
    backwards: bool,
}

impl Arc {
    fn entry(&self) -> Point {
        self.ends[usize::from(self.backwards)]
    }

    fn exit(&self) -> Point {
        self.ends[usize::from(!self.backwards)]
    }
}

/// What is met on the way round the border.
#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Entry(usize),
    Exit(usize),
    Waypoint,
}

struct Clipper<'a> {
    subject: Covered<'a>,
    window: Rect,
    /// Stretches of vertices that are clear of the border, within the window.
    runs: Vec<&'a [Point]>,
    arcs: Vec<Arc>,
    /// The window's corners, and the vertices that lie on its border.
    waypoints: Vec<Point>,
    /// The entry and first run of the arc being followed.
    open: Option<(Point, usize)>,
    in_doubt: bool,
}

impl<'a> Clipper<'a> {
    fn cut_ring(&mut self, ring: &'a Chain, backwards: bool) {
        let window = self.window;
        let (first_arc, start) = (self.arcs.len(), ring.points()[0]);
        let starts_within = window.surrounds(Rect::at(start));
        self.open = starts_within.then_some((start, self.runs.len()));
        // The first of the vertices passed since the last cut, all of them within.
        let mut within_from = 1;
        ring.walk(
            |bounds| window.meets(bounds) && !window.surrounds(bounds),
            |stretch| {
                let Stretch::Opened { first, points } = stretch else {
                    return;
                };
                for ((a, b), index) in edges(points).zip(first..) {
                    let within = [a, b].map(|end| window.surrounds(Rect::at(end)));
                    if within == [true, true] || outcode(window, a) & outcode(window, b) != 0 {
                        continue;
                    }
                    if within[0] {
                        self.runs.push(&ring.points()[within_from..=index]);
                    }
                    within_from = index + 1;
                    self.cut_edge(a, b, within, backwards);
                }
            },
        );
        // The last arc runs on, past the first vertex, into the first one.
        if let Some((entry, first_run)) = self.open.take() {
            self.runs.push(&ring.points()[within_from..]);
            let arc = &mut self.arcs[first_arc];
            arc.ends[0] = entry;
            arc.runs[0] = first_run..self.runs.len();
        }
    }

    fn cut_edge(&mut self, a: Point, b: Point, within: [bool; 2], backwards: bool) {
        let window = self.window;
        let Some([from, to]) = cohen_sutherland(window, a, b, &mut ()) else {
            return;
        };
        if within == [false, false] {
            self.waypoints
                .extend([a, b].into_iter().filter(|&end| window.contains(end)));
            let sides = window.corners().map(|corner| side(a, b, corner));
            let reaches_in = Rect::new(a, b).meets(Rect {
                min: next_up(window.min),
                max: next_down(window.max),
            });
            if !(reaches_in && sides.contains(&Side::Left) && sides.contains(&Side::Right)) {
                return;
            }
            // A corner cut so finely that rounding lays it along the border.
            self.in_doubt |= !window.surrounds(Rect::at(from.midpoint(to)));
        }
        self.in_doubt |= self.swings_past_a_vertex(a, b, from, to);
        if !within[0] {
            self.open = Some((from, self.runs.len()));
        }
        if !within[1]
            && let Some((entry, first_run)) = self.open.take()
        {
            self.arcs.push(Arc {
                ends: [entry, to],
                runs: [0..0, first_run..self.runs.len()],
                backwards,
            });
        }
    }

    /// Whether a vertex in the window lies differently from the edge `a`–`b` and from its rounded part.
    fn swings_past_a_vertex(&self, a: Point, b: Point, from: Point, to: Point) -> bool {
        if side(a, b, from) == Side::On && side(a, b, to) == Side::On {
            return false;
        }
        let margin = Rect::new(from, to).magnitude() * 4.0 * f64::EPSILON;
        let reach = Rect::new(from, to).grown(margin);
        let mut swings = false;
        self.subject.outline.each_edge(
            |bounds| bounds.meets(reach) && bounds.grown(margin).may_meet_segment(from, to),
            |_, v, _| {
                swings |=
                    reach.contains(v) && v != a && v != b && side(a, b, v) != side(from, to, v)
            },
        );
        swings
    }

    /// A border point's place on the way round: its side, then how far along that side.
    fn station(&self, p: Point) -> (usize, f64) {
        let Rect { min, max } = self.window;
        match p {
            _ if p.y == min.y && p.x < max.x => (0, p.x),
            _ if p.x == max.x && p.y < max.y => (1, p.y),
            _ if p.y == max.y && p.x > min.x => (2, -p.x),
            _ => (3, -p.y),
        }
    }

    /// `is_all_inside` says whether the border is inside the polygon, should no arc reach it.
    fn join(&self, is_all_inside: bool) -> Option<Vec<Vec<Point>>> {
        let ends = self
            .arcs
            .iter()
            .enumerate()
            .flat_map(|(n, arc)| [(arc.entry(), Stop::Entry(n)), (arc.exit(), Stop::Exit(n))]);
        let mut stops: Vec<_> = ends
            .chain(self.waypoints.iter().map(|&p| (p, Stop::Waypoint)))
            .collect();
        stops.sort_by(|a, b| {
            let (a, b) = (self.station(a.0), self.station(b.0));
            a.0.cmp(&b.0).then((a.1 + 0.0).total_cmp(&(b.1 + 0.0)))
        });
        stops.dedup_by(|later, earlier| later.0 == earlier.0 && later.1 == Stop::Waypoint);
        if self.arcs.is_empty() {
            return Some(Vec::from_iter(
                is_all_inside.then(|| stops.iter().map(|stop| stop.0).collect()),
            ));
        } else if stops.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            return None;
        }
        // Beginning at an exit, exits and entries must take turns.
        let first_exit = stops
            .iter()
            .position(|stop| matches!(stop.1, Stop::Exit(_)))?;
        stops.rotate_left(first_exit);
        let mut links = vec![None; self.arcs.len()];
        let mut turns = stops
            .iter()
            .enumerate()
            .filter(|(_, stop)| stop.1 != Stop::Waypoint);
        while let Some((from, exit)) = turns.next() {
            let (Stop::Exit(number), (to, &(_, Stop::Entry(next)))) = (exit.1, turns.next()?)
            else {
                return None;
            };
            links[number] = Some((next, &stops[from + 1..to]));
        }
        let mut rings = Vec::new();
        for first in 0..self.arcs.len() {
            let (mut path, mut number) = (Vec::new(), first);
            while let Some((next, waypoints)) = links[number].take() {
                path.push((&self.arcs[number], waypoints));
                number = next;
            }
            let size = |(arc, waypoints): &(&Arc, &[_])| {
                self.runs_of(arc).map(<[Point]>::len).sum::<usize>() + waypoints.len() + 3
            };
            let mut ring = Vec::with_capacity(path.iter().map(size).sum());
            for (arc, waypoints) in path {
                self.copy(arc, &mut ring);
                ring.extend(waypoints.iter().map(|stop| stop.0));
            }
            if !ring.is_empty() {
                rings.push(ring);
            }
        }
        Some(rings)
    }

    fn runs_of(&self, arc: &Arc) -> impl DoubleEndedIterator<Item = &'a [Point]> {
        self.runs[arc.runs[0].clone()]
            .iter()
            .chain(&self.runs[arc.runs[1].clone()])
            .copied()
    }

    fn copy(&self, arc: &Arc, ring: &mut Vec<Point>) {
        ring.push(arc.entry());
        if arc.backwards {
            self.runs_of(arc)
                .rev()
                .for_each(|run| ring.extend(run.iter().rev()));
        } else {
            self.runs_of(arc)
                .for_each(|run| ring.extend_from_slice(run));
        }
        ring.push(arc.exit());
    }
}

fn next_up(p: Point) -> Point {
    point(p.x.next_up(), p.y.next_up())
}

fn next_down(p: Point) -> Point {
    point(p.x.next_down(), p.y.next_down())
}
