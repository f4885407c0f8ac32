//! Rectangles and circles, by a drag or by two clicks, and points.

use super::{Event, Gesture, Tool};
use crate::editor::camera::tidy;
use crate::editor::snap::Spot;
use crate::editor::{Editor, Pointer};
use crate::geom::{Circle, Point, Rect, vector};
use crate::scene::Geometry;

/// What the tool makes between two places. None if it would have no area.
pub fn figure(tool: Tool, from: Point, to: &Spot, unit: f64) -> Option<Geometry> {
    if tool == Tool::Circle {
        let radius = if to.kind.is_some() {
            from.distance(to.at)
        } else {
            tidy(from.distance(to.at), unit)
        };
        return (radius > 0.0).then(|| Geometry::Circle(Circle::new(from, radius)));
    }
    Some(Rect::new(from, to.at))
        .filter(|rect| rect.has_area())
        .map(|rect| Geometry::ring(rect.corners().to_vec()))
}

pub(super) fn handle(
    editor: &mut Editor,
    gesture: Gesture,
    event: Event,
    pointer: &Pointer,
) -> Gesture {
    let mut spot = editor.aim(pointer, None);
    if let (Gesture::Figure(start), Tool::Rectangle, true) = (&gesture, editor.tool, pointer.shift)
    {
        let span = spot.at - start.at;
        let side = span.x.abs().max(span.y.abs());
        spot = *editor.cursor.insert(Spot::free(
            start.at + vector(side.copysign(span.x), side.copysign(span.y)),
        ));
    }
    match (gesture, event) {
        (_, Event::Press { double: false }) if editor.tool == Tool::Point => {
            editor.add_drawn(Geometry::point(spot.at), &[])
        }
        (
            Gesture::Figure(start),
            Event::Press { .. } | Event::Release { dragged: true } | Event::Confirm,
        ) => {
            let corners = if editor.tool == Tool::Rectangle {
                &[start, spot][..]
            } else {
                &[]
            };
            if let Some(geometry) = figure(editor.tool, start.at, &spot, pointer.unit) {
                editor.add_drawn(geometry, corners);
            }
        }
        (_, Event::Press { .. }) if editor.tool != Tool::Point => return Gesture::Figure(spot),
        (_, Event::Cancel | Event::Back) => {}
        (gesture, _) => return gesture,
    }
    Gesture::None
}
