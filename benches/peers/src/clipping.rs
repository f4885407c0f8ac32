//! `clip` to random rectangles, against Clipper2's RectClip and GEOS's.

use clipper2_rust::{Paths64, Point64, Rect64, area_paths, rect_clip_64};
use fastrand::Rng;
use polylab::formats::Format;
use polylab::geom::overlay::clip_polygon::clip_polygon;
use polylab::geom::overlay::repair::prepare;
use polylab::geom::query::region::area_of_valid;
use polylab::geom::query::validation::validate;
use polylab::geom::{FillRule, Outline, Point, Rect, Region};

use crate::Outcome;
use crate::inputs::{Inputs, bytes_of, encoded, random_point, scene_of_one};
use crate::race::{Bench, race, time};

const WINDOWS: usize = 40;

/// Reports the rows of `clip`, if it is wanted.
pub fn run(bench: &mut Bench, inputs: &Inputs) -> Outcome {
    if !bench.wants("clip") {
        return Ok(());
    }

    for (input, outline) in [("map", &inputs.map), ("coast", &inputs.coast)] {
        let case = Case::new(input, outline);
        against_clipper2(bench, &case);
        against_geos(bench, &case)?;
    }
    Ok(())
}

/// One input with its windows, and polylab's side of each race.
struct Case<'a> {
    input: &'a str,
    region: Region<'a>,
    windows: Vec<Rect>,
    /// The area that each window keeps.
    areas: Vec<f64>,
}

impl<'a> Case<'a> {
    fn new(input: &'a str, outline: &'a Outline) -> Case<'a> {
        let region = Region::new(outline, FillRule::EvenOdd);
        let bounds = outline.bounds();

        let mut rng = Rng::with_seed(5);
        let mut windows = Vec::new();
        let mut areas = Vec::new();
        for _ in 0..WINDOWS {
            let corner = random_point(&mut rng, bounds);
            let window = Rect::new(corner, random_point(&mut rng, bounds));
            let clipped = Outline::from_pieces(clip_polygon(region, window).pieces);
            windows.push(window);
            areas.push(area_of_valid(&clipped));
        }

        Case {
            input,
            region,
            windows,
            areas,
        }
    }

    /// The mean time that `clip` takes over the windows.
    fn time_each<T>(&self, clip: impl Fn(Rect) -> T) -> f64 {
        let mut seconds = 0.0;
        for &window in &self.windows {
            seconds += time(|| clip(window));
        }
        seconds / WINDOWS as f64
    }

    fn time_run(&self) -> f64 {
        self.time_each(|window| clip_polygon(self.region, window))
    }

    /// polylab needs the edge tree and one validation, which is what lets it give valid pieces.
    fn time_preparation(&self) -> f64 {
        time(|| {
            let uncached = self.region.outline.map(|p| p);
            validate(&uncached).is_valid()
        })
    }

    fn count_differing(&self, their_areas: &[f64]) -> usize {
        let tolerance = 1e-6 * self.region.outline.bounds().extent().powi(2);
        let pairs = self.areas.iter().zip(their_areas);
        pairs
            .filter(|&(ours, theirs)| (ours - theirs).abs() > tolerance)
            .count()
    }
}

fn against_clipper2(bench: &Bench, case: &Case) {
    let scale = 1e9 / case.region.outline.bounds().magnitude();
    let to_integers =
        |p: Point| Point64::new((p.x * scale).round() as i64, (p.y * scale).round() as i64);
    let convert = || -> Paths64 {
        prepare(case.region)
            .left_turning_rings()
            .map(|ring| ring.into_iter().map(to_integers).collect())
            .collect()
    };

    let paths = convert();
    let clip = |window: Rect| {
        let min = to_integers(window.min);
        let max = to_integers(window.max);
        rect_clip_64(&Rect64::new(min.x, min.y, max.x, max.y), &paths)
    };

    let mut areas = Vec::new();
    for &window in &case.windows {
        areas.push(area_paths(&clip(window)).abs() / (scale * scale));
    }
    let differing = case.count_differing(&areas);

    let times = race(|| case.time_run(), || case.time_each(clip));
    bench.report(["clip", case.input, "clipper2"], times, differing);

    let times = race(|| case.time_preparation(), || time(convert));
    bench.report(["clip-prepare", case.input, "clipper2"], times, 0);
}

fn against_geos(bench: &mut Bench, case: &Case) -> Outcome {
    let geometry = encoded(&scene_of_one(case.region.outline), Format::Wkb)?;
    let corners = bytes_of(case.windows.iter().flat_map(|rect| [rect.min, rect.max]));
    let answers = bench.python.set_up("clip", &geometry, &corners)?;
    let areas: Vec<f64> = bytemuck::pod_collect_to_vec(&answers);
    let differing = case.count_differing(&areas);

    let theirs = || bench.python.time_run() / WINDOWS as f64;
    let times = race(|| case.time_run(), theirs);
    bench.report(["clip", case.input, "geos"], times, differing);

    let theirs = || bench.python.time_preparation();
    let times = race(|| case.time_preparation(), theirs);
    bench.report(["clip-prepare", case.input, "geos"], times, 0);
    Ok(())
}
