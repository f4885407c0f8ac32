//! Random input to the whole window, with jobs that finish late and in any order.
//!
//! `POLYLAB_MONKEY_RUNS` sets how many runs of [`EVENTS`] events there are.

use eframe::egui::{
    Context, Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2,
    RawInput, Rect, TouchPhase, Vec2, pos2, vec2,
};
use fastrand::Rng;
use polylab::editor::commands::table;
use polylab::editor::files::Answer;
use polylab::editor::jobs::{Executor, Queue, Version};
use polylab::editor::{Action, Command, Editor, Preferences, readout};
use polylab::formats::Format;
use polylab::geom::Point;
use polylab::geom::query::locate::wind;
use polylab::scene::Scene;
use polylab::store::{EXAMPLES, example};
use polylab::ui::App;

use crate::testing::{for_seeds, plain_loop, scene, winding_off_boundary, written};

const EVENTS: usize = 500;
const WINDOW: Vec2 = vec2(900.0, 520.0);

/// Where the first rows of the list of shapes are.
const LIST: Rect = Rect::from_min_max(pos2(60.0, 55.0), pos2(290.0, 135.0));

const PASTED: [&str; 7] = [
    "POLYGON((0 0,6 6,6 -3,0 3,0 0))",
    "MULTIPOLYGON(((0 0,9 0,9 9,0 9),(1 1,2 1,1 2)),((3 3,3 3)))",
    "MULTIPOINT(1 1,2 2) LINESTRING(5 5) MULTILINESTRING((0 0,9 9,9 9),(4 0,4 9))",
    "POLYGON((0 0,100 0,0 100,0 0)) LINESTRING(1 1,2 5,3 1,4 5,5 1,6 5,7 1)",
    "POLYGON((612345.1 6543210.1,612345.4 6543210.1,612345.4 6543210.4))",
    "LINESTRING(-1e40 1e-30,1e40 1e40)",
    "not geometry",
];

const TYPED: [&str; 6] = ["1", "-2.5", "1e40", "3, 4", "off", "a = 1"];

const COMMON: [Command; 7] = [
    Command::Undo,
    Command::Redo,
    Command::Confirm,
    Command::Confirm,
    Command::Fit,
    Command::Cancel,
    Command::SelectAll,
];

/// The scene that undoing everything must give back.
struct Start {
    workspace: Version,
    text: String,
}

struct Monkey {
    context: Context,
    app: App,
    queue: Queue,
    start: Start,
    input: RawInput,
    time: f64,
    position: Pos2,
    is_pressed: bool,
}

fn start_of(editor: &Editor) -> Start {
    Start {
        workspace: editor.workspace().id,
        text: written(editor.scene(), Format::Ron),
    }
}

fn anywhere_in(rng: &mut Rng, rect: Rect) -> Pos2 {
    rect.lerp_inside(vec2(rng.f32(), rng.f32()))
}

fn any_vertex(rng: &mut Rng, scene: &Scene) -> Option<Point> {
    let shape = rng.choice(scene.shapes())?;
    let chain = rng.choice(shape.geometry.outline().chains())?;
    rng.choice(chain.points()).copied()
}

impl Monkey {
    fn new(rng: &mut Rng) -> Monkey {
        let queue = Queue::default();
        let mut editor = Editor::new(Preferences::default(), Executor::manual(&queue));
        editor.open_scene(example(rng.usize(..EXAMPLES.len())).unwrap());

        let context = Context::default();
        let mut monkey = Monkey {
            start: start_of(&editor),
            app: App::new(&context, editor),
            context,
            queue,
            input: RawInput::default(),
            time: 0.0,
            position: Pos2::ZERO,
            is_pressed: false,
        };
        monkey.frame(rng);
        monkey.frame(rng);
        monkey
    }

    fn run(&mut self, command: Command) {
        self.app.editor_mut().apply(command);
    }

    fn send(&mut self, event: Event) {
        self.input.events.push(event);
    }

    fn act(&mut self, rng: &mut Rng) {
        // Repeated duplicating and splitting would otherwise grow the scene without end.
        let scene = self.app.editor().scene();
        if scene.vertex_count() > 3000 || scene.shapes().len() > 60 {
            self.run(Command::Undo);
            return;
        }

        match rng.u8(..100) {
            0..32 => self.move_mouse(rng),
            32..62 => {
                self.is_pressed = !self.is_pressed;
                self.button(rng, PointerButton::Primary, self.is_pressed);
            }
            62..64 => {
                self.button(rng, PointerButton::Secondary, true);
                self.button(rng, PointerButton::Secondary, false);
            }
            64..65 => self.send(Event::Zoom(rng.choice([1e-9, 1e9]).unwrap())),
            65..67 => self.send(Event::MouseWheel {
                unit: MouseWheelUnit::Line,
                delta: vec2(0.0, rng.f32() * 10.0 - 5.0),
                phase: TouchPhase::Move,
                source: MouseWheelSource::Wheel,
                modifiers: Modifiers::NONE,
            }),
            67..69 => self.send(Event::Paste(rng.choice(PASTED).unwrap().to_owned())),
            69..72 => self.send(Event::Text(rng.choice(TYPED).unwrap().to_owned())),
            72..78 => {
                let key = rng.choice([Key::Enter, Key::Escape, Key::Escape, Key::Tab]);
                self.key(key.unwrap(), Modifiers::NONE);
            }
            78..84 => self.run(rng.choice(COMMON).unwrap()),
            _ => self.any_command(rng),
        }
    }

