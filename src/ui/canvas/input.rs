//! egui's events, in the order that they came, as the editor's input.

use eframe::egui::scroll_area::ScrollSource;
use eframe::egui::{
    self, Context, CursorIcon, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, vec2,
};

use super::view::{Surface, View};
use crate::editor::command::table;
use crate::editor::handles::Target;
use crate::editor::{Command, Editor, Pointer, Tool};
use crate::geom::Rect;
use crate::raster::{Image, Pixel};
use crate::render::Viewport;

/// Two presses this near, in seconds and in interface points, are a double click.
const DOUBLE_CLICK: (f64, f32) = (0.35, 4.0);

#[derive(Clone, Copy, PartialEq)]
enum Hold {
    Tool,
    Pan,
}

pub struct Input {
    /// The two places for a surface, as of the last frame, and how much of the side one shows.
    pub centre: egui::Rect,
    pub side: egui::Rect,
    pub side_clip: egui::Rect,
    /// The surface whose context menu is to open.
    pub context_menu: Option<Surface>,
    pixels_per_point: f32,
    position: Pos2,
    modifiers: Modifiers,
    over: Option<Surface>,
    held: Option<(Surface, Hold)>,
    last_press: (f64, Pos2),
    space_is_down: bool,
    /// What had the keyboard at the end of the last frame: any widget, and a text field.
    had_focus: bool,
    was_typing: bool,
    had_popup: bool,
    /// Held back a frame, so that a text field gives up its value before the scene changes.
    deferred: Vec<Event>,
}

impl Default for Input {
    fn default() -> Input {
        let nowhere = egui::Rect::NOTHING;
        Input {
            centre: nowhere,
            side: nowhere,
            side_clip: nowhere,
            context_menu: None,
            pixels_per_point: 1.0,
            position: Pos2::ZERO,
            modifiers: Modifiers::NONE,
            over: None,
            held: None,
            last_press: (f64::NEG_INFINITY, Pos2::ZERO),
            space_is_down: false,
            had_focus: false,
            was_typing: false,
            had_popup: false,
            deferred: Vec::new(),
        }
    }
}

/// The command for a key, if it has one.
pub fn command_for(key: Key, modifiers: Modifiers) -> Option<Command> {
    let matches = |keys: &&str| {
        let name = keys.rsplit('+').next().unwrap_or_default();
        // Some keyboards need Shift for a plus.
        let shift_agrees = keys.contains("Shift+") == modifiers.shift || key == Key::Plus;
        Key::from_name(name) == Some(key)
            && keys.contains("Ctrl+") == modifiers.command
            && shift_agrees
            && !modifiers.alt
    };
    table()
        .iter()
        .find(|entry| entry.keys.iter().any(matches))
        .map(|entry| entry.command)
}

impl Input {
    pub fn view(&self, editor: &Editor, surface: Surface) -> View {
        let is_central = (surface == Surface::Canvas) != editor.swapped;
        let room = if is_central { self.centre } else { self.side };
        let room = if room.is_positive() {
            room
        } else {
            egui::Rect::from_min_size(Pos2::ZERO, vec2(16.0, 16.0))
        };
        let fitted = |width: f64, height: f64, room: egui::Rect| {
            let scale = (f64::from(room.width()) / width).min(f64::from(room.height()) / height);
            egui::Rect::from_center_size(
                room.center(),
                vec2((width * scale) as f32, (height * scale) as f32).max(vec2(1.0, 1.0)),
            )
        };
        if surface == Surface::Raster {
            let viewport = editor.raster_options().viewport;
            let room = if is_central && room.size().min_elem() > 64.0 {
                room.shrink(12.0)
            } else {
                room
            };
            return View {
                surface,
                rect: fitted(viewport.width.into(), viewport.height.into(), room),
                viewport,
            };
        }
        let view = editor.camera.view();
        let rect = if is_central {
            room
        } else {
            fitted(view.size().x, view.size().y, room)
        };
        let pixels = (rect.size() * self.pixels_per_point)
            .round()
            .max(vec2(1.0, 1.0));
        View {
            surface,
            rect,
            viewport: Viewport::new(
                view,
                pixels.x as u32,
                pixels.y as u32,
                editor.scene().settings.y_axis,
            ),
        }
    }

    /// The surface that has the mouse.
    pub fn hovered(&self) -> Option<Surface> {
        self.held.map(|held| held.0).or(self.over)
    }

