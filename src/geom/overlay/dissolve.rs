//! Cancelling the edges that neighbours share, before any geometry is done on them.

use rustc_hash::FxHashMap;

use super::pieces::Rings;
use crate::geom::Point;
use crate::geom::cancel::checkpoint;
use crate::geom::primitives::ring::ring_edges;

/// Rings that wind around every point as these do, without any two edges that are each other's
/// reverse. They may touch themselves.
pub(super) fn without_shared_edges(rings: Rings) -> Rings {
    // How many more times each edge is run forwards than backwards.
    let mut surplus: FxHashMap<_, i32> = FxHashMap::default();
    surplus.reserve(rings.iter().map(Vec::len).sum::<usize>() / 2);
    for (a, b) in rings.iter().flat_map(|ring| ring_edges(ring)) {
        checkpoint();
        let (key, sign) = undirected(a, b);
        *surplus.entry(key).or_default() += sign;
    }

    // Each run of edges that are left, with both of its ends.
    let mut runs: Vec<Vec<Point>> = Vec::new();
    for (a, b) in rings.iter().flat_map(|ring| ring_edges(ring)) {
        checkpoint();
        let (key, sign) = undirected(a, b);
        let count = surplus.entry(key).or_default();
        if *count * sign <= 0 {
            continue;
        }
        *count -= sign;
        match runs.last_mut() {
            Some(run) if run[run.len() - 1] == a && run[0] != a => run.push(b),
            _ => runs.push(vec![a, b]),
        }
    }
    join(runs)
}

/// A key that an edge shares with its reverse, and 1 or -1 for its direction. 0 if it has no length.
fn undirected(a: Point, b: Point) -> ([(u64, u64); 2], i32) {
    let keys = [a.key(), b.key()];
    let sign = keys[1].cmp(&keys[0]) as i32;
    ([keys[0].min(keys[1]), keys[0].max(keys[1])], sign)
}

/// As many runs leave each point as arrive there, so any choice among them closes.
fn join(mut runs: Vec<Vec<Point>>) -> Rings {
    let mut leaving: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (number, run) in runs.iter().enumerate().rev() {
        leaving.entry(run[0].key()).or_default().push(number);
    }

    let mut rings = Vec::new();
    for first in 0..runs.len() {
        let Some(&start) = runs[first].first() else {
            continue;
        };
        let mut ring = Vec::new();
        let mut at = start;
        while let Some(next) = leaving.get_mut(&at.key()).and_then(Vec::pop) {
            checkpoint();
            ring.append(&mut runs[next]);
            at = ring.pop().unwrap_or(start);
            if at == start {
                break;
            }
        }
        rings.push(ring);
    }
    rings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::overlay::pieces::loose_outline;
    use crate::geom::{Outline, point};
    use crate::testing::{for_seeds, outline, plain_loop, samples};

    #[test]
    fn two_squares_side_by_side_become_one_ring() {
        let squares = outline("MULTIPOLYGON(((0 0,1 0,1 1,0 1)),((1 0,2 0,2 1,1 1)))");
        let rings = without_shared_edges(squares.to_pieces().concat());
        assert_eq!(rings.len(), 1);
        assert_eq!(rings[0].len(), 6);
    }

    #[test]
    fn every_winding_number_stays() {
        for_seeds(300, |rng| {
            let mut corner = || point(f64::from(rng.u8(..3)) * 4.0, f64::from(rng.u8(..3)) * 4.0);
            let rings: Rings = (0..8).map(|_| (0..4).map(|_| corner()).collect()).collect();
            let before: Outline = loose_outline(rings.clone());
            let after = loose_outline(without_shared_edges(rings));
            for p in samples(rng, point) {
                assert_eq!(plain_loop(&after, p), plain_loop(&before, p));
            }
        });
    }
}
