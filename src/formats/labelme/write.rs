//! Writing a labelme file.

use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::boxes::box_drawing;
use super::drawing::{
    DRAWING_KEYS, Drawing, as_stored, from_base64, geometry_of, new_drawing, plain_type,
};
use super::groups::{Groups, Identity};
use super::passthrough::{KEY, unknown_shapes};
use crate::formats::error::WriteError;
use crate::formats::image::{self, ImageError};
use crate::formats::notices::{Loss, Note, Notices};
use crate::formats::shared::fit::plain_lists;
use crate::formats::shared::options::WriteOptions;
use crate::formats::shared::paths;
use crate::geom::Point;
use crate::raster::Image;
use crate::scene::{Backdrop, Geometry, Picture, Scene, Shape, Source};

/// The longest side of an image that is made for a scene with no backdrop.
const LONGEST_BLANK_SIDE: f64 = 4096.0;

/// Writes the shapes, with the backdrop as the image.
pub fn write(
    scene: &Scene,
    options: &WriteOptions,
    notices: &mut Notices,
) -> Result<Vec<u8>, WriteError> {
    let mut entries = Vec::new();
    let mut groups = Groups::of(scene);
    for (id, shape) in scene.iter() {
        let drawings = drawings(shape, options, notices);
        let identity = groups.identity(id, drawings.len());
        for drawing in drawings {
            entries.push(entry(shape, &identity, drawing, notices));
        }
    }
    for (index, entry) in unknown_shapes(scene) {
        entries.insert(index.min(entries.len()), entry.clone());
    }

    let mut file = json!({
        "version": "5.0.0",
        "flags": {},
        "shapes": [],
        "imagePath": "image.png",
        "imageData": null,
    });
    for (key, value) in scene.settings.passthrough.object(KEY).into_iter().flatten() {
        file[key] = value.clone();
    }
    file["shapes"] = entries.into();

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
    set_image(&mut file, &backdrop, options.path)?;

    Ok(format!("{file:#}\n").into_bytes())
}

/// The drawings that together cover a shape. It is one, unless the shape has holes or parts.
fn drawings(shape: &Shape, options: &WriteOptions, notices: &mut Notices) -> Vec<Drawing> {
    if let Some(drawing) = original_drawing(shape).or_else(|| box_drawing(shape)) {
        return vec![drawing];
    }
    if let Geometry::Circle(circle) = &*shape.geometry {
        let points = [circle.centre(), options.rounded(circle.at_degrees(0.0))];
        return vec![new_drawing("circle", &points)];
    }

    plain_lists(shape, options, notices)
        .iter()
        .map(|points| new_drawing(plain_type(shape.kind(), points.len()), points))
        .collect()
}

/// The drawing that the shape was read from, if it still fits.
fn original_drawing(shape: &Shape) -> Option<Drawing> {
    let original = shape.passthrough.object(KEY)?;
    let fits = geometry_of(original).is_ok_and(|drawn| drawn == *shape.geometry);
    fits.then(|| original.clone())
}

