//! Writing PNG, a row at a time, so that no second copy of the pixels is made.

use std::io::Write;

use png::{BitDepth, ColorType, Compression, Encoder, Filter};

use super::error::ImageError;
use crate::raster::Image;

/// The most bytes in one chunk of pixel data.
const CHUNK_BYTES: usize = 1 << 16;

/// A PNG with nothing but its pixels. `push_row` appends a row's bytes as PNG stores them. A
/// palette image gets a palette of one colour, for the caller to replace.
pub(super) fn encode_rows(
    (width, height): (usize, usize),
    (color, depth): (ColorType, BitDepth),
    mut push_row: impl FnMut(usize, &mut Vec<u8>),
) -> Result<Vec<u8>, ImageError> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(color);
    encoder.set_depth(depth);
    encoder.set_compression(Compression::Fast);
    encoder.set_filter(Filter::Up);
    if color == ColorType::Indexed {
        encoder.set_palette(vec![0; 3]);
    }

    let write = || {
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(CHUNK_BYTES)?;
        let mut row = Vec::new();
        for y in 0..height {
            row.clear();
            push_row(y, &mut row);
            stream.write_all(&row)?;
        }
        stream.finish()?;
        writer.finish()
    };
    write().map_err(ImageError::codec)?;
    Ok(bytes)
}

/// An 8-bit RGBA PNG, with straight alpha.
pub fn png(image: &Image) -> Result<Vec<u8>, ImageError> {
    let is_opaque = image.is_opaque();
    let size = (image.width, image.height);
    encode_rows(size, (ColorType::Rgba, BitDepth::Eight), |y, row| {
        let pixels = &image.pixels[y * image.width..][..image.width];
        if is_opaque {
            row.extend_from_slice(bytemuck::cast_slice(pixels));
        } else {
            row.extend(pixels.iter().flat_map(|pixel| pixel.color().0));
        }
    })
}

/// An 8-bit grey PNG.
pub fn grey_png(image: &Image<u8>) -> Result<Vec<u8>, ImageError> {
    let size = (image.width, image.height);
    encode_rows(size, (ColorType::Grayscale, BitDepth::Eight), |y, row| {
        row.extend_from_slice(&image.pixels[y * image.width..][..image.width]);
    })
}
