//! The tools and commands, through the editor's input.

use polylab::editor::handles::Target;
use polylab::editor::operation::Recipe;
use polylab::editor::{Command, Flag, Request, Tool, command};
use polylab::geom::boolean::Operation;
use polylab::geom::{Outline, Vector, point, vector};
use polylab::scene::{Geometry, Scene, Shape};

use crate::support::*;

const SQUARE: &str = "POLYGON((0 0,4 0,4 4,0 4,0 0))";
const TRIANGLE: [(f64, f64); 3] = [(0.0, 0.0), (4.0, 0.0), (4.0, 4.0)];

#[test]
fn every_way_of_finishing_leaves_no_repeated_vertex() {
    let endings: [fn(&mut Hand); 4] = [
        |hand| _ = hand.run(Command::Confirm),
        |hand| _ = hand.press(4.0, 4.01, true).release(4.0, 4.01),
        |hand| _ = hand.click(0.05, 0.0),
        |hand| assert!(!hand.editor.secondary_clicked(hand.keys)),
    ];
    for end in endings {
        let mut hand = Hand::new("");
        end(hand
            .tool(Tool::Polygon)
            .clicks(&TRIANGLE)
            .click(4.0, 4.0)
            .click(9.0, 9.0)
            .run(Command::Back));
        assert_eq!(hand.wkt(), "POLYGON((0 0,4 0,4 4,0 0))");
        assert_eq!(hand.run(Command::Undo).wkt(), "");
    }
    assert_eq!(
        Hand::new("")
            .tool(Tool::Polygon)
            .clicks(&TRIANGLE)
            .run(Command::Cancel)
            .run(Command::Confirm)
            .wkt(),
        ""
    );
}

#[test]
fn the_other_drawing_tools_make_their_shapes() {
    let mut hand = Hand::new("");
    hand.tool(Tool::Rectangle)
        .drag(&[(0.0, 0.0), (4.0, 4.0)])
        .tool(Tool::Hole)
        .clicks(&[(1.0, 1.0), (2.0, 1.0), (2.0, 2.0)])
        .run(Command::Confirm);
    hand.tool(Tool::Point)
        .click(7.0, 7.0)
        .tool(Tool::Line)
        .drag(&[(5.0, 0.0), (6.0, 0.001), (7.0, 0.0), (7.0, 3.0)])
        .click(9.0, 0.0);
    hand.keys.shift = true;
    hand.click(11.0, 2.1).run(Command::Confirm);
    assert_eq!(
        hand.wkt(),
        "POLYGON((0 0,4 0,4 4,0 4,0 0),(1 1,2 2,2 1,1 1))\nPOINT(7 7)\nLINESTRING(5 0,7 0,7 3)\nLINESTRING(9 0,11.05 2.05)"
    );
    hand.keys.shift = false;
    hand.tool(Tool::Circle).clicks(&[(20.0, 0.0), (23.0, 4.0)]);
    assert_eq!(
        hand.editor.scene().shapes()[4].geometry.bounds().size(),
        vector(10.0, 10.0)
    );
}

#[test]
fn the_readout_gives_the_verdict_first() {
    let mut hand = Hand::new(SQUARE);
    assert!(
        hand.hover(1.0, 2.0)
            .readout()
            .starts_with("inside #1\n1 crossing, winding 1\ninside by 1\n")
    );
    assert!(
        hand.hover(-2.0, 4.0)
            .readout()
            .starts_with("outside nearest: #1\n0 crossings, winding 0\noutside by 2\n")
    );
    assert!(
        hand.hover(2.0, 0.015)
            .readout()
            .contains("landed on an edge of #1")
    );
    let mut hand = Hand::new("POLYGON((0 0,1 3,-2 3,0 0))");
    assert!(
        hand.hover(0.1, 0.31).readout().starts_with("boundary")
            && hand.readout().contains("off it in f64")
    );
    hand.editor.ask_at(point(0.1, 0.3));
    assert!(
        hand.run(Command::CopyReadout)
            .readout()
            .contains("outside by 8.78e-18")
    );
    assert!(
        Hand::new("")
            .tool(Tool::Polygon)
            .clicks(&TRIANGLE)
            .hover(3.0, 1.0)
            .readout()
            .starts_with("inside the new polygon")
    );
}

