//! The card over the canvas that holds the present tool's options, or an operation's.

use eframe::egui::{self, Area, Button, Context, Slider, SliderClamping, Ui, vec2};

use super::{paint, widgets};
use crate::editor::camera::round_step;
use crate::editor::operation::{Operation, Recipe, Tally, label};
use crate::editor::{Command, Editor, Tool, edits};
use crate::formats::number::{brief, checked};
use crate::geom::Location;
use crate::raster::Color;
use crate::raster::flood::Connectivity;
use crate::scene::operations::Reshape;

pub fn show(
    context: &Context,
    canvas: egui::Rect,
    editor: &mut Editor,
    commands: &mut Vec<Command>,
) {
    let contents: fn(&mut Ui, &mut Editor, &mut Vec<Command>) = match editor.tool {
        _ if editor.operation.is_some() => operation,
        Tool::Clip => clip,
        Tool::Rays => rays,
        Tool::Bucket => bucket,
        _ => return,
    };
    let id = egui::Id::unique((
        "options",
        editor.tool as u8,
        editor
            .operation
            .as_ref()
            .map(|operation| label(operation.recipe)),
    ));
    Area::new(id)
        .fixed_pos(canvas.left_top() + vec2(44.0, 10.0))
        .show(context, |ui| {
            egui::Frame::popup(ui.style())
                .inner_margin(8)
                .show(ui, |ui| contents(ui, editor, commands));
        });
}

fn clip(ui: &mut Ui, editor: &mut Editor, _: &mut Vec<Command>) {
    ui.horizontal(|ui| {
        let (has_stencil, uses_it) = (
            editor.stencil().is_some(),
            editor.clip.uses_selection && editor.stencil().is_some(),
        );
        let stencil = ui
            .add_enabled(has_stencil, Button::selectable(uses_it, "Selected polygon"))
            .on_disabled_hover_text("Select one polygon first.");
        let rectangle = ui.selectable_label(!uses_it, "Rectangle");
        editor.clip.uses_selection =
            stencil.clicked() || (editor.clip.uses_selection && !rectangle.clicked());
        let mut size = editor.clip_size();
        if !uses_it {
            widgets::number(ui, "Window width", &mut size.x, |side| side > 0.0);
            ui.weak("×");
            widgets::number(ui, "Window height", &mut size.y, |side| side > 0.0);
        }
        if size != editor.clip_size() {
            editor.clip.size = Some(size);
        }
    });
}

fn rays(ui: &mut Ui, editor: &mut Editor, _: &mut Vec<Command>) {
    let (options, usual_reach) = (&mut editor.rays, round_step(editor.camera.unit() * 120.0));
    ui.horizontal(|ui| {
        ui.weak("Every");
        ui.add(
            egui::DragValue::new(&mut options.every)
                .range(0.5..=180.0)
                .speed(0.25)
                .suffix("°"),
        )
        .accessible_name("Degrees between rays");
        let mut is_limited = options.reach.is_some();
        ui.checkbox(&mut is_limited, "Reach");
        options.reach = is_limited.then(|| options.reach.unwrap_or(usual_reach));
        if let Some(reach) = &mut options.reach {
            widgets::number(ui, "Length of the reach", reach, |reach| reach > 0.0);
        }
        ui.checkbox(&mut options.shows_region, "Visible region");
    });
    ui.horizontal(|ui| {
        let colors = super::theme::Colors::of(ui);
        ui.colored_label(colors.verdict(Location::Inside), "free to move");
        ui.colored_label(colors.verdict(Location::Boundary), "blocked");
    });
}

fn bucket(ui: &mut Ui, editor: &mut Editor, _: &mut Vec<Command>) {
    let (old, mut seed) = (editor.bucket.clone(), editor.bucket.clone());
    widgets::form(ui, "bucket", |ui| {
        paint::paint(ui, "Paint", &mut seed.paint, editor, true);
        widgets::row(ui, "Through", |ui| {
            widgets::switch(
                ui,
                &mut seed.connectivity,
                &[
                    (Connectivity::Four, "4 sides"),
                    (Connectivity::Eight, "8 neighbours"),
                ],
            )
        });
        widgets::row(ui, "Fills", |ui| {
            let boundary = seed.until.unwrap_or(
                editor
                    .scene()
                    .shapes()
                    .last()
                    .map_or(Color::BLACK, |shape| shape.style.edge_color()),
            );
            widgets::switch(
                ui,
                &mut seed.until,
                &[
                    (None, "The seed's colour"),
                    (Some(boundary), "Up to a colour"),
                ],
            );
            if let Some(color) = &mut seed.until {
                paint::color(ui, color);
            }
        });
    });
    if seed != old {
        editor.bucket = seed;
    }
}

