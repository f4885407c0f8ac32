//! Passing the vertices that an operation puts on a shared border to the border's other owners.
//!
//! A crossing is rounded, so it bends its edge by a hair. Unless every owner of that edge bends
//! alike, a gap or an overlap opens.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::outcome::Outcome;
use super::vertices::{Joint, join_edges};
use crate::geom::cancel::checkpoint;
use crate::geom::exact::predicates::{Side, side};
use crate::geom::{Point, Rect, VertexId};
use crate::scene::{Edit, Scene, Shape, ShapeId};

/// An edge of one of a scene's shapes.
type Edge = (ShapeId, VertexId);

/// The ends of an edge.
type Segment = (Point, Point);

/// Some edges, each with the points that lie within it.
type Splits = BTreeMap<Edge, Vec<Point>>;

impl Outcome {
    /// Adds the edits that give each new vertex on a shared border to all of that border's owners.
    /// The new shapes were made from `sources`. `boxes` get no vertex, unless they are replaced.
    pub(super) fn join(&mut self, scene: &Scene, sources: &[ShapeId], boxes: &[ShapeId]) {
        if scene.shapes().len() < 2 {
            return;
        }
        let points = self.shapes.iter().flat_map(|shape| vertices_of(shape));
        let mut splits = splits(scene, sources, points);
        splits.retain(|&edge, _| !edges_along(scene, edge).is_empty());
        if splits.is_empty() {
            return;
        }

        let mut after = scene.clone();
        for edit in &self.edits {
            after.apply(edit.clone());
        }
        let is_box = |id| boxes.contains(&id) && !self.replaced.contains(&id);
        for edit in insertions(&after, &joints(scene, splits), is_box) {
            after.apply(edit.clone());
            self.edits.push(edit);
        }

        let joined = self.ids.iter().filter_map(|&id| after.get(id));
        self.shapes = joined.map(Arc::clone).collect();
    }
}

/// Makes a vertex of each point that lies within an edge of the `owners`, in all who have that edge
/// but `boxes`.
pub(super) fn insert_points(
    scene: &mut Scene,
    owners: &[ShapeId],
    points: Vec<Point>,
    boxes: &[ShapeId],
) {
    let joints = joints(scene, splits(scene, owners, points));
    for edit in insertions(scene, &joints, |id| boxes.contains(&id)) {
        scene.apply(edit);
    }
}

/// The edits that let some places move and tear no border: each edge through one of them gets the
/// vertices that its neighbours have exactly on it. `boxes` get none.
pub fn share_junctions(scene: &Scene, places: &[Point], boxes: &[ShapeId]) -> Vec<Edit> {
    let is_on = |at, a, b| Rect::new(a, b).contains(at) && side(a, b, at) == Side::On;
    let mut moving = BTreeSet::new();
    for &at in places {
        each_edge_near(
            scene,
            Rect::at(at),
            |_| true,
            |edge, a, b| {
                if is_on(at, a, b) {
                    moving.insert(edge);
                }
            },
        );
    }

    let mut joints = Vec::new();
    for edge in moving {
        let (a, b) = ends(scene, edge);
        for other in edges_along(scene, edge) {
            let (c, d) = ends(scene, other);
            for at in [c, d] {
                if at != a && at != b && is_on(at, a, b) {
                    joints.push((Joint::rounded(at, a, b), (a, b)));
                }
            }
        }
    }
    insertions(scene, &joints, |id| boxes.contains(&id))
}

/// The places of a shape's stored vertices.
pub(super) fn vertices_of(shape: &Shape) -> impl Iterator<Item = Point> {
    let outline = shape.geometry.stored().into_iter();
    outline.flat_map(|outline| outline.vertices().map(|(_, at)| at))
}

/// The edges of the `owners` that some of the points lie within, but for rounding. A sliver's own
/// vertex does not split its other side.
fn splits(scene: &Scene, owners: &[ShapeId], points: impl IntoIterator<Item = Point>) -> Splits {
    let owners: BTreeSet<ShapeId> = owners.iter().copied().collect();
    let mut splits = Splits::new();
    for at in points {
        checkpoint();
        let is_owner = |id| owners.contains(&id);
        each_edge_near(scene, Rect::at(at), is_owner, |edge, a, b| {
            let owner = scene[edge.0].geometry.outline();
            if Joint::rounded(at, a, b).splits(a, b) && !owner.has_vertex_at(at) {
                splits.entry(edge).or_default().push(at);
            }
        });
    }
    splits
}

/// The points, and every vertex that an edge would leave behind when one of them bends it.
/// Each comes with the edge that it lies within.
fn joints(scene: &Scene, splits: Splits) -> Vec<(Joint, Segment)> {
    let mut joints = Vec::new();
    let mut bent = Vec::new();
    for (edge, points) in splits {
        let (a, b) = ends(scene, edge);
        joints.extend(points.iter().map(|&at| (Joint::rounded(at, a, b), (a, b))));
        if points.iter().any(|&at| side(a, b, at) != Side::On) {
            bent.push(edge);
        }
    }

    let mut seen = BTreeSet::new();
    while let Some(edge) = bent.pop() {
        if !seen.insert(edge) {
            continue;
        }
        let (a, b) = ends(scene, edge);
        for other in edges_along(scene, edge) {
            let (c, d) = ends(scene, other);
            for corner in [c, d].map(|at| Joint::rounded(at, a, b)) {
                if corner.splits(a, b) {
                    joints.push((corner, (a, b)));
                }
            }
            bent.push(other);
        }
    }
    joints
}

