//! `locate` and `cross`, against tg, geo and GEOS. The peers ask whether two things intersect,
//! which differs from crossing only for a line that merely touches.

use std::time::Instant;

use fastrand::Rng;
use geo::indexed::IntervalTreeMultiPolygon;
use geo::{Contains, Intersects, MonotoneChainLineString, MonotoneChainMultiPolygon};
use polylab::formats::Format;
use polylab::geom::query::grid::Grid;
use polylab::geom::{Chain, FillRule, Location, Outline, Point, Region, Vector};

use crate::Outcome;
use crate::inputs::{Inputs, bytes_of, encoded, random_point, scene_of_one};
use crate::race::{Bench, race, time};
use crate::tg::Tg;

const QUESTIONS: usize = 200_000;

/// A slow peer is given only as many questions as it answers in about this many seconds.
const TIME_LIMIT: f64 = 0.1;

/// Reports the rows of those jobs of `locate` and `cross` that are wanted.
pub fn run(bench: &mut Bench, inputs: &Inputs) -> Outcome {
    for (input, outline) in [
        ("gon16", &inputs.gon16),
        ("map", &inputs.map),
        ("coast", &inputs.coast),
        ("star", &inputs.star),
    ] {
        for job in ["locate", "locate-near", "cross-short", "cross-long"] {
            if bench.wants(job) {
                let case = Case::new(job, input, outline);
                against_tg(bench, &case);
                against_geo(bench, &case);
                against_geos(bench, &case)?;
            }
        }
    }
    Ok(())
}

/// Segments, of which `locate` uses the first end.
fn questions(job: &str, outline: &Outline) -> Vec<[Point; 2]> {
    let bounds = outline.bounds();
    let edges: Vec<_> = outline.edges().collect();

    let mut rng = Rng::with_seed(7);
    let mut segments = Vec::with_capacity(QUESTIONS);
    for _ in 0..QUESTIONS {
        let start = random_point(&mut rng, bounds);
        let heading = Vector::at_degrees(rng.f64() * 360.0);
        let segment = match job {
            "locate-near" => {
                let (a, b) = edges[rng.usize(..edges.len())];
                let on_edge = a.lerp(b, rng.f64());
                let reach = a.distance(b).min(bounds.extent() / 1000.0);
                [on_edge + heading * (rng.f64() * reach); 2]
            }
            "cross-long" => [start, random_point(&mut rng, bounds)],
            _ => [start, start + heading * (bounds.extent() / 100.0)],
        };
        segments.push(segment);
    }
    segments
}

/// A peer's answers to as many questions as it has time for.
fn sample(answer: impl Fn(usize) -> bool) -> Vec<bool> {
    let start = Instant::now();
    let mut answers = Vec::new();
    for number in 0..QUESTIONS {
        if number > 0 && number % 16 == 0 && start.elapsed().as_secs_f64() >= TIME_LIMIT {
            break;
        }
        answers.push(answer(number));
    }
    answers
}

/// The mean seconds that each of the first `count` questions takes.
fn time_each(count: usize, answer: impl Fn(usize) -> bool) -> f64 {
    time(|| (0..count).filter(|&number| answer(number)).count()) / count as f64
}

/// One job on one input, and polylab's side of each race.
struct Case<'a> {
    job: &'a str,
    input: &'a str,
    is_locate: bool,
    region: Region<'a>,
    grid: Grid,
    segments: Vec<[Point; 2]>,
    /// The first end of each segment.
    points: Vec<Point>,
}

