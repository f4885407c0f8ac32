//! The crossing probe, the ray probe and the bucket.

use super::{Event, Gesture, Tool};
use crate::editor::{Editor, Pointer, edits};
use crate::probe::rays;
use crate::scene::{Geometry, Seed};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayOptions {
    /// Degrees between rays.
    pub every: f64,
    /// In scene units. Without one, rays go as far as the view.
    pub reach: Option<f64>,
    pub shows_region: bool,
}

impl Default for RayOptions {
    fn default() -> RayOptions {
        RayOptions {
            every: 15.0,
            reach: None,
            shows_region: true,
        }
    }
}

pub(super) fn handle(
    editor: &mut Editor,
    gesture: Gesture,
    event: Event,
    pointer: &Pointer,
) -> Gesture {
    match (&gesture, event) {
        (Gesture::Anchor(anchor), Event::Move) if pointer.shift && editor.tool == Tool::Cross => {
            _ = editor.aim(pointer, Some(anchor.at))
        }
        _ => editor.land(event, pointer),
    }
    let Some(cursor) = editor.cursor else {
        return gesture;
    };
    match (editor.tool, gesture, event) {
        (_, _, Event::Cancel) | (Tool::Rays, Gesture::Anchor(_), Event::Press { .. }) => {
            Gesture::None
        }
        (Tool::Cross | Tool::Rays, _, Event::Press { .. }) => Gesture::Anchor(cursor),
        (Tool::Cross, Gesture::Anchor(anchor), Event::Confirm) if anchor.at != cursor.at => {
            editor.add_drawn(Geometry::line(vec![anchor.at, cursor.at]), &[]);
            Gesture::None
        }
        (Tool::Rays, gesture, Event::Confirm) => {
            let eye = if let Gesture::Anchor(eye) = &gesture {
                eye.at
            } else {
                cursor.at
            };
            let pieces = rays::visible(editor.scene(), eye, editor.horizon());
            if !pieces.is_empty() {
                editor.add_drawn(Geometry::polygon(pieces), &[]);
            }
            gesture
        }
        (Tool::Bucket, _, Event::Press { double: false }) => {
            let seed = Seed {
                at: cursor.at,
                ..editor.bucket.clone()
            };
            editor.change(
                "bucket fill",
                edits::settings(editor.scene(), |settings| settings.seeds.push(seed)),
            );
            Gesture::None
        }
        (Tool::Bucket, _, Event::Back) => {
            editor.change(
                "remove a bucket fill",
                edits::settings(editor.scene(), |settings| _ = settings.seeds.pop()),
            );
            Gesture::None
        }
        (_, gesture, _) => gesture,
    }
}
