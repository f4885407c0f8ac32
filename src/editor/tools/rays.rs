//! The ray probe: rays from an eye, and the region that it sees.

use super::kit::{Context, Control, Gesture, Mark, Options, Row, Surroundings, Tool, ToolKind};
use crate::editor::live::{Probe, RayQuery};
use crate::editor::pointer::Event;
use crate::geom::{Location, Point};
use crate::ops::rounding::round_step;
use crate::probe::rays::{self, Horizon};
use crate::scene::Geometry;

/// The ray probe.
pub const TOOL: ToolKind = ToolKind {
    name: "Ray probe",
    key: "Y",
    icon: "sun",
    new: || Box::new(RaysTool::default()),
};

#[derive(Clone, Copy, PartialEq)]
struct RayOptions {
    /// The degrees between rays.
    every: f64,
    /// In scene units. Without one, rays go as far as the view.
    reach: Option<f64>,
    shows_region: bool,
}

impl Default for RayOptions {
    fn default() -> RayOptions {
        RayOptions {
            every: rays::DEFAULT_ANGLE,
            reach: None,
            shows_region: true,
        }
    }
}

#[derive(Default)]
struct RaysTool {
    options: RayOptions,
    /// Without one, the eye is the cursor.
    pinned: Option<Point>,
}

impl RaysTool {
    fn eye(&self, around: &Surroundings) -> Option<Point> {
        self.pinned.or(around.cursor.map(|cursor| cursor.at))
    }

    fn horizon(&self, around: &Surroundings) -> Horizon {
        match self.options.reach {
            Some(reach) => Horizon::Reach(reach),
            None => Horizon::Within(around.camera.view()),
        }
    }

    fn keep_region(&self, context: &mut Context) {
        let around = context.surroundings();
        let Some(eye) = self.eye(&around) else {
            return;
        };
        let pieces = rays::visible(around.scene, eye, self.horizon(&around));
        if !pieces.is_empty() {
            context.add_drawn(Geometry::polygon(pieces), &[]);
        }
    }
}

impl Tool for RaysTool {
    fn handle(&mut self, event: Event, context: &mut Context) {
        let cursor = context.land(event);
        match event {
            Event::Press { .. } if self.pinned.is_none() => {
                self.pinned = cursor.map(|spot| spot.at)
            }
            Event::Press { .. } | Event::Cancel => self.pinned = None,
            Event::Confirm => self.keep_region(context),
            _ => {}
        }
    }

    fn hint(&self, _: &Surroundings) -> String {
        let hint = match self.pinned {
            None => "Click pins the eye · Enter keeps the visible region",
            Some(_) => {
                "The cursor picks a ray of light · Enter keeps the region · click or Esc unpins"
            }
        };
        hint.to_owned()
    }

    fn gesture(&self) -> Gesture {
        match self.pinned {
            None => Gesture::None,
            Some(_) => Gesture::Holding,
        }
    }

    fn drop_gesture(&mut self) {
        self.pinned = None;
    }

    fn marks(&self, _: &Surroundings) -> Vec<Mark> {
        self.pinned.into_iter().map(Mark::Dot).collect()
    }

    fn probe(&self, around: &Surroundings) -> Probe {
        let query = |eye: Point| {
            let across_the_view = around.camera.view().with(eye).size().length();
            RayQuery {
                eye,
                every: self.options.every,
                reach: self.options.reach.unwrap_or(across_the_view),
                horizon: self.options.shows_region.then(|| self.horizon(around)),
            }
        };
        Probe {
            rays: self.eye(around).map(query),
            ..Probe::default()
        }
    }

    fn show_options(
        &self,
        around: &Surroundings,
        show: &mut dyn FnMut(Vec<Row>),
    ) -> Option<Options> {
        let mut edited = self.options;
        let mut is_limited = edited.reach.is_some();
        let mut reach = edited
            .reach
            .unwrap_or(round_step(around.camera.unit() * 120.0));

        let mut controls = vec![
            Control::Text("Every"),
            Control::Degrees("Degrees between rays", &mut edited.every),
            Control::Check("Reach", &mut is_limited),
        ];
        if self.options.reach.is_some() {
            controls.push(Control::Length("Length of the reach", &mut reach));
        }
        controls.push(Control::Check("Visible region", &mut edited.shows_region));
        let legend = vec![
            Control::Legend("free to move", Location::Inside),
            Control::Legend("blocked", Location::Boundary),
        ];
        show(vec![Row::plain(controls), Row::plain(legend)]);

        edited.reach = is_limited.then_some(reach);
        Options::if_changed(&self.options, edited)
    }

    fn set_options(&mut self, options: &Options) {
        options.copy_to(&mut self.options);
    }

    fn forget_lengths(&mut self) {
        self.options.reach = None;
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::Command;
    use crate::editor::testing::{Hand, SQUARE};

    #[test]
    fn no_direction_is_free_within_a_square() {
        let readout = Hand::new(SQUARE)
            .tool(super::TOOL)
            .hover(1.0, 1.0)
            .readout();
        assert!(readout.starts_with("0 free of 24 directions"));
    }

    #[test]
    fn enter_keeps_the_visible_region() {
        let mut hand = Hand::new(SQUARE);
        hand.tool(super::TOOL).hover(1.0, 1.0).run(Command::Confirm);
        assert_eq!(hand.shape(1).prepare().area(), 16.0);
    }
}
