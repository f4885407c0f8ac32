//! The operation that a tool's unfinished drawing stands for, shown live and then applied.

use super::preview::{DryRun, PreviewTask, Verdict};
use super::{Workspace, schedule};
use crate::editor::jobs::Executor;
use crate::ops::Operation;

impl Workspace {
    /// The result that the canvas is to show: the tool's, or else that of the menu's operation.
    pub fn dry_run(&self) -> Option<&DryRun> {
        let previewed = self.preview.as_ref().map(|preview| &preview.result);
        self.stroke.as_ref().or(previewed)
    }

    /// Has a tool's operation applied as soon as its result is ready.
    pub fn confirm_stroke(&mut self, operation: Operation, joined: bool) {
        let task = PreviewTask::new(operation, &self.selection, joined);
        let revision = self.document.revision();
        self.stroke.get_or_insert_default().confirm(task, revision);
    }

    /// Whether a tool's operation is confirmed, and its result is still on its way.
    pub fn awaits_stroke(&self) -> bool {
        self.stroke.as_ref().is_some_and(DryRun::is_confirmed)
    }

    /// Follows the tool's operation. None cancels its work. Returns whether it has been applied.
    pub fn update_stroke(
        &mut self,
        operation: Option<Operation>,
        executor: &Executor,
        joined: bool,
    ) -> bool {
        let Some(operation) = operation else {
            self.stroke = None;
            return false;
        };
        let (label, why_missed) = words(&operation);

        let task = PreviewTask::new(operation, &self.selection, joined);
        let mut schedule = schedule(executor, &self.document, false);
        let stroke = self.stroke.get_or_insert_default();
        let verdict = stroke.update(task, false, &mut schedule);
        if let Some(failure) = schedule.failure {
            self.fail(failure);
        }

        if let Some(Verdict::Missed) = verdict {
            self.say(format!("{why_missed} Esc cancels it."));
            return false;
        }
        let Some((outcome, _)) = verdict.and_then(|verdict| self.settle(verdict, label)) else {
            return false;
        };

        // With nothing selected, the next stroke too is free to take any shape.
        if outcome.replaced.iter().any(|&id| self.selection.has(id)) {
            // A neighbour that only followed is not selected.
            let mut pieces = outcome.ids;
            pieces.retain(|id| !outcome.replaced.contains(id));
            self.selection.add(pieces);
        }
        self.selection.clear_vertices();
        self.stroke = None;
        true
    }
}

/// What a tool's operation is called in the history, and what is said if it changes no shape.
fn words(operation: &Operation) -> (&'static str, &'static str) {
    match operation {
        Operation::Hole(_) => ("cut a hole", "No unlocked polygon is under the ring."),
        Operation::Redraw(_) => (
            "redraw",
            "The line leaves and meets again no outline that is selected, or unlocked if none is.",
        ),
        _ => (
            "cut with the knife",
            "The line goes right through no shape that is selected, or unlocked if none is.",
        ),
    }
}
