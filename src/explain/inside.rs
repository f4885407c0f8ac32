//! Words for the inside tests.

use super::recorder::{FnObserver, Recorder};
use super::{Mark, Method, Question, Step, Tone};
use crate::formats::number::{brief, brief_point, counted};
use crate::geom::inside_methods::{MethodStep, angle_sum, half_planes, quadrants};
use crate::geom::locate::{EdgeVerdict, RayStep, follow_ray, x_at};
use crate::geom::{Location, Point, Rect, Region, point, vector};
use crate::scene::Shape;

const ON_EDGE: &str = "holds the point, so the point is on the boundary";

fn edge_step(a: Point, b: Point, what: &str) -> Step {
    Step::new(
        format!("The edge {} to {} {what}.", brief_point(a), brief_point(b)),
        [Mark::Segment(a, b, Tone::Focus)],
    )
}

fn verdict_step(reason: &str, at: Point, location: Location) -> Step {
    let place = if location == Location::Boundary {
        "on the boundary"
    } else {
        location.word()
    };
    Step::new(
        format!("{reason}, so the point is {place}."),
        [Mark::Dot(at, Tone::Verdict(location))],
    )
}

/// The parity ray, or the same ray with the direction of each crossing.
pub(super) fn ray(shape: &Shape, question: &Question, out: &mut Recorder) {
    let (at, outline, by_winding) = (
        question.at,
        shape.geometry.outline(),
        question.method == Method::Winding,
    );
    let far = point(
        outline.bounds().max.x.max(at.x) + outline.bounds().extent() / 8.0,
        at.y,
    );
    let rule = "an edge counts if one end is above the ray's level and the other is not";
    out.push(|| {
        Step::new(
            format!("A ray leaves {} toward +x; {rule}.", brief_point(at)),
            [],
        )
        .with_lasting([Mark::Segment(at, far, Tone::Faint)])
    });
    let mut crossings = 0;
    let mut observer = FnObserver(|step| match step {
        RayStep::Skip { bounds, edges } => out.push(|| Step::skip("ray", bounds, edges)),
        RayStep::Edge {
            a,
            b,
            verdict: EdgeVerdict::Crosses(rise),
            winding,
        } => {
            crossings += 1;
            out.push(|| {
                let hit = point(x_at(a, b, at.y), at.y);
                let place = match a.y == at.y || b.y == at.y {
                    true => {
                        "has its lower end on the ray and its other above, so it counts".to_owned()
                    }
                    false => format!("crosses the ray at x = {}", brief(hit.x, 6)),
                };
                let (tally, label) = match by_winding {
                    true => (
                        format!(
                            "it runs toward {}y, and the winding number is now {winding}",
                            if rise > 0 { '+' } else { '-' }
                        ),
                        format!("{rise:+}"),
                    ),
                    false => (
                        format!("that makes {}", counted(crossings, "crossing")),
                        crossings.to_string(),
                    ),
                };
                edge_step(a, b, &format!("{place}; {tally}"))
                    .with_lasting([Mark::Dot(hit, Tone::Focus), Mark::Label(hit, label)])
            });
        }
        RayStep::Edge { a, b, verdict, .. } => {
            out.push(|| edge_step(a, b, why_not(a, b, at, verdict)))
        }
    });
    let counter = follow_ray(outline, at, &mut observer, |_, _, _| {});
    let (winding, rule) = (counter.winding, shape.rule);
    let parity = format!(
        "{} is {}",
        counted(crossings, "crossing"),
        if crossings % 2 == 0 { "even" } else { "odd" }
    );
    let reason = match (
        counter.on_boundary,
        by_winding,
        rule.fills(winding) == (crossings % 2 == 1),
    ) {
        (true, ..) => "An edge holds the point".to_owned(),
        (_, true, _) => format!(
            "The winding number is {winding} and the rule is {}",
            rule.word()
        ),
        (_, false, true) => parity,
        (_, false, false) => {
            format!("{parity}, but the rule is non-zero and the winding number is {winding}")
        }
    };
    out.push(|| verdict_step(&reason, at, counter.location(rule)));
}

