//! The canvas's pictures: the backdrop, the scene, and what is previewed over it.
//!
//! The scene is one texture, drawn on the CPU and only when the scene or the view changes.
//! Moving the cursor never redraws it.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::{
    self, Color32, ColorImage, Mesh, TextureFilter, TextureOptions, TextureWrapMode, Ui, pos2,
};

use super::grid;
use super::theme::{Colors, from_egui, to_egui};
use super::view::{Pen, Texture, color_image};
use crate::editor::operation::Recipe;
use crate::editor::{Editor, Flag};
use crate::geom::{FillRule, Location, Point};
use crate::probe::line::LineReport;
use crate::raster::{Color, Image};
use crate::render::Viewport;
use crate::render::canvas::{Canvas, Frame};
use crate::scene::{Backdrop, ClipWindow, Geometry, Kind, Shape};

/// The scene's revision, the viewport and the theme.
type Look = (u64, Viewport, Colors);

#[derive(Default)]
pub struct CanvasView {
    canvas: Canvas,
    scene: Texture<(Look, u64, u64)>,
    preview: Texture<(Look, [u64; 3], Option<Recipe>)>,
    backdrop: Texture<usize>,
    /// The backdrop's pixels, held so that their address stays a sound key.
    held: Option<Arc<Image>>,
    chequers: Texture<()>,
    /// The shapes that have lit up, for as long as the look and the place on screen stay.
    lit: HashMap<usize, Arc<Mesh>>,
    lit_for: Option<(Look, egui::Rect)>,
    pub redraws: u64,
}

impl CanvasView {
    pub fn show(&mut self, ui: &Ui, pen: &Pen, editor: &Editor) {
        let (view, colors) = (pen.view, pen.colors);
        pen.painter.rect_filled(view.rect, 0.0, colors.canvas);
        let shows_grid = editor.preferences.is_on(Flag::Grid);
        if shows_grid {
            grid::lines(pen);
        }
        if let Some(backdrop) = &editor.scene().settings.backdrop {
            self.show_backdrop(ui, pen, backdrop);
        }
        let frame = Frame::new(view.viewport, 1.0 / view.zoom());
        let look = (editor.document.revision(), view.viewport, colors);
        self.light_up(pen, &frame, editor, look);
        let key = (
            look,
            editor.selection.version(),
            editor.live.lines.version(),
        );
        let texture = self.scene.get(ui, key, TextureOptions::NEAREST, || {
            self.redraws += 1;
            draw_scene(&mut self.canvas, &frame, editor, colors);
            color_image(&self.canvas.image)
        });
        pen.image(texture, view.rect);
        self.show_previews(ui, pen, &frame, editor, look);
        if shows_grid {
            grid::labels(pen);
        }
    }

    fn light_up(&mut self, pen: &Pen, frame: &Frame, editor: &Editor, look: Look) {
        if self.lit_for.replace((look, pen.view.rect)) != self.lit_for || self.lit.len() > 64 {
            self.lit.clear();
        }
        let mut mesh_of = |shape: &Shape| {
            let color = to_egui(shape.style.fill.color.with_alpha(70));
            Arc::new(pen.view.span_mesh(
                &pen.view.viewport,
                self.canvas.silhouette(frame, shape),
                color,
            ))
        };
        let answers = editor
            .live
            .point
            .fresh()
            .into_iter()
            .flat_map(|report| &report.answers);
        for number in answers
            .filter(|answer| answer.location != Location::Outside)
            .filter_map(|answer| answer.shape)
        {
            pen.painter.add(
                self.lit
                    .entry(number)
                    .or_insert_with(|| mesh_of(&editor.scene().shapes()[number]))
                    .clone(),
            );
        }
        if let Some(draft) = &editor.live.draft {
            pen.painter.add(mesh_of(draft));
        }
    }

    fn show_previews(&mut self, ui: &Ui, pen: &Pen, frame: &Frame, editor: &Editor, look: Look) {
        let (clip, rays) = (
            editor
                .live
                .clip
                .latest()
                .filter(|_| editor.explanation.is_none()),
            editor.live.rays.latest(),
        );
        let (operation, region) = (
            editor.operation.as_ref(),
            rays.and_then(|sighting| sighting.region.as_ref()),
        );
        if clip.is_none() && region.is_none() && operation.is_none() {
            return;
        }
        let versions = [
            editor.live.clip.version() * 2 + u64::from(clip.is_some()),
            editor.live.rays.version(),
            operation.map_or(0, |o| o.preview.version()),
        ];
        let texture = self.preview.get(
            ui,
            (look, versions, operation.map(|operation| operation.recipe)),
            TextureOptions::NEAREST,
            || {
                let (canvas, kept) = (&mut self.canvas, from_egui(pen.colors.kept));
                canvas.begin(frame);
                let light = Color::rgb(0xffd54a);
                if let Some(region) = &region {
                    canvas.geometry(
                        frame,
                        region,
                        FillRule::EvenOdd,
                        light.with_alpha(44),
                        (light.with_alpha(150), 1.0),
                    );
                }
                if let Some((ClipWindow::Polygon(outline, rule), _)) = clip {
                    canvas.geometry(
                        frame,
                        &Geometry::Polygon((**outline).clone()),
                        *rule,
                        Color::CLEAR,
                        (from_egui(pen.colors.ink), 1.0),
                    );
                }
                let made = operation
                    .and_then(|operation| operation.preview.latest())
                    .into_iter()
                    .flat_map(|preview| &preview.result);
                for shape in clip
                    .into_iter()
                    .flat_map(|(_, report)| &report.kept)
                    .chain(made.map(|shape| &**shape))
                {
                    let width = if shape.kind() == Kind::Line {
                        3.5
                    } else {
                        1.75
                    };
                    canvas.geometry(
                        frame,
                        &shape.geometry,
                        shape.rule,
                        kept.with_alpha(72),
                        (kept, width),
                    );
                }
                color_image(&canvas.image)
            },
        );
        pen.image(texture, pen.view.rect);
    }

