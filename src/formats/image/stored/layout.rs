//! What the bytes of a stored pixel mean.

use png::{BitDepth, ColorType};

/// Red, green, blue and straight alpha, with 16 bits each.
pub type DeepColor = [u16; 4];

/// The alpha of an opaque [`DeepColor`].
pub const OPAQUE: u16 = u16::MAX;

/// A PNG's colour type and depth. A sample of under 8 bits has a byte to itself, and one of 16 bits
/// has its high byte first.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub color: ColorType,
    pub depth: BitDepth,
    /// The `PLTE` chunk: three bytes for each colour.
    pub palette: Vec<u8>,
    /// The `tRNS` chunk: the alphas of the palette, or else the samples of the one clear colour.
    pub transparency: Vec<u8>,
}

impl Layout {
    /// How many bytes a pixel has.
    pub fn pixel_bytes(&self) -> usize {
        self.color.samples() * self.sample_bytes()
    }

    fn sample_bytes(&self) -> usize {
        (self.depth as usize).div_ceil(8)
    }

    /// What a sample is multiplied by, to have 16 bits.
    fn step(&self) -> u16 {
        u16::MAX / (u16::MAX >> (16 - self.depth as u16))
    }

    /// Whether it can hold nothing but greys.
    pub fn is_grey(&self) -> bool {
        matches!(self.color, ColorType::Grayscale | ColorType::GrayscaleAlpha)
    }

    /// The colour of a pixel.
    pub fn color_of(&self, pixel: &[u8]) -> DeepColor {
        if self.color == ColorType::Indexed {
            let index = usize::from(pixel[0]);
            let [r, g, b] = *self.palette.as_chunks().0.get(index).unwrap_or(&[0; 3]);
            let alpha = *self.transparency.get(index).unwrap_or(&u8::MAX);
            return deepen([r, g, b, alpha]);
        }

        let stored = |index: usize| match self.depth {
            BitDepth::Sixteen => u16::from_be_bytes([pixel[2 * index], pixel[2 * index + 1]]),
            _ => pixel[index].into(),
        };
        let sample = |index| stored(index) * self.step();
        let key = self.transparency.as_chunks().0.iter();
        let is_clear = key
            .map(|&bytes| u16::from_be_bytes(bytes))
            .eq((0..self.color.samples()).map(stored));

        let alpha = match self.color {
            ColorType::GrayscaleAlpha => sample(1),
            ColorType::Rgba => sample(3),
            _ if is_clear => 0,
            _ => OPAQUE,
        };
        if self.is_grey() {
            [sample(0), sample(0), sample(0), alpha]
        } else {
            [sample(0), sample(1), sample(2), alpha]
        }
    }

    /// The pixel that has exactly this colour, if there can be one.
    pub fn pixel_of(&self, color: DeepColor) -> Option<Vec<u8>> {
        if self.color == ColorType::Indexed {
            let mut indices = (0..=u8::MAX).take(self.palette.len() / 3);
            let index = indices.find(|&index| self.color_of(&[index]) == color)?;
            return Some(vec![index]);
        }

        let mut pixel = vec![0; self.pixel_bytes()];
        self.store(color, &mut pixel);
        (self.color_of(&pixel) == color).then_some(pixel)
    }

    /// Sets a pixel to as much of a colour as it holds. The layout has no palette.
    pub fn store(&self, [r, g, b, alpha]: DeepColor, pixel: &mut [u8]) {
        let samples = if self.is_grey() {
            [r, alpha, 0, 0]
        } else {
            [r, g, b, alpha]
        };
        for (bytes, sample) in pixel.chunks_mut(self.sample_bytes()).zip(samples) {
            let stored = (sample / self.step()).to_be_bytes();
            bytes.copy_from_slice(&stored[2 - bytes.len()..]);
        }
    }

    /// The least layout without a palette that holds this one's colours and one more.
    pub fn widened_for(&self, [r, g, b, alpha]: DeepColor) -> Layout {
        let is_grey = self.is_grey() && r == g && g == b;
        let has_alpha = matches!(self.color, ColorType::GrayscaleAlpha | ColorType::Rgba)
            || !self.transparency.is_empty()
            || alpha != OPAQUE;

        Layout {
            color: match (is_grey, has_alpha) {
                (true, false) => ColorType::Grayscale,
                (true, true) => ColorType::GrayscaleAlpha,
                (false, false) => ColorType::Rgb,
                (false, true) => ColorType::Rgba,
            },
            depth: match self.depth {
                BitDepth::Sixteen => BitDepth::Sixteen,
                _ => BitDepth::Eight,
            },
            palette: Vec::new(),
            transparency: Vec::new(),
        }
    }

    /// Gives a palette entry a colour, and lengthens the palette if it must.
    pub fn set_entry(&mut self, index: usize, [r, g, b, alpha]: [u8; 4]) {
        self.palette
            .resize(self.palette.len().max(3 * index + 3), 0);
        self.palette[3 * index..][..3].copy_from_slice(&[r, g, b]);

        if alpha != u8::MAX && self.transparency.len() <= index {
            self.transparency.resize(index + 1, u8::MAX);
        }
        if let Some(entry) = self.transparency.get_mut(index) {
            *entry = alpha;
        }
    }

    /// Such as "8-bit RGB".
    pub fn title(&self) -> String {
        let kind = match self.color {
            ColorType::Grayscale => "grey",
            ColorType::GrayscaleAlpha => "grey with alpha",
            ColorType::Indexed => "palette",
            ColorType::Rgb => "RGB",
            ColorType::Rgba => "RGBA",
        };
        format!("{}-bit {kind}", self.depth as u8)
    }
}

/// The same colour with 16 bits a channel.
pub fn deepen(channels: [u8; 4]) -> DeepColor {
    channels.map(|channel| u16::from(channel) * 257)
}
