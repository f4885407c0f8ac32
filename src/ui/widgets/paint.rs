//! Controls for colours, paints and strokes.

use eframe::egui::{ComboBox, Ui};

use super::widgets;
use crate::editor::Editor;
use crate::editor::files::{Prompt, Purpose};
use crate::formats::image::BUILT_IN;
use crate::geom::stroke::{Cap, Join};
use crate::raster::Color;
use crate::scene::{Anchor, Paint, PatternKind, Source};

pub const JOINS: [(Join, &str); 3] = [
    (Join::Miter, "Miter"),
    (Join::Bevel, "Bevel"),
    (Join::Round, "Round"),
];
pub const CAPS: [(Cap, &str); 3] = [
    (Cap::Butt, "Butt"),
    (Cap::Square, "Square"),
    (Cap::Round, "Round"),
];

pub fn color(ui: &mut Ui, color: &mut Color) {
    let mut channels = color.0;
    if ui
        .color_edit_button_srgba_unmultiplied(&mut channels)
        .changed()
    {
        *color = Color(channels);
    }
}

/// Rows of a form. Choosing an image goes straight to the editor, which has to load it.
pub fn paint(ui: &mut Ui, label: &str, paint: &mut Paint, editor: &mut Editor, for_bucket: bool) {
    widgets::row(ui, label, |ui| {
        color(ui, &mut paint.color);
        let chosen = paint
            .pattern
            .as_ref()
            .map_or("Solid".to_owned(), |pattern| pattern.picture.name());
        let menu = ComboBox::from_id_salt("pattern")
            .selected_text(chosen)
            .width(96.0)
            .height(400.0)
            .truncate()
            .show_ui(ui, |ui| {
                if ui
                    .selectable_label(paint.pattern.is_none(), "Solid")
                    .clicked()
                {
                    paint.pattern = None;
                }
                for (name, kind, _) in BUILT_IN {
                    if ui.selectable_label(false, name).clicked() {
                        editor.use_pattern(
                            Source::BuiltIn(name.to_owned()),
                            Some(kind),
                            for_bucket,
                        );
                    }
                }
                if ui.selectable_label(false, "An image file…").clicked() {
                    editor.files.prompt = Some(Prompt::Path(Purpose::Pattern(for_bucket)));
                }
            });
        menu.response.accessible_name("Pattern");
    });
    if let Some(pattern) = &mut paint.pattern {
        widgets::row(ui, "Used as", |ui| {
            widgets::switch(
                ui,
                &mut pattern.kind,
                &[
                    (PatternKind::Bitmap, "Bitmap"),
                    (PatternKind::Pixmap, "Pixmap"),
                ],
            )
        });
        let anchors = [
            (Anchor::Shape, "The shape"),
            (Anchor::Screen, "The screen"),
            (Anchor::World, "The world"),
        ];
        widgets::row(ui, "Anchor", |ui| {
            widgets::choice(ui, "anchor", &mut pattern.anchor, &anchors)
        });
    }
}
