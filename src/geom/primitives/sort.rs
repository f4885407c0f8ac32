//! Sorting that can be cancelled.

use std::cmp::Ordering;

use crate::geom::cancel::checkpoint;

/// Sorts as `sort_unstable_by` does, with a checkpoint at every 65,536th comparison.
#[inline]
pub(crate) fn cancellable_sort<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut comparisons = 0u16;
    items.sort_unstable_by(|a, b| {
        comparisons = comparisons.wrapping_add(1);
        if comparisons == 0 {
            checkpoint();
        }
        compare(a, b)
    });
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::geom::cancel::stops;

    #[test]
    fn a_long_sort_can_be_cancelled() {
        let mut items: Vec<u32> = (0..100_000).collect();
        assert!(stops(|| cancellable_sort(&mut items, u32::cmp)));
    }
}
