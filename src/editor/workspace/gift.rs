//! Giving a gap or an overlap to one of its two shapes, as a job.

use super::preview::Verdict;
use super::{Workspace, schedule};
use crate::editor::jobs::{Computed, Effort, Executor, Task, Version};
use crate::ops::{Gift, Operands, Operation, OperationError, Outcome};
use crate::probe::neighbours::Defect;
use crate::scene::{Scene, ShapeId};

/// What the step is called in the history.
const LABEL: &str = "give to a neighbour";

#[derive(Clone, PartialEq)]
struct GiftTask(Operation);

impl Task for GiftTask {
    type Output = Result<Outcome, OperationError>;
    const DOING: &'static str = "Giving it away";

    fn run(&self, scene: &Scene) -> Self::Output {
        self.0.run(scene, &Operands::all(scene))
    }
}

/// A gift whose result is on its way.
pub(super) struct Giving {
    task: GiftTask,
    revision: Version,
    result: Computed<GiftTask>,
}

impl Workspace {
    /// Has a defect given to one of its shapes, as soon as that is worked out.
    pub fn give(&mut self, defect: &Defect, to: ShapeId) {
        if !defect
            .shapes
            .iter()
            .all(|&id| self.scene().get(id).is_some())
        {
            return;
        }
        let gift = Gift {
            kind: defect.kind,
            shapes: defect.shapes,
            bounds: defect.bounds,
            to,
        };
        self.giving = Some(Giving {
            task: GiftTask(Operation::Give(Box::new(gift))),
            revision: self.document.revision(),
            result: Computed::default(),
        });
    }

    /// Applies the gift if it is ready. It waits while the mouse is pressed.
    pub fn update_gift(&mut self, executor: &Executor, is_pressed: bool) {
        let Some(mut giving) = self.giving.take() else {
            return;
        };
        if giving.revision != self.document.revision() {
            self.settle(Verdict::Overtaken, LABEL);
            return;
        }

        let mut schedule = schedule(executor, &self.document, is_pressed);
        let task = giving.task.clone();
        giving
            .result
            .request(task, &mut schedule, |_| Effort::Background);
        if let Some(failure) = schedule.failure {
            self.fail(failure);
            return;
        }

        let verdict = match giving.result.ready() {
            Some(Err(error)) => Verdict::Refused(*error),
            Some(Ok(outcome)) if !is_pressed => Verdict::Apply(outcome.clone(), false),
            _ => {
                self.giving = Some(giving);
                return;
            }
        };
        if self.settle(verdict, LABEL).is_none() {
            return;
        }
        if giving.revision == self.document.revision() {
            self.say("Nothing changed. A shape that would have to change may be locked.");
        } else {
            self.selection.clear_vertices();
        }
    }
}