#[test]
fn the_probes_answer_and_keep_what_they_show() {
    let mut hand = Hand::new("POLYGON((0 0,9 0,9 8,6 8,6 3,3 3,3 8,0 8,0 0)) LINESTRING(5 -1,5 9)");
    assert!(
        hand.tool(Tool::Cross)
            .click(-1.0, 6.0)
            .hover(7.0, 6.0)
            .readout()
            .starts_with(
                "cuts crosses 1 polygon\n#1: cuts, 4 inside\n3 splits, meets other lines at 1 point"
            )
    );
    assert!(
        hand.tool(Tool::Clip)
            .drag(&[(-1.0, 5.0), (10.0, 10.0)])
            .readout()
            .starts_with("3 pieces in the clip window\narea 18, lines 4")
    );
    assert_eq!(hand.run(Command::Confirm).selected(), [2, 3]);
    assert!(
        hand.run(Command::Undo)
            .click(0.0, 0.0)
            .editor
            .scene()
            .settings
            .window
            .is_none()
    );
    let mut hand = Hand::new(SQUARE);
    hand.click(2.0, 2.0)
        .tool(Tool::Clip)
        .editor
        .clip
        .uses_selection = true;
    assert!(
        hand.hover(5.0, 5.0)
            .readout()
            .starts_with("1 piece in the clip window\narea 1\n")
    );
    assert!(
        hand.tool(Tool::Rays)
            .hover(1.0, 1.0)
            .readout()
            .starts_with("0 free of 24 directions")
    );
    assert_eq!(
        hand.run(Command::Confirm).editor.scene().shapes()[1].area(),
        16.0
    );
    assert!(
        hand.tool(Tool::Bucket)
            .hover(2.0, 2.0)
            .readout()
            .contains("would be filled")
    );
    assert_eq!(
        hand.click(2.0, 2.0).editor.scene().settings.seeds[0].at,
        point(2.0, 2.0)
    );
}

#[test]
fn selecting_by_click_box_and_lasso() {
    let mut hand = Hand::new(&format!(
        "{SQUARE} POLYGON((1 1,3 1,3 3,1 1)) POLYGON((6 0,9 0,9 3,6 0))"
    ));
    assert_eq!(hand.click(2.5, 1.5).selected(), [1]);
    hand.keys.alt = true;
    assert_eq!(hand.click(2.5, 1.5).selected(), [0]);
    (hand.keys.alt, hand.keys.shift) = (false, true);
    assert_eq!(hand.click(8.0, 1.0).selected(), [0, 2]);
    hand.keys.shift = false;
    assert_eq!(
        hand.click(20.0, 20.0)
            .drag(&[(-1.0, -1.0), (5.0, 5.0)])
            .selected(),
        [0, 1]
    );
    assert_eq!(
        hand.drag(&[(5.0, 5.0), (3.5, -1.0)])
            .editor
            .selection
            .vertex_count(),
        2
    );
    assert_eq!(
        hand.tool(Tool::Lasso)
            .drag(&[(5.0, -1.0), (12.0, -1.0), (10.0, 6.0)])
            .selected(),
        [2]
    );
}

#[test]
fn a_click_in_a_small_shape_takes_it_before_a_neighbours_vertex() {
    let mut hand = Hand::new("POLYGON((0 0,4 0,4 4)) POLYGON((4 0,4.1 0,4.1 0.1,4 0.1))");
    assert_eq!(hand.click(4.05, 0.05).selected(), [1]);
}

#[test]
fn only_the_ends_of_a_tight_corner_have_handles() {
    let mut hand = Hand::new("POLYGON((0 0,4 0,4.02 0.01,4.03 0.03,4.04 0.06,4 4))");
    let editor = &hand.run(Command::SelectAll).editor;
    let handles = editor.handles(editor.scene().bounds(), 0.01);
    assert_eq!(
        handles
            .iter()
            .filter(|handle| matches!(handle.target, Target::Vertex(..)))
            .count(),
        4
    );
}

