//! Selecting, and dragging shapes, vertices and handles. The lasso is this tool's box, drawn freehand.

use std::sync::Arc;

use super::{Event, Gesture, Tool};
use crate::editor::camera::tidy;
use crate::editor::edits::{self, Vertices};
use crate::editor::handles::{Handle, Target, box_point};
use crate::editor::snap::{self, Near, PICK, Spot};
use crate::editor::{Editor, Flag, Pointer};
use crate::formats::number::brief;
use crate::geom::cross::Relation;
use crate::geom::predicates::{segment_distance, segment_foot};
use crate::geom::{
    Circle, FillRule, Location, Outline, Point, Rect, Region, Transform, VertexId, vector,
};
use crate::probe::line::split_all;
use crate::scene::{Edit, Geometry, Kind};

/// From a press to its release.
pub struct Grab {
    /// None for a box or a lasso.
    handle: Option<Handle>,
    /// The box or the lasso so far.
    pub outline: Vec<Point>,
    /// What moves, once a vertex drag has begun.
    vertices: Option<Vertices>,
    /// The selection's bounds when it was pressed.
    bounds: Rect,
    /// How far the drag has gone, in words.
    progress: String,
}

impl Grab {
    pub fn hint(&self) -> String {
        match self.handle {
            Some(_) => format!(
                "{}Shift constrains · Ctrl flips snapping · Esc cancels",
                self.progress
            ),
            None => "Release to select what is enclosed · Shift adds".to_owned(),
        }
    }

    pub(super) fn abort(self, editor: &mut Editor) {
        // The vertex that a midpoint drag made is about to go.
        if let Some(Handle {
            target: Target::Midpoint(..),
            ..
        }) = self.handle
        {
            editor.selection.clear_vertices();
        }
        editor.document.rewind();
    }
}

pub(super) fn handle(
    editor: &mut Editor,
    gesture: Gesture,
    event: Event,
    pointer: &Pointer,
) -> Gesture {
    match (gesture, event) {
        (Gesture::Select(mut grab), Event::Drag { from }) => {
            match grab.handle {
                Some(handle) => drag(editor, &mut grab, handle, &from, pointer),
                None if editor.tool == Tool::Lasso => grab.outline.push(pointer.at),
                None => grab.outline = Rect::new(from.at, pointer.at).corners().to_vec(),
            }
            if grab.handle.is_none() {
                editor.land(event, pointer);
            }
            return Gesture::Select(grab);
        }
        (Gesture::Select(grab), Event::Release { dragged: true }) if grab.handle.is_some() => {
            editor.document.commit("drag")
        }
        (Gesture::Select(grab), Event::Release { dragged: true }) => {
            enclose(editor, grab.outline, pointer.shift)
        }
        (Gesture::Select(grab), Event::Release { dragged: false }) => {
            click(editor, grab.handle, pointer)
        }
        (Gesture::Select(grab), Event::Cancel) => grab.abort(editor),
        (grab @ Gesture::Select(_), _) => return grab,
        (_, Event::Press { double: true }) if insert_on_edge(editor, pointer) => {}
        (_, Event::Press { .. }) => {
            let handle = editor
                .target_at(pointer)
                .filter(|_| editor.tool == Tool::Select);
            // With Shift, a drag from inside a shape that is not selected is a box.
            let starts_a_box = |handle: &Handle| {
                pointer.shift
                    && matches!(handle.target, Target::Body(shape) if !editor.selection.has(shape))
            };
            let (handle, bounds) = (
                handle.filter(|handle| !starts_a_box(handle)),
                editor.selection.bounds(editor.scene()),
            );
            return Gesture::Select(Grab {
                handle,
                outline: vec![pointer.at],
                vertices: None,
                bounds,
                progress: String::new(),
            });
        }
        (_, Event::Cancel) if editor.selection.vertex_count() > 0 => {
            editor.selection.clear_vertices()
        }
        (_, Event::Cancel) => editor.selection.set([]),
        _ => editor.land(event, pointer),
    }
    Gesture::None
}

fn click(editor: &mut Editor, handle: Option<Handle>, pointer: &Pointer) {
    let under = editor.shapes_at(pointer);
    let selection = &mut editor.selection;
    match (handle.map(|handle| handle.target), under.first()) {
        (_, Some(_)) if pointer.alt => {
            let next = under
                .iter()
                .position(|&shape| selection.has(shape))
                .map_or(1, |at| at + 1);
            selection.set([under[next % under.len()]]);
        }
        (Some(Target::Vertex(shape, id)), _) if pointer.shift => selection.toggle_vertex(shape, id),
        (Some(Target::Vertex(shape, id)), _) => selection.set_vertex(shape, id),
        (Some(Target::Midpoint(shape, edge)), _) => {
            let (a, b) = editor.scene().shapes()[shape].geometry.outline().edge(edge);
            insert(editor, shape, edge, a.midpoint(b));
        }
        (Some(Target::Radius(_) | Target::Scale(..) | Target::Rotate), _) => {}
        (_, Some(&front)) if pointer.shift => selection.toggle(front),
        (_, None) if pointer.shift => {}
        (_, front) => selection.set(front.copied()),
    }
}

