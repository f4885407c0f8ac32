//! Edits that move, insert and delete vertices, and keep neighbours joined.

use std::collections::BTreeMap;

use crate::geom::exact::predicates::segment_distance;
use crate::geom::{Chain, Outline, Point, Rect, Role, VertexId};
use crate::scene::{Edit, Kind, Scene, ShapeId};

/// Some vertices of some shapes. Each list is sorted, and none is empty.
pub type Vertices = BTreeMap<ShapeId, Vec<VertexId>>;

/// The `chosen` vertices that are not locked and, if `joined`, every other in the same place as one.
pub fn movable(scene: &Scene, chosen: &Vertices, joined: bool) -> Vertices {
    let mut movable = chosen.clone();
    movable.retain(|&shape, _| !scene[shape].locked);
    if !joined {
        return movable;
    }

    for (shape, ids) in movable.clone() {
        let outline = scene[shape].geometry.outline();
        for id in ids {
            add_vertices_at(scene, outline.vertex(id), &mut movable);
        }
    }
    for ids in movable.values_mut() {
        ids.sort_unstable();
        ids.dedup();
    }
    movable
}

fn add_vertices_at(scene: &Scene, at: Point, found: &mut Vertices) {
    for (shape, other) in scene.visible(|reach| reach.contains(at)) {
        if !other.locked
            && let Some(outline) = other.geometry.stored()
        {
            outline.each_vertex(Rect::at(at), |id, _| {
                found.entry(shape).or_default().push(id);
            });
        }
    }
}

/// Moves each vertex to where `to` takes it.
pub fn moved(scene: &Scene, vertices: &Vertices, to: impl Fn(Point) -> Point) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (&shape, ids) in vertices {
        let outline = scene[shape].geometry.outline();
        let moves = ids.iter().map(|&id| (id, to(outline.vertex(id))));
        edits.push(Edit::SetVertices {
            shape,
            moves: moves.collect(),
        });
    }
    edits
}

/// Moves some corners of a rectangle by one offset. Each other corner follows its neighbours as far
/// as keeps the sides' directions.
pub fn moved_corners(
    shape: ShapeId,
    corners: [Point; 4],
    ids: &[VertexId],
    to: impl Fn(Point) -> Point,
) -> Edit {
    let is_moved = |index: usize| ids.contains(&VertexId::new(0, index));
    let mut moves = Vec::new();
    for (index, corner) in corners.into_iter().enumerate() {
        let mut place = corner;
        for neighbour in [(index + 1) % 4, (index + 3) % 4] {
            if !is_moved(neighbour) {
                continue;
            }

            // An upright side takes the coordinate's own bits, so that it stays upright.
            let side = corners[neighbour] - corner;
            let target = to(corners[neighbour]);
            if side.y == 0.0 {
                place.y = target.y;
            } else if side.x == 0.0 {
                place.x = target.x;
            } else {
                let across = side.left();
                let share = (target - corners[neighbour]).dot(across) / across.length_squared();
                place = place + across * share;
            }
        }

        let place = if is_moved(index) { to(corner) } else { place };
        moves.push((VertexId::new(0, index), place));
    }
    Edit::SetVertices { shape, moves }
}

/// Puts a new vertex between the ends of an edge.
pub fn insert(shape: ShapeId, edge: VertexId, at: Point) -> Edit {
    let index = edge.index as usize + 1;
    Edit::Splice {
        shape,
        chain: edge.chain as usize,
        range: index..index,
        with: vec![at],
    }
}

/// Makes `vertices` name the same vertices after some edits that [`insert`] has made.
pub fn renumber(vertices: &mut Vertices, insertions: &[Edit]) {
    for edit in insertions {
        if let Edit::Splice {
            shape,
            chain,
            range,
            ..
        } = edit
        {
            for id in vertices.get_mut(shape).into_iter().flatten() {
                if id.chain as usize == *chain && id.index as usize >= range.start {
                    id.index += 1;
                }
            }
        }
    }
}

