//! labelme's annotation files, as its own loader reads them.
//!
//! A shape's other keys are its properties. Its `shape_type`, `points` and `mask` are kept where
//! the geometry alone would not give them back, and are written again while it is unedited.

use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Map, Value, json};

use crate::formats::error::{ReadError, WriteError};
use crate::formats::image;
use crate::formats::notices::{Loss, Note, Notices};
use crate::formats::shared::feature::Feature;
use crate::formats::shared::fit::plain_lists;
use crate::formats::shared::framing::scan_past_comments;
use crate::formats::shared::input::{Context, Sample};
use crate::formats::shared::json::{self, Object, text_of};
use crate::formats::shared::number;
use crate::formats::shared::paths;
use crate::formats::shared::simple;
use crate::geom::{Circle, Outline, Point, Rect, point, trace, vector};
use crate::raster::Image;
use crate::scene::{
    Backdrop, Geometry, Kind, Picture, Properties, Scene, Settings, Shape, Source, YAxis,
};

const DRAWING_KEYS: [&str; 3] = ["points", "shape_type", "mask"];

const KEY: &str = "labelme";

pub(crate) const PASSTHROUGH: Feature = Feature::Passthrough {
    key: KEY,
    title: "labelme's other keys",
};

/// Whether the text begins with an object that has `shapes`, and none of GeoJSON's geometry.
pub(crate) fn recognise(sample: &Sample) -> bool {
    json::has_key_and_no_geometry(sample.start, "shapes")
}

/// The same of an object that has been parsed.
pub(crate) fn is_document(object: &Object) -> bool {
    object.members.contains_key("shapes")
        && object.children.is_none()
        && object.coordinates.is_none()
}

pub(crate) fn read(
    text: &str,
    options: &Context,
    notices: &mut Notices,
) -> Result<Scene, ReadError> {
    let mut scanner = scan_past_comments(text);
    let mut file = json::object(&mut scanner, 1, notices)?.members;
    if scanner.peek().is_some() {
        return Err(scanner.error("a labelme file is one JSON object, with nothing around it"));
    }

    let Some(Value::Array(entries)) = file.shift_remove("shapes") else {
        return Err(ReadError::new("labelme's \"shapes\" must be an array"));
    };
    let mut shapes = Vec::new();
    for (entry, position) in entries.into_iter().zip(1..) {
        match read_shape(entry)
            .map_err(|cause| ReadError::new(format!("shape {position}: {cause}")))?
        {
            shape if shape.geometry.is_empty() => notices.lose(Loss::EmptyGeometries),
            shape => shapes.push(shape),
        }
    }
    let backdrop = read_backdrop(&mut file, options)
        .map_err(|cause| ReadError::new(format!("imageData: {cause}")))?;
    let kept = Properties::under(KEY, file);
    Ok(Scene::new(
        shapes,
        Settings {
            y_axis: YAxis::Down,
            backdrop,
            kept,
            ..Settings::default()
        },
    ))
}

fn from_base64(text: &str) -> Result<Vec<u8>, String> {
    BASE64_STANDARD
        .decode(text.replace(['\n', '\r'], ""))
        .map_err(|error| format!("it is not base64: {error}"))
}

fn read_backdrop(
    file: &mut Map<String, Value>,
    options: &Context,
) -> Result<Option<Backdrop>, String> {
    let embedded = file.shift_remove("imageData").as_ref().and_then(text_of);
    let mut side = |key| {
        file.shift_remove(key)
            .and_then(|side| side.as_f64())
            .unwrap_or(0.0) as u32
    };
    let declared = (side("imageWidth"), side("imageHeight"));
    let (source, size) = match embedded {
        Some(text) => {
            let bytes = from_base64(&text)?;
            let size = image::size(&bytes).unwrap_or(declared);
            (Source::Embedded(Arc::new(bytes)), size)
        }
        None => match file.shift_remove("imagePath").as_ref().and_then(text_of) {
            Some(name) => (Source::File(paths::resolve(&name, options.path)), declared),
            None => return Ok(None),
        },
    };
    Ok(Some(Backdrop::new(Picture::new(source), size)))
}

