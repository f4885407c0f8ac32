//! Explanations, and the observer that they come through.

use polylab::editor::{Command, Tool};
use polylab::explain::Method;
use polylab::geom::clip::line::cohen_sutherland;
use polylab::geom::clip::sutherland_hodgman::sutherland_hodgman;
use polylab::geom::query::cross;
use polylab::geom::query::locate::follow_ray;
use polylab::geom::{Chain, Rect, Region, Role, point};
use polylab::raster::flood::{Connectivity, flood};
use polylab::raster::scan::ScanConverter;
use polylab::raster::{Image, Path};
use polylab::scene::{Geometry, Scene, Shape};

use crate::support::*;

#[test]
fn being_watched_changes_no_result() {
    for_seeds(100, |rng| {
        let (outline, rule) = (tangle(rng, point, 30), any_rule(rng));
        let [p, q, r, s] = [(); 4].map(|()| lattice_point(rng, point));
        let (window, ring, line) = (
            Rect::new(r, s),
            outline.chains()[0].vertices(),
            Chain::new(Role::Line, vec![p, q]),
        );
        let image = Image {
            width: 9,
            height: 9,
            pixels: (0..81).map(|_| rng.u8(..4) > 0).collect(),
        };
        macro_rules! results {
            ($observer:expr) => {{
                let (mut parts, mut spans) = (Vec::new(), Vec::new());
                cross::split(&line, Region::new(&outline, rule), &mut $observer, |part| {
                    parts.push(part)
                });
                ScanConverter::default().fill(
                    &Path::from_pieces(&outline.to_pieces()),
                    rule,
                    image.area(),
                    &mut $observer,
                    |span| spans.push(span),
                );
                let clipped = (
                    cohen_sutherland(window, p, q, &mut $observer),
                    sutherland_hodgman(ring, window, &mut $observer),
                );
                (
                    follow_ray(&outline, p, &mut $observer, |_, _, _| {}),
                    parts,
                    spans,
                    clipped,
                    flood(&image, (4, 4), Connectivity::Four, None, &mut $observer),
                )
            }};
        }
        assert_eq!(results!(()), results!(Vec::new()));
    });
}

fn captions(hand: &mut Hand, method: Method) -> Vec<String> {
    hand.editor.explanation.as_mut().unwrap().set_method(method);
    hand.editor.update();
    let step = |hand: &mut Hand| {
        let caption = hand
            .editor
            .explanation
            .as_ref()
            .unwrap()
            .present()
            .unwrap()
            .caption
            .clone();
        hand.run(Command::Nudge(1, 0));
        caption
    };
    (0..hand.editor.explanation.as_ref().unwrap().total())
        .map(|_| step(hand))
        .collect()
}

#[test]
fn the_parity_ray_says_why_each_edge_counts_or_not() {
    let mut hand = Hand::new("POLYGON((0 0,6 0,6 2,8 2,4 6,0 0))");
    assert_eq!(
        captions(hand.hover(3.0, 2.0).run(Command::Explain), Method::Parity)[2..],
        [
            "The edge (6, 0) to (6, 2) has one end at the ray's level and the other below: neither is above, so it does not count.",
            "The edge (6, 2) to (8, 2) is horizontal at the ray's level: neither end is above, so it does not count.",
            "The edge (8, 2) to (4, 6) has its lower end on the ray and its other above, so it counts; that makes 1 crossing.",
            "The edge (4, 6) to (0, 0) passes the ray's level behind the point, so it does not count.",
            "1 crossing is odd, so the point is inside.",
        ]
    );
    assert!(
        captions(hand.drag(&[(3.0, 2.0), (-3.0, 1.0)]), Method::Parity)
            .last()
            .unwrap()
            .starts_with("2 crossings is even")
    );
    assert!(
        captions(&mut hand, Method::HalfPlanes)
            .last()
            .unwrap()
            .contains("concave at (6, 2)")
    );
}

#[test]
fn every_method_runs_to_its_own_conclusion() {
    let mut hand = Hand::new(polylab::store::EXAMPLES[0].1);
    hand.run(Command::Fit)
        .tool(Tool::Cross)
        .click(-3.0, 4.0)
        .hover(12.0, 8.0)
        .run(Command::Explain);
    let endings = [
        "1 crossing is odd",
        "winding number is 1",
        "add up to 360°",
        "add up to 4",
        "declines",
        "crosses the polygon",
        "The window keeps",
        "The window keeps",
        "correct result",
        "rule has filled",
        "the region has",
        "The segment took",
        "only additions",
    ];
    for ((method, ..), ending) in Method::ALL.into_iter().zip(endings) {
        let captions = captions(&mut hand, method);
        assert!(
            captions.len() > 1 && captions.last().unwrap().contains(ending),
            "{method:?}: {captions:?}"
        );
    }
}

#[test]
fn a_large_shape_skips_by_the_index_and_keeps_a_window_of_steps() {
    let mut hand = Hand::new("");
    hand.editor.document.replace(Scene::new(
        [Shape::new(Geometry::Polygon(blob(
            &mut fastrand::Rng::with_seed(1),
            100_000,
        )))],
        Default::default(),
    ));
    let parity = captions(hand.hover(4.0, 4.1).run(Command::Explain), Method::Parity);
    assert!(
        parity.len() < 5000
            && parity
                .iter()
                .any(|caption| caption.contains("4096 edges are skipped"))
    );
    let explanation = hand.editor.explanation.as_mut().unwrap();
    explanation.set_method(Method::AngleSum);
    explanation.step = 70_000;
    let trace = hand
        .hover(0.0, 0.0)
        .editor
        .explanation
        .as_ref()
        .unwrap()
        .trace
        .fresh()
        .unwrap();
    assert!(trace.total == 100_002 && trace.step(70_000).is_some() && trace.step(60_000).is_none());
}
