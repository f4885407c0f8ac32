//! The interface, through egui_kittest. It also fails on a control with no accessible name.

use std::collections::BTreeSet;

use eframe::egui::accesskit::{Action, Role};
use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use polylab::editor::{Command, command};
use polylab::geom::point;
use polylab::ui::App;

use crate::support::*;

struct Window(Harness<'static, Option<App>>);

impl Window {
    fn sized(text: &str, size: Vec2, pixels_per_point: f32) -> Window {
        let scene = scene(text);
        let show = move |ui: &mut eframe::egui::Ui, app: &mut Option<App>| {
            let open = || {
                let mut app = App::new(ui.ctx(), Default::default());
                app.editor.wait_for_jobs();
                app.editor.document.replace(scene.clone());
                app.editor.run(Command::Fit);
                app
            };
            app.get_or_insert_with(open).show(ui);
        };
        let mut window = Window(
            Harness::builder()
                .with_size(size)
                .with_pixels_per_point(pixels_per_point)
                .build_ui_state(show, None),
        );
        window.settle();
        window
    }

    fn new(text: &str) -> Window {
        Window::sized(text, vec2(1280.0, 800.0), 1.0)
    }

    fn app(&mut self) -> &mut App {
        self.0.state_mut().as_mut().unwrap()
    }

    fn settle(&mut self) -> &mut Window {
        self.0.run_steps(4);
        self.0.check_accessibility();
        self
    }

    fn place(&mut self, x: f64, y: f64) -> Pos2 {
        self.app().screen_position(point(x, y))
    }

    fn hover(&mut self, x: f64, y: f64) -> &mut Window {
        let pos = self.place(x, y);
        self.0.hover_at(pos);
        self.settle()
    }

    fn click_at(&mut self, x: f64, y: f64) -> &mut Window {
        let pos = self.hover(x, y).place(x, y);
        [true, false].into_iter().for_each(|pressed| {
            self.0.event(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            })
        });
        self.settle()
    }

    fn click(&mut self, label: &str) -> &mut Window {
        self.0.get_by_label(label).click();
        self.settle()
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) -> &mut Window {
        self.0.key_press_modifiers(modifiers, key);
        self.settle()
    }

    fn enter(&mut self, text: &str) -> &mut Window {
        self.0.event(Event::Text(text.to_owned()));
        self.settle().key(Modifiers::NONE, Key::Enter)
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    fn wkt(&mut self) -> String {
        wkt(self.app().editor.scene())
    }
}

const SQUARE: &str = "POLYGON((0 0,4 0,4 4,0 4,0 0))";

#[test]
fn hovering_answers_without_redrawing_and_an_idle_window_rests() {
    let mut window = Window::new(SQUARE);
    let redraws = window.app().canvas_redraws();
    assert!(
        window.hover(1.0, 1.0).shows("INSIDE")
            && window.hover(-0.2, 1.0).shows("OUTSIDE")
            && window.hover(0.0, 1.0).shows("BOUNDARY")
    );
    assert!(
        window
            .key(Modifiers::NONE, Key::T)
            .enter("4.25, 1")
            .shows("outside by 0.25")
    );
    assert_eq!(window.app().canvas_redraws(), redraws);
    assert!(window.0.try_run().is_ok());
}

#[test]
fn a_fault_is_zoomed_to_and_fixed_by_typing() {
    let mut window = Window::new("POLYGON((0 0,10 0,10 10,4 10,6 12,5 9,0 10,0 0))");
    window.0.get_by_label_contains("Error: edges cross").click();
    window
        .settle()
        .click("y of vertex 5")
        .enter("13.000000000000002");
    assert_eq!(
        window.wkt(),
        "POLYGON((0 0,10 0,10 10,4 10,6 12,5 13.000000000000002,0 10,0 0))"
    );
    assert!(!window.shows("edges cross"));
}

#[test]
fn a_typed_name_goes_to_its_shape_when_another_is_clicked() {
    let mut window = Window::new(&format!("{SQUARE} POLYGON((5 0,9 0,9 4))"));
    window
        .click_at(1.0, 1.0)
        .key(Modifiers::NONE, Key::F2)
        .0
        .event(Event::Text("yard".to_owned()));
    let editor = &window.settle().click_at(8.0, 1.0).app().editor;
    assert_eq!(
        (
            &*editor.scene().label(0),
            &*editor.scene().label(1),
            editor.selection.only()
        ),
        ("yard", "#2", Some(1))
    );
    assert!(
        window
            .click("Lock yard")
            .click("Hide #2")
            .click("Search shapes")
            .enter("YA")
            .0
            .query_by_label("Show #2")
            .is_none()
    );
    assert!(window.app().editor.scene().shapes()[0].locked);
}

#[test]
fn menus_the_palette_and_dialogs_run_commands() {
    let mut window = Window::new(SQUARE);
    assert_eq!(
        window
            .click("Edit")
            .click("Select all")
            .key(Modifiers::COMMAND, Key::K)
            .enter("mirror left")
            .wkt(),
        "POLYGON((4 0,0 0,0 4,4 4,4 0))"
    );
    assert!(
        window
            .key(Modifiers::COMMAND, Key::N)
            .shows("Save the changes?")
    );
    assert_eq!(
        window.click("Cancel").key(Modifiers::COMMAND, Key::Z).wkt(),
        SQUARE
    );
    assert_eq!(
        window
            .key(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
            .key(Modifiers::COMMAND, Key::N)
            .click("Discard")
            .wkt(),
        ""
    );
}

#[test]
fn an_export_says_what_it_would_lose_and_asks_before_replacing() {
    let (folder, mut window) = (
        tempfile::tempdir().unwrap(),
        Window::new(include_str!("../../scenes/square-with-hole.ron")),
    );
    let path = folder.path().join("zone.py");
    std::fs::write(&path, "old").unwrap();
    window
        .key(Modifiers::COMMAND, Key::E)
        .enter(path.to_str().unwrap());
    assert!(
        window.shows("cut into pieces without holes")
            && window.shows("That file exists")
            && std::fs::read(&path).unwrap() == b"old"
    );
    window.click("Replace");
    assert!(std::fs::read_to_string(&path).unwrap().contains("np.array"));
}

#[test]
fn every_command_shows_in_a_tiny_or_dense_window_far_in_and_far_out() {
    let far = "POLYGON((612345.1 6543210.1,612345.4 6543210.1,612345.4 6543210.4)) POLYGON((612345 6543210,612346 6543210,612346 6543211))";
    for (text, size, density, zoom) in [
        (
            include_str!("../data/version-1.ron"),
            vec2(1280.0, 800.0),
            1.0,
            1.0,
        ),
        (far, vec2(480.0, 360.0), 2.0, 1e30),
        (far, vec2(900.0, 500.0), 1.0, 1e-60),
    ] {
        let mut window = Window::sized(text, size, density);
        for entry in command::table().iter().filter(|entry| {
            !matches!(
                entry.command,
                Command::Quit | Command::New | Command::Example(_)
            )
        }) {
            let editor = &mut window.app().editor;
            editor.camera.zoom(point(612_345.1, 6_543_210.1), zoom);
            [Command::SelectAll, entry.command]
                .into_iter()
                .for_each(|command| editor.run(command));
            window.0.hover_at((size / 2.0).to_pos2());
            window.0.run_steps(2);
            window.0.check_accessibility();
            window.0.key_press(Key::Escape);
            window.0.step();
            window.app().editor.run(Command::Undo);
        }
    }
}

#[test]
fn tab_reaches_every_control_and_scrolls_to_it() {
    let ring: Vec<String> = (0..30).map(|n| format!("{n} {}", n * n)).collect();
    let mut window = Window::new(&format!(
        "{} POLYGON(({}))",
        "POINT(1 1)".repeat(20),
        ring.join(",")
    ));
    window.app().editor.selection.set([20]);
    window.app().editor.run(Command::Offset);
    let controls = |window: &Window, wanted: &dyn Fn(&Node) -> bool| -> BTreeSet<String> {
        let acts = |node: &Node| {
            node.accesskit_node().data().supports_action(Action::Click)
                && !node.accesskit_node().is_disabled()
        };
        let all = window
            .0
            .root()
            .children_recursive()
            .filter(|node| wanted(node) && (acts(node) || node.is_focused()));
        all.map(|node| node.accesskit_node())
            .map(|node| node.label().unwrap_or(format!("{:?}", node.role())))
            .collect()
    };
    let mut missed = controls(window.settle(), &|_| true);
    missed.extend(["Lock #1".to_owned(), "y of vertex 29".to_owned()]);
    // These are for the mouse: a point is typed instead, and lists follow the focus.
    missed.retain(|name| !["Canvas", "Raster panel", "ScrollBar"].contains(&&**name));
    for _ in 0..260 {
        window.0.key_press(Key::Tab);
        window.0.run_steps(2);
        missed = &missed - &controls(&window, &|node| node.is_focused());
    }
    assert_eq!(missed, BTreeSet::new());
}

#[test]
fn enter_applies_an_operation_after_its_controls_were_clicked() {
    let mut window = Window::new(SQUARE);
    window
        .click("Edit")
        .click("Select all")
        .key(Modifiers::COMMAND, Key::K)
        .enter("offset")
        .click("Miter");
    window
        .0
        .get_by_role_and_label(Role::Slider, "Distance")
        .click();
    let editor = &window
        .settle()
        .key(Modifiers::NONE, Key::Enter)
        .app()
        .editor;
    assert!(editor.operation.is_none());
}

#[test]
fn the_colour_picker_has_all_its_glyphs_and_names() {
    let mut window = Window::new(SQUARE);
    window
        .click_at(1.0, 1.0)
        .0
        .get_by_role(Role::ColorWell)
        .click();
    assert!(window.settle().shows("📋"));
}

#[test]
fn every_key_in_the_table_is_one_that_egui_knows() {
    let keys = command::table().iter().flat_map(|entry| entry.keys);
    assert_eq!(
        keys.map(|keys| keys.rsplit('+').next().unwrap())
            .find(|name| Key::from_name(name).is_none()),
        None
    );
}

#[test]
fn typed_text_goes_to_the_shape_that_it_was_typed_for() {
    let mut window = Window::new("POINT(1 1) POINT(2 2)");
    window
        .click("#1")
        .key(Modifiers::NONE, Key::F2)
        .0
        .event(Event::Text("well".to_owned()));
    // A tap presses and releases within one frame.
    let pos = window.settle().0.get_by_label("#2").rect().center();
    let tap = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    window
        .0
        .input_mut()
        .events
        .extend([Event::PointerMoved(pos), tap(true), tap(false)]);
    let editor = &window.settle().app().editor;
    assert_eq!(
        (&*editor.scene().label(0), editor.selection.only()),
        ("well", Some(1))
    );

    window
        .key(Modifiers::NONE, Key::F2)
        .0
        .event(Event::Text("stale".to_owned()));
    window.settle().app().editor.selection.set([]);
    window.settle().app().editor.selection.set([1]);
    assert_eq!(window.settle().app().editor.scene().label(1), "#2");
}

#[test]
fn a_typed_name_is_saved_beside_the_open_file_and_says_its_format() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.wkt"), SQUARE).unwrap();
    let mut window = Window::new(SQUARE);
    window
        .app()
        .editor
        .start_with(&[folder.path().join("a.wkt")]);
    window
        .settle()
        .key(Modifiers::COMMAND, Key::S)
        .enter("b.geojson");
    assert!(folder.path().join("b.geojson.ron").exists());
}

#[test]
fn explaining_keeps_the_pixels_and_follows_a_typed_point() {
    let mut window = Window::new(SQUARE);
    let before = window
        .hover(1.0, 1.0)
        .app()
        .editor
        .raster_options()
        .viewport;
    assert_eq!(
        window
            .key(Modifiers::NONE, Key::E)
            .app()
            .editor
            .raster_options()
            .viewport,
        before
    );
    let editor = &window
        .key(Modifiers::NONE, Key::T)
        .enter("3, 2")
        .app()
        .editor;
    assert_eq!(
        editor.explanation.as_ref().unwrap().question.at,
        point(3.0, 2.0)
    );
}

#[test]
fn undo_in_an_untouched_field_is_the_scenes() {
    let mut window = Window::new(SQUARE);
    window
        .click("#1")
        .key(Modifiers::NONE, Key::F2)
        .enter("yard")
        .key(Modifiers::NONE, Key::F2);
    assert_eq!(
        window
            .key(Modifiers::COMMAND, Key::Z)
            .app()
            .editor
            .document
            .next_redo(),
        Some("rename")
    );
    window
        .key(Modifiers::COMMAND, Key::Y)
        .click("Search shapes")
        .0
        .event(Event::Text("y".to_owned()));
    assert_eq!(
        window
            .settle()
            .key(Modifiers::COMMAND, Key::Z)
            .app()
            .editor
            .document
            .next_redo(),
        None
    );
}

#[test]
fn dragging_a_lines_row_below_a_polygons_restacks_them() {
    let mut window =
        Window::new("POLYGON((0 0,100 0,0 100,0 0)) LINESTRING(1 1,2 5,3 1,4 5,5 1,6 5,7 1)");
    let from = window.0.get_by_label("#2").rect().center();
    let to = window.0.get_by_label("#1").rect().center() + vec2(0.0, 6.0);
    window.0.drag_at(from);
    window.settle().0.hover_at(to);
    window.settle().0.drop_at(to);
    assert!(window.settle().wkt().starts_with("LINESTRING"));
}

#[test]
fn an_export_named_json_is_geojson_as_on_the_command_line() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.wkt"), SQUARE).unwrap();
    let mut window = Window::new(SQUARE);
    window
        .app()
        .editor
        .start_with(&[folder.path().join("a.wkt")]);
    window
        .settle()
        .key(Modifiers::COMMAND, Key::E)
        .enter("out.json");
    assert!(
        std::fs::read_to_string(folder.path().join("out.json"))
            .unwrap()
            .contains("FeatureCollection")
    );
}

#[test]
fn the_boolean_card_names_the_rearmost_polygon_that_takes_part() {
    let mut window = Window::new(&format!(
        "LINESTRING(0 0,9 9) {SQUARE} {SQUARE} POLYGON((1 1,2 1,2 2))"
    ));
    window.click("Lock #2").app().editor.selection.set(0..4);
    assert!(
        window
            .key(Modifiers::COMMAND, Key::K)
            .enter("difference")
            .shows("#3, at the back")
    );
}
