//! Writing a labelme file.

use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::drawing::{DRAWING_KEYS, Drawing, geometry_of, new_drawing, plain_type, shape_type};
use super::passthrough::KEY;
use crate::formats::error::WriteError;
use crate::formats::image::{self, ImageError};
use crate::formats::notices::{Loss, Note, Notices};
use crate::formats::shared::fit::plain_lists;
use crate::formats::shared::paths;
use crate::geom::Point;
use crate::raster::Image;
use crate::scene::{Backdrop, Geometry, Picture, Scene, Shape, Source};

/// The longest side of an image that is made for a scene with no backdrop.
const LONGEST_BLANK_SIDE: f64 = 4096.0;

/// Writes the shapes, with the backdrop as the image.
pub fn write(
    scene: &Scene,
    path: Option<&Path>,
    notices: &mut Notices,
) -> Result<Vec<u8>, WriteError> {
    let mut entries = Vec::new();
    for (id, shape) in scene.iter() {
        for drawing in drawings(shape, notices) {
            entries.push(entry(shape, &scene.label(id), drawing, notices));
        }
    }

    let mut file = json!({
        "version": "5.0.0",
        "flags": {},
        "shapes": [],
        "imagePath": "image.png",
        "imageData": null,
    });
    file["shapes"] = entries.into();
    for (key, value) in scene.settings.passthrough.object(KEY).into_iter().flatten() {
        file[key] = value.clone();
    }

    let backdrop = match &scene.settings.backdrop {
        Some(backdrop) => backdrop.clone(),
        None => {
            notices.note(Note::BlankImage);
            blank_backdrop(scene)?
        }
    };
    if backdrop.origin != Point::default() {
        notices.lose(Loss::BackdropOrigin);
    }
    set_image(&mut file, &backdrop, path)?;

    Ok(format!("{file:#}\n").into_bytes())
}

/// The drawings that together cover a shape. It is one, unless the shape has holes or parts.
fn drawings(shape: &Shape, notices: &mut Notices) -> Vec<Drawing> {
    if let Some(drawing) = original_drawing(shape) {
        return vec![drawing];
    }
    if let Geometry::Circle(circle) = &*shape.geometry {
        let points = [circle.centre(), circle.at_degrees(0.0)];
        return vec![new_drawing("circle", &points)];
    }

    plain_lists(shape, notices)
        .iter()
        .map(|points| new_drawing(plain_type(shape.kind(), points.len()), points))
        .collect()
}

/// The drawing that the shape was read from, if it still fits. A rectangle that has been moved or
/// resized stays a rectangle.
fn original_drawing(shape: &Shape) -> Option<Drawing> {
    let fits = |drawing: &Drawing| geometry_of(drawing).is_ok_and(|drawn| drawn == *shape.geometry);

    let original = shape.passthrough.object(KEY)?;
    if fits(original) {
        return Some(original.clone());
    }
    if shape_type(original) != Some("rectangle") {
        return None;
    }

    let bounds = shape.geometry.bounds();
    let rectangle = new_drawing("rectangle", &[bounds.min, bounds.max]);
    fits(&rectangle).then_some(rectangle)
}

fn entry(shape: &Shape, label: &str, drawing: Drawing, notices: &mut Notices) -> Value {
    let mut entry = json!({
        "label": label,
        "points": [],
        "group_id": null,
        "description": "",
        "shape_type": "polygon",
        "flags": {},
        "mask": null,
    });

    for (key, value) in shape.properties.iter() {
        if is_accepted(key, value) {
            entry[key] = value.clone();
        } else {
            notices.lose(Loss::ReservedProperty(key.clone()));
        }
    }
    for (key, value) in drawing {
        entry[key] = value;
    }
    entry
}

/// Whether labelme's loader would neither refuse this property nor take it for the drawing.
fn is_accepted(key: &str, value: &Value) -> bool {
    match (key, value) {
        ("group_id" | "description" | "flags", Value::Null) => true,
        ("group_id", _) => value.is_i64(),
        ("description", _) => value.is_string(),
        ("flags", Value::Object(flags)) => flags.values().all(Value::is_boolean),
        ("flags" | "label", _) => false,
        _ => !DRAWING_KEYS.contains(&key),
    }
}

fn set_image(file: &mut Value, backdrop: &Backdrop, path: Option<&Path>) -> Result<(), ImageError> {
    match &backdrop.picture.source {
        Source::File(target) => file["imagePath"] = paths::name(target, path).into(),
        source => file["imageData"] = BASE64_STANDARD.encode(image::carried_bytes(source)?).into(),
    }

    let null_if_unknown = |side: u32| if side > 0 { side.into() } else { Value::Null };
    let (width, height) = backdrop.size;
    file["imageHeight"] = null_if_unknown(height);
    file["imageWidth"] = null_if_unknown(width);
    Ok(())
}

/// A white image that reaches as far as the shapes do.
fn blank_backdrop(scene: &Scene) -> Result<Backdrop, ImageError> {
    let corner = scene.bounds().max;
    let width = corner.x.ceil().clamp(1.0, LONGEST_BLANK_SIDE) as u32;
    let height = corner.y.ceil().clamp(1.0, LONGEST_BLANK_SIDE) as u32;

    let png = image::grey_png(&Image::filled(width as usize, height as usize, 255))?;
    let picture = Picture::new(Source::Embedded(Arc::new(png)));
    Ok(Backdrop::new(picture, (width, height)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::Format;
    use crate::formats::testing::through_a_scene_file;
    use crate::testing::{scene, written};

    #[test]
    fn unedited_shapes_are_written_back_as_they_were() {
        let shape = |shape_type: &str, points: [[f64; 2]; 2]| {
            json!({
                "label": "a", "points": points, "group_id": 3, "description": null,
                "shape_type": shape_type, "flags": {}, "mask": null, "own": 1,
            })
        };
        let shapes = [
            shape("rectangle", [[5.0, 6.0], [1.0, 2.0]]),
            shape("circle", [[0.0, 0.0], [3.0, 4.0]]),
            shape("linestrip", [[0.0, 0.0], [3.0, 4.0]]),
        ];
        let file = json!({
            "version": "5.7.0", "flags": {}, "shapes": shapes, "imagePath": "/a.jpg",
            "imageData": null, "by": "me", "imageHeight": 4, "imageWidth": 8,
        });

        let saved = through_a_scene_file(&scene(&file.to_string()));
        let text = written(&saved, Format::Labelme);
        assert_eq!(saved.shapes()[0].prepare().area(), 16.0);
        assert_eq!(serde_json::from_str::<Value>(&text).unwrap(), file);
    }

    #[test]
    fn a_property_is_accepted_unless_labelme_has_another_use_for_its_key() {
        assert!(is_accepted("own", &json!([1])));
        assert!(is_accepted("flags", &json!({"seen": true})));
        assert!(!is_accepted("flags", &json!({"seen": 1})));
        assert!(!is_accepted("group_id", &json!("a")));
        assert!(!is_accepted("points", &json!(null)));
    }
}
