//! What can be taken hold of on the canvas.

use super::snap::{Near, PICK};
use super::{Editor, Pointer};
use crate::geom::chain::{Stretch, edges};
use crate::geom::{Chain, Location, Point, Rect, Role, VertexId, point, vector};
use crate::scene::{Geometry, Kind, Shape, YAxis};

/// How far, in interface points, the transform box stands off the selection.
const BOX_MARGIN: f64 = 16.0;
/// A vertex whose neighbours are nearer than this gets no handle, unless the cursor is on it.
const CROWDED: f64 = 7.0;
/// An edge shorter than this gets no midpoint handle.
const SHORT_EDGE: f64 = 44.0;
const MOST_HANDLES: usize = 3000;
/// With more shapes selected than this, none shows its vertices.
const MOST_SHAPES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Vertex(usize, VertexId),
    /// The middle of an edge, where dragging inserts a vertex.
    Midpoint(usize, VertexId),
    Radius(usize),
    /// A handle of the transform box: -1, 0 or 1 for each axis.
    Scale(i8, i8),
    Rotate,
    Body(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handle {
    pub target: Target,
    pub at: Point,
}

/// A side, corner or middle of a box.
pub(super) fn box_point(bounds: Rect, x: i8, y: i8) -> Point {
    let pick = |side: i8, low: f64, high: f64| [low, low.midpoint(high), high][(side + 1) as usize];
    point(
        pick(x, bounds.min.x, bounds.max.x),
        pick(y, bounds.min.y, bounds.max.y),
    )
}

impl Editor {
    /// The box with the scale and rotate handles, if there is something to transform.
    pub fn transform_box(&self, unit: f64) -> Option<Rect> {
        let bounds = *self.live.selection_bounds.fresh()?;
        let can_move = || {
            super::edits::unlocked(self.scene(), &self.selection)
                .next()
                .is_some()
        };
        (bounds.extent() > 4.0 * unit && can_move()).then(|| bounds.grown(BOX_MARGIN * unit))
    }

    fn box_handles(&self, unit: f64) -> Vec<Handle> {
        let (Some(frame), Some(inner)) =
            (self.transform_box(unit), self.live.selection_bounds.fresh())
        else {
            return Vec::new();
        };
        let up = if self.scene().settings.y_axis == YAxis::Up {
            1
        } else {
            -1
        };
        let knob = box_point(frame, 0, up) + vector(0.0, f64::from(up) * 22.0 * unit);
        let sides = (-1..=1).flat_map(|x| (-1..=1).map(move |y| (x, y)));
        let scales = sides.filter(|&(x, y)| {
            (x, y) != (0, 0) && (x == 0 || inner.size().x > 0.0) && (y == 0 || inner.size().y > 0.0)
        });
        let scales = scales.map(|(x, y)| Handle {
            target: Target::Scale(x, y),
            at: box_point(frame, x, y),
        });
        scales
            .chain([Handle {
                target: Target::Rotate,
                at: knob,
            }])
            .collect()
    }

    /// The selection's handles within `view`, for `unit` scene units to an interface point.
    pub fn handles(&self, view: Rect, unit: f64) -> Vec<Handle> {
        let mut handles = self.box_handles(unit);
        let selected = self.selection.shapes();
        for number in selected.clone().take(if selected.len() <= MOST_SHAPES {
            MOST_SHAPES
        } else {
            0
        }) {
            let shape = &self.scene().shapes()[number];
            if !shape.hidden && !shape.locked {
                shape_handles(number, shape, view, unit, &mut handles);
            }
        }
        handles
    }

    /// The unlocked shapes under the pointer, front first.
    pub(super) fn shapes_at(&self, pointer: &Pointer) -> Vec<usize> {
        let (at, reach) = (pointer.at, PICK * pointer.unit);
        let area = Rect::at(at).grown(reach);
        let mut found: Vec<(bool, usize)> = Vec::new();
        for (number, shape) in self
            .scene()
            .visible(|bounds| bounds.meets(area))
            .rev()
            .filter(|(_, shape)| !shape.locked)
        {
            let width = shape.style.width.unwrap_or(0.0) / 2.0;
            let is_in = shape.locate(at) != Location::Outside;
            if is_in || shape.geometry.nearest_edge(at, reach.max(width)).is_some() {
                // An area that the pointer is only near comes after everything that it is really on.
                found.push((!is_in && shape.kind().is_area(), number));
            }
        }
        found.sort_by_key(|entry| entry.0);
        found.into_iter().map(|entry| entry.1).collect()
    }

    /// What a press here would take hold of.
    pub fn target_at(&self, pointer: &Pointer) -> Option<Handle> {
        let (scene, reach) = (self.scene(), PICK * pointer.unit);
        let vertex_among = |skip: &dyn Fn(usize) -> bool| {
            let moving = &|number: usize, _| skip(number) || scene.shapes()[number].locked;
            let (shape, id) = Near {
                scene,
                at: pointer.at,
                reach,
                moving,
            }
            .nearest_vertex()?;
            Some(Handle {
                target: Target::Vertex(shape, id),
                at: scene.shapes()[shape].geometry.outline().vertex(id),
            })
        };
        // A small shape is taken whole, or it could never be moved.
        let is_small =
            |number: usize| scene.shapes()[number].geometry.bounds().extent() < 2.0 * reach;
        let distance = |handle: &Handle| handle.at.distance(pointer.at);
        let others = self
            .handles(Rect::at(pointer.at).grown(reach), pointer.unit)
            .into_iter();
        let others = others.filter(|handle| {
            distance(handle) <= reach * 0.8 && !matches!(handle.target, Target::Vertex(..))
        });
        let selected = vertex_among(&|number| !self.selection.has(number) || is_small(number));
        let handle = selected
            .into_iter()
            .chain(others)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let body = || {
            let under = self.shapes_at(pointer);
            // What is selected stays in hand, so that a shape reached by Alt+click can be dragged.
            let number = under
                .iter()
                .find(|&&number| self.selection.has(number))
                .or(under.first())?;
            Some(Handle {
                target: Target::Body(*number),
                at: pointer.at,
            })
        };
        // Or the vertices of its larger neighbours would always win.
        let is_in_small = |body: &Handle| matches!(body.target, Target::Body(number) if is_small(number) && scene.shapes()[number].locate(pointer.at) != Location::Outside);
        handle
            .or_else(|| body().filter(is_in_small))
            .or_else(|| vertex_among(&is_small))
            .or_else(body)
    }
}

/// Whether either neighbour of a vertex is far enough away, as neither is within a round corner.
fn has_room(chain: &Chain, index: usize, at: Point, unit: f64) -> bool {
    let before = index
        .checked_sub(1)
        .or(chain.is_ring().then(|| chain.edge_count() - 1));
    let neighbour = |index| chain.points().get(index);
    [before.and_then(neighbour), neighbour(index + 1)]
        .into_iter()
        .any(|other| other.is_none_or(|other| other.distance(at) >= CROWDED * unit))
}

fn shape_handles(number: usize, shape: &Shape, view: Rect, unit: f64, handles: &mut Vec<Handle>) {
    let outline = match &*shape.geometry {
        Geometry::Circle(circle) => {
            return handles.push(Handle {
                target: Target::Radius(number),
                at: circle.at_degrees(45.0),
            });
        }
        geometry => geometry.outline(),
    };
    let count = std::cell::Cell::new(handles.len());
    let is_roomy = |bounds: Rect| shape.kind() == Kind::Point || bounds.extent() >= CROWDED * unit;
    let wanted =
        |bounds: Rect| count.get() < MOST_HANDLES && bounds.meets(view) && is_roomy(bounds);
    outline.each_chain(wanted, |chain_number, chain| {
        chain.walk(wanted, |stretch| {
            let Stretch::Opened { first, points } = stretch else {
                return;
            };
            let length: f64 = edges(points).map(|(a, b)| a.distance(b)).sum();
            // A dense run shows nothing, or a dense outline would be dotted at random.
            let is_clear =
                chain.role() == Role::Point || length >= CROWDED * unit * (points.len() - 1) as f64;
            let ends_here =
                chain.role() == Role::Line && first + points.len() == chain.points().len();
            let vertices = points[..points.len() - usize::from(!ends_here)]
                .iter()
                .zip(first..);
            let vertices = vertices.filter(|&(&at, index)| {
                is_clear && (chain.role() == Role::Point || has_room(chain, index, at, unit))
            });
            let id = |index| VertexId::new(chain_number, index);
            let vertices = vertices.map(|(&at, index)| Handle {
                target: Target::Vertex(number, id(index)),
                at,
            });
            let long = edges(points)
                .zip(first..)
                .filter(|((a, b), _)| a.distance(*b) >= SHORT_EDGE * unit);
            let midpoints = long.map(|((a, b), index)| Handle {
                target: Target::Midpoint(number, id(index)),
                at: a.midpoint(b),
            });
            handles.extend(
                vertices
                    .chain(midpoints)
                    .filter(|handle| view.contains(handle.at)),
            );
            count.set(handles.len());
        });
    });
}
