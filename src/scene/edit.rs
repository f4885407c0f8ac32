//! The few changes that a scene can undergo. Applying one returns its inverse, which holds the
//! old values themselves, so undoing never depends on arithmetic.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::{Geometry, Scene, Settings, Shape};
use crate::geom::{Outline, Point, VertexId};

/// Lists are sorted and name nothing twice.
#[derive(Clone, Debug)]
pub enum Edit {
    SetVertices {
        shape: usize,
        moves: Vec<(VertexId, Point)>,
    },
    /// Replaces a range of one chain's vertices.
    Splice {
        shape: usize,
        chain: usize,
        range: Range<usize>,
        with: Vec<Point>,
    },
    SetShapes(Vec<(usize, Arc<Shape>)>),
    /// Each shape with the position that it will have.
    Insert(Vec<(usize, Arc<Shape>)>),
    Remove(Vec<usize>),
    SetSettings(Box<Settings>),
}

impl Edit {
    pub fn set_shape(number: usize, shape: Shape) -> Edit {
        Edit::SetShapes(vec![(number, Arc::new(shape))])
    }

    /// Inserts shapes one after another, the first at `position`.
    pub fn insert_at<S: Into<Arc<Shape>>>(
        position: usize,
        shapes: impl IntoIterator<Item = S>,
    ) -> Edit {
        Edit::Insert(
            (position..)
                .zip(shapes.into_iter().map(Into::into))
                .collect(),
        )
    }

    /// Whether every coordinate that it brings is finite and within the limit.
    pub fn in_range(&self) -> bool {
        match self {
            Edit::SetVertices { moves, .. } => moves.iter().all(|(_, p)| p.in_range()),
            Edit::Splice { with, .. } => with.iter().all(|p| p.in_range()),
            Edit::SetShapes(shapes) | Edit::Insert(shapes) => {
                shapes.iter().all(|(_, shape)| shape.geometry.in_range())
            }
            Edit::Remove(_) => true,
            Edit::SetSettings(settings) => {
                let corners = settings
                    .window
                    .iter()
                    .flat_map(|window| window.bounds().corners());
                let origin = settings.backdrop.iter().map(|backdrop| backdrop.origin);
                corners
                    .chain(origin)
                    .chain(settings.seeds.iter().map(|seed| seed.at))
                    .all(Point::in_range)
            }
        }
    }

    /// Whether applying it would leave the scene as it is.
    pub fn changes_nothing(&self, scene: &Scene) -> bool {
        match self {
            Edit::SetVertices { shape, moves } => {
                let outline = scene.shapes[*shape].geometry.outline();
                moves.iter().all(|&(id, p)| outline.vertex(id) == p)
            }
            Edit::Splice { range, with, .. } => range.is_empty() && with.is_empty(),
            Edit::SetShapes(shapes) => shapes
                .iter()
                .all(|(number, shape)| scene.shapes[*number] == *shape),
            Edit::Insert(shapes) => shapes.is_empty(),
            Edit::Remove(numbers) => numbers.is_empty(),
            Edit::SetSettings(settings) => scene.settings == **settings,
        }
    }

    /// About how much memory it alone keeps alive.
    pub fn bytes(&self) -> usize {
        let shape_bytes = |(_, shape): &(usize, Arc<Shape>)| {
            let is_shared = Arc::strong_count(&shape.geometry) > 1;
            size_of::<Shape>()
                + if is_shared {
                    0
                } else {
                    size_of::<Geometry>() + shape.geometry.vertex_count() * 18
                }
        };
        size_of::<Edit>()
            + match self {
                Edit::SetVertices { moves, .. } => size_of_val(&moves[..]),
                Edit::Splice { with, .. } => size_of_val(&with[..]),
                Edit::SetShapes(shapes) | Edit::Insert(shapes) => {
                    shapes.iter().map(shape_bytes).sum()
                }
                Edit::Remove(numbers) => size_of_val(&numbers[..]),
                Edit::SetSettings(settings) => {
                    size_of::<Settings>() + size_of_val(&settings.seeds[..])
                }
            }
    }
}

impl Scene {
    /// Returns the edit that undoes it.
    pub fn apply(&mut self, edit: Edit) -> Edit {
        match edit {
            Edit::SetVertices { shape, mut moves } => {
                self.edit_outline(shape, |outline| outline.swap_vertices(&mut moves));
                Edit::SetVertices { shape, moves }
            }
            Edit::Splice {
                shape,
                chain,
                range,
                with,
            } => {
                let inserted = range.start..range.start + with.len();
                let removed =
                    self.edit_outline(shape, |outline| outline.splice(chain, range, with));
                Edit::Splice {
                    shape,
                    chain,
                    range: inserted,
                    with: removed,
                }
            }
            Edit::SetShapes(mut shapes) => {
                for (number, shape) in &mut shapes {
                    std::mem::swap(&mut Arc::make_mut(&mut self.shapes)[*number], shape);
                    self.refit(*number);
                }
                Edit::SetShapes(shapes)
            }
            Edit::Insert(shapes) => {
                let numbers = shapes.iter().map(|&(number, _)| number).collect();
                let all = Arc::make_mut(&mut self.shapes);
                let mut old = std::mem::take(all).into_iter();
                for (number, shape) in shapes {
                    all.extend(old.by_ref().take(number - all.len()));
                    all.push(shape);
                }
                all.extend(old);
                self.index = OnceLock::new();
                Edit::Remove(numbers)
            }
            Edit::Remove(numbers) => {
                let (mut doomed, mut positions) = (numbers.iter().copied().peekable(), 0..);
                let removed = Arc::make_mut(&mut self.shapes).extract_if(.., |_| {
                    positions
                        .next()
                        .is_some_and(|at| doomed.next_if_eq(&at).is_some())
                });
                self.index = OnceLock::new();
                Edit::Insert(numbers.iter().copied().zip(removed).collect())
            }
            Edit::SetSettings(mut settings) => {
                std::mem::swap(&mut self.settings, &mut settings);
                Edit::SetSettings(settings)
            }
        }
    }

    /// A circle has no outline to edit, and is left alone.
    fn edit_outline<T: Default>(
        &mut self,
        number: usize,
        change: impl FnOnce(&mut Outline) -> T,
    ) -> T {
        let shape = Arc::make_mut(&mut Arc::make_mut(&mut self.shapes)[number]);
        let geometry = Arc::make_mut(&mut shape.geometry);
        let result = geometry.stored_mut().map(change).unwrap_or_default();
        self.refit(number);
        result
    }

    fn refit(&mut self, number: usize) {
        if let Some(index) = self.index.get_mut() {
            Arc::make_mut(index).refit(number, self.shapes[number].reach());
        }
    }
}
