//! Words for the clippers.

use super::recorder::{FnObserver, Recorder};
use super::{Mark, Method, Question, Step, Tone};
use crate::formats::number::{brief, brief_point, counted};
use crate::geom::clip::border::{Border, outcode};
use crate::geom::clip::line::{LineClipStep, cohen_sutherland, parametric};
use crate::geom::clip::sutherland_hodgman::{SideClipStep, sutherland_hodgman};
use crate::geom::overlay::clip_polygon::clip_polygon;
use crate::geom::primitives::ring::ring_edges;
use crate::geom::{Location, Point, Rect, Region, vector};
use crate::scene::Shape;

const IN_WINDOW: Tone = Tone::Verdict(Location::Inside);

/// A ring with more vertices than this is clipped, but not drawn at each stage.
const LONGEST_DRAWN: usize = 20_000;

/// The equation of a border's line.
fn name(border: Border, window: Rect) -> String {
    let axis = if border.is_upright() { 'x' } else { 'y' };
    format!("{axis} = {}", brief(border.level(window), 6))
}

/// A border's line, drawn well past the window.
fn long_line(border: Border, window: Rect, tone: Tone) -> Mark {
    let (a, b) = border.ends(window);
    Mark::Segment(a - (b - a), b + (b - a), tone)
}

/// Cohen–Sutherland or the parametric method, on the shape's edge nearest to the point.
pub(super) fn line(shape: &Shape, question: &Question, out: &mut Recorder) {
    let window = question.window;
    let Some((a, b)) = question.edge(shape) else {
        out.push_caption("The line has no segment to clip.");
        return;
    };
    let by_outcodes = question.method == Method::CohenSutherland;

    let mut scenery = Vec::from(Border::ALL.map(|border| long_line(border, window, Tone::Faint)));
    scenery.push(Mark::Segment(a, b, Tone::Faint));
    let caption = if by_outcodes {
        scenery.extend(outcode_labels(window));
        "The window's lines make nine regions, whose four bits say: \
         past the greatest y, the least y, the greatest x, the least x."
            .to_owned()
    } else {
        format!(
            "The segment runs from t = 0 at {} to t = 1 at {}, and each side narrows that range.",
            brief_point(a),
            brief_point(b)
        )
    };
    out.push(|| Step::new(caption, []).with_lasting(scenery));

    let mut observer = FnObserver(|step| out.push(|| line_step(step, window, question.method)));
    if by_outcodes {
        cohen_sutherland(window, a, b, &mut observer);
    } else {
        parametric(window, a, b, &mut observer);
    }
}

/// The outcode of each of the nine regions, at its centre.
fn outcode_labels(window: Rect) -> Vec<Mark> {
    let size = window.size();
    let mut labels = Vec::new();
    for row in [-1.0, 0.0, 1.0] {
        for column in [-1.0, 0.0, 1.0] {
            let centre = window.centre() + vector(column * size.x, row * size.y);
            let code = outcode(window, centre);
            labels.push(Mark::Label(centre, format!("{code:04b}")));
        }
    }
    labels
}

fn line_step(step: LineClipStep, window: Rect, method: Method) -> Step {
    let dropped = |why: &str, [a, b]: [Point; 2]| {
        Step::new(
            format!("{why}, so nothing is kept."),
            [Mark::Segment(a, b, Tone::Verdict(Location::Outside))],
        )
    };

    match step {
        LineClipStep::Codes([a, b], [first, second]) => {
            let meaning = match (first | second, first & second) {
                (0, _) => "both are in the window",
                (_, 0) => "they share no bit, so the segment may reach the window",
                _ => "they share a bit",
            };
            let marks = [
                Mark::Segment(a, b, Tone::Focus),
                Mark::Label(a, format!("{first:04b}")),
                Mark::Label(b, format!("{second:04b}")),
            ];
            Step::new(
                format!("The ends have the codes {first:04b} and {second:04b}: {meaning}."),
                marks,
            )
        }
        LineClipStep::Cut { border, from, to } => {
            let caption = format!(
                "The end {} is past {}, so it moves along the segment to {}.",
                brief_point(from),
                name(border, window),
                brief_point(to)
            );
            Step::new(
                caption,
                [
                    long_line(border, window, Tone::Focus),
                    Mark::Dot(to, Tone::Focus),
                ],
            )
        }
        LineClipStep::Parameter {
            ends: [a, b],
            border,
            t,
            enters,
            range,
        } => {
            let what = match t {
                Some(t) => format!(
                    "{} across {} at t = {}",
                    if enters { "enters" } else { "leaves" },
                    name(border, window),
                    brief(t, 4)
                ),
                None => format!("is parallel to {}", name(border, window)),
            };
            let caption = format!(
                "The segment {what}; the range is now {} to {}.",
                brief(range.0, 4),
                brief(range.1, 4)
            );

            let mut marks = vec![long_line(border, window, Tone::Focus)];
            if range.0 <= range.1 {
                marks.push(Mark::Segment(
                    a.lerp(b, range.0),
                    a.lerp(b, range.1),
                    Tone::Focus,
                ));
            }
            if let Some(t) = t
                && t.abs() < 1e6
            {
                marks.push(Mark::Dot(a.lerp(b, t), Tone::Focus));
            }
            Step::new(caption, marks)
        }
        LineClipStep::Accepted([a, b]) => Step::new(
            format!("The window keeps {} to {}.", brief_point(a), brief_point(b)),
            [Mark::Segment(a, b, IN_WINDOW)],
        ),
        LineClipStep::PassesCorner(ends) => {
            dropped("All four corners lie on one side of the segment", ends)
        }
        LineClipStep::Dropped(ends) if method == Method::CohenSutherland => {
            dropped("Both ends are past the same side", ends)
        }
        LineClipStep::Dropped(ends) => dropped("No t is within all four sides", ends),
    }
}

