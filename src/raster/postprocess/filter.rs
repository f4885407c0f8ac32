//! Weighing a finer picture down to the final pixels.

use crate::geom::cancel::checkpoint;
use crate::raster::{Pixel, PixelBox, Span, Surface};

/// A square of weights, laid over the samples about each pixel.
pub struct Filter {
    /// Samples to a pixel, each way.
    pub scale: i32,
    /// How many samples the square reaches beyond the pixel's own.
    margin: i32,
    weights: Vec<u32>,
}

impl Filter {
    /// The plain mean of `scale` × `scale` samples.
    pub fn mean(scale: i32) -> Filter {
        Filter {
            scale,
            margin: 0,
            weights: vec![1; (scale * scale) as usize],
        }
    }

    /// A cone with a radius of one pixel, over 4 × 4 cells a pixel.
    pub fn cone() -> Filter {
        let weight = |cell: i32| {
            let [x, y] = [cell % 8, cell / 8].map(|at| (f64::from(at) - 3.5) / 4.0);
            ((1.0 - (x * x + y * y).sqrt()).max(0.0) * 256.0) as u32
        };
        Filter {
            scale: 4,
            margin: 2,
            weights: (0..64).map(weight).collect(),
        }
    }

    /// A 3 × 3 blur of the finished pixels.
    pub fn tent() -> Filter {
        Filter {
            scale: 1,
            margin: 1,
            weights: vec![1, 2, 1, 2, 4, 2, 1, 2, 1],
        }
    }

    /// The samples that these pixels need.
    pub fn samples_for(&self, area: PixelBox) -> PixelBox {
        let Filter { scale, margin, .. } = *self;
        PixelBox {
            x0: area.x0 * scale - margin,
            y0: area.y0 * scale - margin,
            x1: area.x1 * scale + margin,
            y1: area.y1 * scale + margin,
        }
    }

    /// Replaces the surface's pixels. `samples` covers [`Self::samples_for`] the surface's area.
    pub fn apply(&self, samples: &[Pixel], surface: &mut Surface) {
        let area = surface.area;
        let stride = self.samples_for(area).width();
        let scale = self.scale as usize;
        let side = scale + 2 * self.margin as usize;
        let total: u32 = self.weights.iter().sum();

        for (row, y) in (area.y0..area.y1).enumerate() {
            checkpoint();
            let pixels = surface.span(Span::solid(y, area.x0, area.x1));
            for (column, pixel) in pixels.iter_mut().enumerate() {
                let square = || {
                    (0..side).map(|line| {
                        &samples[(row * scale + line) * stride + column * scale..][..side]
                    })
                };

                // Most squares are of one colour, which needs no weighing.
                *pixel = samples[row * scale * stride + column * scale];
                if square().all(|line| line.iter().all(|sample| sample == pixel)) {
                    continue;
                }

                let mut sums = [total / 2; 4];
                for (sample, weight) in square().flatten().zip(&self.weights) {
                    for (sum, channel) in sums.iter_mut().zip(sample.channels()) {
                        *sum += u32::from(channel) * weight;
                    }
                }
                *pixel = Pixel::new(sums.map(|sum| (sum / total) as u8));
            }
        }
    }
}
