//! Drawing a ring or a line, by clicks or freehand.

use super::context::{Context, Surroundings};
use super::mark::{Mark, Tint};
use super::tool::{Gesture, Sketch, Tool};
use crate::editor::live::Probe;
use crate::editor::pointer::{Event, PICK, Pointer, SnapKind, Spot};
use crate::geom::construct::simplify::simplify;
use crate::geom::{Outline, Point};
use crate::scene::Geometry;

/// How far, in interface points, a freehand path may be simplified.
const SMOOTHING: f64 = 1.5;

/// What is being drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// A ring that is to be a polygon.
    Polygon,
    /// A ring that is to be something else.
    Ring,
    /// An open line.
    Line,
}

/// Puts a finished drawing in the scene, given its vertices and where they were snapped. Returns
/// false, having said why, if the drawing is to go on.
pub type Finish = fn(Vec<Point>, &[Spot], &mut Context) -> bool;

/// A tool that places vertices until it is told to finish.
pub struct Drawing {
    form: Form,
    idle_hint: &'static str,
    finish: Finish,
    placed: Vec<Spot>,
    /// The freehand drag in progress, after the last placed vertex.
    trail: Vec<Point>,
}

impl Drawing {
    /// `idle_hint` is shown until the first vertex is placed.
    pub fn tool(form: Form, idle_hint: &'static str, finish: Finish) -> Box<dyn Tool> {
        Box::new(Drawing {
            form,
            idle_hint,
            finish,
            placed: Vec::new(),
            trail: Vec::new(),
        })
    }

    fn vertices(&self) -> Vec<Point> {
        let placed = self.placed.iter().map(|spot| spot.at);
        placed.chain(self.trail.iter().copied()).collect()
    }

    fn is_ring(&self) -> bool {
        self.form != Form::Line
    }

    fn fewest_vertices(&self) -> usize {
        if self.is_ring() { 3 } else { 2 }
    }

    fn place(&mut self, spot: Spot) {
        if self.placed.last().is_none_or(|last| last.at != spot.at) {
            self.placed.push(spot);
        }
    }

    /// The first vertex, if the pointer has come back to it around some area.
    fn closing_spot(&self, pointer: &Pointer) -> Option<Spot> {
        let [first, _, _, ..] = self.placed[..] else {
            return None;
        };
        pointer.is_near(first.at, PICK).then_some(Spot {
            kind: Some(SnapKind::Vertex),
            ..first
        })
    }

    /// Turns the trail into a few vertices that end at `end`. Returns whether that finishes it.
    fn end_stroke(&mut self, end: Spot, pointer: &Pointer) -> bool {
        let is_only_stroke = self.placed.len() == 1;
        let stroke = self.vertices().split_off(self.placed.len() - 1);
        self.trail.clear();

        let smooth = simplify(&Outline::from_lines([stroke]), SMOOTHING * pointer.unit);
        if let [_, inner @ .., _] = smooth.chains()[0].vertices() {
            for &at in inner {
                self.place(Spot::free(at));
            }
        }

        // A stroke that comes back to its start closes there.
        let closing = self.closing_spot(pointer);
        self.place(closing.unwrap_or(end));
        closing.is_some() || (is_only_stroke && (!self.is_ring() || self.placed.len() >= 3))
    }

    /// The drawing goes on if it cannot be a shape yet.
    fn try_to_finish(&mut self, context: &mut Context) {
        self.trail.clear();
        if let [first, .., last] = self.placed[..]
            && self.is_ring()
            && first.at == last.at
        {
            self.placed.pop();
        }

        if self.placed.len() < self.fewest_vertices() {
            context.say(if self.is_ring() {
                "A ring needs three vertices. Esc cancels it."
            } else {
                "A line needs two vertices. Esc cancels it."
            });
        } else if (self.finish)(self.vertices(), &self.placed, context) {
            self.placed.clear();
        }
    }
}

impl Tool for Drawing {
    fn handle(&mut self, event: Event, context: &mut Context) {
        let pointer = context.pointer;
        let closing = self.closing_spot(&pointer);
        let spot = match closing {
            Some(spot) => spot,
            None => context.aim(self.placed.last().map(|last| last.at)),
        };
        context.set_cursor(spot);

        let has_begun = !self.placed.is_empty();
        match event {
            Event::Press { .. } if closing.is_some() => {
                self.place(spot);
                self.try_to_finish(context);
            }
            Event::Press { is_double: true } | Event::Confirm if has_begun => {
                self.try_to_finish(context);
            }
            Event::Press { .. } => self.place(spot),
            Event::Drag { .. } if has_begun => self.trail.push(pointer.rounded()),
            Event::Release { was_dragged: true } if !self.trail.is_empty() => {
                let is_done = self.end_stroke(spot, &pointer);
                if is_done {
                    self.try_to_finish(context);
                }
            }
            Event::Back => {
                self.trail.clear();
                self.placed.pop();
            }
            Event::Cancel => self.drop_gesture(),
            _ => {}
        }
    }

    fn hint(&self, _: &Surroundings) -> String {
        if self.placed.is_empty() {
            return self.idle_hint.to_owned();
        }
        "Click adds a vertex · Enter or right click finishes · Backspace takes one back · \
         Shift holds 15°"
            .to_owned()
    }

    fn gesture(&self) -> Gesture {
        if self.placed.is_empty() {
            return Gesture::None;
        }
        Gesture::Drawing
    }

    fn drop_gesture(&mut self) {
        self.placed.clear();
        self.trail.clear();
    }

    fn sketch(&self) -> Sketch {
        let vertices = self.vertices();
        Sketch {
            is_polygon: self.form == Form::Polygon,
            is_complete: vertices.len() >= self.fewest_vertices(),
            vertices,
        }
    }

    /// A line is drawn by its probe, in the colours of its parts.
    fn marks(&self, around: &Surroundings) -> Vec<Mark> {
        let vertices = self.vertices();
        let mut marks = Vec::new();
        if self.is_ring()
            && let (Some(&first), Some(&last)) = (vertices.first(), vertices.last())
        {
            let color = around.next_style().edge_color();
            marks.push(Mark::Path {
                points: vertices.clone(),
                width: 1.75,
                tint: Tint::Color(color),
            });
            marks.push(Mark::Path {
                points: vec![last, first],
                width: 1.0,
                tint: Tint::Color(color.with_alpha(153)),
            });
            if let Some(cursor) = around.cursor {
                marks.push(Mark::Dashed(first, cursor.at));
                marks.push(Mark::Dashed(last, cursor.at));
            }
        }

        if !around.is_pressed {
            marks.extend(vertices.into_iter().map(|at| Mark::Knob(at, 6.0)));
        }
        marks
    }

    fn probe(&self, around: &Surroundings) -> Probe {
        let mut probe = Probe::default();
        let vertices = self.vertices();
        if self.is_ring() {
            if vertices.len() >= 3 {
                probe.draft = Some(around.next_shape(Geometry::ring(vertices)));
            }
        } else if !vertices.is_empty() {
            probe.path = vertices;
            probe.path.extend(around.cursor.map(|cursor| cursor.at));
        }
        probe
    }
}
