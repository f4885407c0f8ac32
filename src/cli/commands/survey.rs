//! `info` and `check`, which go through every shape of several inputs.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::Args;

use crate::cli::failure::Failure;
use crate::cli::input::Input;
use crate::cli::options::{Answering, format_of};
use crate::cli::origin::Origin;
use crate::cli::rows::{Cell, Rows};
use crate::geom::query::validation;
use crate::scene::Shape;

/// How many shapes a thread takes at a time.
const CHUNK_SIZE: usize = 64;

/// The arguments of `info` and of `check`.
#[derive(Args)]
#[command(mut_arg("format", format_of("every INPUT")))]
pub struct Survey {
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    #[command(flatten)]
    answering: Answering,
}

/// Prints a row for each shape.
pub fn info(args: &Survey) -> Result<(), Failure> {
    let fields = [
        "kind", "vertices", "area", "length", "min_x", "min_y", "max_x", "max_y",
    ];
    survey(args, &fields, |shape, push_row| {
        let bounds = shape.geometry.bounds();
        push_row(&[
            Cell::Word(shape.kind().word()),
            Cell::Integer(shape.geometry.vertex_count() as i64),
            Cell::Number(area(shape)),
            Cell::Number(shape.geometry.length()),
            Cell::Number(bounds.min.x),
            Cell::Number(bounds.min.y),
            Cell::Number(bounds.max.x),
            Cell::Number(bounds.max.y),
        ]);
    })
}

/// Preparing a line would check it, and its area is known without that.
fn area(shape: &Shape) -> f64 {
    if shape.kind().is_area() {
        shape.prepare().area()
    } else {
        0.0
    }
}

/// Prints a row for each problem. The status is 1 if any of them is an error.
pub fn check(args: &Survey) -> Result<ExitCode, Failure> {
    let found_error = AtomicBool::new(false);
    survey(
        args,
        &["severity", "problem", "x", "y"],
        |shape, push_row| {
            let Some(outline) = shape.geometry.stored() else {
                return;
            };

            for problem in validation::check(outline, usize::MAX).problems {
                let is_error = problem.fault.is_error();
                found_error.fetch_or(is_error, Ordering::Relaxed);
                push_row(&[
                    Cell::Word(if is_error { "error" } else { "warning" }),
                    Cell::Word(problem.fault.words()),
                    Cell::Number(problem.at.x),
                    Cell::Number(problem.at.y),
                ]);
            }
        },
    )?;

    if found_error.into_inner() {
        return Ok(ExitCode::from(1));
    }
    Ok(ExitCode::SUCCESS)
}

/// Prints the rows that `describe` gives for each shape of each input. Every row begins with `file`
/// and `shape`, and `fields` are the ones after those.
fn survey(
    args: &Survey,
    fields: &[&str],
    describe: impl Fn(&Shape, &mut dyn FnMut(&[Cell])) + Sync,
) -> Result<(), Failure> {
    let reading = &args.answering.reading;
    let mut rows = Rows::new(args.answering.json, &[&["file", "shape"], fields].concat());

    for argument in &args.inputs {
        let input = Input::read(argument, reading, None)?;
        input.suggest_joining_rows(reading);
        let file = match Origin::of(argument) {
            Origin::File(_) => Cell::Name(&input.name),
            Origin::Stdin | Origin::Text(_) => Cell::Word("-"),
        };

        let scene = &input.scene;
        rows.print_chunks(scene.ids(), CHUNK_SIZE, |_, ids, rows| {
            for &id in ids {
                let label = scene.label(id);
                describe(&scene[id], &mut |cells| {
                    rows.push([file, Cell::Name(&label)].iter().chain(cells).copied());
                });
            }
        })?;
    }
    Ok(())
}
