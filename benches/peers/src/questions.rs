//! `locate` and `cross`, against tg, geo and GEOS. The peers ask whether two things intersect,
//! which differs from crossing only for a line that merely touches.

use fastrand::Rng;
use geo::indexed::IntervalTreeMultiPolygon;
use geo::{Contains, Intersects, MonotoneChainMultiPolygon};
use polylab::formats::Format;
use polylab::geom::grid::Grid;
use polylab::geom::{FillRule, Location, Outline, Point, Region, Vector};
use tg_sys::{
    GeometryConstructors, GeometryPredicates, LineFuncs, PolyFuncs, RingFuncs, tg_geom, tg_index,
    tg_point,
};

use crate::Outcome;
use crate::inputs::{Inputs, anywhere, bytes_of, encoded, scene_of_one};
use crate::race::{Bench, race, time};

const QUESTIONS: usize = 200_000;

/// A slow peer is given only as many questions as it answers in about this many seconds.
const PATIENCE: f64 = 0.1;

pub fn run(bench: &mut Bench, inputs: &Inputs) -> Outcome {
    for (input, outline) in [
        ("gon16", &inputs.gon16),
        ("map", &inputs.map),
        ("coast", &inputs.coast),
        ("star", &inputs.star),
    ] {
        for job in ["locate", "locate-near", "cross-short", "cross-long"] {
            if bench.wants(job) {
                measure(bench, job, input, outline)?;
            }
        }
    }
    Ok(())
}

/// Segments, of which `locate` uses the first end.
fn questions(job: &str, outline: &Outline) -> Vec<[Point; 2]> {
    let (mut rng, bounds, edges) = (
        Rng::with_seed(7),
        outline.bounds(),
        outline.edges().collect::<Vec<_>>(),
    );
    let question = |_| {
        let (start, heading) = (
            anywhere(&mut rng, bounds),
            Vector::at_degrees(rng.f64() * 360.0),
        );
        match job {
            "locate-near" => {
                let (a, b) = edges[rng.usize(..edges.len())];
                [a.lerp(b, rng.f64())
                    + heading * (rng.f64() * a.distance(b).min(bounds.extent() / 1000.0));
                    2]
            }
            "cross-long" => [start, anywhere(&mut rng, bounds)],
            _ => [start, start + heading * (bounds.extent() / 100.0)],
        }
    };
    (0..QUESTIONS).map(question).collect()
}

/// How many questions to give a peer, and its answers to them.
fn sample(mut answer: impl FnMut(usize) -> bool) -> Vec<bool> {
    let start = std::time::Instant::now();
    (0..QUESTIONS)
        .take_while(|number| {
            number % 16 != 0 || *number == 0 || start.elapsed().as_secs_f64() < PATIENCE
        })
        .map(&mut answer)
        .collect()
}

/// The seconds that one question takes.
fn each(count: usize, answer: impl Fn(usize) -> bool) -> f64 {
    time(|| (0..count).filter(|&number| answer(number)).count()) / count as f64
}

