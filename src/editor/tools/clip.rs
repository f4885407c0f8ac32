//! The clip probe: a window that follows the cursor until a click pins it in the scene.

use super::kit::{Context, Control, Gesture, Mark, Options, Row, Surroundings, Tool, ToolKind};
use crate::editor::live::{Probe, WindowQuery};
use crate::editor::pointer::{Event, PICK, Pointer, snap};
use crate::explain::{Method, Question};
use crate::geom::{Point, Rect, Vector, vector};
use crate::ops::rounding::round_step;
use crate::scene::{ClipWindow, Edit, Kind, Scene, ShapeId};

/// The clip probe.
pub const TOOL: ToolKind = ToolKind {
    name: "Clip probe",
    key: "K",
    icon: "crop",
    new: || Box::new(ClipTool::default()),
};

#[derive(Clone, Copy, Default, PartialEq)]
struct ClipOptions {
    /// The rectangle's size. Until it is set, it suits the view.
    size: Option<Vector>,
    /// Whether the selected polygon is the window.
    uses_selection: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Following,
    Pinned,
    /// A rectangle is being dragged out from this corner.
    Drawing(Point),
}

#[derive(Default)]
struct ClipTool {
    options: ClipOptions,
    state: State,
}

impl ClipTool {
    fn size(&self, around: &Surroundings) -> Vector {
        let suited = || vector(1.5, 1.0) * round_step(around.camera.unit() * 80.0);
        self.options.size.unwrap_or_else(suited)
    }

    fn window(&self, around: &Surroundings) -> WindowQuery {
        let (State::Following, Some(cursor)) = (self.state, around.cursor) else {
            return WindowQuery::Pinned;
        };
        match stencil(around) {
            Some(id) if self.options.uses_selection => WindowQuery::Shape(id, cursor.at),
            _ => WindowQuery::Rect(Rect::centred(cursor.at, self.size(around))),
        }
    }

    fn resolve_window(&self, context: &Context) -> Option<ClipWindow> {
        self.window(&context.surroundings())
            .resolve(context.scene())
    }

    fn drag(&mut self, from: &Pointer, to: Point, context: &mut Context) {
        context.rewind();
        let corner = match self.state {
            State::Drawing(corner) => corner,
            _ => fixed_corner(context.scene(), from),
        };
        self.state = State::Drawing(corner);

        let rect = Rect::new(corner, to);
        if rect.has_area() {
            self.options = ClipOptions {
                size: Some(rect.size()),
                uses_selection: false,
            };
            context.try_out(pin(context.scene(), Some(ClipWindow::Rect(rect))));
        }
    }
}

impl Tool for ClipTool {
    fn handle(&mut self, event: Event, context: &mut Context) {
        let cursor = context.land(event);
        match (event, cursor) {
            (Event::Drag { from }, Some(cursor)) => self.drag(&from, cursor.at, context),
            (Event::Release { was_dragged: true }, _) => {
                context.commit("pin the clip window");
                self.state = State::Pinned;
            }
            (Event::Release { .. }, _) if self.state == State::Following => {
                let window = self.resolve_window(context);
                context.change("pin the clip window", pin(context.scene(), window));
                self.state = State::Pinned;
            }
            (Event::Release { .. } | Event::Cancel | Event::Back, _) => {
                context.rewind();
                if !context.is_pressed {
                    context.change("unpin the clip window", pin(context.scene(), None));
                }
                self.state = State::Following;
            }
            (Event::Confirm, _) => {
                if let Some(window) = self.resolve_window(context) {
                    context.keep_pieces(window);
                }
            }
            (Event::Grow(factor), _) => {
                let size = self.size(&context.surroundings()) * factor;
                if (1e-35..1e39).contains(&size.length()) {
                    self.options.size = Some(size);
                }
            }
            _ => {}
        }
    }

    fn hint(&self, _: &Surroundings) -> String {
        let hint = if self.state == State::Following {
            "Click pins the window · drag draws one · [ and ] resize · Enter keeps the pieces"
        } else {
            "Drag a corner to resize · Enter keeps the pieces · click or Esc unpins · E explains"
        };
        hint.to_owned()
    }

    fn gesture(&self) -> Gesture {
        match self.state {
            State::Following => Gesture::None,
            State::Pinned | State::Drawing(_) => Gesture::Holding,
        }
    }

    fn drop_gesture(&mut self) {
        self.state = State::Following;
    }

    fn marks(&self, around: &Surroundings) -> Vec<Mark> {
        match &around.scene.settings.window {
            Some(ClipWindow::Rect(rect)) if self.state != State::Following => rect
                .corners()
                .map(|corner| Mark::Knob(corner, 7.0))
                .to_vec(),
            _ => Vec::new(),
        }
    }

    fn probe(&self, around: &Surroundings) -> Probe {
        Probe {
            window: Some(self.window(around)),
            ..Probe::default()
        }
    }

