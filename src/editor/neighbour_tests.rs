//! Editing a map of neighbours opens no gap and makes no overlap.

use fastrand::Rng;

use super::testing::Hand;
use super::tools::{knife, redraw, select};
use super::{Action, Command};
use crate::geom::Location::{Boundary, Inside};
use crate::geom::overlay::Operation as Boolean;
use crate::geom::overlay::boolean::combine;
use crate::geom::query::validation::validate;
use crate::geom::relate::relate;
use crate::geom::{Outline, Point, Region, point, vector};
use crate::ops::{Operation, OperationKind, Simplification};
use crate::scene::{Geometry, Scene, Shape};
use crate::testing::for_seeds;

/// What the user may do, each with its name.
type Step = (&'static str, fn(&mut Hand, &mut Rng));

const STEPS: &[Step] = &[
    ("drag", drag),
    ("insert", insert),
    ("delete", delete),
    ("cut", cut),
    ("redraw", redraw),
    ("unite", unite),
    ("simplify", simplify),
];

/// Nine four-sided cells, each about ten across.
fn map(rng: &mut Rng) -> Scene {
    let mut corner =
        |x, y| point(x as f64 * 10.0, y as f64 * 10.0) + vector(rng.f64(), rng.f64()) * 3.0;
    let corners: [[Point; 4]; 4] = std::array::from_fn(|x| std::array::from_fn(|y| corner(x, y)));

    let mut cells = Vec::new();
    for x in 0..3 {
        for y in 0..3 {
            let ring = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)].map(|(x, y)| corners[x][y]);
            cells.push(Shape::new(Geometry::Polygon(Outline::from_ring(
                ring.to_vec(),
            ))));
        }
    }
    Scene::new(cells, Default::default())
}

fn edges(hand: &Hand) -> Vec<(Point, Point)> {
    let shapes = hand.editor.scene().shapes().iter();
    shapes
        .flat_map(|shape| shape.geometry.outline().edges())
        .collect()
}

fn any_edge(hand: &Hand, rng: &mut Rng) -> (Point, Point) {
    rng.choice(edges(hand)).unwrap()
}

/// Selects nothing, or what is under a random place.
fn select_any(hand: &mut Hand, rng: &mut Rng) {
    if rng.bool() {
        hand.click(rng.f64() * 30.0, rng.f64() * 30.0);
    }
}

/// Whether a vertex may go anywhere in the triangle that it makes with two places, and cross
/// no border.
fn is_clear(hand: &Hand, corners: [Point; 3]) -> bool {
    let triangle = Shape::new(Geometry::Polygon(Outline::from_ring(corners.to_vec())));
    edges(hand).into_iter().all(|(a, b)| {
        let edge = Shape::new(Geometry::line(vec![a, b]));
        let matrix = relate(edge.figure(), triangle.figure()).matrix;
        let is_touched = !corners.contains(&a) && triangle.locate(a) == Boundary;
        a == corners[0]
            || b == corners[0]
            || (matrix.get([Inside, Inside]).is_none() && !is_touched)
    })
}

fn next_to(hand: &Hand, at: Point) -> Vec<Point> {
    let ways = edges(hand).into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
    let mut ends: Vec<Point> = ways.filter(|way| way.0 == at).map(|way| way.1).collect();
    ends.sort_by(|a, b| a.lexical(*b));
    ends.dedup();
    ends
}

fn drag(hand: &mut Hand, rng: &mut Rng) {
    let (from, _) = any_edge(hand, rng);
    let to = from + vector(rng.f64() - 0.5, rng.f64() - 0.5) * 2.0;
    hand.click(from.x, from.y);
    if hand.editor.selection().vertices().is_empty() {
        return;
    }

    // The vertex lands where it snaps, so the way there is judged afterwards.
    let before = Hand::with_scene(hand.editor.scene().clone());
    hand.drag(&[(from.x, from.y), (to.x, to.y)]);
    let Some((start, end)) = (edges(&before).into_iter().zip(edges(hand)))
        .map(|(old, new)| (old.0, new.0))
        .find(|(old, new)| old != new)
    else {
        return;
    };

    let ends = next_to(&before, start);
    let has_snapped = end.distance(to) > 0.02;
    let passes_own_edge = ends.iter().any(|&a| {
        let turn = |from: Point, b: Point| (a - from).left().dot(b - from) > 0.0;
        ends.iter()
            .any(|&b| b != a && turn(start, b) != turn(end, b) && (a - start).dot(b - start) > 0.0)
    });
    let is_on_edge = edges(&before).len() != edges(hand).len();
    if has_snapped
        || is_on_edge
        || passes_own_edge
        || !ends
            .iter()
            .all(|&fixed| is_clear(&before, [start, end, fixed]))
    {
        hand.run(Command::Undo);
    }
}

fn insert(hand: &mut Hand, rng: &mut Rng) {
    let (a, b) = any_edge(hand, rng);
    let at = a.lerp(b, 0.2 + rng.f64() * 0.6);
    hand.click(at.x, at.y).double_click(at.x, at.y);
}

fn delete(hand: &mut Hand, rng: &mut Rng) {
    let (at, _) = any_edge(hand, rng);
    hand.click(at.x, at.y);
    let Some((&shape, ids)) = hand.editor.selection().vertices().first_key_value() else {
        return;
    };

    let at = hand.editor.scene()[shape].geometry.outline().vertex(ids[0]);
    if let [a, b] = next_to(hand, at)[..]
        && !is_clear(hand, [at, a, b])
    {
        return;
    }
    hand.run(Command::Delete);
}