/// A new vertex on an edge, and on any neighbour that is kept joined there.
fn insertion(editor: &Editor, shape: usize, edge: VertexId, at: Point) -> Vec<Edit> {
    let (a, b) = editor.scene().shapes()[shape].geometry.outline().edge(edge);
    let spot = Spot {
        shape: Some(shape),
        off_by: segment_distance(a, b, at),
        ..Spot::free(at)
    };
    let mut edits = editor.joining(&[spot], |other| other == shape);
    edits.push(edits::insert_vertex(shape, edge, at));
    edits
}

fn insert(editor: &mut Editor, shape: usize, edge: VertexId, at: Point) {
    editor.change("insert a vertex", insertion(editor, shape, edge, at));
    editor.selection.set_vertex(
        shape,
        VertexId {
            index: edge.index + 1,
            ..edge
        },
    );
}

/// Returns whether there was an edge to insert in, clear of its ends.
fn insert_on_edge(editor: &mut Editor, pointer: &Pointer) -> bool {
    let (scene, reach) = (editor.scene(), PICK * pointer.unit);
    let nearest = |only_selected: bool| {
        let skip = &|number: usize, _| {
            scene.shapes()[number].locked || (only_selected && !editor.selection.has(number))
        };
        Near {
            scene,
            at: pointer.at,
            reach,
            moving: skip,
        }
        .best(|_, geometry, reach| geometry.stored()?.nearest_edge(pointer.at, reach))
    };
    let Some((shape, edge)) = nearest(true).or_else(|| nearest(false)) else {
        return false;
    };
    let (a, b) = scene.shapes()[shape].geometry.outline().edge(edge);
    let at = segment_foot(a, b, pointer.at);
    let is_clear = at.distance(a).min(at.distance(b)) > reach * 0.8;
    if is_clear {
        insert(editor, shape, edge, at);
    }
    is_clear
}

/// Each move starts again from the scene as it was at the press.
fn drag(editor: &mut Editor, grab: &mut Grab, handle: Handle, from: &Pointer, pointer: &Pointer) {
    editor.document.rewind();
    let (bounds, tidied) = (grab.bounds, |value: f64| tidy(value, pointer.unit));
    let transform = match handle.target {
        Target::Vertex(..) | Target::Midpoint(..) => {
            return drag_vertices(editor, grab, handle, from, pointer);
        }
        Target::Radius(shape) => {
            let old = &editor.scene().shapes()[shape];
            let Geometry::Circle(circle) = &*old.geometry else {
                return;
            };
            let radius = tidied(circle.centre().distance(pointer.at)).max(pointer.unit);
            let edit = Edit::set_shape(
                shape,
                old.with_geometry(Geometry::Circle(Circle::new(circle.centre(), radius))),
            );
            grab.progress = format!("Radius {} · ", brief(radius, 6));
            editor.document.apply(vec![edit]);
            return editor.land(Event::Move, pointer);
        }
        Target::Body(shape) => {
            if !editor.selection.has(shape) {
                editor.selection.set([shape]);
            } else if editor.selection.vertex_count() > 0 {
                editor.selection.clear_vertices();
            }
            let geometry = &editor.scene().shapes()[shape].geometry;
            if geometry.kind() == Kind::Point
                && geometry.vertex_count() == 1
                && editor.selection.only().is_some()
            {
                let handle = Handle {
                    target: Target::Vertex(shape, VertexId::new(0, 0)),
                    at: geometry.bounds().min,
                };
                return drag_vertices(editor, grab, handle, from, pointer);
            }
            let by = pointer.at - from.at;
            let by = match (pointer.shift, by.x.abs() > by.y.abs()) {
                (true, true) => vector(tidied(by.x), 0.0),
                (true, false) => vector(0.0, tidied(by.y)),
                _ => vector(tidied(by.x), tidied(by.y)),
            };
            grab.progress = format!("Moved {}, {} · ", brief(by.x, 6), brief(by.y, 6));
            Transform::Move(by)
        }
        Target::Rotate => {
            let about = bounds.centre();
            let turned = ((pointer.at - about).degrees() - (from.at - about).degrees() + 540.0)
                % 360.0
                - 180.0;
            let degrees = if pointer.shift {
                (turned / 15.0).round() * 15.0
            } else {
                tidy(turned, 0.1)
            };
            grab.progress = format!("Turned {degrees}° · ");
            Transform::Rotate { about, degrees }
        }
        Target::Scale(x, y) => {
            let (about, moved) = (box_point(bounds, -x, -y), pointer.at - from.at);
            let factor = |side: i8, moved: f64, size: f64| {
                if side == 0 {
                    1.0
                } else {
                    tidy(1.0 + f64::from(side) * moved / size, 0.001)
                }
            };
            let mut by = vector(
                factor(x, moved.x, bounds.size().x),
                factor(y, moved.y, bounds.size().y),
            );
            // A corner keeps a circle round.
            let is_circle = editor
                .selection
                .only()
                .is_some_and(|only| editor.scene().shapes()[only].kind() == Kind::Circle);
            if pointer.shift || (is_circle && x != 0 && y != 0) {
                let uniform = if (by.x - 1.0).abs() > (by.y - 1.0).abs() {
                    by.x
                } else {
                    by.y
                };
                by = vector(uniform, uniform);
            }
            grab.progress = format!("Scaled {} × {} · ", by.x, by.y);
            Transform::Scale { about, by }
        }
    };
    let joined = editor.preferences.is_on(Flag::KeepJoined);
    editor.document.apply(edits::transform(
        editor.scene(),
        &editor.selection,
        transform,
        joined,
    ));
    editor.land(Event::Move, pointer);
}

