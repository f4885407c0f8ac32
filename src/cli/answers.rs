//! `info`, `check`, `cross` and `rays`.

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Outcome;
use super::args::{Cross, Rays, Survey};
use super::input::{Input, Origin};
use super::output::{self, Destination};
use super::rows::Cell::{Count, Flag, Name, Null, Number, Raw, Word};
use super::rows::{Cell, Rows};
use crate::formats::number::shortest;
use crate::geom::cross::{Part, Relation};
use crate::geom::{Outline, Rect, Region, validity};
use crate::probe::line::{polygons_near, split_all};
use crate::probe::locator::Locator;
use crate::probe::rays::{self, Horizon};
use crate::scene::{Geometry, Kind, Scene, Shape};

/// How many shapes a thread takes at a time.
const CHUNK: usize = 64;

/// Prints the rows of each shape of each input. `row` is given the cells after `file` and `shape`.
fn survey(
    args: &Survey,
    fields: &[&str],
    rows_of: impl Fn(&Shape, &mut dyn FnMut(&[Cell])) + Sync,
) -> Outcome<()> {
    let mut rows = Rows::new(args.answering.json, &[&["file", "shape"], fields].concat());
    for argument in &args.inputs {
        let input = Input::read(argument, &args.answering.reading, None)?;
        input.note_loose_rows(&args.answering.reading);
        let file = if matches!(Origin::of(argument), Origin::File(_)) {
            Name(&input.name)
        } else {
            Word("-")
        };
        rows.print_each(input.scene.shapes(), CHUNK, |start, shapes, rows| {
            for (shape, number) in shapes.iter().zip(start..) {
                let label = input.scene.label(number);
                rows_of(shape, &mut |cells| {
                    rows.push([file, Name(&label)].iter().chain(cells).copied())
                });
            }
        })?;
    }
    Ok(())
}

pub fn info(args: &Survey) -> Outcome<()> {
    survey(
        args,
        &[
            "kind", "vertices", "area", "length", "min_x", "min_y", "max_x", "max_y",
        ],
        |shape, row| {
            let (geometry, Rect { min, max }) = (&shape.geometry, shape.geometry.bounds());
            let figures = [shape.area(), geometry.length(), min.x, min.y, max.x, max.y].map(Number);
            row(&[
                &[
                    Word(shape.kind().word()),
                    Count(geometry.vertex_count() as i64),
                ],
                &figures[..],
            ]
            .concat());
        },
    )
}

pub fn check(args: &Survey) -> Outcome {
    let any_error = AtomicBool::new(false);
    survey(args, &["severity", "problem", "x", "y"], |shape, row| {
        let found = shape
            .geometry
            .stored()
            .map(|outline| validity::check(outline, usize::MAX));
        for problem in found.into_iter().flat_map(|found| found.problems) {
            any_error.fetch_or(problem.fault.is_error(), Relaxed);
            let severity = if problem.fault.is_error() {
                "error"
            } else {
                "warning"
            };
            row(&[
                Word(severity),
                Word(problem.fault.words()),
                Number(problem.at.x),
                Number(problem.at.y),
            ]);
        }
    })?;
    Ok(ExitCode::from(u8::from(any_error.into_inner())))
}

pub fn cross(args: &Cross) -> Outcome<()> {
    let (json, reading) = (args.answering.json, &args.answering.reading);
    let polygons = Input::polygons(&args.polygons, reading)?;
    let given = args
        .lines
        .as_ref()
        .map(|lines| Input::read(lines, reading, Some(Kind::Line)))
        .transpose()?;
    let lines = given.as_ref().unwrap_or(&polygons);
    lines.require(|kind| kind == Kind::Line, "line")?;
    if let Some(lines) = &given {
        lines.note_unused(
            |kind| kind == Kind::Line,
            "shapes that are not lines were skipped",
        );
    }
    let fields: &[&str] = match (args.brief, json) {
        (true, _) => &["line", "shape", "crosses"],
        (_, true) => &[
            "line",
            "shape",
            "relation",
            "crosses",
            "length_inside",
            "parts",
        ],
        _ => &["line", "shape", "relation", "crosses", "length_inside"],
    };
    let (scene, locator) = (&polygons.scene, Locator::new(&polygons.scene));
    Rows::new(json, fields).print_each(lines.scene.shapes(), CHUNK * 4, |start, shapes, rows| {
        for (shape, number) in shapes
            .iter()
            .zip(start..)
            .filter(|(shape, _)| !shape.hidden)
        {
            let Geometry::Line(line) = &*shape.geometry else {
                continue;
            };
            let label = lines.scene.label(number);
            if !args.brief {
                push_relations(scene, line, Name(&label), json, rows);
                continue;
            }
            let crossed = locator.crossed_by(line);
            crossed.iter().for_each(|&polygon| {
                rows.push([Name(&label), Name(&scene.label(polygon)), Flag(true)])
            });
            if crossed.is_empty() {
                rows.push([Name(&label), Null, Flag(false)]);
            }
        }
    })
}

