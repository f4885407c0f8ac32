//! The editor's canvas: tinted fills and thin edges, with detail under half a pixel left out.

use std::ops::Range;

use super::Viewport;
use super::project::{Detail, Projector};
use crate::geom::float::nearest;
use crate::geom::{Chain, Circle, FillRule, Point, Rect};
use crate::raster::coverage::Accumulator;
use crate::raster::paint::{Shader, hairline};
use crate::raster::scan::ScanConverter;
use crate::raster::{Color, Cover, Image, Path, Pixel, Span, pixel_at};
use crate::scene::{Geometry, Kind, Shape};

/// A shape smaller than this many pixels is drawn as its box.
const SPECK: f64 = 3.0;

/// Draws on a transparent image, and holds its buffers from one picture to the next.
#[derive(Default)]
pub struct Canvas {
    pub image: Image,
    accumulator: Accumulator,
    scan: ScanConverter,
    cover: Cover,
    path: Path,
}

/// What is being drawn, and how.
#[derive(Clone, Copy)]
pub struct Frame {
    pub projector: Projector,
    /// Pixels to an interface point.
    pub density: f64,
}

impl Frame {
    pub fn new(viewport: Viewport, density: f64) -> Frame {
        Frame {
            projector: Projector::new(viewport, viewport.area(), 6.0 * density, Detail::HalfPixel),
            density,
        }
    }
}

impl Canvas {
    pub fn begin(&mut self, frame: &Frame) {
        let viewport = frame.projector.viewport;
        (self.image.width, self.image.height) = (viewport.width as usize, viewport.height as usize);
        self.image.pixels.clear();
        self.image
            .pixels
            .resize(self.image.width * self.image.height, Pixel::default());
    }

    /// A shape in its own tint. `edge` is as for [`Self::geometry`].
    pub fn shape(&mut self, frame: &Frame, shape: &Shape, edge: (Color, f64)) {
        let (style, projector) = (&shape.style, &frame.projector);
        if let Some(stroke) = style.stroke().filter(|_| shape.kind() == Kind::Line) {
            self.path.clear();
            projector.each_triangle(shape.geometry.outline(), stroke, false, |corners| {
                projector.triangle(corners, &mut self.path)
            });
            self.fill(FillRule::NonZero, style.tint());
        }
        self.geometry(frame, &shape.geometry, shape.rule, style.tint(), edge);
    }

    /// `edge` is a colour and a width in interface points.
    pub fn geometry(
        &mut self,
        frame: &Frame,
        geometry: &Geometry,
        rule: FillRule,
        tint: Color,
        edge: (Color, f64),
    ) {
        let projector = &frame.projector;
        let pixels = projector.viewport.rect_to_pixels(geometry.bounds());
        if let Geometry::Point(points) = geometry {
            let radius = (2.0 + edge.1) * frame.density;
            return points.each_vertex(projector.seen, |_, p| {
                self.dot(projector.viewport.to_pixel(p), radius, edge.0)
            });
        } else if pixels.extent() < SPECK {
            // Its edges would fill its box, and its shape could not be made out.
            let (mut surface, color) = (self.image.surface(), edge.0.pixel().scaled(190));
            let ((left, top), size) = (pixel_at(pixels.min), pixels.size());
            let (columns, rows) = (
                left..left.saturating_add(nearest(size.x).max(1)),
                top..top.saturating_add(nearest(size.y).max(1)),
            );
            return rows.for_each(|y| columns.clone().for_each(|x| surface.blend(x, y, color)));
        }
        self.path.clear();
        projector.outline(&projector.outline_of(geometry, 0.0), &mut self.path);

        if geometry.kind().is_area() && tint.alpha() > 0 {
            self.fill(rule, tint);
        }
        self.stroke(edge.0, edge.1 * frame.density);
    }

    /// A stretch of a line: from a point on the first of these segments to one on the last.
    pub fn stretch(
        &mut self,
        frame: &Frame,
        line: &Chain,
        segments: Range<usize>,
        ends: [Point; 2],
        edge: (Color, f64),
    ) {
        let mut points = vec![ends[0]];
        line.extend_abridged(
            segments.start + 1..segments.end,
            |bounds| frame.projector.matters(bounds),
            &mut points,
        );
        points.push(ends[1]);
        self.path.clear();
        frame.projector.points(&points, false, &mut self.path);
        self.stroke(edge.0, edge.1 * frame.density);
    }

    /// The pixels whose centres a shape covers, for lighting it up.
    pub fn silhouette(&mut self, frame: &Frame, shape: &Shape) -> &[Span] {
        let projector = &frame.projector;
        self.path.clear();
        self.cover.clear();
        projector.outline(&projector.outline_of(&shape.geometry, 0.0), &mut self.path);
        self.scan.fill(
            &self.path,
            shape.rule,
            projector.viewport.area(),
            &mut (),
            |span| self.cover.spans.push(span),
        );
        &self.cover.spans
    }

    /// The borders of a coarser grid of pixels over the same view and, where there is room, their centres.
    pub fn lattice(&mut self, frame: &Frame, columns: u32, rows: u32, color: Color) {
        let area = self.image.area();
        let place = |cell: f64, cells: u32, pixels: i32| {
            (cell * f64::from(pixels) / f64::from(cells)) as i32
        };
        let (x, y) = (
            |column| place(column, columns, area.x1),
            |row| place(row, rows, area.y1),
        );
        let size = f64::from(area.x1) / f64::from(columns) / frame.density;
        let (mut surface, faint, strong) = (
            self.image.surface(),
            color.pixel(),
            color.with_alpha(color.alpha().saturating_mul(2)).pixel(),
        );
        for row in (0..rows).map(f64::from).filter(|_| size >= 4.0) {
            (0..area.x1).for_each(|along| surface.blend(along, y(row), faint));
            for column in (0..columns).map(f64::from) {
                (y(row) + 1..y(row + 1.0)).for_each(|down| surface.blend(x(column), down, faint));
                let dot = if size >= 12.0 {
                    -1..1
                } else {
                    0..i32::from(size >= 5.0)
                };
                dot.clone().for_each(|dx| {
                    dot.clone().for_each(|dy| {
                        surface.blend(x(column + 0.5) + dx, y(row + 0.5) + dy, strong)
                    })
                });
            }
        }
    }

    fn dot(&mut self, centre: Point, radius: f64, color: Color) {
        let circle = Circle::new(centre, radius);
        self.path.clear();
        self.path.add(&std::array::from_fn::<_, 16, _>(|i| {
            circle.at_degrees(i as f64 * 22.5)
        }));
        self.fill(FillRule::NonZero, color);
    }

    fn fill(&mut self, rule: FillRule, color: Color) {
        self.cover.clear();
        self.accumulator
            .fill(&self.path, rule, self.image.area(), &mut self.cover);
        Shader::Solid(color.pixel()).paint(
            &mut self.image.surface(),
            &self.cover.spans,
            &self.cover.tiles,
        );
    }

    fn stroke(&mut self, color: Color, width: f64) {
        let mut surface = self.image.surface();
        let (near, color) = (surface.area.rect().grown(width), color.pixel());
        for (a, b) in self
            .path
            .open_edges()
            .filter(|&(a, b)| near.meets(Rect::new(a, b)))
        {
            hairline(&mut surface, a, b, width, color);
        }
    }
}