fn cut(hand: &mut Hand, rng: &mut Rng) {
    select_any(hand, rng);
    let line = [(); 3].map(|()| (rng.f64() * 40.0 - 4.0, rng.f64() * 40.0 - 4.0));
    hand.tool(knife::TOOL).clicks(&line).run(Command::Confirm);
}

/// Draws a bend from an inner border back to it.
fn redraw(hand: &mut Hand, rng: &mut Rng) {
    let (a, b) = any_edge(hand, rng);
    let bend = a.lerp(b, 0.5) + (b - a).left() * (rng.f64() - 0.5) * 0.6;
    let shapes = hand.editor.scene().shapes();
    if !edges(hand).contains(&(b, a)) || shapes.iter().all(|shape| shape.locate(bend) != Inside) {
        return;
    }

    if rng.bool() {
        hand.click(bend.x, bend.y);
    }
    let line = [a.lerp(b, 0.2), bend, a.lerp(b, 0.8)].map(|at| (at.x, at.y));
    hand.tool(redraw::TOOL).clicks(&line).run(Command::Confirm);
}

fn unite(hand: &mut Hand, rng: &mut Rng) {
    let (a, b) = any_edge(hand, rng);
    hand.keys.shift = true;
    for across in [-0.5, 0.5] {
        let at = a.lerp(b, 0.5) + (b - a).left() * (across / a.distance(b));
        hand.click(at.x, at.y);
    }
    hand.keys.shift = false;
    hand.run(Command::Preview(OperationKind::Combine(Boolean::Union)))
        .run(Command::Confirm);
}

fn simplify(hand: &mut Hand, rng: &mut Rng) {
    let operation = Operation::Simplify(Simplification::within(rng.f64() * 5.0));
    hand.click(rng.f64() * 30.0, rng.f64() * 30.0)
        .run(Command::Preview(OperationKind::Simplify))
        .act(Action::SetOperation(operation))
        .run(Command::Confirm);
}

/// What is wrong with a map that should be one piece with no hole.
fn fault(scene: &Scene) -> Option<&'static str> {
    let shapes = scene.shapes();
    for (number, shape) in shapes.iter().enumerate() {
        if !validate(shape.geometry.outline()).is_valid() {
            return Some("an invalid polygon");
        }
        for other in &shapes[..number] {
            let matrix = relate(shape.figure(), other.figure()).matrix;
            if matrix.get([Inside, Inside]).is_some() {
                return Some("an overlap");
            }
        }
    }

    let regions: Vec<Region> = shapes.iter().filter_map(|shape| shape.region()).collect();
    let union = combine(Boolean::Union, &regions, &[]);
    let has_gap = union.lost_sliver || Outline::from_pieces(union.pieces).chains().len() != 1;
    has_gap.then_some("a gap")
}

#[test]
fn no_sequence_of_edits_opens_a_gap_or_makes_an_overlap() {
    for_seeds(200, |rng| {
        let mut hand = Hand::with_scene(map(rng));
        let start = hand.wkt();
        for _ in 0..20 {
            let before = hand.wkt();
            let (name, step) = rng.choice(STEPS).unwrap();
            step(&mut hand, rng);
            hand.run(Command::Cancel)
                .tool(select::TOOL)
                .click(-50.0, -50.0);

            let fault = fault(hand.editor.scene());
            assert_eq!(fault, None, "{name} of\n{before}\ngave\n{}", hand.wkt());
        }
        assert_ne!(hand.wkt(), start);
    });
}

#[test]
fn a_vertex_where_borders_meet_is_not_deleted() {
    let mut hand = Hand::new(
        "POLYGON((0 0,4 0,5 2,4 4,0 4)) POLYGON((4 0,8 0,8 2,5 2)) POLYGON((5 2,8 2,8 4,4 4))",
    );
    let before = hand.wkt();
    hand.click(5.0, 2.0).run(Command::Delete);
    assert_eq!(hand.wkt(), before);
    assert!(hand.message().contains("where borders meet"));
}

#[test]
fn a_vertex_on_a_neighbour_s_edge_is_shared() {
    const BRICKS: &str = "POLYGON((0 0,4 0,4 4,0 4)) POLYGON((4 0,8 0,8 2,4 2)) \
        POLYGON((4 2,8 2,8 4,4 4)) POLYGON((0 4,8 4,8 6,0 6))";
    for (x, y) in [(4.0, 2.0), (4.0, 4.0), (4.0, 0.0)] {
        let mut hand = Hand::new(BRICKS);
        let before = hand.wkt();
        let to = point(x + 0.5, y + 0.5);
        hand.click(x, y)
            .drag(&[(x, y), (x + 0.3, y + 0.3), (to.x, to.y)]);
        assert_eq!(fault(hand.editor.scene()), None, "{}", hand.wkt());

        let (&shape, ids) = hand
            .editor
            .selection()
            .vertices()
            .first_key_value()
            .unwrap();
        assert_eq!(
            hand.editor.scene()[shape].geometry.outline().vertex(ids[0]),
            to
        );
        assert_eq!(hand.run(Command::Undo).wkt(), before);
    }
}
