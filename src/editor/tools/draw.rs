//! Drawing polygons, holes and lines, by clicks or freehand.

use super::{Event, Gesture, Tool};
use crate::editor::snap::{PICK, SnapKind, Spot};
use crate::editor::{Editor, Pointer, camera, edits};
use crate::geom::simplify::simplify;
use crate::geom::{Location, Outline, Point, Rect, point};
use crate::scene::{Edit, Geometry};

/// How far, in interface points, a freehand path may be simplified.
const SMOOTHING: f64 = 1.5;

#[derive(Default)]
pub struct Draft {
    placed: Vec<Spot>,
    /// The freehand drag in progress, after the last placed vertex.
    trail: Vec<Point>,
}

impl Draft {
    pub fn vertices(&self) -> Vec<Point> {
        self.placed
            .iter()
            .map(|spot| spot.at)
            .chain(self.trail.iter().copied())
            .collect()
    }

    fn place(&mut self, spot: Spot) {
        if self.placed.last().is_none_or(|last| last.at != spot.at) {
            self.placed.push(spot);
        }
    }
}

impl Tool {
    pub(in crate::editor) fn fewest_vertices(self) -> usize {
        if self == Tool::Line { 2 } else { 3 }
    }
}

pub(super) fn handle(
    editor: &mut Editor,
    gesture: Gesture,
    event: Event,
    pointer: &Pointer,
) -> Gesture {
    let mut draft = if let Gesture::Draw(draft) = gesture {
        draft
    } else {
        Draft::default()
    };
    let is_near = |spot: &Spot, within: f64| spot.at.distance(pointer.at) <= within * pointer.unit;
    let mut spot = editor.aim(pointer, draft.placed.last().map(|last| last.at));
    let closes = draft.placed.len() >= 3 && is_near(&draft.placed[0], PICK);
    if closes {
        spot = *editor.cursor.insert(Spot {
            kind: Some(SnapKind::Vertex),
            ..draft.placed[0]
        });
    }
    match event {
        Event::Press { .. } if closes => {
            draft
                .placed
                .extend((editor.tool == Tool::Line).then_some(spot));
            return finish(editor, draft);
        }
        Event::Press { double } if double && !draft.placed.is_empty() => {
            return finish(editor, draft);
        }
        Event::Confirm if !draft.placed.is_empty() => return finish(editor, draft),
        Event::Press { .. } => draft.place(spot),
        Event::Drag { .. } if !draft.placed.is_empty() => {
            let tidy = |value| camera::tidy(value, pointer.unit);
            draft
                .trail
                .push(point(tidy(pointer.at.x), tidy(pointer.at.y)));
        }
        Event::Release { dragged: true } if !draft.trail.is_empty() => {
            let is_one_stroke = draft.placed.len() == 1;
            let path = draft.vertices().split_off(draft.placed.len() - 1);
            let smooth = simplify(&Outline::from_lines([path]), SMOOTHING * pointer.unit);
            let kept = smooth.chains()[0].vertices();
            kept[1..kept.len() - 1]
                .iter()
                .for_each(|&at| draft.place(Spot::free(at)));
            draft.trail.clear();
            // A stroke that comes back to its start closes there.
            let comes_back = draft.placed.len() >= 3 && is_near(&draft.placed[0], PICK);
            draft.place(if comes_back { draft.placed[0] } else { spot });
            if comes_back
                || (is_one_stroke && (editor.tool == Tool::Line || draft.placed.len() >= 3))
            {
                return finish(editor, draft);
            }
        }
        Event::Back => {
            draft.trail.clear();
            draft.placed.pop();
        }
        Event::Cancel => return Gesture::None,
        _ => {}
    }
    if draft.placed.is_empty() {
        Gesture::None
    } else {
        Gesture::Draw(draft)
    }
}

/// Keeps the draft if it cannot be a shape yet.
fn finish(editor: &mut Editor, mut draft: Draft) -> Gesture {
    let is_ring = editor.tool != Tool::Line;
    draft.trail.clear();
    if is_ring
        && draft.placed.len() > 1
        && draft.placed[0].at == draft.placed[draft.placed.len() - 1].at
    {
        draft.placed.pop();
    }
    let vertices = draft.vertices();
    if vertices.len() < editor.tool.fewest_vertices() {
        editor.say(if is_ring {
            "A ring needs three vertices. Esc cancels it."
        } else {
            "A line needs two vertices. Esc cancels it."
        });
        return Gesture::Draw(draft);
    }
    match (
        editor.tool,
        editor
            .tool
            .eq(&Tool::Hole)
            .then(|| host(editor, &vertices))
            .flatten(),
    ) {
        (Tool::Line, _) => editor.add_drawn(Geometry::line(vertices), &draft.placed),
        (Tool::Polygon, _) => editor.add_drawn(Geometry::ring(vertices), &draft.placed),
        (_, Some(number)) => {
            let holed = edits::with_hole(&editor.scene().shapes()[number], vertices);
            editor.change("cut a hole", vec![Edit::set_shape(number, holed)]);
            editor.selection.set([number]);
        }
        (_, None) => {
            editor.say("A hole must lie in a polygon that is not locked. Esc cancels it.");
            return Gesture::Draw(draft);
        }
    }
    Gesture::None
}

/// The polygon that a hole is drawn in: a selected one if it will do, else the front one.
fn host(editor: &Editor, ring: &[Point]) -> Option<usize> {
    let area = Rect::around(ring);
    let near = editor
        .scene()
        .visible(|reach| reach.meets(area))
        .filter(|(_, shape)| !shape.locked);
    let held = near.map(|(number, shape)| {
        (
            ring.iter()
                .filter(|&&p| shape.locate(p) == Location::Inside)
                .count(),
            editor.selection.has(number),
            number,
        )
    });
    held.filter(|found| found.0 > 0).max().map(|found| found.2)
}
