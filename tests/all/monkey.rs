//! Random input across all tools. `POLYLAB_MONKEY_RUNS` sets how many runs of 500 events there are.

use fastrand::Rng;
use polylab::editor::{Command, Pointer, command};
use polylab::formats::Format;
use polylab::geom::locate::wind;
use polylab::geom::{Point, point};
use polylab::scene::Scene;

use crate::questions::plain_loop;
use crate::support::*;

const PASTED: [&str; 6] = [
    "POLYGON((0 0,6 6,6 -3,0 3,0 0))",
    "MULTIPOLYGON(((0 0,9 0,9 9,0 9),(1 1,2 1,1 2)),((3 3,3 3)))",
    "MULTIPOINT(1 1,2 2) LINESTRING(5 5) MULTILINESTRING((0 0,9 9,9 9),(4 0,4 9))",
    "POLYGON((612345.1 6543210.1,612345.4 6543210.1,612345.4 6543210.4))",
    "LINESTRING(-1e40 1e-30,1e40 1e40)",
    "not geometry",
];

fn act(hand: &mut Hand, rng: &mut Rng) {
    let editor = &mut hand.editor;
    let (view, shapes) = (editor.camera.view(), editor.scene().shapes());
    let vertex = rng
        .choice(shapes)
        .and_then(|shape| rng.choice(shape.geometry.outline().chains()))
        .and_then(|chain| rng.choice(chain.points()));
    let anywhere = point(
        view.min.x + rng.f64() * view.size().x,
        view.min.y + rng.f64() * view.size().y,
    );
    let at = vertex.filter(|_| rng.bool()).map_or(anywhere, |&vertex| {
        vertex.lerp(anywhere, [0.0, 0.001, 0.1][rng.usize(..3)])
    });
    let [shift, ctrl, alt] = [(); 3].map(|()| rng.u8(..8) == 0);
    let pointer = Pointer {
        shift,
        ctrl,
        alt,
        ..Pointer::new(at, editor.camera.unit())
    };
    let replaces_the_scene =
        |command| matches!(command, Command::New | Command::Example(_) | Command::Quit);
    match (
        rng.u8(..100),
        command::table()[rng.usize(..command::table().len())].command,
    ) {
        // Repeated duplicating and splitting would otherwise grow the scene without end.
        _ if editor.scene().vertex_count() > 3000 || shapes.len() > 60 => editor.run(Command::Undo),
        (0..25, _) => editor.pointer_moved(pointer),
        (25..55, _) if editor.is_pressed() => editor.pointer_released(pointer),
        (25..55, _) => editor.pointer_pressed(pointer, rng.u8(..6) == 0),
        (55..57, _) => _ = editor.secondary_clicked(pointer),
        (57..59, _) => editor
            .camera
            .zoom(at, [0.3, 3.0, 1e-9, 1e9][rng.usize(..4)]),
        (59..61, _) => editor.paste(PASTED[rng.usize(..PASTED.len())].to_owned()),
        (61..72, _) => editor.run(
            [
                Command::Undo,
                Command::Redo,
                Command::Confirm,
                Command::Confirm,
                Command::Fit,
                Command::Cancel,
            ][rng.usize(..6)],
        ),
        (_, command) if !replaces_the_scene(command) => editor.run(command),
        _ => {}
    }
    editor.files.prompt = None;
    editor.requests.clear();
    editor.update();
    check(editor.scene(), at);
    assert!(!editor.readout_text().contains("NaN") && !editor.hint().is_empty());
    assert!(
        editor
            .handles(view, pointer.unit)
            .iter()
            .all(|handle| handle.at.x.is_finite() && handle.at.y.is_finite())
    );
    assert!(!editor.live.problems.is_behind() || editor.is_pressed());
}

fn check(scene: &Scene, p: Point) {
    let plainly_near: Vec<usize> = (0..scene.shapes().len())
        .filter(|&number| scene.shapes()[number].reach().contains(p))
        .collect();
    assert_eq!(scene.index().find(|reach| reach.contains(p)), plainly_near);
    for shape in scene.shapes() {
        assert!(
            !shape.geometry.is_empty()
                && shape
                    .geometry
                    .outline()
                    .vertices()
                    .all(|(_, vertex)| vertex.in_range())
        );
        if let Some(region) = shape.region() {
            let counter = wind(region.outline, p);
            assert_eq!(
                (!counter.on_boundary).then_some(counter.winding),
                plain_loop(region.outline, p)
            );
        }
    }
}

#[test]
fn nothing_breaks_and_undo_restores_the_start() {
    let runs = std::env::var("POLYLAB_MONKEY_RUNS").map_or(24, |runs| runs.parse().unwrap());
    for_seeds(runs, |rng| {
        let mut hand =
            Hand::new(polylab::store::EXAMPLES[rng.usize(..polylab::store::EXAMPLES.len())].1);
        let text = |hand: &Hand| written(hand.editor.scene(), Format::Ron);
        let start = text(hand.run(Command::Fit));
        (0..500).for_each(|_| act(&mut hand, rng));
        (0..4).for_each(|_| _ = hand.run(Command::Cancel));
        let (end, mut steps) = (text(&hand), 0);
        assert_eq!(&scene(&end), hand.editor.scene());
        while hand.editor.document.next_undo().is_some() {
            hand.editor.run(Command::Undo);
            steps += 1;
        }
        assert_eq!(text(&hand), start);
        (0..steps).for_each(|_| hand.editor.run(Command::Redo));
        assert_eq!(text(&hand), end);
    });
}
