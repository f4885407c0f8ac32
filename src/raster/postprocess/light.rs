//! Light that marches through pixels, with alpha as density.
//!
//! A ray takes one sample for each pixel's length and composites front to back. It stops once
//! less than a 256th of the light is left, and crosses empty space a block at a time through a
//! pyramid of occupied cells (Levoy, "Efficient ray tracing of volume data", 1990). Skipping
//! leaves out only samples that would have read zero, so the light is the same.

use std::f64::consts::TAU;

use crate::geom::cancel::checkpoint;
use crate::geom::{Observer, Point, Vector, point, vector};
use crate::raster::{Image, pixel_at};

/// Less light than this is none.
const DARK: f32 = 1.0 / 256.0;

/// An image of densities, prepared for rays.
pub struct Medium {
    /// The density, then at each level the greatest of four cells of the one before.
    levels: Vec<Image<u8>>,
}

/// A cell of the pyramid that a ray looked at. It spans `1 << level` pixels each way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit {
    /// The level of the pyramid, where 0 is the pixels.
    pub level: usize,
    /// The column and row at that level.
    pub cell: (i32, i32),
}

/// The light along one ray.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Beam {
    /// Each distance at which the light changes, with what is left beyond it.
    pub changes: Vec<(u32, f32)>,
    /// The distance at which it leaves the image, which is also the samples of a plain march.
    pub length: u32,
    /// The cells that it read, at any level.
    pub samples: u32,
}

impl Beam {
    /// What reaches a point, before that point absorbs any.
    pub fn light_at(&self, distance: f64) -> f32 {
        let passed = self
            .changes
            .partition_point(|&(at, _)| f64::from(at) + 0.5 < distance);
        self.changes[..passed]
            .last()
            .map_or(1.0, |&(_, light)| light)
    }
}

/// The light at every pixel.
pub struct Lighting {
    /// From 0 for dark to 255.
    pub light: Image<u8>,
    /// The cells that all the rays read.
    pub samples: u64,
    /// What marching every ray to the border, a pixel at a time, would take.
    pub plain_samples: u64,
}

impl Medium {
    /// Builds the pyramid over an image, in which 255 stops all light.
    pub fn new(density: Image<u8>) -> Medium {
        let mut levels = vec![density];
        while let Some(fine) = levels.last()
            && fine.pixels.len() > 1
        {
            levels.push(halved(fine));
        }
        Medium { levels }
    }

    /// From a point in the image along a unit vector. Without `skipping` only pixels are read.
    pub fn march(
        &self,
        from: Point,
        direction: Vector,
        skipping: bool,
        observer: &mut impl Observer<Visit>,
    ) -> Beam {
        let exit = |low: Point, size: Vector| {
            let along_x = distance_to_exit(from.x, direction.x, low.x, size.x);
            let along_y = distance_to_exit(from.y, direction.y, low.y, size.y);
            along_x.min(along_y)
        };
        let whole = self.levels[0].area().rect();
        let mut beam = Beam {
            length: exit(whole.min, whole.size()).ceil() as u32,
            ..Beam::default()
        };

        let mut step = 0;
        let mut level = 0;
        let mut light = 1.0;
        while step < beam.length && light > 0.0 {
            let (x, y) = pixel_at(from + direction * f64::from(step));
            let cell = (x >> level, y >> level);
            let density = self.levels[level].get(cell.0, cell.1).unwrap_or(0);
            beam.samples += 1;
            observer.see(|| Visit { level, cell });

            if density == 0 {
                let side = f64::from(1 << level);
                let far = exit(
                    point(f64::from(cell.0) * side, f64::from(cell.1) * side),
                    vector(side, side),
                );
                // A hair short, so that rounding cannot carry a sample past the cell.
                step = ((far - 1e-6).ceil() as u32).max(step + 1);
                level = (level + usize::from(skipping)).min(self.levels.len() - 1);
            } else if level > 0 {
                level -= 1;
            } else {
                light *= 1.0 - f32::from(density) / 255.0;
                if light < DARK {
                    light = 0.0;
                }
                beam.changes.push((step, light));
                step += 1;
            }
        }
        beam
    }

