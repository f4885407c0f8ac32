//! `render`: the raster panel's pixels, a mask or a label image.

use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::Failure;
use crate::cli::input::{Input, has_unmeasured_backdrop};
use crate::cli::options::Reading;
use crate::cli::values::{self, one_of};
use crate::cli::{console, output};
use crate::formats::Format;
use crate::geom::Rect;
use crate::render::export::{self, Content, Request};
use crate::render::{RenderError, label_list};
use crate::scene::Antialias;
use crate::store::overwrite::Replacement;

const METHODS: [(&str, Antialias); 5] = [
    ("none", Antialias::None),
    ("area", Antialias::Area),
    ("weighted", Antialias::Weighted),
    ("super", Antialias::Super),
    ("post", Antialias::Post),
];

/// The arguments of `render`.
#[derive(Args)]
pub struct Render {
    input: PathBuf,

    /// `-` is standard output
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,

    /// [default: the scene's saved size, else the backdrop's, else 1024 wide]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<(u32, u32)>,

    /// The rectangle that maps exactly onto the image
    #[arg(long, value_name = "X0,Y0,X1,Y1", value_parser = values::rect)]
    view: Option<Rect>,

    /// [default: none for a mask, else the scene's saved method, else area]
    #[arg(long, ignore_case = true, value_parser = one_of(METHODS))]
    aa: Option<Antialias>,

    /// 8-bit grey: 255 times the polygons' coverage
    #[arg(long)]
    mask: bool,

    /// 8-bit grey: each polygon as its name's position in this list, from 1. Put a name that
    /// has a comma in double quotes
    #[arg(long, value_name = "NAME,...", conflicts_with = "mask")]
    labels: Option<Vec<String>>,

    #[command(flatten)]
    reading: Reading,
}

impl Render {
    fn content(&self) -> Result<Content, RenderError> {
        Ok(match &self.labels {
            Some(lists) => Content::Labels(label_list::parse(&lists.join(","))?),
            None if self.mask => Content::Mask,
            None => Content::Picture,
        })
    }
}

/// Writes a PNG of the input.
pub fn run(args: &Render) -> Result<(), Failure> {
    output::expect_extension(&args.output, Format::Image.extension())?;
    let mut input = Input::read(&args.input, &args.reading, None)?;
    input.suggest_joining_rows(&args.reading);

    // A mask shows no image, and needs only the backdrop's size.
    let content = args.content()?;
    let shows_images = content == Content::Picture;
    if shows_images || has_unmeasured_backdrop(&input.scene) {
        input.attach_pictures();
    }
    if shows_images && input.format == Format::Image && !input.scene.settings.has_backdrop_pixels()
    {
        return Err(Failure::Undecodable { input: input.name });
    }

    let request = Request {
        content,
        size: args.size,
        view: args.view,
        antialias: args.aa,
    };
    let (png, notices) = export::to_png(&input.scene, &request)?;
    output::write(&args.output, &png, Replacement::Derived, &input.files())?;
    console::notify_all(&input.name, &notices);
    Ok(())
}
