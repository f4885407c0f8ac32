//! Colours as people write them, and pixels as they are blended.

use std::fmt;
use std::ops::{Add, BitAnd, BitOr, Mul, Shr};
use std::str::FromStr;

/// Red, green, blue and alpha, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// Opaque white.
    pub const WHITE: Color = Color::rgb(0xffffff);
    /// Opaque black.
    pub const BLACK: Color = Color::rgb(0);
    /// Fully transparent.
    pub const CLEAR: Color = Color([0; 4]);

    /// The opaque colour `0xrrggbb`.
    pub const fn rgb(hex: u32) -> Color {
        Color((hex << 8 | 0xff).to_be_bytes())
    }

    /// The opacity, from 0 for clear to 255.
    pub fn alpha(self) -> u8 {
        self.0[3]
    }

    /// The same colour at another opacity.
    pub fn with_alpha(self, alpha: u8) -> Color {
        Color([self.0[0], self.0[1], self.0[2], alpha])
    }

    /// The colour premultiplied, for blending.
    #[inline]
    pub fn pixel(self) -> Pixel {
        Pixel::new(self.with_alpha(255).0).scaled(self.alpha())
    }
}

/// `#rrggbb`, with two more digits if it is not opaque.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let channels = if self.alpha() == 255 { 3 } else { 4 };
        write!(f, "#{}", hex::encode(&self.0[..channels]))
    }
}

/// Text that is not a colour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a colour: write RRGGBB or RRGGBBAA")]
pub struct ParseColorError(String);

impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Color, ParseColorError> {
        match hex::decode(text.trim().trim_start_matches('#')).as_deref() {
            Ok(&[r, g, b]) => Ok(Color([r, g, b, 255])),
            Ok(&[r, g, b, a]) => Ok(Color([r, g, b, a])),
            _ => Err(ParseColorError(text.to_owned())),
        }
    }
}

/// Each byte of a pixel, or of a vector of them, times `by` / 255 and rounded to nearest. One
/// multiplication serves two channels.
#[inline(always)]
pub(in crate::raster) fn scale_channels<T>(pixels: T, by: T) -> T
where
    T: Copy + Add<Output = T> + Mul<Output = T> + BitOr<Output = T>,
    T: Add<u32, Output = T> + BitAnd<u32, Output = T> + Shr<u32, Output = T>,
{
    const LANES: u32 = 0x00ff_00ff;
    let even = (pixels & LANES) * by + 0x0080_0080;
    let odd = ((pixels >> 8) & LANES) * by + 0x0080_0080;
    (((even + ((even >> 8) & LANES)) >> 8) & LANES) | ((odd + ((odd >> 8) & LANES)) & !LANES)
}

/// The bytes red, green, blue and alpha, premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Pixel(u32);

impl Pixel {
    /// From channels that are premultiplied already.
    #[inline(always)]
    pub fn new(channels: [u8; 4]) -> Pixel {
        Pixel(u32::from_ne_bytes(channels))
    }

    /// Red, green, blue and alpha.
    #[inline(always)]
    pub fn channels(self) -> [u8; 4] {
        self.0.to_ne_bytes()
    }

    /// The opacity, from 0 for clear to 255.
    #[inline(always)]
    pub fn alpha(self) -> u8 {
        (u32::from_le(self.0) >> 24) as u8
    }

    /// Each channel times `by` / 255.
    #[inline(always)]
    pub fn scaled(self, by: u8) -> Pixel {
        Pixel(scale_channels(self.0, by.into()))
    }

    /// This pixel composited over another: Porter and Duff's "source over".
    #[inline(always)]
    pub fn over(self, beneath: Pixel) -> Pixel {
        Pixel(self.0.wrapping_add(beneath.scaled(255 - self.alpha()).0))
    }

    /// The colour with the premultiplication undone.
    #[inline]
    pub fn color(self) -> Color {
        match self.channels() {
            channels @ [.., 0 | 255] => Color(channels),
            [r, g, b, a] => {
                let restore = |channel: u8| {
                    ((u32::from(channel) * 255 + u32::from(a) / 2) / u32::from(a)).min(255) as u8
                };
                Color([restore(r), restore(g), restore(b), a])
            }
        }
    }

    /// Rec. 709 luma, as it would look over black.
    #[inline]
    pub fn brightness(self) -> u8 {
        let [r, g, b, _] = self.channels().map(u32::from);
        ((2126 * r + 7152 * g + 722 * b + 5000) / 10000) as u8
    }
}
