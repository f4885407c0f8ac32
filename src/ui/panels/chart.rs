//! Charts of the probe: the winding number, the coverage and the light along it.

use eframe::egui::{self, Ui};
use egui_plot::{Legend, Line, Plot, VLine};
use lucide_icons::Icon;

use super::theme::{Colors, to_egui};
use super::widgets;
use crate::editor::{Editor, Flag, Tool};
use crate::formats::number::counted;
use crate::geom::{Outline, point};
use crate::probe::line::winding_profiles;
use crate::raster::pixel_at;

#[derive(Clone, Copy, Default, PartialEq)]
enum Topic {
    #[default]
    Winding,
    Coverage,
    Light,
}

#[derive(Default)]
pub struct Chart {
    topic: Topic,
    /// What the tool and the mouse last suggested. The topic follows when that changes.
    suggested: Topic,
}

struct Series {
    name: String,
    color: egui::Color32,
    /// Each value holds from its x to the next one's.
    steps: Vec<(f64, f64)>,
}

impl Chart {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let suggested = match editor.tool {
            Tool::Rays => Topic::Light,
            _ if editor.pointer().is_some_and(|pointer| pointer.over_raster) => Topic::Coverage,
            _ => Topic::Winding,
        };
        if std::mem::replace(&mut self.suggested, suggested) != suggested {
            self.topic = suggested;
        }
        let colors = Colors::of(ui);
        let (series, marker, caption) = match self.topic {
            Topic::Winding => winding(editor),
            Topic::Coverage => coverage(editor, colors),
            Topic::Light => light(editor, colors),
        };
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            widgets::switch(
                ui,
                &mut self.topic,
                &[
                    (Topic::Winding, "Winding number"),
                    (Topic::Coverage, "Coverage"),
                    (Topic::Light, "Light"),
                ],
            );
            ui.weak(caption);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if widgets::icon_button(ui, Icon::X, "Close the chart (W)").clicked() {
                    editor.preferences.toggle(Flag::Chart);
                }
            });
        });
        let plot = Plot::new("chart")
            .grid_color(colors.faint.gamma_multiply(0.35))
            .legend(Legend::default())
            .include_x(0.0)
            .include_y(-0.1)
            .include_y(1.1)
            .y_axis_min_width(28.0);
        let plot = plot
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false);
        let shown = plot.sense(egui::Sense::hover()).show(ui, |plot| {
            for Series { name, color, steps } in series {
                let corners: Vec<[f64; 2]> = steps
                    .windows(2)
                    .flat_map(|pair| [[pair[0].0, pair[0].1], [pair[1].0, pair[0].1]])
                    .collect();
                plot.line(
                    Line::new(name, corners)
                        .color(color)
                        .width(2.0)
                        .allow_band(false),
                );
            }
            if let Some(x) = marker {
                plot.vline(VLine::new("", x).color(colors.faint));
            }
        });
        shown.response.accessible_name("Chart");
    }
}

/// The lines to draw, the x to mark, and what it all is.
type Contents = (Vec<Series>, Option<f64>, String);

fn winding(editor: &Editor) -> Contents {
    let scene = editor.scene();
    let ray = editor.cursor.map(|cursor| {
        let far =
            scene.index().bounds().max.x.max(cursor.at.x) + editor.camera.view().size().x / 20.0;
        Outline::from_lines([vec![cursor.at, point(far, cursor.at.y)]])
    });
    let (line, caption) = match (editor.live.line.fresh().and_then(Option::as_ref), &ray) {
        (Some(active), _) => (active.line.outline(), "by distance along the line"),
        (None, Some(ray)) => (ray, "by distance along the ray from the cursor"),
        (None, None) => {
            return (
                Vec::new(),
                None,
                "Move the cursor over the canvas.".to_owned(),
            );
        }
    };
    let series = |(number, steps): (usize, Vec<(f64, i32)>)| Series {
        name: scene.label(number).into_owned(),
        color: to_egui(scene.shapes()[number].style.fill.color.with_alpha(255)),
        steps: steps
            .into_iter()
            .map(|(distance, winding)| (distance, winding.into()))
            .collect(),
    };
    (
        winding_profiles(scene, line, 5)
            .into_iter()
            .map(series)
            .collect(),
        None,
        caption.to_owned(),
    )
}

fn coverage(editor: &Editor, colors: Colors) -> Contents {
    let pixel = editor
        .cursor
        .map(|cursor| pixel_at(editor.raster_options().viewport.to_pixel(cursor.at)));
    let Some((mask, (x, y))) = editor
        .panel
        .coverage
        .latest()
        .zip(pixel)
        .filter(|(mask, (_, y))| mask.get(0, *y).is_some())
    else {
        return (
            Vec::new(),
            None,
            "Move the cursor over the raster panel.".to_owned(),
        );
    };
    let steps = (0..=mask.width as i32)
        .map(|x| (x.into(), f64::from(mask.get(x, y).unwrap_or(0)) / 255.0))
        .collect();
    let marker = mask.get(x, y).map(|_| f64::from(x) + 0.5);
    (
        vec![Series {
            name: "polygons".to_owned(),
            color: colors.kept,
            steps,
        }],
        marker,
        format!("of each pixel in row {y}"),
    )
}

fn light(editor: &Editor, colors: Colors) -> Contents {
    let Some(beam) = editor.panel.light_ray.as_ref().map(|ray| &ray.beam) else {
        return (
            Vec::new(),
            None,
            "Put the ray probe (Y) within the raster panel's view.".to_owned(),
        );
    };
    let changes = beam
        .changes
        .iter()
        .map(|&(distance, light)| (distance.into(), light.into()));
    let steps = [(0.0, 1.0)]
        .into_iter()
        .chain(changes)
        .chain([(beam.length.into(), 0.0)])
        .collect();
    let caption = format!(
        "left along the ray, by pixels: {} visited in place of {}",
        counted(beam.samples as usize, "cell"),
        beam.length
    );
    (
        vec![Series {
            name: "light".to_owned(),
            color: colors.kept,
            steps,
        }],
        None,
        caption,
    )
}
