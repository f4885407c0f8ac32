//! The raster panel: the rendered pixels magnified, with their grid and the true outlines on top.

use eframe::egui::{
    self, CollapsingHeader, Color32, ColorImage, Slider, Stroke, TextureOptions, Ui, vec2,
};

use super::theme::Colors;
use super::view::{Pen, Texture, color_image};
use super::{paint, widgets};
use crate::editor::Editor;
use crate::geom::{FillRule, Rect, point};
use crate::raster::circle::CircleMethod;
use crate::raster::{Color, pixel_at};
use crate::render::Viewport;
use crate::render::canvas::{Canvas, Frame};
use crate::scene::{Antialias, ClipMethod, Raster};

const METHODS: [(Antialias, &str); 5] = [
    (Antialias::None, "None: pixel centres"),
    (Antialias::Area, "Exact area"),
    (Antialias::Weighted, "Weighted area (cone)"),
    (Antialias::Super, "Supersampling"),
    (Antialias::Post, "Post-filter"),
];
const CIRCLES: [(CircleMethod, &str); 5] = [
    (CircleMethod::Midpoint, "Midpoint"),
    (CircleMethod::SquareRoot, "Square root"),
    (CircleMethod::Angle, "Angle"),
    (CircleMethod::Symmetry, "Eight-way symmetry"),
    (CircleMethod::Spline, "Splines"),
];
const CLIPPING: [(Option<ClipMethod>, &str); 4] = [
    (None, "Off"),
    (Some(ClipMethod::Scissor), "Scissor each pixel"),
    (Some(ClipMethod::Geometry), "Clip the geometry first"),
    (Some(ClipMethod::Scratch), "Scratch canvas and copy"),
];

#[derive(Default)]
pub struct RasterPanel {
    canvas: Canvas,
    pixels: Texture<u64>,
    shade: Texture<u64>,
    /// The grid, the centres and the outlines.
    tracing: Texture<(u64, Viewport, Viewport)>,
}

impl RasterPanel {
    pub fn show(&mut self, ui: &Ui, pen: &Pen, editor: &Editor) {
        let (view, panel) = (pen.view, &editor.panel);
        pen.painter
            .rect_filled(view.rect, 0.0, Color32::from_gray(225));
        let Some(rendering) = panel.rendering.latest() else {
            return;
        };
        let options = if view.zoom() >= 1.0 {
            TextureOptions::NEAREST
        } else {
            TextureOptions::LINEAR
        };
        let largest = ui.input(|input| input.max_texture_side);
        let texture = self.pixels.get(ui, panel.rendering.version(), options, || {
            color_image(&rendering.image.at_most(largest))
        });
        pen.image(texture, view.rect_to_screen(rendering.viewport.view));
        if let Some(lighting) = panel.lighting.latest() {
            let shade = || {
                let shade = lighting
                    .light
                    .at_most(largest)
                    .map(|light| Color32::from_black_alpha((f32::from(255 - light) * 0.72) as u8));
                ColorImage::new([shade.width, shade.height], shade.pixels)
            };
            pen.image(
                self.shade.get(ui, panel.lighting.version(), options, shade),
                view.rect,
            );
        }
        let size = (view.rect.size() * ui.pixels_per_point())
            .round()
            .max(vec2(1.0, 1.0));
        let fine = Viewport::new(
            view.viewport.view,
            size.x as u32,
            size.y as u32,
            view.viewport.y_axis,
        );
        if view.zoom() >= 2.5 {
            let key = (editor.document.revision(), fine, view.viewport);
            let texture = self.tracing.get(ui, key, TextureOptions::LINEAR, || {
                trace_over(
                    &mut self.canvas,
                    &Frame::new(fine, ui.pixels_per_point().into()),
                    &view.viewport,
                    editor,
                );
                color_image(&self.canvas.image)
            });
            pen.image(texture, view.rect);
        }
        let outline = |pixels: Rect, stroke: Stroke| {
            let rect = egui::Rect::from_min_max(
                view.pixel_to_screen(pixels.min),
                view.pixel_to_screen(pixels.max),
            );
            pen.painter
                .rect_stroke(rect, 0.0, stroke, egui::StrokeKind::Middle);
        };
        let cell = |(x, y): (i32, i32), side: f64| {
            Rect::new(
                point(f64::from(x) * side, f64::from(y) * side),
                point((f64::from(x) + 1.0) * side, (f64::from(y) + 1.0) * side),
            )
        };
        for visit in panel
            .light_ray
            .iter()
            .flat_map(|ray| &ray.visits)
            .take(2000)
        {
            outline(
                cell(visit.cell, f64::from(1 << visit.level)),
                Stroke::new(1.0, pen.colors.kept),
            );
        }
        if let Some(cursor) = &editor.cursor {
            outline(
                cell(pixel_at(view.viewport.to_pixel(cursor.at)), 1.0),
                Stroke::new(1.5, pen.colors.ink),
            );
        }
        pen.painter.rect_stroke(
            view.rect,
            0.0,
            ui.visuals().window_stroke,
            egui::StrokeKind::Inside,
        );
    }
}

