//! Triangles, and few convex pieces made by merging them (after Hertel and Mehlhorn, 1983).
//!
//! The triangulation is constrained Delaunay with exact predicates, on the polygon's own
//! vertices. Pieces turn left and are strictly convex: a vertex on a straight side is dropped,
//! since physics engines reject those. O(n log n).

use spade::Triangulation;

use super::mesh::{FRAME, constrained, inside_faces};
use crate::geom::cancel::checkpoint;
use crate::geom::exact::predicates::{Side, side};
use crate::geom::overlay::repair::prepare;
use crate::geom::primitives::sort::cancellable_sort;
use crate::geom::{Outline, Point, Region};

/// Left-turning triangles that cover what a region covers, as numbers of their corners.
#[derive(Default)]
pub struct Triangles {
    /// The polygon's vertices, each once.
    pub corners: Vec<Point>,
    /// Three positions in `corners` for each triangle.
    pub triangles: Vec<[u32; 3]>,
}

/// The constrained Delaunay triangulation of what a region covers.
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

/// Convex pieces of at most `max_vertices` vertices, no two of which could be one.
pub fn convex_pieces(region: Region, max_vertices: usize) -> Vec<Vec<Point>> {
    let mut faces = Faces::new(prepare(region).outline);
    let mut diagonals = faces.diagonals();
    // Long diagonals go first, which leaves compact pieces.
    cancellable_sort(&mut diagonals, |a, b| {
        b.length.total_cmp(&a.length).then(a.edge.cmp(&b.edge))
    });

    // A piece that loses a corner in a merge may have room again for one that was refused.
    loop {
        let count = diagonals.len();
        diagonals.retain(|diagonal| faces.merge(diagonal.edge, max_vertices) == Merge::TooLarge);
        if diagonals.len() == count {
            return faces.pieces();
        }
    }
}

/// An edge between two triangles.
struct Diagonal {
    length: f64,
    /// The first of its two half-edges.
    edge: u32,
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

/// What came of an attempt to merge two pieces.
#[derive(PartialEq)]
enum Merge {
    Done,
    Concave,
    TooLarge,
}

/// Triangles, and the pieces that they are merged into, as half-edges.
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
        for (side, number) in sides().zip(0..) {
            checkpoint();
            numbers[side.index()] = Some(number);
        }

        let mut edges = Vec::new();
        for (side, number) in sides().zip(0u32..) {
            checkpoint();
            let first = number - number % 3;
            edges.push(HalfEdge {
                from: (side.from().index() - FRAME) as u32,
                before: first + (number + 2) % 3,
                after: first + (number + 1) % 3,
                twin: numbers[side.rev().index()],
            });
        }
        let count = edges.len() / 3;