fn why_not(a: Point, b: Point, at: Point, verdict: EdgeVerdict) -> &'static str {
    match verdict {
        EdgeVerdict::Holds => ON_EDGE,
        EdgeVerdict::Behind => "passes the ray's level behind the point, so it does not count",
        _ if a.y == at.y && b.y == at.y => {
            "is horizontal at the ray's level: neither end is above, so it does not count"
        }
        _ if a.y == at.y || b.y == at.y => {
            "has one end at the ray's level and the other below: neither is above, so it does not count"
        }
        _ if a.y > at.y => "is wholly above the ray's level, at greater y, so it does not count",
        _ => "is wholly below the ray's level, at lesser y, so it does not count",
    }
}

pub(super) fn classic(shape: &Shape, question: &Question, out: &mut Recorder) {
    let (at, region) = (
        question.at,
        Region::new(shape.geometry.outline(), shape.rule),
    );
    let span = Rect::with(region.outline.bounds(), at).extent();
    out.push(|| match question.method {
        Method::AngleSum => {
            Step::new("Seen from the point each edge spans an angle, and they add up to 360° for each winding.", [])
        }
        Method::Quadrants => {
            Step::new("The axes through the point make four quadrants, and each winding is four quarter turns.", [])
                .with_lasting(
                    [vector(span, 0.0), vector(0.0, span)].map(|axis| Mark::Segment(at - axis, at + axis, Tone::Faint)),
                )
        }
        _ => Step::new("A point is in a convex polygon if it is on the inner side of every edge's line.", []),
    });
    let mut reason = String::new();
    let mut observer = FnObserver(|step| {
        out.push(|| classic_step(step, at, span));
        reason = match step {
            MethodStep::OnEdge { .. } => "An edge holds the point".to_owned(),
            MethodStep::Angle { sum, .. } => {
                format!(
                    "The angles add up to {}° and the rule is {}",
                    sum.round() + 0.0,
                    region.rule.word()
                )
            }
            MethodStep::Quadrant { sum, .. } => {
                format!(
                    "The quarter turns add up to {sum} and the rule is {}",
                    region.rule.word()
                )
            }
            MethodStep::HalfPlane { inner: true, .. } => {
                "It is on the inner side of every edge".to_owned()
            }
            _ => "It is on the outer side of one edge".to_owned(),
        };
    });
    let location = match question.method {
        Method::AngleSum => Some(angle_sum(region, at, &mut observer)),
        Method::Quadrants => Some(quadrants(region, at, &mut observer)),
        _ => half_planes(region, at, &mut observer),
    };
    if let Some(location) = location {
        out.push(|| verdict_step(&reason, at, location));
    }
}

fn classic_step(step: MethodStep, at: Point, span: f64) -> Step {
    let with = |mut step: Step, marks: &[Mark]| {
        step.marks.extend_from_slice(marks);
        step
    };
    let spokes = |a, b| {
        [
            Mark::Segment(at, a, Tone::Faint),
            Mark::Segment(at, b, Tone::Faint),
        ]
    };
    match step {
        MethodStep::OnEdge { a, b } => edge_step(a, b, ON_EDGE),
        MethodStep::Angle { a, b, angle, sum } => with(
            edge_step(
                a,
                b,
                &format!("spans {angle:+.1}°, and the sum is now {sum:.1}°"),
            ),
            &spokes(a, b),
        ),
        MethodStep::Quadrant {
            a,
            b,
            quadrants: [from, to],
            turns,
            sum,
        } => edge_step(
            a,
            b,
            &format!(
                "goes from quadrant {} to {}, which counts {turns:+}; the sum is now {sum}",
                from + 1,
                to + 1
            ),
        ),
        MethodStep::HalfPlane { a, b, inner } => {
            let along = (b - a) / a.distance(b) * span;
            let side = format!(
                "has the point on its {} side",
                if inner { "inner" } else { "outer" }
            );
            with(
                edge_step(a, b, &side),
                &[Mark::Segment(a - along, b + along, Tone::Faint)],
            )
        }
        MethodStep::Declined { at: Some(corner) } => {
            let caption = format!(
                "The polygon is concave at {}, so this method declines it.",
                brief_point(corner)
            );
            Step::new(caption, [Mark::Dot(corner, Tone::Focus)])
        }
        MethodStep::Declined { at: None } => Step::new(
            "The polygon is not one simple ring, so this method declines it.",
            [],
        ),
    }
}
