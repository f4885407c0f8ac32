//! Where a scene goes on an SVG's page, which has y down and seven digits.

use crate::formats::notices::{Loss, Note, Notices};
use crate::formats::shared::number;
use crate::geom::{Point, Rect, point, vector};
use crate::scene::{Scene, YAxis};

/// The longer side of a page that a scene is mapped onto.
const LONGER_SIDE: f64 = 1024.0;

/// The margin within such a page.
const MARGIN: f64 = 12.0;

/// Coordinates up to this size are written as they are.
const LARGEST_UNMAPPED: f64 = 32768.0;

/// A page, and the mapping from the scene onto it.
pub struct Page {
    /// The `viewBox`.
    pub view: Rect,
    /// Page units to a scene unit.
    pub scale: f64,
    /// How many decimals a place on the page has.
    pub decimals: Option<u8>,
    /// The scene's point at the page's origin.
    origin: Point,
    /// The scene's.
    y_axis: YAxis,
}

impl Page {
    /// A page with the scene's own coordinates if they suit one, and otherwise a mapped page.
    pub fn new(scene: &Scene, notices: &mut Notices) -> Page {
        let extent = scene.extent();
        let y_axis = scene.settings.y_axis;
        if extent.is_empty() {
            return Page::unmapped(Rect::new(point(0.0, 0.0), point(1.0, 1.0)));
        }

        let suits_a_page = extent.magnitude() <= LARGEST_UNMAPPED && extent.extent() >= 1.0;
        if y_axis == YAxis::Up || !suits_a_page {
            notices.lose(Loss::Coordinates);
            return Page::mapped(extent, y_axis);
        }

        let view = extent.with(point(0.0, 0.0)).with(point(1.0, 1.0));
        if view.min != point(0.0, 0.0) {
            notices.note(Note::ShiftedPage);
        }
        Page::unmapped(view)
    }

    fn unmapped(view: Rect) -> Page {
        Page {
            view,
            scale: 1.0,
            decimals: None,
            origin: Point::default(),
            y_axis: YAxis::Down,
        }
    }

    fn mapped(extent: Rect, y_axis: YAxis) -> Page {
        let scale = if extent.extent() > 1e-200 {
            (LONGER_SIDE - 2.0 * MARGIN) / extent.extent()
        } else {
            1.0
        };
        let size = extent.size() * scale + vector(2.0, 2.0) * MARGIN;
        let far_corner = point(size.x.ceil() - MARGIN, size.y.ceil() - MARGIN);
        let top = match y_axis {
            YAxis::Up => extent.max.y,
            YAxis::Down => extent.min.y,
        };

        Page {
            view: Rect::new(point(-MARGIN, -MARGIN), far_corner),
            scale,
            decimals: None,
            origin: point(extent.min.x, top),
            y_axis,
        }
    }

    /// Where a point of the scene is on the page.
    pub fn place(&self, p: Point) -> Point {
        let offset = (p - self.origin) * self.scale;
        let y = match self.y_axis {
            // Negating would give a negative zero.
            YAxis::Up => 0.0 - offset.y,
            YAxis::Down => offset.y,
        };
        point(self.rounded(offset.x), self.rounded(y))
    }

    /// A length on the page, with no more decimals than were asked for.
    pub fn rounded(&self, length: f64) -> f64 {
        match self.decimals {
            Some(decimals) => number::rounded(length, decimals.into()),
            None => length,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::scene;

    #[test]
    fn a_scene_with_y_up_is_turned_upright_and_that_is_a_loss() {
        let mut notices = Notices::default();
        let page = Page::new(&scene("LINESTRING(0 0,10 10)"), &mut notices);
        assert_eq!(page.place(point(0.0, 10.0)), point(0.0, 0.0));
        assert_eq!(page.place(point(10.0, 0.0)), point(1000.0, 1000.0));
        assert!(notices.losses().eq(&[Loss::Coordinates]));
    }

    #[test]
    fn a_mapped_page_has_the_decimals_that_were_asked_for() {
        let mut page = Page::new(&scene("LINESTRING(0 0,3 3)"), &mut Notices::default());
        page.decimals = Some(0);
        assert_eq!(page.place(point(1.0, 1.0)), point(333.0, 667.0));
    }
}
