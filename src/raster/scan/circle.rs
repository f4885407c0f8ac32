//! One-pixel circle outlines by five classic methods, and filled circles by spans.
//!
//! The outlines take a whole radius about the pixel (0, 0), as the textbooks do, and are left
//! with their faults, which are the point of showing them.

use std::f64::consts::TAU;

use super::polygon::first_centre;
use crate::geom::{Observer, Point, Vector, vector};
use crate::raster::{PixelBox, Span};

/// A way to find the pixels of a circle's outline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum CircleMethod {
    /// y = √(r² − x²) for each x. Leaves gaps where the circle is steep.
    SquareRoot,
    /// A sine and a cosine for each degree. Repeats pixels when small, and leaves gaps when large.
    Angle,
    /// The square root over one octant, mirrored eight ways.
    Symmetry,
    /// Additions only, over one octant.
    #[default]
    Midpoint,
    /// A cubic Bézier for a quadrant, mirrored four ways.
    Spline,
}

/// What an outline took to compute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CircleCost {
    /// Pixels plotted, repeats included.
    pub plots: usize,
    /// Square roots taken.
    pub square_roots: usize,
    /// Sines and cosines taken.
    pub sines: usize,
    /// Cubic polynomials evaluated.
    pub cubics: usize,
}

/// One offset that a method computed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CircleStep {
    /// The offset computed, before any mirroring.
    pub offset: (i32, i32),
    /// The midpoint method's decision variable: negative if the next midpoint is in the circle.
    pub decision: Option<i64>,
}

/// Plots the outline of a circle about the pixel (0, 0). A pixel may be plotted more than once.
pub fn outline(
    method: CircleMethod,
    radius: i32,
    observer: &mut impl Observer<CircleStep>,
    mut plot: impl FnMut(i32, i32),
) -> CircleCost {
    let mut cost = CircleCost::default();
    let mut found = |offset: (i32, i32), decision: Option<i64>| {
        observer.see(|| CircleStep { offset, decision });
        for (x, y) in mirrored(method, offset) {
            plot(x, y);
            cost.plots += 1;
        }
    };

    let r = f64::from(radius);
    let height = |x: i32| (r * r - f64::from(x).powi(2)).max(0.0).sqrt().round() as i32;
    let nearest = |v: Vector| ((v.x * r).round() as i32, (v.y * r).round() as i32);

    match method {
        CircleMethod::SquareRoot => {
            for x in 0..=radius {
                found((x, height(x)), None);
                cost.square_roots += 1;
            }
        }
        CircleMethod::Angle => {
            for degrees in 0..360 {
                found(nearest(Vector::at_degrees(degrees.into())), None);
                cost.sines += 2;
            }
        }
        CircleMethod::Symmetry => {
            for x in 0..=radius {
                let y = height(x);
                if x > y {
                    break;
                }
                found((x, y), None);
                cost.square_roots += 1;
            }
        }
        CircleMethod::Midpoint => {
            let mut x = 0;
            let mut y = radius;
            let mut decision = 1 - i64::from(radius);
            while x <= y {
                found((x, y), Some(decision));
                let is_outside = decision >= 0;
                decision += 2 * i64::from(x) + 3;
                if is_outside {
                    decision += 2 - 2 * i64::from(y);
                    y -= 1;
                }
                x += 1;
            }
        }
        CircleMethod::Spline => {
            // The handle length that puts the curve's middle on the circle.
            let handle = 4.0 / 3.0 * (2f64.sqrt() - 1.0);
            let cubic =
                |t: f64| (1.0 - t).powi(2) * (1.0 + 2.0 * t) + 3.0 * handle * (1.0 - t) * t * t;
            let steps = (r * TAU / 4.0 * 1.1).ceil().max(1.0);
            for step in 0..=steps as i32 {
                let t = f64::from(step) / steps;
                found(nearest(vector(cubic(1.0 - t), cubic(t))), None);
                cost.cubics += 2;
            }
        }
    }
    cost
}

/// The pixels that a method gets from one computed offset.
pub fn mirrored(method: CircleMethod, (x, y): (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
    let ways = match method {
        CircleMethod::Angle => 1,
        CircleMethod::SquareRoot | CircleMethod::Spline => 4,
        CircleMethod::Symmetry | CircleMethod::Midpoint => 8,
    };
    [
        (x, y),
        (-x, y),
        (x, -y),
        (-x, -y),
        (y, x),
        (-y, x),
        (y, -x),
        (-y, -x),
    ]
    .into_iter()
    .take(ways)
}

/// The pixels whose centres lie in an upright ellipse: one square root for each row in view.
pub fn fill(centre: Point, radii: Vector, area: PixelBox, mut sink: impl FnMut(Span)) {
    let first_centre = |position: f64| first_centre(position.clamp(-1e9, 1e9));
    let top = first_centre(centre.y - radii.y).max(area.y0);
    let bottom = first_centre(centre.y + radii.y).min(area.y1);

    for y in top..bottom {
        let from_centre = f64::from(y) + 0.5 - centre.y;
        let squared = (radii.y - from_centre) * (radii.y + from_centre);
        let half_width = squared.max(0.0).sqrt() * (radii.x / radii.y);
        let x0 = first_centre(centre.x - half_width).max(area.x0);
        let x1 = first_centre(centre.x + half_width).min(area.x1);
        if x0 < x1 {
            sink(Span::solid(y, x0, x1));
        }
    }
}

impl std::ops::Add for CircleCost {
    type Output = CircleCost;

    fn add(self, other: CircleCost) -> CircleCost {
        CircleCost {
            plots: self.plots + other.plots,
            square_roots: self.square_roots + other.square_roots,
            sines: self.sines + other.sines,
            cubics: self.cubics + other.cubics,
        }
    }
}

impl std::fmt::Display for CircleCost {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} plots and ", self.plots)?;
        if self.square_roots > 0 {
            write!(f, "{} square roots", self.square_roots)
        } else if self.sines > 0 {
            write!(f, "{} sines", self.sines)
        } else if self.cubics > 0 {
            write!(f, "{} cubics", self.cubics)
        } else {
            write!(f, "only additions")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symmetry_saves_square_roots_and_the_midpoint_method_takes_none() {
        let square_roots = |method| outline(method, 100, &mut (), |_, _| {}).square_roots;
        assert_eq!(square_roots(CircleMethod::SquareRoot), 101);
        assert_eq!(square_roots(CircleMethod::Symmetry), 71);
        assert_eq!(square_roots(CircleMethod::Midpoint), 0);
    }

    #[test]
    fn a_cost_names_the_costly_operation() {
        let cost = |method| outline(method, 10, &mut (), |_, _| {}).to_string();
        assert_eq!(
            cost(CircleMethod::SquareRoot),
            "44 plots and 11 square roots"
        );
        assert_eq!(cost(CircleMethod::Angle), "360 plots and 720 sines");
        assert_eq!(cost(CircleMethod::Spline), "76 plots and 38 cubics");
        assert_eq!(cost(CircleMethod::Midpoint), "64 plots and only additions");
    }
}
