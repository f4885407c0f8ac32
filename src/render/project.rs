//! Scene geometry to pixel-space paths, at a cost that goes by what is in view.
//!
//! Runs that are out of view, or too small to matter, are replaced by their chords. Edges that
//! reach far out are cut in scene coordinates, exactly, before anything is scaled.

use std::borrow::Cow;

use super::Viewport;
use crate::geom::cancel::checkpoint;
use crate::geom::clip::border::Border;
use crate::geom::construct::strip::{StripVertex, build_strip, triangles};
use crate::geom::construct::stroke::{MITER_LIMIT, Stroke};
use crate::geom::primitives::float::nearest;
use crate::geom::query::region::Covered;
use crate::geom::{Chain, Circle, Outline, Point, Rect};
use crate::raster::{Path, PixelBox};
use crate::scene::Geometry;

/// How many pixels beyond the image a path may reach.
const GUARD: f64 = 65536.0;

/// Which runs in view may be replaced by their chords.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// None.
    Full,
    /// Those whose boxes hold no pixel centre, which changes no pixel of an aliased fill.
    Centres,
    /// Those under half a pixel.
    HalfPixel,
}

/// Turns the scene's geometry into paths for one part of an image.
#[derive(Clone, Copy)]
pub struct Projector {
    /// The mapping to the whole image.
    pub viewport: Viewport,
    /// How much may be left out.
    pub detail: Detail,
    /// What is being drawn, with room for a thin line, in scene coordinates.
    pub seen: Rect,
    /// What paths are clamped to, in scene coordinates.
    guard: Rect,
}

impl Projector {
    /// `margin` is how many pixels outside `area` an edge can still show in it.
    pub fn new(viewport: Viewport, area: PixelBox, margin: f64, detail: Detail) -> Projector {
        let in_scene = |pixels: Rect| {
            let rect = viewport.rect_to_scene(pixels);
            rect.grown(rect.magnitude() * 2.0 * f64::EPSILON)
        };
        let guard = in_scene(viewport.area().rect().grown(GUARD));
        Projector {
            viewport,
            detail,
            seen: in_scene(area.rect().grown(margin)),
            guard,
        }
    }

    /// The same projector at another level of detail.
    pub fn with_detail(&self, detail: Detail) -> Projector {
        Projector { detail, ..*self }
    }

    /// Whether a run with this box has to be drawn edge by edge.
    #[inline(always)]
    pub(super) fn matters(&self, bounds: Rect) -> bool {
        if !bounds.meets(self.seen) {
            return false;
        }
        match self.detail {
            Detail::Full => true,
            Detail::Centres => {
                let Rect { min, max } = self.viewport.rect_to_pixels(bounds).grown(1e-6);
                let holds_a_centre =
                    |low: f64, high: f64| (high - low >= 1.0) | (nearest(low) != nearest(high));
                holds_a_centre(min.x, max.x) & holds_a_centre(min.y, max.y)
            }
            Detail::HalfPixel => bounds.extent() * self.viewport.magnification().x > 0.5,
        }
    }

    /// Adds the outline of any geometry, a circle included.
    pub fn geometry(&self, geometry: &Geometry, path: &mut Path) {
        self.outline(&self.outline_of(geometry, 0.0), path);
    }

    /// Adds each chain in view as a contour.
    pub fn outline(&self, outline: &Outline, path: &mut Path) {
        outline.each_chain(
            |bounds| bounds.meets(self.seen),
            |_, chain| self.chain(chain, false, path),
        );
    }

    /// Adds each ring in view, all with the inside on the same hand.
    pub fn covered(&self, covered: Covered, path: &mut Path) {
        let add = |number, ring| self.chain(ring, covered.is_backwards(number), path);
        covered
            .outline
            .each_chain(|bounds| bounds.meets(self.seen), add);
    }

    fn chain(&self, chain: &Chain, reversed: bool, path: &mut Path) {
        checkpoint();
        let mut writer = ContourWriter::new(self, chain.points()[0], chain.bounds(), path);
        chain.walk(
            |bounds| self.matters(bounds),
            |stretch| writer.draw(stretch.abridged()),
        );
        writer.finish();
        path.finish(reversed);
    }

    /// Adds a contour, without the help of a tree.
    pub fn points(&self, points: &[Point], reversed: bool, path: &mut Path) {
        if let [first, rest @ ..] = points {
            let mut writer = ContourWriter::new(self, *first, Rect::around(points), path);
            writer.draw(rest);
            writer.finish();
            path.finish(reversed);
        }
    }

