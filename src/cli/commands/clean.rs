//! `clean`: polygons made true neighbours.

use clap::Args;

use crate::cli::failure::Failure;
use crate::cli::input::Input;
use crate::cli::options::InOut;
use crate::cli::output::{Destination, Share};
use crate::cli::values;
use crate::ops::{Operands, Operation};

/// The arguments of `clean`.
#[derive(Args)]
pub struct Clean {
    /// Gaps narrower than this are closed
    #[arg(long, value_name = "T", value_parser = values::not_negative)]
    tolerance: f64,

    #[command(flatten)]
    io: InOut,
}

/// Writes every shape. One with no overlap and no narrow gap comes back as it was.
pub fn run(args: &Clean) -> Result<(), Failure> {
    let input = Input::polygons(&args.io.input, &args.io.reading)?;
    let destination = Destination::new(&args.io.writing, &input)?;

    let mut scene = input.scene.clone();
    let tolerance = args.tolerance;
    let outcome = Operation::Clean { tolerance }.run(&scene, &Operands::all(&scene))?;
    destination.notify_of_slivers(&outcome);

    let mut share = Share::Whole;
    if outcome.vanished > 0 {
        share = Share::Part;
        let count = outcome.vanished;
        input.notify(&format!(
            "shapes that others cover wholly were left out: {count}"
        ));
    }
    for edit in outcome.edits {
        scene.apply(edit);
    }
    destination.write(&scene, share)
}
