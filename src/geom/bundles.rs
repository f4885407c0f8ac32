//! Merges bundles of edges that cross each other while all but lying on one line.
//!
//! Rounding a crossing bends both edges, and within a bundle each bend makes new crossings, without
//! end. Edges that are led through the same points coincide exactly instead.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::contacts::each_contact;
use super::predicates::{Meeting, segment_distance};
use super::{Outline, Point, Rect, VertexId};

/// An edge that grazes this many others is in a bundle. Fewer are left exactly as they are.
const CROWD: u32 = 3;

/// The sine of the widest angle at which edges graze.
const SHALLOW: f64 = 1e-6;

/// The outline's rings, with the edges of each bundle narrower than `width` made to coincide.
/// None if there is no such bundle.
pub(super) fn merged(outline: &Outline, width: f64) -> Option<Outline> {
    let bundled = Some(bundled_edges(outline, width)).filter(|edges| !edges.is_empty())?;
    let ends = Outline::from_points(bundled.iter().flat_map(|&edge| <[Point; 2]>::from(outline.edge(edge))));
    let (mut leaders, mut stops) = (FxHashMap::default(), Vec::new());
    for (_, end) in ends.vertices() {
        if !leaders.contains_key(&end.key()) {
            stops.push(end);
            ends.each_vertex(Rect::at(end).grown(width), |_, near| _ = leaders.entry(near.key()).or_insert(end));
        }
    }
    let (stops, reach) = (Outline::from_points(stops), 3.0 * width);
    let leader = |p: Point| leaders.get(&p.key()).copied().unwrap_or(p);
    let mut rings = vec![Vec::new(); outline.chains().len()];
    for (edge, start) in outline.vertices() {
        let (ring, a) = (&mut rings[edge.chain as usize], leader(start));
        ring.push(a);
        if bundled.binary_search(&edge).is_ok() {
            let (b, first) = (leader(outline.edge(edge).1), ring.len());
            let beside = |bounds: Rect| bounds.grown(reach).may_meet_segment(a, b);
            stops.each_edge(beside, |_, stop, _| {
                let between = (stop - a).dot(b - a) > 0.0 && (stop - b).dot(b - a) < 0.0;
                ring.extend((between && segment_distance(a, b, stop) <= reach).then_some(stop));
            });
            ring[first..].sort_by(|&p, &q| (p - a).dot(b - a).total_cmp(&(q - a).dot(b - a)));
        }
    }
    Some(Outline::from_pieces(rings.into_iter().map(|ring| vec![ring])))
}

/// In order.
fn bundled_edges(outline: &Outline, width: f64) -> Vec<VertexId> {
    let mut grazes: FxHashMap<VertexId, u32> = FxHashMap::default();
    let _ = each_contact(outline, |pair, meeting| {
        let [(a, b), (p, q)] = pair.map(|edge| outline.edge(edge));
        let close = |&(from, to, end): &(Point, Point, Point)| segment_distance(from, to, end) <= width;
        if meeting == Meeting::Cross
            && (b - a).cross(q - p).abs() <= SHALLOW * a.distance(b) * p.distance(q)
            && [(a, b, p), (a, b, q), (p, q, a), (p, q, b)].into_iter().filter(close).count() >= 2
        {
            pair.into_iter().for_each(|edge| *grazes.entry(edge).or_default() += 1);
        }
        ControlFlow::Continue(())
    });
    let mut bundled: Vec<_> = grazes.into_iter().filter(|&(_, count)| count >= CROWD).map(|(edge, _)| edge).collect();
    bundled.sort();
    bundled
}
