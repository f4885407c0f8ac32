//! Keeping unsaved work for recovery, and taking it back.

use std::path::PathBuf;

use super::{Inputs, Prompt, Use};
use crate::editor::keeper::{Keeper, Order};
use crate::editor::{Editor, Tool};
use crate::scene::{Edit, Geometry, Shape};
use crate::store::recovery::Slot;

impl Inputs {
    pub(super) fn beside(slot: &Slot) -> Inputs {
        serde_json::from_str(&slot.note()).unwrap_or_default()
    }
}

/// The file that some kept work was opened from, if any.
pub fn original(slot: &Slot) -> Option<PathBuf> {
    Inputs::beside(slot).open.map(|origin| origin.path)
}

impl Editor {
    /// Begins to keep unsaved work in `folder`, and offers back any that was left there.
    pub fn keep_work_in(&mut self, folder: PathBuf) {
        let abandoned = Slot::abandoned(&folder);
        self.files.prompt = (!abandoned.is_empty()).then_some(Prompt::Recover(abandoned));
        self.files.keeper = Some(Keeper::start(folder, self.pace.waker.clone()));
    }

    /// Opens work that an earlier run left, as unsaved.
    pub fn recover(&mut self, slot: Slot) {
        let path = slot.path().to_owned();
        self.load(&path, Use::Recover(slot));
    }

    pub(super) fn keep_work(&mut self) {
        if self.files.keeper.is_none() || self.is_pressed() && self.document.is_mid_gesture() {
            return;
        }
        let draft = self.draft_vertices();
        let now = (self.document.state(), draft.len(), self.has_unsaved_work());
        if now == std::mem::replace(&mut self.files.kept, now) {
            return;
        } else if !self.has_unsaved_work() {
            return self.files.order(Order::Forget);
        }
        let mut scene = self.scene_as_shown();
        if draft.len() > 1 {
            let drawn = if self.tool == Tool::Polygon && draft.len() >= 3 {
                Geometry::ring(draft)
            } else {
                Geometry::line(draft)
            };
            scene.apply(Edit::insert_at(scene.shapes().len(), [Shape::new(drawn)]));
        }
        self.files.order(Order::Keep(
            Box::new(scene),
            serde_json::to_string(&self.files.inputs).unwrap_or_default(),
        ));
    }
}
