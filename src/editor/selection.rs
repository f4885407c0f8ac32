//! Which shapes are selected, and which of their vertices.

use std::collections::{BTreeMap, BTreeSet};

use crate::geom::{Rect, VertexId};
use crate::scene::{Edit, Scene};

#[derive(Clone, Debug, Default)]
pub struct Selection {
    shapes: BTreeSet<usize>,
    /// Sorted lists that are not empty, for selected shapes only.
    vertices: BTreeMap<usize, Vec<VertexId>>,
    /// Grows with every change, so caches can key on it.
    version: u64,
}

impl Selection {
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    /// From back to front.
    pub fn shapes(
        &self,
    ) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone + '_ {
        self.shapes.iter().copied()
    }

    pub fn only(&self) -> Option<usize> {
        self.shapes
            .first()
            .copied()
            .filter(|_| self.shapes.len() == 1)
    }

    pub fn has(&self, shape: usize) -> bool {
        self.shapes.contains(&shape)
    }

    pub fn vertices(&self) -> &BTreeMap<usize, Vec<VertexId>> {
        &self.vertices
    }

    pub fn vertex_count(&self) -> usize {
        self.vertices.values().map(Vec::len).sum()
    }

    pub fn only_vertex(&self) -> Option<(usize, VertexId)> {
        self.vertices
            .first_key_value()
            .filter(|_| self.vertex_count() == 1)
            .map(|(&shape, ids)| (shape, ids[0]))
    }

    pub fn has_vertex(&self, shape: usize, id: VertexId) -> bool {
        self.vertices
            .get(&shape)
            .is_some_and(|ids| ids.binary_search(&id).is_ok())
    }

    pub fn set(&mut self, shapes: impl IntoIterator<Item = usize>) {
        *self = Selection {
            shapes: shapes.into_iter().collect(),
            vertices: BTreeMap::new(),
            version: self.version + 1,
        };
    }

    pub fn add(&mut self, shapes: impl IntoIterator<Item = usize>) {
        self.shapes.extend(shapes);
        self.version += 1;
    }

    pub fn toggle(&mut self, shape: usize) {
        if !self.shapes.insert(shape) {
            self.shapes.remove(&shape);
            self.vertices.remove(&shape);
        }
        self.version += 1;
    }

    pub fn clear_vertices(&mut self) {
        self.vertices.clear();
        self.version += 1;
    }

    pub fn add_vertices(&mut self, shape: usize, ids: impl IntoIterator<Item = VertexId>) {
        self.change_vertices(shape, |list| {
            list.extend(ids);
            list.sort_unstable();
            list.dedup();
        });
    }

    pub fn toggle_vertex(&mut self, shape: usize, id: VertexId) {
        self.change_vertices(shape, |list| match list.binary_search(&id) {
            Ok(position) => _ = list.remove(position),
            Err(position) => list.insert(position, id),
        });
    }

    /// Just this vertex. Other shapes stay selected only if its own was.
    pub fn set_vertex(&mut self, shape: usize, id: VertexId) {
        if self.has(shape) {
            self.clear_vertices()
        } else {
            self.set([shape])
        }
        self.add_vertices(shape, [id]);
    }

    fn change_vertices(&mut self, shape: usize, change: impl FnOnce(&mut Vec<VertexId>)) {
        let mut list = self.vertices.remove(&shape).unwrap_or_default();
        change(&mut list);
        if !list.is_empty() {
            self.shapes.insert(shape);
            self.vertices.insert(shape, list);
        }
        self.version += 1;
    }

    /// Keeps up with an edit that is being undone or redone.
    pub(super) fn follow(&mut self, edit: &Edit) {
        match edit {
            Edit::Insert(shapes) => self.set(shapes.iter().map(|entry| entry.0)),
            Edit::Remove(_) => self.set([]),
            Edit::Splice { .. } | Edit::SetShapes(_) => self.clear_vertices(),
            Edit::SetVertices { .. } | Edit::SetSettings(_) => {}
        }
    }

    /// Around the selected vertices or, if there are none, the selected shapes.
    pub fn bounds(&self, scene: &Scene) -> Rect {
        if self.vertices.is_empty() {
            return Rect::enclosing(
                self.shapes()
                    .map(|shape| scene.shapes()[shape].geometry.bounds()),
            );
        }
        self.vertices
            .iter()
            .fold(Rect::EMPTY, |all, (&shape, ids)| {
                let outline = scene.shapes()[shape].geometry.outline();
                ids.iter()
                    .fold(all, |all, &id| all.with(outline.vertex(id)))
            })
    }
}
