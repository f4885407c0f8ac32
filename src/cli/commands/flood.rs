//! `flood`: a bucket fill of an image.

use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::Failure;
use crate::cli::input::InputFile;
use crate::cli::origin::Origin;
use crate::cli::values::{self, one_of};
use crate::cli::{console, output};
use crate::formats::image::StoredImage;
use crate::formats::{Format, Notices};
use crate::geom::Point;
use crate::raster::flood::Connectivity;
use crate::raster::{Color, pixel_at};
use crate::render::image_flood;
use crate::store::overwrite::{Existing, Replacement};

const CONNECTIVITIES: [(&str, Connectivity); 2] =
    [("4", Connectivity::Four), ("8", Connectivity::Eight)];

/// The arguments of `flood`.
#[derive(Args)]
pub struct Flood {
    image: PathBuf,

    /// `-` is standard output
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,

    /// The seed, in pixels from the top left
    #[arg(long, value_name = "X,Y", value_parser = values::position)]
    at: Point,

    #[arg(long, value_name = "RRGGBB")]
    color: Color,

    /// Whether the fill passes only through sides (4) or through corners too (8)
    #[arg(long, default_value = "4", value_parser = one_of(CONNECTIVITIES))]
    connect: Connectivity,

    /// Fill everything up to this boundary colour, not just the seed's own colour
    #[arg(long, value_name = "RRGGBB")]
    until: Option<Color>,
}

/// Writes the filled image as a PNG.
pub fn run(args: &Flood) -> Result<(), Failure> {
    output::expect_extension(&args.output, Format::Image.extension())?;
    let origin = Origin::of(&args.image);
    let bytes = origin.bytes()?;
    let mut notices = Notices::default();
    let mut image =
        StoredImage::read(&bytes, &mut notices).map_err(|error| origin.failure(error))?;
    drop(bytes);

    let fill = image_flood::Flood {
        seed: pixel_at(args.at),
        color: args.color,
        connectivity: args.connect,
        until: args.until,
    };
    fill.apply(&mut image, &mut notices);
    let png = image.to_png()?;

    let source = origin.file().map(|path| InputFile {
        path,
        existing: Existing::Source {
            format: Format::Image,
            is_lossy: notices.is_lossy(),
        },
    });
    let replacement = Replacement::Whole {
        format: Format::Image,
        is_lossy: false,
    };
    output::write(&args.output, &png, replacement, source.as_slice())?;
    console::notify_all(&origin.name(), &notices);
    Ok(())
}
