//! The readout, the problems and the explanations.

use eframe::egui::Key;
use egui_kittest::kittest::Queryable;
use polylab::geom::{Location, point};

use super::{SQUARE, Window};

#[test]
fn hovering_answers_without_redrawing() {
    let mut window = Window::new(SQUARE);
    let redraws = window.app().canvas_redraws();
    for (x, verdict) in [(1.0, "INSIDE"), (-0.2, "OUTSIDE"), (0.0, "BOUNDARY")] {
        window.hover(x, 1.0);
        assert!(window.shows(verdict), "{verdict}");
    }
    assert_eq!(window.app().canvas_redraws(), redraws);
}

#[test]
fn an_idle_window_rests() {
    let mut window = Window::new(SQUARE);
    window.click_at(1.0, 1.0);
    assert!(window.harness.try_run().is_ok());
}

#[test]
fn a_typed_point_is_answered() {
    let mut window = Window::new(SQUARE);
    window.key(Key::T);
    window.enter("4.25, 1");
    assert!(window.shows("outside by 0.25"));
}

#[test]
fn a_fault_is_zoomed_to_and_fixed_by_typing() {
    let mut window = Window::new("POLYGON((0 0,10 0,10 10,4 10,6 12,5 9,0 10,0 0))");
    let problem = window.harness.get_by_label_contains("Error: edges cross");
    problem.click();
    window.settle();
    window.click("y of vertex 5");
    window.enter("13.000000000000002");

    let fixed = "POLYGON((0 0,10 0,10 10,4 10,6 12,5 13.000000000000002,0 10,0 0))";
    assert_eq!(window.wkt(), fixed);
    assert!(!window.shows("edges cross"));
}

#[test]
fn an_overlap_is_listed_and_given_to_a_neighbour() {
    let mut window = Window::new("POLYGON((0 0,5 0,5 4,0 4,0 0)) POLYGON((4 0,8 0,8 4,4 4,4 0))");
    window.click("Gaps and overlaps");
    let overlap = window.harness.get_by_label_contains("overlap, area 4");
    overlap.click();
    window.settle();

    window
        .harness
        .get_by_label("Give it to #2")
        .click_accesskit();
    window.settle();
    assert!(window.shows("none found"));
}

#[test]
fn explaining_keeps_the_pixels() {
    let mut window = Window::new(SQUARE);
    window.hover(1.0, 1.0);
    let before = window.editor().raster_options().viewport;
    window.key(Key::E);
    assert_eq!(window.editor().raster_options().viewport, before);
}

#[test]
fn an_explanation_follows_a_typed_point() {
    let mut window = Window::new(SQUARE);
    window.hover(1.0, 1.0);
    window.key(Key::E);
    window.key(Key::T);
    window.enter("3, 2");

    let explanation = window.editor().workspace().explanation.as_ref().unwrap();
    assert_eq!(explanation.question.at, point(3.0, 2.0));
}

#[test]
fn a_relation_is_shown_lit_and_gone_to() {
    let mut window =
        Window::new("POLYGON((0 0,10 0,10 3,0 1,0 0)) POLYGON((0 1,3 1.6,10 3,10 8,0 8,0 1))");
    window.select(&[0, 1]);
    assert!(window.shows("TOUCHES"));

    let cell = "The boundary of #1 and the boundary of #2 share points";
    window.harness.get_by_label(cell).hover();
    window.settle();
    let lit = window.editor().live().relations.lit;
    assert_eq!(lit, Some([Location::Boundary; 2]));

    let gap = window.harness.get_by_label_contains("gap of 8.7e-17");
    gap.click();
    window.settle();
    let centre = window.editor().camera().view().centre();
    assert!(centre.distance(point(3.0, 1.6)) < 1e-9);
    assert!(window.shows("outside #1 by 8.7e-17"));
    assert_eq!(window.editor().live().relations.lit, None);
}
