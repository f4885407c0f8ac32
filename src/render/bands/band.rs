//! Drawing one band of rows.

use super::spans::SpanRasterizer;
use crate::geom::strip::StripVertex;
use crate::geom::stroke::Stroke;
use crate::geom::{FillRule, Outline, Region};
use crate::raster::paint::{Layers, Shader, StripTexels, clear};
use crate::raster::postprocess::filter::Filter;
use crate::raster::{BitPlane, Path, Pixel, PixelBox, Span, Surface};
use crate::render::clip_window::window_pixels;
use crate::render::project::{Detail, Projector};
use crate::render::shading::{backdrop_shader, laid_over, shader, tiled};
use crate::render::{Options, Viewport, Work};
use crate::scene::{Anchor, Antialias, ClipMethod, Geometry, Paint, Scene, Shape};

/// A polygon with more vertices than this is not checked in a hurry.
const MAX_VERTICES_TO_VALIDATE: usize = 20_000;

/// What is hidden is left out once the boxes of the front shapes cover a band this many times.
const CULLING_OVERDRAW: usize = 6;
const OVERDRAW_SAMPLE: usize = 1000;

/// Holds buffers from one band to the next.
pub struct Band<'a> {
    scene: &'a Scene,
    options: &'a Options,
    filter: Option<Filter>,
    /// That of the samples, which a filter may make finer than the pixels.
    viewport: Viewport,
    rasterizer: SpanRasterizer,
    layers: Layers,
    path: Path,
    samples: Vec<Pixel>,
    /// The paint of the shapes whose coverage is being summed in `path`.
    summed: Option<&'a Paint>,
    /// The clip window's pixels, while scissoring.
    scissors: Option<BitPlane>,
}

