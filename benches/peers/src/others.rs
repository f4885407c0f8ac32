//! `flood`, `strip` and `read`.

use fastrand::Rng;

use lyon_tessellation::{
    BuffersBuilder, LineJoin, StrokeOptions, StrokeTessellator, StrokeVertex, VertexBuffers, math,
    path,
};
use polylab::formats::{self, Format};
use polylab::geom::strip::build_strip;
use polylab::geom::stroke::{Cap, Join, Stroke};
use polylab::geom::{Outline, Point, point};
use polylab::raster::Image;
use polylab::raster::flood::{Connectivity, flood, recolour};

use crate::Outcome;
use crate::inputs::{Inputs, bytes_of, encoded, scene_of_one};
use crate::outside::Outside;
use crate::race::{Bench, race, time};

const SIDE: usize = 4096;

pub fn run(bench: &mut Bench, inputs: &Inputs) -> Outcome {
    if bench.wants("flood") {
        for (input, image) in [
            ("maze2", maze(2)),
            ("maze8", maze(8)),
            ("open", Image::filled(SIDE, SIDE, 255)),
        ] {
            measure_flood(bench, input, &image)?;
        }
    }
    if bench.wants("strip") {
        measure_strip(bench, &inputs.map);
    }
    if bench.wants("read") {
        measure_read(bench, &inputs.coast)
    } else {
        Ok(())
    }
}

/// A perfect maze in 8-bit grey, with walls as wide as its corridors.
fn maze(corridor: usize) -> Image<u8> {
    let (cells, mut rng, mut image) = (
        SIDE / corridor / 2,
        Rng::with_seed(9),
        Image::filled(SIDE, SIDE, 0),
    );
    let mut carve = |x: usize, y: usize| {
        (0..corridor).for_each(|row| {
            image.pixels[(y * corridor + row) * SIDE + x * corridor..][..corridor].fill(255)
        })
    };
    let (mut seen, mut trail) = (vec![false; cells * cells], vec![(0usize, 0usize)]);
    while let Some(&(x, y)) = trail.last() {
        seen[y * cells + x] = true;
        carve(2 * x, 2 * y);
        let near = [
            (x + 1, y),
            (x, y + 1),
            (x.wrapping_sub(1), y),
            (x, y.wrapping_sub(1)),
        ];
        let open: Vec<_> = near
            .into_iter()
            .filter(|&(x, y)| x < cells && y < cells && !seen[y * cells + x])
            .collect();
        match rng.choice(open) {
            Some(next) => {
                carve(x + next.0, y + next.1);
                trail.push(next);
            }
            None => _ = trail.pop(),
        }
    }
    image
}

fn measure_flood(bench: &mut Bench, input: &str, original: &Image<u8>) -> Outcome {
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
    bench.report(
        ["flood", input, "opencv"],
        times,
        image
            .pixels
            .iter()
            .zip(answers)
            .filter(|(ours, theirs)| *ours != theirs)
            .count(),
    );
    Ok(())
}

/// The map's longest ring as a line, a quarter as wide as its mean edge is long.
fn measure_strip(bench: &Bench, map: &Outline) {
    let Some(ring) = map.chains().iter().max_by_key(|ring| ring.edge_count()) else {
        return;
    };
    // lyon works in f32 and merges near points, so both get a line whose edges are some 40 long.
    let scale =
        40.0 * ring.edge_count() as f64 / ring.edges().map(|(a, b)| a.distance(b)).sum::<f64>();
    let line: Vec<Point> = ring
        .vertices()
        .iter()
        .map(|&p| point(0.0, 0.0) + (p - ring.bounds().centre()) * scale)
        .collect();
    let build = || {
        let mut builder = path::Path::builder();
        builder.begin(math::point(line[0].x as f32, line[0].y as f32));
        line[1..]
            .iter()
            .for_each(|p| _ = builder.line_to(math::point(p.x as f32, p.y as f32)));
        builder.end(false);
        builder.build()
    };
    let (path, mut strip, mut tessellator) = (build(), Vec::new(), StrokeTessellator::new());
    let mut buffers: VertexBuffers<[f32; 4], u32> = VertexBuffers::new();
    let options = StrokeOptions::default()
        .with_line_width(10.0)
        .with_line_join(LineJoin::Miter);
    let vertex = |vertex: StrokeVertex| {
        [
            vertex.position().x,
            vertex.position().y,
            vertex.advancement(),
            vertex.side().to_f32(),
        ]
    };
    let theirs = || {
        buffers.clear();
        time(|| {
            tessellator.tessellate_path(
                &path,
                &options,
                &mut BuffersBuilder::new(&mut buffers, vertex),
            )
        })
    };
    let times = race(
        || {
            time(|| {
                build_strip(
                    &line,
                    Stroke {
                        width: 10.0,
                        join: Join::Miter,
                        cap: Cap::Butt,
                    },
                    &mut strip,
                )
            })
        },
        theirs,
    );
    let area = |[a, b, c]: [Point; 3]| (b - a).cross(c - a).abs() / 2.0;
    let our_area: f64 = strip
        .windows(3)
        .map(|three| area([0, 1, 2].map(|n| three[n].at)))
        .sum();
    let corner = |index: u32| {
        point(
            buffers.vertices[index as usize][0].into(),
            buffers.vertices[index as usize][1].into(),
        )
    };
    let their_area: f64 = buffers
        .indices
        .chunks(3)
        .map(|three| area([0, 1, 2].map(|n| corner(three[n]))))
        .sum();
    bench.report(
        ["strip", "map", "lyon"],
        times,
        usize::from((our_area / their_area - 1.0).abs() > 0.05),
    );
}

fn measure_read(bench: &mut Bench, coast: &Outline) -> Outcome {
    for (input, format) in [("wkt", Format::Wkt), ("geojson", Format::GeoJson)] {
        let text = String::from_utf8(encoded(&scene_of_one(coast), format)?)?;
        let read = || formats::read(text.as_bytes(), &Default::default());
        let expected = bytes_of(
            read()?.scene.shapes()[0].geometry.outline().chains()[0]
                .points()
                .iter()
                .copied(),
        );
        let differing = |theirs: &[u8]| {
            expected
                .chunks(16)
                .zip(theirs.chunks(16))
                .filter(|(a, b)| a != b)
                .count()
                + expected.len().abs_diff(theirs.len()) / 16
        };
        let mut georust = Outside::georust()?;
        for name in ["georust", "geos"] {
            let peer = if name == "geos" {
                &mut bench.python
            } else {
                &mut georust
            };
            let answers = peer.set_up(input, &[], text.as_bytes())?;
            let times = race(|| time(read), || peer.time_run());
            bench.report(["read", input, name], times, differing(&answers));
        }
    }
    Ok(())
}
