//! The questions about a whole scene, each a function of its key.

use super::probe::{RayQuery, WindowQuery};
use crate::editor::jobs::Task;
use crate::editor::workspace::{Selection, Tally};
use crate::geom::cancel::checkpoint;
use crate::geom::model::validity::Problem;
use crate::geom::query::validation::MAX_PROBLEMS;
use crate::geom::{Point, Rect};
use crate::ops::ClipReport;
use crate::probe::line::{self, LineReport};
use crate::probe::rays::{self, Cast};
use crate::scene::{Geometry, Kind, Scene, ShapeId};

/// Splits each visible line by the polygons.
#[derive(Clone, PartialEq)]
pub struct LinesTask;

impl Task for LinesTask {
    type Output = Vec<LineReport>;
    const DOING: &'static str = "Splitting the lines";

    fn run(&self, scene: &Scene) -> Vec<LineReport> {
        let mut reports = Vec::new();
        for (id, shape) in scene.iter() {
            if shape.kind() == Kind::Line && !shape.hidden {
                checkpoint();
                reports.push(line::probe(scene, &shape.geometry, Some(id)));
            }
        }
        reports
    }
}

/// A breach of the rules, and whose it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapeProblem {
    /// The shape.
    pub shape: ShapeId,
    /// What is wrong, and where.
    pub problem: Problem,
}

/// The first of a scene's problems.
#[derive(Default)]
pub struct Problems {
    /// Errors come before warnings.
    pub listed: Vec<ShapeProblem>,
    /// Whether there are more than are listed.
    pub has_more: bool,
}

/// Checks every shape.
#[derive(Clone, PartialEq)]
pub struct ProblemsTask;

impl Task for ProblemsTask {
    type Output = Problems;
    const DOING: &'static str = "The check for problems";

    fn run(&self, scene: &Scene) -> Problems {
        let mut found = Problems::default();
        for (id, shape) in scene.iter() {
            checkpoint();
            if let Some(validity) = shape.prepare().validity() {
                for &problem in &validity.problems {
                    found.listed.push(ShapeProblem { shape: id, problem });
                }
                found.has_more |= validity.more;
            }
        }

        found
            .listed
            .sort_by_key(|listed| !listed.problem.fault.is_error());
        found.has_more |= found.listed.len() > MAX_PROBLEMS;
        found.listed.truncate(MAX_PROBLEMS);
        found
    }
}

/// The size of the selected shapes together.
pub struct Measures {
    /// Their vertices and their area.
    pub tally: Tally,
    /// The length of their edges.
    pub length: f64,
    /// The centroid, if there is just one shape.
    pub centroid: Option<Point>,
    /// The box around them.
    pub bounds: Rect,
}

/// Measures a selection.
#[derive(Clone, PartialEq)]
pub struct MeasuresTask {
    pub(super) selection: Selection,
}

impl Task for MeasuresTask {
    type Output = Measures;
    const DOING: &'static str = "Measuring";

    fn run(&self, scene: &Scene) -> Measures {
        let ids = self.selection.in_order(scene);
        let shapes = || ids.iter().map(|&id| &scene[id]);
        let only = self.selection.only();
        Measures {
            tally: Tally::measure(shapes()),
            length: shapes().fold(0.0, |sum, shape| sum + shape.geometry.length()),
            centroid: only.map(|id| scene[id].prepare().centroid()),
            bounds: Rect::enclosing(shapes().map(|shape| shape.geometry.bounds())),
        }
    }
}

/// Clips the scene by a window.
#[derive(Clone, PartialEq)]
pub struct ClipTask {
    pub(super) window: WindowQuery,
}

impl Task for ClipTask {
    /// None if the scene has no such window.
    type Output = Option<ClipReport>;
    const DOING: &'static str = "Clipping";

    fn run(&self, scene: &Scene) -> Option<ClipReport> {
        Some(ClipReport::new(scene, self.window.resolve(scene)?))
    }
}

/// What is seen from a point.
pub struct Sighting {
    /// What was asked.
    pub query: RayQuery,
    /// Each ray, once around.
    pub rays: Vec<Cast>,
    /// The visible region, if it was asked for.
    pub region: Option<Geometry>,
}

/// Casts rays.
#[derive(Clone, PartialEq)]
pub struct RaysTask {
    pub(super) query: RayQuery,
}

impl Task for RaysTask {
    type Output = Sighting;
    const DOING: &'static str = "Casting rays";

    fn run(&self, scene: &Scene) -> Sighting {
        let query = self.query;
        let visible = |horizon| Geometry::polygon(rays::visible(scene, query.eye, horizon));
        Sighting {
            query,
            rays: rays::cast(scene, query.eye, query.every, query.reach).collect(),
            region: query.horizon.map(visible),
        }
    }
}