fn trace_over(canvas: &mut Canvas, frame: &Frame, pixels: &Viewport, editor: &Editor) {
    canvas.begin(frame);
    canvas.lattice(frame, pixels.width, pixels.height, Color([90, 96, 110, 46]));
    let ink = super::theme::from_egui(Colors::LIGHT.ink).with_alpha(200);
    for (_, shape) in editor
        .scene()
        .visible(|reach| reach.meets(frame.projector.seen))
    {
        canvas.geometry(
            frame,
            &shape.geometry,
            FillRule::EvenOdd,
            Color::CLEAR,
            (ink, 0.8),
        );
    }
}

pub fn settings(ui: &mut Ui, editor: &mut Editor) {
    let (before, mut raster) = (editor.raster(), editor.raster());
    let pixel = editor
        .pixel_readout()
        .unwrap_or_else(|| format!("{} × {} pixels", raster.size.0, raster.size.1));
    ui.label(egui::RichText::new(pixel).monospace().weak());
    widgets::form(ui, "raster", |ui| {
        widgets::row(ui, "Width", |ui| {
            let screen = ui
                .input(|input| input.viewport().monitor_size)
                .map_or(1920.0, |size| size.x * ui.pixels_per_point());
            let slider = Slider::new(&mut raster.size.0, 8..=screen.max(64.0) as u32)
                .logarithmic(true)
                .clamping(egui::SliderClamping::Edits);
            if ui.add(slider.suffix(" px")).changed() {
                let aspect = raster
                    .view
                    .filter(|_| raster.locked)
                    .map_or(5.0 / 6.0, |view| view.size().y / view.size().x);
                raster.size.1 = (f64::from(raster.size.0) * aspect)
                    .round()
                    .clamp(1.0, 16384.0) as u32;
            }
        });
        widgets::row(ui, "Antialias", |ui| {
            widgets::choice(ui, "antialias", &mut raster.antialias, &METHODS)
        });
        if raster.antialias == Antialias::Super {
            widgets::row(ui, "Samples", |ui| {
                ui.add(
                    Slider::new(&mut raster.samples, 2..=Raster::MOST_SAMPLES)
                        .suffix(" a side")
                        .clamping(egui::SliderClamping::Edits),
                )
            });
        }
    });
    CollapsingHeader::new("More methods").show_unindented(ui, |ui| more(ui, editor, &mut raster));
    if raster != before {
        editor.adjust_raster(|stored| *stored = raster);
    }
}

fn more(ui: &mut Ui, editor: &Editor, raster: &mut Raster) {
    widgets::form(ui, "methods", |ui| {
        widgets::row(ui, "Circles", |ui| {
            widgets::choice(ui, "circles", &mut raster.circles, &CIRCLES)
        });
        widgets::row(ui, "Clipping", |ui| {
            widgets::choice(ui, "clipping", &mut raster.clipping, &CLIPPING)
        });
        widgets::row(ui, "Paper", |ui| {
            paint::color(ui, &mut raster.background);
            ui.checkbox(&mut raster.locked, "Lock the view")
                .on_hover_text("Keep these pixels in place while the canvas pans and zooms");
        });
    });
    let Some(work) = editor
        .panel
        .rendering
        .latest()
        .map(|rendering| rendering.work)
    else {
        return;
    };
    let clipping = match raster.clipping {
        Some(_) if editor.scene().settings.window.is_none() => {
            "; pin a clip window (K) to clip to".to_owned()
        }
        Some(ClipMethod::Scissor) => format!(", {} tested", work.tested),
        Some(ClipMethod::Geometry) => format!(", {} edges clipped", work.edges_clipped),
        Some(ClipMethod::Scratch) => format!(", {} copied", work.copied),
        None => String::new(),
    };
    ui.weak(format!("{} pixels generated{clipping}", work.generated));
    if work.circles.plots > 0 {
        ui.weak(format!("Circle outlines: {}", work.circles));
    }
}