impl<'a> Band<'a> {
    pub fn new(scene: &'a Scene, options: &'a Options) -> Band<'a> {
        let filter = match options.raster.antialias {
            Antialias::None | Antialias::Area => None,
            Antialias::Weighted => Some(Filter::cone()),
            Antialias::Super => Some(Filter::mean(options.raster.samples.into())),
            Antialias::Post => Some(Filter::tent()),
        };
        let scale = filter.as_ref().map_or(1, |filter| filter.scale);
        let viewport = options.viewport.finer(scale as u32);
        let window = scene
            .settings
            .window
            .as_ref()
            .filter(|_| options.raster.clipping == Some(ClipMethod::Geometry));
        let rasterizer = SpanRasterizer::new(
            options.raster,
            scale,
            window.map(|window| window.map(|p| viewport.to_pixel(p))),
        );
        let (layers, path, samples) = Default::default();
        Band {
            scene,
            options,
            filter,
            viewport,
            rasterizer,
            layers,
            path,
            samples,
            summed: None,
            scissors: None,
        }
    }

    pub fn draw(&mut self, surface: &mut Surface) -> Work {
        match self.filter.take() {
            None => self.draw_samples(surface),
            Some(filter) => {
                let (area, mut samples) = (
                    filter.samples_for(surface.area),
                    std::mem::take(&mut self.samples),
                );
                samples.resize(area.width() * area.height(), Pixel::default());
                self.draw_samples(&mut Surface {
                    area,
                    pixels: &mut samples,
                });
                filter.apply(&samples, surface);
                (self.filter, self.samples) = (Some(filter), samples);
            }
        }
        std::mem::take(&mut self.rasterizer.work)
    }

    fn draw_samples(&mut self, surface: &mut Surface) {
        let area = surface.area;
        let window = || window_pixels(self.scene, &self.viewport, area);
        let clipping = self.options.raster.clipping;
        let copied = (clipping == Some(ClipMethod::Scratch))
            .then(window)
            .flatten();
        self.scissors = (clipping == Some(ClipMethod::Scissor))
            .then(window)
            .flatten();
        self.add_shapes(area);
        let Some(window) = copied else {
            return self.paint(surface);
        };
        let mut pixels = vec![Pixel::default(); surface.pixels.len()];
        let mut scratch = Surface {
            area,
            pixels: &mut pixels,
        };
        self.paint(&mut scratch);
        self.layers.begin(area, false);
        self.paint(surface);
        window.each_span(|span| surface.span(span).copy_from_slice(scratch.span(span)));
        self.rasterizer.work.copied += window.count();
    }

    /// The background, the backdrop, and then the layers.
    fn paint(&mut self, surface: &mut Surface) {
        clear(surface, self.options.raster.background.pixel());
        let area = surface.area;
        if let Some(backdrop) = self
            .scene
            .settings
            .backdrop
            .as_ref()
            .and_then(|backdrop| backdrop_shader(backdrop, &self.viewport, area))
        {
            backdrop.paint(surface, &area.spans().collect::<Vec<_>>(), &[]);
        }
        self.layers.paint(surface);
    }

    fn add_shapes(&mut self, area: PixelBox) {
        let margin = 2.0 * f64::from(self.rasterizer.scale);
        let projector = Projector::new(self.viewport, area, margin, Detail::Full);
        self.rasterizer.area = area;
        let shapes: Vec<&Shape> = self
            .scene
            .visible(|bounds| bounds.meets(projector.seen))
            .rev()
            .map(|found| found.1)
            .collect();
        let viewport = self.viewport;
        let pixels_of = |shape: &Shape, margin: f64| {
            area.under(viewport.rect_to_pixels(shape.reach()).grown(margin))
        };
        let boxed: usize = shapes
            .iter()
            .take(OVERDRAW_SAMPLE)
            .map(|shape| pixels_of(shape, 0.0))
            .map(|pixels| pixels.width() * pixels.height())
            .sum();
        self.layers.begin(
            area,
            boxed > CULLING_OVERDRAW * area.width() * area.height(),
        );
        for shape in shapes {
            let is_plain_area = shape.kind().is_area() && shape.style.outline.is_none();
            if self
                .layers
                .hides(|| pixels_of(shape, if is_plain_area { 0.0 } else { margin }))
            {
                continue;
            }
            if !is_plain_area {
                self.flush();
                self.add_edges(shape, &projector);
            }
            if shape.kind().is_area() && shape.style.fill.color.alpha() > 0 {
                self.add_inside(shape, &projector);
            }
        }
        self.flush();
    }

    fn shader(&self, paint: &Paint, shape: &Shape) -> Shader {
        shader(
            paint,
            &self.viewport,
            self.rasterizer.scale,
            self.viewport.rect_to_pixels(shape.geometry.bounds()).min,
        )
    }

    /// Makes a layer of the rasterizer's spans.
    fn add_layer(&mut self, shader: Shader) {
        let SpanRasterizer { cover, work, .. } = &mut self.rasterizer;
        let pixels = cover.pixel_count();
        work.generated += pixels;
        if let Some(window) = &self.scissors {
            work.tested += pixels;
            cover.flatten();
            let each_pixel = cover.spans.iter().flat_map(|&span| {
                span.columns().map(move |x| Span {
                    x0: x,
                    x1: x + 1,
                    ..span
                })
            });
            cover.spans = each_pixel
                .filter(|pixel| window.get(pixel.x0, pixel.y))
                .collect();
        }
        self.layers.add_behind(shader, cover);
        cover.clear();
        self.path.clear();
    }

    fn flush(&mut self) {
        if let Some(paint) = self.summed.take() {
            self.rasterizer.fill(&self.path, FillRule::NonZero);
            self.add_layer(shader(
                paint,
                &self.viewport,
                self.rasterizer.scale,
                Default::default(),
            ));
        }
    }

    fn add_inside(&mut self, shape: &'a Shape, projector: &Projector) {
        let paint = &shape.style.fill;
        let is_doubtful = self.options.hurried
            && !shape.is_studied()
            && shape.geometry.vertex_count() > MAX_VERTICES_TO_VALIDATE;
        let is_exact = self.rasterizer.by_area && !is_doubtful;
        // Neighbours of one opaque paint are summed before blending, so that no seam shows.
        let sums = is_exact
            && paint.color.alpha() == 255
            && paint
                .pattern
                .as_ref()
                .is_none_or(|p| p.anchor != Anchor::Shape);
        if !sums || self.summed != Some(paint) {
            self.flush();
        }
        match &*shape.geometry {
            Geometry::Circle(circle) if self.rasterizer.fill_circle(circle, &self.viewport) => {}
            geometry if is_exact => {
                match geometry {
                    Geometry::Polygon(rings) => {
                        projector.covered(Region::new(rings, shape.rule).covered(), &mut self.path)
                    }
                    _ => projector.outline(&projector.outline_of(geometry, 0.0), &mut self.path),
                }
                if sums {
                    self.summed = Some(paint);
                    return;
                }
                self.rasterizer.fill(&self.path, FillRule::NonZero);
            }
            geometry => {
                let detail = if self.rasterizer.by_area {
                    Detail::Full
                } else {
                    Detail::Centres
                };
                projector
                    .with_detail(detail)
                    .outline(&projector.outline_of(geometry, 0.0), &mut self.path);
                self.rasterizer.fill(&self.path, shape.rule);
            }
        }
        self.add_layer(self.shader(paint, shape));
    }

    /// A line, a point, or the outline of an area.
    fn add_edges(&mut self, shape: &Shape, projector: &Projector) {
        let outline_paint = shape
            .style
            .outline
            .filter(|_| shape.kind().is_area())
            .map(Paint::solid);
        let paint = outline_paint.as_ref().unwrap_or(&shape.style.fill);
        let outline = || projector.outline_of(&shape.geometry, shape.style.width.unwrap_or(0.0));
        match (&*shape.geometry, shape.style.stroke()) {
            (Geometry::Point(points), _) => {
                points.each_vertex(projector.seen, |_, p| {
                    self.path.add(&[self.viewport.to_pixel(p)])
                });
                self.rasterizer.dots(&self.path);
            }
            (_, Some(stroke)) => return self.add_thick(&outline(), stroke, paint, projector),
            (Geometry::Circle(circle), None)
                if self.rasterizer.circle_outline(circle, &self.viewport) => {}
            (_, None) => {
                projector.outline(&outline(), &mut self.path);
                self.rasterizer.thin_lines(&self.path);
            }
        }
        self.add_layer(self.shader(paint, shape));
    }

    fn add_thick(
        &mut self,
        outline: &Outline,
        stroke: Stroke,
        paint: &Paint,
        projector: &Projector,
    ) {
        let texture = paint
            .pattern
            .as_ref()
            .and_then(|pattern| pattern.picture.pixels.as_deref());
        let area = self.rasterizer.area.under(
            self.viewport
                .rect_to_pixels(outline.bounds().grown(stroke.width * 2.0)),
        );
        let mut texels = texture
            .filter(|_| area.width() * area.height() > 0)
            .map(|texture| StripTexels::new(area, texture));
        projector.each_triangle(outline, stroke, texels.is_some(), |corners| {
            projector.triangle(corners, &mut self.path);
            if let Some(texels) = &mut texels {
                texels.add(corners.map(|c| StripVertex {
                    at: self.viewport.to_pixel(c.at),
                    u: c.u / stroke.width,
                    v: c.v,
                }));
            }
        });
        self.rasterizer.fill_union(&self.path);
        self.add_layer(match texels {
            Some(texels) => tiled(paint, laid_over(area, texels.finish())),
            None => Shader::Solid(paint.color.pixel()),
        });
    }
}
