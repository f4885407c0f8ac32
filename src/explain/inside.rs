//! Words for the inside tests.

use super::recorder::{FnObserver, Recorder};
use super::{Mark, Method, Question, Step, Tone};
use crate::formats::number::{brief, brief_point, counted};
use crate::geom::query::inside_methods::{MethodStep, angle_sum, half_planes, quadrants};
use crate::geom::query::locate::{EdgeVerdict, RayStep, follow_ray, x_at};
use crate::geom::{Location, Point, Region, point, vector};
use crate::scene::Shape;

const ON_EDGE: &str = "holds the point, so the point is on the boundary";

const HELD: &str = "An edge holds the point";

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
    let at = question.at;
    let outline = shape.geometry.outline();
    let by_winding = question.method == Method::Winding;

    let bounds = outline.bounds();
    let far = point(bounds.max.x.max(at.x) + bounds.extent() / 8.0, at.y);
    out.push(|| {
        let rule = "an edge counts if one end is above the ray's level and the other is not";
        let caption = format!("A ray leaves {} toward +x; {rule}.", brief_point(at));
        Step::new(caption, []).with_lasting([Mark::Segment(at, far, Tone::Faint)])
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
                if by_winding {
                    let sign = if rise > 0 { '+' } else { '-' };
                    let tally =
                        format!("it runs toward {sign}y, and the winding number is now {winding}");
                    crossing_step(a, b, at, &tally, format!("{rise:+}"))
                } else {
                    let tally = format!("that makes {}", counted(crossings, "crossing"));
                    crossing_step(a, b, at, &tally, crossings.to_string())
                }
            });
        }
        RayStep::Edge { a, b, verdict, .. } => {
            out.push(|| Step::edge(a, b, why_not(a, b, at, verdict)));
        }
    });
    let counter = follow_ray(outline, at, &mut observer, |_, _, _| {});

    let winding = counter.winding;
    let rule = shape.rule;
    let is_odd = crossings % 2 == 1;
    let parity = format!(
        "{} is {}",
        counted(crossings, "crossing"),
        if is_odd { "odd" } else { "even" }
    );
    let reason = if counter.on_boundary {
        HELD.to_owned()
    } else if by_winding {
        format!(
            "The winding number is {winding} and the rule is {}",
            rule.word()
        )
    } else if rule.fills(winding) == is_odd {
        parity
    } else {
        format!("{parity}, but the rule is non-zero and the winding number is {winding}")
    };
    out.push(|| verdict_step(&reason, at, counter.location(rule)));
}

/// An edge that the ray from `at` crosses. `label` stays beside the crossing.
fn crossing_step(a: Point, b: Point, at: Point, tally: &str, label: String) -> Step {
    let hit = point(x_at(a, b, at.y), at.y);
    let place = if a.y == at.y || b.y == at.y {
        "has its lower end on the ray and its other above, so it counts".to_owned()
    } else {
        format!("crosses the ray at x = {}", brief(hit.x, 6))
    };
    Step::edge(a, b, &format!("{place}; {tally}"))
        .with_lasting([Mark::Dot(hit, Tone::Focus), Mark::Label(hit, label)])
}

/// Why an edge adds no crossing.
fn why_not(a: Point, b: Point, at: Point, verdict: EdgeVerdict) -> &'static str {
    match verdict {
        EdgeVerdict::Holds => ON_EDGE,
        EdgeVerdict::Behind => "passes the ray's level behind the point, so it does not count",
        _ if a.y == at.y && b.y == at.y => {
            "is horizontal at the ray's level: neither end is above, so it does not count"
        }
        _ if a.y == at.y || b.y == at.y => {
            "has one end at the ray's level and the other below: \
             neither is above, so it does not count"
        }
        _ if a.y > at.y => "is wholly above the ray's level, at greater y, so it does not count",
        _ => "is wholly below the ray's level, at lesser y, so it does not count",
    }
}

/// The angle sum, quadrant counting or half-planes.
pub(super) fn classic(shape: &Shape, question: &Question, out: &mut Recorder) {
    let at = question.at;
    let region = Region::new(shape.geometry.outline(), shape.rule);
    let reach = region.outline.bounds().with(at).extent();
    out.push(|| introduction(question.method, at, reach));

    let mut last_step = None;
    let mut observer = FnObserver(|step| {
        out.push(|| classic_step(step, at, reach));
        last_step = Some(step);
    });
    let location = match question.method {
        Method::AngleSum => Some(angle_sum(region, at, &mut observer)),
        Method::Quadrants => Some(quadrants(region, at, &mut observer)),
        _ => half_planes(region, at, &mut observer),
    };

    if let Some(location) = location {
        let reason = last_step.map_or(String::new(), |step| reason_after(step, region));
        out.push(|| verdict_step(&reason, at, location));
    }
}

/// `reach` is a length that takes a line from the point past the whole polygon.
fn introduction(method: Method, at: Point, reach: f64) -> Step {
    match method {
        Method::AngleSum => {
            let caption = "Seen from the point each edge spans an angle, \
                and they add up to 360° for each winding.";
            Step::new(caption, [])
        }
        Method::Quadrants => {
            let caption = "The axes through the point make four quadrants, \
                and each winding is four quarter turns.";
            let axes = [vector(reach, 0.0), vector(0.0, reach)]
                .map(|axis| Mark::Segment(at - axis, at + axis, Tone::Faint));
            Step::new(caption, []).with_lasting(axes)
        }
        _ => {
            let caption =
                "A point is in a convex polygon if it is on the inner side of every edge's line.";
            Step::new(caption, [])
        }
    }
}

/// The reason for the verdict, given a method's last step.
fn reason_after(step: MethodStep, region: Region) -> String {
    let rule = region.rule.word();
    match step {
        MethodStep::OnEdge { .. } => HELD.to_owned(),
        MethodStep::Angle { sum, .. } => {
            // Adding zero turns -0 into 0.
            let degrees = sum.round() + 0.0;
            format!("The angles add up to {degrees}° and the rule is {rule}")
        }
        MethodStep::Quadrant { sum, .. } => {
            format!("The quarter turns add up to {sum} and the rule is {rule}")
        }
        MethodStep::HalfPlane { inner: true, .. } => {
            "It is on the inner side of every edge".to_owned()
        }
        _ => "It is on the outer side of one edge".to_owned(),
    }
}

fn classic_step(step: MethodStep, at: Point, reach: f64) -> Step {
    match step {
        MethodStep::OnEdge { a, b } => Step::edge(a, b, ON_EDGE),
        MethodStep::Angle { a, b, angle, sum } => {
            let what = format!("spans {angle:+.1}°, and the sum is now {sum:.1}°");
            let mut step = Step::edge(a, b, &what);
            step.marks.push(Mark::Segment(at, a, Tone::Faint));
            step.marks.push(Mark::Segment(at, b, Tone::Faint));
            step
        }
        MethodStep::Quadrant {
            a,
            b,
            quadrants: [from, to],
            turns,
            sum,
        } => {
            let what = format!(
                "goes from quadrant {} to {}, which counts {turns:+}; the sum is now {sum}",
                from + 1,
                to + 1
            );
            Step::edge(a, b, &what)
        }
        MethodStep::HalfPlane { a, b, inner } => {
            let side = if inner { "inner" } else { "outer" };
            let along = (b - a) / a.distance(b) * reach;
            let mut step = Step::edge(a, b, &format!("has the point on its {side} side"));
            step.marks
                .push(Mark::Segment(a - along, b + along, Tone::Faint));
            step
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
