//! `fill` and `fill-aa` at 1920×1080. Each side clears to white and draws opaque shapes in six colours.

use polylab::formats::Format;
use polylab::geom::{Outline, Point};
use polylab::raster::Image;
use polylab::render::{Options, export, render_into};
use polylab::scene::{Antialias, Geometry, PALETTE, Raster, Scene, Shape, Style};
use vello_cpu::kurbo::BezPath;

use crate::Outcome;
use crate::inputs::{Inputs, encoded, scene_of, scene_of_one};
use crate::race::{Bench, race, time};

const SIZE: (u32, u32) = (1920, 1080);

pub fn run(bench: &mut Bench, inputs: &Inputs) -> Outcome {
    for (input, scene) in [
        ("map", &scene_of_one(&inputs.map)),
        ("world", &inputs.world),
        ("gons", &inputs.gons),
    ] {
        let areas = scene
            .shapes()
            .iter()
            .filter(|shape| shape.kind().is_area())
            .zip(PALETTE.iter().cycle());
        let scene = scene.with_shapes(areas.map(|(shape, &color)| Shape {
            style: Style::solid(color),
            ..Shape::clone(shape)
        }));
        for (job, antialias) in [("fill", Antialias::None), ("fill-aa", Antialias::Area)] {
            if bench.wants(job) {
                measure(bench, job, input, &scene, antialias)?;
            }
        }
    }
    Ok(())
}

