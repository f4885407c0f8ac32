//! A frozen question, and the step of its answer that is showing.

use super::jobs::Cached;
use super::snap::{self, PICK};
use super::tools::{Event, Gesture};
use super::{Editor, Pointer, Tool};
use crate::explain::{self, Method, Question, Step, Trace};
use crate::geom::{Point, Rect, vector};
use crate::render::Options;
use crate::scene::Kind;

/// How many steps are kept at a time.
const WINDOW: usize = 256;

pub struct Explanation {
    pub question: Question,
    pub step: usize,
    pub playing: bool,
    pub trace: Cached<(u64, Question, Options, usize), Trace>,
    /// Whether the point (true) or the segment's anchor (false) is being dragged.
    held: Option<bool>,
}

impl Explanation {
    pub fn total(&self) -> usize {
        self.trace.latest().map_or(1, |trace| trace.total)
    }

    pub fn present(&self) -> Option<&Step> {
        self.trace.latest()?.step(self.step)
    }

    pub fn set_method(&mut self, method: Method) {
        (self.question.method, self.step) = (method, 0);
    }

    pub(super) fn ask_at(&mut self, at: Point) {
        (self.question.at, self.question.window) =
            (at, Rect::centred(at, self.question.window.size()));
    }

    /// The places by which the question can be dragged.
    pub fn handles(&self) -> impl Iterator<Item = Point> {
        [self.question.at]
            .into_iter()
            .chain((self.question.method == Method::Split).then_some(self.question.anchor))
    }
}

impl Editor {
    /// Freezes the question that the tool and the cursor are asking.
    pub(super) fn toggle_explanation(&mut self) {
        if self.explanation.take().is_some() {
            return;
        }
        let view = self.camera.view();
        let mut at = self.cursor.map_or(view.centre(), |cursor| cursor.at);
        let window = self
            .clip_window()
            .map(|window| window.bounds())
            .filter(|window| window.has_area());
        let under = self
            .pointer
            .and_then(|pointer| self.shapes_at(&pointer).first().copied());
        let is_raster = self.swapped || self.pointer.is_some_and(|pointer| pointer.over_raster);
        let mut anchor = at - vector(view.size().x / 4.0, 0.0);
        let method = match (
            self.tool,
            &self.gesture,
            under
                .or(self.selection.only())
                .map(|number| self.scene().shapes()[number].kind()),
        ) {
            (Tool::Cross, gesture, _) => {
                anchor = if let Gesture::Anchor(set) = gesture {
                    set.at
                } else {
                    anchor
                };
                Method::Split
            }
            (Tool::Clip, ..) => {
                at = window.map_or(at, Rect::centre);
                let in_window = |reach: Rect| window.is_some_and(|window| window.meets(reach));
                let has_line = self
                    .scene()
                    .visible(in_window)
                    .any(|(_, shape)| shape.kind() == Kind::Line);
                if has_line {
                    Method::CohenSutherland
                } else {
                    Method::SutherlandHodgman
                }
            }
            (Tool::Bucket, ..) => Method::Flood,
            (_, _, Some(Kind::Line)) if is_raster => Method::MidpointLine,
            (_, _, Some(Kind::Circle)) if is_raster => Method::Circle,
            _ if is_raster => Method::ScanLines,
            _ => Method::Parity,
        };
        let window = Rect::centred(at, window.map_or(self.clip_size(), Rect::size));
        let question = Question {
            method,
            at,
            anchor,
            window,
            bucket: self.bucket.clone(),
            preferred: None,
        };
        // The probes would draw over the marks, and this way vertices can be dragged.
        if !self.finish_gesture() {
            return;
        }
        // The steps take room from the canvas, which must not change the pixels that were asked about.
        self.hold_raster_view(self.raster().view);
        self.explanation = Some(Explanation {
            question,
            step: 0,
            playing: false,
            trace: Cached::default(),
            held: None,
        });
        self.tool = Tool::Select;
        self.selection.set([]);
    }

    pub fn step_explanation(&mut self, by: isize) {
        if let Some(explanation) = &mut self.explanation {
            explanation.step = explanation
                .step
                .saturating_add_signed(by)
                .min(explanation.total() - 1);
            explanation.playing &= explanation.step + 1 < explanation.total();
        }
    }

    /// Returns whether the event was the question's.
    pub(super) fn drag_question(&mut self, event: Event, pointer: &Pointer) -> bool {
        let Some(explanation) = &mut self.explanation else {
            return false;
        };
        match (event, explanation.held) {
            (Event::Press { .. }, _) => {
                let near = explanation
                    .handles()
                    .position(|handle| handle.distance(pointer.at) <= PICK * pointer.unit);
                explanation.held = near
                    .filter(|_| matches!(self.gesture, Gesture::None))
                    .map(|handle| handle == 0);
                return explanation.held.is_some();
            }
            (_, None) => return false,
            (Event::Drag { .. }, Some(is_point)) => {
                let spot = snap::land(self.document.scene(), pointer);
                if is_point {
                    explanation.ask_at(spot.at)
                } else {
                    explanation.question.anchor = spot.at
                }
                self.cursor = Some(spot);
            }
            (Event::Move, _) if self.press.is_some() => {}
            _ => explanation.held = None,
        }
        true
    }

    pub(super) fn update_explanation(&mut self) {
        let Some(mut explanation) = self.explanation.take() else {
            return;
        };
        explanation.question.preferred = self.selection.only();
        // Twice, since a run that has become shorter may leave the step outside its window.
        for _ in 0..2 {
            let (question, options, first) = (
                explanation.question.clone(),
                self.raster_options(),
                explanation.step / WINDOW * WINDOW,
            );
            explanation.trace.refresh(
                (self.document.revision(), question.clone(), options, first),
                &self.pace,
                || {
                    let scene = self.scene().clone();
                    (self.effort(scene.vertex_count().min(1000)), move || {
                        explain::trace(&scene, &options, &question, first..first + WINDOW)
                    })
                },
            );
            explanation.step = explanation.step.min(explanation.total() - 1);
        }
        self.explanation = Some(explanation);
    }
}
