//! Where the scene lies on the screen, and drawing in its coordinates.

use eframe::egui::{self, Align2, Color32, FontId, Mesh, Painter, Pos2, Stroke, Ui, pos2, vec2};

use super::theme::Colors;
use crate::geom::chain::{edges, ring_edges};
use crate::geom::clip_line::cohen_sutherland;
use crate::geom::{Point, Rect, point};
use crate::raster::{Image, Span};
use crate::render::Viewport;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surface {
    Canvas,
    Raster,
}

/// A viewport, stretched over a rectangle of the screen.
#[derive(Clone, Copy)]
pub struct View {
    pub surface: Surface,
    pub rect: egui::Rect,
    pub viewport: Viewport,
}

impl View {
    /// Interface points to a pixel of the viewport.
    pub fn zoom(&self) -> f64 {
        f64::from(self.rect.width()) / f64::from(self.viewport.width)
    }

    /// Scene units to an interface point.
    pub fn unit(&self) -> f64 {
        self.viewport.view.size().x / f64::from(self.rect.width())
    }

    fn vertical_zoom(&self) -> f64 {
        f64::from(self.rect.height()) / f64::from(self.viewport.height)
    }

    /// Narrowed to f32 only once the camera is subtracted, and kept finite.
    pub fn pixel_to_screen(&self, pixel: Point) -> Pos2 {
        self.rect.min
            + vec2(
                (pixel.x * self.zoom()).clamp(-1e6, 1e6) as f32,
                (pixel.y * self.vertical_zoom()).clamp(-1e6, 1e6) as f32,
            )
    }

    pub fn to_screen(self, at: Point) -> Pos2 {
        self.pixel_to_screen(self.viewport.to_pixel(at))
    }

    pub fn to_scene(self, position: Pos2) -> Point {
        let offset = position - self.rect.min;
        self.viewport.to_scene(point(
            f64::from(offset.x) / self.zoom(),
            f64::from(offset.y) / self.vertical_zoom(),
        ))
    }

    pub fn rect_to_screen(&self, rect: Rect) -> egui::Rect {
        egui::Rect::from_two_pos(self.to_screen(rect.min), self.to_screen(rect.max))
    }

    /// Spans of `pixels`, which may be another viewport than this view's, as rectangles.
    pub fn span_mesh<'a>(
        &self,
        pixels: &Viewport,
        spans: impl IntoIterator<Item = &'a Span>,
        color: Color32,
    ) -> Mesh {
        let (whole, mut mesh) = (self.rect_to_screen(pixels.view), Mesh::default());
        let cell = whole.size() / vec2(pixels.width as f32, pixels.height as f32);
        for span in spans.into_iter().take(200_000) {
            let corner = |x: i32, y: i32| whole.min + cell * vec2(x as f32, y as f32);
            mesh.add_colored_rect(
                egui::Rect::from_min_max(corner(span.x0, span.y), corner(span.x1, span.y + 1)),
                color,
            );
        }
        mesh
    }
}

/// An image on the graphics card, replaced only when its key changes.
pub struct Texture<K> {
    held: Option<(K, egui::TextureHandle)>,
}

impl<K> Default for Texture<K> {
    fn default() -> Self {
        Texture { held: None }
    }
}

impl<K: PartialEq> Texture<K> {
    pub fn get(
        &mut self,
        ui: &Ui,
        key: K,
        options: egui::TextureOptions,
        draw: impl FnOnce() -> egui::ColorImage,
    ) -> egui::TextureId {
        match &mut self.held {
            Some((held, handle)) => {
                if *held != key {
                    handle.set(draw(), options);
                    *held = key;
                }
                handle.id()
            }
            None => self
                .held
                .insert((key, ui.ctx().load_texture("polylab", draw(), options)))
                .1
                .id(),
        }
    }
}

pub fn color_image(image: &Image) -> egui::ColorImage {
    egui::ColorImage::new(
        [image.width, image.height],
        bytemuck::cast_slice(&image.pixels).to_vec(),
    )
}

