//! What part of the scene the canvas shows. Moving it is not an edit.

use crate::geom::{MAX_COORDINATE, Point, Rect, Vector, point, vector};
use crate::ops::rounding::round_step;

/// The margin around what the view is fitted to, in interface points.
pub const FIT_MARGIN: f64 = 56.0;

/// A centre and a zoom, for a canvas of some size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    centre: Point,
    unit: f64,
    /// The canvas's size, in interface points.
    size: Vector,
    /// What it was last fitted to, until it is moved. It fits that again when it is resized.
    fitted: Option<Fit>,
    moves: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Fit {
    area: Rect,
    margin: f64,
}

impl Default for Camera {
    fn default() -> Camera {
        Camera {
            centre: point(0.0, 0.0),
            unit: 0.1,
            size: vector(700.0, 700.0),
            fitted: None,
            moves: 0,
        }
    }
}

impl Camera {
    /// Scene units to an interface point.
    pub fn unit(&self) -> f64 {
        self.unit
    }

    /// The rectangle of the scene that it shows.
    pub fn view(&self) -> Rect {
        Rect::centred(self.centre, self.size * self.unit)
    }

    /// How often it has been panned, zoomed or fitted. Resizing does not count.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// Follows the canvas to a new size, in interface points.
    pub fn resize(&mut self, size: Vector) {
        let size = vector(size.x.max(16.0), size.y.max(16.0));
        if size == self.size {
            return;
        }

        self.size = size;
        if let Some(Fit { area, margin }) = self.fitted {
            let moves = self.moves;
            self.fit(area, margin);
            self.moves = moves;
        }
    }

    /// Shows all of `area`, with `margin` interface points around it. A lone point keeps the zoom.
    pub fn fit(&mut self, area: Rect, margin: f64) {
        if area.is_empty() {
            let home = Camera::default();
            self.place(home.centre, home.unit);
            return;
        }

        let room = |side: f64| (side - 2.0 * margin).max(side / 2.0);
        let needed = (area.size().x / room(self.size.x)).max(area.size().y / room(self.size.y));
        self.place(area.centre(), if needed > 0.0 { needed } else { self.unit });
        self.fitted = Some(Fit { area, margin });
    }

    /// Moves the view, in scene units.
    pub fn pan(&mut self, by: Vector) {
        self.place(self.centre + by, self.unit);
    }

    /// Centres on a point, unless it is in view already.
    pub fn reveal(&mut self, at: Point) {
        if !self.view().contains(at) {
            self.pan(at - self.view().centre());
        }
    }

    /// Magnifies by `factor`, keeping `about` where it is on the screen.
    pub fn zoom(&mut self, about: Point, factor: f64) {
        let unit = usable_unit(about, self.unit / factor);
        self.place(about + (self.centre - about) * (unit / self.unit), unit);
    }

    fn place(&mut self, centre: Point, unit: f64) {
        self.centre = Rect::ALLOWED.clamp(centre);
        self.unit = usable_unit(self.centre, unit);
        self.fitted = None;
        self.moves += 1;
    }
}

/// No finer than f64 can place a point there, and no coarser than the limit needs.
fn usable_unit(near: Point, unit: f64) -> f64 {
    let finest = (Rect::at(near).magnitude() * f64::EPSILON).max(1e-35);
    unit.clamp(finest, MAX_COORDINATE / 100.0)
}

/// The spacing of the grid's lines, for `unit` scene units to an interface point.
pub fn grid_step(unit: f64) -> f64 {
    round_step(unit * 32.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fitted_view_fits_again_when_resized_until_it_is_moved() {
        let mut camera = Camera::default();
        camera.fit(Rect::new(point(0.0, 0.0), point(10.0, 10.0)), 0.0);
        camera.resize(vector(100.0, 100.0));
        assert_eq!(camera.unit(), 0.1);

        camera.pan(vector(1.0, 0.0));
        camera.resize(vector(200.0, 200.0));
        assert_eq!(camera.unit(), 0.1);
    }

    #[test]
    fn zooming_stops_at_the_last_digit() {
        let mut camera = Camera::default();
        let far = point(1e6, 0.0);
        camera.zoom(far, 1e60);
        assert!(camera.unit() >= far.x.next_up() - far.x);
    }
}