fn read_shape(entry: Value) -> Result<Shape, String> {
    let Value::Object(mut members) = entry else {
        return Err("it is not an object".to_owned());
    };
    let name = members
        .shift_remove("label")
        .as_ref()
        .and_then(text_of)
        .unwrap_or_default();
    let drawing: Map<String, Value> = DRAWING_KEYS
        .into_iter()
        .filter_map(|key| members.shift_remove_entry(key))
        .collect();
    let shape = Shape::new(geometry_of(&drawing)?);
    let is_plain = shape
        .geometry
        .stored()
        .is_some_and(|outline| outline.chains().len() == 1)
        && {
            let plain = plain_drawing(
                shape.kind(),
                shape.geometry.outline().chains()[0].vertices(),
            );
            plain["shape_type"] == drawing.get("shape_type").cloned().unwrap_or_default()
                && plain["points"].as_array().map(Vec::len)
                    == drawing["points"].as_array().map(Vec::len)
                && drawing.get("mask").is_none_or(Value::is_null)
        };
    let kept = if is_plain {
        Properties::default()
    } else {
        Properties::under(KEY, drawing)
    };
    Ok(Shape {
        name,
        properties: members.into(),
        kept,
        ..shape
    })
}

fn geometry_of(drawing: &Map<String, Value>) -> Result<Geometry, String> {
    let position = |pair: &Value| match pair.as_array().map(Vec::as_slice) {
        Some([Value::Number(x), Value::Number(y)]) => Ok(point(
            number::parse(x.as_str())?,
            number::parse(y.as_str())?,
        )),
        _ => Err(format!("{pair} is not a pair of numbers")),
    };
    let pairs = drawing
        .get("points")
        .and_then(Value::as_array)
        .ok_or("it has no \"points\" array")?;
    let points = pairs
        .iter()
        .map(position)
        .collect::<Result<Vec<Point>, String>>()?;
    let geometry = match (
        drawing
            .get("shape_type")
            .and_then(Value::as_str)
            .unwrap_or("polygon"),
        &points[..],
    ) {
        ("rectangle", &[a, b]) => Geometry::ring(Rect::new(a, b).corners().to_vec()),
        ("circle", &[centre, rim]) => Geometry::Circle(Circle::new(centre, centre.distance(rim))),
        ("line" | "linestrip", _) => Geometry::line(points),
        ("point" | "points", _) => Geometry::Point(Outline::from_points(points)),
        ("mask", &[corner, _]) => {
            let text = drawing
                .get("mask")
                .and_then(Value::as_str)
                .ok_or("it has no \"mask\"")?;
            let levels = image::pixels(&from_base64(text)?)?.map(|pixel| {
                if pixel.channels()[..3] == [0; 3] {
                    0
                } else {
                    255
                }
            });
            // labelme lays a mask on whole pixels, from its first point's.
            let offset = vector(corner.x.trunc(), corner.y.trunc());
            Geometry::Polygon(
                trace::trace(&levels.pixels, levels.width, 128, 0.0).map(|p| p + offset),
            )
        }
        (kind @ ("circle" | "mask"), _) | (kind @ "rectangle", [] | [_]) => {
            return Err(format!("a {kind} needs two points"));
        }
        _ => Geometry::ring(simple::opened(points)),
    };
    if geometry.is_empty() || geometry.in_range() {
        Ok(geometry)
    } else {
        Err("it reaches past the limit of 1e40".to_owned())
    }
}

fn drawing(shape_type: &str, points: &[Point]) -> Map<String, Value> {
    let points = points.iter().map(|p| json!([p.x, p.y])).collect();
    DRAWING_KEYS
        .map(str::to_owned)
        .into_iter()
        .zip([points, shape_type.into(), Value::Null])
        .collect()
}

fn plain_drawing(kind: Kind, points: &[Point]) -> Map<String, Value> {
    let shape_type = match (kind, points.len()) {
        (Kind::Point, 1) => "point",
        (Kind::Point, _) => "points",
        (Kind::Line, 2) => "line",
        (Kind::Line, _) => "linestrip",
        _ => "polygon",
    };
    drawing(shape_type, points)
}

