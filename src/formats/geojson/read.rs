//! Reading GeoJSON: one object, a sequence of them, or an array of features.

use std::collections::HashSet;

use serde_json::{Map, Value, json};

use super::error::GeoJsonError;
use super::passthrough::{COLLECTION_NUMBER, EMPTY_FEATURES, GEOMETRY_MEMBERS, KEY};
use crate::formats::error::ReadError;
use crate::formats::labelme::{self, LabelmeError};
use crate::formats::notices::{Loss, Note, Notices};
use crate::formats::shared::framing::scan_past_comments;
use crate::formats::shared::input::Context;
use crate::formats::shared::json::{self, Coordinates, Object, name_of};
use crate::formats::shared::scanner::line_at;
use crate::formats::shared::simple::{COLLECTION, GeometryType};
use crate::geom::cancel::checkpoint;
use crate::geom::{Piece, Point};
use crate::scene::{Kind, Properties, Scene, Settings, Shape};

/// Reads every object in the text.
pub fn read(text: &str, _: &Context, notices: &mut Notices) -> Result<Scene, ReadError> {
    let mut scanner = scan_past_comments(text);
    let mut reader = Reader {
        text,
        notices,
        shapes: Vec::new(),
        passthrough: Map::new(),
        disputed: HashSet::new(),
        empty_features: Vec::new(),
    };

    let mut is_first = true;
    while let Some(next) = scanner.peek() {
        let is_array = next == b'[';
        let objects = if is_array {
            json::objects(&mut scanner, 1, reader.notices)?
        } else {
            vec![json::object(&mut scanner, 1, reader.notices)?]
        };

        for mut object in objects {
            let is_one_of_several = is_array || !is_first;
            if labelme::is_document(&object) && (is_one_of_several || scanner.peek().is_some()) {
                return Err(scanner.error(LabelmeError::NotAlone));
            }
            if let Some(crs) = object.members.shift_remove("crs") {
                reader.pass_through("crs".to_owned(), crs);
            }
            reader.object(object)?;
        }
        scanner.take(b',');
        is_first = false;
    }
    Ok(reader.into_scene())
}

/// A geometry that has been read, and has no name or properties yet.
struct BareShape {
    shape: Shape,
    /// The geometry's members besides its type and coordinates.
    members: Map<String, Value>,
}

struct Reader<'a> {
    text: &'a str,
    notices: &'a mut Notices,
    shapes: Vec<Shape>,
    /// The members that belong to the whole.
    passthrough: Map<String, Value>,
    /// The members on which the objects of a sequence differ.
    disputed: HashSet<String>,
    /// Each as the number of shapes before it, and the feature itself.
    empty_features: Vec<Value>,
}