fn entry(shape: &Shape, identity: &Identity, drawing: Drawing, notices: &mut Notices) -> Value {
    let mut entry = json!({
        "label": identity.label,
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
    if let Some(group) = identity.new_group {
        entry["group_id"] = group.into();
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
    let original = file["imageData"].take();
    match &backdrop.picture.source {
        Source::File(target) => file["imagePath"] = paths::name(target, path).into(),
        Source::Network(name) => file["imagePath"] = name.as_str().into(),
        source => file["imageData"] = image_data(image::carried_bytes(source)?, original)?,
    }

    let null_if_unknown = |side: u32| if side > 0 { side.into() } else { Value::Null };
    let (width, height) = backdrop.size;
    file["imageHeight"] = null_if_unknown(height);
    file["imageWidth"] = null_if_unknown(width);
    Ok(())
}

/// The `imageData` that labelme shows as this image: the `original`, if that still does.
fn image_data(bytes: &[u8], original: Value) -> Result<Value, ImageError> {
    if let Some(text) = original.as_str()
        && from_base64(text)
            .and_then(as_stored)
            .is_ok_and(|shown| shown == bytes)
    {
        return Ok(original);
    }

    if image::is_turned(bytes) {
        return Ok(BASE64_STANDARD.encode(image::upright_png(bytes)?).into());
    }
    Ok(BASE64_STANDARD.encode(bytes).into())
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
    use crate::formats::testing::{assert_told, through_a_scene_file};
    use crate::formats::{self, Format, WriteOptions};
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

    fn file_of(scene: &Scene) -> Value {
        serde_json::from_str(&written(scene, Format::Labelme)).unwrap()
    }

    #[test]
    fn an_unknown_shape_type_is_no_shape_and_is_written_back_in_its_place() {
        let cuboid = json!({"label": "a", "shape_type": "cuboid", "points": [[1, 2, 3]]});
        let dot = json!({"shape_type": "point", "points": [[1, 2]]});
        let text = json!({"shapes": [dot, cuboid, dot]}).to_string();
        assert_told(&text, "cuboid");

        let saved = through_a_scene_file(&scene(&text));
        assert_eq!(saved.shapes().len(), 2);
        assert_eq!(file_of(&saved)["shapes"][1], cuboid);
    }

    #[test]
    fn exif_does_not_turn_image_data() {
        let data = BASE64_STANDARD.encode(image::turned_jpeg());
        let saved = through_a_scene_file(&scene(
            &json!({"shapes": [], "imageData": data}).to_string(),
        ));
        let source = &saved.settings.backdrop.as_ref().unwrap().picture.source;
        let shown = image::pixels(image::carried_bytes(source).unwrap()).unwrap();
        assert_eq!((shown.width, shown.height), (4, 2));

        let file = file_of(&saved);
        assert_eq!(file["imageWidth"], 4);
        assert_eq!(file["imageData"], data);
    }

    #[test]
    fn a_backdrop_that_exif_turns_is_embedded_upright() {
        let loaded = formats::read(&image::turned_jpeg(), &Default::default()).unwrap();
        let file = file_of(&loaded.scene);
        let bytes = from_base64(file["imageData"].as_str().unwrap()).unwrap();
        assert!(!image::is_turned(&bytes));
        assert_eq!(image::size(&bytes), Ok((2, 4)));
        assert_eq!(file["imageWidth"], 2);
    }

    #[test]
    fn the_parts_of_a_shape_get_a_group_that_no_other_shape_has() {
        let mut drawing =
            scene("MULTIPOLYGON(((0 0,1 0,1 1,0 0)),((5 0,6 0,6 1,5 0))) POINT(1 1) POINT(2 2)");
        drawing.update_shapes(|shape| {
            if shape.geometry.bounds().min.x == 1.0 {
                shape.properties =
                    serde_json::Map::from_iter([("group_id".to_owned(), 1.into())]).into();
            }
        });
        let file = file_of(&drawing);
        let groups = [0, 1, 2, 3].map(|index| file["shapes"][index]["group_id"].as_i64());
        assert_eq!(groups, [Some(2), Some(2), Some(1), None]);
    }

    #[test]
    fn a_rounded_box_keeps_its_type() {
        let text = json!({"shapes": [
            {"shape_type": "rectangle", "points": [[5.2, 6.7], [1.1, 2.2]]},
            {"shape_type": "rectangle", "points": [[1.1, 2.2], [1.1, 6.7], [5.2, 6.7], [5.2, 2.2]]},
            {"shape_type": "oriented_rectangle", "points": [[0.4, 0], [30.6, 40], [26.6, 43], [-3.6, 3]]},
        ]});
        let options = WriteOptions {
            decimals: Some(0),
            ..WriteOptions::default()
        };
        let rounded = formats::write(&scene(&text.to_string()), Format::Labelme, &options).unwrap();

        let file: Value = serde_json::from_slice(&rounded.bytes).unwrap();
        for index in 0..3 {
            assert_eq!(
                file["shapes"][index]["shape_type"],
                text["shapes"][index]["shape_type"]
            );
        }
        assert_eq!(file["shapes"][1]["points"], json!([[1.0, 2.0], [5.0, 7.0]]));
    }
}
