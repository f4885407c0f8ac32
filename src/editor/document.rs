//! A scene with its history. One gesture is one step.

use std::collections::VecDeque;

use super::Selection;
use crate::scene::{Edit, Scene};

/// Past this much history, the oldest steps are forgotten.
const HISTORY_BYTES: usize = 512 << 20;

/// The edits that lead to a neighbouring state, last to be applied first.
struct Step {
    label: &'static str,
    edits: Vec<Edit>,
    state: u64,
    bytes: usize,
}

#[derive(Default)]
pub struct Document {
    scene: Scene,
    /// Grows with every change, previews and undos included, so caches can key on it.
    revision: u64,
    /// Names the committed state, and comes back on undo.
    state: u64,
    saved_state: Option<u64>,
    /// What undoes the gesture in progress.
    pending: Vec<Edit>,
    undo: VecDeque<Step>,
    redo: Vec<Step>,
    undo_bytes: usize,
}

impl Document {
    /// Starts over with another scene, which counts as saved.
    pub fn replace(&mut self, scene: Scene) {
        let revision = self.revision + 1;
        *self = Document {
            scene,
            revision,
            state: revision,
            saved_state: Some(revision),
            ..Document::default()
        };
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn state(&self) -> u64 {
        self.state
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved_state != Some(self.state) || self.is_mid_gesture()
    }

    /// `state` is the one that is on disk, if any is.
    pub fn mark_saved(&mut self, state: Option<u64>) {
        self.saved_state = state;
    }

    pub fn is_mid_gesture(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn history_bytes(&self) -> usize {
        self.undo_bytes + self.redo.iter().map(|step| step.bytes).sum::<usize>()
    }

    /// Takes back the gesture in progress.
    pub fn rewind(&mut self) {
        while let Some(edit) = self.pending.pop() {
            self.scene.apply(edit);
            self.revision += 1;
        }
    }

    /// Adds to the gesture in progress. Returns false, with nothing done, if a coordinate would
    /// pass the limit.
    pub fn apply(&mut self, edits: Vec<Edit>) -> bool {
        let in_range = edits.iter().all(Edit::in_range);
        for edit in edits.into_iter().filter(|_| in_range) {
            if !edit.changes_nothing(&self.scene) {
                self.pending.push(self.scene.apply(edit));
                self.revision += 1;
            }
        }
        in_range
    }

    /// Makes one step of the gesture in progress, if it changed anything.
    pub fn commit(&mut self, label: &'static str) {
        if self.pending.is_empty() {
            return;
        }
        let edits = std::mem::take(&mut self.pending);
        let step = self.step(label, edits, self.revision);
        self.redo.clear();
        self.remember(step);
    }

    fn step(&mut self, label: &'static str, edits: Vec<Edit>, new_state: u64) -> Step {
        let bytes = size_of::<Step>() + edits.iter().map(Edit::bytes).sum::<usize>();
        Step {
            label,
            edits,
            state: std::mem::replace(&mut self.state, new_state),
            bytes,
        }
    }

    fn remember(&mut self, step: Step) {
        self.undo_bytes += step.bytes;
        self.undo.push_back(step);
        while self.undo_bytes > HISTORY_BYTES && self.undo.len() > 1 {
            self.undo_bytes -= self.undo.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }

    pub fn next_undo(&self) -> Option<&'static str> {
        self.undo.back().map(|step| step.label)
    }

    pub fn next_redo(&self) -> Option<&'static str> {
        self.redo.last().map(|step| step.label)
    }

    pub fn undo(&mut self, selection: &mut Selection) {
        self.rewind();
        if let Some(step) = self.undo.pop_back() {
            self.undo_bytes -= step.bytes;
            let inverse = self.take(step, selection);
            self.redo.push(inverse);
        }
    }

    pub fn redo(&mut self, selection: &mut Selection) {
        self.rewind();
        if let Some(step) = self.redo.pop() {
            let inverse = self.take(step, selection);
            self.remember(inverse);
        }
    }

    /// Applies a step and returns the one that leads back.
    fn take(&mut self, step: Step, selection: &mut Selection) -> Step {
        let apply = |edit: Edit| {
            selection.follow(&edit);
            self.scene.apply(edit)
        };
        let inverse = step.edits.into_iter().rev().map(apply).collect();
        self.revision += 1;
        self.step(step.label, inverse, step.state)
    }
}