impl<'a> Case<'a> {
    fn new(job: &'a str, input: &'a str, outline: &'a Outline) -> Case<'a> {
        let segments = questions(job, outline);
        let points = segments.iter().map(|ends| ends[0]).collect();
        Case {
            job,
            input,
            is_locate: job.starts_with("locate"),
            region: Region::new(outline, FillRule::EvenOdd),
            grid: Grid::new(outline),
            segments,
            points,
        }
    }

    #[inline]
    fn locate(&self, number: usize) -> bool {
        let counter = self.grid.wind(self.points[number]);
        counter.location(self.region.rule) != Location::Outside
    }

    #[inline]
    fn cross(&self, number: usize) -> bool {
        let [from, to] = self.segments[number];
        self.grid.crosses(self.region, from, to)
    }

    fn time_run(&self) -> f64 {
        if self.is_locate {
            time_each(QUESTIONS, |number| self.locate(number))
        } else {
            time_each(QUESTIONS, |number| self.cross(number))
        }
    }

    fn time_preparation(&self) -> f64 {
        time(|| Grid::new(self.region.outline))
    }

    fn count_differing(&self, answers: &[bool]) -> usize {
        let mut count = 0;
        for (number, &theirs) in answers.iter().enumerate() {
            let ours = if self.is_locate {
                self.locate(number)
            } else {
                self.cross(number)
            };
            if ours != theirs {
                count += 1;
            }
        }
        count
    }

    /// Races a peer that runs in this process: its answers, and then its preparation.
    fn compare<T>(
        &self,
        bench: &Bench,
        peer: &str,
        answer: impl Fn(usize) -> bool + Copy,
        prepare: impl Fn() -> T,
    ) {
        let answers = sample(answer);
        let times = race(|| self.time_run(), || time_each(answers.len(), answer));
        let differing = self.count_differing(&answers);
        bench.report([self.job, self.input, peer], times, differing);

        let times = race(|| self.time_preparation(), || time(&prepare));
        bench.report([&self.preparation_job(), self.input, peer], times, 0);
    }

    fn preparation_job(&self) -> String {
        format!("{}-prepare", self.job)
    }
}

fn against_tg(bench: &Bench, case: &Case) {
    let prepare = || Tg::new(case.region.outline);
    let polygon = prepare();

    if case.is_locate {
        let answer = |number: usize| polygon.intersects_point(case.points[number]);
        case.compare(bench, "tg", answer, prepare);
    } else {
        let lines: Vec<Tg> = case.segments.iter().map(Tg::line).collect();
        let answer = |number: usize| polygon.intersects(&lines[number]);
        case.compare(bench, "tg", answer, prepare);
    }
}

fn against_geo(bench: &Bench, case: &Case) {
    let polygon: geo::MultiPolygon = case.region.outline.parts().map(geo_polygon).collect();

    if case.is_locate {
        let prepare = || IntervalTreeMultiPolygon::new(&polygon);
        let tree = prepare();
        let answer = |number: usize| tree.contains(&geo_coordinate(case.points[number]));
        case.compare(bench, "geo", answer, prepare);
    } else {
        let prepare = || MonotoneChainMultiPolygon::from(&polygon);
        let chains = prepare();
        let lines: Vec<_> = case.segments.iter().map(|ends| geo_line(ends)).collect();
        let lines: Vec<MonotoneChainLineString<f64>> = lines.iter().map(Into::into).collect();
        let answer = |number: usize| chains.intersects(&lines[number]);
        case.compare(bench, "geo", answer, prepare);
    }
}

fn geo_coordinate(p: Point) -> geo::Coord {
    geo::Coord { x: p.x, y: p.y }
}

fn geo_line(points: &[Point]) -> geo::LineString {
    points.iter().copied().map(geo_coordinate).collect()
}

fn geo_polygon(part: &[Chain]) -> geo::Polygon {
    let holes = part[1..].iter().map(|hole| geo_line(hole.points()));
    geo::Polygon::new(geo_line(part[0].points()), holes.collect())
}

fn against_geos(bench: &mut Bench, case: &Case) -> Outcome {
    let count = if case.input == "star" { 1000 } else { 20_000 };
    let geometry = encoded(&scene_of_one(case.region.outline), Format::Wkb)?;
    let answers = if case.is_locate {
        let points = bytes_of(case.points[..count].iter().copied());
        bench.python.set_up("locate", &geometry, &points)?
    } else {
        let ends = bytes_of(case.segments[..count].iter().flatten().copied());
        bench.python.set_up("cross", &geometry, &ends)?
    };
    let answers: Vec<bool> = answers.into_iter().map(|answer| answer != 0).collect();

    let theirs = || bench.python.time_run() / count as f64;
    let times = race(|| case.time_run(), theirs);
    let differing = case.count_differing(&answers);
    bench.report([case.job, case.input, "geos"], times, differing);

    let theirs = || bench.python.time_preparation();
    let times = race(|| case.time_preparation(), theirs);
    bench.report([&case.preparation_job(), case.input, "geos"], times, 0);
    Ok(())
}
