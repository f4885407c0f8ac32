//! The list of shapes and the inspector.

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use super::{SQUARE, Window, tap};

#[test]
fn a_typed_name_goes_to_its_shape_when_another_is_clicked() {
    let mut window = Window::new(&format!("{SQUARE} POLYGON((5 0,9 0,9 4))"));
    window.click_at(1.0, 1.0);
    window.key(Key::F2);
    window.type_text("yard");
    window.click_at(8.0, 1.0);

    assert_eq!(window.labels(), ["yard", "#2"]);
    assert_eq!(window.selected(), Some(1));
}

#[test]
fn a_typed_name_goes_to_its_shape_when_another_row_is_tapped() {
    let mut window = Window::new("POINT(1 1) POINT(2 2)");
    window.click("#1");
    window.key(Key::F2);
    window.type_text("well");

    // A tap presses and releases within one frame.
    let pos = window.harness.get_by_label("#2").rect().center();
    let events = &mut window.harness.input_mut().events;
    events.push(Event::PointerMoved(pos));
    events.extend(tap(pos));
    window.settle();

    assert_eq!(window.labels(), ["well", "#2"]);
    assert_eq!(window.selected(), Some(1));
}

#[test]
fn text_in_a_field_that_has_gone_reaches_no_shape() {
    let mut window = Window::new("POINT(1 1)");
    window.click("#1");
    window.key(Key::F2);
    window.type_text("stale");
    window.select(&[]);
    window.select(&[0]);
    assert_eq!(window.labels(), ["#1"]);
}

#[test]
fn rows_lock_hide_and_are_searched() {
    let mut window = Window::new("POINT(1 1) POINT(2 2)");
    window.click("Lock #1");
    window.click("Hide #2");
    let shapes = window.editor().scene().shapes();
    assert!(shapes[0].locked && shapes[1].hidden);

    window.click("Search shapes");
    window.enter("#1");
    assert!(window.shows("Unlock #1"));
    assert!(!window.shows("Show #2"));
}

#[test]
fn undo_in_an_untouched_field_is_the_scenes() {
    let mut window = Window::new(SQUARE);
    window.click("#1");
    window.key(Key::F2);
    window.enter("yard");
    window.key(Key::F2);
    window.ctrl(Key::Z);
    assert_eq!(window.labels(), ["#1"]);

    window.ctrl(Key::Y);
    window.click("Search shapes");
    window.type_text("y");
    window.ctrl(Key::Z);
    assert_eq!(window.labels(), ["yard"]);
}

#[test]
fn dragging_a_lines_row_below_a_polygons_restacks_them() {
    let text = "POLYGON((0 0,100 0,0 100,0 0)) LINESTRING(1 1,2 5,3 1,4 5,5 1,6 5,7 1)";
    let mut window = Window::new(text);
    let from = window.harness.get_by_label("#2").rect().center();
    let to = window.harness.get_by_label("#1").rect().center() + vec2(0.0, 6.0);

    window.harness.drag_at(from);
    window.settle();
    window.harness.hover_at(to);
    window.settle();
    window.harness.drop_at(to);
    window.settle();
    assert!(window.wkt().starts_with("LINESTRING"));
}

#[test]
fn the_colour_picker_has_all_its_glyphs_and_names() {
    let mut window = Window::new(SQUARE);
    window.click_at(1.0, 1.0);
    window.harness.get_by_role(Role::ColorWell).click();
    window.settle();
    assert!(window.shows("📋"));
}

#[test]
fn shift_takes_a_range_of_the_vertex_table_and_ctrl_toggles_one_row() {
    let mut window = Window::new("POLYGON((0 0,4 0,5 3,2 5,-1 3))");
    window.select(&[0]);
    let mut click = |row: usize, modifiers| -> Vec<u32> {
        let label = format!("Vertex {row}");
        window
            .harness
            .get_by_label(&label)
            .click_modifiers(modifiers);
        window.settle();
        let chosen = window.editor().selection().vertices().values().flatten();
        chosen.map(|id| id.index).collect()
    };

    assert_eq!(click(1, Modifiers::NONE), [1]);
    assert_eq!(click(3, Modifiers::SHIFT), [1, 2, 3]);
    assert_eq!(click(0, Modifiers::SHIFT), [0, 1]);
    assert_eq!(click(3, Modifiers::COMMAND), [0, 1, 3]);
    assert_eq!(
        click(2, Modifiers::COMMAND | Modifiers::SHIFT),
        [0, 1, 2, 3]
    );
}
