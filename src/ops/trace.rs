//! The outline of a backdrop's alpha or brightness.

use crate::geom::construct::trace::{self, TooIntricate};
use crate::geom::{Outline, point};
use crate::raster::Image;
use crate::scene::{Geometry, Scene, Shape, YAxis};

/// The parameters of a trace.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tracing {
    /// The least level that is solid, from 1.
    pub threshold: u8,
    /// How far the outline may be simplified, in pixels.
    pub tolerance: f64,
    /// Whether the low levels are the solid ones, as with ink on paper.
    pub invert: bool,
}

impl Default for Tracing {
    fn default() -> Tracing {
        Tracing {
            threshold: 128,
            tolerance: 1.0,
            invert: false,
        }
    }
}

impl Tracing {
    /// The outline of an image, in its pixels with y down.
    pub fn of_image(self, image: &Image) -> Result<Outline, TooIntricate> {
        let mut levels = image.levels();
        let mut threshold = self.threshold.max(1);
        if self.invert {
            for level in &mut levels.pixels {
                *level = 255 - *level;
            }
            threshold = 255 - (threshold - 1);
        }
        trace::trace(&levels.pixels, levels.width, threshold, self.tolerance)
    }

    /// The outline of the backdrop, where that lies. None if it is missing or has no outline.
    pub(super) fn of_backdrop(self, scene: &Scene) -> Result<Option<Shape>, TooIntricate> {
        let Some(backdrop) = &scene.settings.backdrop else {
            return Ok(None);
        };
        let Some(pixels) = &backdrop.picture.pixels else {
            return Ok(None);
        };
        let traced = self.of_image(pixels)?;
        if traced.is_empty() {
            return Ok(None);
        }

        let bounds = backdrop.bounds();
        let placed = traced.map(|p| match scene.settings.y_axis {
            YAxis::Down => point(bounds.min.x + p.x, bounds.min.y + p.y),
            YAxis::Up => point(bounds.min.x + p.x, bounds.max.y - p.y),
        });
        Ok(Some(Shape::new(Geometry::Polygon(placed))))
    }
}