impl Reader<'_> {
    fn error(&self, position: usize, cause: GeoJsonError) -> ReadError {
        ReadError::at_line(line_at(self.text, position), cause)
    }

    fn into_scene(mut self) -> Scene {
        if !self.empty_features.is_empty() {
            let features = self.empty_features.into();
            self.passthrough.insert(EMPTY_FEATURES.to_owned(), features);
            self.notices.note(Note::EmptyFeatures);
        }

        let settings = Settings {
            passthrough: Properties::under(KEY, self.passthrough),
            ..Settings::default()
        };
        Scene::new(self.shapes, settings)
    }

    /// Sets aside a member of the whole, unless another object has given it another value.
    fn pass_through(&mut self, key: String, value: Value) {
        // A `bbox` is measured again, so its values need not agree.
        let differs = key != "bbox" && self.passthrough.get(&key).is_some_and(|old| *old != value);
        if differs || self.disputed.contains(&key) {
            self.notices.lose(Loss::DisputedMember(key.clone()));
            self.passthrough.shift_remove(&key);
            self.disputed.insert(key);
        } else {
            self.passthrough.insert(key, value);
        }
    }

    fn take_type(&self, object: &mut Object) -> Result<String, ReadError> {
        match object.members.shift_remove("type") {
            Some(Value::String(name)) => Ok(name),
            _ => Err(self.error(object.position, GeoJsonError::NoType)),
        }
    }

    /// Reads an object of any type.
    fn object(&mut self, mut object: Object) -> Result<(), ReadError> {
        checkpoint();
        let type_name = self.take_type(&mut object)?;
        if type_name.eq_ignore_ascii_case("FeatureCollection") {
            return self.feature_collection(object);
        }
        if type_name.eq_ignore_ascii_case("Feature") {
            return self.feature(object);
        }

        let shapes = self.geometry(&type_name, object)?;
        if shapes.is_empty() {
            self.notices.lose(Loss::EmptyGeometries);
        }
        self.add(shapes, Map::new(), &Map::new());
        Ok(())
    }

    fn feature_collection(&mut self, collection: Object) -> Result<(), ReadError> {
        let Some(features) = collection.children else {
            return Err(self.error(collection.position, GeoJsonError::NoFeatures));
        };

        for (key, value) in collection.members {
            self.pass_through(key, value);
        }
        for feature in features {
            self.object(feature)?;
        }
        Ok(())
    }

    fn feature(&mut self, feature: Object) -> Result<(), ReadError> {
        let mut members = feature.members;
        // A geometry that is an object is among the children, and not among the members.
        let stray = members.shift_remove("geometry").unwrap_or_default();
        if !stray.is_null() || feature.coordinates.is_some() {
            return Err(self.error(feature.position, GeoJsonError::GeometryNotAnObject));
        }

        let mut shapes = Vec::new();
        let mut last_type = None;
        for mut geometry in feature.children.unwrap_or_default() {
            let type_name = self.take_type(&mut geometry)?;
            shapes.extend(self.geometry(&type_name, geometry)?);
            if type_name.eq_ignore_ascii_case(COLLECTION) && !shapes.is_empty() {
                members.insert(COLLECTION_NUMBER.to_owned(), self.shapes.len().into());
            }
            last_type = Some(type_name);
        }
        if shapes.is_empty() {
            self.add_empty_feature(members, last_type);
            return Ok(());
        }

        let properties = match members.shift_remove("properties") {
            Some(Value::Object(properties)) => properties,
            None | Some(Value::Null) => Map::new(),
            // PHP writes an empty object so.
            Some(Value::Array(items)) if items.is_empty() => Map::new(),
            Some(_) => {
                return Err(self.error(feature.position, GeoJsonError::PropertiesNotAnObject));
            }
        };
        self.add(shapes, properties, &members);
        Ok(())
    }

    /// Sets aside a feature whose geometry is null, or is an empty one of this type.
    fn add_empty_feature(&mut self, mut members: Map<String, Value>, type_name: Option<String>) {
        let geometry = match type_name {
            None => Value::Null,
            Some(name) if name.eq_ignore_ascii_case(COLLECTION) => {
                json!({"type": name, "geometries": []})
            }
            Some(name) => json!({"type": name, "coordinates": []}),
        };

        let mut feature = Map::new();
        feature.insert("type".to_owned(), "Feature".into());
        feature.append(&mut members);
        feature.insert("geometry".to_owned(), geometry);
        self.empty_features
            .push(json!([self.shapes.len(), feature]));
    }

    /// Adds the shapes of one feature, which has these properties and these other members.
    fn add(
        &mut self,
        shapes: Vec<BareShape>,
        properties: Map<String, Value>,
        members: &Map<String, Value>,
    ) {
        let name = name_of(&properties, members.get("id"));
        let properties = Properties::from(properties);

        for bare in shapes {
            let mut passthrough = members.clone();
            if !bare.members.is_empty() {
                passthrough.insert(GEOMETRY_MEMBERS.to_owned(), bare.members.into());
            }
            self.shapes.push(Shape {
                name: name.clone(),
                properties: properties.clone(),
                passthrough: Properties::under(KEY, passthrough),
                ..bare.shape
            });
        }
    }

    fn geometry(&mut self, type_name: &str, object: Object) -> Result<Vec<BareShape>, ReadError> {
        if type_name.eq_ignore_ascii_case(COLLECTION) {
            return self.geometry_collection(object);
        }

        let refuse = |cause: fn(String) -> GeoJsonError| {
            Err(self.error(object.position, cause(type_name.to_owned())))
        };
        let Some(geometry_type) = GeometryType::of_name(type_name) else {
            return refuse(GeoJsonError::UnknownType);
        };
        let Some(coordinates) = object.coordinates else {
            return refuse(GeoJsonError::NoCoordinates);
        };
        let Some(parts) = parts(geometry_type, coordinates) else {
            return refuse(GeoJsonError::WrongNesting);
        };

        let members = object.members;
        match geometry_type.shape(parts, self.notices) {
            Some(shape) => Ok(vec![BareShape { shape, members }]),
            None => Ok(Vec::new()),
        }
    }

    fn geometry_collection(&mut self, collection: Object) -> Result<Vec<BareShape>, ReadError> {
        if !collection.members.is_empty() {
            self.notices.lose(Loss::CollectionMembers);
        }
        let Some(geometries) = collection.children else {
            return Err(self.error(collection.position, GeoJsonError::NoGeometries));
        };

        let mut shapes = Vec::new();
        for mut geometry in geometries {
            checkpoint();
            let type_name = self.take_type(&mut geometry)?;
            let found = self.geometry(&type_name, geometry)?;
            if found.is_empty() {
                self.notices.lose(Loss::EmptyGeometries);
            }
            shapes.extend(found);
        }
        Ok(shapes)
    }
}

