//! The image behind the scene.

use std::sync::Arc;

use eframe::egui::{
    self, Color32, ColorImage, Pos2, TextureFilter, TextureOptions, TextureWrapMode, Ui, pos2,
};

use super::pen::Pen;
use super::texture::{Texture, color_image};
use crate::geom::Point;
use crate::raster::Image;
use crate::scene::Backdrop;

/// An image that is equal only to itself, so that comparing takes no time.
struct SameImage(Arc<Image>);

impl PartialEq for SameImage {
    fn eq(&self, other: &SameImage) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The backdrop's textures.
#[derive(Default)]
pub struct BackdropView {
    pixels: Texture<SameImage>,
    chequers: Texture<()>,
}

impl BackdropView {
    /// Draws the image, or an empty frame if its file is missing.
    pub fn show(&mut self, ui: &Ui, pen: &Pen, backdrop: &Backdrop) {
        let bounds = backdrop.bounds();
        let Some(pixels) = &backdrop.picture.pixels else {
            let text = format!("{} is missing", backdrop.picture.name());
            pen.ring(&bounds.corners(), 1.0, pen.colors.faint);
            pen.label(bounds.centre(), &text, pen.colors.faint);
            return;
        };

        // Only the part in view is placed, so that its corners stay exact far in.
        let part = pen.seen.clamp_rect(bounds);
        let rect = pen.view.rect_to_screen(part);
        self.show_chequers(ui, pen, rect);

        let crisp = TextureOptions {
            magnification: TextureFilter::Nearest,
            mipmap_mode: Some(TextureFilter::Linear),
            ..TextureOptions::LINEAR
        };
        let largest = ui.input(|input| input.max_texture_side);
        let draw = || color_image(&pixels.at_most(largest));
        let texture = self.pixels.get(ui, SameImage(pixels.clone()), crisp, draw);

        let shown = pen.view.viewport.rect_to_pixels(part);
        let whole = pen.view.viewport.rect_to_pixels(bounds);
        let uv = |p: Point| {
            let u = (p.x - whole.min.x) / whole.size().x;
            let v = (p.y - whole.min.y) / whole.size().y;
            pos2(u as f32, v as f32)
        };
        let texels = egui::Rect::from_min_max(uv(shown.min), uv(shown.max));
        let tint = Color32::WHITE.gamma_multiply(backdrop.opacity);
        pen.painter.image(texture, rect, texels, tint);
    }

    /// What shows through the clear parts of the image.
    fn show_chequers(&mut self, ui: &Ui, pen: &Pen, rect: egui::Rect) {
        let repeated = TextureOptions {
            wrap_mode: TextureWrapMode::Repeat,
            ..TextureOptions::NEAREST
        };
        let texture = self.chequers.get(ui, (), repeated, || {
            let grey = |alpha| Color32::from_rgba_unmultiplied(128, 128, 128, alpha);
            ColorImage::new([2, 2], [30, 70, 70, 30].map(grey).to_vec())
        });

        let texels = egui::Rect::from_min_size(Pos2::ZERO, rect.size() / 16.0);
        pen.painter.image(texture, rect, texels, Color32::WHITE);
    }
}
