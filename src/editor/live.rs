//! The answers that follow the cursor and the edits. Each is made again only when its key changes.

use std::sync::Arc;

use super::handles::Handle;
use super::jobs::{Cached, Effort};
use super::tools::Gesture;
use super::tools::clip::ClipOptions;
use super::tools::figure::figure;
use super::tools::probes::RayOptions;
use super::{Editor, Tool};
use crate::geom::validity::{PROBLEMS_KEPT, Problem};
use crate::geom::{Outline, Point, Rect};
use crate::probe::clip::ClipReport;
use crate::probe::line::LineReport;
use crate::probe::point::PointReport;
use crate::probe::rays::{Hit, Horizon};
use crate::probe::{clip, line, point, rays};
use crate::scene::{ClipWindow, Geometry, Kind, Scene, Shape};

/// Work on no more vertices than this is done at once.
const SMALL: usize = 300;

/// Work on more vertices than this is not begun while a drag goes on, since a job's copy of the
/// scene makes the next edit copy the geometry.
const LARGE: usize = 50_000;

/// A line that is being drawn, probed, dragged or looked at.
pub struct ActiveLine {
    pub line: Arc<Geometry>,
    pub report: LineReport,
    /// Its number, if it is in the scene, where the canvas draws it already.
    pub shape: Option<usize>,
}

#[derive(Default)]
pub struct Problems {
    /// With the number of each one's shape. Errors first.
    pub listed: Vec<(usize, Problem)>,
    /// Whether there are more than are listed.
    pub more: bool,
}

/// Of the selected shapes together.
pub struct Measures {
    pub vertices: usize,
    pub area: f64,
    pub length: f64,
    /// Of a single shape.
    pub centroid: Option<Point>,
    pub bounds: Rect,
}

pub struct Sighting {
    pub eye: Point,
    pub reach: f64,
    pub rays: Vec<(f64, Option<Hit>)>,
    pub region: Option<Geometry>,
}

type Revision = u64;
/// A revision and a version of the selection.
type Selected = (u64, u64);
/// Where a clip window that follows the cursor is, its form, and the version of the selection.
type Following = (Point, ClipOptions, u64);

#[derive(Default)]
pub struct Live {
    /// The polygon, rectangle or circle that is being drawn.
    pub draft: Option<Shape>,
    /// What a press would take hold of.
    pub target: Option<Handle>,
    pub point: Cached<(Revision, Point, f64, Option<Shape>), PointReport>,
    pub line: Cached<(Selected, Vec<Point>), Option<ActiveLine>>,
    /// Every line of the scene, by its number.
    pub lines: Cached<Revision, Vec<(usize, LineReport)>>,
    pub clip: Cached<(Revision, Option<Following>), (ClipWindow, ClipReport)>,
    pub rays: Cached<(Revision, Point, RayOptions, Horizon), Sighting>,
    pub problems: Cached<Revision, Problems>,
    pub measures: Cached<Selected, Measures>,
    pub selection_bounds: Cached<Selected, Rect>,
}

fn vertices<'a>(shapes: impl Iterator<Item = &'a Shape>) -> usize {
    shapes
        .map(|shape| shape.geometry.stored().map_or(16, Outline::vertex_count))
        .sum()
}

impl Editor {
    /// How work on this many vertices is to be done now.
    pub(super) fn effort(&self, vertices: usize) -> Effort {
        if vertices > LARGE && self.is_pressed() && self.document.is_mid_gesture() {
            Effort::Later
        } else {
            Effort::inline_if(vertices <= SMALL)
        }
    }

    /// How far the ray probe sees.
    pub(super) fn horizon(&self) -> Horizon {
        self.rays
            .reach
            .map_or(Horizon::Within(self.camera.view()), Horizon::Reach)
    }

    /// Where the ray probe stands, while it is the tool.
    pub fn eye(&self) -> Option<Point> {
        let spot = if let Gesture::Anchor(pinned) = &self.gesture {
            Some(*pinned)
        } else {
            self.cursor
        };
        spot.filter(|_| self.tool == Tool::Rays).map(|spot| spot.at)
    }

    pub(super) fn update_live(&mut self) {
        let mut live = std::mem::take(&mut self.live);
        let (scene, revision) = (self.scene(), self.document.revision());
        let selected = (revision, self.selection.version());
        live.draft = self.draft();
        match self.cursor {
            Some(spot) => {
                let key = (revision, spot.at, spot.tolerance(), live.draft.clone());
                live.point.refresh_now(key, || {
                    point::probe(scene, live.draft.as_ref(), spot.at, spot.tolerance())
                });
            }
            None => live.point.clear(),
        }
        let path = self.active_path();
        live.line
            .refresh_now((selected, path.clone()), || self.active_line(path));
        live.selection_bounds
            .refresh_now(selected, || self.selection.bounds(scene));
        self.update_whole_scene(&mut live);
        self.update_measures(&mut live);
        self.update_clip(&mut live);
        self.update_rays(&mut live);
        self.live = live;
        let is_idle = self.tool == Tool::Select && !self.is_pressed();
        self.live.target = self
            .pointer
            .filter(|_| is_idle)
            .and_then(|pointer| self.target_at(&pointer));
    }

    fn draft(&self) -> Option<Shape> {
        let geometry = match &self.gesture {
            Gesture::Draw(draft) if self.tool != Tool::Line => Some(draft.vertices())
                .filter(|ring| ring.len() >= 3)
                .map(Geometry::ring),
            Gesture::Figure(start) => {
                figure(self.tool, start.at, &self.cursor?, self.pointer?.unit)
            }
            _ => None,
        };
        geometry.map(|geometry| Shape {
            style: self.next_style(),
            ..Shape::new(geometry)
        })
    }

