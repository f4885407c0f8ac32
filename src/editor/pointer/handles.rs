//! What can be taken hold of on the canvas.

use std::cell::Cell;

use super::event::{PICK, Pointer};
use super::near::Near;
use crate::editor::workspace::Selection;
use crate::geom::model::chain::Stretch;
use crate::geom::primitives::ring::edges;
use crate::geom::{Chain, Location, Point, Rect, Role, VertexId, point, vector};
use crate::scene::{Geometry, Kind, Scene, ShapeId, YAxis};

/// How far, in interface points, the transform box stands off the selection.
const BOX_MARGIN: f64 = 16.0;
/// How far above the box its handle for turning is.
const KNOB_HEIGHT: f64 = 22.0;
/// A vertex whose neighbours are nearer than this gets no handle, unless the cursor is on it.
const CROWDED: f64 = 7.0;
/// An edge shorter than this gets no midpoint handle.
const SHORT_EDGE: f64 = 44.0;
const MAX_HANDLES: usize = 3000;
/// With more shapes selected than this, none shows its vertices.
const MAX_SHAPES: usize = 200;

/// A place along one axis of a box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    /// The least coordinate.
    Low,
    /// Halfway.
    Middle,
    /// The greatest coordinate.
    High,
}

impl Side {
    const ALL: [Side; 3] = [Side::Low, Side::Middle, Side::High];

    /// The side across from it.
    pub fn opposite(self) -> Side {
        match self {
            Side::Low => Side::High,
            Side::Middle => Side::Middle,
            Side::High => Side::Low,
        }
    }

    fn between(self, low: f64, high: f64) -> f64 {
        match self {
            Side::Low => low,
            Side::Middle => low.midpoint(high),
            Side::High => high,
        }
    }
}

/// A corner of a box, or the middle of one of its sides.
pub fn box_point(bounds: Rect, x: Side, y: Side) -> Point {
    point(
        x.between(bounds.min.x, bounds.max.x),
        y.between(bounds.min.y, bounds.max.y),
    )
}

/// What a handle moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// A vertex.
    Vertex(ShapeId, VertexId),
    /// The middle of an edge, where dragging inserts a vertex.
    Midpoint(ShapeId, VertexId),
    /// A circle's radius.
    Radius(ShapeId),
    /// A corner or a side of the transform box, by x and y.
    Scale(Side, Side),
    /// The knob above the transform box.
    Rotate,
    /// A whole shape.
    Body(ShapeId),
}

/// Something to take hold of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handle {
    /// What it moves.
    pub target: Target,
    /// Where it is.
    pub at: Point,
}

/// The unlocked shapes under the pointer, front first.
pub fn shapes_at(scene: &Scene, pointer: &Pointer) -> Vec<ShapeId> {
    let reach = PICK * pointer.unit;
    let area = Rect::at(pointer.at).grown(reach);

    let mut under = Vec::new();
    let mut beside = Vec::new();
    for (id, shape) in scene.visible(|bounds| bounds.meets(area)).rev() {
        if shape.locked {
            continue;
        }
        let reach = reach.max(shape.style.half_width());
        if shape.locate(pointer.at) != Location::Outside {
            under.push(id);
        } else if shape.geometry.edge_distance(pointer.at, reach).is_some() {
            // An area that the pointer is only near comes after everything that it is really on.
            if shape.kind().is_area() {
                beside.push(id);
            } else {
                under.push(id);
            }
        }
    }
    under.extend(beside);
    under
}

/// The handles of a selection. Each method takes `unit` scene units to an interface point.
pub struct Handles<'a> {
    /// The scene.
    pub scene: &'a Scene,
    /// What is selected in it.
    pub selection: &'a Selection,
    /// The selection's bounds.
    pub bounds: Rect,
}

