//! The constrained Delaunay triangulation of a polygon, by spade.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::geom::cancel::checkpoint;
use crate::geom::{Outline, Point};

/// A triangulation of a polygon and of the frame around it.
pub(super) type Mesh = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// The mesh's first vertices are a frame around the polygon.
pub(super) const FRAME: usize = 4;

/// The mesh of a valid outline, and its vertices after the frame's.
///
/// Edges go in by rounds, each a random sample twice the size of the last and taken along the rings
/// (Amenta, Choi and Rote, "Incremental constructions con BRIO", 2003). spade's bulk loader is
/// quadratic where vertices lie along a line, or edges are long and slant.
pub(super) fn constrained(outline: &Outline) -> (Mesh, Vec<Point>) {
    let mut mesh = Mesh::new();
    let mut corners = Vec::new();
    if outline.is_empty() {
        return (mesh, corners);
    }

    // To the top of spade's range, since it takes very small numbers for zero.
    let bounds = outline.bounds();
    let scale = 2f64.powi((150.0 - bounds.magnitude().log2()).min(900.0) as i32);
    let scaled = |p: Point| spade::mitigate_underflow(Point2::new(p.x * scale, p.y * scale));
    for corner in bounds.grown(bounds.magnitude()).corners() {
        mesh.insert(scaled(corner)).expect("it is within range");
    }

    // In the order of the rings' index, where neighbours are near each other.
    let mut edges = Vec::new();
    outline.each_chain(
        |_| true,
        |_, ring| edges.extend(ring.edges().filter(|(a, b)| a != b)),
    );

    for index in insertion_order(edges.len()) {
        checkpoint();
        let (a, b) = edges[index as usize];
        let [from, to] = [a, b].map(|end| {
            let vertex = mesh.insert(scaled(end)).expect("it is within range");
            let is_new = vertex.index() == FRAME + corners.len();
            if is_new {
                corners.push(end);
            }
            vertex
        });
        mesh.try_add_constraint(from, to);
    }
    (mesh, corners)
}

/// The numbers below `count`, in rounds of random samples that double in size.
fn insertion_order(count: usize) -> Vec<u32> {
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    // Half of the hashes end in no zero bit, a quarter in one, and so on.
    let mut rounds = vec![Vec::new(); u64::BITS as usize + 1];
    for index in 0..count as u32 {
        checkpoint();
        rounds[hasher.hash_one(index).trailing_zeros() as usize].push(index);
    }
    rounds.reverse();
    rounds.concat()
}

/// For each face, whether an odd number of the polygon's edges lie between it and the outside.
pub(super) fn inside_faces(mesh: &Mesh) -> Vec<bool> {
    let mut found = vec![None; mesh.num_all_faces()];
    let mut pending: Vec<_> = mesh.convex_hull().map(|edge| (edge.rev(), false)).collect();
    while let Some((edge, was_inside)) = pending.pop() {
        checkpoint();
        let face = edge.face();
        if face.is_outer() || found[face.index()].is_some() {
            continue;
        }
        let is_inside = was_inside != edge.is_constraint_edge();
        found[face.index()] = Some(is_inside);
        pending.extend([edge.next(), edge.prev()].map(|side| (side.rev(), is_inside)));
    }

    found
        .into_iter()
        .map(|is_inside| is_inside == Some(true))
        .collect()
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::geom::cancel::stops;
    use crate::testing::blob;

    #[test]
    fn triangulating_can_be_cancelled() {
        let shape = blob(&mut fastrand::Rng::with_seed(0), 300);
        assert!(stops(|| constrained(&shape)));
    }
}