#[test]
fn vertices_are_dragged_inserted_nudged_and_deleted_a_step_at_a_time() {
    let mut hand = Hand::new(SQUARE);
    let mut states = vec![hand.wkt()];
    let mut expect = |hand: &mut Hand, ring: &str| {
        assert_eq!(hand.wkt(), format!("POLYGON(({ring}))"));
        states.push(hand.wkt());
    };
    expect(
        hand.drag(&[(4.0, 4.0), (5.0, 5.0), (6.0, 5.0)]),
        "0 0,4 0,6 5,0 4,0 0",
    );
    expect(
        hand.drag(&[(2.0, 0.0), (2.0, -1.0)]),
        "0 0,2 -1,4 0,6 5,0 4,0 0",
    );
    expect(
        hand.press(0.02, 1.0, true).release(0.02, 1.0),
        "0 0,2 -1,4 0,6 5,0 4,0 1,0 0",
    );
    expect(
        hand.run(Command::Nudge(-10, 0)),
        "0 0,2 -1,4 0,6 5,0 4,-1 1,0 0",
    );
    expect(hand.run(Command::Delete), "0 0,2 -1,4 0,6 5,0 4,0 0");
    expect(
        hand.drag(&[(2.0, 2.0), (3.0, 2.0)]),
        "1 0,3 -1,5 0,7 5,1 4,1 0",
    );
    expect(hand.run(Command::Reverse), "1 0,1 4,7 5,5 0,3 -1,1 0");
    assert_eq!(
        &hand
            .press(1.0, 4.0, false)
            .hover(9.0, 9.0)
            .run(Command::Cancel)
            .release(9.0, 9.0)
            .wkt(),
        states.last().unwrap()
    );
    states
        .iter()
        .rev()
        .skip(1)
        .for_each(|state| assert_eq!(&hand.run(Command::Undo).wkt(), state));
    states
        .iter()
        .skip(1)
        .for_each(|state| assert_eq!(&hand.run(Command::Redo).wkt(), state));
}

#[test]
fn handles_and_typed_values_transform() {
    let mut hand = Hand::new("POLYGON((0 0,4 0,4 2,0 0))");
    assert_eq!(
        hand.click(3.0, 0.5)
            .drag(&[(4.16, 2.16), (8.16, 2.16)])
            .wkt(),
        "POLYGON((0 0,8 0,8 2,0 0))"
    );
    assert_eq!(
        hand.drag(&[(4.0, 2.38), (0.0, 1.0)]).wkt(),
        "POLYGON((5 -3,5 5,3 5,5 -3))"
    );
    assert_eq!(
        hand.run(Command::MirrorX)
            .run(Command::OriginAtSelection)
            .wkt(),
        "POLYGON((-1 -4,-1 4,1 4,-1 -4))"
    );
    hand.run(Command::Transform)
        .editor
        .operation
        .as_mut()
        .unwrap()
        .recipe = Recipe::Transform {
        by: vector(10.0, 0.0),
        degrees: 180.0,
        scale: vector(2.0, 1.0),
    };
    assert_eq!(
        hand.run(Command::Confirm).wkt(),
        "POLYGON((12 4,12 -4,8 -4,12 4))"
    );
    assert_eq!(
        hand.run(Command::Duplicate).run(Command::ToBack).selected(),
        [0]
    );
}

