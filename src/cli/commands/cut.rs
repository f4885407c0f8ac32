//! `cut`: the pieces into which lines part each shape.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use crate::cli::failure::Failure;
use crate::cli::input::Input;
use crate::cli::options::{InOut, Reading, format_of};
use crate::cli::output::{Destination, Share};
use crate::formats::box_corners;
use crate::geom::Outline;
use crate::ops::{Operands, Operation};
use crate::scene::{Kind, Scene};

/// The arguments of `cut`.
#[derive(Args)]
#[command(mut_arg("format", format_of("INPUT, not of the lines")))]
pub struct Cut {
    /// Lines of any form, taken together
    #[arg(long, value_name = "LINES")]
    by: PathBuf,

    #[command(flatten)]
    io: InOut,
}

/// Writes every shape, with its pieces in its place if the lines part it.
pub fn run(args: &Cut) -> Result<(), Failure> {
    let input = Input::read(&args.io.input, &args.io.reading, Some(Kind::Polygon))?;
    let mut destination = Destination::new(&args.io.writing, &input)?;

    let reading = Reading {
        kind: None,
        ..args.io.reading.for_second_input()
    };
    let lines = Input::read(&args.by, &reading, Some(Kind::Line))?;
    lines.require(Kind::Line)?;
    lines.notify_unless_all(Kind::Line, "only its lines cut");
    destination.protect(&lines);

    let mut scene = input.scene.clone();
    let knife = Arc::new(visible_lines(&lines.scene));
    let boxes = scene
        .iter()
        .filter(|(_, shape)| box_corners(shape).is_some());
    let operands = Operands {
        joined: true,
        boxes: boxes.map(|(id, _)| id).collect(),
        ..Operands::all(&scene)
    };
    let outcome = Operation::Cut(knife).run(&scene, &operands)?;
    destination.notify_of_slivers(&outcome);
    if outcome.replaced.is_empty() {
        lines.notify("no line goes right through a shape, so nothing was cut");
    }

    for edit in outcome.edits {
        scene.apply(edit);
    }
    destination.write(&scene, Share::Whole)
}

fn visible_lines(scene: &Scene) -> Outline {
    let mut chains = Vec::new();
    for shape in scene.shapes() {
        if shape.kind() == Kind::Line && !shape.hidden {
            chains.extend_from_slice(shape.geometry.outline().chains());
        }
    }
    Outline::new(chains)
}