    fn move_mouse(&mut self, rng: &mut Rng) {
        let window = Rect::from_min_size(Pos2::ZERO, WINDOW);
        let vertex = any_vertex(rng, self.app.editor().scene());
        let is_dragging_row = self.is_pressed && LIST.contains(self.position);

        self.position = match (rng.u8(..10), vertex) {
            _ if is_dragging_row => anywhere_in(rng, LIST),
            (0, _) => anywhere_in(rng, LIST),
            (1..6, Some(vertex)) => {
                let on = window.clamp(self.app.screen_position(vertex));
                let share = rng.choice([0.0, 0.001, 0.1]).unwrap();
                on.lerp(anywhere_in(rng, window), share)
            }
            _ => anywhere_in(rng, window),
        };
        self.send(Event::PointerMoved(self.position));
    }

    fn button(&mut self, rng: &mut Rng, button: PointerButton, pressed: bool) {
        let [shift, command, alt] = [(); 3].map(|()| rng.u8(..8) == 0);
        let modifiers = Modifiers {
            shift,
            command,
            alt,
            ..Modifiers::NONE
        };
        self.send(Event::ModifiersChanged(modifiers));
        self.send(Event::PointerButton {
            pos: self.position,
            button,
            pressed,
            modifiers,
        });
    }

    fn key(&mut self, key: Key, modifiers: Modifiers) {
        for pressed in [true, false] {
            self.send(Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            });
        }
    }

    /// By its key if it has one, and otherwise as its menu item would.
    fn any_command(&mut self, rng: &mut Rng) {
        let entry = rng.choice(table()).unwrap();
        if matches!(entry.command, Command::New | Command::Example(_)) {
            return;
        }
        let Some(shortcut) = entry.keys.first() else {
            self.run(entry.command);
            return;
        };
        let modifiers = Modifiers {
            command: shortcut.ctrl,
            shift: shortcut.shift,
            ..Modifiers::NONE
        };
        self.key(Key::from_name(shortcut.key).unwrap(), modifiers);
    }

    /// Finishes some of the jobs, in any order, and draws the window.
    fn frame(&mut self, rng: &mut Rng) {
        self.queue.keep_stale_jobs(rng.bool());
        while self.queue.waiting() > 0 && rng.u8(..4) > 0 {
            self.queue.run(rng.usize(..self.queue.waiting()));
        }

        self.time += rng.choice([0.02, 0.02, 0.5]).unwrap();
        let mut input = self.input.take();
        input.time = Some(self.time);
        input.screen_rect = Some(Rect::from_min_size(Pos2::ZERO, WINDOW));
        let mut output = self.context.run_ui(input, |ui| self.app.show(ui));
        output.textures_delta.clear();
        self.context.tessellate(output.shapes, 1.0);

        // A dialog is drawn once and no more, so that no file is touched.
        let editor = self.app.editor_mut();
        editor.apply(Action::Answer(Answer::Cancel));
        if editor.workspace().id != self.start.workspace {
            self.start = start_of(editor);
        }
    }

    fn check(&mut self, rng: &mut Rng) {
        let editor = self.app.editor_mut();
        editor.update();
        if let Some(message) = &editor.workspace().message {
            assert!(!message.text.contains("a fault in"), "{}", message.text);
        }
        assert!(!readout::text(editor.workspace()).contains("NaN"));

        let cursor = editor.workspace().cursor.map(|cursor| cursor.at);
        if let Some(at) = cursor.or_else(|| any_vertex(rng, editor.scene())) {
            check_scene(editor.scene(), at);
        }
    }

    /// Lets go of everything, and lets every job end.
    fn settle(&mut self, rng: &mut Rng) {
        self.button(rng, PointerButton::Primary, false);
        for _ in 0..6 {
            self.frame(rng);
            self.queue.run_all();
            self.app.editor_mut().update();
            self.run(Command::Cancel);
        }
    }

    fn text(&self) -> String {
        written(self.app.editor().scene(), Format::Ron)
    }
}

/// The indexes that edits have kept up agree with plain loops.
fn check_scene(scene: &Scene, p: Point) {
    let shapes = scene.shapes();
    let is_near = |position: &usize| shapes[*position].reach().contains(p);
    let near: Vec<usize> = (0..shapes.len()).filter(is_near).collect();
    assert_eq!(scene.index().find(|reach| reach.contains(p)), near);

    for shape in shapes {
        assert!(!shape.geometry.is_empty() && shape.geometry.in_range());
        if let Some(region) = shape.region() {
            let winding = winding_off_boundary(wind(region.outline, p));
            assert_eq!(winding, plain_loop(region.outline, p));
        }
    }
}

#[test]
fn nothing_breaks_and_undo_restores_the_start() {
    let runs = std::env::var("POLYLAB_MONKEY_RUNS").map_or(24, |runs| runs.parse().unwrap());
    for_seeds(runs, |rng| {
        let mut monkey = Monkey::new(rng);
        for _ in 0..EVENTS {
            monkey.act(rng);
            // Several events can come within one frame.
            if rng.bool() {
                monkey.frame(rng);
                monkey.check(rng);
            }
        }
        monkey.settle(rng);

        let end = monkey.text();
        assert_eq!(&scene(&end), monkey.app.editor().scene());

        let mut steps = 0;
        while monkey.app.editor().why_not(Command::Undo).is_none() {
            monkey.run(Command::Undo);
            steps += 1;
        }
        assert_eq!(monkey.text(), monkey.start.text);

        for _ in 0..steps {
            monkey.run(Command::Redo);
        }
        assert_eq!(monkey.text(), end);
    });
}
