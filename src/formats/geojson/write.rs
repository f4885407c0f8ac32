//! Writing GeoJSON (RFC 7946): a feature collection, one feature a line, shells counter-clockwise.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::passthrough::{COLLECTION_NUMBER, EMPTY_FEATURES, GEOMETRY_MEMBERS, KEY};
use crate::formats::error::WriteError;
use crate::formats::notices::Notices;
use crate::formats::shared::fit::even_odd;
use crate::formats::shared::json::{name_key, name_of};
use crate::formats::shared::number::{push_each, push_points};
use crate::formats::shared::simple;
use crate::geom::{Chain, Rect, Role};
use crate::scene::{Properties, Scene, Shape};

fn kept(properties: &Properties) -> Option<&Map<String, Value>> {
    properties.object(KEY)
}

pub(crate) fn write(
    scene: &Scene,
    _: Option<&Path>,
    notices: &mut Notices,
) -> Result<Vec<u8>, WriteError> {
    let mut text = String::from("{\"type\":\"FeatureCollection\"");
    push_members(&mut text, kept(&scene.settings.kept), scene.shapes());
    text.push_str(",\"features\":[");
    let empty = kept(&scene.settings.kept).and_then(|kept| kept.get(EMPTY_FEATURES)?.as_array());
    let mut empty = empty
        .into_iter()
        .flatten()
        .map(|entry| (entry[0].as_u64().unwrap_or(0), &entry[1]))
        .peekable();
    let mut separators = std::iter::once("\n").chain(std::iter::repeat(",\n"));
    let mut written = 0;
    for shapes in scene
        .shapes()
        .chunk_by(|a, b| collection(a).is_some() && same_feature(a, b))
        .map(Some)
        .chain([None])
    {
        while let Some((_, feature)) =
            empty.next_if(|&(position, _)| position <= written || shapes.is_none())
        {
            text.extend(separators.next());
            text.push_str(&feature.to_string());
        }
        if let Some(shapes) = shapes {
            text.extend(separators.next());
            push_feature(&mut text, shapes, notices);
            written += shapes.len() as u64;
        }
    }
    Ok((text + "\n]}\n").into_bytes())
}

fn collection(shape: &Shape) -> Option<&Value> {
    kept(&shape.kept)?.get(COLLECTION_NUMBER)
}

fn same_feature(a: &Shape, b: &Shape) -> bool {
    collection(a) == collection(b) && a.name == b.name && a.properties == b.properties
}

/// Appends kept members. A `bbox` is measured again, since the shapes may have been edited.
fn push_members(text: &mut String, members: Option<&Map<String, Value>>, shapes: &[Arc<Shape>]) {
    let is_ours = |key: &str| {
        [
            EMPTY_FEATURES,
            GEOMETRY_MEMBERS,
            COLLECTION_NUMBER,
            "type",
            "coordinates",
        ]
        .contains(&key)
    };
    for (key, value) in members
        .into_iter()
        .flatten()
        .filter(|(key, _)| !is_ours(key))
    {
        let measured = (key == "bbox")
            .then(|| measured_box(value, shapes))
            .flatten();
        text.push_str(&format!(
            ",{}:{}",
            json!(key),
            measured.as_ref().unwrap_or(value)
        ));
    }
}

/// None where the old one stands: if there are no shapes, or it crosses the antimeridian and still holds them.
fn measured_box(old: &Value, shapes: &[Arc<Shape>]) -> Option<Value> {
    if let Ok([west, south, east, north]) = serde_json::from_value::<[f64; 4]>(old.clone())
        && west > east
        && (shapes
            .iter()
            .flat_map(|shape| shape.geometry.outline().vertices()))
        .all(|(_, p)| (p.x >= west || p.x <= east) && (south..=north).contains(&p.y))
    {
        return None;
    }
    let bounds = Rect::enclosing(shapes.iter().map(|shape| shape.geometry.bounds()));
    (!bounds.is_empty()).then(|| json!([bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y]))
}

fn push_feature(text: &mut String, shapes: &[Arc<Shape>], notices: &mut Notices) {
    let (first, members) = (&shapes[0], kept(&shapes[0].kept));
    text.push_str("{\"type\":\"Feature\"");
    push_members(text, members, shapes);
    let mut properties = first.properties.clone();
    if first.name != name_of(&properties, members.and_then(|members| members.get("id"))) {
        let key = name_key(&properties).cloned().unwrap_or("name".to_owned());
        properties =
            properties.changed(|properties| _ = properties.insert(key, first.name.as_str().into()));
    }
    text.push_str(&format!(
        ",\"properties\":{},\"geometry\":",
        serde_json::to_string(&*properties).unwrap_or_default()
    ));
    let is_collection = collection(first).is_some();
    text.push_str(if is_collection {
        "{\"type\":\"GeometryCollection\",\"geometries\":["
    } else {
        ""
    });
    push_each(text, shapes, ",", |text, shape| {
        push_geometry(text, shape, notices)
    });
    text.push_str(if is_collection { "]}}" } else { "}" });
}

fn push_geometry(text: &mut String, shape: &Arc<Shape>, notices: &mut Notices) {
    let outline = even_odd(shape, notices);
    let multi = shape.multi || outline.parts().count() != 1;
    text.push_str(&format!(
        "{{\"type\":\"{}\"",
        simple::TYPES[simple::type_of(shape.kind(), multi)].0
    ));
    let members = kept(&shape.kept).and_then(|kept| kept.get(GEOMETRY_MEMBERS)?.as_object());
    push_members(text, members, std::slice::from_ref(shape));
    text.push_str(if multi {
        ",\"coordinates\":["
    } else {
        ",\"coordinates\":"
    });
    push_each(text, outline.parts(), ",", |text, part| {
        text.push_str(if shape.kind().is_area() { "[" } else { "" });
        push_each(text, part, ",", push_chain);
        text.push_str(if shape.kind().is_area() { "]" } else { "" });
    });
    text.push_str(if multi { "]}" } else { "}" });
}

fn push_chain(text: &mut String, chain: &Chain) {
    const POSITION: [&str; 3] = ["[", ",", "]"];
    if chain.role() == Role::Point {
        return push_points(text, chain.vertices(), POSITION, "");
    }
    text.push('[');
    if chain.is_ring() && chain.turns_left() != (chain.role() == Role::Shell) {
        push_points(text, chain.points().iter().rev(), POSITION, ",");
    } else {
        push_points(text, chain.points(), POSITION, ",");
    }
    text.push(']');
}
