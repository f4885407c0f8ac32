//! Operations that are previewed before they are applied.

use std::sync::Arc;

use super::jobs::{Cached, Effort};
use super::{Command, Editor, Flag, edits};
use crate::geom::boolean::Operation as Boolean;
use crate::geom::stroke::{Cap, Join};
use crate::geom::{Point, Transform, Vector, vector};
use crate::scene::operations::{self, Reshape, Tracing};
use crate::scene::{Edit, Scene, Shape};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Recipe {
    /// The selected polygon at the back, against the rest.
    Combine(Boolean),
    Reshape(Reshape),
    Trace(Tracing),
    /// Scaled and then turned about the selection's centre, and then moved.
    Transform {
        by: Vector,
        degrees: f64,
        scale: Vector,
    },
}

/// Of some shapes together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub shapes: usize,
    pub vertices: usize,
    pub area: f64,
}

impl Tally {
    fn of(shapes: &[Arc<Shape>]) -> Tally {
        let vertices = shapes
            .iter()
            .map(|shape| shape.geometry.vertex_count())
            .sum();
        Tally {
            shapes: shapes.len(),
            vertices,
            area: shapes.iter().fold(0.0, |sum, shape| sum + shape.area()),
        }
    }
}

pub struct Preview {
    edits: Vec<Edit>,
    /// The shapes that would be there, and their numbers.
    pub result: Vec<Arc<Shape>>,
    numbers: Vec<usize>,
    pub before: Tally,
    pub after: Tally,
}

/// Everything that a preview depends on.
#[derive(Clone, Copy, PartialEq)]
pub struct PreviewKey {
    revision: u64,
    selection: u64,
    recipe: Recipe,
    joined: bool,
}

pub struct Operation {
    pub recipe: Recipe,
    /// The size of what it began on, which sets the range of its sliders.
    pub extent: f64,
    /// Keyed by the revision and the selection too, so that a stale result is never applied.
    pub preview: Cached<PreviewKey, Preview>,
    /// The preview that is to be applied as soon as it is ready.
    confirmed: Option<PreviewKey>,
}

impl Editor {
    pub(super) fn begin_operation(&mut self, command: Command) {
        let extent = Some(self.selection.bounds(self.scene()).extent())
            .filter(|&extent| extent > 0.0)
            .unwrap_or(self.camera.view().extent());
        let share = |share: f64| super::camera::round_step(extent * share);
        let recipe = match command {
            Command::Combine(operation) => Recipe::Combine(operation),
            Command::Offset => Recipe::Reshape(Reshape::Offset {
                distance: share(0.02),
                join: Join::Round,
                cap: Cap::Round,
            }),
            Command::Simplify => Recipe::Reshape(Reshape::Simplify {
                tolerance: share(0.004),
            }),
            Command::Split => Recipe::Reshape(Reshape::Split { most_vertices: 8 }),
            Command::Repair => Recipe::Reshape(Reshape::Repair),
            Command::Trace => Recipe::Trace(Tracing::default()),
            _ => Recipe::Transform {
                by: vector(0.0, 0.0),
                degrees: 0.0,
                scale: vector(1.0, 1.0),
            },
        };
        self.operation = Some(Operation {
            recipe,
            extent,
            preview: Cached::default(),
            confirmed: None,
        });
    }

    fn preview_key(&self, recipe: Recipe) -> PreviewKey {
        let joined = self.preferences.is_on(Flag::KeepJoined);
        PreviewKey {
            revision: self.document.revision(),
            selection: self.selection.version(),
            recipe,
            joined,
        }
    }

    pub(super) fn apply_operation(&mut self) {
        let key = self
            .operation
            .as_ref()
            .map(|operation| self.preview_key(operation.recipe));
        if let Some(operation) = &mut self.operation {
            operation.confirmed = key;
        }
        self.update_operation();
    }

