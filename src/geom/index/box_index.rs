//! A box tree over things that come in no spatial order, which it sorts first.

use std::ops::ControlFlow;

use super::tree::{BoxTree, FAN};
use crate::geom::{Point, Rect};

/// A [`BoxTree`] over things in no spatial order, such as rings and shapes.
#[derive(Clone, Debug, Default)]
pub struct BoxIndex {
    tree: BoxTree,
    /// The item at each leaf.
    items: Vec<u32>,
    /// The leaf of each item.
    leaves: Vec<u32>,
}

impl BoxIndex {
    pub fn new(boxes: &[Rect]) -> BoxIndex {
        let mut placed: Vec<(Point, u32)> = boxes.iter().map(|b| b.min).zip(0..).collect();
        if placed.len() > FAN {
            halve(&mut placed);
        }
        let items: Vec<u32> = placed.iter().map(|&(_, item)| item).collect();
        let mut leaves = vec![0; items.len()];
        for (leaf, &item) in items.iter().enumerate() {
            leaves[item as usize] = leaf as u32;
        }
        let tree = BoxTree::new(items.iter().map(|&item| boxes[item as usize]).collect());
        BoxIndex {
            tree,
            items,
            leaves,
        }
    }

    pub fn bounds(&self) -> Rect {
        self.tree.bounds()
    }

    pub fn refit(&mut self, item: usize, bounds: Rect) {
        self.tree.refit(self.leaves[item] as usize, bounds);
    }

    /// Visits, in no set order, the items whose boxes pass `wanted`. That test must also pass
    /// any box around one that it passes.
    #[inline]
    pub fn each(&self, wanted: impl Fn(Rect) -> bool, mut visit: impl FnMut(usize)) {
        self.tree.walk(|node| {
            let open = wanted(node.bounds);
            if open && node.is_leaf() {
                visit(self.items[node.index] as usize);
            }
            open
        });
    }

    /// What [`Self::each`] visits, in ascending order.
    pub fn find(&self, wanted: impl Fn(Rect) -> bool) -> Vec<usize> {
        let mut found = Vec::new();
        self.each(wanted, |item| found.push(item));
        found.sort_unstable();
        found
    }

    /// See [`BoxTree::search`].
    pub fn search(
        &self,
        limit: &mut f64,
        cost: &impl Fn(Rect) -> f64,
        visit: &mut impl FnMut(usize, &mut f64),
    ) {
        self.tree.search(limit, cost, &mut |leaf, limit| {
            visit(self.items[leaf] as usize, limit)
        });
    }

    /// See [`BoxTree::pairs`]. The items of a pair come in no set order.
    pub fn pairs(&self, mut visit: impl FnMut(usize, usize) -> ControlFlow<()>) -> ControlFlow<()> {
        self.tree
            .pairs(&mut |a, b| visit(self.items[a] as usize, self.items[b] as usize))
    }
}

/// Splits across the longer side at a power of two, so that the tree's groups are whole cells.
fn halve(placed: &mut [(Point, u32)]) {
    if placed.len() <= FAN {
        return;
    }
    let size = placed
        .iter()
        .fold(Rect::EMPTY, |rect, &(p, _)| rect.with(p))
        .size();
    let middle = placed.len().next_power_of_two() / 2;
    if size.x > size.y {
        placed.select_nth_unstable_by(middle, |a, b| a.0.x.total_cmp(&b.0.x));
    } else {
        placed.select_nth_unstable_by(middle, |a, b| a.0.y.total_cmp(&b.0.y));
    }
    let (low, high) = placed.split_at_mut(middle);
    halve(low);
    halve(high);
}
