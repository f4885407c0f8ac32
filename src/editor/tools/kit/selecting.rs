//! Selecting by a click or a fence, and inserting vertices.

use super::context::{Context, Surroundings};
use super::drag::{self, Drag};
use super::fence::{self, Fence};
use super::mark::{Mark, Tint};
use super::tool::{Gesture, Tool};
use crate::editor::pointer::{Event, Near, PICK, Pointer, Target, shapes_at};
use crate::geom::exact::predicates::segment_foot;
use crate::geom::{Point, Rect, VertexId};
use crate::scene::ShapeId;

/// What the button has been holding since it went down.
enum Grab {
    Handle(Drag),
    /// The box or the lasso so far.
    Fence(Vec<Point>),
}

/// A tool that selects. With a box as its fence it also drags handles.
pub struct Selecting {
    fence: Fence,
    idle_hint: fn(&Surroundings) -> &'static str,
    grab: Option<Grab>,
}

impl Selecting {
    /// The tool that selects with a box, and drags.
    pub fn with_box(idle_hint: fn(&Surroundings) -> &'static str) -> Box<dyn Tool> {
        Selecting::tool(Fence::Box, idle_hint)
    }

    /// The tool that selects with a lasso.
    pub fn with_lasso(idle_hint: fn(&Surroundings) -> &'static str) -> Box<dyn Tool> {
        Selecting::tool(Fence::Lasso, idle_hint)
    }

    fn tool(fence: Fence, idle_hint: fn(&Surroundings) -> &'static str) -> Box<dyn Tool> {
        Box::new(Selecting {
            fence,
            idle_hint,
            grab: None,
        })
    }

    fn take_hold(&self, context: &Context) -> Grab {
        let pointer = &context.pointer;
        let handles = context.handles();
        if self.has_handles()
            && let Some(handle) = handles.target_at(pointer)
        {
            // With Shift, a drag from inside a shape that is not selected is a box.
            let starts_a_box = match handle.target {
                Target::Body(shape) => pointer.shift && !context.selection().has(shape),
                _ => false,
            };
            if !starts_a_box {
                return Grab::Handle(Drag::new(handle, handles.bounds));
            }
        }
        Grab::Fence(vec![pointer.at])
    }

    fn drag(&mut self, from: Pointer, context: &mut Context) {
        let at = context.pointer.at;
        match &mut self.grab {
            Some(Grab::Handle(drag)) => {
                drag.follow(&from, context);
                return;
            }
            Some(Grab::Fence(ring)) if self.fence == Fence::Lasso => ring.push(at),
            Some(Grab::Fence(ring)) => *ring = Rect::new(from.at, at).corners().to_vec(),
            None => {}
        }
        context.land(Event::Move);
    }

    fn release(&mut self, was_dragged: bool, context: &mut Context) {
        match self.grab.take() {
            Some(Grab::Handle(_)) if was_dragged => context.commit("drag"),
            Some(Grab::Fence(ring)) if was_dragged => fence::select(self.fence, ring, context),
            Some(Grab::Handle(drag)) => click(Some(drag.target()), context),
            Some(Grab::Fence(_)) => click(None, context),
            None => {}
        }
    }

    fn cancel(&mut self, context: &mut Context) {
        if self.grab.take().is_some() {
            context.rewind();
        } else if context.selection().vertex_count() > 0 {
            context.selection_mut().clear_vertices();
        } else {
            context.selection_mut().clear();
        }
    }
}

impl Tool for Selecting {
    fn handle(&mut self, event: Event, context: &mut Context) {
        match event {
            Event::Drag { from } => self.drag(from, context),
            Event::Release { was_dragged } => self.release(was_dragged, context),
            Event::Cancel => self.cancel(context),
            _ if self.grab.is_some() => {}
            Event::Press { is_double } => {
                let has_inserted = is_double && insert_on_edge(context);
                if !has_inserted {
                    self.grab = Some(self.take_hold(context));
                }
            }
            _ => {
                context.land(event);
            }
        }
    }

    fn hint(&self, around: &Surroundings) -> String {
        match &self.grab {
            Some(Grab::Handle(drag)) => drag.hint(),
            Some(Grab::Fence(_)) => "Release to select what is enclosed · Shift adds".to_owned(),
            None => (self.idle_hint)(around).to_owned(),
        }
    }

    fn gesture(&self) -> Gesture {
        match self.grab {
            Some(_) => Gesture::Holding,
            None => Gesture::None,
        }
    }

    fn drop_gesture(&mut self) {
        self.grab = None;
    }

    fn marks(&self, _: &Surroundings) -> Vec<Mark> {
        match &self.grab {
            Some(Grab::Fence(ring)) if ring.len() > 1 => vec![Mark::ring(ring, 1.5, Tint::Accent)],
            _ => Vec::new(),
        }
    }

    fn selects(&self) -> bool {
        true
    }

    fn has_handles(&self) -> bool {
        self.fence == Fence::Box
    }
}

fn click(target: Option<Target>, context: &mut Context) {
    let pointer = context.pointer;
    let under = shapes_at(context.scene(), &pointer);
    let selection = context.selection_mut();

    if pointer.alt && !under.is_empty() {
        let selected = under.iter().position(|&shape| selection.has(shape));
        let beneath = selected.unwrap_or(0) + 1;
        selection.set([under[beneath % under.len()]]);
        return;
    }
    match target {
        Some(Target::Vertex(shape, id)) if pointer.shift => selection.toggle_vertex(shape, id),
        Some(Target::Vertex(shape, id)) => selection.set_vertex(shape, id),
        Some(Target::Midpoint(shape, edge)) => {
            let (a, b) = context.scene()[shape].geometry.outline().edge(edge);
            insert(shape, edge, a.midpoint(b), context);
        }
        Some(Target::Radius(_) | Target::Scale(..) | Target::Rotate) => {}
        Some(Target::Body(_)) | None => match under.first() {
            Some(&front) if pointer.shift => selection.toggle(front),
            None if pointer.shift => {}
            front => selection.set(front.copied()),
        },
    }
}

fn insert(shape: ShapeId, edge: VertexId, at: Point, context: &mut Context) {
    let (edits, vertex) = drag::insertion(shape, edge, at, context);
    if context.change("insert a vertex", edits) {
        context.selection_mut().set_vertex(shape, vertex);
    }
}

/// Returns whether there was an edge to insert in, clear of its ends.
fn insert_on_edge(context: &mut Context) -> bool {
    let scene = context.scene();
    let pointer = context.pointer;
    let reach = PICK * pointer.unit;
    let nearest_edge = |wanted: &dyn Fn(ShapeId) -> bool| {
        let near = Near {
            scene,
            at: pointer.at,
            reach,
            skip: &|id, _| scene[id].locked || !wanted(id),
        };
        near.nearest_edge()
    };

    let of_selection = nearest_edge(&|id| context.selection().has(id));
    let Some((shape, edge)) = of_selection.or_else(|| nearest_edge(&|_| true)) else {
        return false;
    };
    let (a, b) = scene[shape].geometry.outline().edge(edge);
    let at = segment_foot(a, b, pointer.at);
    if at.distance(a).min(at.distance(b)) <= reach * 0.8 {
        return false;
    }

    insert(shape, edge, at, context);
    true
}
