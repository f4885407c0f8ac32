//! How two shapes meet: the word, the matrix and the contacts.

use eframe::egui::{Button, Grid, Label, RichText, ScrollArea, Ui, UiBuilder, vec2};

use crate::editor::jobs::Status;
use crate::editor::live::{Cell, Pair};
use crate::editor::readout::relation::{contact, measure, name, others};
use crate::editor::{Action, Editor};
use crate::geom::Location;
use crate::geom::relate::{ORDER, Relation};
use crate::scene::Scene;
use crate::ui::theme::Colors;
use crate::ui::widgets;

/// Fixed, so that nothing beneath moves during a drag.
const HEIGHT: f32 = 236.0;

/// Whether there is a relation to show, or one on its way.
pub fn is_wanted(editor: &Editor) -> bool {
    let relations = &editor.live().relations;
    relations.pairs.is_pending() || !relations.current().is_empty()
}

/// Draws the panel.
pub fn show(ui: &mut Ui, editor: &Editor, actions: &mut Vec<Action>) {
    ui.separator();
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect));
    ui.shrink_clip_rect(rect.expand(2.0));
    ui.spacing_mut().item_spacing.y = 2.0;

    let relations = &editor.live().relations;
    let Some(pair) = relations.current().first() else {
        if let Status::Pending = relations.pairs.status() {
            ui.weak(if editor.is_pressed() {
                "The relation of shapes this large comes when the drag ends."
            } else {
                "Relating the shapes…"
            });
        }
        return;
    };

    headline(ui, editor.scene(), pair);
    let lines = measure(relations, pair).into_iter();
    for line in lines.chain(others(editor.scene(), relations)) {
        ui.add(Label::new(RichText::new(line).monospace()).truncate());
    }

    ui.add_space(4.0);
    let lit = matrix(ui, editor.scene(), pair);
    if lit != relations.lit {
        actions.push(Action::LightCell(lit));
    }
    ui.add_space(6.0);
    contacts(ui, editor, actions);
}

fn headline(ui: &mut Ui, scene: &Scene, pair: &Pair) {
    let relation = pair.related.matrix.relation();
    let tone = match relation {
        Relation::Disjoint => Location::Outside,
        Relation::Touches => Location::Boundary,
        _ => Location::Inside,
    };
    let colors = Colors::of(ui);
    let [first, second] = pair.parties.each_ref().map(|party| name(scene, party.id()));

    ui.horizontal(|ui| {
        let word = RichText::new(relation.word().to_uppercase());
        ui.label(word.size(19.0).color(colors.verdict(tone)));
        let names = RichText::new(format!("A is {first}, B is {second}"));
        ui.add(Label::new(names.size(15.0).color(colors.ink)).truncate());
    });
}

fn part(location: Location) -> &'static str {
    match location {
        Location::Inside => "interior",
        Location::Boundary => "boundary",
        Location::Outside => "exterior",
    }
}

/// Returns the cell that has the mouse or the keyboard.
fn matrix(ui: &mut Ui, scene: &Scene, pair: &Pair) -> Option<Cell> {
    let [first, second] = pair.parties.each_ref().map(|party| name(scene, party.id()));
    let size = vec2(64.0, 19.0);
    let caption = |ui: &mut Ui, text: String| {
        ui.add_sized(size, Label::new(RichText::new(text).small().weak()));
    };

    let mut lit = None;
    Grid::new("matrix").spacing([3.0, 3.0]).show(ui, |ui| {
        caption(ui, "DE-9IM".to_owned());
        for column in ORDER {
            caption(ui, format!("B {}", part(column)));
        }
        ui.end_row();

        for row in ORDER {
            caption(ui, format!("A {}", part(row)));
            for column in ORDER {
                let (sign, meaning) = match pair.related.matrix.get([row, column]) {
                    None => ("F", "nothing"),
                    Some(0) => ("0", "points"),
                    Some(1) => ("1", "lines"),
                    Some(_) => ("2", "an area"),
                };
                let words = format!(
                    "The {} of {first} and the {} of {second} share {meaning}",
                    part(row),
                    part(column)
                );
                let button = Button::new(RichText::new(sign).monospace()).selected(sign != "F");
                let response = ui.add_sized(size, button).accessible_name(&words);
                if response.hovered() || response.has_focus() {
                    lit = Some([row, column]);
                }
                response.on_hover_text(words);
            }
            ui.end_row();
        }
    });
    lit
}

fn contacts(ui: &mut Ui, editor: &Editor, actions: &mut Vec<Action>) {
    let relations = &editor.live().relations;
    let contacts = relations.contacts();
    if contacts.is_empty() {
        return;
    }

    widgets::heading(ui, "Contacts, thinnest first");
    let list = ScrollArea::vertical().id_salt("contacts");
    list.min_scrolled_height(20.0)
        .auto_shrink(false)
        .show(ui, |ui| {
            for found in contacts {
                let is_chosen = relations.chosen == Some(found.at());
                let row = Button::selectable(is_chosen, contact(found))
                    .min_size(vec2(ui.available_width(), 0.0))
                    .right_text("")
                    .truncate();
                if ui.add(row).on_hover_text("Go to it").clicked() {
                    actions.push(Action::ShowContact(found.at()));
                }
            }
            widgets::follow_focus(ui);
        });
}
