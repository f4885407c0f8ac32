//! Whole frames through the real interface at 1280×800, tessellation included.

use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, pos2, vec2};
use polylab::editor::{Command, Flag, Tool};
use polylab::geom::{Outline, point};
use polylab::scene::{Antialias, Geometry, Scene};
use polylab::ui::App;

use crate::inputs::{Inputs, coastline, round, scene_of, scene_of_one};
use crate::race::{Bench, median, pretty, race, time};

/// Frames to a round.
const FRAMES: usize = 20;

fn frame(context: &Context, events: Vec<Event>, show: impl FnMut(&mut egui::Ui)) -> f64 {
    let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 800.0)));
    time(|| {
        let mut output = context.run_ui(
            RawInput {
                screen_rect,
                events,
                ..Default::default()
            },
            show,
        );
        output.textures_delta.clear();
        context.tessellate(output.shapes, output.pixels_per_point)
    })
}

struct Window {
    context: Context,
    app: App,
    count: usize,
}

impl Window {
    /// On the welcome scene, unless given another. Jobs are waited for, so they count in the frame.
    fn new(scene: Option<Scene>) -> Window {
        let context = Context::default();
        let mut window = Window {
            app: App::new(&context, Default::default()),
            context,
            count: 0,
        };
        let editor = &mut window.app.editor;
        editor.wait_for_jobs();
        match scene {
            Some(scene) => editor.document.replace(scene),
            None => editor.start_with(&[]),
        }
        editor.run(Command::Fit);
        (0..4).for_each(|_| _ = window.frame(Vec::new()));
        window
    }

    fn frame(&mut self, events: Vec<Event>) -> f64 {
        self.count += 1;
        frame(&self.context, events, |ui| self.app.show(ui))
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.frame(vec![
            Event::PointerMoved(pos),
            Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers: Modifiers::NONE,
            },
        ]);
    }

    /// The mean of some frames in which the mouse wanders about a point.
    fn wander(&mut self, about: Pos2, reach: f32) -> f64 {
        let mut step = |_| {
            let angle = self.count as f32 * 0.37;
            self.frame(vec![Event::PointerMoved(
                about + vec2(angle.cos(), (angle * 1.3).sin()) * reach,
            )])
        };
        (0..FRAMES).map(&mut step).sum::<f64>() / FRAMES as f64
    }

    fn hover(&mut self) -> f64 {
        self.wander(pos2(640.0, 400.0), 300.0)
    }

    fn drag(&mut self, from: Pos2, button: PointerButton) -> f64 {
        self.button(from, button, true);
        let seconds = self.wander(from, 30.0);
        // Back to where it began, so that the next round is the same.
        self.frame(vec![Event::PointerMoved(from)]);
        if button == PointerButton::Primary {
            self.app.editor.run(Command::Cancel);
        }
        self.button(from, button, false);
        seconds
    }

    fn pan(&mut self) -> f64 {
        self.drag(pos2(640.0, 400.0), PointerButton::Middle)
    }

    fn first_vertex(&self) -> Pos2 {
        self.app.screen_position(
            self.app.editor.scene().shapes()[0]
                .geometry
                .outline()
                .chains()[0]
                .points()[0],
        )
    }

    fn drag_vertex(&mut self) -> f64 {
        let seconds = self.drag(self.first_vertex(), PointerButton::Primary);
        assert!(
            self.app.editor.selection.vertex_count() > 0,
            "no vertex was taken hold of"
        );
        seconds
    }

    /// In on the coast, and out again.
    fn zoom(&mut self) -> f64 {
        self.frame(vec![Event::PointerMoved(self.first_vertex())]);
        (0..FRAMES)
            .map(|step| {
                self.frame(vec![Event::Zoom(if step < FRAMES / 2 {
                    1.25
                } else {
                    0.8
                })])
            })
            .sum::<f64>()
            / FRAMES as f64
    }
}

fn resident_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(
        status
            .split("VmRSS:")
            .nth(1)?
            .split_whitespace()
            .next()?
            .parse::<f64>()
            .ok()?
            / 1024.0,
    )
}

fn many_shapes(count: u32) -> Scene {
    let side = count.isqrt() + 1;
    scene_of((0..count).map(|n| {
        Geometry::Polygon(round(
            6,
            point(f64::from(n % side), f64::from(n / side)),
            |_| 0.45,
        ))
    }))
}

pub fn run(bench: &mut Bench, inputs: &Inputs) {
    if bench.wants("frame") {
        against_a_plot(bench, &inputs.coast);
        against_a_pan(bench);
    }
    if bench.is_asked_for("tools") {
        tools();
    }
}