/// A place that stands for a point of an edge, though f64 may leave it a hair off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    /// The place.
    pub at: Point,
    /// How far from an edge it may be.
    pub tolerance: f64,
}

#[derive(PartialEq)]
struct Insertion {
    shape: ShapeId,
    edge: VertexId,
    /// How far along the edge it is.
    distance: f64,
    at: Point,
}

/// Gives every shape with an edge through a joint a vertex there, so that no gap opens. Locked
/// shapes are left alone, and so are those that `skip` names.
pub fn join_neighbours(
    scene: &Scene,
    joints: &[Joint],
    skip: impl Fn(ShapeId) -> bool,
) -> Vec<Edit> {
    join_edges(scene, joints, |_, shape, _| !skip(shape))
}

/// The same, for the edges that `wanted` accepts. It is given the joint's number, the shape and
/// the edge's ends.
pub(super) fn join_edges(
    scene: &Scene,
    joints: &[Joint],
    wanted: impl Fn(usize, ShapeId, (Point, Point)) -> bool,
) -> Vec<Edit> {
    let mut insertions = Vec::new();
    for (number, &joint) in joints.iter().enumerate() {
        let near = Rect::at(joint.at).grown(joint.tolerance);
        for (id, shape) in scene.visible(|reach| reach.meets(near)) {
            let Some(outline) = shape.geometry.stored() else {
                continue;
            };
            if shape.locked || outline.has_vertex_at(joint.at) {
                continue;
            }

            let visit = |edge, a: Point, b: Point| {
                if joint.splits(a, b) && wanted(number, id, (a, b)) {
                    insertions.push(Insertion {
                        shape: id,
                        edge,
                        distance: a.distance(joint.at),
                        at: joint.at,
                    });
                }
            };
            outline.each_edge(|bounds| bounds.meets(near), visit);
        }
    }

    // The last comes first, so that one insertion does not shift the place of the next.
    insertions.sort_by(|a, b| {
        let by_edge = (b.shape, b.edge).cmp(&(a.shape, a.edge));
        by_edge.then(b.distance.total_cmp(&a.distance))
    });
    insertions.dedup();
    let insertions = insertions.into_iter();
    insertions
        .map(|new| insert(new.shape, new.edge, new.at))
        .collect()
}

impl Joint {
    /// A place that only rounding keeps off the edge from `a` to `b`.
    pub(super) fn rounded(at: Point, a: Point, b: Point) -> Joint {
        Joint {
            at,
            tolerance: Rect::new(a, b).magnitude() * 16.0 * f64::EPSILON,
        }
    }

    /// Whether it lies on an edge, and is neither of its ends.
    pub(super) fn splits(self, a: Point, b: Point) -> bool {
        // A joint on a vast edge is off by more than all of a small one.
        let rounding = Joint::rounded(self.at, a, b).tolerance;
        let is_between = (self.at - a).dot(b - a) > 0.0 && (self.at - b).dot(a - b) > 0.0;
        is_between && segment_distance(a, b, self.at) <= self.tolerance.min(rounding)
    }
}

/// Takes out of `vertices` those where a border between polygons ends or forks, since deleting one
/// would open a gap. Returns whether there were any.
pub fn spare_junctions(scene: &Scene, vertices: &mut Vertices) -> bool {
    let mut is_any_spared = false;
    for (&shape, ids) in vertices.iter_mut() {
        let outline = scene[shape].geometry.outline();
        let count = ids.len();
        ids.retain(|&id| !is_junction(scene, outline.vertex(id)));
        is_any_spared |= ids.len() < count;
    }
    vertices.retain(|_, ids| !ids.is_empty());
    is_any_spared
}