        Faces {
            corners,
            edges,
            parents: (0..count as u32).collect(),
            sizes: vec![3; count],
        }
    }

    fn diagonals(&self) -> Vec<Diagonal> {
        let mut diagonals = Vec::new();
        for (half_edge, edge) in self.edges.iter().zip(0..) {
            if let Some(twin) = half_edge.twin
                && twin > edge
            {
                checkpoint();
                let length = self.start(edge).distance(self.start(twin));
                diagonals.push(Diagonal { length, edge });
            }
        }
        diagonals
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

    /// The triangle that stands for the piece beside an edge.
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
        checkpoint();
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
            self.edges[into as usize].after = out;
            self.edges[out as usize].before = into;
            self.edges[gone as usize].after = gone;
        }
        self.parents[second] = first as u32;
        self.sizes[first] = size;
        Merge::Done
    }

    fn pieces(&self) -> Vec<Vec<Point>> {
        let mut pieces = Vec::new();
        let mut passed = vec![false; self.edges.len()];
        for first in 0..self.edges.len() as u32 {
            let is_merged_away = self.edge(first).after == first;
            if is_merged_away {
                continue;
            }

            checkpoint();
            let mut piece = Vec::new();
            let mut edge = first;
            while !passed[edge as usize] {
                passed[edge as usize] = true;
                if self.turn(self.edge(edge).before, edge) == Side::Left {
                    piece.push(self.start(edge));
                }
                edge = self.edge(edge).after;
            }
            if !piece.is_empty() {
                pieces.push(piece);
            }
        }
        pieces
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::geom::cancel::stops;
    use crate::geom::primitives::ring::ring_edges;
    use crate::testing::{
        any_frame, blob, even_odd, for_seeds, holds, outline, samples, valid_polygon,
    };

    /// Valid polygons in every frame, each with a limit on the vertices and its pieces.
    fn for_each_case(check: impl Fn(Case)) {
        for_seeds(300, |rng| {
            let frame = any_frame(rng);
            let max_vertices = rng.usize(3..9);
            let whole = valid_polygon(rng, frame);
            let pieces = convex_pieces(even_odd(&whole), max_vertices);
            check(Case {
                whole,
                max_vertices,
                pieces,
                samples: samples(rng, frame),
            });
        });
    }

    struct Case {
        whole: Outline,
        max_vertices: usize,
        pieces: Vec<Vec<Point>>,
        samples: Vec<Point>,
    }

    fn turns(ring: &[Point]) -> Vec<Side> {
        let at = |n: usize| ring[n % ring.len()];
        (0..ring.len())
            .map(|n| side(at(n), at(n + 1), at(n + 2)))
            .collect()
    }

    /// The corners of two convex pieces' union, if they share a side and it is convex.
    fn merged_size(first: &[Point], second: &[Point]) -> Option<usize> {
        let (a, b) =
            ring_edges(first).find(|&(a, b)| ring_edges(second).any(|edge| edge == (b, a)))?;
        let from = |piece: &[Point], start| -> Vec<Point> {
            let vertices = piece.iter().copied().cycle().skip_while(|&p| p != start);
            vertices.take(piece.len() - 1).collect()
        };

        let turns = turns(&[from(first, b), from(second, a)].concat());
        if turns.contains(&Side::Right) {
            return None;
        }
        Some(turns.iter().filter(|&&turn| turn == Side::Left).count())
    }

    #[test]
    fn pieces_are_small_and_strictly_convex() {
        for_each_case(|case| {
            for piece in &case.pieces {
                assert!(piece.len() <= case.max_vertices);
                assert!(turns(piece).iter().all(|&turn| turn == Side::Left));
            }
        });
    }

    #[test]
    fn no_two_pieces_could_be_one() {
        for_each_case(|case| {
            for (number, first) in case.pieces.iter().enumerate() {
                for second in &case.pieces[..number] {
                    assert!(merged_size(first, second).is_none_or(|size| size > case.max_vertices));
                }
            }
        });
    }

    #[test]
    fn pieces_cover_the_polygon_once() {
        for_each_case(|case| {
            for &p in &case.samples {
                let has_p = |piece: &&Vec<Point>| {
                    ring_edges(piece).all(|(a, b)| side(a, b, p) == Side::Left)
                };
                let holders = case.pieces.iter().filter(has_p).count();
                assert_eq!(holders, usize::from(holds(even_odd(&case.whole), p)));
            }
        });
    }

    #[test]
    fn an_l_is_two_pieces() {
        let shape = outline("POLYGON((0 0,4 0,4 2,2 2,2 4,0 4))");
        assert_eq!(convex_pieces(even_odd(&shape), 8).len(), 2);
    }

    #[test]
    fn a_tiny_triangle_is_not_lost() {
        let tiny = outline("POLYGON((0 0,4e-60 0,0 4e-60))");
        assert_eq!(convex_pieces(even_odd(&tiny), 8).len(), 1);
    }

    #[test]
    fn merging_can_be_cancelled() {
        let shape = blob(&mut fastrand::Rng::with_seed(0), 300);
        let mut faces = Faces::new(&shape);
        let edge = faces.diagonals()[0].edge;
        assert!(stops(|| faces.merge(edge, 8)));
    }
}
