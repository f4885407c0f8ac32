//! Triangles, and few convex pieces made by merging them (after Hertel and Mehlhorn, 1983).
//!
//! The triangulation is constrained Delaunay with exact predicates, on the polygon's own
//! vertices. Pieces turn left and are strictly convex: a vertex on a straight side is dropped,
//! since physics engines reject those. O(n log n).

use std::cmp::Reverse;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::geom::exact::predicates::{Side, side};
use crate::geom::overlay::repair::prepare;
use crate::geom::{Outline, Point, Region};

/// Left-turning triangles that cover what a region covers, as numbers of their corners.
#[derive(Default)]
pub struct Triangles {
    pub corners: Vec<Point>,
    pub triangles: Vec<[u32; 3]>,
}

pub fn triangulate(region: Region) -> Triangles {
    let Faces { corners, edges, .. } = Faces::new(prepare(region).outline);
    let triangles = edges
        .as_chunks::<3>()
        .0
        .iter()
        .map(|sides| sides.map(|side| side.from))
        .collect();
    Triangles { corners, triangles }
}

/// Convex pieces of at max_vertices `max_vertices` vertices, no two of which could be one.
pub fn convex_pieces(region: Region, max_vertices: usize) -> Vec<Vec<Point>> {
    let mut faces = Faces::new(prepare(region).outline);
    let inner = faces
        .edges
        .iter()
        .zip(0..)
        .filter_map(|(edge, number)| Some((number, edge.twin.filter(|&twin| twin > number)?)));
    let mut diagonals: Vec<(f64, u32)> = inner
        .map(|(edge, twin)| (faces.start(edge).distance(faces.start(twin)), edge))
        .collect();
    // Long diagonals go first, which leaves compact pieces.
    diagonals.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    // A piece that loses a corner in a merge may have room again for one that was refused.
    let mut count = usize::MAX;
    while std::mem::replace(&mut count, diagonals.len()) > count {
        diagonals.retain(|&(_, edge)| faces.merge(edge, max_vertices) == Merge::TooLarge);
    }
    faces.pieces()
}

/// One side of a face, which lies on its left.
#[derive(Clone, Copy)]
struct HalfEdge {
    from: u32,
    before: u32,
    after: u32,
    /// The same edge as the neighbour has it.
    twin: Option<u32>,
}

#[derive(PartialEq)]
enum Merge {
    Done,
    Concave,
    TooLarge,
}

#[derive(Default)]
struct Faces {
    corners: Vec<Point>,
    /// Three for each triangle. One that has been merged away comes after itself.
    edges: Vec<HalfEdge>,
    /// For each triangle, another of its piece, or itself if it stands for the piece.
    parents: Vec<u32>,
    /// For each root, the corners of its piece that are not straight.
    sizes: Vec<u32>,
}

impl Faces {
    /// The triangles of a valid outline.
    fn new(outline: &Outline) -> Faces {
        let (mesh, corners) = constrained(outline);
        let is_inside = inside_faces(&mesh);
        let sides = || {
            mesh.inner_faces()
                .filter(|face| is_inside[face.index()])
                .flat_map(|face| face.adjacent_edges())
        };
        let mut numbers = vec![None; mesh.num_directed_edges()];
        sides()
            .zip(0..)
            .for_each(|(side, number)| numbers[side.index()] = Some(number));
        let edges = sides().zip(0..).map(|(side, number): (_, u32)| HalfEdge {
            from: (side.from().index() - FRAME) as u32,
            before: number - number % 3 + (number + 2) % 3,
            after: number - number % 3 + (number + 1) % 3,
            twin: numbers[side.rev().index()],
        });
        let edges: Vec<HalfEdge> = edges.collect();
        let count = edges.len() / 3;

        Faces {
            corners,
            edges,
            parents: (0..count as u32).collect(),
            sizes: vec![3; count],
        }
    }

    fn edge(&self, number: u32) -> HalfEdge {
        self.edges[number as usize]
    }

    fn start(&self, edge: u32) -> Point {
        self.corners[self.edge(edge).from as usize]
    }

    /// How the way turns from one edge into another that begins at its end.
    fn turn(&self, into: u32, out: u32) -> Side {
        side(
            self.start(into),
            self.start(out),
            self.start(self.edge(out).after),
        )
    }

    fn root(&mut self, edge: u32) -> usize {
        let mut face = edge as usize / 3;
        while self.parents[face] as usize != face {
            self.parents[face] = self.parents[self.parents[face] as usize];
            face = self.parents[face] as usize;
        }
        face
    }

