//! The state of the mouse, and the events that tools are sent.

use crate::geom::{Point, point};
use crate::ops::rounding::to_resolution;

/// How near, in interface points, things are picked and snapped to.
pub const PICK: f64 = 10.0;

/// How far, in interface points, a press must move to be a drag.
const DRAG: f64 = 4.0;

/// The mouse over the canvas or the raster panel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    /// Where it is in the scene.
    pub at: Point,
    /// Scene units to an interface point there.
    pub unit: f64,
    /// Whether Shift is held.
    pub shift: bool,
    /// Whether Ctrl is held, or Cmd on a Mac.
    pub ctrl: bool,
    /// Whether Alt is held.
    pub alt: bool,
    /// Whether it is over the raster panel.
    pub over_raster: bool,
}

impl Pointer {
    /// Over the canvas, with no key held.
    pub fn new(at: Point, unit: f64) -> Pointer {
        Pointer {
            at,
            unit,
            shift: false,
            ctrl: false,
            alt: false,
            over_raster: false,
        }
    }

    /// Whether a place is within so many interface points.
    pub fn is_near(&self, at: Point, points: f64) -> bool {
        self.at.distance(at) <= points * self.unit
    }

    /// A length that the mouse gave, with no more decimals than the screen can tell apart.
    pub fn round(&self, length: f64) -> f64 {
        to_resolution(length, self.unit)
    }

    /// Where it is, with no more decimals than the screen can tell apart.
    pub fn rounded(&self) -> Point {
        point(self.round(self.at.x), self.round(self.at.y))
    }
}

/// Something for a tool to act on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The mouse has moved, and is not dragging.
    Move,
    /// The primary button has gone down.
    Press {
        /// Whether it is the second press of a double click.
        is_double: bool,
    },
    /// The mouse has moved with the button down, far enough to be a drag.
    Drag {
        /// Where the button went down.
        from: Pointer,
    },
    /// The primary button has come up.
    Release {
        /// Whether there was a drag since it went down.
        was_dragged: bool,
    },
    /// Enter, or a right click while drawing.
    Confirm,
    /// Backspace.
    Back,
    /// Esc.
    Cancel,
    /// `]` or `[`, with the factor to grow by.
    Grow(f64),
}

#[derive(Clone, Copy, Debug)]
struct Press {
    from: Pointer,
    was_dragged: bool,
}

/// Tells moves from drags.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mouse {
    /// Where it last was. None after a point was typed, or the scene moved away under it.
    pub pointer: Option<Pointer>,
    press: Option<Press>,
}

impl Mouse {
    /// Whether the primary button is down.
    pub fn is_pressed(&self) -> bool {
        self.press.is_some()
    }

    /// The event for a move, unless nothing has changed.
    pub fn move_to(&mut self, pointer: Pointer) -> Option<Event> {
        if self.pointer.replace(pointer) == Some(pointer) {
            return None;
        }
        if let Some(press) = &mut self.press {
            press.was_dragged |= !pointer.is_near(press.from.at, DRAG);
            if press.was_dragged {
                return Some(Event::Drag { from: press.from });
            }
        }
        Some(Event::Move)
    }

    /// Records where the button went down.
    pub fn press(&mut self, from: Pointer) {
        self.press = Some(Press {
            from,
            was_dragged: false,
        });
    }

    /// Ends the press, and gives the event for that if there was one.
    pub fn release(&mut self) -> Option<Event> {
        let Press { was_dragged, .. } = self.press.take()?;
        Some(Event::Release { was_dragged })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_press_becomes_a_drag_once_it_has_gone_far_enough_and_stays_one() {
        let at = |x| Pointer::new(point(x, 0.0), 1.0);
        let mut mouse = Mouse::default();
        mouse.press(at(0.0));

        let drag = Some(Event::Drag { from: at(0.0) });
        assert_eq!(mouse.move_to(at(4.0)), Some(Event::Move));
        assert_eq!(mouse.move_to(at(5.0)), drag);
        assert_eq!(mouse.move_to(at(1.0)), drag);
        assert_eq!(mouse.release(), Some(Event::Release { was_dragged: true }));
    }
}
