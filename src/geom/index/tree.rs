//! Boxes of boxes, in flat arrays: the one index behind locating, picking, clipping and drawing.
//!
//! [`BoxTree`] groups its leaves sixteen at a time in the order given. It builds in one pass,
//! and a changed leaf refits one box a level. [`BoxIndex`] first sorts things that come in no
//! spatial order.

use std::ops::{ControlFlow, Range};

use crate::geom::{Point, Rect};

pub const FAN: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct BoxTree {
    /// Leaves first. The last level has at most `FAN` boxes.
    levels: Vec<Vec<Rect>>,
}

/// One box of a tree.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub bounds: Rect,
    level: usize,
    index: usize,
}

impl Node {
    #[inline]
    pub fn is_leaf(self) -> bool {
        self.level == 0
    }

    /// The leaves beneath. The last node of a level may reach past the last leaf.
    #[inline]
    pub fn leaves(self) -> Range<usize> {
        let width = 1 << (FAN.ilog2() as usize * self.level);
        self.index * width..(self.index + 1) * width
    }
}

fn enclose(boxes: &[Rect]) -> Rect {
    Rect::enclosing(boxes.iter().copied())
}

/// The members of group `index`, where `count` things are grouped `FAN` at a time.
#[inline]
fn group(index: usize, count: usize) -> Range<usize> {
    index * FAN..count.min((index + 1) * FAN)
}

impl BoxTree {
    pub fn new(leaves: Vec<Rect>) -> BoxTree {
        let mut levels = vec![leaves];
        while let Some(top) = levels.last().filter(|top| top.len() > FAN) {
            levels.push(top.chunks(FAN).map(enclose).collect());
        }
        BoxTree { levels }
    }

    pub fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }

    pub fn bounds(&self) -> Rect {
        self.levels.last().map_or(Rect::EMPTY, |top| enclose(top))
    }

    pub fn refit(&mut self, mut index: usize, bounds: Rect) {
        self.levels[0][index] = bounds;
        for level in 1..self.levels.len() {
            index /= FAN;
            let below = &self.levels[level - 1];
            self.levels[level][index] = enclose(&below[group(index, below.len())]);
        }
    }

    #[inline]
    fn nodes(&self, level: usize, parent: usize) -> impl Iterator<Item = Node> {
        let boxes = self.levels.get(level).map_or(&[][..], |boxes| boxes);
        let range = group(parent, boxes.len());
        boxes[range.clone()]
            .iter()
            .zip(range)
            .map(move |(&bounds, index)| Node {
                bounds,
                level,
                index,
            })
    }

    #[inline]
    pub fn roots(&self) -> impl Iterator<Item = Node> {
        self.nodes(self.levels.len().saturating_sub(1), 0)
    }

    /// The children of a node that is no leaf.
    #[inline]
    pub fn children(&self, node: Node) -> impl Iterator<Item = Node> {
        self.nodes(node.level - 1, node.index)
    }

    /// Visits nodes depth first and in order, going beneath those for which `open` says true.
    #[inline]
    pub fn walk(&self, mut open: impl FnMut(Node) -> bool) {
        self.walk_group(self.levels.len().saturating_sub(1), 0, &mut open);
    }

    fn walk_group(&self, level: usize, parent: usize, open: &mut impl FnMut(Node) -> bool) {
        for node in self.nodes(level, parent) {
            if open(node) && level > 0 {
                self.walk_group(level - 1, node.index, open);
            }
        }
    }

    /// Visits leaves, cheapest box first among siblings, for as long as their `cost` is at
    /// most `limit`. `visit` may lower the limit.
    pub fn search(
        &self,
        limit: &mut f64,
        cost: &impl Fn(Rect) -> f64,
        visit: &mut impl FnMut(usize, &mut f64),
    ) {
        self.search_group(self.levels.len().saturating_sub(1), 0, limit, cost, visit);
    }

    fn search_group(
        &self,
        level: usize,
        parent: usize,
        limit: &mut f64,
        cost: &impl Fn(Rect) -> f64,
        visit: &mut impl FnMut(usize, &mut f64),
    ) {
        let mut costs = [f64::INFINITY; FAN];
        for node in self.nodes(level, parent) {
            costs[node.index % FAN] = cost(node.bounds);
        }
        loop {
            let cheapest =
                (1..FAN).fold(0, |best, i| if costs[i] < costs[best] { i } else { best });
            let price = std::mem::replace(&mut costs[cheapest], f64::INFINITY);
            if price > *limit || price == f64::INFINITY {
                return;
            }
            match level {
                0 => visit(parent * FAN + cheapest, limit),
                _ => self.search_group(level - 1, parent * FAN + cheapest, limit, cost, visit),
            }
        }
    }

    /// Every pair of leaves whose boxes meet, once, with the lesser first, and each leaf with itself.
    pub fn pairs(
        &self,
        visit: &mut impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let top = self.levels.len().saturating_sub(1);
        self.pairs_between(top, (0, self.bounds()), (0, self.bounds()), visit)
    }

    fn pairs_between(
        &self,
        level: usize,
        (first, first_bounds): (usize, Rect),
        (second, second_bounds): (usize, Rect),
        visit: &mut impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let near = |b: &Node| b.bounds.meets(first_bounds);
        for b in self.nodes(level, second).filter(near) {
            for a in self.nodes(level, first).take_while(|a| a.index <= b.index) {
                if a.bounds.meets(second_bounds) && a.bounds.meets(b.bounds) {
                    match level {
                        0 => visit(a.index, b.index)?,
                        _ => self.pairs_between(
                            level - 1,
                            (a.index, a.bounds),
                            (b.index, b.bounds),
                            visit,
                        )?,
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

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
