//! Drawing on a surface in the scene's coordinates.

use eframe::egui::{self, Align2, Color32, FontId, Painter, Pos2, Stroke, Ui, pos2, vec2};

use super::view::{Surface, View};
use crate::geom::clip::line::cohen_sutherland;
use crate::geom::primitives::ring::{edges, ring_edges};
use crate::geom::{Point, Rect};
use crate::ui::theme::Colors;

/// Draws in scene coordinates, clipping in f64 before anything is narrowed.
pub struct Pen {
    /// For what is placed on the screen itself.
    pub painter: Painter,
    /// Where the scene lies on the screen.
    pub view: View,
    /// The colours that suit this surface's paper.
    pub colors: Colors,
    /// A little more than is in view.
    pub seen: Rect,
}

impl Pen {
    /// A pen that draws nothing outside the view.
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

    /// A whole texture, stretched over a rectangle of the screen.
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

    /// A straight line. Widths and radii are in interface points.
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

    /// A line through some points.
    pub fn path(&self, points: &[Point], width: f32, color: Color32) {
        for (a, b) in edges(points) {
            self.segment(a, b, width, color);
        }
    }

    /// Whether what a box holds is in view, and too large to be drawn as one chord.
    pub fn shows_detail(&self, bounds: Rect) -> bool {
        bounds.meets(self.seen) && bounds.extent() > 2.0 * self.view.unit()
    }

    /// A line through some points, without those that are too near the last one to tell from it.
    pub fn thinned_path(&self, points: &[Point], width: f32, color: Color32) {
        let [mut from, ref between @ .., last] = *points else {
            return;
        };
        let least = (1.5 * self.view.unit()).powi(2);
        for &to in between {
            if (to - from).length_squared() > least {
                self.segment(from, to, width, color);
                from = to;
            }
        }
        self.segment(from, last, width, color);
    }

    /// A closed line through some vertices.
    pub fn ring(&self, points: &[Point], width: f32, color: Color32) {
        for (a, b) in ring_edges(points) {
            self.segment(a, b, width, color);
        }
    }

    /// With a rim of the paper's colour, so that it shows on anything.
    pub fn dot(&self, at: Point, radius: f32, color: Color32) {
        if let Some(centre) = self.place(at) {
            self.painter
                .circle(centre, radius, color, Stroke::new(1.0, self.colors.canvas));
        }
    }

    /// The outline of a circle.
    pub fn hoop(&self, at: Point, radius: f32, color: Color32) {
        if let Some(centre) = self.place(at) {
            self.painter
                .circle_stroke(centre, radius, Stroke::new(1.5, color));
        }
    }

    /// A square handle.
    pub fn square(&self, at: Point, side: f32, fill: Color32, rim: Color32) {
        if let Some(centre) = self.place(at) {
            let square = egui::Rect::from_center_size(centre, vec2(side, side));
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

    /// Text on a plate, at a place on the screen.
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