impl Handles<'_> {
    /// The box with the scale and rotate handles, if there is something to transform.
    pub fn transform_box(&self, unit: f64) -> Option<Rect> {
        if self.bounds.extent() <= 4.0 * unit {
            return None;
        }
        self.selection.unlocked(self.scene).next()?;
        Some(self.bounds.grown(BOX_MARGIN * unit))
    }

    /// The box's handles, and those of the selected shapes that are within `view`.
    pub fn within(&self, view: Rect, unit: f64) -> Vec<Handle> {
        let mut handles = self.box_handles(unit);
        if self.selection.len() > MAX_SHAPES {
            return handles;
        }

        for id in self.selection.in_order(self.scene) {
            let shape = &self.scene[id];
            if !shape.hidden && !shape.locked {
                add_shape_handles(id, &shape.geometry, view, unit, &mut handles);
            }
        }
        handles
    }

    fn box_handles(&self, unit: f64) -> Vec<Handle> {
        let Some(frame) = self.transform_box(unit) else {
            return Vec::new();
        };

        let size = self.bounds.size();
        let mut handles = Vec::new();
        for x in Side::ALL {
            for y in Side::ALL {
                let is_centre = x == Side::Middle && y == Side::Middle;
                let scales_nothing =
                    (x != Side::Middle && size.x == 0.0) || (y != Side::Middle && size.y == 0.0);
                if !is_centre && !scales_nothing {
                    handles.push(Handle {
                        target: Target::Scale(x, y),
                        at: box_point(frame, x, y),
                    });
                }
            }
        }

        let y_axis = self.scene.settings.y_axis;
        let top = match y_axis {
            YAxis::Up => Side::High,
            YAxis::Down => Side::Low,
        };
        handles.push(Handle {
            target: Target::Rotate,
            at: box_point(frame, Side::Middle, top) + vector(0.0, y_axis.up() * KNOB_HEIGHT * unit),
        });
        handles
    }

    /// What a press here would take hold of.
    pub fn target_at(&self, pointer: &Pointer) -> Option<Handle> {
        if let Some(handle) = self.selection_handle_at(pointer) {
            return Some(handle);
        }

        // What is selected stays in hand, so that a shape reached by Alt+click can be dragged.
        let under = shapes_at(self.scene, pointer);
        let selected = under.iter().find(|&&id| self.selection.has(id));
        let shape = selected.or(under.first()).copied();
        let body = shape.map(|id| Handle {
            target: Target::Body(id),
            at: pointer.at,
        });

        // Or the vertices of its larger neighbours would always win.
        if let Some(id) = shape
            && self.is_small(id, pointer)
            && self.scene[id].locate(pointer.at) != Location::Outside
        {
            return body;
        }
        self.vertex_at(pointer, |_| true).or(body)
    }

    fn selection_handle_at(&self, pointer: &Pointer) -> Option<Handle> {
        let area = Rect::at(pointer.at).grown(PICK * pointer.unit);
        let others = self
            .within(area, pointer.unit)
            .into_iter()
            .filter(|handle| {
                pointer.is_near(handle.at, PICK * 0.8)
                    && !matches!(handle.target, Target::Vertex(..))
            });

        let vertex = self.vertex_at(pointer, |id| self.selection.has(id));
        let distance = |handle: &Handle| handle.at.distance(pointer.at);
        let candidates = vertex.into_iter().chain(others);
        candidates.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn vertex_at(&self, pointer: &Pointer, wanted: impl Fn(ShapeId) -> bool) -> Option<Handle> {
        let near = Near {
            scene: self.scene,
            at: pointer.at,
            reach: PICK * pointer.unit,
            skip: &|id, _| !wanted(id) || self.is_small(id, pointer) || self.scene[id].locked,
        };
        let (shape, id) = near.nearest_vertex()?;
        Some(Handle {
            target: Target::Vertex(shape, id),
            at: self.scene[shape].geometry.outline().vertex(id),
        })
    }

    /// A small shape is taken whole, or it could never be moved.
    fn is_small(&self, id: ShapeId, pointer: &Pointer) -> bool {
        self.scene[id].geometry.bounds().extent() < 2.0 * PICK * pointer.unit
    }
}

