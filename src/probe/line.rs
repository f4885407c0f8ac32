//! One line against every polygon, and against the other lines.

use std::ops::Range;

use super::Marks;
use crate::geom::cross::{self, Part, Relation, Summary};
use crate::geom::{Location, Outline, Point, Rect, Region};
use crate::scene::{Kind, Scene};

/// Consecutive parts of one of a line's chains that are inside a polygon, or on its boundary.
#[derive(Clone, Debug, PartialEq)]
pub struct Stretch {
    pub chain: usize,
    pub segments: Range<usize>,
    pub ends: [Point; 2],
    pub location: Location,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LineReport {
    /// The polygons that it meets, back to front.
    pub rows: Vec<(usize, Summary)>,
    /// Those on a boundary first, so that painting in order gives each place its greatest location.
    pub stretches: Vec<Stretch>,
    /// Where it meets the polygons' edges.
    pub splits: Marks,
    /// Where it meets other lines.
    pub meetings: Marks,
}

impl LineReport {
    /// The strongest of its relations.
    pub fn relation(&self) -> Relation {
        self.rows
            .iter()
            .map(|(_, summary)| summary.relation())
            .max()
            .unwrap_or(Relation::Outside)
    }
}

/// Visits the polygons that a line could meet, back to front.
pub fn polygons_near<'a>(
    scene: &'a Scene,
    line: &Outline,
) -> impl Iterator<Item = (usize, Region<'a>)> {
    let bounds = line.bounds();
    let segment = match line.chains() {
        [only] if only.edge_count() == 1 => Some(only.edge(0)),
        _ => None,
    };
    let near = move |reach: Rect| {
        segment.map_or(reach.meets(bounds), |(p, q)| reach.may_meet_segment(p, q))
    };
    scene
        .visible(near)
        .filter_map(|(number, shape)| Some((number, shape.region()?)))
}

/// Gives each part of each chain, with that chain's number, and sums them up.
pub fn split_all(line: &Outline, region: Region, mut visit: impl FnMut(usize, &Part)) -> Summary {
    let mut summary = Summary::default();
    for (number, chain) in line.chains().iter().enumerate() {
        cross::split(chain, region, &mut (), |part| {
            summary.add(&part);
            visit(number, &part);
        });
    }
    summary
}

/// `own` is the line's own number, if it is in the scene.
pub fn probe(scene: &Scene, line: &Outline, own: Option<usize>) -> LineReport {
    let mut report = LineReport::default();
    for (number, region) in polygons_near(scene, line) {
        let mut last: Option<(usize, Location)> = None;
        let summary = split_all(line, region, |chain, part| {
            let starts = last.is_none_or(|last| last.0 != chain);
            let met = [
                (part.from, part.meets[0] && starts),
                (part.to, part.meets[1]),
            ];
            met.into_iter()
                .filter(|found| found.1)
                .for_each(|(at, _)| report.splits.add(at));
            let (segments, location) = (part.segment..part.segment + 1, part.location);
            match report.stretches.last_mut() {
                _ if location == Location::Outside => {}
                Some(stretch) if last == Some((chain, location)) => {
                    (stretch.segments.end, stretch.ends[1]) = (segments.end, part.to)
                }
                _ => report.stretches.push(Stretch {
                    chain,
                    segments,
                    ends: [part.from, part.to],
                    location,
                }),
            }
            last = Some((chain, location));
        });
        if summary.relation() != Relation::Outside {
            report.rows.push((number, summary));
        }
    }
    report.stretches.sort_by_key(|stretch| stretch.location);
    let bounds = line.bounds();
    let others = scene
        .visible(|reach| reach.meets(bounds))
        .filter(|&(number, shape)| shape.kind() == Kind::Line && Some(number) != own);
    for (_, other) in others {
        let (other, mut found) = (other.geometry.outline(), Vec::new());
        let reach = other.bounds();
        line.each_edge(
            |run| run.meets(reach),
            |_, p, q| cross::each_meeting(p, q, other, |at| found.push(at)),
        );
        // A meeting at a vertex is found from both of its edges.
        found.sort_unstable_by(|a, b| a.lexical(*b));
        found.dedup();
        found.into_iter().for_each(|at| report.meetings.add(at));
    }
    report
}

/// For the front few polygons that a line reaches, each distance along it at which the winding
/// number changes, with the number from there on. The last entry is the line's end.
pub fn winding_profiles(
    scene: &Scene,
    line: &Outline,
    most: usize,
) -> Vec<(usize, Vec<(f64, i32)>)> {
    let profile = |(number, region)| {
        let (mut distance, mut steps) = (0.0, Vec::new());
        split_all(line, region, |_, part| {
            if steps
                .last()
                .is_none_or(|&(_, winding)| winding != part.winding)
            {
                steps.push((distance, part.winding));
            }
            distance += part.from.distance(part.to);
        });
        steps.push((distance, steps.last()?.1));
        steps
            .iter()
            .any(|step| step.1 != 0)
            .then_some((number, steps))
    };
    polygons_near(scene, line)
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
        .filter_map(profile)
        .take(most)
        .collect()
}