fn push_relations(scene: &Scene, line: &Outline, label: Cell, json: bool, rows: &mut Rows) {
    let mut push = |shape: Cell, relation: Relation, length: f64, parts: &[Part]| {
        let listed = format!(
            "[{}]",
            parts.iter().map(part_json).collect::<Vec<_>>().join(",")
        );
        let cells = [
            label,
            shape,
            Word(relation.word()),
            Flag(relation.crosses()),
            Number(length),
        ];
        rows.push(cells.into_iter().chain(json.then_some(Raw(&listed))));
    };
    let split = |region| {
        let mut parts = Vec::new();
        (
            split_all(line, region, |_, part| parts.extend(json.then_some(*part))),
            parts,
        )
    };
    let mut met = false;
    for (number, region) in polygons_near(scene, line) {
        let (summary, parts) = split(region);
        if summary.relation() != Relation::Outside {
            push(
                Name(&scene.label(number)),
                summary.relation(),
                summary.length_inside,
                &parts,
            );
            met = true;
        }
    }
    if !met {
        let nothing = Outline::default();
        push(
            Null,
            Relation::Outside,
            0.0,
            &split(Region::new(&nothing, Default::default())).1,
        );
    }
}

fn part_json(part: &Part) -> String {
    let [x0, y0, x1, y1] = [part.from.x, part.from.y, part.to.x, part.to.y].map(shortest);
    format!(
        "{{\"from\":[{x0},{y0}],\"to\":[{x1},{y1}],\"location\":\"{}\"}}",
        part.location.word()
    )
}

pub fn rays(args: &Rays) -> Outcome<()> {
    let input = Input::read(&args.each.input, &args.each.reading, Some(Kind::Polygon))?;
    let (scene, writing) = (&input.scene, &args.each.writing);
    if args.visible {
        let mut destination = Destination::new(writing, &input)?;
        destination.spares_the_input = true;
        if args.reach.is_none() && !scene.bounds().contains(args.from) {
            output::say(
                &input.name,
                "the point is outside the scene's bounds, which limit the region; give --reach to see past them",
            );
        }
        let pieces = rays::visible(
            scene,
            args.from,
            args.reach
                .map_or(Horizon::Within(scene.bounds()), Horizon::Reach),
        );
        return destination.write(
            &scene.with_shapes((!pieces.is_empty()).then(|| Shape::new(Geometry::polygon(pieces)))),
            None,
        );
    } else if writing.output.is_some() || writing.to.is_some() {
        return Err(
            "-o and --to write geometry, which rays gives only with --visible"
                .to_owned()
                .into(),
        );
    }
    let mut rows = Rows::new(args.json, &["angle", "distance", "x", "y", "shape"]);
    for (angle, hit) in rays::cast(
        scene,
        args.from,
        args.every,
        args.reach.unwrap_or(f64::INFINITY),
    ) {
        let label = hit.map(|hit| scene.label(hit.shape));
        let figures = hit.map_or([Null; 3], |hit| {
            [hit.distance, hit.at.x, hit.at.y].map(Number)
        });
        rows.push(
            [Number(angle)]
                .into_iter()
                .chain(figures)
                .chain([Cell::or_null(label.as_deref(), Name)]),
        );
    }
    rows.flush()
}