fn ring_mark(ring: &[Point], tone: Tone) -> Option<Mark> {
    (ring.len() <= LONGEST_DRAWN).then(|| Mark::Ring(ring.to_vec(), tone))
}

/// Sutherland–Hodgman on each ring near the window, and then the correct result.
pub(super) fn polygon(shape: &Shape, window: Rect, out: &mut Recorder) {
    let outline = shape.geometry.outline();
    out.push_caption(
        "Each ring is clipped against one side of the window at a time, and stays one ring.",
    );

    let mut observer = FnObserver(|step| out.push(|| side_step(step, window)));
    let mut rings = Vec::new();
    for ring in outline.chains() {
        if ring.bounds().meets(window) {
            rings.push(sutherland_hodgman(ring.vertices(), window, &mut observer));
        }
    }

    out.push(|| comparison_step(&rings, Region::new(outline, shape.rule), window));
}

/// The correct result, over the edges of the method's rings that run along the border.
fn comparison_step(rings: &[Vec<Point>], region: Region, window: Rect) -> Step {
    let pieces = clip_polygon(region, window).pieces;
    let caption = format!(
        "The correct result, in the inside colour, is {}; \
         wherever this method's ring runs along the border beyond that, it is a bridge.",
        counted(pieces.len(), "piece")
    );

    let along_border = rings
        .iter()
        .flat_map(|ring| ring_edges(ring))
        .filter(|&(a, b)| a != b && !window.surrounds(Rect::at(a.midpoint(b))))
        .take(LONGEST_DRAWN)
        .map(|(a, b)| Mark::Segment(a, b, Tone::Focus));
    let correct = pieces
        .iter()
        .flatten()
        .filter_map(|ring| ring_mark(ring, IN_WINDOW));
    Step::new(caption, along_border.chain(correct))
}

fn side_step(step: SideClipStep, window: Rect) -> Step {
    match step {
        SideClipStep::Edge {
            border,
            a,
            b,
            within,
            cut,
        } => {
            let what = match (within, cut.map(brief_point)) {
                ([true, _], Some(cut)) => format!("leaves, so it gives the cut {cut}"),
                (_, Some(cut)) => format!("enters, so it gives the cut {cut} and its end"),
                ([true, _], None) => "stays within, so it gives its end".to_owned(),
                (_, None) => "stays beyond, so it gives nothing".to_owned(),
            };
            let caption = format!(
                "Against {}, the edge {} to {} {what}.",
                name(border, window),
                brief_point(a),
                brief_point(b)
            );

            let mut marks = vec![
                long_line(border, window, Tone::Faint),
                Mark::Segment(a, b, Tone::Focus),
            ];
            if let Some(cut) = cut {
                marks.push(Mark::Dot(cut, IN_WINDOW));
            }
            if within[1] {
                marks.push(Mark::Dot(b, IN_WINDOW));
            }
            Step::new(caption, marks)
        }
        SideClipStep::Ring { border, ring } => Step::new(
            format!(
                "After {} the ring has {}.",
                name(border, window),
                counted(ring.len(), "vertex")
            ),
            ring_mark(&ring, Tone::Focus),
        ),
    }
}
