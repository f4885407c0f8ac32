//! The steps of an algorithm as captions and marks.
//!
//! The steps come from the code that gives the answer, through its observer. Only a window of
//! them is kept, and seeking runs the algorithm again.

mod clipping;
mod crossing;
mod filling;
mod inside;
mod method;
mod question;
mod recorder;
mod step;

use std::ops::Range;

pub use method::Method;
pub use question::Question;
pub use recorder::Trace;
pub use step::{Mark, Step, Tone};

use crate::render::Options;
use crate::scene::Scene;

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
        (Method::Circle, None) => out.push_caption("There is no circle in the scene to draw."),
        (_, None) => out.push_caption("There is no shape in the scene that this method works on."),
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