    fn show_backdrop(&mut self, ui: &Ui, pen: &Pen, backdrop: &Backdrop) {
        let bounds = backdrop.bounds();
        let Some(pixels) = &backdrop.picture.pixels else {
            pen.ring(&bounds.corners(), 1.0, pen.colors.faint);
            return pen.label(
                bounds.centre(),
                &format!("{} is missing", backdrop.picture.name()),
                pen.colors.faint,
            );
        };
        // Only the part in view is placed, so that its corners stay exact far in.
        let part = pen.seen.clamp_rect(bounds);
        let (shown, whole) = (
            pen.view.viewport.rect_to_pixels(part),
            pen.view.viewport.rect_to_pixels(bounds),
        );
        let uv = |p: Point| {
            pos2(
                ((p.x - whole.min.x) / whole.size().x) as f32,
                ((p.y - whole.min.y) / whole.size().y) as f32,
            )
        };
        let rect = pen.view.rect_to_screen(part);
        let repeated = TextureOptions {
            wrap_mode: TextureWrapMode::Repeat,
            ..TextureOptions::NEAREST
        };
        let squares = || {
            ColorImage::new(
                [2, 2],
                [30, 70, 70, 30]
                    .map(|alpha| Color32::from_rgba_unmultiplied(128, 128, 128, alpha))
                    .to_vec(),
            )
        };
        let chequers = self.chequers.get(ui, (), repeated, squares);
        pen.painter.image(
            chequers,
            rect,
            egui::Rect::from_min_size(pos2(0.0, 0.0), rect.size() / 16.0),
            Color32::WHITE,
        );
        let crisp = TextureOptions {
            magnification: TextureFilter::Nearest,
            mipmap_mode: Some(TextureFilter::Linear),
            ..TextureOptions::LINEAR
        };
        let largest = ui.input(|input| input.max_texture_side);
        let texture = self
            .backdrop
            .get(ui, Arc::as_ptr(pixels) as usize, crisp, || {
                color_image(&pixels.at_most(largest))
            });
        self.held = Some(pixels.clone());
        pen.painter.image(
            texture,
            rect,
            egui::Rect::from_min_max(uv(shown.min), uv(shown.max)),
            Color32::WHITE.gamma_multiply(backdrop.opacity),
        );
    }
}

/// The width of a line's part, so that colour is not the only sign of where it is.
pub fn part_width(location: Location) -> f32 {
    match location {
        Location::Outside => 1.25,
        Location::Inside => 2.5,
        Location::Boundary => 3.5,
    }
}

fn draw_scene(canvas: &mut Canvas, frame: &Frame, editor: &Editor, colors: Colors) {
    canvas.begin(frame);
    let (scene, seen) = (editor.scene(), frame.projector.seen);
    let part = |location| {
        (
            from_egui(colors.verdict(location)),
            f64::from(part_width(location)),
        )
    };
    for (number, shape) in scene.visible(|reach| reach.meets(seen)) {
        let edge = match (shape.kind(), editor.selection.has(number)) {
            (Kind::Line, false) => part(Location::Outside),
            (Kind::Line, true) => (from_egui(colors.ink), 1.75),
            (_, is_selected) => (
                colors.legible(shape.style.edge_color()),
                if is_selected { 2.25 } else { 1.25 },
            ),
        };
        canvas.shape(frame, shape, edge);
    }
    let reports: &[(usize, LineReport)] = editor.live.lines.fresh().map_or(&[], |reports| reports);
    for (number, report) in reports {
        let line = scene.shapes()[*number].geometry.outline();
        for stretch in report
            .stretches
            .iter()
            .filter(|_| line.bounds().meets(seen))
        {
            canvas.stretch(
                frame,
                &line.chains()[stretch.chain],
                stretch.segments.clone(),
                stretch.ends,
                part(stretch.location),
            );
        }
    }
}