fn slider<'a>(value: &'a mut f64, range: std::ops::RangeInclusive<f64>) -> Slider<'a> {
    Slider::new(value, range)
        .clamping(SliderClamping::Never)
        .custom_formatter(|value, _| brief(value, 4))
        .update_while_editing(false)
}

fn recipe_rows(ui: &mut Ui, recipe: &mut Recipe, extent: f64, has_ends: bool) {
    match recipe {
        Recipe::Combine(_) | Recipe::Reshape(Reshape::Repair) => {}
        Recipe::Reshape(Reshape::Offset {
            distance,
            join,
            cap,
        }) => {
            widgets::row(ui, "Distance", |ui| {
                ui.add(slider(distance, -extent / 4.0..=extent / 4.0))
            });
            widgets::row(ui, "Join", |ui| widgets::switch(ui, join, &paint::JOINS));
            if has_ends {
                widgets::row(ui, "Line cap", |ui| widgets::switch(ui, cap, &paint::CAPS));
            }
            *distance = checked(*distance).unwrap_or(0.0);
        }
        Recipe::Reshape(Reshape::Simplify { tolerance }) => {
            widgets::row(ui, "Tolerance", |ui| {
                ui.add(slider(tolerance, extent * 1e-5..=extent / 4.0).logarithmic(true))
            });
            *tolerance = tolerance.max(0.0);
        }
        Recipe::Reshape(Reshape::Split { most_vertices }) => {
            _ = widgets::row(ui, "At most", |ui| {
                ui.add(Slider::new(most_vertices, 3..=32).suffix(" vertices"))
            })
        }
        Recipe::Trace(tracing) => {
            widgets::row(ui, "Threshold", |ui| {
                ui.add(Slider::new(&mut tracing.threshold, 1..=255))
            });
            widgets::row(ui, "Tolerance", |ui| {
                ui.add(Slider::new(&mut tracing.tolerance, 0.0..=8.0).suffix(" px"))
            });
            widgets::row(ui, "", |ui| {
                ui.checkbox(&mut tracing.invert, "Trace the dark or clear parts")
            });
        }
        Recipe::Transform { by, degrees, scale } => {
            widgets::row(ui, "Move", |ui| {
                [("Move x", &mut by.x), ("Move y", &mut by.y)]
                    .map(|(name, value)| widgets::number(ui, name, value, |_| true))
            });
            widgets::row(ui, "Rotate", |ui| {
                (
                    widgets::number(ui, "Degrees", degrees, |_| true),
                    ui.weak("degrees, +x toward +y"),
                )
            });
            widgets::row(ui, "Scale", |ui| {
                [("Scale x", &mut scale.x), ("Scale y", &mut scale.y)]
                    .map(|(name, value)| widgets::number(ui, name, value, |factor| factor != 0.0))
            });
        }
    }
}

fn operation(ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
    let scene = editor.scene();
    let subject = edits::unlocked(scene, &editor.selection)
        .find(|&number| scene.shapes()[number].kind().is_area());
    let back = subject
        .map(|number| scene.label(number).into_owned())
        .unwrap_or_default();
    let has_ends = editor
        .selection
        .shapes()
        .any(|number| !editor.scene().shapes()[number].kind().is_area());
    let Some(Operation {
        recipe,
        extent,
        preview,
        ..
    }) = &mut editor.operation
    else {
        return;
    };
    let (before, title) = (*recipe, label(*recipe));
    ui.strong(title[..1].to_uppercase() + &title[1..]);
    if let Recipe::Combine(_) = recipe {
        ui.weak(format!("{back}, at the back, against the rest"));
    }
    widgets::form(ui, title, |ui| {
        recipe_rows(ui, recipe, *extent, has_ends);
        let figures = |tally: &Tally| {
            [
                tally.shapes.to_string(),
                tally.vertices.to_string(),
                brief(tally.area, 7),
            ]
        };
        for (row, name) in ["Shapes", "Vertices", "Area"].into_iter().enumerate() {
            let change =
                preview
                    .latest()
                    .map_or("…".to_owned(), |preview| match preview.before.shapes {
                        0 => figures(&preview.after)[row].clone(),
                        _ => format!(
                            "{} → {}",
                            figures(&preview.before)[row],
                            figures(&preview.after)[row]
                        ),
                    });
            widgets::row(ui, name, |ui| ui.monospace(change));
        }
    });
    if *recipe != before {
        ui.ctx().request_repaint();
    }
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        commands.extend(
            ui.add(Button::new("Apply").shortcut_text("Enter"))
                .clicked()
                .then_some(Command::Confirm),
        );
        commands.extend(
            ui.add(Button::new("Cancel").shortcut_text("Esc"))
                .clicked()
                .then_some(Command::Cancel),
        );
        if preview.is_behind() {
            ui.spinner();
        }
    });
}