fn measure(bench: &mut Bench, job: &str, input: &str, outline: &Outline) -> Outcome {
    let (asked, is_locate) = (questions(job, outline), job.starts_with("locate"));
    let points: Vec<Point> = asked.iter().map(|ends| ends[0]).collect();
    let (grid, region) = (Grid::new(outline), Region::new(outline, FillRule::EvenOdd));
    let locate =
        |number: usize| grid.wind(points[number]).location(region.rule) != Location::Outside;
    let cross = |number: usize| grid.crosses(region, asked[number][0], asked[number][1]);
    let ours = || {
        if is_locate {
            each(QUESTIONS, locate)
        } else {
            each(QUESTIONS, cross)
        }
    };
    let prepare = || time(|| Grid::new(outline));
    let differing = |answers: &[bool]| {
        (0..answers.len())
            .filter(|&n| answers[n] != if is_locate { locate(n) } else { cross(n) })
            .count()
    };
    let preparation = format!("{job}-prepare");
    let compare = |peer,
                   answers: &[bool],
                   theirs: &mut dyn FnMut() -> f64,
                   their_preparation: &mut dyn FnMut() -> f64| {
        bench.report([job, input, peer], race(ours, theirs), differing(answers));
        bench.report(
            [&preparation, input, peer],
            race(prepare, their_preparation),
            0,
        );
    };

    let tg = Tg::new(outline);
    let lines: Vec<Tg> = asked.iter().filter(|_| !is_locate).map(Tg::line).collect();
    let by_tg = |number: usize| {
        if is_locate {
            tg.holds(points[number])
        } else {
            tg.meets(&lines[number])
        }
    };
    let answers = sample(by_tg);
    compare(
        "tg",
        &answers,
        &mut || each(answers.len(), by_tg),
        &mut || time(|| Tg::new(outline)),
    );

    let coordinate = |p: &Point| geo::coord! { x: p.x, y: p.y };
    let ring = |ring: &polylab::geom::Chain| {
        ring.points()
            .iter()
            .map(coordinate)
            .collect::<geo::LineString>()
    };
    let polygon: geo::MultiPolygon = outline
        .parts()
        .map(|part| geo::Polygon::new(ring(&part[0]), part[1..].iter().map(ring).collect()))
        .collect();
    if is_locate {
        let tree = IntervalTreeMultiPolygon::new(&polygon);
        let by_geo = |number: usize| tree.contains(&coordinate(&points[number]));
        let answers = sample(by_geo);
        compare(
            "geo",
            &answers,
            &mut || each(answers.len(), by_geo),
            &mut || time(|| IntervalTreeMultiPolygon::new(&polygon)),
        );
    } else {
        let chains = MonotoneChainMultiPolygon::from(&polygon);
        let lines: Vec<geo::LineString> = asked
            .iter()
            .map(|ends| ends.iter().map(coordinate).collect())
            .collect();
        let lines: Vec<geo::MonotoneChainLineString<f64>> = lines.iter().map(Into::into).collect();
        let by_geo = |number: usize| chains.intersects(&lines[number]);
        let answers = sample(by_geo);
        compare(
            "geo",
            &answers,
            &mut || each(answers.len(), by_geo),
            &mut || time(|| MonotoneChainMultiPolygon::from(&polygon)),
        );
    }

    let count = if input == "star" { 1000 } else { 20_000 };
    let data = if is_locate {
        bytes_of(points[..count].iter().copied())
    } else {
        bytes_of(asked[..count].iter().flatten().copied())
    };
    let answers = bench.python.set_up(
        if is_locate { "locate" } else { "cross" },
        &encoded(&scene_of_one(outline), Format::Wkb)?,
        &data,
    )?;
    let answers: Vec<bool> = answers.into_iter().map(|answer| answer != 0).collect();
    let times = race(ours, || bench.python.time_run() / count as f64);
    bench.report([job, input, "geos"], times, differing(&answers));
    let times = race(prepare, || bench.python.time_preparation());
    bench.report([&preparation, input, "geos"], times, 0);
    Ok(())
}

/// A geometry that tg owns.
struct Tg(*mut tg_geom);

// SAFETY, for this block: tg copies or counts references to all that it is given, each pointer is
// one that it returned, and its rings, lines and polygons may be cast to geometries.
impl Tg {
    fn new(outline: &Outline) -> Tg {
        let ring = |ring: &polylab::geom::Chain| {
            let points: Vec<tg_point> = ring
                .points()
                .iter()
                .map(|p| tg_point { x: p.x, y: p.y })
                .collect();
            unsafe {
                RingFuncs::tg_ring_new_ix(
                    points.as_ptr(),
                    points.len() as i32,
                    tg_index::TG_YSTRIPES,
                )
                .cast_const()
            }
        };
        let polygon = |part: &[polylab::geom::Chain]| {
            let rings: Vec<_> = part.iter().map(ring).collect();
            let polygon = unsafe {
                PolyFuncs::tg_poly_new(rings[0], rings[1..].as_ptr(), rings.len() as i32 - 1)
            };
            rings
                .into_iter()
                .for_each(|ring| drop(Tg(ring.cast_mut().cast())));
            Tg(polygon.cast())
        };
        let mut parts: Vec<Tg> = outline.parts().map(polygon).collect();
        if parts.len() == 1 {
            return parts.remove(0);
        }
        let pointers: Vec<_> = parts
            .iter()
            .map(|part| part.0.cast_const().cast())
            .collect();
        Tg(unsafe {
            GeometryConstructors::tg_geom_new_multipolygon(pointers.as_ptr(), pointers.len() as i32)
        })
    }

    fn line(ends: &[Point; 2]) -> Tg {
        let points = ends.map(|p| tg_point { x: p.x, y: p.y });
        Tg(unsafe { LineFuncs::tg_line_new_ix(points.as_ptr(), 2, tg_index::TG_NONE) }.cast())
    }

    fn holds(&self, p: Point) -> bool {
        unsafe { GeometryPredicates::tg_geom_intersects_xy(self.0, p.x, p.y) }
    }

    fn meets(&self, other: &Tg) -> bool {
        unsafe { GeometryPredicates::tg_geom_intersects(self.0, other.0) }
    }
}

impl Drop for Tg {
    fn drop(&mut self) {
        // SAFETY: it is freed only here.
        unsafe { GeometryConstructors::tg_geom_free(self.0) }
    }
}
