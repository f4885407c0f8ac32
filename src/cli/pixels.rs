//! `render` and `flood`.

use std::path::Path;

use super::args::{Flood, Render};
use super::input::{Input, Origin};
use super::{Outcome, output};
use crate::formats::{Format, ReadError, image};
use crate::raster::pixel_at;
use crate::render::export::{self, Content};
use crate::render::image_flood;
use crate::store::FileError;

pub fn render(args: &Render) -> Outcome<()> {
    output::expect_extension(&args.output, "png")?;
    let mut input = Input::read(&args.input, &args.reading, None)?;
    let content = match &args.labels {
        Some(names) => Content::Labels(names.iter().map(|name| name.trim().to_owned()).collect()),
        None if args.mask => Content::Mask,
        None => Content::Picture,
    };
    input.note_loose_rows(&args.reading);
    if content == Content::Picture
        || input
            .scene
            .settings
            .backdrop
            .as_ref()
            .is_some_and(|backdrop| backdrop.size.0 == 0)
    {
        input.attach_pictures();
    }
    if input.format == Format::Image
        && content == Content::Picture
        && !input.scene.settings.has_backdrop_pixels()
    {
        return Err(FileError::new(Path::new(&input.name), "the image cannot be decoded").into());
    }
    let request = export::Request {
        content,
        size: args.size,
        view: args.view,
        antialias: args.aa,
    };
    let (bytes, notices) = export::png(&input.scene, &request)?;
    output::write(&args.output, &bytes, &input.files())?;
    output::tell(&input.name, &notices);
    Ok(())
}

pub fn flood(args: &Flood) -> Outcome<()> {
    output::expect_extension(&args.output, "png")?;
    let origin = Origin::of(&args.image);
    let bytes = origin.bytes()?;
    let mut picture = image::decode(&bytes).map_err(|cause| origin.error(ReadError::new(cause)))?;
    let (width, height) = (picture.width(), picture.height());
    let fill = image_flood::Flood {
        seed: pixel_at(args.at),
        color: args.color,
        connectivity: args.connect,
        until: args.until,
    };
    picture = fill.apply(picture);
    if !(0..i64::from(width)).contains(&fill.seed.0.into())
        || !(0..i64::from(height)).contains(&fill.seed.1.into())
    {
        output::say(
            &origin.name(),
            &format!("the seed is off the {width}×{height} image, so nothing was filled"),
        );
    }
    let precious = Vec::from_iter(origin.file().filter(|_| !image::is_bare_png(&bytes)));
    let png = image::encode_png(
        picture.as_bytes(),
        width as usize,
        height as usize,
        picture.color().into(),
    )
    .map_err(String::from)?;
    output::write(&args.output, &png, &precious)
}
