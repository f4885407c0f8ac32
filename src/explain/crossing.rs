//! Words for splitting a segment at the edges that it meets.

use super::recorder::{FnObserver, Recorder};
use super::{Mark, Question, Step, Tone};
use crate::formats::number::{brief, brief_point};
use crate::geom::exact::predicates::{Meeting, intersection};
use crate::geom::query::cross::{self, CrossStep, Part, Relation, Summary};
use crate::geom::{Chain, Location, Point, Region, Role};
use crate::scene::Shape;

/// The segment test, up to the first part that is inside.
pub(super) fn split(shape: &Shape, question: &Question, out: &mut Recorder) {
    let p = question.anchor;
    let q = question.at;
    let start = format!(
        "The segment {} to {} is split wherever it meets an edge.",
        brief_point(p),
        brief_point(q)
    );
    out.push(|| Step::new(start, []).with_lasting([Mark::Segment(p, q, Tone::Faint)]));

    let mut is_settled = false;
    let mut observer = FnObserver(|step| {
        if is_settled {
            return;
        }
        match step {
            CrossStep::Skip { bounds, edges } => out.push(|| Step::skip("segment", bounds, edges)),
            CrossStep::Edge {
                p,
                q,
                a,
                b,
                meeting,
            } => out.push(|| edge_step(p, q, a, b, meeting)),
            CrossStep::Part(part) => {
                is_settled = part.location == Location::Inside;
                out.push(|| part_step(&part));
            }
        }
    });
    let segment = Chain::new(Role::Line, vec![p, q]);
    let region = Region::new(shape.geometry.outline(), shape.rule);
    let mut summary = Summary::default();
    cross::split(&segment, region, &mut observer, |part| summary.add(&part));

    out.push_caption(conclusion(summary.relation()));
}

fn conclusion(relation: Relation) -> &'static str {
    match relation {
        Relation::Cuts | Relation::Inside => {
            "A part is inside, so the segment crosses the polygon, whatever the rest does."
        }
        Relation::Touches => {
            "No part is inside, and an edge is not inside, \
             so the segment touches the polygon without crossing it."
        }
        Relation::Outside => {
            "The segment meets no edge and lies outside, so it does not cross the polygon."
        }
    }
}

/// How the segment from `p` to `q` meets the edge from `a` to `b`.
fn edge_step(p: Point, q: Point, a: Point, b: Point, meeting: Meeting) -> Step {
    let mut splits = Vec::new();
    let what = match meeting {
        Meeting::Apart => "does not meet the segment".to_owned(),
        Meeting::Cross => {
            let at = intersection(p, q, a, b);
            splits.push(at);
            format!("crosses the segment, which is split at {}", brief_point(at))
        }
        Meeting::Touch(at) => {
            splits.push(at);
            format!("touches the segment, which is split at {}", brief_point(at))
        }
        Meeting::Overlap(from, to) => {
            splits.extend([from, to]);
            format!(
                "runs along the segment from {} to {}",
                brief_point(from),
                brief_point(to)
            )
        }
    };
    Step::edge(a, b, &what).with_lasting(splits.into_iter().map(|at| Mark::Dot(at, Tone::Focus)))
}

fn part_step(part: &Part) -> Step {
    let why = match part.location {
        Location::Boundary => "runs along an edge, so it is boundary".to_owned(),
        location => format!(
            "has the winding number {}, so it is {}",
            part.winding,
            location.word()
        ),
    };
    let Part { from, to, .. } = *part;
    let caption = format!(
        "The part {} to {}, {} long, {why}.",
        brief_point(from),
        brief_point(to),
        brief(from.distance(to), 4)
    );

    let tone = Tone::Verdict(part.location);
    let middle = from.midpoint(to);
    Step::new(caption, [Mark::Dot(middle, tone)]).with_lasting([
        Mark::Segment(from, to, tone),
        Mark::Label(middle, part.location.word().to_owned()),
    ])
}
