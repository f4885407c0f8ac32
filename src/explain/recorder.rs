//! Keeping a window of steps in bounded memory.

use std::ops::Range;

use super::{Mark, Step};
use crate::geom::Observer;
use crate::geom::cancel::checkpoint;

/// How many steps before the window still leave their lasting marks, and how many such marks are
/// kept.
const TRAIL: usize = 20_000;

/// A window of the steps of one run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    /// The name of the shape that the method ran on.
    pub subject: Option<String>,
    /// The number of steps in the whole run, which is never zero.
    pub total: usize,
    /// The number of the first step that was kept.
    first: usize,
    steps: Vec<Step>,
    /// The lasting marks of the steps before `first`.
    trail: Vec<Mark>,
}

impl Trace {
    /// A step, or `None` if it is outside the window that was kept.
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

/// Counts every step, and keeps those that are wanted.
pub(super) struct Recorder {
    wanted: Range<usize>,
    trace: Trace,
}

impl Recorder {
    /// Keeps the steps whose numbers are in `wanted`.
    pub fn new(wanted: Range<usize>) -> Recorder {
        Recorder {
            trace: Trace {
                first: wanted.start,
                ..Trace::default()
            },
            wanted,
        }
    }

    /// Adds a step, which is made only if some of it will be kept.
    pub fn push(&mut self, step: impl FnOnce() -> Step) {
        checkpoint();
        let trace = &mut self.trace;
        if self.wanted.contains(&trace.total) {
            trace.steps.push(step());
        } else if trace.total < self.wanted.start.min(TRAIL) && trace.trail.len() < TRAIL {
            trace.trail.append(&mut step().lasting);
        }
        trace.total += 1;
    }

    /// Adds a step with no marks.
    pub fn push_caption(&mut self, caption: &str) {
        self.push(|| Step::new(caption, []));
    }

    /// The trace, given the name of the shape that the method ran on.
    pub fn finish(self, subject: Option<String>) -> Trace {
        Trace {
            subject,
            ..self.trace
        }
    }
}

/// An observer that hands each step to a function.
pub(super) struct FnObserver<F>(pub F);

impl<S, F: FnMut(S)> Observer<S> for FnObserver<F> {
    fn see(&mut self, step: impl FnOnce() -> S) {
        (self.0)(step());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::Point;
    use crate::geom::cancel::stops;

    fn label(text: String) -> Mark {
        Mark::Label(Point::default(), text)
    }

    /// Five steps, of which those numbered 2 and 3 are kept.
    fn five_steps() -> Trace {
        let mut recorder = Recorder::new(2..4);
        for number in 0..5 {
            let step = Step::new(number.to_string(), [label(format!("passing {number}"))]);
            recorder.push(|| step.with_lasting([label(format!("lasting {number}"))]));
        }
        recorder.finish(None)
    }

    #[test]
    fn every_step_is_counted_but_only_the_window_is_kept() {
        let trace = five_steps();
        let captions: Vec<&str> = (0..5)
            .filter_map(|number| trace.step(number))
            .map(|step| step.caption.as_str())
            .collect();
        assert_eq!(trace.total, 5);
        assert_eq!(captions, ["2", "3"]);
    }

    #[test]
    fn a_step_shows_the_lasting_marks_so_far_and_then_its_own() {
        let marks: Vec<Mark> = five_steps().marks(2).cloned().collect();
        let expected = ["lasting 0", "lasting 1", "lasting 2", "passing 2"];
        assert_eq!(marks, expected.map(|text| label(text.to_owned())));
    }

    #[test]
    fn recording_can_be_cancelled() {
        assert!(stops(five_steps));
    }
}
