//! What part of the scene the canvas shows. Moving it is not an edit.

use crate::geom::{MAX_COORDINATE, Point, Rect, Vector, point, vector};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    centre: Point,
    /// Scene units to an interface point.
    unit: f64,
    /// Of the canvas, in interface points.
    size: Vector,
    /// What it was last fitted to, with the margin, until it is moved. It fits again when resized.
    fitted: Option<(Rect, f64)>,
    /// Grows whenever it is panned, zoomed or fitted, but not when it is resized.
    moves: u64,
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
    pub fn unit(&self) -> f64 {
        self.unit
    }

    pub fn view(&self) -> Rect {
        Rect::centred(self.centre, self.size * self.unit)
    }

    pub fn moves(&self) -> u64 {
        self.moves
    }

    pub fn resize(&mut self, size: Vector) {
        let size = vector(size.x.max(16.0), size.y.max(16.0));
        if size != self.size {
            self.size = size;
            if let Some((area, margin)) = self.fitted {
                let moves = self.moves;
                self.fit(area, margin);
                self.moves = moves;
            }
        }
    }

    /// Shows all of `area`, with `margin` interface points around it. A lone point keeps the zoom.
    pub fn fit(&mut self, area: Rect, margin: f64) {
        if area.is_empty() {
            *self = Camera {
                size: self.size,
                moves: self.moves + 1,
                ..Camera::default()
            };
            return;
        }
        let room = |side: f64| (side - 2.0 * margin).max(side / 2.0);
        let needed = (area.size().x / room(self.size.x)).max(area.size().y / room(self.size.y));
        self.place(area.centre(), if needed > 0.0 { needed } else { self.unit });
        self.fitted = Some((area, margin));
    }

    pub fn pan(&mut self, by: Vector) {
        self.place(self.centre + by, self.unit);
    }

    /// Magnifies by `factor`, keeping `about` where it is on the screen.
    pub fn zoom(&mut self, about: Point, factor: f64) {
        let unit = Camera::limited(about, self.unit / factor);
        self.place(about + (self.centre - about) * (unit / self.unit), unit);
    }

    /// No finer than f64 can place a point there.
    fn limited(near: Point, unit: f64) -> f64 {
        unit.clamp(
            (Rect::at(near).magnitude() * f64::EPSILON).max(1e-35),
            MAX_COORDINATE / 100.0,
        )
    }

    fn place(&mut self, centre: Point, unit: f64) {
        self.centre = Rect::ALLOWED.clamp(centre);
        self.unit = Camera::limited(self.centre, unit);
        (self.fitted, self.moves) = (None, self.moves + 1);
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `length`.
pub fn round_step(length: f64) -> f64 {
    let power = length.log10().floor() as i32;
    let steps = [1, 2, 5, 10].map(|digit| format!("{digit}e{power}").parse().unwrap_or(length));
    steps
        .into_iter()
        .find(|&step| step >= length)
        .unwrap_or(length)
}

/// The multiple of a round `step` that is nearest to `value`, as the decimal that it stands for.
pub fn nearest_multiple(value: f64, step: f64) -> f64 {
    let count = (value / step).round() + 0.0;
    match step < 1.0 {
        _ if count.abs() > 1e15 => value,
        true => count / (1.0 / step).round(),
        false => count * step,
    }
}

/// The spacing of the grid's lines, for `unit` scene units to an interface point.
pub fn grid_step(unit: f64) -> f64 {
    round_step(unit * 32.0)
}

/// A position that the mouse gave, with no more decimals than the screen can tell apart.
pub fn tidy(value: f64, unit: f64) -> f64 {
    nearest_multiple(value, 10f64.powi(unit.log10().floor() as i32))
}