    pub(super) fn update_operation(&mut self) {
        let Some(mut operation) = self.operation.take() else {
            return;
        };
        let recipe = operation.recipe;
        let key = self.preview_key(recipe);
        operation.confirmed.take_if(|confirmed| *confirmed != key);
        operation.preview.refresh(key, &self.pace, || {
            let (scene, selection) = (self.scene().clone(), self.selection.clone());
            (Effort::Thread, move || {
                preview(scene, &selection, recipe, key.joined)
            })
        });
        match operation
            .preview
            .fresh()
            .filter(|_| operation.confirmed.is_some() && !self.is_pressed())
        {
            Some(preview) if preview.result.is_empty() => {
                self.say("Nothing would be left, so it was not applied.");
                self.operation = Some(Operation {
                    confirmed: None,
                    ..operation
                });
            }
            Some(preview) => {
                if self.change(label(recipe), preview.edits.clone())
                    && !matches!(recipe, Recipe::Transform { .. })
                {
                    self.selection.set(preview.numbers.iter().copied());
                }
                self.update_live();
                self.update_panel();
            }
            None => self.operation = Some(operation),
        }
    }
}

pub fn label(recipe: Recipe) -> &'static str {
    match recipe {
        Recipe::Combine(operation) => operation.word(),
        Recipe::Reshape(Reshape::Offset { .. }) => "offset",
        Recipe::Reshape(Reshape::Simplify { .. }) => "simplify",
        Recipe::Reshape(Reshape::Split { .. }) => "split into convex pieces",
        Recipe::Reshape(Reshape::Repair) => "repair",
        Recipe::Trace(_) => "trace the backdrop",
        Recipe::Transform { .. } => "move, rotate or scale",
    }
}

fn preview(
    mut scene: Scene,
    selection: &super::Selection,
    recipe: Recipe,
    joined: bool,
) -> Preview {
    let mut used: Vec<usize> = edits::unlocked(&scene, selection).collect();
    match recipe {
        Recipe::Combine(_) => used.retain(|&number| scene.shapes()[number].kind().is_area()),
        Recipe::Trace(_) => used.clear(),
        _ => {}
    }
    let shapes_of = |scene: &Scene, numbers: &[usize]| {
        numbers
            .iter()
            .map(|&number| scene.shapes()[number].clone())
            .collect::<Vec<_>>()
    };
    let old = shapes_of(&scene, &used);
    // What is made, each list with the position among the shapes that stay at which it goes in.
    let made: Vec<(usize, Vec<Shape>)> = match recipe {
        Recipe::Combine(operation) => {
            let (first, rest) = old.split_at(old.len().min(1));
            Vec::from_iter(used.first().map(|&back| {
                (
                    back,
                    Vec::from_iter(operations::combine(operation, first, rest)),
                )
            }))
        }
        Recipe::Reshape(reshape) => old
            .iter()
            .zip(&used)
            .enumerate()
            .map(|(gone, (shape, number))| (number - gone, reshape.apply(shape)))
            .collect(),
        Recipe::Trace(tracing) => {
            let traced = scene
                .settings
                .backdrop
                .as_ref()
                .and_then(|backdrop| tracing.of_backdrop(backdrop, scene.settings.y_axis));
            vec![(scene.shapes().len(), Vec::from_iter(traced))]
        }
        Recipe::Transform { by, degrees, scale } => {
            let about: Point = selection.bounds(&scene).centre();
            let mut edits = Vec::new();
            for transform in [
                Transform::Scale { about, by: scale },
                Transform::Rotate { about, degrees },
                Transform::Move(by),
            ] {
                let step = edits::transform(&scene, selection, transform, joined);
                if step.iter().all(Edit::in_range) {
                    for edit in &step {
                        scene.apply(edit.clone());
                    }
                }
                edits.extend(step);
            }
            let result = shapes_of(&scene, &used);
            return Preview {
                edits,
                before: Tally::of(&old),
                after: Tally::of(&result),
                result,
                numbers: used,
            };
        }
    };
    let placed = made.into_iter().flat_map(|(position, shapes)| {
        shapes
            .into_iter()
            .map(move |shape| (position, Arc::new(shape)))
    });
    let (numbers, result): (Vec<usize>, Vec<Arc<Shape>>) = placed
        .enumerate()
        .map(|(added, (position, shape))| (position + added, shape))
        .unzip();
    let edits = vec![
        Edit::Remove(used),
        Edit::Insert(
            numbers
                .iter()
                .copied()
                .zip(result.iter().cloned())
                .collect(),
        ),
    ];
    Preview {
        edits,
        before: Tally::of(&old),
        after: Tally::of(&result),
        result,
        numbers,
    }
}