/// Draws in scene coordinates, clipping in f64 before anything is narrowed.
pub struct Pen {
    pub painter: Painter,
    pub view: View,
    pub colors: Colors,
    /// A little more than is in view.
    pub seen: Rect,
}

impl Pen {
    pub fn new(ui: &Ui, view: View) -> Pen {
        // The raster's paper is white in both themes.
        let colors = if view.surface == Surface::Raster {
            Colors::LIGHT
        } else {
            Colors::of(ui)
        };
        Pen {
            painter: ui.painter_at(view.rect),
            view,
            colors,
            seen: view.viewport.view.grown(16.0 * view.unit()),
        }
    }

    pub fn image(&self, texture: egui::TextureId, rect: egui::Rect) {
        self.painter.image(
            texture,
            rect,
            egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }

    fn clipped(&self, a: Point, b: Point) -> Option<[Pos2; 2]> {
        cohen_sutherland(self.seen, a, b, &mut ())
            .map(|ends| ends.map(|end| self.view.to_screen(end)))
    }

    /// Where a point is on the screen, if it is near enough to show.
    pub fn place(&self, at: Point) -> Option<Pos2> {
        self.seen.contains(at).then(|| self.view.to_screen(at))
    }

    pub fn segment(&self, a: Point, b: Point, width: f32, color: Color32) {
        if let Some(ends) = self.clipped(a, b) {
            self.painter.line_segment(ends, Stroke::new(width, color));
        }
    }

    /// Over a line of the paper's colour, so that it shows on any backdrop.
    pub fn dashed(&self, a: Point, b: Point, color: Color32) {
        if let Some(ends) = self.clipped(a, b) {
            self.painter.line_segment(
                ends,
                Stroke::new(1.0, self.colors.canvas.gamma_multiply(0.6)),
            );
            self.painter.extend(egui::Shape::dashed_line(
                &ends,
                Stroke::new(1.0, color),
                5.0,
                4.0,
            ));
        }
    }

    pub fn path(&self, points: &[Point], width: f32, color: Color32) {
        edges(points).for_each(|(a, b)| self.segment(a, b, width, color));
    }

    pub fn ring(&self, points: &[Point], width: f32, color: Color32) {
        ring_edges(points).for_each(|(a, b)| self.segment(a, b, width, color));
    }

    /// With a rim of the paper's colour, so that it shows on anything.
    pub fn dot(&self, at: Point, radius: f32, color: Color32) {
        if let Some(centre) = self.place(at) {
            self.painter
                .circle(centre, radius, color, Stroke::new(1.0, self.colors.canvas));
        }
    }

    pub fn hoop(&self, at: Point, radius: f32, color: Color32) {
        if let Some(centre) = self.place(at) {
            self.painter
                .circle_stroke(centre, radius, Stroke::new(1.5, color));
        }
    }

    pub fn square(&self, at: Point, side: f32, fill: Color32, rim: Color32) {
        let square = self
            .place(at)
            .map(|centre| egui::Rect::from_center_size(centre, vec2(side, side)));
        if let Some(square) = square {
            self.painter.rect(
                square,
                1.0,
                fill,
                Stroke::new(1.2, rim),
                egui::StrokeKind::Middle,
            );
        }
    }

    /// On a plate, above and to the right of a point.
    pub fn label(&self, at: Point, text: &str, color: Color32) {
        if let Some(position) = self.place(at) {
            self.text(position + vec2(7.0, -6.0), Align2::LEFT_BOTTOM, text, color);
        }
    }

    pub fn text(&self, position: Pos2, align: Align2, text: &str, color: Color32) {
        let galley = self
            .painter
            .layout_no_wrap(text.to_owned(), FontId::monospace(11.0), color);
        let rect = align.anchor_size(position, galley.size());
        self.painter.rect_filled(
            rect.expand2(vec2(2.0, 0.0)),
            2.0,
            self.colors.canvas.gamma_multiply(0.8),
        );
        self.painter.galley(rect.min, galley, color);
    }
}
