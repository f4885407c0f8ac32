//! Keeping a window of steps in bounded memory.

use std::ops::Range;

use crate::formats::number::counted;
use crate::geom::{Location, Observer, Point, Rect};
use crate::raster::Span;

/// How many steps before the window still leave their lasting marks, and how many of those are kept.
const TRAIL: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    /// What the step is about.
    Focus,
    /// Context, and what was passed over.
    Faint,
    Verdict(Location),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Segment(Point, Point, Tone),
    Dot(Point, Tone),
    Ring(Vec<Point>, Tone),
    Label(Point, String),
    /// Pixels of the raster panel.
    Pixels(Span, Tone),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    /// One plain sentence.
    pub caption: String,
    pub marks: Vec<Mark>,
    /// Marks that stay through the later steps.
    pub lasting: Vec<Mark>,
}

impl Step {
    pub(super) fn new(caption: impl Into<String>, marks: impl IntoIterator<Item = Mark>) -> Step {
        Step {
            caption: caption.into(),
            marks: marks.into_iter().collect(),
            lasting: Vec::new(),
        }
    }

    pub(super) fn leaving(self, lasting: impl IntoIterator<Item = Mark>) -> Step {
        Step {
            lasting: lasting.into_iter().collect(),
            ..self
        }
    }

    /// A part of the index that `what` misses.
    pub(super) fn skip(what: &str, bounds: Rect, edges: usize) -> Step {
        let caption = format!(
            "The {what} misses this box of the index, so its {} are skipped at once.",
            counted(edges, "edge")
        );
        Step::new(
            caption,
            [Mark::Ring(bounds.corners().to_vec(), Tone::Focus)],
        )
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    /// The name of the shape that the method ran on.
    pub subject: Option<String>,
    /// Of the whole run, and never zero.
    pub total: usize,
    first: usize,
    steps: Vec<Step>,
    /// The lasting marks of the steps before `first`.
    trail: Vec<Mark>,
}

impl Trace {
    /// None if it is outside the window that was kept.
    pub fn step(&self, number: usize) -> Option<&Step> {
        self.steps.get(number.checked_sub(self.first)?)
    }

    /// All that shows at a step.
    pub fn marks(&self, number: usize) -> impl Iterator<Item = &Mark> {
        let so_far = self
            .steps
            .iter()
            .take((number + 1).saturating_sub(self.first));
        self.trail
            .iter()
            .chain(so_far.flat_map(|step| &step.lasting))
            .chain(self.step(number).into_iter().flat_map(|step| &step.marks))
    }
}

pub(super) struct Recorder {
    wanted: Range<usize>,
    trace: Trace,
}

impl Recorder {
    pub fn new(wanted: Range<usize>) -> Recorder {
        Recorder {
            trace: Trace {
                first: wanted.start,
                ..Trace::default()
            },
            wanted,
        }
    }

    pub fn push(&mut self, step: impl FnOnce() -> Step) {
        let trace = &mut self.trace;
        if self.wanted.contains(&trace.total) {
            trace.steps.push(step());
        } else if trace.total < self.wanted.start.min(TRAIL) && trace.trail.len() < TRAIL {
            trace.trail.append(&mut step().lasting);
        }
        trace.total += 1;
    }

    pub fn say(&mut self, caption: &str) {
        self.push(|| Step::new(caption, []));
    }

    pub fn finish(self, subject: Option<String>) -> Trace {
        Trace {
            subject,
            ..self.trace
        }
    }
}

/// An observer that hands each step to a function.
pub(super) struct Each<F>(pub F);

impl<S, F: FnMut(S)> Observer<S> for Each<F> {
    fn see(&mut self, step: impl FnOnce() -> S) {
        (self.0)(step());
    }
}
