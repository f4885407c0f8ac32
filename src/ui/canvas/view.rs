//! Where the scene lies on the screen.

use eframe::egui::{self, Color32, Mesh, Pos2, vec2};

use crate::editor::Editor;
use crate::geom::{Point, Rect, point};
use crate::raster::Span;
use crate::render::Viewport;

/// How many spans are drawn as one mesh.
const MOST_SPANS: usize = 200_000;

/// A picture of the scene that takes the mouse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surface {
    /// The shapes as they are.
    Canvas,
    /// The shapes as pixels.
    Raster,
}

impl Surface {
    /// The one that has the centre of the window.
    pub fn central(editor: &Editor) -> Surface {
        if editor.is_swapped() {
            Surface::Raster
        } else {
            Surface::Canvas
        }
    }

    /// The one that this is not.
    pub fn other(self) -> Surface {
        match self {
            Surface::Canvas => Surface::Raster,
            Surface::Raster => Surface::Canvas,
        }
    }

    /// What a screen reader calls it.
    pub fn name(self) -> &'static str {
        match self {
            Surface::Canvas => "Canvas",
            Surface::Raster => "Raster panel",
        }
    }
}

/// A viewport, stretched over a rectangle of the screen.
#[derive(Clone, Copy)]
pub struct View {
    /// Which surface it is.
    pub surface: Surface,
    /// Its place on the screen.
    pub rect: egui::Rect,
    /// The part of the scene that it shows.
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
        let x = (pixel.x * self.zoom()).clamp(-1e6, 1e6);
        let y = (pixel.y * self.vertical_zoom()).clamp(-1e6, 1e6);
        self.rect.min + vec2(x as f32, y as f32)
    }

    /// Where a point of the scene is on the screen.
    pub fn to_screen(self, at: Point) -> Pos2 {
        self.pixel_to_screen(self.viewport.to_pixel(at))
    }

    /// The point of the scene at a place on the screen.
    pub fn to_scene(self, position: Pos2) -> Point {
        let offset = position - self.rect.min;
        self.viewport.to_scene(point(
            f64::from(offset.x) / self.zoom(),
            f64::from(offset.y) / self.vertical_zoom(),
        ))
    }

    /// Where a rectangle of the scene is on the screen.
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
        let whole = self.rect_to_screen(pixels.view);
        let cell = whole.size() / vec2(pixels.width as f32, pixels.height as f32);
        let corner = |x: i32, y: i32| whole.min + cell * vec2(x as f32, y as f32);

        let mut mesh = Mesh::default();
        for span in spans.into_iter().take(MOST_SPANS) {
            let rect =
                egui::Rect::from_min_max(corner(span.x0, span.y), corner(span.x1, span.y + 1));
            mesh.add_colored_rect(rect, color);
        }
        mesh
    }
}