fn drag_vertices(
    editor: &mut Editor,
    grab: &mut Grab,
    handle: Handle,
    from: &Pointer,
    pointer: &Pointer,
) {
    let (shape, id) = match handle.target {
        Target::Midpoint(shape, edge) => {
            editor
                .document
                .apply(insertion(editor, shape, edge, handle.at));
            (
                shape,
                VertexId {
                    index: edge.index + 1,
                    ..edge
                },
            )
        }
        Target::Vertex(shape, id) => (shape, id),
        _ => return,
    };
    let vertices = grab.vertices.get_or_insert_with(|| {
        if !editor.selection.has_vertex(shape, id) || matches!(handle.target, Target::Midpoint(..))
        {
            editor.selection.set_vertex(shape, id);
        }
        edits::moving_vertices(
            editor.document.scene(),
            &editor.selection,
            editor.preferences.is_on(Flag::KeepJoined),
        )
    });
    let scene = editor.scene();
    // A shape all of whose vertices move is passed over whole, without a search.
    let moving = &|number: usize, id: Option<VertexId>| {
        let all = |ids: &Vec<VertexId>| ids.len() == scene.shapes()[number].geometry.vertex_count();
        vertices
            .get(&number)
            .is_some_and(|ids| id.map_or_else(|| all(ids), |id| ids.binary_search(&id).is_ok()))
    };
    let held = Pointer {
        at: pointer.at + (handle.at - from.at),
        ..*pointer
    };
    let spot = snap::snap(scene, &editor.preferences, &held, Some(handle.at), moving);
    let by = spot.at - handle.at;
    // The vertex in hand takes the spot's own bits, which adding the difference might not give.
    let mut edits = edits::move_vertices(scene, vertices, |p| {
        if p == handle.at { spot.at } else { p + by }
    });
    edits.extend(editor.joining(&[spot], |other| vertices.contains_key(&other)));
    grab.progress = format!("Moved {}, {} · ", brief(by.x, 6), brief(by.y, 6));
    editor.document.apply(edits);
    editor.cursor = Some(spot);
}

/// Selects the shapes that lie wholly within a ring or, failing that, the vertices.
fn enclose(editor: &mut Editor, ring: Vec<Point>, adds: bool) {
    let (scene, fence) = (editor.document.scene().clone(), Outline::from_ring(ring));
    let (area, fence) = (fence.bounds(), Region::new(&fence, FillRule::NonZero));
    let holds = |p: Point| fence.locate(p) != Location::Outside;
    let is_within = |geometry: &Arc<Geometry>| {
        let edges_are_within = || {
            geometry.kind() == Kind::Point
                || split_all(geometry.outline(), fence, |_, _| {}).relation() != Relation::Cuts
        };
        area.covers(geometry.bounds())
            && (editor.tool == Tool::Select
                || geometry.outline().vertices().all(|(_, p)| holds(p)) && edges_are_within())
    };
    let near: Vec<_> = scene
        .visible(|reach| reach.meets(area))
        .filter(|(_, shape)| !shape.locked)
        .collect();
    let whole: Vec<usize> = near
        .iter()
        .filter(|(_, shape)| is_within(&shape.geometry))
        .map(|found| found.0)
        .collect();
    let selection = &mut editor.selection;
    if whole.iter().any(|&number| !selection.has(number)) {
        return if adds {
            selection.add(whole)
        } else {
            selection.set(whole)
        };
    }
    let mut found = Vertices::new();
    for (number, outline) in near
        .iter()
        .filter_map(|(number, shape)| Some((*number, shape.geometry.stored()?)))
    {
        outline.each_vertex(area, |id, p| {
            if holds(p) {
                found.entry(number).or_default().push(id);
            }
        });
    }
    // The vertices of the selected shapes come first.
    if found.keys().any(|&number| selection.has(number)) {
        found.retain(|&number, _| selection.has(number));
    }
    if !adds {
        selection.set(whole);
    }
    found
        .into_iter()
        .for_each(|(number, ids)| selection.add_vertices(number, ids));
}
