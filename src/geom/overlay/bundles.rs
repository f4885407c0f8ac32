//! Merges bundles of three or more edges that all but lie on one line.
//!
//! Rounding a crossing bends both edges, and within a bundle each bend makes new crossings, without
//! end. Edges that are led through the same points coincide exactly instead. Two edges alone
//! settle by themselves, and are left exactly as they are.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use crate::geom::exact::predicates::segment_distance;
use crate::geom::query::contacts::each_near_pair;
use crate::geom::{Outline, Point, Rect, VertexId};

/// The sine of the widest angle at which edges graze.
const SHALLOW: f64 = 1e-6;

/// The outline's rings, with the edges of each bundle narrower than `width` made to coincide.
/// None if there is no such bundle.
pub(super) fn merge_bundles(outline: &Outline, width: f64) -> Option<Outline> {
    let bundled = Some(bundled_edges(outline, width)).filter(|edges| !edges.is_empty())?;
    let ends = Outline::from_points(
        bundled
            .iter()
            .flat_map(|&edge| <[Point; 2]>::from(outline.edge(edge))),
    );
    let (mut representatives, mut stops) = (FxHashMap::default(), Vec::new());
    for (_, end) in ends.vertices() {
        if !representatives.contains_key(&end.key()) {
            stops.push(end);
            ends.each_vertex(Rect::at(end).grown(width), |_, near| {
                _ = representatives.entry(near.key()).or_insert(end)
            });
        }
    }
    let (stops, reach) = (Outline::from_points(stops), 3.0 * width);
    let representative = |p: Point| representatives.get(&p.key()).copied().unwrap_or(p);
    let mut rings = vec![Vec::new(); outline.chains().len()];
    for (edge, start) in outline.vertices() {
        let (ring, a) = (&mut rings[edge.chain as usize], representative(start));
        ring.push(a);
        if bundled.binary_search(&edge).is_ok() {
            let (b, first) = (representative(outline.edge(edge).1), ring.len());
            let beside = |bounds: Rect| bounds.grown(reach).may_meet_segment(a, b);
            stops.each_edge(beside, |_, stop, _| {
                let between = (stop - a).dot(b - a) > 0.0 && (stop - b).dot(b - a) < 0.0;
                ring.extend((between && segment_distance(a, b, stop) <= reach).then_some(stop));
            });
            ring[first..].sort_by(|&p, &q| (p - a).dot(b - a).total_cmp(&(q - a).dot(b - a)));
        }
    }
    Some(Outline::from_pieces(
        rings.into_iter().map(|ring| vec![ring]),
    ))
}

/// In order, the edges along some stretch of which two others run.
fn bundled_edges(outline: &Outline, width: f64) -> Vec<VertexId> {
    let mut shared: Vec<(VertexId, f64, f64)> = Vec::new();
    let _ = each_near_pair(outline, |pair, [(a, b), (p, q)]| {
        let close =
            |&(from, to, end): &(Point, Point, Point)| segment_distance(from, to, end) <= width;
        if (b - a).cross(q - p).abs() <= SHALLOW * (b - a).dot(q - p).abs()
            && [(a, b, p), (a, b, q), (p, q, a), (p, q, b)]
                .into_iter()
                .filter(close)
                .count()
                >= 2
        {
            for (edge, (a, b), (p, q)) in [(pair[0], (a, b), (p, q)), (pair[1], (p, q), (a, b))] {
                let length = a.distance(b);
                let [from, to] =
                    [p, q].map(|end| ((end - a).dot(b - a) / length).clamp(0.0, length));
                shared.extend(((to - from).abs() > width).then_some((
                    edge,
                    from.min(to),
                    from.max(to),
                )));
            }
        }
        ControlFlow::Continue(())
    });
    shared.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let is_deep = |stretches: &&[(VertexId, f64, f64)]| {
        stretches
            .windows(2)
            .any(|pair| pair[0].2 - pair[1].1 > width)
    };
    shared
        .chunk_by(|a, b| a.0 == b.0)
        .filter(is_deep)
        .map(|stretches| stretches[0].0)
        .collect()
}
