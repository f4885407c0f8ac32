//! `flood` on large images, against OpenCV.

use fastrand::Rng;
use polylab::raster::Image;
use polylab::raster::postprocess::flood::{Connectivity, flood, recolour};

use crate::Outcome;
use crate::race::{Bench, race, time};

/// The width and height of each image.
const SIDE: usize = 4096;

/// Reports the rows of `flood`, if it is wanted.
pub fn run(bench: &mut Bench) -> Outcome {
    if !bench.wants("flood") {
        return Ok(());
    }

    for (input, image) in [
        ("maze2", maze(2)),
        ("maze8", maze(8)),
        ("open", Image::filled(SIDE, SIDE, 255)),
    ] {
        against_opencv(bench, input, &image)?;
    }
    Ok(())
}

/// A perfect maze in 8-bit grey, with walls as wide as its corridors.
fn maze(corridor: usize) -> Image<u8> {
    let mut image = Image::filled(SIDE, SIDE, 0);
    let mut carve = |x: usize, y: usize| {
        for row in 0..corridor {
            let start = (y * corridor + row) * SIDE + x * corridor;
            image.pixels[start..start + corridor].fill(255);
        }
    };

    let cells = SIDE / corridor / 2;
    let mut rng = Rng::with_seed(9);
    let mut seen = vec![false; cells * cells];
    let mut trail: Vec<(usize, usize)> = vec![(0, 0)];
    while let Some(&(x, y)) = trail.last() {
        seen[y * cells + x] = true;
        carve(2 * x, 2 * y);

        let mut unseen = vec![
            (x + 1, y),
            (x, y + 1),
            (x.wrapping_sub(1), y),
            (x, y.wrapping_sub(1)),
        ];
        unseen.retain(|&(x, y)| x < cells && y < cells && !seen[y * cells + x]);

        if let Some((next_x, next_y)) = rng.choice(unseen) {
            carve(x + next_x, y + next_y);
            trail.push((next_x, next_y));
        } else {
            trail.pop();
        }
    }
    image
}

fn against_opencv(bench: &mut Bench, input: &str, original: &Image<u8>) -> Outcome {
    let mut image = original.clone();
    let answers = bench.python.set_up("flood", &[], &original.pixels)?;

    let ours = || {
        image.pixels.copy_from_slice(&original.pixels);
        time(|| {
            let region = flood(&image, (0, 0), Connectivity::Four, None, &mut ());
            recolour(&mut image, &region, 128);
        })
    };
    let times = race(ours, || bench.python.time_run());

    let pairs = image.pixels.iter().zip(&answers);
    let differing = pairs.filter(|(ours, theirs)| ours != theirs).count();
    bench.report(["flood", input, "opencv"], times, differing);
    Ok(())
}
