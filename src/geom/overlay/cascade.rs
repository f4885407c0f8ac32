//! Uniting shapes that lie many deep, a neighbourhood at a time.
//!
//! Given all at once, k shapes that overlap cross each other k² times, nearly always deep inside
//! their union. A union of a few neighbours has lost those edges before it meets the next, so
//! the whole costs O(n log n). Shapes that are not crowded pass through untouched.

use super::engine::{self, Rings, fill_positive};
use crate::geom::Rect;

/// There is a crowd where some neighbours' boxes cover the box around them this many times.
const CROWDED: f64 = 8.0;
/// Once there is one, neighbours are united wherever they lie this deep.
const WORTH_UNITING: f64 = 1.5;
/// The most shapes in the smallest neighbourhood.
const LEAF_SIZE: usize = 4;
/// Fewer shapes than this are not worth a second thread.
const WORTH_A_THREAD: usize = 256;

/// Rings that cover the same with each crowd made one shape, or none if there is no crowd.
pub(crate) fn cascaded_union(shapes: &[Rings]) -> Option<Rings> {
    let member = |(rings, number): (&Rings, usize)| {
        let bounds = engine::bounds(rings);
        (!bounds.is_empty()).then_some((bounds, number))
    };
    let mut order: Vec<(Rect, usize)> = shapes.iter().zip(0..).filter_map(member).collect();
    let is_crowded = order.len() > 8 * LEAF_SIZE && partition(&mut order) >= CROWDED;
    is_crowded.then(|| {
        unite(&order, shapes)
            .into_iter()
            .flat_map(|(_, rings)| rings)
            .collect()
    })
}

/// The box around some boxes, and how many times they cover it.
fn depth<T>(members: &[(Rect, T)]) -> (Rect, f64) {
    let area = |bounds: Rect| bounds.size().x * bounds.size().y;
    let around = Rect::enclosing(members.iter().map(|member| member.0));
    (
        around,
        members.iter().map(|member| area(member.0)).sum::<f64>()
            / area(around).max(f64::MIN_POSITIVE),
    )
}

/// Makes each half a neighbourhood, and each half of those. Returns the depth of the deepest.
fn partition(members: &mut [(Rect, usize)]) -> f64 {
    if members.len() <= LEAF_SIZE {
        return 0.0;
    }
    let spread = members
        .iter()
        .fold(Rect::EMPTY, |all, member| all.with(member.0.centre()))
        .size();
    let place = |bounds: Rect| {
        if spread.x > spread.y {
            bounds.centre().x
        } else {
            bounds.centre().y
        }
    };
    let (middle, own) = (members.len() / 2, depth(members).1);
    members.select_nth_unstable_by(middle, |a, b| place(a.0).total_cmp(&place(b.0)));
    let (first, second) = members.split_at_mut(middle);
    own.max(partition(first)).max(partition(second))
}

fn unite(order: &[(Rect, usize)], shapes: &[Rings]) -> Vec<(Rect, Rings)> {
    let members: Vec<(Rect, Rings)> = if order.len() <= LEAF_SIZE {
        order
            .iter()
            .map(|&(bounds, number)| (bounds, shapes[number].clone()))
            .collect()
    } else {
        let [first, second] =
            <[_; 2]>::from(order.split_at(order.len() / 2)).map(|half| move || unite(half, shapes));
        let (first, second) = if order.len() < WORTH_A_THREAD {
            (first(), second())
        } else {
            rayon::join(first, second)
        };
        first.into_iter().chain(second).collect()
    };
    match depth(&members) {
        (around, depth) if depth > WORTH_UNITING => {
            let rings: Rings = members.into_iter().flat_map(|(_, rings)| rings).collect();
            vec![(around, fill_positive(&rings).concat())]
        }
        _ => members,
    }
}