#[test]
fn snaps_copy_bits_and_joined_neighbours_leave_no_gap() {
    let mut hand = Hand::new(
        "POLYGON((0.1 0.30000000000000004,4 0,4 4)) LINESTRING(6 0,8 2) LINESTRING(6 1.5,9 1.5)",
    );
    let mut snapped = |x, y| {
        hand.tool(Tool::Point)
            .hover(x, y)
            .editor
            .cursor
            .map(|spot| (spot.at.x, spot.at.y, spot.kind.map(|kind| kind.words())))
    };
    assert_eq!(
        snapped(0.13, 0.33),
        Some((0.1, 0.30000000000000004, Some("a vertex")))
    );
    assert_eq!(snapped(4.04, 2.03), Some((4.0, 2.0, Some("a midpoint"))));
    assert_eq!(snapped(4.04, 3.0), Some((4.0, 3.0, Some("an edge"))));
    assert_eq!(snapped(7.53, 1.52), Some((7.5, 1.5, Some("a crossing"))));
    hand.keys.ctrl = true;
    assert_eq!(hand.hover(4.04, 3.0).editor.cursor.unwrap().kind, None);
    hand.keys.ctrl = false;
    assert_eq!(
        hand.run(Command::Toggle(Flag::SnapPixels))
            .hover(20.3, 7.8)
            .editor
            .cursor
            .unwrap()
            .at,
        point(20.0, 8.0)
    );
    let mut hand = Hand::new(SQUARE);
    hand.run(Command::Toggle(Flag::KeepJoined))
        .tool(Tool::Polygon)
        .clicks(&[(4.02, 0.02), (8.0, 0.0), (4.03, 3.0)])
        .run(Command::Confirm);
    hand.tool(Tool::Select).drag(&[(4.0, 3.0), (5.0, 3.0)]);
    assert_eq!(
        hand.wkt(),
        "POLYGON((0 0,4 0,5 3,4 4,0 4,0 0))\nPOLYGON((4 0,8 0,5 3,4 0))"
    );
}

#[test]
fn an_operation_changes_nothing_until_it_is_applied() {
    let mut hand = Hand::new(&format!("{SQUARE} POLYGON((1 1,2 1,2 2,1 2,1 1))"));
    assert!(
        hand.run(Command::Combine(Operation::Difference))
            .message()
            .starts_with("Select two")
    );
    let before = hand.wkt();
    hand.run(Command::SelectAll)
        .run(Command::Combine(Operation::Difference));
    assert_eq!(
        (
            hand.editor
                .operation
                .as_ref()
                .unwrap()
                .preview
                .fresh()
                .unwrap()
                .after
                .area,
            hand.wkt()
        ),
        (15.0, before.clone())
    );
    assert_eq!(
        hand.run(Command::Confirm).editor.scene().shapes()[0]
            .geometry
            .outline()
            .chains()
            .len(),
        2
    );
    assert_eq!(
        hand.run(Command::Split)
            .run(Command::Confirm)
            .selected()
            .len(),
        4
    );
    assert_eq!(hand.run(Command::Undo).run(Command::Undo).wkt(), before);
}

#[test]
fn problems_follow_a_drag_and_can_be_zoomed_to() {
    let mut hand = Hand::new(SQUARE);
    let problems = |hand: &Hand| hand.editor.live.problems.fresh().unwrap().listed.clone();
    assert_eq!(
        problems(hand.press(4.0, 4.0, false).hover(-4.0, 4.0)).len(),
        1
    );
    let (shape, problem) = problems(hand.release(-4.0, 4.0))[0];
    hand.editor.show_problem(shape, &problem);
    assert_eq!(
        (
            hand.editor.camera.view().centre(),
            hand.editor.selection.vertex_count()
        ),
        (point(0.0, 2.0), 1)
    );
}

#[test]
fn a_copy_pastes_whole_into_another_window() {
    let copied = |hand: &mut Hand| match hand
        .run(Command::SelectAll)
        .run(Command::Copy)
        .editor
        .requests
        .pop()
    {
        Some(Request::Copy(text)) => text,
        other => panic!("{other:?}"),
    };
    assert_eq!(copied(&mut Hand::new(SQUARE)).trim(), SQUARE);
    let (mut first, mut second) = (
        Hand::new(include_str!("../../scenes/pentagram.ron")),
        Hand::new(SQUARE),
    );
    second.editor.paste(copied(&mut first));
    assert_eq!(
        &second.hover(0.0, 0.0).editor.scene().shapes()[1..],
        first.editor.scene().shapes()
    );
    second.editor.paste("POLYGON((0 0,\n1 x".to_owned());
    assert!(
        second.hover(1.0, 0.0).message().contains("line 2")
            && second.editor.scene().shapes().len() == 3
    );
}