fn drawings(shape: &Shape, notices: &mut Notices) -> Vec<Map<String, Value>> {
    let kept = shape.kept.object(KEY);
    let draws_it = |drawing: &Map<String, Value>| {
        geometry_of(drawing).is_ok_and(|geometry| geometry == *shape.geometry)
    };
    let was_rectangle = kept.is_some_and(|kept| {
        kept.get("shape_type")
            .is_some_and(|kind| kind == "rectangle")
    });
    let bounds = shape.geometry.bounds();
    let rectangle = was_rectangle.then(|| drawing("rectangle", &[bounds.min, bounds.max]));
    match (
        kept.cloned().into_iter().chain(rectangle).find(draws_it),
        &*shape.geometry,
    ) {
        (Some(same), _) => vec![same],
        (None, Geometry::Circle(circle)) => vec![drawing(
            "circle",
            &[circle.centre(), circle.at_degrees(0.0)],
        )],
        _ => plain_lists(shape, notices)
            .iter()
            .map(|points| plain_drawing(shape.kind(), points))
            .collect(),
    }
}

/// Whether labelme's loader would refuse this property, or take it for the drawing.
fn is_refused(key: &str, value: &Value) -> bool {
    match key {
        "group_id" => !(value.is_null() || value.is_i64()),
        "description" => !(value.is_null() || value.is_string()),
        "flags" => {
            !(value.is_null()
                || value
                    .as_object()
                    .is_some_and(|flags| flags.values().all(Value::is_boolean)))
        }
        _ => key == "label" || DRAWING_KEYS.contains(&key),
    }
}

fn entry(shape: &Shape, label: &str, drawing: Map<String, Value>, notices: &mut Notices) -> Value {
    let mut entry = json!({
        "label": label, "points": [], "group_id": null, "description": "", "shape_type": "polygon", "flags": {}, "mask": null,
    });
    for (key, value) in shape.properties.iter() {
        match is_refused(key, value) {
            true => notices.lose(Loss::ReservedProperty(key.clone())),
            false => entry[key] = value.clone(),
        }
    }
    drawing
        .into_iter()
        .for_each(|(key, value)| entry[key] = value);
    entry
}

pub(crate) fn write(
    scene: &Scene,
    path: Option<&Path>,
    notices: &mut Notices,
) -> Result<Vec<u8>, WriteError> {
    let mut entries = Vec::new();
    for (number, shape) in scene.shapes().iter().enumerate() {
        for drawing in drawings(shape, notices) {
            entries.push(entry(shape, &scene.label(number), drawing, notices));
        }
    }
    let mut file = json!({"version": "5.0.0", "flags": {}, "shapes": entries, "imagePath": "image.png", "imageData": null});
    for (key, value) in scene.settings.kept.object(KEY).into_iter().flatten() {
        file[key] = value.clone();
    }
    let backdrop = scene
        .settings
        .backdrop
        .clone()
        .map_or_else(|| blank_backdrop(scene, notices), Ok)?;
    match &backdrop.picture.source {
        Source::File(target) => file["imagePath"] = paths::name(target, path).into(),
        source => file["imageData"] = BASE64_STANDARD.encode(image::carried_bytes(source)?).into(),
    }
    if backdrop.origin != Point::default() {
        notices.lose(Loss::BackdropOrigin);
    }
    let known = |side: u32| Some(side).filter(|&side| side > 0);
    (file["imageHeight"], file["imageWidth"]) =
        (known(backdrop.size.1).into(), known(backdrop.size.0).into());
    Ok(format!("{file:#}\n").into_bytes())
}

fn blank_backdrop(scene: &Scene, notices: &mut Notices) -> Result<Backdrop, WriteError> {
    notices.note(Note::BlankImage);
    let [width, height] = [scene.bounds().max.x, scene.bounds().max.y]
        .map(|side| side.ceil().clamp(1.0, 4096.0) as u32);
    let bytes = image::grey_png(&Image::filled(width as usize, height as usize, 255))?;
    Ok(Backdrop::new(
        Picture::new(Source::Embedded(Arc::new(bytes))),
        (width, height),
    ))
}
