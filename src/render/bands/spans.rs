//! Pixel-space figures to spans, by the method that the raster settings choose.

use crate::geom::cancel::checkpoint;
use crate::geom::construct::strip::{build_strip, triangles};
use crate::geom::construct::stroke::{Cap, Join, Stroke};
use crate::geom::overlay::fill_positive;
use crate::geom::overlay::repair;
use crate::geom::{Circle, FillRule, Outline, Point, Rect, Region, point, vector};
use crate::raster::circle::{self, CircleMethod};
use crate::raster::coverage::Accumulator;
use crate::raster::scan::ScanConverter;
use crate::raster::scan::line::polyline;
use crate::raster::{BitPlane, Cover, Path, PixelBox, pixel_at};
use crate::render::{Viewport, Work};
use crate::scene::{Antialias, ClipWindow, Raster};

/// With more points than this, a line's overlapping triangles are summed rather than united,
/// which can overstate the coverage of an edge pixel where they overlap.
const MAX_POINTS_TO_UNITE: usize = 16_000;

/// The largest radius, in pixels, that the classic outline methods are given. They cost the
/// whole circle, so a larger one is drawn as the line of its visible arc.
const MAX_CLASSIC_RADIUS: f64 = 8192.0;

/// A circle as the classic outline methods take it.
#[derive(Clone, Copy)]
pub struct ClassicCircle {
    /// The pixel at its centre.
    pub centre: (i32, i32),
    /// In whole pixels.
    pub radius: i32,
}

impl ClassicCircle {
    /// `None` if, on the image, the circle is not round, or is too large or too far away.
    pub fn new(circle: &Circle, viewport: &Viewport) -> Option<ClassicCircle> {
        let centre = viewport.to_pixel(circle.centre());
        let radii = viewport.magnification() * circle.radius();
        let is_round = (radii.x - radii.y).abs() < 0.5;
        let fits = radii.x <= MAX_CLASSIC_RADIUS && Rect::at(centre).magnitude() < 1e9;
        (is_round && fits).then(|| ClassicCircle {
            centre: pixel_at(centre),
            radius: radii.x.round() as i32,
        })
    }
}

/// Converts figures to pixels. Each figure adds to `cover`, covering no pixel twice.
pub(super) struct SpanRasterizer {
    /// The samples being drawn.
    pub area: PixelBox,
    /// What the figures have covered since it was last cleared.
    pub cover: Cover,
    /// What they took.
    pub work: Work,
    /// Samples to a final pixel, each way.
    pub scale: i32,
    /// Whether samples take area coverage, rather than their centres.
    pub by_area: bool,
    /// Whether thin lines are made of whole pixels, rather than being rectangles.
    pub whole_pixels: bool,
    circles: CircleMethod,
    /// In pixel coordinates, where geometry is clipped before it is converted.
    window: Option<ClipWindow>,
    scan: ScanConverter,
    accumulator: Accumulator,
}

impl SpanRasterizer {
    /// `scale` and `window` are as for the fields of those names.
    pub fn new(raster: Raster, scale: i32, window: Option<ClipWindow>) -> SpanRasterizer {
        SpanRasterizer {
            area: PixelBox::default(),
            cover: Cover::default(),
            work: Work::default(),
            scale,
            by_area: matches!(raster.antialias, Antialias::Area | Antialias::Weighted),
            whole_pixels: matches!(raster.antialias, Antialias::None | Antialias::Post),
            circles: raster.circles,
            window,
            scan: ScanConverter::default(),
            accumulator: Accumulator::default(),
        }
    }

    /// Closed contours under a fill rule.
    pub fn fill(&mut self, path: &Path, rule: FillRule) {
        let mut clipped = None;
        if let Some(window) = &self.window {
            self.work.edges_clipped += path.point_count();
            clipped = Some(clip_rings(path, rule, window));
        }
        let path = clipped.as_ref().unwrap_or(path);

        if self.by_area {
            self.accumulator
                .fill(path, rule, self.area, &mut self.cover);
        } else {
            self.scan.fill(path, rule, self.area, &mut (), |span| {
                self.cover.spans.push(span)
            });
        }
    }

