//! Words for splitting a segment at the edges that it meets.

use super::recorder::{FnObserver, Recorder};
use super::{Mark, Question, Step, Tone};
use crate::formats::number::{brief, brief_point};
use crate::geom::cross::{self, CrossStep, Part, Relation, Summary};
use crate::geom::predicates::{Meeting, intersection};
use crate::geom::{Chain, Location, Point, Region, Role};
use crate::scene::Shape;

pub(super) fn split(shape: &Shape, question: &Question, out: &mut Recorder) {
    let (p, q) = (question.anchor, question.at);
    let start = format!(
        "The segment {} to {} is split wherever it meets an edge.",
        brief_point(p),
        brief_point(q)
    );
    out.push(|| Step::new(start, []).with_lasting([Mark::Segment(p, q, Tone::Faint)]));
    let (mut settled, mut summary) = (false, Summary::default());
    let mut observer = FnObserver(|step| match step {
        _ if settled => {}
        CrossStep::Skip { bounds, edges } => out.push(|| Step::skip("segment", bounds, edges)),
        CrossStep::Edge {
            p,
            q,
            a,
            b,
            meeting,
        } => out.push(|| edge_step(p, q, a, b, meeting)),
        CrossStep::Part(part) => {
            settled = part.location == Location::Inside;
            out.push(|| part_step(&part));
        }
    });
    let region = Region::new(shape.geometry.outline(), shape.rule);
    cross::split(
        &Chain::new(Role::Line, vec![p, q]),
        region,
        &mut observer,
        |part| summary.add(&part),
    );
    out.push_caption(match summary.relation() {
        Relation::Cuts | Relation::Inside => {
            "A part is inside, so the segment crosses the polygon, whatever the rest does."
        }
        Relation::Touches => {
            "No part is inside, and an edge is not inside, so the segment touches the polygon without crossing it."
        }
        Relation::Outside => "The segment meets no edge and lies outside, so it does not cross the polygon.",
    });
}

fn edge_step(p: Point, q: Point, a: Point, b: Point, meeting: Meeting) -> Step {
    let (what, splits) = match meeting {
        Meeting::Apart => ("does not meet the segment".to_owned(), vec![]),
        Meeting::Cross => {
            let at = intersection(p, q, a, b);
            (
                format!("crosses the segment, which is split at {}", brief_point(at)),
                vec![at],
            )
        }
        Meeting::Touch(at) => (
            format!("touches the segment, which is split at {}", brief_point(at)),
            vec![at],
        ),
        Meeting::Overlap(from, to) => (
            format!(
                "runs along the segment from {} to {}",
                brief_point(from),
                brief_point(to)
            ),
            vec![from, to],
        ),
    };
    Step::new(
        format!("The edge {} to {} {what}.", brief_point(a), brief_point(b)),
        [Mark::Segment(a, b, Tone::Focus)],
    )
    .with_lasting(splits.into_iter().map(|at| Mark::Dot(at, Tone::Focus)))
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
    let (from, to, tone) = (part.from, part.to, Tone::Verdict(part.location));
    let caption = format!(
        "The part {} to {}, {} long, {why}.",
        brief_point(from),
        brief_point(to),
        brief(from.distance(to), 4)
    );
    let middle = from.midpoint(to);
    Step::new(caption, [Mark::Dot(middle, tone)]).with_lasting([
        Mark::Segment(from, to, tone),
        Mark::Label(middle, part.location.word().to_owned()),
    ])
}