    /// Makes one piece of the two beside a diagonal, if that is convex and small enough.
    fn merge(&mut self, diagonal: u32, max_vertices: usize) -> Merge {
        let pair = [diagonal, self.edge(diagonal).twin.unwrap_or(diagonal)];
        let [own, other] = pair.map(|edge| self.edge(edge));
        let seams = [(own.before, other.after), (other.before, own.after)];
        let turns = seams.map(|(into, out)| self.turn(into, out));
        if turns.contains(&Side::Right) {
            return Merge::Concave;
        }
        let [first, second] = pair.map(|edge| self.root(edge));
        // Each piece loses the diagonal's two ends, and the seams that are not straight come back.
        let size = self.sizes[first] + self.sizes[second] - 4
            + turns.iter().filter(|&&turn| turn == Side::Left).count() as u32;
        if size as usize > max_vertices {
            return Merge::TooLarge;
        }
        for ((into, out), gone) in seams.into_iter().zip(pair) {
            (
                self.edges[into as usize].after,
                self.edges[out as usize].before,
            ) = (out, into);
            self.edges[gone as usize].after = gone;
        }
        (self.parents[second], self.sizes[first]) = (first as u32, size);
        Merge::Done
    }

    fn pieces(&self) -> Vec<Vec<Point>> {
        let (mut pieces, mut passed) = (Vec::new(), vec![false; self.edges.len()]);
        for first in (0..self.edges.len() as u32).filter(|&edge| self.edge(edge).after != edge) {
            let (mut piece, mut edge) = (Vec::new(), first);
            while !std::mem::replace(&mut passed[edge as usize], true) {
                piece.extend(
                    (self.turn(self.edge(edge).before, edge) == Side::Left)
                        .then(|| self.start(edge)),
                );
                edge = self.edge(edge).after;
            }
            pieces.extend((!piece.is_empty()).then_some(piece));
        }
        pieces
    }
}

type Mesh = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// The mesh's first vertices are a frame around the polygon.
const FRAME: usize = 4;

/// The mesh of a valid outline, and its vertices after the frame's.
///
/// Edges go in by rounds, each a random sample twice the size of the last and taken along the rings
/// (Amenta, Choi and Rote, "Incremental constructions con BRIO", 2003). spade's bulk loader is
/// quadratic where vertices lie along a line, or edges are long and slant.
fn constrained(outline: &Outline) -> (Mesh, Vec<Point>) {
    let (mut mesh, mut corners, bounds) = (Mesh::new(), Vec::new(), outline.bounds());
    // To the top of spade's range, since it takes very small numbers for zero.
    let scale = 2f64.powi((150.0 - bounds.magnitude().log2()).min(900.0) as i32);
    let scaled = |p: Point| spade::mitigate_underflow(Point2::new(p.x * scale, p.y * scale));
    for corner in bounds
        .grown(bounds.magnitude())
        .corners()
        .into_iter()
        .filter(|_| !outline.is_empty())
    {
        mesh.insert(scaled(corner)).expect("it is within range");
    }
    // In the order of the rings' index, where neighbours are near each other.
    let mut edges = Vec::new();
    outline.each_chain(
        |_| true,
        |_, ring| edges.extend(ring.edges().filter(|(a, b)| a != b)),
    );
    let round = |index: u32| {
        BuildHasherDefault::<DefaultHasher>::new()
            .hash_one(index)
            .trailing_zeros()
    };
    let mut order: Vec<u32> = (0..edges.len() as u32).collect();
    order.sort_by_cached_key(|&index| Reverse(round(index)));
    for index in order {
        let [from, to] = <[Point; 2]>::from(edges[index as usize]).map(|end| {
            let vertex = mesh.insert(scaled(end)).expect("it is within range");
            corners.extend((vertex.index() == FRAME + corners.len()).then_some(end));
            vertex
        });
        mesh.try_add_constraint(from, to);
    }
    (mesh, corners)
}

/// For each face, whether an odd number of the polygon's edges lie between it and the outside.
fn inside_faces(mesh: &Mesh) -> Vec<bool> {
    let mut found = vec![None; mesh.num_all_faces()];
    let mut pending: Vec<_> = mesh.convex_hull().map(|edge| (edge.rev(), false)).collect();
    while let Some((edge, was_inside)) = pending.pop() {
        if !edge.face().is_outer() && found[edge.face().index()].is_none() {
            let is_inside = was_inside != edge.is_constraint_edge();
            found[edge.face().index()] = Some(is_inside);
            pending.extend([edge.next(), edge.prev()].map(|side| (side.rev(), is_inside)));
        }
    }
    found
        .into_iter()
        .map(|is_inside| is_inside == Some(true))
        .collect()
}