fn add_shape_handles(
    shape: ShapeId,
    geometry: &Geometry,
    view: Rect,
    unit: f64,
    all: &mut Vec<Handle>,
) {
    if let Geometry::Circle(circle) = geometry {
        all.push(Handle {
            target: Target::Radius(shape),
            at: circle.at_degrees(45.0),
        });
        return;
    }

    let is_full = Cell::new(all.len() >= MAX_HANDLES);
    let wanted = |bounds: Rect| {
        let has_room = geometry.kind() == Kind::Point || bounds.extent() >= CROWDED * unit;
        !is_full.get() && has_room && bounds.meets(view)
    };
    geometry.outline().each_chain(wanted, |number, chain| {
        chain.walk(wanted, |stretch| {
            let Stretch::Opened { first, points } = stretch else {
                return;
            };
            let mut add = |target, at| {
                if view.contains(at) {
                    all.push(Handle { target, at });
                }
            };

            for index in roomy_vertices(chain, first, points, unit) {
                let id = VertexId::new(number, index);
                add(Target::Vertex(shape, id), points[index - first]);
            }
            for ((a, b), index) in edges(points).zip(first..) {
                if a.distance(b) >= SHORT_EDGE * unit {
                    add(
                        Target::Midpoint(shape, VertexId::new(number, index)),
                        a.midpoint(b),
                    );
                }
            }
            is_full.set(all.len() >= MAX_HANDLES);
        });
    });
}

/// The vertices of a run of edges that have room for a handle. `first` is the run's first.
fn roomy_vertices(chain: &Chain, first: usize, points: &[Point], unit: f64) -> Vec<usize> {
    let edge_count = points.len() - 1;
    let ends_a_line = chain.role() == Role::Line && first + points.len() == chain.points().len();
    let indexes = first..first + edge_count + usize::from(ends_a_line);
    if chain.role() == Role::Point {
        return indexes.collect();
    }

    // A dense run shows nothing, or a dense outline would be dotted at random.
    let length: f64 = edges(points).map(|(a, b)| a.distance(b)).sum();
    if length < CROWDED * unit * edge_count as f64 {
        return Vec::new();
    }
    indexes
        .filter(|&index| has_room(chain, index, unit))
        .collect()
}

/// Whether either neighbour of a vertex is far enough away, as neither is within a round corner.
fn has_room(chain: &Chain, index: usize, unit: f64) -> bool {
    let points = chain.points();
    let before = match index {
        0 if chain.is_ring() => points.get(chain.edge_count() - 1),
        0 => None,
        _ => points.get(index - 1),
    };
    let is_far = |other: Option<&Point>| {
        other.is_none_or(|other| other.distance(points[index]) >= CROWDED * unit)
    };
    is_far(before) || is_far(points.get(index + 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::Command;
    use crate::editor::testing::Hand;

    #[test]
    fn a_click_in_a_small_shape_takes_it_before_a_neighbours_vertex() {
        let mut hand = Hand::new("POLYGON((0 0,4 0,4 4)) POLYGON((4 0,4.1 0,4.1 0.1,4 0.1))");
        assert_eq!(hand.click(4.05, 0.05).selected(), [1]);
    }

    #[test]
    fn only_the_ends_of_a_tight_corner_have_handles() {
        let mut hand = Hand::new("POLYGON((0 0,4 0,4.02 0.01,4.03 0.03,4.04 0.06,4 4))");
        let workspace = hand.run(Command::SelectAll).editor.workspace();

        let mut handles = workspace.handles().within(workspace.scene().bounds(), 0.01);
        handles.retain(|handle| matches!(handle.target, Target::Vertex(..)));
        assert_eq!(handles.len(), 4);
    }
}