    /// The stored outline or, for a circle, one that is fine wherever it is in view.
    pub fn outline_of<'a>(&self, geometry: &'a Geometry, margin: f64) -> Cow<'a, Outline> {
        let Geometry::Circle(circle) = geometry else {
            return Cow::Borrowed(geometry.outline());
        };
        let mut ring = Vec::new();
        for quarter in [0.0, 90.0, 180.0, 270.0] {
            self.flatten(circle, quarter, 90.0, self.seen.grown(margin), &mut ring);
        }
        Cow::Owned(Outline::from_ring(ring))
    }

    /// Halves an arc until its chords are close enough or out of view, and adds their starts.
    fn flatten(&self, circle: &Circle, start: f64, sweep: f64, seen: Rect, ring: &mut Vec<Point>) {
        let from = circle.at_degrees(start);
        let magnification = self.viewport.magnification();
        let sagitta =
            circle.radius() * magnification.x.max(magnification.y) * sweep.to_radians().powi(2)
                / 8.0;
        let tolerance = if self.detail == Detail::HalfPixel {
            0.05
        } else {
            0.002
        };
        let is_in_view = || Rect::new(from, circle.at_degrees(start + sweep)).meets(seen);

        if sagitta > tolerance && sweep > 1e-12 && is_in_view() {
            self.flatten(circle, start, sweep / 2.0, seen, ring);
            self.flatten(circle, start + sweep / 2.0, sweep / 2.0, seen, ring);
        } else {
            ring.push(from);
        }
    }

    /// Visits the triangles in view of the chains' strips, in scene coordinates. Unless
    /// `measured`, runs out of view are left out and `u` is not the true distance.
    pub fn each_triangle(
        &self,
        outline: &Outline,
        stroke: Stroke,
        measured: bool,
        mut visit: impl FnMut([StripVertex; 3]),
    ) {
        let reach = Projector {
            seen: self.seen.grown(stroke.width / 2.0 * MITER_LIMIT),
            ..*self
        };
        let mut strip = Vec::new();
        let visit_chain = |_, chain: &Chain| {
            let points = chain.abridged(|bounds| measured || reach.matters(bounds));
            build_strip(&points, stroke, &mut strip);
            for (_, corners) in triangles(&strip) {
                checkpoint();
                if Rect::around(&corners.map(|corner| corner.at)).meets(self.seen) {
                    visit(corners);
                }
            }
        };
        outline.each_chain(|bounds| bounds.meets(reach.seen), visit_chain);
    }

    /// Adds a triangle so that it turns the same way as every other.
    pub fn triangle(&self, corners: [StripVertex; 3], path: &mut Path) {
        let [a, b, c] = corners.map(|corner| corner.at);
        let [p, q, r] = [a, b, c].map(|corner| self.viewport.to_pixel(corner));
        self.points(&[a, b, c, a], (q - p).cross(r - p) < 0.0, path);
    }
}

/// Appends one contour's points to a path.
struct ContourWriter<'a> {
    projector: &'a Projector,
    out: &'a mut Vec<Point>,
    /// The last scene point given.
    at: Point,
    /// The last pixel point appended.
    drawn: Point,
    /// Whether the contour leaves the guard.
    reaches_far: bool,
}

impl<'a> ContourWriter<'a> {
    fn new(
        projector: &'a Projector,
        start: Point,
        bounds: Rect,
        path: &'a mut Path,
    ) -> ContourWriter<'a> {
        let drawn = projector.viewport.to_pixel(projector.guard.clamp(start));
        path.points_mut().push(drawn);
        ContourWriter {
            projector,
            out: path.points_mut(),
            at: start,
            drawn,
            reaches_far: !projector.guard.covers(bounds),
        }
    }

    #[inline(always)]
    fn draw(&mut self, points: &[Point]) {
        let Projector {
            viewport,
            guard,
            detail,
            ..
        } = self.projector;

        if self.reaches_far && !guard.covers(Rect::around(points).with(self.at)) {
            for &to in points {
                self.draw_far(self.at, to, &Border::ALL);
                self.at = to;
            }
        } else if *detail == Detail::HalfPixel {
            for &to in points {
                let pixel = viewport.to_pixel(to);
                if ((pixel.x - self.drawn.x).abs() > 0.5) | ((pixel.y - self.drawn.y).abs() > 0.5) {
                    self.out.push(pixel);
                    self.drawn = pixel;
                }
            }
        } else {
            self.out
                .extend(points.iter().map(|&to| viewport.to_pixel(to)));
        }
        self.at = points.last().copied().unwrap_or(self.at);
    }

    /// Cuts an edge at the guard's four lines, then presses what is outside onto the guard,
    /// which changes no winding number within.
    #[cold]
    fn draw_far(&mut self, from: Point, to: Point, borders: &[Border]) {
        let guard = self.projector.guard;
        let [border, rest @ ..] = borders else {
            self.drawn = self.projector.viewport.to_pixel(guard.clamp(to));
            self.out.push(self.drawn);
            return;
        };

        if (border.excess(guard, from) > 0.0) != (border.excess(guard, to) > 0.0) {
            let cut = border.cut(guard, from, to);
            self.draw_far(from, cut, rest);
            self.draw_far(cut, to, rest);
        } else {
            self.draw_far(from, to, rest);
        }
    }

    /// Makes sure that the contour ends at its last point.
    fn finish(self) {
        let last = self
            .projector
            .viewport
            .to_pixel(self.projector.guard.clamp(self.at));
        if self.out.last() != Some(&last) {
            self.out.push(last);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::raster::{Color, Image};
    use crate::render::fixtures::{METHODS, own_pixels, scene_with};
    use crate::render::{Work, render};
    use crate::scene::Antialias;

    fn outlined(geometry: &str, method: Antialias) -> (Image, Work) {
        let fields = format!(r##"shapes: [(outline: "#000000", geometry: {geometry})]"##);
        render(&scene_with(&fields), &own_pixels(8, 8, method))
    }

    #[test]
    fn a_distant_shape_generates_no_pixel() {
        for method in METHODS {
            let (_, work) = outlined("Polygon([[(1e9,0),(2e9,0),(2e9,1e9)]])", method);
            assert_eq!(work.generated, 0, "{method:?}");
        }
    }

    #[test]
    fn a_huge_shape_costs_only_what_is_in_view() {
        for method in METHODS {
            for half_plane in [
                "Polygon([[(-1e30,-1e30),(1e30,1e30),(-1e30,1e30)]])",
                "Circle(centre: (-999999996, 4), radius: 1e9)",
            ] {
                let (image, work) = outlined(half_plane, method);
                assert!(work.generated < 2000);
                assert_ne!(image.get(0, 7), image.get(7, 0));
                assert_eq!(image.get(7, 0), Some(Color::WHITE.pixel()));
            }
        }
    }
}
