//! The mouse over the canvas and the raster panel.

use eframe::egui::{
    Context, CursorIcon, Event, Modifiers, MouseWheelUnit, Order, PointerButton, Pos2,
};

use crate::editor::pointer::Target;
use crate::editor::{Action, Editor, Pointer};
use crate::geom::Rect;
use crate::ui::canvas::places::Places;
use crate::ui::canvas::view::{Surface, View};

/// Two presses this near in time and place are a double click.
const DOUBLE_CLICK_SECONDS: f64 = 0.35;
const DOUBLE_CLICK_POINTS: f32 = 4.0;

/// What a button that is down is doing.
#[derive(Clone, Copy, PartialEq)]
enum Hold {
    Tool,
    Pan,
}

#[derive(Clone, Copy)]
struct Press {
    time: f64,
    position: Pos2,
}

/// Where the mouse is, and what it holds.
#[derive(Default)]
pub struct Mouse {
    /// Whether Space is down, so that the primary button pans.
    pub drags_pan: bool,
    /// The surface that was last clicked with the right button.
    pub right_clicked: Option<Surface>,
    position: Pos2,
    modifiers: Modifiers,
    over: Option<Surface>,
    held: Option<(Surface, Hold)>,
    /// The press that a second could make a double click of.
    last_press: Option<Press>,
}

impl Mouse {
    /// The surface that it holds or, failing that, is over.
    pub fn hovered(&self) -> Option<Surface> {
        self.held.map(|(surface, _)| surface).or(self.over)
    }

    fn hold(&self) -> Option<Hold> {
        self.held.map(|(_, hold)| hold)
    }

    /// Applies an event. Unless `is_free`, only a drag that has begun goes on.
    pub fn handle(
        &mut self,
        context: &Context,
        places: &Places,
        editor: &mut Editor,
        event: Event,
        is_free: bool,
    ) {
        let before = self.position;
        if !self.track(&event) {
            return;
        }
        let has_moved = self.position != before || self.over.is_none();
        self.over = if is_free && self.is_uncovered(context) {
            places.surface_at(editor, self.position)
        } else {
            None
        };
        let Some(surface) = self.hovered() else {
            return;
        };

        let view = places.view(editor, surface);
        let pointer = self.pointer(view);
        match event {
            Event::PointerMoved(_) if self.hold() == Some(Hold::Pan) => {
                editor.apply(Action::Pan(view.to_scene(before) - pointer.at));
                return;
            }
            Event::PointerMoved(_) if self.held.is_none() && !has_moved => return,
            // A modifier alone must not take a typed point's place.
            Event::ModifiersChanged(_) if self.held.is_none() && !editor.is_drawing() => return,
            Event::PointerButton {
                button, pressed, ..
            } => {
                if pressed && self.held.is_none() {
                    self.press(context, editor, view, button);
                    return;
                }
                if !pressed {
                    self.release(editor, view, button);
                }
            }
            event => {
                if let Some(factor) = zoom_factor(&event) {
                    let about = pointer.at;
                    editor.apply(Action::Zoom { about, factor });
                }
            }
        }

        let pointer = self.pointer(places.view(editor, surface));
        editor.apply(Action::PointerMoved(pointer));
    }

    /// Takes an event's position and modifiers. Returns whether it can concern a surface.
    fn track(&mut self, event: &Event) -> bool {
        match *event {
            Event::PointerMoved(position) => self.position = position,
            Event::PointerButton { pos, modifiers, .. } => {
                self.position = pos;
                self.modifiers = modifiers;
            }
            Event::ModifiersChanged(modifiers) => self.modifiers = modifiers,
            Event::MouseWheel { .. } | Event::Zoom(_) => {}
            Event::PointerGone => {
                self.over = None;
                return false;
            }
            _ => return false,
        }
        true
    }

    /// Whether nothing floats under the mouse, and no widget is being dragged by it.
    fn is_uncovered(&self, context: &Context) -> bool {
        let layer = context.layer_id_at(self.position);
        let drags_widget = context.dragged_id().is_some() && self.hovered().is_none();
        layer.is_none_or(|layer| layer.order == Order::Background) && !drags_widget
    }

    fn pointer(&self, view: View) -> Pointer {
        Pointer {
            at: Rect::ALLOWED.clamp(view.to_scene(self.position)),
            unit: view.unit(),
            shift: self.modifiers.shift,
            ctrl: self.modifiers.command,
            alt: self.modifiers.alt,
            over_raster: view.surface == Surface::Raster,
        }
    }

    fn press(&mut self, context: &Context, editor: &mut Editor, view: View, button: PointerButton) {
        let is_primary = button == PointerButton::Primary;
        if button == PointerButton::Middle || (is_primary && self.drags_pan) {
            self.held = Some((view.surface, Hold::Pan));
            return;
        }
        if !is_primary {
            return;
        }

        let time = context.input(|input| input.time);
        let position = self.position;
        let is_double = self.last_press.take().is_some_and(|last| {
            time - last.time < DOUBLE_CLICK_SECONDS
                && position.distance(last.position) < DOUBLE_CLICK_POINTS
        });
        if !is_double {
            self.last_press = Some(Press { time, position });
        }

        self.held = Some((view.surface, Hold::Tool));
        let pointer = self.pointer(view);
        editor.apply(Action::PointerPressed { pointer, is_double });
    }

    fn release(&mut self, editor: &mut Editor, view: View, button: PointerButton) {
        match (button, self.hold()) {
            (PointerButton::Primary, Some(Hold::Tool)) => {
                self.held = None;
                editor.apply(Action::PointerReleased(self.pointer(view)));
            }
            (_, Some(Hold::Pan)) => self.held = None,
            (PointerButton::Secondary, None) => {
                self.right_clicked = Some(view.surface);
                editor.apply(Action::SecondaryClicked(self.pointer(view)));
            }
            _ => {}
        }
    }

    /// Gives the cursor the look of what a press would do.
    pub fn show_cursor(&self, context: &Context, editor: &Editor) {
        if self.hovered().is_none() {
            return;
        }
        let handle = editor.hovered_handle();
        let is_on_handle = handle.is_some_and(|handle| !matches!(handle.target, Target::Body(_)));

        context.set_cursor_icon(if self.hold() == Some(Hold::Pan) {
            CursorIcon::Grabbing
        } else if self.drags_pan {
            CursorIcon::Grab
        } else if is_on_handle {
            CursorIcon::Move
        } else if editor.tool().has_handles() {
            CursorIcon::Default
        } else {
            CursorIcon::Crosshair
        });
    }
}

fn zoom_factor(event: &Event) -> Option<f64> {
    let notches = match *event {
        Event::Zoom(factor) => return Some(factor.into()),
        Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta,
            ..
        } => delta.y / 40.0,
        Event::MouseWheel { delta, .. } => delta.y,
        _ => return None,
    };
    Some(1.25f64.powf(notches.clamp(-20.0, 20.0).into()))
}
