//! The gaps, the overlaps and the vertices outside the picture, as they follow the edits.
//!
//! The whole scene is checked by a job. A drag checks only the box that it has changed, and what
//! is found there replaces what was known there.

use std::sync::Arc;

use super::probe::Situation;
use crate::editor::jobs::{Computed, Effort, JobFailed, Schedule, Status, Task, Version};
use crate::geom::{Point, Rect};
use crate::probe::near_miss::NearMiss;
use crate::probe::neighbours::{Defect, defects};
use crate::probe::stray::{Stray, strays};
use crate::scene::{Scene, ShapeId};

/// This many vertices can be checked within a frame.
const QUICK: usize = 2000;

/// A defect that is thinner than this many interface points is too thin to see.
pub const THIN: f64 = 2.0;

/// One thing that the check has found.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    /// A gap or an overlap.
    Defect(Arc<Defect>),
    /// A vertex outside the picture.
    Stray(Stray),
}

impl Finding {
    /// Where it is marked.
    pub fn at(&self) -> Point {
        match self {
            Finding::Defect(defect) => defect.at,
            Finding::Stray(stray) => stray.at,
        }
    }

    /// The box around it.
    pub fn bounds(&self) -> Rect {
        match self {
            Finding::Defect(defect) => defect.bounds,
            Finding::Stray(stray) => Rect::at(stray.at),
        }
    }

    /// Whether it is an error, and not just a warning.
    pub fn is_error(&self) -> bool {
        matches!(self, Finding::Defect(defect) if defect.kind.is_error())
    }

    /// Whether the scene still has what it names.
    pub fn is_in(&self, scene: &Scene) -> bool {
        match self {
            Finding::Defect(defect) => defect.shapes.iter().all(|&id| scene.get(id).is_some()),
            Finding::Stray(stray) => scene
                .get(stray.shape)
                .is_some_and(|shape| shape.geometry.has_vertex(stray.vertex)),
        }
    }
}

/// Finds all that lies within a box, or anywhere.
#[derive(Clone, PartialEq)]
struct CheckTask {
    within: Option<Rect>,
}

impl Task for CheckTask {
    type Output = Vec<Finding>;
    const DOING: &'static str = "The check for gaps and overlaps";

    fn run(&self, scene: &Scene) -> Vec<Finding> {
        let Some(area) = self.within else {
            return findings(scene, scene.ids());
        };
        let near = scene.visible(|reach| reach.meets(area));
        let ids: Vec<ShapeId> = near.map(|(id, _)| id).collect();
        let mut found = findings(scene, &ids);
        found.retain(|finding| area.covers(finding.bounds()));
        found
    }
}

fn findings(scene: &Scene, ids: &[ShapeId]) -> Vec<Finding> {
    let defects = defects(scene, ids).into_iter().map(Arc::new);
    let strays = strays(scene, ids).into_iter().map(Finding::Stray);
    defects.map(Finding::Defect).chain(strays).collect()
}

/// The finding that was last clicked.
pub struct Chosen {
    /// Which it is.
    pub finding: Finding,
    /// What the loupe is to show of it, if it is too thin to see.
    pub miss: Option<NearMiss>,
}

/// What is wrong between the shapes, while that is asked for.
#[derive(Default)]
pub struct Neighbours {
    /// It lasts until the next edit.
    pub chosen: Option<Chosen>,
    found: Vec<Finding>,
    whole: Computed<CheckTask>,
    part: Computed<CheckTask>,
    /// The last result of `whole` that `found` has taken in.
    taken: Option<Version>,
    revision: Option<Version>,
    /// What the drag had changed as of the last frame. The next move takes that back.
    dragged: Option<Rect>,
    /// Where a drag has put `found` out of date.
    unchecked: Option<Rect>,
}

impl Neighbours {
    /// Errors come first. While a check is pending, some may name shapes that have gone.
    pub fn found(&self) -> &[Finding] {
        &self.found
    }

    /// Whether the check of the whole scene is still to come.
    pub fn is_pending(&self) -> bool {
        self.whole.is_pending()
    }

    /// Why the check of the whole scene will not come, if it will not.
    pub fn failure(&self) -> Option<&JobFailed> {
        match self.whole.status() {
            Status::Failed(cause) => Some(cause),
            _ => None,
        }
    }

    pub(super) fn update(&mut self, situation: &Situation, schedule: &mut Schedule) {
        if !situation.shows_defects {
            if self.revision.is_some() {
                *self = Neighbours::default();
            }
            return;
        }

        if self.revision.replace(schedule.revision) != Some(schedule.revision) {
            self.chosen = None;
            let changed = [self.unchecked, self.dragged, situation.dragged];
            let area = changed.into_iter().flatten().reduce(Rect::union);
            self.unchecked = area.map(|area| self.with_its_gaps(area));
        }
        self.dragged = situation.dragged;

        self.update_whole(schedule);
        self.update_part(schedule);
    }

    /// A gap that reaches into a box may change along all of its length.
    fn with_its_gaps(&self, area: Rect) -> Rect {
        let warnings = self.found.iter().filter(|finding| !finding.is_error());
        let boxes = warnings.map(Finding::bounds);
        boxes
            .filter(|bounds| bounds.meets(area))
            .fold(area, Rect::union)
    }