    /// Casts enough rays that each pixel has one within half a pixel of its centre.
    pub fn illuminate(&self, from: Point, skipping: bool) -> Lighting {
        let density = &self.levels[0];
        let farthest = density
            .area()
            .rect()
            .corners()
            .into_iter()
            .map(|corner| from.distance(corner))
            .fold(1.0, f64::max);
        let count = (TAU * farthest).ceil() as usize;

        let mut beams = Vec::with_capacity(count);
        for ray in 0..count {
            checkpoint();
            let direction = Vector::at_degrees(ray as f64 * 360.0 / count as f64);
            beams.push(self.march(from, direction, skipping, &mut ()));
        }

        let lit = |x: usize, y: usize| {
            let offset = point(x as f64 + 0.5, y as f64 + 0.5) - from;
            let ray = ((offset.degrees() / 360.0 + 1.0) * count as f64 + 0.5) as usize % count;
            (beams[ray].light_at(offset.length()) * 255.0 + 0.5) as u8
        };
        let mut pixels = Vec::with_capacity(density.pixels.len());
        for y in 0..density.height {
            checkpoint();
            pixels.extend((0..density.width).map(|x| lit(x, y)));
        }

        Lighting {
            light: Image {
                width: density.width,
                height: density.height,
                pixels,
            },
            samples: beams.iter().map(|beam| u64::from(beam.samples)).sum(),
            plain_samples: beams.iter().map(|beam| u64::from(beam.length)).sum(),
        }
    }
}

/// The next level of the pyramid: the greatest of each four cells.
fn halved(fine: &Image<u8>) -> Image<u8> {
    let width = fine.width.div_ceil(2);
    let mut coarse = Image::filled(width, fine.height.div_ceil(2), 0);
    for (y, row) in fine.pixels.chunks(fine.width).enumerate() {
        checkpoint();
        for (cell, pair) in coarse.pixels[y / 2 * width..].iter_mut().zip(row.chunks(2)) {
            *cell = pair.iter().fold(*cell, |most, &density| most.max(density));
        }
    }
    coarse
}

/// How far a ray goes before it passes the far end of `low..low + size` on one axis.
fn distance_to_exit(from: f64, direction: f64, low: f64, size: f64) -> f64 {
    if direction == 0.0 {
        return f64::INFINITY;
    }
    let far = if direction > 0.0 { low + size } else { low };
    (far - from) / direction
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::geom::cancel::stops;
    use crate::testing::for_seeds;

    /// A square with small blocks in it, some opaque and some faint.
    fn scattered_blocks(rng: &mut Rng, side: usize, blocks: usize) -> Medium {
        let size = side / 32;
        let mut density = Image::filled(side, side, 0);
        for _ in 0..blocks {
            let x = rng.usize(..side - size);
            let y = rng.usize(..side - size);
            let alpha = [255, 12][rng.usize(..2)];
            for row in y..y + size {
                density.pixels[row * side + x..][..size].fill(alpha);
            }
        }
        Medium::new(density)
    }

    /// A ray every half degree through a large image that is mostly empty.
    fn sparse_beams() -> Vec<Beam> {
        let medium = scattered_blocks(&mut Rng::with_seed(1), 2048, 40);
        let from = point(1000.5, 1000.5);
        (0..720)
            .map(|half| Vector::at_degrees(f64::from(half) / 2.0))
            .map(|direction| medium.march(from, direction, true, &mut ()))
            .collect()
    }

    #[test]
    fn skipping_leaves_the_light_the_same() {
        for_seeds(20, |rng| {
            let medium = scattered_blocks(rng, 99, 30);
            let from = point(f64::from(rng.u8(..198)) / 2.0, rng.f64() * 99.0);
            assert!(medium.illuminate(from, true).light == medium.illuminate(from, false).light);
        });
    }

    #[test]
    fn skipping_takes_a_fifth_of_the_samples() {
        let beams = sparse_beams();
        let samples: u32 = beams.iter().map(|beam| beam.samples).sum();
        let plain_samples: u32 = beams.iter().map(|beam| beam.length).sum();
        assert!(5 * samples <= plain_samples);
    }

    #[test]
    fn a_faint_block_casts_a_partial_shadow() {
        let is_partial = |beam: &Beam| (0.01..0.9).contains(&beam.light_at(5000.0));
        assert!(sparse_beams().iter().any(is_partial));
    }

    #[test]
    fn building_the_pyramid_can_be_cancelled() {
        assert!(stops(|| Medium::new(Image::filled(8, 8, 0))));
    }

    #[test]
    fn lighting_can_be_cancelled() {
        let medium = Medium::new(Image::filled(8, 8, 0));
        assert!(stops(|| medium.illuminate(point(4.0, 4.0), true)));
    }
}
