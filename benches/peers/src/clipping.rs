//! `clip` to random rectangles, against Clipper2's RectClip and GEOS's.

use clipper2_rust::{Paths64, Point64, Rect64, area_paths, rect_clip_64};
use fastrand::Rng;
use polylab::formats::Format;
use polylab::geom::clip_polygon::clip_polygon;
use polylab::geom::region::area_of_valid;
use polylab::geom::{FillRule, Outline, Point, Rect, Region};

use crate::Outcome;
use crate::inputs::{Inputs, anywhere, bytes_of, encoded, scene_of_one};
use crate::race::{Bench, race, time};

const WINDOWS: usize = 40;

pub fn run(bench: &mut Bench, inputs: &Inputs) -> Outcome {
    for (input, outline) in [("map", &inputs.map), ("coast", &inputs.coast)] {
        if bench.wants("clip") {
            measure(bench, input, outline)?;
        }
    }
    Ok(())
}

fn measure(bench: &mut Bench, input: &str, outline: &Outline) -> Outcome {
    let (mut rng, bounds, region) = (
        Rng::with_seed(5),
        outline.bounds(),
        Region::new(outline, FillRule::EvenOdd),
    );
    let windows: Vec<Rect> = (0..WINDOWS)
        .map(|_| Rect::new(anywhere(&mut rng, bounds), anywhere(&mut rng, bounds)))
        .collect();
    let areas: Vec<f64> = windows
        .iter()
        .map(|&window| area_of_valid(&Outline::from_pieces(clip_polygon(region, window))))
        .collect();
    let differing = |theirs: Vec<f64>| {
        areas
            .iter()
            .zip(theirs)
            .filter(|(ours, theirs)| (*ours - theirs).abs() > 1e-6 * bounds.extent().powi(2))
            .count()
    };
    let ours = || {
        windows
            .iter()
            .map(|&window| time(|| clip_polygon(region, window)))
            .sum::<f64>()
            / WINDOWS as f64
    };
    // Ours needs the edge tree and one check of validity, which is what lets it give valid pieces.
    let prepare = || time(|| outline.map(|p| p).validity().is_valid());

    let scale = 1e9 / bounds.magnitude();
    let whole = |p: Point| Point64::new((p.x * scale).round() as i64, (p.y * scale).round() as i64);
    let convert = || -> Paths64 {
        region
            .covered()
            .left_turning_rings()
            .map(|ring| ring.into_iter().map(whole).collect())
            .collect()
    };
    let paths = convert();
    let clip = |window: &Rect| {
        rect_clip_64(
            &Rect64::new(
                whole(window.min).x,
                whole(window.min).y,
                whole(window.max).x,
                whole(window.max).y,
            ),
            &paths,
        )
    };
    let theirs = || {
        windows
            .iter()
            .map(|window| time(|| clip(window)))
            .sum::<f64>()
            / WINDOWS as f64
    };
    let answers = windows
        .iter()
        .map(|window| area_paths(&clip(window)).abs() / (scale * scale))
        .collect();
    bench.report(
        ["clip", input, "clipper2"],
        race(ours, theirs),
        differing(answers),
    );
    bench.report(
        ["clip-prepare", input, "clipper2"],
        race(prepare, || time(convert)),
        0,
    );

    let data = bytes_of(windows.iter().flat_map(|window| [window.min, window.max]));
    let answers = bench.python.set_up(
        "clip",
        &encoded(&scene_of_one(outline), Format::Wkb)?,
        &data,
    )?;
    let times = race(ours, || bench.python.time_run() / WINDOWS as f64);
    bench.report(
        ["clip", input, "geos"],
        times,
        differing(bytemuck::pod_collect_to_vec(&answers)),
    );
    let times = race(prepare, || bench.python.time_preparation());
    bench.report(["clip-prepare", input, "geos"], times, 0);
    Ok(())
}
