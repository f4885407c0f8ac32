//! Reading a labelme file.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::drawing::{
    DRAWING_KEYS, Drawing, as_stored, from_base64, geometry_of, is_plain, unknown_type,
};
use super::error::{LabelmeError, LabelmeFault};
use super::passthrough::KEY;
use crate::formats::error::ReadError;
use crate::formats::image;
use crate::formats::notices::{Loss, Note, Notices};
use crate::formats::shared::framing::scan_past_comments;
use crate::formats::shared::input::{Context, Sample};
use crate::formats::shared::json::{self, Object};
use crate::formats::shared::paths;
use crate::scene::{Backdrop, Picture, Properties, Scene, Settings, Shape, Source, YAxis};

/// Whether the text begins with an object that has `shapes`, and none of GeoJSON's geometry.
pub fn recognise(sample: &Sample) -> bool {
    json::has_key_and_no_geometry(sample.start, "shapes")
}

/// Whether a parsed object has `shapes`, and none of GeoJSON's geometry.
pub fn is_document(object: &Object) -> bool {
    object.members.contains_key("shapes")
        && object.children.is_none()
        && object.coordinates.is_none()
}

/// Reads the shapes, and makes the image the backdrop.
pub fn read(text: &str, context: &Context, notices: &mut Notices) -> Result<Scene, ReadError> {
    let mut scanner = scan_past_comments(text);
    let object = json::object(&mut scanner, 1, notices)?;
    if !is_document(&object) {
        return Err(LabelmeError::NoShapes.into());
    }
    if scanner.peek().is_some() {
        return Err(scanner.error(LabelmeError::NotAlone));
    }

    let mut file = object.members;
    let Some(Value::Array(entries)) = file.shift_remove("shapes") else {
        return Err(LabelmeError::NoShapes.into());
    };
    let mut shapes = Vec::new();
    let mut unknown = Vec::new();
    for (index, entry) in entries.into_iter().enumerate() {
        if let Some(shape_type) = unknown_type(&entry) {
            notices.note(Note::UnknownShapeType(shape_type.to_string()));
            unknown.push(json!([index, entry]));
            continue;
        }

        let position = index + 1;
        let shape = read_shape(entry).map_err(|fault| LabelmeError::Shape { position, fault })?;
        if shape.geometry.is_empty() {
            notices.lose(Loss::EmptyGeometries);
        } else {
            shapes.push(shape);
        }
    }
    if !unknown.is_empty() {
        file.insert("shapes".to_owned(), unknown.into());
    }

    let backdrop = take_backdrop(&mut file, context.path).map_err(LabelmeError::ImageData)?;
    let settings = Settings {
        y_axis: YAxis::Down,
        backdrop,
        passthrough: Properties::under(KEY, file),
        ..Settings::default()
    };
    Ok(Scene::new(shapes, settings))
}

fn read_shape(entry: Value) -> Result<Shape, LabelmeFault> {
    let Value::Object(mut members) = entry else {
        return Err(LabelmeFault::NotAnObject);
    };
    let name = take_text(&mut members, "label").unwrap_or_default();
    let mut drawing = Drawing::new();
    for key in DRAWING_KEYS {
        if let Some(value) = members.shift_remove(key) {
            drawing.insert(key.to_owned(), value);
        }
    }

    let geometry = geometry_of(&drawing)?;
    let passthrough = if is_plain(&drawing, &geometry) {
        Properties::default()
    } else {
        Properties::under(KEY, drawing)
    };
    Ok(Shape {
        name,
        properties: members.into(),
        passthrough,
        ..Shape::new(geometry)
    })
}

/// Takes the keys that give the image. The path of an embedded image stays among the other keys.
fn take_backdrop(
    file: &mut Map<String, Value>,
    path: Option<&Path>,
) -> Result<Option<Backdrop>, LabelmeFault> {
    let mut size = (
        take_side(file, "imageWidth"),
        take_side(file, "imageHeight"),
    );

    let picture = if let Some(text) = take_text(file, "imageData") {
        let bytes = from_base64(&text)?;
        if image::is_turned(&bytes) {
            // The backdrop loses its orientation, so the original is kept for writing back.
            file.insert("imageData".to_owned(), text.into());
        }
        let bytes = as_stored(bytes)?;
        size = image::size(&bytes).unwrap_or(size);
        Picture::new(Source::Embedded(Arc::new(bytes)))
    } else if let Some(name) = take_text(file, "imagePath") {
        paths::picture(&name, path)
    } else {
        return Ok(None);
    };
    Ok(Some(Backdrop::new(picture, size)))
}

fn take_text(members: &mut Map<String, Value>, key: &str) -> Option<String> {
    json::text_of(&members.shift_remove(key)?)
}

/// A width or a height, which is 0 if it is not known.
fn take_side(file: &mut Map<String, Value>, key: &str) -> u32 {
    let side = file.shift_remove(key).unwrap_or_default();
    side.as_f64().unwrap_or(0.0) as u32
}

#[cfg(test)]
mod tests {
    use base64::Engine;
    use base64::prelude::BASE64_STANDARD;

    use super::*;
    use crate::formats::testing::assert_refused;
    use crate::geom::point;
    use crate::raster::Image;
    use crate::testing::scene;

    #[test]
    fn a_rectangle_is_given_by_two_corners() {
        let text = r#"{"shapes": [{"points": [[5, 6], [1, 2]], "shape_type": "rectangle"}]}"#;
        assert_eq!(scene(text).shapes()[0].prepare().area(), 16.0);
    }

    #[test]
    fn a_faulty_shape_is_refused_by_its_position() {
        let text = r#"{"shapes": [{"points": []}, {"points": [[0, 0]], "shape_type": "circle"}]}"#;
        assert_refused(text, "shape 2: a circle needs two points");
    }

    #[test]
    fn a_file_among_other_json_is_refused() {
        assert_refused(r#"[{"shapes": []}]"#, "one JSON object");
        assert_refused(r#"{"shapes": []} {"shapes": []}"#, "one JSON object");
    }

    #[test]
    fn a_file_that_is_cut_short_is_refused_as_such() {
        assert_refused(r#"{"shapes": [{"points": [[1, 2]"#, "cut short");
    }

    #[test]
    fn a_masks_corner_is_rounded() {
        let png = image::grey_png(&Image::filled(1, 1, 1)).unwrap();
        let mask = json!({
            "shape_type": "mask", "points": [[10.7, 5.2], [10.7, 5.2]],
            "mask": BASE64_STANDARD.encode(png),
        });
        let bounds = scene(&json!({"shapes": [mask]}).to_string()).bounds();
        assert_eq!(bounds.min, point(11.0, 5.0));
    }
}
