//! The selection's area, length, centroid and bounds. A click copies one in full.

use eframe::egui::{Label, RichText, Sense, Ui};

use crate::editor::live::Measures;
use crate::editor::readout::coordinates;
use crate::formats::number::{brief, brief_point, shortest};
use crate::geom::Point;
use crate::scene::Kind;
use crate::ui::widgets;

struct Figure {
    shown: String,
    exact: String,
}

fn size(value: f64) -> Figure {
    Figure {
        shown: brief(value, 9),
        exact: shortest(value),
    }
}

fn place(at: Point) -> Figure {
    Figure {
        shown: brief_point(at).replace(['(', ')'], ""),
        exact: coordinates(at),
    }
}

/// `measures` is None until they are known. `kind` is that of a single shape.
pub fn rows(ui: &mut Ui, measures: Option<&Measures>, kind: Option<Kind>) {
    if kind.is_none_or(Kind::is_area) {
        row(ui, "Area", measures.map(|found| size(found.tally.area)));
    }
    if kind != Some(Kind::Point) {
        row(ui, "Length", measures.map(|found| size(found.length)));
    }
    if kind.is_some() {
        let centroid = measures.and_then(|found| found.centroid);
        row(ui, "Centroid", centroid.map(place));
    }

    let bounds = measures.map(|found| found.bounds);
    row(ui, "Min x, y", bounds.map(|bounds| place(bounds.min)));
    row(ui, "Max x, y", bounds.map(|bounds| place(bounds.max)));
}

fn row(ui: &mut Ui, label: &str, figure: Option<Figure>) {
    widgets::row(ui, label, |ui| {
        let Some(Figure { shown, exact }) = figure else {
            ui.weak("…");
            return;
        };
        let text = Label::new(RichText::new(shown).monospace())
            .truncate()
            .show_tooltip_when_elided(false)
            .sense(Sense::click());
        let tip = format!("{exact}\nClick or Enter copies it");
        if ui.add(text).on_hover_text(tip).clicked() {
            ui.ctx().copy_text(exact);
        }
    });
}
