//! Lines against a rectangle, whose border belongs to it.
//!
//! Cohen–Sutherland gives the answers. Every cut is made on the original segment and decided by
//! exact orientation, so rounding cannot build up or keep a segment that misses a corner. The
//! parametric method (Liang–Barsky) is here to be compared with it.

use super::border::{Border, outcode};
use crate::geom::cancel::checkpoint;
use crate::geom::exact::predicates::{Side, side};
use crate::geom::model::chain::Stretch;
use crate::geom::primitives::ring::edges;
use crate::geom::{Observer, Outline, Point, Rect};

/// A step of [`cohen_sutherland`] or [`parametric`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineClipStep {
    /// The ends and their outcodes.
    Codes([Point; 2], [u8; 2]),
    /// An end moved onto a border's line.
    Cut {
        /// The border that the end lay beyond.
        border: Border,
        /// Where the end was.
        from: Point,
        /// Where it is now.
        to: Point,
    },
    /// The segment's line passes clear of the window's corner.
    PassesCorner([Point; 2]),
    /// One border of the parametric method.
    Parameter {
        /// The segment.
        ends: [Point; 2],
        /// The border.
        border: Border,
        /// The fraction of the segment at the border's line, unless the two are parallel.
        t: Option<f64>,
        /// Whether the segment runs toward the window's side of that line.
        enters: bool,
        /// The least and the greatest fraction that remain.
        range: (f64, f64),
    },
    /// What remains of the segment.
    Accepted([Point; 2]),
    /// A segment of which nothing remains.
    Dropped([Point; 2]),
}

/// What the window keeps of a segment, which may be a single point.
#[inline]
pub fn cohen_sutherland(
    window: Rect,
    a: Point,
    b: Point,
    observer: &mut impl Observer<LineClipStep>,
) -> Option<[Point; 2]> {
    let mut ends = [a, b];
    let mut codes = ends.map(|end| outcode(window, end));
    observer.see(|| LineClipStep::Codes(ends, codes));

    if codes[0] & codes[1] != 0 {
        observer.see(|| LineClipStep::Dropped(ends));
        return None;
    }
    if codes[0] != 0 && codes[1] != 0 {
        let sides = window.corners().map(|corner| side(a, b, corner));
        if sides[0] != Side::On && sides.iter().all(|&found| found == sides[0]) {
            observer.see(|| LineClipStep::PassesCorner(ends));
            return None;
        }
    }

    for end in 0..2 {
        // An end needs at most two cuts, one for x and one for y.
        for border in Border::ALL {
            if codes[end] & border as u8 != 0 {
                let from = ends[end];
                let to = border.cut(window, a, b);
                ends[end] = to;
                codes[end] = outcode(window, to);
                observer.see(|| LineClipStep::Cut { border, from, to });
                observer.see(|| LineClipStep::Codes(ends, codes));
            }
        }
    }

    let ends = ends.map(|end| window.clamp(end));
    observer.see(|| LineClipStep::Accepted(ends));
    Some(ends)
}

/// The same by narrowing a range of t, in plain f64.
pub fn parametric(
    window: Rect,
    a: Point,
    b: Point,
    observer: &mut impl Observer<LineClipStep>,
) -> Option<[Point; 2]> {
    let mut low = 0.0f64;
    let mut high = 1.0f64;
    for border in Border::ALL {
        let start = border.excess(window, a);
        let end = border.excess(window, b);
        let t = (start != end).then(|| start / (start - end));
        let enters = start > end;
        match t {
            Some(t) if enters => low = low.max(t),
            Some(t) => high = high.min(t),
            None => {}
        }
        observer.see(|| LineClipStep::Parameter {
            ends: [a, b],
            border,
            t,
            enters,
            range: (low, high),
        });

        if low > high || (t.is_none() && start > 0.0) {
            observer.see(|| LineClipStep::Dropped([a, b]));
            return None;
        }
    }

    let ends = [low, high].map(|t| window.clamp(if t == 1.0 { b } else { a.lerp(b, t) }));
    observer.see(|| LineClipStep::Accepted(ends));
    Some(ends)
}

/// The stretches of positive length that the window keeps. Runs wholly in or out are not opened.
pub fn clip_lines(lines: &Outline, window: Rect) -> Vec<Vec<Point>> {
    let mut clipped: Vec<Vec<Point>> = Vec::new();
    for line in lines.chains() {
        let mut joined = false;
        let mut keep = |points: &[Point], reaches_end: bool| {
            match clipped.last_mut() {
                Some(stretch) if joined => stretch.extend_from_slice(&points[1..]),
                _ => clipped.push(points.to_vec()),
            }
            joined = reaches_end;
        };
        let straddles = |bounds| window.meets(bounds) && !window.covers(bounds);
        line.walk(straddles, |stretch| match stretch {
            Stretch::Skipped { bounds, points, .. } => {
                if window.covers(bounds) {
                    keep(points, true);
                }
            }
            Stretch::Opened { points, .. } => {
                checkpoint();
                for (a, b) in edges(points) {
                    match cohen_sutherland(window, a, b, &mut ()) {
                        Some([from, to]) if from == to && a != b => {
                            keep(&[from], window.contains(b))
                        }
                        Some(ends) => keep(&ends, window.contains(b)),
                        None => {}
                    }
                }
            }
        });
    }

    clipped.retain(|stretch| stretch.iter().any(|&p| p != stretch[0]));
    clipped
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::geom::cancel::stops;
    use crate::geom::point;
    use crate::geom::query::cross::keep_within;
    use crate::testing::{blob, even_odd, for_seeds, lattice_point};

    /// Checks the length that `clipped_length` finds against Cohen–Sutherland's, edge by edge.
    fn agrees_with_cohen_sutherland(clipped_length: impl Fn(&Outline, Rect) -> f64) {
        for_seeds(400, |rng| {
            let window =
                Rect::new(point(1.0, 2.0), lattice_point(rng, point)).with(point(2.0, 3.0));
            let points = (0..rng.usize(2..60)).map(|_| lattice_point(rng, point));
            let line = Outline::from_lines([points.collect()]);

            let expected: f64 = line
                .edges()
                .map(|(a, b)| length(cohen_sutherland(window, a, b, &mut ())))
                .sum();
            let found = clipped_length(&line, window);
            assert!((found - expected).abs() < 1e-9, "{found} for {expected}");
        });
    }

    fn length(ends: Option<[Point; 2]>) -> f64 {
        ends.map_or(0.0, |[a, b]| a.distance(b))
    }

    #[test]
    fn a_whole_line_is_clipped_as_its_edges_are() {
        agrees_with_cohen_sutherland(|line, window| {
            Outline::from_lines(clip_lines(line, window)).length()
        });
    }

    #[test]
    fn the_parametric_method_keeps_the_same_length() {
        agrees_with_cohen_sutherland(|line, window| {
            line.edges()
                .map(|(a, b)| length(parametric(window, a, b, &mut ())))
                .sum()
        });
    }

    #[test]
    fn the_window_as_a_polygon_keeps_the_same_length() {
        agrees_with_cohen_sutherland(|line, window| {
            let polygon = Outline::from_ring(window.corners().to_vec());
            Outline::from_lines(keep_within(line, even_odd(&polygon))).length()
        });
    }

    #[test]
    fn clipping_can_be_cancelled() {
        let shape = blob(&mut fastrand::Rng::with_seed(0), 300);
        let window = Rect::new(point(0.0, 0.0), point(4.0, 4.0));
        assert!(stops(|| clip_lines(&shape, window)));
    }
}
