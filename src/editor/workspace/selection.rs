//! Which shapes are selected, and which of their vertices.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::editor::jobs::Version;
use crate::geom::{Rect, VertexId};
use crate::ops::arrange;
use crate::ops::vertices::Vertices;
use crate::scene::{Edit, Scene, ShapeId};

/// Some shapes, and some of their vertices. Cheap to clone and to compare, so it can be in a key.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    members: Arc<Members>,
    version: Version,
}

#[derive(Clone, Debug, Default)]
struct Members {
    shapes: BTreeSet<ShapeId>,
    /// Only of shapes that are selected.
    vertices: Vertices,
}

/// Two selections are equal if one is an unchanged clone of the other.
impl PartialEq for Selection {
    fn eq(&self, other: &Selection) -> bool {
        self.version == other.version
    }
}

impl Selection {
    /// Changes whenever the selection does.
    pub fn version(&self) -> Version {
        self.version
    }

    /// Whether no shape is selected.
    pub fn is_empty(&self) -> bool {
        self.members.shapes.is_empty()
    }

    /// How many shapes are selected.
    pub fn len(&self) -> usize {
        self.members.shapes.len()
    }

    /// The shapes, in no useful order.
    pub fn shapes(&self) -> impl Iterator<Item = ShapeId> + '_ {
        self.members.shapes.iter().copied()
    }

    /// The shapes, from back to front.
    pub fn in_order(&self, scene: &Scene) -> Vec<ShapeId> {
        let mut shapes: Vec<ShapeId> = self.shapes().collect();
        shapes.sort_by_cached_key(|&id| scene.position(id));
        shapes
    }

    /// The shapes that are not locked, in no useful order.
    pub fn unlocked<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = ShapeId> + 'a {
        self.shapes().filter(|&id| !scene[id].locked)
    }

    /// The shape, if just one is selected.
    pub fn only(&self) -> Option<ShapeId> {
        if self.len() != 1 {
            return None;
        }
        self.shapes().next()
    }

    /// Whether a shape is selected.
    pub fn has(&self, shape: ShapeId) -> bool {
        self.members.shapes.contains(&shape)
    }

    /// The selected vertices.
    pub fn vertices(&self) -> &Vertices {
        &self.members.vertices
    }

    /// How many vertices are selected.
    pub fn vertex_count(&self) -> usize {
        self.vertices().values().map(Vec::len).sum()
    }

    /// The vertex, if just one is selected.
    pub fn only_vertex(&self) -> Option<(ShapeId, VertexId)> {
        if self.vertex_count() != 1 {
            return None;
        }
        let (&shape, ids) = self.vertices().first_key_value()?;
        Some((shape, ids[0]))
    }

    /// Whether a vertex is selected.
    pub fn has_vertex(&self, shape: ShapeId, id: VertexId) -> bool {
        let ids = self.vertices().get(&shape);
        ids.is_some_and(|ids| ids.binary_search(&id).is_ok())
    }

    /// The box around the selected vertices or, if there are none, the selected shapes.
    pub fn bounds(&self, scene: &Scene) -> Rect {
        arrange::bounds(scene, self.shapes(), self.vertices())
    }

    /// Selects just these shapes, and no vertex.
    pub fn set(&mut self, shapes: impl IntoIterator<Item = ShapeId>) {
        self.members = Arc::new(Members {
            shapes: shapes.into_iter().collect(),
            vertices: Vertices::new(),
        });
        self.version = Version::fresh();
    }

    /// Selects nothing.
    pub fn clear(&mut self) {
        self.set([]);
    }

    /// Selects these shapes too.
    pub fn add(&mut self, shapes: impl IntoIterator<Item = ShapeId>) {
        self.members_mut().shapes.extend(shapes);
    }

    /// Selects a shape, or lets go of it with its vertices.
    pub fn toggle(&mut self, shape: ShapeId) {
        let members = self.members_mut();
        if !members.shapes.insert(shape) {
            members.shapes.remove(&shape);
            members.vertices.remove(&shape);
        }
    }

    /// Lets go of the vertices, and keeps their shapes.
    pub fn clear_vertices(&mut self) {
        self.members_mut().vertices.clear();
    }

    /// Selects these vertices too, and their shape.
    pub fn add_vertices(&mut self, shape: ShapeId, ids: impl IntoIterator<Item = VertexId>) {
        self.change_vertices(shape, |list| {
            list.extend(ids);
            list.sort_unstable();
            list.dedup();
        });
    }

    /// Selects a vertex, or lets go of it.
    pub fn toggle_vertex(&mut self, shape: ShapeId, id: VertexId) {
        self.change_vertices(shape, |list| match list.binary_search(&id) {
            Ok(index) => {
                list.remove(index);
            }
            Err(index) => list.insert(index, id),
        });
    }

    /// Selects just this vertex. Other shapes stay selected only if its own was.
    pub fn set_vertex(&mut self, shape: ShapeId, id: VertexId) {
        if self.has(shape) {
            self.clear_vertices();
        } else {
            self.set([shape]);
        }
        self.add_vertices(shape, [id]);
    }

    /// Lets go of another selection's vertices or, if it has none, of its shapes.
    pub fn subtract(&mut self, other: &Selection) {
        let members = self.members_mut();
        if other.vertices().is_empty() {
            members.shapes.retain(|&shape| !other.has(shape));
        }

        members.vertices.retain(|&shape, ids| {
            ids.retain(|&id| !other.has_vertex(shape, id));
            members.shapes.contains(&shape) && !ids.is_empty()
        });
    }

    /// Keeps up with an edit that is being undone or redone.
    pub(super) fn follow(&mut self, edit: &Edit) {
        match edit {
            Edit::Insert(_) => self.set(edit.inserted()),
            Edit::Remove(_) => self.clear(),
            Edit::Splice { .. } | Edit::SetShapes(_) => self.clear_vertices(),
            Edit::SetVertices { .. } | Edit::SetSettings(_) => {}
        }
    }

    /// Lets go of the shapes and vertices that the scene no longer has.
    pub(super) fn prune(&mut self, scene: &Scene) {
        if self.shapes().any(|id| scene.get(id).is_none()) {
            let members = self.members_mut();
            members.shapes.retain(|&id| scene.get(id).is_some());
            members.vertices.retain(|&id, _| scene.get(id).is_some());
        }

        let mut lists = self.vertices().iter();
        if !lists.all(|(&shape, ids)| ids.iter().all(|&id| scene[shape].geometry.has_vertex(id))) {
            self.clear_vertices();
        }
    }

    fn change_vertices(&mut self, shape: ShapeId, change: impl FnOnce(&mut Vec<VertexId>)) {
        let members = self.members_mut();
        let mut list = members.vertices.remove(&shape).unwrap_or_default();
        change(&mut list);
        if !list.is_empty() {
            members.shapes.insert(shape);
            members.vertices.insert(shape, list);
        }
    }

    fn members_mut(&mut self) -> &mut Members {
        self.version = Version::fresh();
        Arc::make_mut(&mut self.members)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::scene;

    #[test]
    fn a_shape_stays_selected_when_one_behind_it_goes() {
        let mut scene = scene("POINT(1 1) POINT(2 2)");
        let ids = scene.ids().to_vec();
        let mut selection = Selection::default();
        selection.set(ids.clone());

        scene.apply(Edit::Remove(vec![ids[0]]));
        selection.prune(&scene);
        assert_eq!(selection.only(), Some(ids[1]));
    }

    #[test]
    fn a_vertex_that_is_gone_is_let_go() {
        let scene = scene("LINESTRING(0 0,1 1)");
        let mut selection = Selection::default();
        selection.set_vertex(scene.ids()[0], VertexId::new(0, 2));
        selection.prune(&scene);
        assert_eq!((selection.len(), selection.vertex_count()), (1, 0));
    }
}
