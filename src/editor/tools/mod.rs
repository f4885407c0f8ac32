//! The tools, each a state machine over pointer events.

pub mod clip;
pub mod draw;
pub mod figure;
pub mod probes;
pub mod select;

use super::snap::{self, Spot};
use super::{Editor, Pointer};
use crate::geom::Point;

/// How far, in interface points, a press must move to be a drag.
const DRAG: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Lasso,
    Polygon,
    Hole,
    Line,
    Rectangle,
    Circle,
    Point,
    Cross,
    Clip,
    Rays,
    Bucket,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Event {
    Move,
    /// The primary button goes down.
    Press {
        double: bool,
    },
    /// A move with the button down, once it has gone far enough from `from`.
    Drag {
        from: Pointer,
    },
    Release {
        dragged: bool,
    },
    /// Enter, or a right click while drawing.
    Confirm,
    /// Backspace.
    Back,
    Cancel,
}

/// The present tool's gesture.
#[derive(Default)]
pub enum Gesture {
    #[default]
    None,
    Select(select::Grab),
    Draw(draw::Draft),
    /// The first corner of a rectangle, or the centre of a circle.
    Figure(Spot),
    /// The crossing probe's anchor, or the ray probe's pinned eye.
    Anchor(Spot),
    Clip(clip::Clipping),
}

impl Editor {
    pub fn pointer_moved(&mut self, pointer: Pointer) {
        if self.pointer != Some(pointer) {
            self.pointer = Some(pointer);
            if let Some((from, dragged)) = &mut self.press {
                *dragged |= from.at.distance(pointer.at) > DRAG * pointer.unit;
                if let (from, true) = (*from, *dragged) {
                    return self.send(Event::Drag { from });
                }
            }
            self.send(Event::Move);
        }
    }

    pub fn pointer_pressed(&mut self, pointer: Pointer, double: bool) {
        self.finish_adjusting();
        self.pointer_moved(pointer);
        self.press = Some((pointer, false));
        self.send(Event::Press { double });
    }

    pub fn pointer_released(&mut self, pointer: Pointer) {
        self.pointer_moved(pointer);
        if let Some((_, dragged)) = self.press.take() {
            self.send(Event::Release { dragged });
            self.send(Event::Move);
        }
    }

    /// A right click finishes a drawing. Otherwise it selects what is there, and returns true
    /// for the context menu to open.
    pub fn secondary_clicked(&mut self, pointer: Pointer) -> bool {
        self.pointer_moved(pointer);
        if self.is_drawing() {
            self.send(Event::Confirm);
            return false;
        }
        let under = self.shapes_at(&pointer);
        if !self.is_pressed()
            && !under.is_empty()
            && !under.iter().any(|&number| self.selection.has(number))
        {
            self.selection.set([under[0]]);
        }
        !self.is_pressed()
    }

    pub fn is_pressed(&self) -> bool {
        self.press.is_some()
    }

    pub fn is_drawing(&self) -> bool {
        matches!(self.gesture, Gesture::Draw(_) | Gesture::Figure(_))
    }

    /// Keeps a drawing that has vertices enough, and drops any other gesture. Returns false, with the
    /// drawing still going on, if it was refused.
    pub(super) fn finish_gesture(&mut self) -> bool {
        if matches!(&self.gesture, Gesture::Draw(draft) if draft.vertices().len() >= self.tool.fewest_vertices())
        {
            self.send(Event::Confirm);
            if self.is_drawing() {
                return false;
            }
        }
        self.drop_gesture();
        true
    }

    /// Drops the gesture in progress, with whatever it had changed.
    pub(super) fn drop_gesture(&mut self) {
        self.finish_adjusting();
        if let Gesture::Select(grab) = std::mem::take(&mut self.gesture) {
            grab.abort(self);
        }
        self.document.rewind();
        self.press = None;
    }

