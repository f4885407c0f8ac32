//! The question that the tool and the cursor are asking.

use crate::editor::pointer::{Pointer, shapes_at};
use crate::editor::tools::{Surroundings, Toolbox};
use crate::explain::{Method, Question};
use crate::geom::{Rect, vector};
use crate::scene::{Kind, Seed};

/// `pointer` is the mouse, if it is anywhere. `is_swapped` says that the raster panel is central.
pub fn question(
    tools: &Toolbox,
    around: &Surroundings,
    pointer: Option<Pointer>,
    is_swapped: bool,
) -> Question {
    let view = around.camera.view();
    let at = around.cursor.map_or(view.centre(), |cursor| cursor.at);
    let is_about_pixels = is_swapped || pointer.is_some_and(|pointer| pointer.over_raster);

    let mut question = Question {
        method: Method::Parity,
        at,
        anchor: at - vector(view.size().x / 4.0, 0.0),
        window: Rect::at(at),
        bucket: Seed::default(),
        preferred: None,
    };
    if is_about_pixels {
        question.method = raster_method(around, pointer);
    }

    for tool in tools.all() {
        tool.prime(&mut question, around);
    }
    tools.current().explain(&mut question, around);
    question
}

/// How the shape under the pointer, or else the selected one, becomes pixels.
fn raster_method(around: &Surroundings, pointer: Option<Pointer>) -> Method {
    let under = pointer.and_then(|pointer| shapes_at(around.scene, &pointer).first().copied());
    let subject = under.or(around.selection.only());
    match subject.map(|id| around.scene[id].kind()) {
        Some(Kind::Line) => Method::MidpointLine,
        Some(Kind::Circle) => Method::Circle,
        _ => Method::ScanLines,
    }
}