/// The edits that put each joint into the edges that run along its own. An edge that only passes
/// close by is another border.
fn insertions(
    scene: &Scene,
    joints: &[(Joint, Segment)],
    skip: impl Fn(ShapeId) -> bool,
) -> Vec<Edit> {
    let (joints, borders): (Vec<Joint>, Vec<Segment>) = joints.iter().copied().unzip();
    join_edges(scene, &joints, |number, shape, edge| {
        share_a_stretch(borders[number], edge) && !skip(shape)
    })
}

/// The edges of other shapes that have a stretch in common with an edge.
fn edges_along(scene: &Scene, edge: Edge) -> Vec<Edge> {
    let (a, b) = ends(scene, edge);
    let mut along = Vec::new();
    let is_other = |id| id != edge.0;
    each_edge_near(scene, Rect::new(a, b), is_other, |other, c, d| {
        if share_a_stretch((a, b), (c, d)) {
            along.push(other);
        }
    });
    along
}

/// Whether two edges have more than a point in common, but for rounding.
fn share_a_stretch((a, b): Segment, (c, d): Segment) -> bool {
    let is_on = |at, a, b| at == a || at == b || Joint::rounded(at, a, b).splits(a, b);
    let own = [a, b].into_iter().filter(|&at| is_on(at, c, d));
    let mut common = own.chain([c, d].into_iter().filter(|&at| is_on(at, a, b)));
    let first = common.next();
    common.any(|at| Some(at) != first)
}

/// Visits at least those edges of the `wanted` visible shapes whose boxes meet an area.
fn each_edge_near(
    scene: &Scene,
    area: Rect,
    wanted: impl Fn(ShapeId) -> bool,
    mut visit: impl FnMut(Edge, Point, Point),
) {
    for (id, shape) in scene.visible(|reach| reach.meets(area)) {
        if let Some(outline) = shape.geometry.stored()
            && wanted(id)
        {
            outline.each_edge(
                |bounds| bounds.meets(area),
                |edge, a, b| visit((id, edge), a, b),
            );
        }
    }
}

fn ends(scene: &Scene, (shape, edge): Edge) -> Segment {
    scene[shape].geometry.outline().edge(edge)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::overlay::Operation as Boolean;
    use crate::geom::point;
    use crate::ops::{Operands, Operation};
    use crate::testing::{outline, scene};

    const PAIR: &str = "POLYGON((0 0,4 0,6 6,0 6)) POLYGON((4 0,9 0,9 6,6 6))";
    const CROSSING: Point = point(13.0 / 3.0, 1.0);

    /// The shapes that have a vertex at a place, after an operation on the first and the last.
    fn owners_after(text: &str, operation: Operation, joined: bool, at: Point) -> usize {
        let mut scene = scene(text);
        let operands = Operands {
            shapes: scene.ids()[..1].to_vec(),
            others: scene.ids().last().copied().into_iter().collect(),
            joined,
            ..Operands::default()
        };
        for edit in operation.run(&scene, &operands).unwrap().edits {
            scene.apply(edit);
        }
        let shapes = scene.shapes().iter();
        shapes
            .filter(|shape| vertices_of(shape).any(|vertex| vertex == at))
            .count()
    }

    fn knife() -> Operation {
        Operation::Cut(outline("LINESTRING(-1 1,5 1)").into())
    }

    #[test]
    fn the_neighbour_gets_a_cut_s_vertex_only_if_it_is_joined() {
        assert_eq!(owners_after(PAIR, knife(), true, CROSSING), 3);
        assert_eq!(owners_after(PAIR, knife(), false, CROSSING), 2);
    }

    #[test]
    fn the_neighbour_gets_the_vertices_of_a_subtraction_and_of_a_hole() {
        let bite = "POLYGON((3 1,7 1,5 3))";
        let text = format!("{PAIR} {bite}");
        for operation in [
            Operation::Combine(Boolean::Difference),
            Operation::Hole(outline(bite).into()),
        ] {
            assert_eq!(owners_after(&text, operation.clone(), true, CROSSING), 2);
            assert!(owners_after(&text, operation, true, point(5.0, 3.0)) >= 2);
        }
    }

    #[test]
    fn an_edge_that_bends_takes_in_the_vertices_that_lay_on_it() {
        let text = "POLYGON((0 0,4 0,6 6,0 6)) POLYGON((5 3,9 3,9 6,6 6))";
        assert_eq!(owners_after(text, knife(), true, point(5.0, 3.0)), 2);
    }
}
