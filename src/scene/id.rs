//! The ids by which shapes are known while they are open.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

/// Names one shape through edits, restacking, undo and redo. It is never saved.
///
/// No id is given out twice, so an id from another scene finds nothing. The order of ids says
/// nothing about the order of shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShapeId(u64);

impl ShapeId {
    /// Ids that no shape has had yet.
    pub fn fresh(count: usize) -> impl Iterator<Item = ShapeId> {
        static NEXT: AtomicU64 = AtomicU64::new(0);

        let first = NEXT.fetch_add(count as u64, Ordering::Relaxed);
        (first..first + count as u64).map(ShapeId)
    }
}

/// The ids of a scene's shapes, from back to front.
#[derive(Debug, Default)]
pub(super) struct IdList {
    ids: Vec<ShapeId>,
    positions: OnceLock<FxHashMap<ShapeId, usize>>,
}

impl IdList {
    pub fn new(ids: Vec<ShapeId>) -> IdList {
        IdList {
            ids,
            positions: OnceLock::new(),
        }
    }

    #[inline]
    pub fn as_slice(&self) -> &[ShapeId] {
        &self.ids
    }

    #[inline]
    pub fn position(&self, id: ShapeId) -> Option<usize> {
        // A scene that has just been read has consecutive ids, and needs no table.
        let guess = id.0.wrapping_sub(self.ids.first()?.0) as usize;
        if self.ids.get(guess) == Some(&id) {
            return Some(guess);
        }

        let build = || self.ids.iter().copied().zip(0..).collect();
        self.positions.get_or_init(build).get(&id).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_are_found_in_any_order() {
        let mut ids: Vec<ShapeId> = ShapeId::fresh(20).collect();
        fastrand::Rng::with_seed(1).shuffle(&mut ids);

        let list = IdList::new(ids.clone());
        for (position, id) in ids.into_iter().enumerate() {
            assert_eq!(list.position(id), Some(position));
        }
    }

    #[test]
    fn an_id_from_another_list_finds_nothing() {
        let list = IdList::new(ShapeId::fresh(3).collect());
        let other = ShapeId::fresh(1).next().unwrap();
        assert_eq!(list.position(other), None);
    }
}