fn measure(
    bench: &mut Bench,
    job: &str,
    input: &str,
    scene: &Scene,
    antialias: Antialias,
) -> Outcome {
    let viewport = export::frame(scene, Some(SIZE), None, false)?;
    let (options, mut image) = (
        Options {
            viewport,
            raster: Raster {
                antialias,
                ..Raster::default()
            },
            skip_slow_validation: false,
        },
        Image::default(),
    );
    render_into(scene, &options, &mut image);
    let expected: Vec<[u8; 4]> = bytemuck::cast_slice(&image.pixels).to_vec();
    let differs = |(ours, theirs): &(&[u8; 4], &[u8])| {
        ours.iter().zip(*theirs).any(|(a, b)| a.abs_diff(*b) > 8)
    };
    let differing = |theirs: &[u8]| {
        expected
            .iter()
            .zip(theirs.chunks(4))
            .filter(differs)
            .count()
    };
    let mut ours = || time(|| render_into(scene, &options, &mut image));
    // Ours needs the edge trees and, for area coverage, to know which way each ring runs.
    let prepare = || {
        time(|| {
            let fresh = scene_of(
                scene
                    .shapes()
                    .iter()
                    .map(|shape| Geometry::Polygon(shape.geometry.outline().map(|p| p))),
            );
            fresh
                .shapes()
                .iter()
                .filter(|_| antialias == Antialias::Area)
                .for_each(|shape| shape.study());
            fresh
        })
    };
    // The peers get their rings in pixels already, with holes run against their shells.
    let in_pixels = |shape: &Shape| {
        shape
            .region()
            .into_iter()
            .flat_map(|region| region.covered().left_turning_rings())
            .map(|ring| ring.into_iter().map(|p| viewport.to_pixel(p)).collect())
            .collect()
    };
    let shapes: Vec<(Vec<Vec<Point>>, [u8; 4])> = scene
        .shapes()
        .iter()
        .map(|shape| (in_pixels(shape), shape.style.fill.color.0))
        .collect();
    let preparation = format!("{job}-prepare");
    if antialias == Antialias::None {
        let build = || {
            shapes
                .iter()
                .filter_map(|(rings, color)| Some((skia_path(rings)?, *color)))
                .collect::<Vec<_>>()
        };
        let (paths, mut pixmap) = (
            build(),
            tiny_skia::Pixmap::new(SIZE.0, SIZE.1).ok_or("no pixmap")?,
        );
        let times = race(&mut ours, || time(|| draw_skia(&paths, &mut pixmap)));
        bench.report([job, input, "tiny-skia"], times, differing(pixmap.data()));
        bench.report(
            [&preparation, input, "tiny-skia"],
            race(prepare, || time(build)),
            0,
        );
    } else {
        let build = || {
            shapes
                .iter()
                .map(|(rings, color)| (vello_path(rings), *color))
                .collect::<Vec<_>>()
        };
        let (paths, mut pixmap) = (
            build(),
            vello_cpu::Pixmap::new(SIZE.0 as u16, SIZE.1 as u16),
        );
        let (mut context, mut resources) = (
            vello_cpu::RenderContext::new(SIZE.0 as u16, SIZE.1 as u16),
            vello_cpu::Resources::new(),
        );
        let mut draw = || {
            context.reset();
            context.set_paint(vello_cpu::color::palette::css::WHITE);
            context.fill_rect(&vello_cpu::kurbo::Rect::new(
                0.0,
                0.0,
                SIZE.0.into(),
                SIZE.1.into(),
            ));
            for (path, [r, g, b, a]) in &paths {
                context.set_paint(vello_cpu::color::AlphaColor::from_rgba8(*r, *g, *b, *a));
                context.fill_path(path);
            }
            context.flush();
            context.render(&mut pixmap, &mut resources);
        };
        let times = race(&mut ours, || time(&mut draw));
        bench.report(
            [job, input, "vello_cpu"],
            times,
            differing(pixmap.data_as_u8_slice()),
        );
        bench.report(
            [&preparation, input, "vello_cpu"],
            race(prepare, || time(build)),
            0,
        );
    }

    let loose = shapes.iter().map(|(rings, _)| {
        Geometry::Polygon(Outline::from_pieces(
            rings.iter().map(|ring| vec![ring.clone()]),
        ))
    });
    let mut geometry = encoded(&scene_of(loose), Format::Wkb)?;
    // One shape is written bare, so it is given the header of a collection of one.
    if shapes.len() == 1 {
        geometry.splice(..0, [1, 7, 0, 0, 0, 1, 0, 0, 0]);
    }
    let answers = bench.python.set_up(
        job,
        &geometry,
        &shapes.iter().flat_map(|shape| shape.1).collect::<Vec<u8>>(),
    )?;
    let peer = if antialias == Antialias::None {
        "opencv"
    } else {
        "blend2d"
    };
    let times = race(&mut ours, || bench.python.time_run());
    bench.report([job, input, peer], times, differing(&answers));
    let times = race(prepare, || bench.python.time_preparation());
    bench.report([&preparation, input, peer], times, 0);
    Ok(())
}

fn skia_path(rings: &[Vec<Point>]) -> Option<tiny_skia::Path> {
    let mut builder = tiny_skia::PathBuilder::new();
    for ring in rings {
        builder.move_to(ring[0].x as f32, ring[0].y as f32);
        ring[1..]
            .iter()
            .for_each(|p| builder.line_to(p.x as f32, p.y as f32));
        builder.close();
    }
    builder.finish()
}

fn draw_skia(paths: &[(tiny_skia::Path, [u8; 4])], pixmap: &mut tiny_skia::Pixmap) {
    pixmap.fill(tiny_skia::Color::WHITE);
    let mut paint = tiny_skia::Paint {
        anti_alias: false,
        ..Default::default()
    };
    for (path, [r, g, b, a]) in paths {
        paint.set_color_rgba8(*r, *g, *b, *a);
        pixmap.fill_path(
            path,
            &paint,
            tiny_skia::FillRule::EvenOdd,
            tiny_skia::Transform::identity(),
            None,
        );
    }
}

fn vello_path(rings: &[Vec<Point>]) -> BezPath {
    let mut path = BezPath::new();
    for ring in rings {
        path.move_to((ring[0].x, ring[0].y));
        ring[1..].iter().for_each(|p| path.line_to((p.x, p.y)));
        path.close_path();
    }
    path
}
