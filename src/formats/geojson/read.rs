//! Reading GeoJSON (RFC 7946): one object, a sequence of them, or an array of features.
//!
//! Members that a shape has no place for are kept under the format's name, for writing back.

use std::collections::HashSet;

use serde_json::{Map, Value, json};

use super::passthrough::{COLLECTION_NUMBER, EMPTY_FEATURES, GEOMETRY_MEMBERS, KEY};
use crate::formats::error::{Cause, ReadError};
use crate::formats::labelme;
use crate::formats::notices::{Loss, Note, Notices};
use crate::formats::shared::framing::past_comments;
use crate::formats::shared::input::Context;
use crate::formats::shared::json::{self, Nested, Object, name_of};
use crate::formats::shared::scanner::{Scanner, line_at};
use crate::formats::shared::simple;
use crate::geom::{Piece, Point};
use crate::scene::{Kind, Properties, Scene, Settings, Shape};

pub(crate) fn read(text: &str, _: &Context, notices: &mut Notices) -> Result<Scene, ReadError> {
    let mut scanner = Scanner::new(text);
    scanner.position = text.len() - past_comments(text).len();
    let mut reader = Reader {
        text,
        notices,
        shapes: Vec::new(),
        kept: Map::new(),
        disputed: HashSet::new(),
        empty: Vec::new(),
    };
    while let Some(next) = scanner.peek() {
        let objects = match next {
            b'[' => json::objects(&mut scanner, 1, reader.notices)?,
            _ => vec![json::object(&mut scanner, 1, reader.notices)?],
        };
        for mut object in objects {
            let is_alone = next != b'[' && scanner.peek().is_none() && reader.shapes.is_empty();
            if labelme::is_document(&object) && !is_alone {
                return Err(
                    scanner.error("a labelme file is one JSON object, with nothing around it")
                );
            }
            if let Some(crs) = object.members.shift_remove("crs") {
                reader.keep("crs".to_owned(), crs);
            }
            reader.any(object)?;
        }
        scanner.take(b',');
    }
    if !reader.empty.is_empty() {
        reader
            .kept
            .insert(EMPTY_FEATURES.to_owned(), reader.empty.into());
        reader.notices.note(Note::EmptyFeatures);
    }
    let settings = Settings {
        kept: Properties::under(KEY, reader.kept),
        ..Settings::default()
    };
    Ok(Scene::new(reader.shapes, settings))
}

/// A shape, with the other members of its geometry.
type WithMembers = (Shape, Map<String, Value>);

struct Reader<'a> {
    text: &'a str,
    notices: &'a mut Notices,
    shapes: Vec<Shape>,
    kept: Map<String, Value>,
    /// The members on which the objects of a sequence differ.
    disputed: HashSet<String>,
    empty: Vec<Value>,
}