    pub(super) fn send(&mut self, event: Event) {
        let pointer = self
            .pointer
            .unwrap_or_else(|| Pointer::new(self.camera.view().centre(), self.camera.unit()));
        if self.drag_question(event, &pointer) {
            return;
        }
        let handle = match self.tool {
            Tool::Select | Tool::Lasso => select::handle,
            Tool::Polygon | Tool::Hole | Tool::Line => draw::handle,
            Tool::Rectangle | Tool::Circle | Tool::Point => figure::handle,
            Tool::Cross | Tool::Rays | Tool::Bucket => probes::handle,
            Tool::Clip => clip::handle,
        };
        let gesture = std::mem::take(&mut self.gesture);
        self.gesture = handle(self, gesture, event, &pointer);
    }

    /// Puts the bare cursor at the pointer, if the event moved that.
    fn land(&mut self, event: Event, pointer: &Pointer) {
        if matches!(
            event,
            Event::Move | Event::Drag { .. } | Event::Press { .. }
        ) {
            self.cursor = Some(snap::land(self.scene(), pointer));
        }
    }

    /// Puts the cursor where a vertex would go.
    fn aim(&mut self, pointer: &Pointer, from: Option<Point>) -> Spot {
        *self.cursor.insert(snap::snap(
            self.document.scene(),
            &self.preferences,
            pointer,
            from,
            snap::NOTHING_MOVES,
        ))
    }

    /// What the mouse and the keys do now.
    pub fn hint(&self) -> String {
        if self.operation.is_some() {
            return "Enter applies · Esc cancels · the selection can still be changed".to_owned();
        }
        match (&self.gesture, self.tool) {
            (Gesture::Select(grab), _) => return grab.hint(),
            (Gesture::Draw(_), _) => {
                "Click adds a vertex · Enter or right click finishes · Backspace takes one back · Shift holds 15°"
            }
            (Gesture::Figure(_), Tool::Circle) => "Click or release to set the radius · Esc cancels",
            (Gesture::Figure(_), _) => "Click or release at the opposite corner · Shift makes a square · Esc cancels",
            (Gesture::Anchor(_), Tool::Cross) => {
                "Click moves the anchor · Enter keeps the segment · E explains · Esc lets go"
            }
            (Gesture::Anchor(_), _) => "The cursor picks a ray of light · Enter keeps the region · click or Esc unpins",
            (Gesture::Clip(_), _) => {
                "Drag a corner to resize · Enter keeps the pieces · click or Esc unpins · E explains"
            }
            (_, Tool::Select) if self.explanation.is_some() => {
                "Left and Right step · drag the ringed point or a vertex to ask again · select a shape to ask about it"
            }
            (_, Tool::Select) if self.selection.is_empty() => {
                "Click selects · drag moves or boxes · wheel zooms · Space+drag pans · E explains"
            }
            (_, Tool::Select) => {
                "Drag a shape or a handle · double click an edge adds a vertex · Shift adds · Alt reaches beneath"
            }
            (_, Tool::Lasso) => "Drag around shapes, or around vertices · Shift adds",
            (_, Tool::Polygon | Tool::Line) => {
                "Click to place vertices, or drag to draw freehand · Ctrl flips snapping"
            }
            (_, Tool::Hole) => "Click inside a polygon to begin a hole in it · Ctrl flips snapping",
            (_, Tool::Rectangle) => "Click or drag from one corner",
            (_, Tool::Circle) => "Click or drag from the centre",
            (_, Tool::Point) => "Click to place a point",
            (_, Tool::Cross) => "Click to set the anchor, then move about",
            (_, Tool::Clip) => "Click pins the window · drag draws one · [ and ] resize · Enter keeps the pieces",
            (_, Tool::Rays) => "Click pins the eye · Enter keeps the visible region",
            (_, Tool::Bucket) => "Click stores a fill in the scene · Backspace takes the last one back · E explains",
        }
        .to_owned()
    }
}
