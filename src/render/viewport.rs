//! The mapping between a rectangle of the scene and an image.

use crate::geom::{Point, Rect, Vector, point, vector};
use crate::raster::{MAX_SIDE, PixelBox};
use crate::scene::YAxis;

/// A rectangle of the scene, and the size of the image that shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// What is shown, in scene coordinates.
    pub view: Rect,
    /// The image's width in pixels.
    pub width: u32,
    /// The image's height in pixels.
    pub height: u32,
    /// Which way the scene's y runs on the image.
    pub y_axis: YAxis,
    /// The scene point at the image's top left.
    corner: Point,
    /// Pixels to a scene unit; negative in y where y runs up.
    scale: Vector,
}

impl Viewport {
    /// The most pixels that an image may have each way.
    pub const LONGEST_SIDE: u32 = MAX_SIDE;

    /// The view maps exactly onto the image.
    pub fn new(view: Rect, width: u32, height: u32, y_axis: YAxis) -> Viewport {
        let is_flipped = y_axis == YAxis::Up;
        let top = if is_flipped { view.max.y } else { view.min.y };
        let sign = if is_flipped { -1.0 } else { 1.0 };
        let scale = vector(
            f64::from(width) / view.size().x,
            sign * f64::from(height) / view.size().y,
        );
        Viewport {
            view,
            width,
            height,
            y_axis,
            corner: point(view.min.x, top),
            scale,
        }
    }

    /// The same view with `factor` times the pixels each way.
    pub fn finer(self, factor: u32) -> Viewport {
        Viewport::new(
            self.view,
            self.width * factor,
            self.height * factor,
            self.y_axis,
        )
    }

    /// Where a scene point lies on the image. The corner is subtracted first, so that a view far
    /// from the origin keeps its digits.
    #[inline(always)]
    pub fn to_pixel(&self, p: Point) -> Point {
        point(
            (p.x - self.corner.x) * self.scale.x,
            (p.y - self.corner.y) * self.scale.y,
        )
    }

    /// The scene point at a position on the image.
    #[inline]
    pub fn to_scene(&self, pixel: Point) -> Point {
        point(
            self.corner.x + pixel.x / self.scale.x,
            self.corner.y + pixel.y / self.scale.y,
        )
    }

    /// Where a rectangle of the scene lies on the image.
    #[inline]
    pub fn rect_to_pixels(&self, rect: Rect) -> Rect {
        Rect::new(self.to_pixel(rect.min), self.to_pixel(rect.max))
    }

    /// The part of the scene under a rectangle of the image.
    pub fn rect_to_scene(&self, pixels: Rect) -> Rect {
        Rect::new(self.to_scene(pixels.min), self.to_scene(pixels.max))
    }

    /// Pixels to a scene unit, along x and along y.
    #[inline]
    pub fn magnification(&self) -> Vector {
        vector(self.scale.x, self.scale.y.abs())
    }

    /// All the image's pixels.
    pub fn area(&self) -> PixelBox {
        PixelBox {
            x0: 0,
            y0: 0,
            x1: self.width as i32,
            y1: self.height as i32,
        }
    }
}
