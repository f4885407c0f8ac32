//! `convert`: the same shapes in another format.

use crate::cli::failure::Failure;
use crate::cli::input::Input;
use crate::cli::options::InOut;
use crate::cli::output::{Destination, Share};

/// Writes the input as it was read.
pub fn run(args: &InOut) -> Result<(), Failure> {
    let input = Input::read(&args.input, &args.reading, None)?;
    Destination::new(&args.writing, &input)?.write(&input.scene, Share::Whole)
}