    /// The line being drawn, or the probe's, up to the cursor. Empty if there is none.
    fn active_path(&self) -> Vec<Point> {
        let placed = match (&self.gesture, self.tool) {
            (Gesture::Draw(draft), Tool::Line) => draft.vertices(),
            (Gesture::Anchor(anchor), Tool::Cross) => vec![anchor.at],
            _ => return Vec::new(),
        };
        placed
            .into_iter()
            .chain(self.cursor.map(|cursor| cursor.at))
            .collect()
    }

    fn active_line(&self, path: Vec<Point>) -> Option<ActiveLine> {
        let shape = self.selection.only().filter(|_| path.is_empty());
        let line = match shape {
            Some(number) => self.scene().shapes()[number].geometry.clone(),
            None => Arc::new(Geometry::line(path)),
        };
        // A long line's report comes with those of all the others.
        let is_wanted =
            line.kind() == Kind::Line && !line.is_empty() && line.vertex_count() <= LARGE / 10;
        is_wanted.then(|| ActiveLine {
            report: line::probe(self.scene(), line.outline(), shape),
            line,
            shape,
        })
    }

    /// The scene's lines and problems.
    fn update_whole_scene(&self, live: &mut Live) {
        let (scene, revision) = (self.scene(), self.document.revision());
        let shapes = || scene.shapes().iter().map(|shape| &**shape);
        live.lines.refresh(revision, &self.pace, || {
            let size = vertices(shapes().filter(|shape| shape.kind() == Kind::Line));
            let scene = if size == 0 {
                Scene::default()
            } else {
                scene.clone()
            };
            (self.effort(size), move || {
                let lines = scene
                    .visible(|_| true)
                    .filter(|(_, shape)| shape.kind() == Kind::Line);
                lines
                    .map(|(number, shape)| {
                        (
                            number,
                            line::probe(&scene, shape.geometry.outline(), Some(number)),
                        )
                    })
                    .collect()
            })
        });
        live.problems.refresh(revision, &self.pace, || {
            let effort = self.effort(vertices(shapes().filter(|shape| !shape.is_studied())));
            let scene = scene.clone();
            (effort, move || problems(&scene))
        });
    }

    fn update_measures(&self, live: &mut Live) {
        live.measures.refresh(
            (self.document.revision(), self.selection.version()),
            &self.pace,
            || {
                let shapes = self.selected_shapes();
                let size = vertices(shapes.iter().map(|shape| &**shape));
                // The check of the whole scene is doing the slow part already.
                let effort = if size > LARGE && live.problems.is_behind() {
                    Effort::Later
                } else {
                    self.effort(size)
                };
                (effort, move || Measures {
                    vertices: shapes
                        .iter()
                        .map(|shape| shape.geometry.vertex_count())
                        .sum(),
                    area: shapes.iter().fold(0.0, |sum, shape| sum + shape.area()),
                    length: shapes
                        .iter()
                        .fold(0.0, |sum, shape| sum + shape.geometry.length()),
                    centroid: if let [only] = &shapes[..] {
                        Some(only.centroid())
                    } else {
                        None
                    },
                    bounds: Rect::enclosing(shapes.iter().map(|shape| shape.geometry.bounds())),
                })
            },
        );
    }

    fn update_clip(&self, live: &mut Live) {
        let options = ClipOptions {
            size: Some(self.clip_size()),
            ..self.clip
        };
        let following = self
            .cursor
            .filter(|_| self.window_follows())
            .map(|cursor| (cursor.at, options, self.selection.version()));
        if following.is_none() && self.scene().settings.window.is_none() {
            return live.clip.clear();
        }
        live.clip
            .refresh((self.document.revision(), following), &self.pace, || {
                let (scene, window) = (
                    self.scene().clone(),
                    self.clip_window().unwrap_or(ClipWindow::Rect(Rect::EMPTY)),
                );
                let size = vertices(
                    scene
                        .visible(|reach| reach.meets(window.bounds()))
                        .map(|found| found.1),
                );
                (self.effort(size), move || {
                    let report = clip::probe(&scene, &window);
                    (window, report)
                })
            });
    }

    fn update_rays(&self, live: &mut Live) {
        let Some(eye) = self.eye() else {
            return live.rays.clear();
        };
        let (options, horizon) = (self.rays, self.horizon());
        let reach = options
            .reach
            .unwrap_or(self.camera.view().with(eye).size().length());
        live.rays.refresh(
            (self.document.revision(), eye, options, horizon),
            &self.pace,
            || {
                let scene = self.scene().clone();
                (
                    Effort::inline_if(scene.vertex_count() <= SMALL),
                    move || Sighting {
                        eye,
                        reach,
                        rays: rays::cast(&scene, eye, options.every, reach).collect(),
                        region: options
                            .shows_region
                            .then(|| Geometry::polygon(rays::visible(&scene, eye, horizon))),
                    },
                )
            },
        );
    }
}

fn problems(scene: &Scene) -> Problems {
    let mut found = Problems::default();
    for (number, shape) in scene.shapes().iter().enumerate() {
        shape.study();
        if let Some(validity) = shape.geometry.stored().and_then(Outline::known_validity) {
            found
                .listed
                .extend(validity.problems.iter().map(|&problem| (number, problem)));
            found.more |= validity.more;
        }
    }
    found
        .listed
        .sort_by_key(|(_, problem)| !problem.fault.is_error());
    found.more |= found.listed.len() > PROBLEMS_KEPT;
    found.listed.truncate(PROBLEMS_KEPT);
    found
}
