//! PNG and JPEG, upright by their EXIF orientation.

use std::io::Cursor;
use std::sync::Arc;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::metadata::Orientation;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader, Limits,
};

use crate::formats::{ReadError, ReadOptions};
use crate::raster::{Color, Image, MAX_PIXELS};
use crate::scene::{Backdrop, PatternKind, Picture, Scene, Settings, Shape, Source, YAxis};

macro_rules! patterns {
    ($($name:literal: $kind:ident),*) => {
        [$(($name, PatternKind::$kind, include_bytes!(concat!("../../../assets/patterns/", $name, ".png")))),*]
    };
}

/// The patterns that ship with the program, each with the kind that it is drawn for.
pub const BUILT_IN: [(&str, PatternKind, &[u8]); 8] = patterns![
    "checks": Bitmap, "hatch": Bitmap, "dots": Bitmap, "mesh": Bitmap,
    "bricks": Pixmap, "water": Pixmap, "road": Pixmap, "rope": Pixmap
];

/// The encoded image of a source that is no file.
pub fn carried_bytes(source: &Source) -> Result<&[u8], String> {
    match source {
        Source::Embedded(bytes) => Ok(bytes),
        Source::BuiltIn(name) => {
            let found = BUILT_IN.iter().find(|pattern| pattern.0 == name);
            found
                .map(|pattern| pattern.2)
                .ok_or_else(|| format!("there is no built-in pattern `{name}`"))
        }
        Source::File(path) => Err(format!("{} is not carried in the scene", path.display())),
    }
}

pub(crate) fn is_image(bytes: &[u8]) -> bool {
    matches!(
        image::guess_format(bytes),
        Ok(ImageFormat::Png | ImageFormat::Jpeg)
    )
}

/// The refusal of an image in another format, if that is what the bytes are.
pub(crate) fn other_format(bytes: &[u8]) -> Option<ReadError> {
    let name = image::guess_format(bytes)
        .ok()?
        .extensions_str()
        .first()?
        .to_uppercase();
    Some(ReadError::new(format!(
        "this is a {name} image; save it as PNG or JPEG"
    )))
}

/// Reads no more than the header.
fn open(bytes: &[u8]) -> Result<(impl ImageDecoder, Orientation), String> {
    if !is_image(bytes) {
        return Err("it is not a PNG or JPEG image".to_owned());
    }
    let mut reader = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(|error| error.to_string())?;
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_PIXELS * 8);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(|error| error.to_string())?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(format!(
            "{width}×{height} is past the limit of 268 million pixels (16384²)"
        ));
    }
    let orientation = decoder.orientation().map_err(|error| error.to_string())?;
    Ok((decoder, orientation))
}

pub fn size(bytes: &[u8]) -> Result<(u32, u32), String> {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let (decoder, orientation) = open(bytes)?;
    let (width, height) = decoder.dimensions();
    Ok(
        if matches!(
            orientation,
            Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH
        ) {
            (height, width)
        } else {
            (width, height)
        },
    )
}

/// Whether this is a JPEG without the mark that ends it. The decoder would make up the rest.
fn is_cut_short(bytes: &[u8]) -> bool {
    let Some(mut rest) = bytes.strip_prefix(b"\xff\xd8") else {
        return false;
    };
    // A segment before the scan may hold a thumbnail, with an end of its own.
    while let [0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low, ..] = *rest {
        rest = rest
            .get(2 + usize::from(u16::from_be_bytes([high, low]))..)
            .unwrap_or_default();
    }
    memchr::memmem::find(rest, b"\xff\xd9").is_none()
}

/// In the file's own colour type and depth.
pub fn decode(bytes: &[u8]) -> Result<DynamicImage, String> {
    let (decoder, orientation) = open(bytes)?;
    if is_cut_short(bytes) {
        return Err("the JPEG is cut short".to_owned());
    }
    let mut decoded = DynamicImage::from_decoder(decoder).map_err(|error| error.to_string())?;
    decoded.apply_orientation(orientation);
    Ok(decoded)
}

pub fn pixels(bytes: &[u8]) -> Result<Image, String> {
    let decoded = decode(bytes)?.into_rgba8();
    let pixels = decoded
        .pixels()
        .map(|pixel| Color(pixel.0).pixel())
        .collect();
    Ok(Image {
        width: decoded.width() as usize,
        height: decoded.height() as usize,
        pixels,
    })
}

/// A scene that has the image as its backdrop.
pub(crate) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Scene, ReadError> {
    let size = size(bytes).map_err(ReadError::new)?;
    let source = options.path.map_or_else(
        || Source::Embedded(Arc::new(bytes.to_vec())),
        |path| Source::File(path.to_owned()),
    );
    let backdrop = Some(Backdrop::new(Picture::new(source), size));
    Ok(Scene::new::<Shape>(
        [],
        Settings {
            y_axis: YAxis::Down,
            backdrop,
            ..Settings::default()
        },
    ))
}

/// 16-bit samples are in the machine's byte order.
pub fn encode_png(
    samples: &[u8],
    width: usize,
    height: usize,
    color: ExtendedColorType,
) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Up);
    encoder
        .write_image(samples, width as u32, height as u32, color)
        .map_err(|error| error.to_string())?;
    Ok(bytes)
}

pub fn png(image: &Image) -> Result<Vec<u8>, String> {
    if image.is_opaque() {
        return encode_png(
            bytemuck::cast_slice(&image.pixels),
            image.width,
            image.height,
            ExtendedColorType::Rgba8,
        );
    }
    let straight = image.map(|pixel| pixel.color().0);
    encode_png(
        straight.pixels.as_flattened(),
        image.width,
        image.height,
        ExtendedColorType::Rgba8,
    )
}

pub fn grey_png(image: &Image<u8>) -> Result<Vec<u8>, String> {
    encode_png(
        &image.pixels,
        image.width,
        image.height,
        ExtendedColorType::L8,
    )
}

/// Whether this is a PNG that holds nothing but its pixels, not even a palette, so that writing them again loses nothing.
pub fn is_bare_png(bytes: &[u8]) -> bool {
    let Some(mut rest) = bytes.strip_prefix(b"\x89PNG\r\n\x1a\n") else {
        return false;
    };
    while let Some((&[a, b, c, d, ref name @ ..], _)) = rest.split_first_chunk::<8>() {
        if ![b"IHDR", b"tRNS", b"IDAT", b"IEND"].contains(&name) {
            return false;
        }
        rest = rest
            .get(u32::from_be_bytes([a, b, c, d]) as usize + 12..)
            .unwrap_or_default();
    }
    true
}
