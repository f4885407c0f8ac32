//! Pixel-space figures to spans, by the method that the raster settings choose.

use crate::geom::strip::{build_strip, triangles};
use crate::geom::stroke::{Cap, Join, Stroke};
use crate::geom::{Circle, FillRule, Outline, Point, Rect, Region, boolean, point, vector};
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

/// The pixel at a circle's centre and its whole radius, if the classic methods can draw it.
pub fn classic_circle(circle: &Circle, viewport: &Viewport) -> Option<((i32, i32), i32)> {
    let (centre, radii) = (
        viewport.to_pixel(circle.centre()),
        viewport.magnification() * circle.radius(),
    );
    let fits = (radii.x - radii.y).abs() < 0.5
        && radii.x <= MAX_CLASSIC_RADIUS
        && Rect::at(centre).magnitude() < 1e9;
    fits.then(|| (pixel_at(centre), radii.x.round() as i32))
}

/// Each figure adds to `cover`, covering no pixel twice.
pub(super) struct SpanRasterizer {
    pub area: PixelBox,
    pub cover: Cover,
    pub work: Work,
    /// Samples to a final pixel, each way.
    pub scale: i32,
    /// Whether samples take area coverage, rather than their centres.
    pub by_area: bool,
    /// Whether thin lines are made of whole pixels, rather than being rectangles.
    whole_pixels: bool,
    circles: CircleMethod,
    /// In pixel coordinates, where geometry is clipped before it is converted.
    window: Option<ClipWindow>,
    scan: ScanConverter,
    accumulator: Accumulator,
}

impl SpanRasterizer {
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

    pub fn fill(&mut self, path: &Path, rule: FillRule) {
        let clipped = self.window.as_ref().map(|window| {
            self.work.edges_clipped += path.point_count();
            let rings = Outline::from_pieces(path.contours().map(|ring| vec![ring.to_vec()]));
            let kept = Outline::from_pieces(window.clip_region(Region::new(&rings, rule)));
            let mut clipped = Path::default();
            Region::new(&kept, FillRule::EvenOdd)
                .covered()
                .left_turning_rings()
                .for_each(|ring| clipped.add(&ring));
            clipped
        });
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
            self.fill(
                &Path::from_pieces(&boolean::fill_positive(&rings)),
                FillRule::NonZero,
            );
        } else {
            self.fill(path, FillRule::NonZero);
        }
    }

    /// Returns false, with nothing drawn, where the circle has to go as a polygon.
    pub fn fill_circle(&mut self, circle: &Circle, viewport: &Viewport) -> bool {
        let radii = viewport.magnification() * circle.radius();
        let direct = !self.by_area && self.window.is_none() && radii.length() < 1e9;
        if direct {
            circle::fill(
                viewport.to_pixel(circle.centre()),
                radii,
                self.area,
                |span| self.cover.spans.push(span),
            );
        }
        direct
    }

    /// Returns false, with nothing drawn, where the outline has to go as a line.
    pub fn circle_outline(&mut self, circle: &Circle, viewport: &Viewport) -> bool {
        let Some(((x, y), radius)) = classic_circle(circle, viewport).filter(|_| self.whole_pixels)
        else {
            return false;
        };
        let (method, first_band) = (self.circles, self.area.y0 <= (y - radius).max(0));
        let cost = self.plot(viewport.rect_to_pixels(circle.bounds()), |plot| {
            circle::outline(method, radius, &mut (), |dx, dy| plot(x + dx, y + dy))
        });
        if first_band {
            self.work.circles = self.work.circles + cost;
        }
        true
    }

    /// Lines one final pixel wide.
    pub fn thin_lines(&mut self, path: &Path) {
        if !self.whole_pixels {
            let stroke = Stroke {
                width: self.scale.into(),
                join: Join::Bevel,
                cap: Cap::Butt,
            };
            let (mut strip, mut covered) = (Vec::new(), Path::default());
            for line in path.contours() {
                build_strip(line, stroke, &mut strip);
                for [a, b, c] in
                    triangles(&strip).map(|(_, corners)| corners.map(|corner| corner.at))
                {
                    covered.add(&if (b - a).cross(c - a) < 0.0 {
                        [a, c, b]
                    } else {
                        [a, b, c]
                    });
                }
            }
            return self.fill_union(&covered);
        }
        let clipped = self.window.as_ref().map(|window| {
            self.work.edges_clipped += path.point_count();
            Path::from_pieces(&[
                window.clip_lines(&Outline::from_lines(path.contours().map(<[Point]>::to_vec)))
            ])
        });
        let (path, area) = (clipped.as_ref().unwrap_or(path), self.area);
        self.plot(path.bounds(), |plot| {
            path.contours()
                .for_each(|line| polyline(line, area, &mut (), &mut *plot))
        });
    }

    /// One final pixel at each point.
    pub fn dots(&mut self, path: &Path) {
        let dots = path.contours().flatten();
        if self.whole_pixels {
            return self.plot(path.bounds(), |plot| {
                dots.map(|&dot| pixel_at(dot)).for_each(|(x, y)| plot(x, y))
            });
        }
        let mut squares = Path::default();
        dots.for_each(|&dot| {
            squares.add(&Rect::centred(dot, vector(1.0, 1.0) * self.scale.into()).corners())
        });
        self.fill_union(&squares);
    }

    /// Gathers single pixels near `bounds`, which may come twice, into spans. A pixel is a point
    /// to the geometric clipper: it is kept if its centre is in the window.
    fn plot<T>(&mut self, bounds: Rect, draw: impl FnOnce(&mut dyn FnMut(i32, i32)) -> T) -> T {
        let mut plane = BitPlane::new(if bounds.is_empty() {
            PixelBox::default()
        } else {
            self.area.under(bounds.grown(2.0))
        });
        let result = draw(&mut |x, y| {
            let centre = point(f64::from(x) + 0.5, f64::from(y) + 0.5);
            if self
                .window
                .as_ref()
                .is_none_or(|window| window.contains(centre))
            {
                plane.set(x, y);
            }
        });
        plane.each_span(|span| self.cover.spans.push(span));
        result
    }
}