#[test]
fn a_thousand_drags_on_a_million_vertices_keep_little_history() {
    let ring = (0..1_000_000)
        .map(|n| point(0.0, 0.0) + Vector::at_degrees(f64::from(n) * 3.6e-4) * 1e5)
        .collect();
    let mut editor = Hand::new("").editor;
    editor.document.replace(Scene::new(
        [Shape::new(Geometry::Polygon(Outline::from_ring(ring)))],
        Default::default(),
    ));
    for step in 0..1000 {
        let at = |step: i32| polylab::editor::Pointer::new(point(1e5 + f64::from(step), 0.0), 0.01);
        editor.pointer_pressed(at(step), false);
        editor.pointer_released(at(step + 1));
    }
    assert_eq!(editor.scene().bounds().max.x, 101_000.0);
    assert!(editor.document.history_bytes() < 1 << 20);
}

#[test]
fn no_two_commands_share_a_key() {
    let mut keys: Vec<&str> = command::table()
        .iter()
        .flat_map(|entry| entry.keys)
        .copied()
        .collect();
    keys.sort_unstable();
    assert_eq!(keys.windows(2).find(|pair| pair[0] == pair[1]), None);
}

#[test]
fn a_move_adds_decimals_as_written_and_other_numbers_as_they_are() {
    let moved = |x, by| {
        polylab::geom::Transform::Move(polylab::geom::vector(by, 0.0)).mapping()(point(x, 1e-9))
    };
    assert_eq!(
        [moved(0.1, 0.2), moved(5.02, 0.02)],
        [point(0.3, 1e-9), point(5.04, 1e-9)]
    );
    assert_eq!(
        [moved(1.0 / 3.0, 0.2).x, moved(1e30, 0.2).x],
        [1.0 / 3.0 + 0.2, 1e30]
    );
}

#[test]
fn the_cursor_lets_go_of_a_vertex_that_a_key_removes() {
    let mut hand = Hand::new("POLYGON((0 0,4 0,4 4,0 0))");
    assert!(
        hand.run(Command::SelectAll)
            .hover(4.0, 4.0)
            .editor
            .landing()
            .is_some()
    );
    assert_eq!(hand.run(Command::Delete).editor.landing(), None);
}

#[test]
fn a_vertex_on_a_vast_edge_joins_nothing_that_is_merely_near() {
    use polylab::editor::{edits, snap::Spot};
    let scene = scene("LINESTRING(-1e40 -1e40,1e40 1e40) POINT(5 1) POLYGON((3 0,9 0,9 2,3 0))");
    let spot = Spot {
        shape: Some(0),
        off_by: 1e20,
        ..Spot::free(point(0.0, 0.0))
    };
    assert_eq!(edits::join_neighbours(&scene, &[spot], |_| false).len(), 1);
}

#[test]
fn enter_applies_only_the_preview_that_it_was_pressed_for() {
    let mut hand = Hand::new(&format!("{SQUARE} POLYGON((6 0,9 0,9 3,6 0))"));
    let before = hand.wkt();
    hand.click(2.0, 2.0)
        .run(Command::Offset)
        .press(8.0, 1.0, false)
        .run(Command::Confirm)
        .release(8.0, 1.0);
    assert_eq!(hand.wkt(), before);
}

#[test]
fn a_transforms_preview_follows_the_switch_that_joins_neighbours() {
    let mut hand = Hand::new("POLYGON((0 0,4 0,4 4,0 0)) POLYGON((4 4,8 4,8 8,4 4))");
    hand.click(4.0, 4.0)
        .run(Command::Transform)
        .editor
        .operation
        .as_mut()
        .unwrap()
        .recipe = Recipe::Transform {
        by: vector(0.0, 1.0),
        degrees: 0.0,
        scale: vector(1.0, 1.0),
    };
    hand.hover(0.0, 9.0)
        .run(Command::Toggle(Flag::KeepJoined))
        .run(Command::Confirm);
    assert_eq!(
        hand.wkt(),
        "POLYGON((0 0,4 0,4 5,0 0))\nPOLYGON((4 5,8 4,8 8,4 5))"
    );
}
