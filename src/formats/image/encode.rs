//! Writing PNG.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use super::error::ImageError;
use crate::raster::Image;

/// A PNG of any colour type. 16-bit samples are in the machine's byte order.
pub fn encode_png(
    samples: &[u8],
    width: usize,
    height: usize,
    color: ExtendedColorType,
) -> Result<Vec<u8>, ImageError> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Up);
    encoder.write_image(samples, width as u32, height as u32, color)?;
    Ok(bytes)
}

/// An 8-bit RGBA PNG, with straight alpha.
pub fn png(image: &Image) -> Result<Vec<u8>, ImageError> {
    let encode =
        |samples: &[u8]| encode_png(samples, image.width, image.height, ExtendedColorType::Rgba8);
    if image.is_opaque() {
        return encode(bytemuck::cast_slice(&image.pixels));
    }

    let straight = image.map(|pixel| pixel.color().0);
    encode(straight.pixels.as_flattened())
}

/// An 8-bit grey PNG.
pub fn grey_png(image: &Image<u8>) -> Result<Vec<u8>, ImageError> {
    encode_png(
        &image.pixels,
        image.width,
        image.height,
        ExtendedColorType::L8,
    )
}

/// Whether this is a PNG that holds nothing but its pixels, not even a palette, so that writing
/// them again loses nothing.
pub fn is_bare_png(bytes: &[u8]) -> bool {
    /// A chunk's length, its name and its checksum.
    const CHUNK_OVERHEAD: usize = 12;

    let Some(mut rest) = bytes.strip_prefix(b"\x89PNG\r\n\x1a\n") else {
        return false;
    };
    while let Some(&[a, b, c, d, ref name @ ..]) = rest.first_chunk::<8>() {
        if ![b"IHDR", b"tRNS", b"IDAT", b"IEND"].contains(&name) {
            return false;
        }
        let length = u32::from_be_bytes([a, b, c, d]) as usize;
        rest = rest.get(length + CHUNK_OVERHEAD..).unwrap_or_default();
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_png_is_bare_until_it_has_a_chunk_besides_its_pixels() {
        let mut bytes = grey_png(&Image::filled(2, 2, 0)).unwrap();
        assert!(is_bare_png(&bytes));

        bytes.extend(b"\0\0\0\0tEXt\0\0\0\0");
        assert!(!is_bare_png(&bytes));
    }
}
