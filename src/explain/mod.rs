//! The steps of an algorithm as captions and marks.
//!
//! The steps come from the code that gives the answer, through its observer. Only a window of
//! them is kept, and seeking runs the algorithm again.

mod clipping;
mod crossing;
mod filling;
mod inside;
mod recorder;

use std::ops::Range;

pub use recorder::{Mark, Step, Tone, Trace};

use crate::geom::{Location, Point, Rect};
use crate::render::Options;
use crate::scene::{Kind, Scene, Seed, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Parity,
    Winding,
    AngleSum,
    Quadrants,
    HalfPlanes,
    Split,
    CohenSutherland,
    Parametric,
    SutherlandHodgman,
    ScanLines,
    Flood,
    MidpointLine,
    Circle,
}

impl Method {
    /// Each with its topic and its name.
    pub const ALL: [(Method, &str, &str); 13] = [
        (Method::Parity, "Inside", "Parity ray"),
        (Method::Winding, "Inside", "Winding number"),
        (Method::AngleSum, "Inside", "Angle sum"),
        (Method::Quadrants, "Inside", "Quadrant counting"),
        (Method::HalfPlanes, "Inside", "Half-planes"),
        (Method::Split, "Crossing", "Split at each edge"),
        (Method::CohenSutherland, "Clipping", "Cohen–Sutherland"),
        (Method::Parametric, "Clipping", "Parametric"),
        (Method::SutherlandHodgman, "Clipping", "Sutherland–Hodgman"),
        (Method::ScanLines, "Filling", "Scan lines"),
        (Method::Flood, "Filling", "Flood"),
        (Method::MidpointLine, "Filling", "Midpoint line"),
        (Method::Circle, "Filling", "Circle outline"),
    ];

    pub fn clips(self) -> bool {
        matches!(
            self,
            Method::CohenSutherland | Method::Parametric | Method::SutherlandHodgman
        )
    }

    fn suits(self, kind: Kind) -> bool {
        match self {
            Method::CohenSutherland | Method::Parametric | Method::MidpointLine => {
                matches!(kind, Kind::Line | Kind::Polygon)
            }
            Method::Circle => kind == Kind::Circle,
            _ => kind.is_area(),
        }
    }
}

/// Everything that any method may ask about, so that the method can be changed alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub method: Method,
    /// The point, the segment's end, the window's centre and the bucket's seed.
    pub at: Point,
    /// The segment's start.
    pub anchor: Point,
    pub window: Rect,
    /// How the bucket fills. Its own place is not used.
    pub bucket: Seed,
    /// The shape to ask about, if it suits the method. Otherwise it is the one at the point.
    pub preferred: Option<usize>,
}

impl Question {
    /// The shape that the method runs on.
    pub fn subject(&self, scene: &Scene) -> Option<usize> {
        let suits = |shape: &Shape| !shape.hidden && self.method.suits(shape.kind());
        let preferred = self
            .preferred
            .filter(|&number| scene.shapes().get(number).is_some_and(|shape| suits(shape)));
        let is_there = |shape: &Shape| match self.method {
            Method::Split => shape
                .region()
                .is_some_and(|region| crossing::meets(region, self.anchor, self.at)),
            Method::CohenSutherland | Method::Parametric => shape.kind() == Kind::Line,
            Method::MidpointLine => false,
            _ => shape.locate(self.at) != Location::Outside,
        };
        let area = match self.method {
            Method::Split => Rect::new(self.anchor, self.at),
            method if method.clips() => self.window,
            _ => Rect::at(self.at),
        };
        let front = || {
            scene
                .visible(|reach| reach.meets(area))
                .rfind(|(_, shape)| suits(shape) && is_there(shape))
                .map(|found| found.0)
        };
        preferred
            .or_else(front)
            .or_else(|| scene.nearest_shape(self.at, suits).map(|found| found.0))
    }

    /// The subject's edge nearest to the point.
    fn edge(&self, shape: &Shape) -> Option<(Point, Point)> {
        let outline = shape.geometry.outline();
        outline
            .nearest_edge(self.at, f64::INFINITY)
            .map(|(edge, _)| outline.edge(edge))
    }
}

/// Runs the method and keeps the steps in `wanted`. `raster` is how the raster panel draws.
pub fn trace(scene: &Scene, raster: &Options, question: &Question, wanted: Range<usize>) -> Trace {
    let mut recorder = recorder::Recorder::new(wanted);
    let out = &mut recorder;
    let subject = question
        .subject(scene)
        .filter(|_| question.method != Method::Flood);
    match (
        question.method,
        subject.map(|number| &*scene.shapes()[number]),
    ) {
        (Method::Flood, _) => filling::flood(scene, raster, question, out),
        (Method::Circle, None) => out.say("There is no circle in the scene to draw."),
        (_, None) => out.say("There is no shape in the scene that this method works on."),
        (Method::Parity | Method::Winding, Some(shape)) => inside::ray(shape, question, out),
        (Method::AngleSum | Method::Quadrants | Method::HalfPlanes, Some(shape)) => {
            inside::classic(shape, question, out)
        }
        (Method::Split, Some(shape)) => crossing::split(shape, question, out),
        (Method::CohenSutherland | Method::Parametric, Some(shape)) => {
            clipping::line(shape, question, out)
        }
        (Method::SutherlandHodgman, Some(shape)) => clipping::polygon(shape, question.window, out),
        (Method::ScanLines, Some(shape)) => filling::scan_lines(shape, &raster.viewport, out),
        (Method::MidpointLine, Some(shape)) => {
            filling::line(shape, &raster.viewport, question, out)
        }
        (Method::Circle, Some(shape)) => filling::circle(shape, raster, out),
    }
    recorder.finish(subject.map(|number| scene.label(number).into_owned()))
}