    /// The wheel zooms over a surface, so it must not scroll the panel that holds one as well.
    pub fn side_scrolling(&self) -> ScrollSource {
        if self.hovered().is_some() {
            ScrollSource::SCROLL_BAR
        } else {
            ScrollSource::SCROLL_BAR | ScrollSource::MOUSE_WHEEL
        }
    }

    pub fn note_focus(&mut self, context: &Context) {
        (self.had_focus, self.was_typing) = (
            context.memory(|memory| memory.focused().is_some()),
            context.text_edit_focused(),
        );
        self.had_popup = egui::Popup::is_any_open(context);
    }

    pub fn handle(&mut self, context: &Context, editor: &mut Editor, is_modal: bool) {
        self.pixels_per_point = context.pixels_per_point();
        let (mut events, dropped) =
            context.input(|input| (input.events.clone(), input.raw.dropped_files.clone()));
        if !dropped.is_empty() && !is_modal {
            editor.dropped(
                &dropped
                    .iter()
                    .map(|file| file.path().to_owned())
                    .collect::<Vec<_>>(),
            );
        }
        let held_back = events.iter().position(|event| {
            self.was_typing && matches!(event, Event::PointerButton { pressed: true, .. })
        });
        let later = held_back
            .map(|first| events.split_off(first))
            .unwrap_or_default();
        if !later.is_empty() {
            context.request_repaint();
        }
        let has_keys = !is_modal && !self.had_popup;
        for event in std::mem::replace(&mut self.deferred, later)
            .into_iter()
            .chain(events)
        {
            let is_free = has_keys && editor.files.prompt.is_none();
            match event {
                Event::Key {
                    key: Key::Space,
                    pressed,
                    ..
                } => self.space_is_down = pressed && !self.had_focus,
                Event::Key {
                    key,
                    pressed: true,
                    modifiers,
                    ..
                } if is_free => self.press_key(context, editor, key, modifiers),
                Event::Copy if is_free && !self.was_typing => editor.run(Command::Copy),
                Event::Cut if is_free && !self.was_typing => editor.run(Command::Cut),
                Event::Paste(text) if is_free && !self.was_typing => editor.paste(text),
                Event::PasteImage(image) if is_free && !self.was_typing => {
                    let pixels = image
                        .pixels()
                        .iter()
                        .map(|color| Pixel::new(color.to_array()))
                        .collect();
                    editor.paste_image(Image {
                        width: image.width(),
                        height: image.height(),
                        pixels,
                    });
                }
                // A field that scrolls out of view could not give up its text.
                Event::MouseWheel { .. } if editor.files.is_typing && self.hovered().is_none() => {
                    context.memory_mut(|memory| memory.stop_text_input())
                }
                Event::WindowFocused(false) => self.space_is_down = false,
                event => self.handle_mouse(context, editor, event, is_free),
            }
        }
        self.show_cursor(context, editor);
    }

    fn press_key(
        &mut self,
        context: &Context,
        editor: &mut Editor,
        key: Key,
        modifiers: Modifiers,
    ) {
        let Some(command) = command_for(key, modifiers) else {
            return;
        };
        let is_the_widgets = match command {
            Command::Undo | Command::Redo if super::widgets::has_untouched_field(context) => false,
            _ if self.was_typing => {
                use Command::*;
                !matches!(
                    command,
                    New | Open
                        | Import
                        | Save
                        | SaveAs
                        | Export
                        | ExportPng
                        | Palette
                        | Help
                        | Quit
                )
            }
            Command::Confirm | Command::Cancel | Command::Nudge(..) => self.had_focus,
            _ => false,
        };
        if self.was_typing && !is_the_widgets {
            // What has been typed is taken first.
            context.memory_mut(|memory| memory.stop_text_input());
            self.deferred.push(Event::Key {
                key,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers,
            });
            context.request_repaint();
        } else if !is_the_widgets {
            editor.run(command);
            // Or the letter would land in a text field that the command has just opened.
            context.input_mut(|input| {
                input
                    .events
                    .retain(|event| !matches!(event, Event::Text(text) if text.eq_ignore_ascii_case(key.name())))
            });
        }
    }

    fn surface_at(&self, context: &Context, editor: &Editor) -> Option<Surface> {
        let is_bare = context
            .layer_id_at(self.position)
            .is_none_or(|layer| layer.order == egui::Order::Background);
        // The margin leaves room for the handles that resize the panels.
        let in_reach = self.centre.shrink(3.0).contains(self.position)
            || self.side.intersect(self.side_clip).contains(self.position);
        let is_taken = context.dragged_id().is_some() && self.held.is_none() && self.over.is_none();
        let holds = |surface: &Surface| self.view(editor, *surface).rect.contains(self.position);
        [Surface::Canvas, Surface::Raster]
            .into_iter()
            .find(holds)
            .filter(|_| is_bare && in_reach && !is_taken)
    }

