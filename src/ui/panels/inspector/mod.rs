//! The selected shapes' name, style, measures and properties or, with none selected, the scene's settings.

use std::sync::Arc;

use eframe::egui::{self, CollapsingHeader, Label, RichText, Slider, Ui};
use lucide_icons::Icon;
use serde_json::Value;

use super::{paint, widgets};
use crate::editor::camera::round_step;
use crate::editor::readout::coordinates;
use crate::editor::{Command, Editor, edits};
use crate::formats::number::{brief, brief_point, counted, shortest};
use crate::geom::{Circle, FillRule, Point, point};
use crate::raster::Color;
use crate::scene::{Geometry, Kind, Shape, YAxis};

pub fn show(ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>, focus_name: bool) {
    let Some(first) = editor.selection.shapes().next() else {
        return scene(ui, editor, commands);
    };
    let (shape, count) = (
        editor.scene().shapes()[first].clone(),
        editor.selection.shapes().len(),
    );
    let title = if count == 1 {
        shape.kind().word().to_owned()
    } else {
        counted(count, "shape")
    };
    let vertices = editor
        .live
        .measures
        .fresh()
        .filter(|measures| measures.vertices > 0)
        .map(|measures| format!(" · {}", counted(measures.vertices, "vertex")));
    widgets::heading(ui, &(title + &vertices.unwrap_or_default()));
    widgets::form(ui, "shape", |ui| {
        if count == 1 {
            widgets::row(ui, "Name", |ui| name(ui, editor, first, focus_name));
        }
        style(ui, editor, &shape);
        if let (Geometry::Circle(circle), 1) = (&*shape.geometry, count) {
            circle_rows(ui, editor, first, circle);
        }
        measures(ui, editor, (count == 1).then(|| shape.kind()));
    });
    if count == 1 {
        let header = CollapsingHeader::new(format!("Properties ({})", shape.properties.len()))
            .id_salt("properties");
        header.show_unindented(ui, |ui| properties(ui, editor, first));
    }
}