impl Reader<'_> {
    fn error(&self, position: usize, cause: impl Into<Cause>) -> ReadError {
        ReadError::at_line(line_at(self.text, position), cause)
    }

    /// Keeps a member of the whole, unless another object has given it another value.
    fn keep(&mut self, key: String, value: Value) {
        // A `bbox` is measured again.
        if self.disputed.contains(&key)
            || (key != "bbox" && self.kept.get(&key).is_some_and(|old| *old != value))
        {
            self.notices.lose(Loss::DisputedMember(key.clone()));
            self.kept.shift_remove(&key);
            self.disputed.insert(key);
        } else {
            self.kept.insert(key, value);
        }
    }

    fn take_type(&self, object: &mut Object) -> Result<String, ReadError> {
        match object.members.shift_remove("type") {
            Some(Value::String(name)) => Ok(name),
            _ => Err(self.error(object.position, "a GeoJSON object has no \"type\"")),
        }
    }

    fn any(&mut self, mut object: Object) -> Result<(), ReadError> {
        let name = self.take_type(&mut object)?;
        if name.eq_ignore_ascii_case("FeatureCollection") {
            let features = object.children.ok_or_else(|| {
                self.error(
                    object.position,
                    "a FeatureCollection has no \"features\" array",
                )
            })?;
            object
                .members
                .into_iter()
                .for_each(|(key, value)| self.keep(key, value));
            features
                .into_iter()
                .try_for_each(|feature| self.any(feature))
        } else if name.eq_ignore_ascii_case("Feature") {
            self.feature(object)
        } else {
            let shapes = self.geometry(&name, object)?;
            if shapes.is_empty() {
                self.notices.lose(Loss::EmptyGeometries);
            }
            self.add(shapes, Map::new(), Map::new());
            Ok(())
        }
    }

    fn feature(&mut self, mut feature: Object) -> Result<(), ReadError> {
        let mut members = std::mem::take(&mut feature.members);
        if members
            .shift_remove("geometry")
            .is_some_and(|geometry| !geometry.is_null())
            || feature.coordinates.is_some()
        {
            return Err(self.error(
                feature.position,
                "a feature's \"geometry\" must be an object or null",
            ));
        }
        let (mut shapes, mut written_back) = (Vec::new(), Value::Null);
        for mut geometry in feature.children.unwrap_or_default() {
            let name = self.take_type(&mut geometry)?;
            let is_collection = name.eq_ignore_ascii_case(simple::COLLECTION);
            written_back =
                json!({"type": name, if is_collection { "geometries" } else { "coordinates" }: []});
            shapes.extend(self.geometry(&name, geometry)?);
            if is_collection && !shapes.is_empty() {
                members.insert(COLLECTION_NUMBER.to_owned(), self.shapes.len().into());
            }
        }
        if shapes.is_empty() {
            let mut whole = Map::from_iter([("type".to_owned(), "Feature".into())]);
            whole.append(&mut members);
            whole.insert("geometry".to_owned(), written_back);
            self.empty.push(json!([self.shapes.len(), whole]));
            return Ok(());
        }
        let properties = match members.shift_remove("properties") {
            Some(Value::Object(properties)) => properties,
            None | Some(Value::Null) => Map::new(),
            // PHP writes an empty object so.
            Some(Value::Array(items)) if items.is_empty() => Map::new(),
            Some(_) => {
                return Err(self.error(
                    feature.position,
                    "a feature's \"properties\" must be an object or null",
                ));
            }
        };
        self.add(shapes, properties, members);
        Ok(())
    }

    fn add(
        &mut self,
        shapes: Vec<WithMembers>,
        properties: Map<String, Value>,
        members: Map<String, Value>,
    ) {
        let (name, properties) = (
            name_of(&properties, members.get("id")),
            Properties::from(properties),
        );
        for (shape, geometry_members) in shapes {
            let mut kept = members.clone();
            if !geometry_members.is_empty() {
                kept.insert(GEOMETRY_MEMBERS.to_owned(), geometry_members.into());
            }
            let kept = Properties::under(KEY, kept);
            self.shapes.push(Shape {
                name: name.clone(),
                properties: properties.clone(),
                kept,
                ..shape
            });
        }
    }

    fn geometry(&mut self, name: &str, object: Object) -> Result<Vec<WithMembers>, ReadError> {
        if name.eq_ignore_ascii_case(simple::COLLECTION) {
            if !object.members.is_empty() {
                self.notices.lose(Loss::CollectionMembers);
            }
            let mut shapes = Vec::new();
            for mut member in object.children.ok_or_else(|| {
                self.error(object.position, "a collection has no \"geometries\" array")
            })? {
                let name = self.take_type(&mut member)?;
                let found = self.geometry(&name, member)?;
                if found.is_empty() {
                    self.notices.lose(Loss::EmptyGeometries);
                }
                shapes.extend(found);
            }
            return Ok(shapes);
        }
        let fault = |cause: String| self.error(object.position, cause);
        let (kind, multi) = simple::type_named(name)
            .ok_or_else(|| fault(format!("`{name}` is not a GeoJSON type")))?;
        let coordinates = object
            .coordinates
            .ok_or_else(|| fault(format!("a {name} has no \"coordinates\" array")))?;
        let parts = parts(kind, multi, coordinates)
            .ok_or_else(|| fault(format!("the coordinates are not nested as a {name}'s are")))?;
        Ok(simple::shape(kind, multi, parts, self.notices)
            .map(|shape| (shape, object.members))
            .into_iter()
            .collect())
    }
}

fn parts(kind: Kind, multi: bool, coordinates: Nested) -> Option<Vec<Piece>> {
    fn positions(nested: Nested) -> Option<Vec<Point>> {
        match nested {
            Nested::Positions(points) => Some(points),
            Nested::Lists(lists) if lists.is_empty() => Some(Vec::new()),
            _ => None,
        }
    }
    fn each<T>(nested: Nested, item: impl Fn(Nested) -> Option<T>) -> Option<Vec<T>> {
        if let Nested::Lists(lists) = nested {
            lists.into_iter().map(item).collect()
        } else {
            None
        }
    }
    let part = |nested| {
        if kind == Kind::Polygon {
            each(nested, positions)
        } else {
            Some(vec![positions(nested)?])
        }
    };
    match (kind, multi, coordinates) {
        (Kind::Point, false, Nested::Position(at)) => Some(vec![vec![vec![at]]]),
        (Kind::Point, false, Nested::Positions(_)) => None,
        (Kind::Point, _, nested) | (_, false, nested) => Some(vec![part(nested)?]),
        (_, true, nested) => each(nested, part),
    }
}