fn against_a_plot(bench: &Bench, coast: &Outline) {
    let mut welcome = Window::new(None);
    let before = resident_megabytes();
    let mut window = Window::new(Some(scene_of_one(coast)));
    window.hover();
    resident_megabytes()
        .zip(before)
        .into_iter()
        .for_each(|(now, before)| {
            eprintln!(
                "a second window with the coast takes {:.0} MB",
                now - before
            )
        });
    let redraws = window.app.canvas_redraws();
    let times = race(|| window.hover(), || welcome.hover());
    assert_eq!(
        window.app.canvas_redraws(),
        redraws,
        "hovering redrew the canvas"
    );
    bench.report(["frame-hover", "coast", "welcome"], times, 0);
    let points: Vec<egui_plot::PlotPoint> = coast.chains()[0]
        .points()
        .iter()
        .map(|p| [p.x, p.y].into())
        .collect();
    let context = Context::default();
    let plot = |ui: &mut egui::Ui| {
        _ = egui_plot::Plot::new("coast").show(ui, |plot| {
            plot.line(egui_plot::Line::new("coast", &points[..]))
        })
    };
    for (input, gesture) in [
        ("pan", Window::pan as fn(&mut Window) -> f64),
        ("zoom", Window::zoom),
        ("drag", Window::drag_vertex),
    ] {
        bench.report(
            ["frame", input, "egui_plot"],
            race(
                || gesture(&mut window),
                || frame(&context, Vec::new(), plot),
            ),
            0,
        );
    }
}

fn against_a_pan(bench: &Bench) {
    let [mut dragged, mut panned] =
        [(); 2].map(|()| Window::new(Some(scene_of_one(&coastline(100_000, 1)))));
    [Command::SelectAll, Command::SelectAllVertices]
        .into_iter()
        .for_each(|command| dragged.app.editor.run(command));
    bench.report(
        ["frame-drag-all", "100k-ring", "pan"],
        race(|| dragged.drag_vertex(), || panned.pan()),
        0,
    );
    assert_eq!(dragged.app.editor.selection.vertex_count(), 100_000);
    let [mut hovered, mut panned] = [(); 2].map(|()| Window::new(Some(many_shapes(100_000))));
    bench.report(
        ["frame-hover", "100k-shapes", "pan"],
        race(|| hovered.hover(), || panned.pan()),
        0,
    );
}

/// Every tool and panel, at a small size, a usual one and ten times that.
fn tools() {
    let coast = |vertices| scene_of_one(&coastline(vertices, 1));
    let scenes = [
        coast(1000),
        coast(100_000),
        coast(1_000_000),
        many_shapes(10_000),
        many_shapes(100_000),
    ];
    scenes
        .iter()
        .flat_map(Scene::shapes)
        .for_each(|shape| shape.study());
    eprintln!(
        "| Frame | 1,000 vertices | 100,000 | 1,000,000 | 10,000 shapes | 100,000 |\n|---|---|---|---|---|---|"
    );
    let row = |name: &str,
               commands: &[Command],
               antialias: Antialias,
               gesture: fn(&mut Window) -> f64| {
        let cell = |scene: &Scene| {
            let mut window = Window::new(Some(scene.clone()));
            window
                .app
                .editor
                .adjust_raster(|raster| raster.antialias = antialias);
            commands
                .iter()
                .for_each(|&command| window.app.editor.run(command));
            if commands.contains(&Command::Tool(Tool::Cross))
                || commands.contains(&Command::Tool(Tool::Line))
            {
                [true, false].into_iter().for_each(|pressed| {
                    window.button(pos2(330.0, 100.0), PointerButton::Primary, pressed)
                });
            }
            pretty(median((0..3).map(|_| gesture(&mut window)).collect()))
        };
        eprintln!(
            "| {name} | {} |",
            scenes.iter().map(cell).collect::<Vec<_>>().join(" | ")
        );
    };
    let plain = Antialias::None;
    row("Hover", &[], plain, Window::hover);
    row(
        "Hover, all selected",
        &[Command::SelectAll],
        plain,
        Window::hover,
    );
    row(
        "Hover, chart open",
        &[Command::Toggle(Flag::Chart)],
        plain,
        Window::hover,
    );
    for tool in [
        Tool::Line,
        Tool::Cross,
        Tool::Clip,
        Tool::Rays,
        Tool::Bucket,
    ] {
        row(
            &format!("{tool:?} tool"),
            &[Command::Tool(tool)],
            plain,
            Window::hover,
        );
    }
    row("Pan", &[], plain, Window::pan);
    row("Move all", &[Command::SelectAll], plain, |window| {
        window.drag(
            window
                .app
                .screen_position(window.app.editor.scene().shapes()[0].centroid()),
            PointerButton::Primary,
        )
    });
    for antialias in [
        Antialias::Area,
        Antialias::Weighted,
        Antialias::Super,
        Antialias::Post,
    ] {
        row(
            &format!("Drag, {antialias:?} antialiasing"),
            &[],
            antialias,
            |window| window.drag(window.first_vertex(), PointerButton::Primary),
        );
    }
}
