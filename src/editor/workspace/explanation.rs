//! A frozen question, and the step of its answer that is showing.

use crate::editor::jobs::{Computed, Schedule, Task};
use crate::editor::pointer::{PICK, Pointer};
use crate::explain::{self, Method, Question, Step, Trace};
use crate::geom::{Point, Rect};
use crate::render::Options;
use crate::scene::Scene;

/// How many steps are kept at a time.
const PAGE: usize = 256;

/// One page of the steps that answer a question.
#[derive(Clone, PartialEq)]
pub struct TraceTask {
    question: Question,
    raster: Options,
    first: usize,
}

impl Task for TraceTask {
    type Output = Trace;
    const DOING: &'static str = "The explanation";

    fn run(&self, scene: &Scene) -> Trace {
        let steps = self.first..self.first + PAGE;
        explain::trace(scene, &self.raster, &self.question, steps)
    }
}

/// A way of moving through an explanation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seek {
    /// The same question by another method, from its first step.
    Method(Method),
    /// To this step, from 0.
    To(usize),
    /// This many steps on, or back if it is negative.
    By(isize),
    /// Starts or stops playing. At the end, it starts over.
    PlayOrPause,
}

/// A place by which the question can be dragged.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Grip {
    Point,
    Anchor,
}

/// An algorithm being played step by step.
pub struct Explanation {
    /// What is being answered.
    pub question: Question,
    /// The step that is showing, from 0.
    pub step: usize,
    /// Whether it moves on by itself.
    pub is_playing: bool,
    /// The steps around the present one.
    pub trace: Computed<TraceTask>,
    held: Option<Grip>,
}

impl Explanation {
    /// At the first step.
    pub fn new(question: Question) -> Explanation {
        Explanation {
            question,
            step: 0,
            is_playing: false,
            trace: Computed::default(),
            held: None,
        }
    }

    /// How many steps there are.
    pub fn total(&self) -> usize {
        self.trace.latest().map_or(1, |trace| trace.total)
    }

    /// The step that is showing, once it has been worked out.
    pub fn present(&self) -> Option<&Step> {
        self.trace.latest()?.step(self.step)
    }

    /// Moves to another step or method.
    pub fn seek(&mut self, seek: Seek) {
        let last = self.total() - 1;
        match seek {
            Seek::Method(method) => {
                self.question.method = method;
                self.step = 0;
            }
            Seek::To(step) => self.step = step.min(last),
            Seek::By(steps) => {
                self.step = self.step.saturating_add_signed(steps).min(last);
                self.is_playing &= self.step < last;
            }
            Seek::PlayOrPause => {
                self.is_playing = !self.is_playing;
                if self.is_playing && self.step == last {
                    self.step = 0;
                }
            }
        }
    }

    /// Asks the same about another point.
    pub fn ask_at(&mut self, at: Point) {
        self.question.at = at;
        self.question.window = Rect::centred(at, self.question.window.size());
    }

    /// The places by which the question can be dragged.
    pub fn handles(&self) -> Vec<Point> {
        self.grips().into_iter().map(|(_, at)| at).collect()
    }

    fn grips(&self) -> Vec<(Grip, Point)> {
        let mut grips = vec![(Grip::Point, self.question.at)];
        if self.question.method == Method::Split {
            grips.push((Grip::Anchor, self.question.anchor));
        }
        grips
    }

    /// Takes hold of the handle under the pointer, if there is one.
    pub(super) fn grab(&mut self, pointer: &Pointer) {
        let mut grips = self.grips().into_iter();
        let near = grips.find(|&(_, at)| pointer.is_near(at, PICK));
        self.held = near.map(|(grip, _)| grip);
    }

    pub(super) fn is_held(&self) -> bool {
        self.held.is_some()
    }

    pub(super) fn drag_to(&mut self, at: Point) {
        match self.held {
            Some(Grip::Point) => self.ask_at(at),
            Some(Grip::Anchor) => self.question.anchor = at,
            None => {}
        }
    }

    pub(super) fn let_go(&mut self) {
        self.held = None;
    }

