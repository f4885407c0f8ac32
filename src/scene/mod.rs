//! Shapes, styles and the edits that change them.

mod edit;
pub mod operations;
mod settings;
mod shape;

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

pub use edit::Edit;
pub use settings::{Antialias, Backdrop, ClipMethod, ClipWindow, Raster, Seed, Settings, YAxis};
pub use shape::*;

use crate::geom::outline::distance_cost;
use crate::geom::tree::BoxIndex;
use crate::geom::{Point, Rect};

/// Shapes from back to front, and everything else that a file holds. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    shapes: Arc<Vec<Arc<Shape>>>,
    pub settings: Settings,
    index: OnceLock<Arc<BoxIndex>>,
}

impl PartialEq for Scene {
    fn eq(&self, other: &Scene) -> bool {
        self.shapes == other.shapes && self.settings == other.settings
    }
}

impl Scene {
    pub fn new<S: Into<Arc<Shape>>>(
        shapes: impl IntoIterator<Item = S>,
        settings: Settings,
    ) -> Scene {
        Scene {
            shapes: Arc::new(shapes.into_iter().map(Into::into).collect()),
            settings,
            index: OnceLock::new(),
        }
    }

    /// Other shapes under the same settings.
    pub fn with_shapes<S: Into<Arc<Shape>>>(&self, shapes: impl IntoIterator<Item = S>) -> Scene {
        Scene::new(shapes, self.settings.clone())
    }

    #[inline]
    pub fn shapes(&self) -> &[Arc<Shape>] {
        &self.shapes
    }

    /// Changes shapes in place, outside any history.
    pub fn update_shapes(&mut self, mut change: impl FnMut(&mut Shape)) {
        Arc::make_mut(&mut self.shapes)
            .iter_mut()
            .for_each(|shape| change(Arc::make_mut(shape)));
        self.index = OnceLock::new();
    }

    /// A shape's name, or its position if it has none.
    pub fn label(&self, number: usize) -> Cow<'_, str> {
        match self.shapes[number].name.as_str() {
            "" => format!("#{}", number + 1).into(),
            name => name.into(),
        }
    }

    /// Over each shape's [`Shape::reach`]. A clone shares it only if it has been built by then.
    #[inline]
    pub fn index(&self) -> &BoxIndex {
        self.index.get_or_init(|| {
            Arc::new(BoxIndex::new(
                &self
                    .shapes
                    .iter()
                    .map(|shape| shape.reach())
                    .collect::<Vec<_>>(),
            ))
        })
    }

    /// The shapes that are not hidden and whose boxes pass `wanted`, from back to front.
    pub fn visible(
        &self,
        wanted: impl Fn(Rect) -> bool,
    ) -> impl DoubleEndedIterator<Item = (usize, &Shape)> {
        let found = self.index().find(wanted).into_iter();
        found
            .map(|number| (number, &*self.shapes[number]))
            .filter(|(_, shape)| !shape.hidden)
    }

    /// The shape that is not hidden and that `measure` finds nearest to `p`, with what was measured
    /// and its distance. `measure` is told how far is still of use. Of two as near, it is the front one.
    pub fn nearest<T>(
        &self,
        p: Point,
        mut reach: f64,
        measure: impl Fn(usize, &Shape, f64) -> Option<(T, f64)>,
    ) -> Option<(usize, T, f64)> {
        let mut best = None::<(usize, T, f64)>;
        self.index()
            .search(&mut reach, &distance_cost(p), &mut |number, reach| {
                let shape = &self.shapes[number];
                if !shape.hidden
                    && let Some((found, distance)) = measure(number, shape, *reach)
                    && (distance < *reach || best.as_ref().is_none_or(|best| number > best.0))
                {
                    (best, *reach) = (Some((number, found, distance)), distance);
                }
            });
        best
    }

    /// The shape that `wanted` passes with the edge nearest to `p`, and the distance.
    pub fn nearest_shape(&self, p: Point, wanted: impl Fn(&Shape) -> bool) -> Option<(usize, f64)> {
        let measure = |_, shape: &Shape, reach| {
            wanted(shape).then(|| shape.geometry.nearest_edge(p, reach))?
        };
        self.nearest(p, f64::INFINITY, measure)
            .map(|(number, _, distance)| (number, distance))
    }

    /// Around the geometry of all shapes.
    pub fn bounds(&self) -> Rect {
        Rect::enclosing(self.shapes.iter().map(|shape| shape.geometry.bounds()))
    }

    /// Around all that is drawn, with room for thick lines and the backdrop.
    pub fn extent(&self) -> Rect {
        let backdrop = self
            .settings
            .backdrop
            .as_ref()
            .map_or(Rect::EMPTY, Backdrop::bounds);
        let drawn = |shape: &Arc<Shape>| {
            shape
                .geometry
                .bounds()
                .grown(shape.style.width.unwrap_or(0.0) / 2.0)
        };
        self.shapes.iter().map(drawn).fold(backdrop, Rect::union)
    }

    pub fn vertex_count(&self) -> usize {
        self.shapes
            .iter()
            .map(|shape| shape.geometry.vertex_count())
            .sum()
    }

    /// The image files that the scene names.
    pub fn image_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        self.clone().each_picture(|picture| {
            if let Source::File(path) = &picture.source {
                files.push(path.clone());
            }
        });
        files
    }

    /// Visits every image that the scene names.
    pub fn each_picture(&mut self, mut visit: impl FnMut(&mut Picture)) {
        let patterned = Arc::make_mut(&mut self.shapes)
            .iter_mut()
            .filter(|shape| shape.style.fill.pattern.is_some());
        let paints = patterned.map(|shape| &mut Arc::make_mut(shape).style.fill);
        let paints = paints.chain(self.settings.seeds.iter_mut().map(|seed| &mut seed.paint));
        paints
            .filter_map(|paint| paint.pattern.as_mut())
            .for_each(|pattern| visit(&mut pattern.picture));
        if let Some(backdrop) = &mut self.settings.backdrop {
            visit(&mut backdrop.picture);
        }
    }
}