    fn pointer(&self, editor: &Editor, surface: Surface) -> Pointer {
        let (view, keys) = (self.view(editor, surface), self.modifiers);

        let at = Rect::ALLOWED.clamp(view.to_scene(self.position));
        Pointer {
            at,
            unit: view.unit(),
            shift: keys.shift,
            ctrl: keys.command,
            alt: keys.alt,
            over_raster: surface == Surface::Raster,
        }
    }

    fn handle_mouse(
        &mut self,
        context: &Context,
        editor: &mut Editor,
        event: Event,
        is_free: bool,
    ) {
        let before = self.position;
        match event {
            Event::PointerMoved(position) => self.position = position,
            Event::PointerButton { pos, modifiers, .. } => {
                (self.position, self.modifiers) = (pos, modifiers)
            }
            Event::ModifiersChanged(modifiers) => self.modifiers = modifiers,
            Event::MouseWheel { .. } | Event::Zoom(_) => {}
            Event::PointerGone => return self.over = None,
            _ => return,
        }
        let moved = self.position != before || self.over.is_none();
        self.over = self.surface_at(context, editor).filter(|_| is_free);
        let Some(surface) = self.hovered() else {
            return;
        };
        let pointer = self.pointer(editor, surface);
        match (event, self.held.map(|held| held.1)) {
            (Event::PointerMoved(_), Some(Hold::Pan)) => {
                return editor
                    .camera
                    .pan(self.view(editor, surface).to_scene(before) - pointer.at);
            }
            (Event::MouseWheel { unit, delta, .. }, _) => {
                let notches = if unit == MouseWheelUnit::Point {
                    delta.y / 40.0
                } else {
                    delta.y
                };
                editor
                    .camera
                    .zoom(pointer.at, 1.25f64.powf(notches.clamp(-20.0, 20.0).into()));
            }
            (Event::Zoom(factor), _) => editor.camera.zoom(pointer.at, factor.into()),
            (
                Event::PointerButton {
                    button,
                    pressed: true,
                    ..
                },
                None,
            ) => {
                return self.press(context, editor, surface, button);
            }
            (
                Event::PointerButton {
                    button: PointerButton::Primary,
                    pressed: false,
                    ..
                },
                Some(Hold::Tool),
            ) => {
                self.held = None;
                return editor.pointer_released(pointer);
            }
            (Event::PointerButton { pressed: false, .. }, Some(Hold::Pan)) => self.held = None,
            (
                Event::PointerButton {
                    button: PointerButton::Secondary,
                    pressed: false,
                    ..
                },
                None,
            ) => {
                self.context_menu = editor.secondary_clicked(pointer).then_some(surface);
            }
            // A modifier alone must not take a typed point's place.
            (Event::ModifiersChanged(_), None) if !editor.is_drawing() => return,
            (Event::PointerMoved(_), None) if !moved => return,
            _ => {}
        }
        editor.pointer_moved(self.pointer(editor, surface));
    }

    fn press(
        &mut self,
        context: &Context,
        editor: &mut Editor,
        surface: Surface,
        button: PointerButton,
    ) {
        if button == PointerButton::Middle
            || (button == PointerButton::Primary && self.space_is_down)
        {
            self.held = Some((surface, Hold::Pan));
        } else if button == PointerButton::Primary {
            let now = context.input(|input| input.time);
            let double = now - self.last_press.0 < DOUBLE_CLICK.0
                && self.position.distance(self.last_press.1) < DOUBLE_CLICK.1;
            self.last_press = (if double { f64::NEG_INFINITY } else { now }, self.position);
            self.held = Some((surface, Hold::Tool));
            editor.pointer_pressed(self.pointer(editor, surface), double);
        }
    }

    fn show_cursor(&self, context: &Context, editor: &Editor) {
        if self.hovered().is_some() {
            context.set_cursor_icon(
                match (self.held, editor.live.target.map(|handle| handle.target)) {
                    (Some((_, Hold::Pan)), _) => CursorIcon::Grabbing,
                    _ if self.space_is_down => CursorIcon::Grab,
                    (_, None | Some(Target::Body(_))) if editor.tool != Tool::Select => {
                        CursorIcon::Crosshair
                    }
                    (_, None | Some(Target::Body(_))) => CursorIcon::Default,
                    _ => CursorIcon::Move,
                },
            );
        }
    }
}