    /// Left-turning contours that may overlap.
    pub fn fill_union(&mut self, path: &Path) {
        if self.by_area && path.point_count() <= MAX_POINTS_TO_UNITE {
            let rings: Vec<Vec<Point>> = path.contours().map(<[Point]>::to_vec).collect();
            let union = Path::from_pieces(&fill_positive(rings).pieces);
            self.fill(&union, FillRule::NonZero);
        } else {
            self.fill(path, FillRule::NonZero);
        }
    }

    /// Whether [`Self::fill_circle`] can draw a circle. If not, it has to go as a polygon.
    pub fn can_fill_circle(&self, circle: &Circle, viewport: &Viewport) -> bool {
        let radii = viewport.magnification() * circle.radius();
        !self.by_area && self.window.is_none() && radii.length() < 1e9
    }

    /// The samples whose centres are in a circle.
    pub fn fill_circle(&mut self, circle: &Circle, viewport: &Viewport) {
        let centre = viewport.to_pixel(circle.centre());
        let radii = viewport.magnification() * circle.radius();
        circle::fill(centre, radii, self.area, |span| self.cover.spans.push(span));
    }

    /// An outline of whole pixels. `bounds` is the true circle's box on the image.
    pub fn circle_outline(&mut self, circle: ClassicCircle, bounds: Rect) {
        let (x, y) = circle.centre;
        let method = self.circles;
        let cost = self.plot(bounds, |plot| {
            circle::outline(method, circle.radius, &mut (), |dx, dy| {
                plot(x + dx, y + dy)
            })
        });

        // Every band that the circle reaches computes all of it, but it is counted once.
        let is_first_band = self.area.y0 <= (y - circle.radius).max(0);
        if is_first_band {
            self.work.circles = self.work.circles + cost;
        }
    }

    /// Lines one final pixel wide.
    pub fn thin_lines(&mut self, path: &Path) {
        if !self.whole_pixels {
            self.fill_union(&stroke_triangles(path, self.scale.into()));
            return;
        }

        let mut clipped = None;
        if let Some(window) = &self.window {
            self.work.edges_clipped += path.point_count();
            let lines = Outline::from_lines(path.contours().map(<[Point]>::to_vec));
            clipped = Some(Path::from_pieces(&[window.clip_lines(&lines)]));
        }
        let path = clipped.as_ref().unwrap_or(path);

        let area = self.area;
        self.plot(path.bounds(), |plot| {
            for line in path.contours() {
                polyline(line, area, &mut (), &mut *plot);
            }
        });
    }

    /// One final pixel at each point.
    pub fn dots(&mut self, path: &Path) {
        let dots = path.contours().flatten();
        if self.whole_pixels {
            self.plot(path.bounds(), |plot| {
                for &dot in dots {
                    let (x, y) = pixel_at(dot);
                    plot(x, y);
                }
            });
            return;
        }

        let size = vector(1.0, 1.0) * self.scale.into();
        let mut squares = Path::default();
        for &dot in dots {
            squares.add(&Rect::centred(dot, size).corners());
        }
        self.fill_union(&squares);
    }

    /// Gathers single pixels near `bounds`, which may come twice, into spans. A pixel is a point
    /// to the geometric clipper: it is kept if its centre is in the window.
    fn plot<T>(&mut self, bounds: Rect, draw: impl FnOnce(&mut dyn FnMut(i32, i32)) -> T) -> T {
        let area = if bounds.is_empty() {
            PixelBox::default()
        } else {
            self.area.under(bounds.grown(2.0))
        };
        let mut plane = BitPlane::new(area);

        let window = self.window.as_ref();
        let result = draw(&mut |x, y| {
            let centre = point(f64::from(x) + 0.5, f64::from(y) + 0.5);
            if window.is_none_or(|window| window.contains(centre)) {
                plane.set(x, y);
            }
        });

        plane.each_span(|span| self.cover.spans.push(span));
        result
    }
}

