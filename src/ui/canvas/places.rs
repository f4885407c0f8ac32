//! The two places that the layout has for a surface.

use eframe::egui::{Pos2, Rect, Vec2, vec2};

use super::view::{Surface, View};
use crate::editor::Editor;
use crate::geom::{Vector, vector};
use crate::render::Viewport;

/// Where the surfaces were last put. The next frame's input is read against these.
pub struct Places {
    /// The middle of the window.
    pub centre: Rect,
    /// The place in the right panel.
    pub side: Rect,
    /// How much of that panel is not scrolled away.
    pub side_clip: Rect,
    /// The screen's density.
    pub pixels_per_point: f32,
}

impl Default for Places {
    fn default() -> Places {
        Places {
            centre: Rect::NOTHING,
            side: Rect::NOTHING,
            side_clip: Rect::NOTHING,
            pixels_per_point: 1.0,
        }
    }
}

impl Places {
    /// The size that the camera is to have, in interface points.
    pub fn canvas_size(&self) -> Vector {
        vector(self.centre.width().into(), self.centre.height().into())
    }

    /// The surface at a place on the screen.
    pub fn surface_at(&self, editor: &Editor, position: Pos2) -> Option<Surface> {
        // The margin leaves room for the handles that resize the panels.
        let in_centre = self.centre.shrink(3.0).contains(position);
        if !in_centre && !self.side.intersect(self.side_clip).contains(position) {
            return None;
        }
        let mut surfaces = [Surface::Canvas, Surface::Raster].into_iter();
        surfaces.find(|&surface| self.view(editor, surface).rect.contains(position))
    }

    /// What a surface shows, and where.
    pub fn view(&self, editor: &Editor, surface: Surface) -> View {
        let is_central = surface == Surface::central(editor);
        let mut room = if is_central { self.centre } else { self.side };
        if !room.is_positive() {
            room = Rect::from_min_size(Pos2::ZERO, vec2(16.0, 16.0));
        }
        match surface {
            Surface::Canvas => self.canvas_view(editor, room, is_central),
            Surface::Raster => raster_view(editor, room, is_central),
        }
    }

    fn canvas_view(&self, editor: &Editor, room: Rect, is_central: bool) -> View {
        // The editor hears of a new size after the frame, which must not be drawn stretched.
        let mut camera = *editor.camera();
        if self.centre.is_positive() {
            camera.resize(self.canvas_size());
        }

        let seen = camera.view();
        let rect = if is_central {
            room
        } else {
            fitted(seen.size(), room)
        };
        let pixels = (rect.size() * self.pixels_per_point).round().max(Vec2::ONE);
        let y_axis = editor.scene().settings.y_axis;
        View {
            surface: Surface::Canvas,
            rect,
            viewport: Viewport::new(seen, pixels.x as u32, pixels.y as u32, y_axis),
        }
    }
}

fn raster_view(editor: &Editor, mut room: Rect, is_central: bool) -> View {
    if is_central && room.size().min_elem() > 64.0 {
        room = room.shrink(12.0);
    }
    let viewport = editor.raster_options().viewport;
    let size = vector(viewport.width.into(), viewport.height.into());
    View {
        surface: Surface::Raster,
        rect: fitted(size, room),
        viewport,
    }
}

/// The largest rectangle of these proportions, in the middle of `room`.
fn fitted(proportions: Vector, room: Rect) -> Rect {
    let across = f64::from(room.width()) / proportions.x;
    let down = f64::from(room.height()) / proportions.y;
    let size = proportions * across.min(down);
    let size = vec2(size.x as f32, size.y as f32);
    Rect::from_center_size(room.center(), size.max(Vec2::ONE))
}

#[cfg(test)]
mod tests {
    use eframe::egui::pos2;

    use super::*;

    #[test]
    fn a_wide_picture_is_centred_in_a_square_room() {
        let room = Rect::from_min_max(Pos2::ZERO, pos2(100.0, 100.0));
        let expected = Rect::from_min_max(pos2(0.0, 25.0), pos2(100.0, 75.0));
        assert_eq!(fitted(vector(4.0, 2.0), room), expected);
    }
}
