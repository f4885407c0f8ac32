//! Controls for colours, paints and strokes.

use eframe::egui::{ComboBox, Ui};

use super::{choice, row, switch};
use crate::editor::Action;
use crate::editor::files::PaintOwner;
use crate::formats::image::BUILT_IN;
use crate::geom::construct::stroke::{Cap, Join};
use crate::raster::Color;
use crate::scene::{Anchor, Paint, PatternKind, Source};

/// The joins, with their labels.
pub const JOINS: [(Join, &str); 3] = [
    (Join::Miter, "Miter"),
    (Join::Bevel, "Bevel"),
    (Join::Round, "Round"),
];

/// The caps, with their labels.
pub const CAPS: [(Cap, &str); 3] = [
    (Cap::Butt, "Butt"),
    (Cap::Square, "Square"),
    (Cap::Round, "Round"),
];

const KINDS: [(PatternKind, &str); 2] = [
    (PatternKind::Bitmap, "Bitmap"),
    (PatternKind::Pixmap, "Pixmap"),
];

const ANCHORS: [(Anchor, &str); 3] = [
    (Anchor::Shape, "The shape"),
    (Anchor::Screen, "The screen"),
    (Anchor::World, "The world"),
];

/// A swatch that opens the colour picker.
pub fn color(ui: &mut Ui, color: &mut Color) {
    let mut channels = color.0;
    let swatch = ui.color_edit_button_srgba_unmultiplied(&mut channels);
    if swatch.changed() {
        *color = Color(channels);
    }
}

/// Rows of a form. Choosing an image gives an action, since the editor has to load it.
pub fn rows(
    ui: &mut Ui,
    label: &str,
    paint: &mut Paint,
    owner: PaintOwner,
    actions: &mut Vec<Action>,
) {
    row(ui, label, |ui| {
        color(ui, &mut paint.color);
        let chosen = match &paint.pattern {
            Some(pattern) => pattern.picture.name(),
            None => "Solid".to_owned(),
        };
        ComboBox::from_id_salt("pattern")
            .selected_text(chosen)
            .width(96.0)
            .height(400.0)
            .truncate()
            .show_ui(ui, |ui| patterns(ui, paint, owner, actions))
            .response
            .accessible_name("Pattern");
    });

    if let Some(pattern) = &mut paint.pattern {
        row(ui, "Used as", |ui| switch(ui, &mut pattern.kind, &KINDS));
        row(ui, "Anchor", |ui| {
            choice(ui, "anchor", &mut pattern.anchor, &ANCHORS)
        });
    }
}

fn patterns(ui: &mut Ui, paint: &mut Paint, owner: PaintOwner, actions: &mut Vec<Action>) {
    let is_solid = paint.pattern.is_none();
    if ui.selectable_label(is_solid, "Solid").clicked() {
        paint.pattern = None;
    }
    for pattern in BUILT_IN {
        if ui.selectable_label(false, pattern.name).clicked() {
            actions.push(Action::UsePattern {
                source: Source::BuiltIn(pattern.name.to_owned()),
                kind: pattern.kind,
                owner,
            });
        }
    }
    if ui.selectable_label(false, "An image file…").clicked() {
        actions.push(Action::AskForPattern(owner));
    }
}