/// What a window keeps of the area within some rings, as left-turning rings.
fn clip_rings(path: &Path, rule: FillRule, window: &ClipWindow) -> Path {
    let rings = Outline::from_pieces(path.contours().map(|ring| vec![ring.to_vec()]));
    let within = Outline::from_pieces(window.clip_region(Region::new(&rings, rule)).pieces);

    let mut clipped = Path::default();
    let covered = repair::prepare(Region::new(&within, FillRule::EvenOdd));
    for ring in covered.left_turning_rings() {
        clipped.add(&ring);
    }
    clipped
}

/// Left-turning triangles that together cover lines of this width.
fn stroke_triangles(lines: &Path, width: f64) -> Path {
    let stroke = Stroke {
        width,
        join: Join::Bevel,
        cap: Cap::Butt,
    };
    let mut strip = Vec::new();
    let mut path = Path::default();

    for line in lines.contours() {
        build_strip(line, stroke, &mut strip);
        for (_, corners) in triangles(&strip) {
            checkpoint();
            let [a, b, c] = corners.map(|corner| corner.at);
            if (b - a).cross(c - a) < 0.0 {
                path.add(&[a, c, b]);
            } else {
                path.add(&[a, b, c]);
            }
        }
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::fixtures::{own_pixels, picture};

    fn line(ends: &str, width: u32, height: u32, antialias: Antialias) -> String {
        let fields = format!(r##"shapes: [(fill: "#000000", geometry: Line([{ends}]))]"##);
        picture(&fields, &own_pixels(width, height, antialias))
    }

    #[test]
    fn an_aliased_line_has_the_same_pixels_reversed_or_from_far_away() {
        for ends in [
            "(0.5,0.5),(5.5,2.5)",
            "(5.5,2.5),(0.5,0.5)",
            "(-4999999999.5,-1999999999.5),(5.5,2.5)",
        ] {
            assert_eq!(line(ends, 6, 3, Antialias::None), "##.... ..##.. ....##");
        }
    }

    #[test]
    fn a_steep_aliased_line_has_one_pixel_a_row() {
        assert_eq!(
            line("(1.5,0.5),(0.5,3.5)", 2, 4, Antialias::None),
            ".# .# #. #."
        );
    }

    #[test]
    fn an_antialiased_line_is_a_rectangle_one_pixel_wide() {
        assert_eq!(
            line("(1,1.5),(3,1.5)", 4, 3, Antialias::Area),
            ".... .##. ...."
        );
        assert_eq!(line("(1,1),(3,1)", 4, 3, Antialias::Area), ".++. .++. ....");
    }

    #[test]
    fn each_circle_method_sets_its_own_pixels() {
        let ring = r##"shapes: [(
            fill: "#00000000", outline: "#000000",
            geometry: Circle(centre: (0.5, 0.5), radius: 5),
        )]"##;
        for (method, quadrant) in [
            (
                CircleMethod::Midpoint,
                ".....# .....# .....# ....#. ...#.. ###...",
            ),
            (
                CircleMethod::Symmetry,
                ".....# .....# .....# ....#. ...#.. ###...",
            ),
            (
                CircleMethod::SquareRoot,
                ".....# ...... ...... ....#. ...#.. ###...",
            ),
            (
                CircleMethod::Angle,
                ".....# .....# ....## ....#. ..###. ###...",
            ),
            (
                CircleMethod::Spline,
                ".....# .....# .....# ....#. ...#.. ###...",
            ),
        ] {
            let mut options = own_pixels(6, 6, Antialias::None);
            options.raster.circles = method;
            assert_eq!(picture(ring, &options), quadrant, "{method:?}");
        }
    }

    #[test]
    fn a_disc_has_the_pixels_whose_centres_it_holds() {
        let disc = r##"shapes: [(fill: "#000000", geometry: Circle(centre: (2, 2), radius: 2))]"##;
        assert_eq!(
            picture(disc, &own_pixels(4, 4, Antialias::None)),
            ".##. #### #### .##."
        );
    }
}