/// A geometry's parts. None if the coordinates are not nested as its type has them.
fn parts(geometry_type: GeometryType, coordinates: Coordinates) -> Option<Vec<Piece>> {
    let GeometryType { kind, is_multi, .. } = geometry_type;
    let part = |coordinates| match kind {
        Kind::Polygon => each(coordinates, positions),
        _ => Some(vec![positions(coordinates)?]),
    };

    if kind == Kind::Point && !is_multi {
        match coordinates {
            Coordinates::Position(only) => Some(vec![vec![vec![only]]]),
            Coordinates::Lists(lists) if lists.is_empty() => Some(Vec::new()),
            _ => None,
        }
    } else if kind == Kind::Point || !is_multi {
        Some(vec![part(coordinates)?])
    } else {
        each(coordinates, part)
    }
}

fn positions(coordinates: Coordinates) -> Option<Vec<Point>> {
    match coordinates {
        Coordinates::Positions(points) => Some(points),
        Coordinates::Lists(lists) if lists.is_empty() => Some(Vec::new()),
        _ => None,
    }
}

fn each<T>(coordinates: Coordinates, item: impl Fn(Coordinates) -> Option<T>) -> Option<Vec<T>> {
    match coordinates {
        Coordinates::Lists(lists) => lists.into_iter().map(item).collect(),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crate::formats::Format;
    use crate::formats::testing::{
        assert_refused, assert_told, assert_triangles, deeply_nested, load,
    };
    use crate::testing::{scene, written};

    #[test]
    fn members_may_come_in_any_order_and_the_type_in_any_case() {
        assert_triangles(&[
            r#"{"coordinates": [[[0,0],[40,0],[40,10.5,3],[0,0]]], "type": "polygon"}"#,
        ]);
    }

    #[test]
    fn what_psql_prints_is_read() {
        let polygon = r#"{"type":"Polygon","coordinates":[[[0,0],[40,0],[40,10.5],[0,0]]]}"#;
        assert_triangles(&[&format!(" st_asgeojson\n------\n {polygon}\n(1 row)\n")]);
    }

    #[test]
    fn a_member_called_shapes_does_not_make_it_labelme() {
        let text = r#"{"shapes": [], "type": "Point", "coordinates": [1, 2]}"#;
        assert_eq!(load(text).format, Format::GeoJson);
    }

    #[test]
    fn a_member_on_which_the_objects_differ_is_dropped_and_told() {
        let point = |crs| format!(r#"{{"type":"Point","crs":"{crs}","coordinates":[1,2]}}"#);
        let text = ["a", "b", "a"].map(point).join("\n");
        assert_told(&text, "differ in their `crs`");
        assert!(!written(&scene(&text), Format::GeoJson).contains("crs"));
    }

    #[test]
    fn coordinates_at_the_wrong_depth_are_refused() {
        assert_refused(
            "{\"type\":\"Polygon\",\n\"coordinates\":[[0,0],[1,1]]}",
            "not nested",
        );
    }

    #[test]
    fn a_fault_within_the_properties_is_refused_with_its_line() {
        assert_refused(
            "{\"type\":\"Feature\",\n\"properties\":{\n\"a\":tru}}",
            "line 3",
        );
    }

    #[test]
    fn deep_nesting_is_refused() {
        let deep = deeply_nested("[", "]");
        let text = format!(r#"{{"type":"Feature","properties":{{"a":{deep}}}}}"#);
        assert_refused(&text, "limit of 64");
    }
}
