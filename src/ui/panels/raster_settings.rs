//! The controls under the raster panel.

use eframe::egui::{CollapsingHeader, RichText, Slider, SliderClamping, Ui};

use crate::editor::{Action, Editor, readout};
use crate::raster::circle::CircleMethod;
use crate::scene::{Antialias, ClipMethod, Raster};
use crate::ui::widgets::{self, paint};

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

/// The pixel under the cursor, the size, and the methods.
pub fn show(ui: &mut Ui, editor: &Editor, actions: &mut Vec<Action>) {
    let mut raster = editor.raster();
    let (width, height) = raster.size;
    let pixel = readout::pixel(editor.workspace());
    let caption = pixel.unwrap_or_else(|| format!("{width} × {height} pixels"));
    ui.label(RichText::new(caption).monospace().weak());

    widgets::form(ui, "raster", |ui| {
        widgets::row(ui, "Width", |ui| width_slider(ui, &mut raster));
        widgets::row(ui, "Antialias", |ui| {
            widgets::choice(ui, "antialias", &mut raster.antialias, &METHODS);
        });
        if raster.antialias == Antialias::Super {
            let slider = Slider::new(&mut raster.samples, 2..=Raster::MOST_SAMPLES)
                .suffix(" a side")
                .clamping(SliderClamping::Edits);
            widgets::row(ui, "Samples", |ui| ui.add(slider));
        }
    });
    CollapsingHeader::new("More methods").show_unindented(ui, |ui| {
        more_methods(ui, &mut raster);
        work(ui, editor, raster.clipping);
    });

    if raster != editor.raster() {
        actions.push(Action::AdjustRaster(raster));
    }
}

/// The height follows the width.
fn width_slider(ui: &mut Ui, raster: &mut Raster) {
    let monitor = ui.input(|input| input.viewport().monitor_size);
    let widest = monitor.map_or(1920.0, |size| size.x * ui.pixels_per_point());
    let slider = Slider::new(&mut raster.size.0, 8..=widest.max(64.0) as u32)
        .logarithmic(true)
        .clamping(SliderClamping::Edits);
    if !ui.add(slider.suffix(" px")).changed() {
        return;
    }

    let aspect = match raster.view {
        Some(view) if raster.locked => view.size().y / view.size().x,
        _ => 5.0 / 6.0,
    };
    let height = f64::from(raster.size.0) * aspect;
    raster.size.1 = height.round().clamp(1.0, 16384.0) as u32;
}

fn more_methods(ui: &mut Ui, raster: &mut Raster) {
    widgets::form(ui, "methods", |ui| {
        widgets::row(ui, "Circles", |ui| {
            widgets::choice(ui, "circles", &mut raster.circles, &CIRCLES);
        });
        widgets::row(ui, "Clipping", |ui| {
            widgets::choice(ui, "clipping", &mut raster.clipping, &CLIPPING);
        });
        widgets::row(ui, "Paper", |ui| {
            paint::color(ui, &mut raster.background);
            ui.checkbox(&mut raster.locked, "Lock the view")
                .on_hover_text("Keep these pixels in place while the canvas pans and zooms");
        });
    });
}

/// What the last rendering took.
fn work(ui: &mut Ui, editor: &Editor, clipping: Option<ClipMethod>) {
    let Some(rendering) = editor.live().raster.rendering.latest() else {
        return;
    };
    let work = rendering.work;
    let clipping = match clipping {
        None => String::new(),
        Some(_) if editor.scene().settings.window.is_none() => {
            "; pin a clip window (K) to clip to".to_owned()
        }
        Some(ClipMethod::Scissor) => format!(", {} tested", work.tested),
        Some(ClipMethod::Geometry) => format!(", {} edges clipped", work.edges_clipped),
        Some(ClipMethod::Scratch) => format!(", {} copied", work.copied),
    };

    ui.weak(format!("{} pixels generated{clipping}", work.generated));
    if work.circles.plots > 0 {
        ui.weak(format!("Circle outlines: {}", work.circles));
    }
}