fn name(ui: &mut Ui, editor: &mut Editor, number: usize, focus: bool) {
    let (id, hint) = (
        ui.scope_id().with(("name", number)),
        format!("#{}", number + 1),
    );
    if focus {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let (_, typed) = widgets::text_field(
        ui,
        id,
        "Name",
        &editor.scene().shapes()[number].name,
        |edit| edit.hint_text(hint).desired_width(f32::INFINITY),
    );

    if let Some(name) = typed {
        editor.change(
            "rename",
            edits::shapes(editor.scene(), [number], |shape| {
                shape.name.clone_from(&name)
            }),
        );
    }
}

/// Shows the first shape's style. What is changed is changed on all that are selected.
fn style(ui: &mut Ui, editor: &mut Editor, shape: &Shape) {
    let (old, mut style, mut rule) = (&shape.style, shape.style.clone(), shape.rule);
    let is_area = shape.kind().is_area();
    paint::paint(
        ui,
        if is_area { "Fill" } else { "Paint" },
        &mut style.fill,
        editor,
        false,
    );
    if is_area {
        widgets::row(ui, "Rule", |ui| {
            widgets::switch(
                ui,
                &mut rule,
                &[
                    (FillRule::EvenOdd, "Even-odd"),
                    (FillRule::NonZero, "Non-zero"),
                ],
            )
        });
        widgets::row(ui, "Outline", |ui| {
            let mut is_drawn = style.outline.is_some();
            ui.checkbox(&mut is_drawn, "")
                .accessible_name("Draw the outline");
            style.outline = is_drawn.then(|| style.outline.unwrap_or(Color::rgb(0x5c6470)));
            if let Some(color) = &mut style.outline {
                paint::color(ui, color);
            }
        });
    }
    if shape.kind() == Kind::Line || style.outline.is_some() {
        widgets::row(ui, "Width", |ui| {
            let mut is_thick = style.width.is_some();
            ui.checkbox(&mut is_thick, "Thick");
            style.width = is_thick.then(|| {
                style
                    .width
                    .unwrap_or(round_step(editor.camera.unit() * 16.0))
            });
            if let Some(width) = &mut style.width {
                widgets::number(ui, "Width", width, |width| width > 0.0);
            }
        });
        if style.width.is_some() {
            widgets::row(ui, "Join", |ui| {
                widgets::choice(ui, "join", &mut style.join, &paint::JOINS)
            });
            widgets::row(ui, "Cap", |ui| {
                widgets::choice(ui, "cap", &mut style.cap, &paint::CAPS)
            });
        }
    }
    if style != *old || rule != shape.rule {
        fn take<T: PartialEq + Clone>(field: &mut T, old: &T, new: &T) {
            if old != new {
                field.clone_from(new);
            }
        }
        editor.adjust("style", |scene, selection| {
            edits::shapes(scene, selection.shapes(), |each| {
                take(&mut each.rule, &shape.rule, &rule);
                take(
                    &mut each.style.fill.color,
                    &old.fill.color,
                    &style.fill.color,
                );
                take(
                    &mut each.style.fill.pattern,
                    &old.fill.pattern,
                    &style.fill.pattern,
                );
                take(&mut each.style.outline, &old.outline, &style.outline);
                take(&mut each.style.width, &old.width, &style.width);
                take(&mut each.style.join, &old.join, &style.join);
                take(&mut each.style.cap, &old.cap, &style.cap);
            })
        });
    }
}

fn circle_rows(ui: &mut Ui, editor: &mut Editor, number: usize, circle: &Circle) {
    let (Point { mut x, mut y }, mut radius) = (circle.centre(), circle.radius());
    widgets::row(ui, "Centre", |ui| {
        [("Centre x", &mut x), ("Centre y", &mut y)]
            .map(|(name, value)| widgets::number(ui, name, value, |_| true))
    });
    widgets::row(ui, "Radius", |ui| {
        widgets::number(ui, "Radius", &mut radius, |radius| radius > 0.0)
    });
    let typed = Circle::new(point(x, y), radius);
    if typed != *circle && !editor.scene().shapes()[number].locked {
        let geometry = Arc::new(Geometry::Circle(typed));
        editor.change(
            "edit the circle",
            edits::shapes(editor.scene(), [number], |shape| {
                shape.geometry = geometry.clone()
            }),
        );
    }
}

/// `kind` is that of a single shape.
fn measures(ui: &mut Ui, editor: &Editor, kind: Option<Kind>) {
    let measures = editor.live.measures.fresh();
    let size = |value: f64| (brief(value, 9), shortest(value));
    let place = |at: Point| (brief_point(at).replace(['(', ')'], ""), coordinates(at));
    let rows = [
        (
            "Area",
            kind.is_none_or(Kind::is_area),
            measures.map(|found| size(found.area)),
        ),
        (
            "Length",
            kind != Some(Kind::Point),
            measures.map(|found| size(found.length)),
        ),
        (
            "Centroid",
            kind.is_some(),
            measures.and_then(|found| found.centroid).map(place),
        ),
        (
            "Min x, y",
            true,
            measures.map(|found| place(found.bounds.min)),
        ),
        (
            "Max x, y",
            true,
            measures.map(|found| place(found.bounds.max)),
        ),
    ];
    for (label, _, value) in rows.into_iter().filter(|row| row.1) {
        let Some((shown, exact)) = value else {
            widgets::row(ui, label, |ui| ui.weak("…"));
            continue;
        };
        widgets::row(ui, label, |ui| {
            let figure = Label::new(RichText::new(shown).monospace())
                .truncate()
                .show_tooltip_when_elided(false)
                .sense(egui::Sense::click());
            if ui
                .add(figure)
                .on_hover_text(format!("{exact}\nClick or Enter copies it"))
                .clicked()
            {
                ui.ctx().copy_text(exact);
            }
        });
    }
}

fn properties(ui: &mut Ui, editor: &mut Editor, number: usize) {
    let (stored, mut change) = (editor.scene().shapes()[number].properties.clone(), None);
    for (key, value) in stored.iter() {
        let (rect, room) = (ui.cursor(), ui.available_width());
        if !ui.clip_rect().y_range().expand(40.0).contains(rect.top()) {
            ui.allocate_space(egui::vec2(room, 20.0));
            continue;
        }
        ui.horizontal(|ui| {
            ui.add_sized(
                [room * 0.36, 20.0],
                egui::Button::new(RichText::new(key).weak())
                    .frame(false)
                    .right_text("")
                    .truncate()
                    .sense(egui::Sense::hover()),
            );
            let shown = value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned);
            let typed =
                widgets::text_field(ui, ui.scope_id().with((number, key)), key, &shown, |edit| {
                    edit.desired_width(room * 0.64 - 44.0)
                })
                .1;
            // Text stays text, so that a code such as 007 or 1e3 does not turn into a number.
            let keeps_type = |text: String| {
                if value.as_str().is_some_and(|old| !old.is_empty()) {
                    text.into()
                } else {
                    parsed(text)
                }
            };
            change = change
                .take()
                .or(typed.map(|text| (key.clone(), Some(keeps_type(text)))));
            if widgets::icon_button(ui, Icon::X, &format!("Remove {key}")).clicked() {
                change = Some((key.clone(), None));
            }
        });
    }
    let id = ui.scope_id().with((number, "new property"));
    let added = widgets::text_field(ui, id, "New property", "", |edit| {
        edit.hint_text("Add: key = value")
            .desired_width(f32::INFINITY)
    })
    .1;
    if let Some(text) = added.filter(|text| !text.trim().is_empty()) {
        let (key, value) = text.split_once(['=', ':']).unwrap_or((&text, ""));
        change = Some((key.trim().to_owned(), Some(parsed(value.trim().to_owned()))));
    }
    if let Some((key, value)) = change {
        let changed = stored.changed(|members| match value {
            Some(value) => _ = members.insert(key, value),
            None => _ = members.shift_remove(&key),
        });
        editor.change(
            "edit a property",
            edits::shapes(editor.scene(), [number], |shape| {
                shape.properties = changed.clone()
            }),
        );
    }
}