    fn update_whole(&mut self, schedule: &mut Schedule) {
        let task = CheckTask { within: None };
        self.whole.request(task, schedule, |schedule| {
            if schedule.is_dragging {
                return Effort::Later;
            }
            schedule.effort(schedule.scene.vertex_count())
        });

        if let Some(found) = self.whole.ready()
            && self.taken != Some(self.whole.version())
        {
            self.taken = Some(self.whole.version());
            self.found.clone_from(found);
            self.unchecked = None;
        }
    }

    fn update_part(&mut self, schedule: &mut Schedule) {
        let Some(area) = self.unchecked else {
            self.part.clear();
            return;
        };
        let task = CheckTask { within: Some(area) };
        self.part.request(task, schedule, |schedule| {
            let scene = schedule.scene;
            let near = scene.visible(|reach| reach.meets(area));
            let vertices = super::cost(near.map(|(_, shape)| shape));
            if vertices <= QUICK {
                return Effort::Inline;
            }
            // A job's copy of the scene makes the next edit copy the list of shapes too.
            schedule.effort(vertices + scene.shapes().len())
        });

        if let Some(found) = self.part.ready() {
            self.found.retain(|finding| !area.covers(finding.bounds()));
            self.found.extend_from_slice(found);
            self.found.sort_by_key(|finding| !finding.is_error());
            self.unchecked = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::testing::Hand;
    use crate::editor::{Action, Command, Flag};
    use crate::probe::neighbours::DefectKind::{self, Gap, Overlap};

    const SWITCH: Command = Command::Toggle(Flag::GapsAndOverlaps);

    /// Two neighbours, of which only the first has a vertex in the middle of the border.
    fn pair(middle: f64) -> String {
        format!("POLYGON((0 0,4 0,{middle} 2,4 4,0 4,0 0)) POLYGON((4 0,8 0,8 4,4 4,4 0))")
    }

    fn listed(hand: &Hand) -> Vec<(DefectKind, f64)> {
        let mut listed = Vec::new();
        for finding in hand.editor.live().neighbours.found() {
            if let Finding::Defect(defect) = finding {
                listed.push((defect.kind, defect.area));
            }
        }
        listed
    }

    fn first(hand: &Hand) -> Finding {
        hand.editor.live().neighbours.found()[0].clone()
    }

    #[test]
    fn the_switch_starts_and_cancels_the_check() {
        let (mut hand, queue) = Hand::with_late_jobs(&pair(5.0));
        assert_eq!(listed(hand.finish_jobs(&queue)), []);

        hand.run(SWITCH);
        assert_eq!(queue.waiting(), 1);
        hand.run(SWITCH);
        assert_eq!(queue.waiting(), 0);

        hand.run(SWITCH).finish_jobs(&queue);
        assert_eq!(listed(&hand), [(Overlap, 2.0)]);
    }

    #[test]
    fn a_drag_checks_only_its_surroundings_and_keeps_the_rest() {
        let far = "POLYGON((20 0,23 0,23 3,20 3,20 0)) POLYGON((22 0,25 0,25 3,22 3,22 0))";
        let mut hand = Hand::new(&format!("{} {far}", pair(5.0)));
        hand.run(SWITCH).press(5.0, 2.0).hover(9.0, 2.0);

        hand.hover(6.0, 2.0);
        assert_eq!(listed(&hand), [(Overlap, 3.0), (Overlap, 4.0)]);
        hand.hover(3.875, 2.0);
        let kinds: Vec<_> = listed(&hand).into_iter().map(|(kind, _)| kind).collect();
        assert_eq!(kinds, [Overlap, Gap]);
        assert!(hand.editor.live().neighbours.is_pending());

        hand.run(Command::Cancel);
        assert!(!hand.editor.live().neighbours.is_pending());
        assert_eq!(listed(&hand).len(), 2);
        assert!(listed(&hand).contains(&(Overlap, 2.0)));
    }

    #[test]
    fn only_a_defect_too_thin_to_see_gets_the_loupe() {
        for (middle, width) in [(5.0, None), (4.0 + 1e-12, Some(1)), (4.0 - 1e-12, Some(1))] {
            let mut hand = Hand::new(&pair(middle));
            let finding = first(hand.run(SWITCH));
            hand.act(Action::ShowFinding(finding.clone()));

            let camera = hand.editor.camera();
            assert_eq!(camera.view().centre(), finding.bounds().centre());
            let miss = hand.editor.live().near_miss(camera.unit());
            assert_eq!(
                miss.map(|miss| (miss.distance * 1e12).round() as i32),
                width
            );
        }
    }

    #[test]
    fn giving_a_defect_away_is_one_step() {
        for (middle, to, areas) in [(5.0, 0, [18.0, 14.0]), (3.875, 1, [15.75, 16.25])] {
            let mut hand = Hand::new(&pair(middle));
            let Finding::Defect(defect) = first(hand.run(SWITCH)) else {
                panic!("no defect");
            };
            hand.act(Action::Give(defect, hand.editor.scene().ids()[to]));
            assert_eq!(listed(&hand), []);
            assert_eq!([0, 1].map(|at| hand.shape(at).prepare().area()), areas);
            assert_eq!(listed(hand.run(Command::Undo)).len(), 1);
        }
    }
}
