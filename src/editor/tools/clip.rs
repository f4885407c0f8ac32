//! The clip probe: a window that follows the cursor until a click pins it in the scene.

use std::sync::Arc;

use super::{Event, Gesture, Tool};
use crate::editor::camera::round_step;
use crate::editor::snap::{self, PICK};
use crate::editor::{Editor, Pointer, edits};
use crate::formats::number::counted;
use crate::geom::{Point, Rect, Region, Vector, vector};
use crate::probe::clip;
use crate::scene::{ClipWindow, Edit};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ClipOptions {
    /// Of the rectangle. Until it is set, it suits the view.
    pub size: Option<Vector>,
    /// Whether the selected polygon is the window.
    pub uses_selection: bool,
}

/// The window is pinned, or is being drawn from a corner.
#[derive(Default)]
pub struct Clipping {
    corner: Option<Point>,
}

impl Editor {
    pub fn clip_size(&self) -> Vector {
        self.clip
            .size
            .unwrap_or_else(|| vector(1.5, 1.0) * round_step(self.camera.unit() * 80.0))
    }

    /// The selected polygon, if it can be a window.
    pub fn stencil(&self) -> Option<Region<'_>> {
        self.scene().shapes()[self.selection.only()?].region()
    }

    /// Whether the window follows the cursor, rather than being the scene's pinned one.
    pub(in crate::editor) fn window_follows(&self) -> bool {
        self.tool == Tool::Clip
            && !matches!(self.gesture, Gesture::Clip(_))
            && self.cursor.is_some()
    }

    fn window_at(&self, centre: Point) -> ClipWindow {
        match self.stencil().filter(|_| self.clip.uses_selection) {
            Some(region) => {
                let by = centre - region.outline.bounds().centre();
                ClipWindow::Polygon(Arc::new(region.outline.map(|p| p + by)), region.rule)
            }
            None => ClipWindow::Rect(Rect::centred(centre, self.clip_size())),
        }
    }

    /// The window that is clipping now.
    pub fn clip_window(&self) -> Option<ClipWindow> {
        match self.cursor {
            Some(cursor) if self.window_follows() => Some(self.window_at(cursor.at)),
            _ => self.scene().settings.window.clone(),
        }
    }

    /// Adds what a window keeps as new shapes.
    pub(in crate::editor) fn keep_pieces(&mut self, window: &ClipWindow) {
        let (kept, first) = (
            clip::probe(self.scene(), window).kept,
            self.scene().shapes().len(),
        );
        self.say(format!(
            "Kept {} of what is in the window.",
            counted(kept.len(), "shape")
        ));
        let count = kept.len();
        if self.change("keep the pieces", vec![Edit::insert_at(first, kept)]) {
            self.selection.set(first..first + count);
        }
    }
}

pub(super) fn handle(
    editor: &mut Editor,
    gesture: Gesture,
    event: Event,
    pointer: &Pointer,
) -> Gesture {
    editor.land(event, pointer);
    let Some(cursor) = editor.cursor.map(|cursor| cursor.at) else {
        return gesture;
    };
    let pin = |editor: &Editor, window: Option<ClipWindow>| {
        edits::settings(editor.scene(), |settings| settings.window = window)
    };
    match (gesture, event) {
        (gesture, Event::Drag { from }) => {
            editor.document.rewind();
            let corner = if let Gesture::Clip(Clipping {
                corner: Some(corner),
            }) = gesture
            {
                corner
            } else {
                fixed_corner(editor, &from)
            };
            let rect = Rect::new(corner, cursor);
            if rect.has_area() {
                editor.clip = ClipOptions {
                    size: Some(rect.size()),
                    uses_selection: false,
                };
                editor
                    .document
                    .apply(pin(editor, Some(ClipWindow::Rect(rect))));
            }
            Gesture::Clip(Clipping {
                corner: Some(corner),
            })
        }
        (_, Event::Release { dragged: true }) => {
            editor.document.commit("pin the clip window");
            Gesture::Clip(Clipping::default())
        }
        (Gesture::None, Event::Release { .. }) => {
            editor.change(
                "pin the clip window",
                pin(editor, Some(editor.window_at(cursor))),
            );
            Gesture::Clip(Clipping::default())
        }
        (_, Event::Release { .. } | Event::Cancel | Event::Back) => {
            editor.document.rewind();
            if editor.press.take().is_none() {
                editor.change("unpin the clip window", pin(editor, None));
            }
            Gesture::None
        }
        (gesture, Event::Confirm) => {
            let window = if let Gesture::None = gesture {
                Some(editor.window_at(cursor))
            } else {
                editor.scene().settings.window.clone()
            };
            if let Some(window) = &window {
                editor.keep_pieces(window);
            }
            gesture
        }
        (gesture, _) => gesture,
    }
}

/// A drag from a corner of the pinned rectangle resizes it, and any other draws a new one.
fn fixed_corner(editor: &Editor, from: &Pointer) -> Point {
    let opposite = match &editor.scene().settings.window {
        Some(ClipWindow::Rect(rect)) => (0..4)
            .find(|&n| rect.corners()[n].distance(from.at) <= PICK * from.unit)
            .map(|n| rect.corners()[(n + 2) % 4]),
        _ => None,
    };
    opposite.unwrap_or_else(|| snap::land(editor.scene(), from).at)
}