/// Whether polygons' edges leave a place in three or more ways, and two of them in the same way.
fn is_junction(scene: &Scene, at: Point) -> bool {
    let mut far_ends = Vec::new();
    for (_, shape) in scene.visible(|reach| reach.contains(at)) {
        if shape.kind() != Kind::Polygon {
            continue;
        }
        let visit = |_, a: Point, b: Point| {
            if (a == at) != (b == at) {
                far_ends.push(if a == at { b } else { a });
            }
        };
        let outline = shape.geometry.outline();
        outline.each_edge(|bounds| bounds.contains(at), visit);
    }

    let edge_count = far_ends.len();
    far_ends.sort_by(|a, b| a.lexical(*b));
    far_ends.dedup();
    (3..edge_count).contains(&far_ends.len())
}

/// Deletes vertices. A ring or a line that would be left with too few goes whole, and so does a
/// shape that would be left with nothing.
pub fn delete(scene: &Scene, vertices: &Vertices) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut emptied = Vec::new();
    for (&id, doomed) in vertices {
        let shape = &scene[id];
        let outline = shape.geometry.outline();
        let fewest = match shape.kind() {
            Kind::Point => 1,
            Kind::Line => 2,
            Kind::Polygon | Kind::Circle => 3,
        };

        if let Some(splice) = delete_range(id, outline, doomed, fewest) {
            edits.push(splice);
            continue;
        }
        let chains = chains_without(outline, doomed, fewest);
        if chains.is_empty() {
            emptied.push(id);
        } else {
            let geometry = shape.geometry.with_outline(Outline::new(chains));
            edits.push(Edit::set_shape(id, shape.with_geometry(geometry)));
        }
    }
    edits.push(Edit::Remove(emptied));
    edits
}

/// The edit that keeps little history, if the vertices are one range and their chain stays.
fn delete_range(
    shape: ShapeId,
    outline: &Outline,
    ids: &[VertexId],
    fewest: usize,
) -> Option<Edit> {
    let first = ids.first()?;
    let last = ids.last()?;
    let chain = first.chain as usize;
    let range = first.index as usize..last.index as usize + 1;

    let is_one_range = first.chain == last.chain && range.len() == ids.len();
    if !is_one_range || outline.chains()[chain].vertices().len() < ids.len() + fewest {
        return None;
    }
    Some(Edit::Splice {
        shape,
        chain,
        range,
        with: Vec::new(),
    })
}

fn chains_without(outline: &Outline, doomed: &[VertexId], fewest: usize) -> Vec<Chain> {
    let mut chains = Vec::new();
    let mut shell_is_gone = false;
    for (number, chain) in outline.chains().iter().enumerate() {
        let mut left = Vec::new();
        for (index, &at) in chain.vertices().iter().enumerate() {
            if doomed.binary_search(&VertexId::new(number, index)).is_err() {
                left.push(at);
            }
        }

        let is_gone = left.len() < fewest.min(chain.vertices().len());
        if chain.role() != Role::Hole {
            shell_is_gone = is_gone;
        }
        if !is_gone && !shell_is_gone {
            chains.push(Chain::new(chain.role(), left));
        }
    }
    chains
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::point;
    use crate::testing::{scene, wkt};

    #[test]
    fn a_joint_on_a_vast_edge_joins_nothing_that_is_merely_near() {
        let scene =
            scene("LINESTRING(-1e40 -1e40,1e40 1e40) POINT(5 1) POLYGON((3 0,9 0,9 2,3 0))");
        let joint = Joint {
            at: point(0.0, 0.0),
            tolerance: 1e20,
        };
        assert_eq!(join_neighbours(&scene, &[joint], |_| false).len(), 1);
    }

    #[test]
    fn a_shell_with_too_few_vertices_goes_with_its_holes() {
        let mut scene = scene("MULTIPOLYGON(((0 0,9 0,0 9),(1 1,2 1,1 2)),((20 0,24 0,24 4)))");
        let corner = Vertices::from([(scene.ids()[0], vec![VertexId::new(0, 0)])]);
        for edit in delete(&scene, &corner) {
            scene.apply(edit);
        }
        assert!(wkt(&scene).contains("((20 0,24 0,24 4,20 0))"));
        assert_eq!(scene.vertex_count(), 3);
    }
}
