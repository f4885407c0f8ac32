//! EXIF orientation, for the formats whose other readers do not apply it.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat};

use super::decode::{decode, open};
use super::error::ImageError;

/// Whether an image's EXIF orientation turns or mirrors it.
pub fn is_turned(bytes: &[u8]) -> bool {
    let orientation = open(bytes).and_then(|mut decoder| Ok(decoder.orientation()?));
    orientation.is_ok_and(|orientation| orientation != Orientation::NoTransforms)
}

/// An image with the same stored pixels, and no orientation to turn them.
pub fn without_orientation(bytes: &[u8]) -> Result<Vec<u8>, ImageError> {
    let mut decoder = open(bytes)?;

    // A JPEG has no checksums, so its tag can be changed in place.
    if bytes.starts_with(b"\xff\xd8")
        && let Some(exif) = decoder.exif_metadata()?
        && let Some(start) = memchr::memmem::find(bytes, &exif)
    {
        let mut changed = bytes.to_vec();
        let _ = Orientation::remove_from_exif_chunk(&mut changed[start..start + exif.len()]);
        return Ok(changed);
    }
    as_png(&DynamicImage::from_decoder(decoder)?)
}

/// A PNG whose stored pixels are the upright image.
pub fn upright_png(bytes: &[u8]) -> Result<Vec<u8>, ImageError> {
    as_png(&decode(bytes)?)
}

fn as_png(image: &DynamicImage) -> Result<Vec<u8>, ImageError> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png)?;
    Ok(bytes.into_inner())
}

/// A JPEG that is stored 4 by 2, and is 2 by 4 by its orientation.
#[cfg(test)]
pub fn turned_jpeg() -> Vec<u8> {
    use image::ImageEncoder;

    let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    encoder
        .write_image(&[9; 8], 4, 2, image::ExtendedColorType::L8)
        .unwrap();
    bytes
}