/// JSON if it is that, and otherwise text.
fn parsed(text: String) -> Value {
    serde_json::from_str(&text).unwrap_or(Value::String(text))
}

fn scene(ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
    widgets::heading(ui, "Scene");
    let old = &editor.scene().settings;
    let (mut y_axis, mut backdrop, mut seeds) =
        (old.y_axis, old.backdrop.clone(), old.seeds.clone());
    widgets::form(ui, "scene", |ui| {
        widgets::row(ui, "y runs", |ui| {
            widgets::switch(ui, &mut y_axis, &[(YAxis::Up, "Up"), (YAxis::Down, "Down")])
        });
        let removable = |ui: &mut Ui, label: &str, text: String| {
            widgets::row(ui, label, |ui| {
                let removed =
                    widgets::icon_button(ui, Icon::X, &format!("Remove: {label} {text}")).clicked();
                ui.add(Label::new(text).truncate());
                removed
            })
        };
        backdrop.take_if(|backdrop| removable(ui, "Backdrop", backdrop.picture.name()));
        match &mut backdrop {
            Some(backdrop) => {
                ui.spacing_mut().slider_width = 100.0;
                widgets::row(ui, "Opacity", |ui| {
                    ui.add(
                        Slider::new(&mut backdrop.opacity, 0.0..=1.0)
                            .clamping(egui::SliderClamping::Edits),
                    )
                });
            }
            None => commands.extend(
                widgets::row(ui, "Backdrop", |ui| ui.button("Import an image…"))
                    .clicked()
                    .then_some(Command::Import),
            ),
        }
        commands.extend(
            old.window
                .as_ref()
                .filter(|_| removable(ui, "Window", "pinned".to_owned()))
                .map(|_| Command::Unpin),
        );
        seeds.retain(|seed| !removable(ui, "Bucket", brief_point(seed.at)));
    });
    if (y_axis, &backdrop, &seeds) != (old.y_axis, &old.backdrop, &old.seeds) {
        editor.adjust("scene settings", |scene, _| {
            edits::settings(scene, |new| {
                (new.y_axis, new.backdrop, new.seeds) = (y_axis, backdrop, seeds)
            })
        });
    }
    ui.add_space(8.0);
    ui.weak("Select a shape to see its style, its measures and its vertices.");
}