    fn show_options(
        &self,
        around: &Surroundings,
        show: &mut dyn FnMut(Vec<Row>),
    ) -> Option<Options> {
        let has_stencil = stencil(around).is_some();
        let used_stencil = self.options.uses_selection && has_stencil;
        let mut uses_stencil = used_stencil;
        let mut size = self.size(around);

        let mut controls = vec![Control::Switch {
            choices: ["Selected polygon", "Rectangle"],
            is_first: &mut uses_stencil,
            why_not_first: (!has_stencil).then_some("Select one polygon first."),
        }];
        if !used_stencil {
            controls.push(Control::Length("Window width", &mut size.x));
            controls.push(Control::Text("×"));
            controls.push(Control::Length("Window height", &mut size.y));
        }
        show(vec![Row::plain(controls)]);

        let mut edited = self.options;
        if uses_stencil != used_stencil {
            edited.uses_selection = uses_stencil;
        }
        if size != self.size(around) {
            edited.size = Some(size);
        }
        Options::if_changed(&self.options, edited)
    }

    fn set_options(&mut self, options: &Options) {
        options.copy_to(&mut self.options);
    }

    fn forget_lengths(&mut self) {
        self.options.size = None;
    }

    fn prime(&self, question: &mut Question, around: &Surroundings) {
        let pinned = WindowQuery::Pinned.bounds(around.scene);
        let size = match pinned {
            Some(bounds) if bounds.has_area() => bounds.size(),
            _ => self.size(around),
        };
        question.window = Rect::centred(question.at, size);
    }

    fn explain(&self, question: &mut Question, around: &Surroundings) {
        question.method = Method::SutherlandHodgman;
        let bounds = self.window(around).bounds(around.scene);
        let Some(window) = bounds.filter(|bounds| bounds.has_area()) else {
            return;
        };

        question.at = window.centre();
        question.window = window;
        let mut near = around.scene.visible(|reach| reach.meets(window));
        if near.any(|(_, shape)| shape.kind() == Kind::Line) {
            question.method = Method::CohenSutherland;
        }
    }
}

/// The selected shape, if it can be a window.
fn stencil(around: &Surroundings) -> Option<ShapeId> {
    let only = around.selection.only();
    only.filter(|&id| around.scene[id].kind().is_area())
}

fn pin(scene: &Scene, window: Option<ClipWindow>) -> Vec<Edit> {
    vec![Edit::change_settings(scene, |settings| {
        settings.window = window
    })]
}

/// A drag from a corner of the pinned rectangle resizes it, and any other draws a new one.
fn fixed_corner(scene: &Scene, from: &Pointer) -> Point {
    if let Some(ClipWindow::Rect(rect)) = &scene.settings.window {
        let corners = rect.corners();
        if let Some(held) = corners
            .iter()
            .position(|&corner| from.is_near(corner, PICK))
        {
            return corners[(held + 2) % 4];
        }
    }
    snap::land(scene, from).at
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::testing::{ARCH_AND_LINE, Hand, SQUARE};
    use crate::editor::{Action, Command};

    fn pinned() -> Hand {
        let mut hand = Hand::new(ARCH_AND_LINE);
        hand.tool(TOOL).drag(&[(-1.0, 5.0), (10.0, 10.0)]);
        hand
    }

    #[test]
    fn a_drag_pins_a_window_and_the_readout_counts_its_pieces() {
        let readout = pinned().readout();
        assert!(readout.starts_with("3 pieces in the clip window\narea 18, lines 4"));
    }

    #[test]
    fn enter_keeps_the_pieces() {
        assert_eq!(pinned().run(Command::Confirm).selected(), [2, 3]);
    }

    #[test]
    fn a_click_unpins() {
        assert_eq!(
            pinned().click(0.0, 0.0).editor.scene().settings.window,
            None
        );
    }

    #[test]
    fn the_selected_polygon_can_be_the_window() {
        let mut hand = Hand::new(SQUARE);
        hand.click(2.0, 2.0).tool(TOOL);
        hand.act(Action::SetToolOptions(Options::new(ClipOptions {
            size: None,
            uses_selection: true,
        })));
        let readout = hand.hover(5.0, 5.0).readout();
        assert!(readout.starts_with("1 piece in the clip window\narea 1\n"));
    }

    #[test]
    fn keeping_the_pieces_tells_of_one_too_thin_to_keep() {
        let mut scene = crate::testing::scene("POLYGON((0 1,100 1,100 1.0000000000000002,0 1))");
        let strip = crate::testing::outline("POLYGON((9 0,10 0,10 2,9 2,9 0))");
        scene.settings.window = Some(crate::scene::ClipWindow::Polygon(
            strip.into(),
            Default::default(),
        ));
        let message = Hand::with_scene(scene).run(Command::KeepPieces).message();
        assert!(message.contains(crate::ops::LOST_SLIVER), "{message}");
    }

    #[test]
    fn a_kept_piece_puts_its_vertices_into_a_shared_border() {
        let mut hand = Hand::new("POLYGON((0 0,4 0,4 4,0 4)) POLYGON((4 0,8 0,8 4,4 4))");
        hand.tool(super::TOOL)
            .drag(&[(3.0, 1.0), (5.0, 3.0)])
            .run(Command::Confirm);
        let counts = [0, 1, 2, 3].map(|shape| hand.shape(shape).geometry.vertex_count());
        assert_eq!(counts, [6, 6, 4, 4]);
    }
}
