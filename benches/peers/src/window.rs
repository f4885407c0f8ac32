//! The real interface at 1280×800 with no display, and the gestures that are timed on it.
//!
//! Each gesture returns the mean seconds of its frames.

use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, pos2, vec2};
use polylab::editor::jobs::Executor;
use polylab::editor::{Action, Command, Editor, Preferences};
use polylab::scene::{Scene, ShapeId};
use polylab::ui::App;

use crate::race::time;

/// Frames to a gesture.
const FRAMES: usize = 20;

const CENTRE: Pos2 = pos2(640.0, 400.0);

/// The seconds that one frame of any interface takes, tessellation included.
pub fn time_frame(context: &Context, events: Vec<Event>, show: impl FnMut(&mut egui::Ui)) -> f64 {
    let screen = egui::Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 800.0));
    time(|| {
        let input = RawInput {
            screen_rect: Some(screen),
            events,
            ..RawInput::default()
        };
        let mut output = context.run_ui(input, show);
        output.textures_delta.clear();
        context.tessellate(output.shapes, output.pixels_per_point)
    })
}

/// polylab's window. It waits for its jobs, so they count in the frame.
pub struct Window {
    context: Context,
    app: App,
    frame_count: usize,
}

impl Window {
    /// A window on the welcome scene.
    pub fn welcome() -> Window {
        Window::opened_by(|editor| editor.start_with(&[]))
    }

    /// A window that shows all of a scene.
    pub fn new(scene: Scene) -> Window {
        Window::opened_by(|editor| editor.open_scene(scene))
    }

    fn opened_by(open: impl FnOnce(&mut Editor)) -> Window {
        let mut editor = Editor::new(Preferences::default(), Executor::blocking());
        open(&mut editor);
        editor.apply(Command::Fit);

        let context = Context::default();
        let mut window = Window {
            app: App::new(&context, editor),
            context,
            frame_count: 0,
        };

        // The fonts and the layout take a few frames to settle.
        for _ in 0..4 {
            window.frame(Vec::new());
        }
        window
    }

    /// The editor, to read.
    pub fn editor(&self) -> &Editor {
        self.app.editor()
    }

    /// Changes the editor between two frames.
    pub fn apply(&mut self, action: impl Into<Action>) {
        self.app.editor_mut().apply(action);
    }

    /// How often the canvas's texture has been drawn.
    pub fn canvas_redraws(&self) -> u64 {
        self.app.canvas_redraws()
    }

    /// Presses and releases the primary button.
    pub fn click(&mut self, at: Pos2) {
        self.set_button(at, PointerButton::Primary, true);
        self.set_button(at, PointerButton::Primary, false);
    }

    /// Moves the mouse over most of the canvas.
    pub fn hover(&mut self) -> f64 {
        self.wander(CENTRE, 300.0)
    }

    /// Drags the view.
    pub fn pan(&mut self) -> f64 {
        self.drag(CENTRE, PointerButton::Middle)
    }

    /// Drags from the first vertex of the first shape, whatever is there to take hold of.
    pub fn drag_from_vertex(&mut self) -> f64 {
        self.drag(self.first_vertex(), PointerButton::Primary)
    }

    /// The same, and panics unless that selected a vertex.
    pub fn drag_vertex(&mut self) -> f64 {
        let seconds = self.drag_from_vertex();
        let selected = self.editor().selection().vertex_count();
        assert!(selected > 0, "no vertex was taken hold of");
        seconds
    }

    /// Drags the first shape by its centroid.
    pub fn drag_shape(&mut self) -> f64 {
        let centroid = self.editor().scene().shapes()[0].prepare().centroid();
        self.drag(self.app.screen_position(centroid), PointerButton::Primary)
    }

    /// Drags a shape by its centroid, and panics unless the whole shape moved with its relation live.
    pub fn drag_related(&mut self, id: ShapeId) -> f64 {
        let centroid = self.editor().scene()[id].prepare().centroid();
        let from = self.app.screen_position(centroid);
        self.set_button(from, PointerButton::Primary, true);
        let seconds = self.wander(from, 30.0);

        let editor = self.editor();
        assert_eq!(editor.selection().only(), Some(id));
        assert_eq!(editor.selection().vertex_count(), 0);
        let pairs = editor.live().relations.current();
        assert!(!pairs.is_empty(), "no relation was live");

        self.apply(Command::Cancel);
        self.set_button(from, PointerButton::Primary, false);
        seconds
    }

    /// Zooms in on the first vertex, and out again.
    pub fn zoom(&mut self) -> f64 {
        self.frame(vec![Event::PointerMoved(self.first_vertex())]);

        let mut seconds = 0.0;
        for step in 0..FRAMES {
            let factor = if step < FRAMES / 2 { 1.25 } else { 0.8 };
            seconds += self.frame(vec![Event::Zoom(factor)]);
        }
        seconds / FRAMES as f64
    }

    fn drag(&mut self, from: Pos2, button: PointerButton) -> f64 {
        self.set_button(from, button, true);
        let seconds = self.wander(from, 30.0);

        // Back to where it began, so that the next round is the same.
        self.frame(vec![Event::PointerMoved(from)]);
        if button == PointerButton::Primary {
            self.apply(Command::Cancel);
        }
        self.set_button(from, button, false);
        seconds
    }

    fn wander(&mut self, about: Pos2, reach: f32) -> f64 {
        let mut seconds = 0.0;
        for _ in 0..FRAMES {
            let angle = self.frame_count as f32 * 0.37;
            let at = about + vec2(angle.cos(), (angle * 1.3).sin()) * reach;
            seconds += self.frame(vec![Event::PointerMoved(at)]);
        }
        seconds / FRAMES as f64
    }

    fn set_button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        let event = Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![Event::PointerMoved(pos), event]);
    }

    fn frame(&mut self, events: Vec<Event>) -> f64 {
        self.frame_count += 1;
        time_frame(&self.context, events, |ui| self.app.show(ui))
    }

    fn first_vertex(&self) -> Pos2 {
        let outline = self.editor().scene().shapes()[0].geometry.outline();
        self.app.screen_position(outline.chains()[0].points()[0])
    }
}
