//! `read`: a million vertices of WKT and of GeoJSON, against georust's crates and GEOS.

use polylab::formats::{self, Format, ReadOptions};

use crate::Outcome;
use crate::inputs::{Inputs, bytes_of, encoded, scene_of_one};
use crate::outside::Outside;
use crate::race::{Bench, race, time};

const BYTES_PER_POINT: usize = 16;

/// Reports the rows of `read`, if it is wanted.
pub fn run(bench: &mut Bench, inputs: &Inputs) -> Outcome {
    if !bench.wants("read") {
        return Ok(());
    }

    for (input, format) in [("wkt", Format::Wkt), ("geojson", Format::GeoJson)] {
        let text = encoded(&scene_of_one(&inputs.coast), format)?;
        measure(bench, input, &text)?;
    }
    Ok(())
}

fn measure(bench: &mut Bench, input: &str, text: &[u8]) -> Outcome {
    let read = || formats::read(text, &ReadOptions::default());
    let expected = {
        let scene = read()?.scene;
        let shell = &scene.shapes()[0].geometry.outline().chains()[0];
        bytes_of(shell.points().iter().copied())
    };

    let mut georust = Outside::georust()?;
    let answers = georust.set_up(input, &[], text)?;
    let times = race(|| time(read), || georust.time_run());
    let differing = count_differing(&expected, &answers);
    bench.report(["read", input, "georust"], times, differing);

    let answers = bench.python.set_up(input, &[], text)?;
    let times = race(|| time(read), || bench.python.time_run());
    let differing = count_differing(&expected, &answers);
    bench.report(["read", input, "geos"], times, differing);
    Ok(())
}

/// How many points differ in any bit, or are on one side only.
fn count_differing(ours: &[u8], theirs: &[u8]) -> usize {
    let our_points = ours.chunks(BYTES_PER_POINT);
    let pairs = our_points.zip(theirs.chunks(BYTES_PER_POINT));
    let unequal = pairs.filter(|(a, b)| a != b).count();
    let unpaired = ours.len().abs_diff(theirs.len()) / BYTES_PER_POINT;
    unequal + unpaired
}
