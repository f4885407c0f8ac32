//! A stored image from the bytes of a file, and back.

use std::io::Cursor;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::metadata::Orientation;
use image::{ImageDecoder, ImageEncoder};
use png::{BitDepth, ColorType};

use super::chunks::{self, Chunk};
use super::layout::Layout;
use super::{Change, StoredImage};
use crate::formats::image::decode::{decode, open};
use crate::formats::image::encode::encode_rows;
use crate::formats::image::error::ImageError;
use crate::formats::notices::Notices;
use crate::formats::shared::custom::Custom;

/// Where an ICC profile names its colour space.
const PROFILE_SPACE: std::ops::Range<usize> = 16..20;

impl StoredImage {
    /// Reads a PNG as it is. A JPEG is first made an upright PNG.
    pub fn read(bytes: &[u8], notices: &mut Notices) -> Result<StoredImage, ImageError> {
        let orientation = open(bytes)?.orientation()?;
        if !bytes.starts_with(b"\x89PNG") {
            return StoredImage::read(&jpeg_to_png(bytes, notices)?, notices);
        }

        let mut reader = png::Decoder::new(Cursor::new(bytes))
            .read_info()
            .map_err(ImageError::codec)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut samples).map_err(ImageError::codec)?;
        let width = frame.width as usize;
        let height = frame.height as usize;
        samples.truncate(frame.line_size * height);

        let mut chunks = chunks::read(bytes);
        for chunk in chunks.extract_if(.., |chunk| !chunk.outlives_an_edit()) {
            notices.lose(Custom::new(Change::dropped(&chunk.name)));
        }
        let data_of = |name: &[u8; 4]| {
            let chunk = chunks
                .iter()
                .find(|chunk| &chunk.name == name && !chunk.follows_pixels);
            chunk.map(|chunk| chunk.data.clone()).unwrap_or_default()
        };
        let layout = Layout {
            color: frame.color_type,
            depth: frame.bit_depth,
            palette: data_of(b"PLTE"),
            transparency: data_of(b"tRNS"),
        };
        if layout.color == ColorType::Indexed && layout.palette.is_empty() {
            return Err(ImageError::NoPalette);
        }

        if (layout.depth as u8) < 8 {
            samples = unpack(&samples, width, layout.depth);
        }
        Ok(StoredImage {
            width,
            height,
            layout,
            samples,
            orientation,
            chunks,
        })
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>, ImageError> {
        let Layout { color, depth, .. } = self.layout;
        let row_bytes = self.width * self.layout.pixel_bytes();
        let mut png = encode_rows((self.width, self.height), (color, depth), |y, row| {
            pack(&self.samples[y * row_bytes..][..row_bytes], depth, row);
        })?;

        // The palette and the transparency may have changed. Each keeps its place if it had one.
        let mut chunks = self.chunks.clone();
        for (&name, data) in [
            (b"PLTE", &self.layout.palette),
            (b"tRNS", &self.layout.transparency),
        ] {
            let place = chunks
                .iter()
                .position(|chunk| chunk.name == name && !chunk.follows_pixels);
            chunks.retain(|chunk| chunk.name != name);
            if !data.is_empty() {
                let chunk = Chunk {
                    name,
                    data: data.clone(),
                    follows_pixels: false,
                };
                chunks.insert(place.unwrap_or(chunks.len()).min(chunks.len()), chunk);
            }
        }
        chunks::insert(&mut png, &chunks);
        Ok(png)
    }
}

/// The same pixels, colour profile and EXIF data.
fn jpeg_to_png(jpeg: &[u8], notices: &mut Notices) -> Result<Vec<u8>, ImageError> {
    notices.lose_silently(Custom::new(Change::NoLongerJpeg));
    let upright = decode(jpeg)?;
    let mut header = open(jpeg)?;
    let mut png = Vec::new();
    let mut encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Up);

    if let Some(profile) = header.icc_profile()? {
        // The inks of a CMYK file have become RGB, which its profile does not describe.
        let space: &[u8] = if upright.color().has_color() {
            b"RGB "
        } else {
            b"GRAY"
        };
        if profile.get(PROFILE_SPACE) == Some(space) {
            encoder
                .set_icc_profile(profile)
                .map_err(ImageError::codec)?;
        } else {
            notices.lose(Custom::new(Change::Profile));
        }
    }
    if let Some(mut exif) = header.exif_metadata()? {
        let _ = Orientation::remove_from_exif_chunk(&mut exif);
        encoder.set_exif_metadata(exif).map_err(ImageError::codec)?;
    }

    upright.write_with_encoder(encoder)?;
    Ok(png)
}

/// Rows of samples that share bytes, as a byte for each sample.
fn unpack(packed: &[u8], width: usize, depth: BitDepth) -> Vec<u8> {
    let bits = depth as usize;
    let mask = (1 << bits) - 1;
    let rows = packed.chunks((width * bits).div_ceil(8));

    let mut samples = Vec::with_capacity(width * rows.len());
    for row in rows {
        samples.extend((0..width).map(|x| row[x * bits / 8] >> (8 - bits - x * bits % 8) & mask));
    }
    samples
}

/// Appends one row as PNG stores it.
fn pack(samples: &[u8], depth: BitDepth, row: &mut Vec<u8>) {
    let bits = depth as usize;
    if bits >= 8 {
        row.extend_from_slice(samples);
        return;
    }

    for group in samples.chunks(8 / bits) {
        let mut byte = 0;
        for (place, sample) in group.iter().enumerate() {
            byte |= sample << (8 - bits - place * bits);
        }
        row.push(byte);
    }
}
