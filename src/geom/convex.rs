//! Triangles, and few convex pieces made by merging them (after Hertel and Mehlhorn, 1983).
//!
//! The triangulation is constrained Delaunay with exact predicates, on the polygon's own
//! vertices. Pieces turn left and are strictly convex: a vertex on a straight side is dropped,
//! since physics engines reject those.

use rustc_hash::FxHashMap;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::chain::ring_edges;
use super::locate::winding_beside;
use super::predicates::{Side, side};
use super::{Point, Region, point};

/// Left-turning triangles that cover what the region covers.
pub fn triangulate(region: Region) -> Vec<[Point; 3]> {
    let outline = region.covered().outline;
    let mut vertices = Vec::new();
    let mut numbers = FxHashMap::default();
    let mut number = |p: Point| {
        *numbers.entry(p.key()).or_insert_with(|| {
            vertices.push(spade::mitigate_underflow(Point2::new(p.x, p.y)));
            vertices.len() - 1
        })
    };
    let constraints = outline.edges().filter(|(a, b)| a != b).map(|(a, b)| [number(a), number(b)]).collect();
    let Ok(mesh) = ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(vertices, constraints, |_| {})
    else {
        // It refuses only coordinates far past `MAX_COORDINATE`.
        return Vec::new();
    };
    let triangles = mesh.inner_faces().map(|face| face.positions().map(|p| point(p.x, p.y)));
    triangles.filter(|&[a, b, _]| winding_beside(outline, a, b) % 2 != 0).collect()
}

/// Convex pieces of at most `most` vertices, no two of which could be one.
pub fn convex_pieces(region: Region, most: usize) -> Vec<Vec<Point>> {
    let mut pieces: Vec<Vec<Point>> = triangulate(region).into_iter().map(Vec::from).collect();
    let mut owners = FxHashMap::default();
    let mut pending = Vec::new();
    for (number, piece) in pieces.iter().enumerate() {
        for (a, b) in ring_edges(piece) {
            owners.insert((a.key(), b.key()), number);
            pending.extend(owners.contains_key(&(b.key(), a.key())).then_some((a, b)));
        }
    }
    // Long diagonals go first, which leaves compact pieces.
    pending.sort_by(|a, b| a.0.distance(a.1).total_cmp(&b.0.distance(b.1)));
    while let Some((a, b)) = pending.pop() {
        let (Some(&first), Some(&second)) = (owners.get(&(a.key(), b.key())), owners.get(&(b.key(), a.key()))) else {
            continue;
        };
        let Some(merged) = merge(&pieces[first], &pieces[second], a, b).filter(|merged| merged.len() <= most) else {
            continue;
        };
        for (from, to) in ring_edges(&pieces[first]).chain(ring_edges(&pieces[second])) {
            owners.remove(&(from.key(), to.key()));
        }
        // Where a vertex was dropped, a side is new and the piece may have room again.
        let shrank = merged.len() + 2 < pieces[first].len() + pieces[second].len();
        for (from, to) in ring_edges(&merged) {
            owners.insert((from.key(), to.key()), first);
            pending.extend(shrank.then_some((from, to)));
        }
        pieces[second].clear();
        pieces[first] = merged;
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// The union of a piece with the side `a`–`b` and one with the side `b`–`a`, if it is convex.
fn merge(first: &[Point], second: &[Point], a: Point, b: Point) -> Option<Vec<Point>> {
    let mut joined = Vec::with_capacity(first.len() + second.len());
    for (piece, start) in [(first, b), (second, a)] {
        joined.extend(piece.iter().cycle().skip_while(|&&p| p != start).take(piece.len() - 1));
    }
    // The seam at `a` first, so that dropping it leaves `b` at the start.
    for seam in [first.len() - 1, 0] {
        let count = joined.len();
        match side(joined[(seam + count - 1) % count], joined[seam], joined[(seam + 1) % count]) {
            Side::Left => {}
            Side::On => drop(joined.remove(seam)),
            Side::Right => return None,
        }
    }
    Some(joined)
}