    pub(super) fn update(&mut self, raster: Options, schedule: &mut Schedule) {
        // Twice, since a run that has become shorter may leave the step outside its page.
        for _ in 0..2 {
            let task = TraceTask {
                question: self.question.clone(),
                raster,
                first: self.step / PAGE * PAGE,
            };
            self.trace.request(task, schedule, |schedule| {
                // It is wanted during a drag too.
                schedule.effort(schedule.scene.vertex_count().min(Schedule::LARGE))
            });
            self.step = self.step.min(self.total() - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::testing::Hand;
    use crate::editor::tools::cross;
    use crate::editor::{Action, Command};
    use crate::scene::{Geometry, Shape};
    use crate::testing::blob;

    const CONCAVE: &str = "POLYGON((0 0,6 0,6 2,8 2,4 6,0 0))";

    fn explanation(hand: &Hand) -> &Explanation {
        hand.editor.workspace().explanation.as_ref().unwrap()
    }

    fn captions(hand: &mut Hand, method: Method) -> Vec<String> {
        hand.act(Action::Seek(Seek::Method(method)));
        let mut captions = Vec::new();
        for _ in 0..explanation(hand).total() {
            captions.push(explanation(hand).present().unwrap().caption.clone());
            hand.run(Command::Nudge { right: 1, up: 0 });
        }
        captions
    }

    fn conclusion(hand: &mut Hand, method: Method) -> String {
        captions(hand, method).pop().unwrap()
    }

    fn explaining(text: &str) -> Hand {
        let mut hand = Hand::new(text);
        hand.hover(3.0, 2.0).run(Command::Explain);
        hand
    }

    fn explaining_a_large_shape() -> Hand {
        let outline = blob(&mut fastrand::Rng::with_seed(1), 100_000);
        let shape = Shape::new(Geometry::Polygon(outline));
        let mut hand = Hand::with_scene(Scene::new([shape], Default::default()));
        hand.hover(4.0, 4.1).run(Command::Explain);
        hand
    }

    #[test]
    fn the_parity_ray_says_why_each_edge_counts_or_not() {
        assert_eq!(
            captions(&mut explaining(CONCAVE), Method::Parity)[2..],
            [
                "The edge (6, 0) to (6, 2) has one end at the ray's level and the other below: \
                 neither is above, so it does not count.",
                "The edge (6, 2) to (8, 2) is horizontal at the ray's level: neither end is above, \
                 so it does not count.",
                "The edge (8, 2) to (4, 6) has its lower end on the ray and its other above, so it \
                 counts; that makes 1 crossing.",
                "The edge (4, 6) to (0, 0) passes the ray's level behind the point, so it does not \
                 count.",
                "1 crossing is odd, so the point is inside.",
            ]
        );
    }

    #[test]
    fn dragging_the_point_asks_again() {
        let mut hand = explaining(CONCAVE);
        hand.drag(&[(3.0, 2.0), (-3.0, 1.0)]);
        assert!(conclusion(&mut hand, Method::Parity).starts_with("2 crossings is even"));
    }

    #[test]
    fn half_planes_decline_a_concave_polygon() {
        let mut hand = explaining(CONCAVE);
        assert!(conclusion(&mut hand, Method::HalfPlanes).contains("concave at (6, 2)"));
    }

    #[test]
    fn every_method_runs_to_its_own_conclusion() {
        let mut hand = Hand::new(crate::store::EXAMPLES[0].text);
        hand.run(Command::Fit).tool(cross::TOOL).click(-3.0, 4.0);
        hand.hover(12.0, 8.0).run(Command::Explain);

        for (method, ending) in [
            (Method::Parity, "1 crossing is odd"),
            (Method::Winding, "winding number is 1"),
            (Method::AngleSum, "add up to 360°"),
            (Method::Quadrants, "add up to 4"),
            (Method::HalfPlanes, "declines"),
            (Method::Split, "crosses the polygon"),
            (Method::CohenSutherland, "The window keeps"),
            (Method::Parametric, "The window keeps"),
            (Method::SutherlandHodgman, "correct result"),
            (Method::ScanLines, "rule has filled"),
            (Method::Flood, "the region has"),
            (Method::MidpointLine, "The segment took"),
            (Method::Circle, "only additions"),
        ] {
            let captions = captions(&mut hand, method);
            assert!(captions.len() > 1, "{method:?}");
            assert!(
                captions[captions.len() - 1].contains(ending),
                "{captions:?}"
            );
        }
    }

    #[test]
    fn a_large_shape_is_skipped_through_by_its_index() {
        let captions = captions(&mut explaining_a_large_shape(), Method::Parity);
        assert!(captions.len() < 5000);
        assert!(
            captions
                .iter()
                .any(|text| text.contains("4096 edges are skipped"))
        );
    }

    #[test]
    fn only_a_page_of_steps_is_kept() {
        let mut hand = explaining_a_large_shape();
        hand.act(Action::Seek(Seek::Method(Method::AngleSum)));
        hand.act(Action::Seek(Seek::To(70_000)));

        let trace = explanation(&hand).trace.ready().unwrap();
        assert_eq!(trace.total, 100_002);
        assert!(trace.step(70_000).is_some());
        assert!(trace.step(60_000).is_none());
    }
}
