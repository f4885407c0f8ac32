//! JSON objects as GeoJSON needs them: coordinates are scanned straight into points, and every
//! other value is left to serde_json.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};

use crate::formats::error::ReadError;
use crate::formats::notices::{Loss, Notices};
use crate::formats::shared::limits::TooDeep;
use crate::formats::shared::scanner::Scanner;
use crate::geom::{Point, point};

#[derive(Default)]
pub(crate) struct Object {
    /// Where it begins in the text.
    pub position: usize,
    pub coordinates: Option<Nested>,
    /// What its `features`, `geometries` or `geometry` holds.
    pub children: Option<Vec<Object>>,
    pub members: Map<String, Value>,
}

pub(crate) enum Nested {
    Position(Point),
    Positions(Vec<Point>),
    Lists(Vec<Nested>),
}

pub(crate) fn object(
    scanner: &mut Scanner,
    depth: usize,
    notices: &mut Notices,
) -> Result<Object, ReadError> {
    scanner.check_depth(depth)?;
    scanner.expect(b'{')?;
    let mut found = Object {
        position: scanner.position,
        ..Object::default()
    };
    if scanner.take(b'}') {
        return Ok(found);
    }
    scanner.until(b'}', |scanner| {
        let key = key(scanner)?;
        let is_repeated = match (key.as_str(), scanner.peek()) {
            ("coordinates", Some(b'[')) => found
                .coordinates
                .replace(nested(scanner, depth + 1, notices)?)
                .is_some(),
            ("geometry", Some(b'{')) => found
                .children
                .replace(vec![object(scanner, depth + 1, notices)?])
                .is_some(),
            ("features" | "geometries", Some(b'[')) => found
                .children
                .replace(objects(scanner, depth + 1, notices)?)
                .is_some(),
            _ => {
                let member = value(scanner)?;
                scanner.check_depth(depth + depth_of(&member))?;
                found.members.insert(key, member);
                return Ok(());
            }
        };
        if is_repeated {
            Err(scanner.error(format!(
                "`{key}` comes where the object has its geometry already"
            )))
        } else {
            Ok(())
        }
    })?;
    Ok(found)
}

pub(crate) fn objects(
    scanner: &mut Scanner,
    depth: usize,
    notices: &mut Notices,
) -> Result<Vec<Object>, ReadError> {
    scanner.expect(b'[')?;
    let mut found = Vec::new();
    if !scanner.take(b']') {
        scanner.until(b']', |scanner| {
            object(scanner, depth + 1, notices).map(|object| found.push(object))
        })?;
    }
    Ok(found)
}

fn value<'a, T: Deserialize<'a>>(scanner: &mut Scanner<'a>) -> Result<T, ReadError> {
    let mut values = serde_json::Deserializer::from_str(scanner.rest()).into_iter();
    match values.next() {
        Some(Ok(value)) => {
            scanner.position += values.byte_offset();
            Ok(value)
        }
        Some(Err(error)) if error.is_eof() => Err(ReadError::at_line(
            scanner.text.lines().count(),
            "the text is cut short",
        )),
        Some(Err(error)) => {
            let cause = error.to_string();
            let cause = cause.split(" at line ").next().unwrap_or_default();
            let mut failure = scanner.error(if cause.contains("recursion") {
                TooDeep.to_string()
            } else {
                cause.to_owned()
            });
            failure.line = failure
                .line
                .map(|line| line + error.line().saturating_sub(1));
            Err(failure)
        }
        None => Err(scanner.unexpected("a value")),
    }
}

pub(crate) fn depth_of(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth_of).max().unwrap_or(0),
        Value::Object(members) => 1 + members.values().map(depth_of).max().unwrap_or(0),
        _ => 0,
    }
}

fn nested(scanner: &mut Scanner, depth: usize, notices: &mut Notices) -> Result<Nested, ReadError> {
    scanner.check_depth(depth)?;
    scanner.expect(b'[')?;
    if scanner.take(b']') {
        return Ok(Nested::Lists(Vec::new()));
    } else if scanner.peek() != Some(b'[') {
        return rest_of_position(scanner, notices).map(Nested::Position);
    }
    let start = scanner.position;
    let holds_positions = scanner.take(b'[') && !matches!(scanner.peek(), Some(b'[' | b']'));
    scanner.position = start;
    if holds_positions {
        let mut points = Vec::new();
        scanner.until(b']', |scanner| {
            scanner.expect(b'[')?;
            rest_of_position(scanner, notices).map(|p| points.push(p))
        })?;
        return Ok(Nested::Positions(points));
    }
    let mut lists = Vec::new();
    scanner.until(b']', |scanner| {
        nested(scanner, depth + 1, notices).map(|list| lists.push(list))
    })?;
    Ok(Nested::Lists(lists))
}

#[inline(always)]
fn rest_of_position(scanner: &mut Scanner, notices: &mut Notices) -> Result<Point, ReadError> {
    let x = scanner.coordinate()?;
    scanner.expect(b',')?;
    let y = scanner.coordinate()?;
    while scanner.take(b',') {
        if scanner.peek() == Some(b'n') {
            value::<()>(scanner)?
        } else {
            scanner.number().map(drop)?
        }
        notices.lose(Loss::ZAndM);
    }
    scanner.expect(b']')?;
    Ok(point(x, y))
}

/// A name from properties: the first whose key is `name` in any case.
pub(crate) fn name_key(properties: &Map<String, Value>) -> Option<&String> {
    let mut named = properties
        .iter()
        .filter(|(key, value)| key.eq_ignore_ascii_case("name") && text_of(value).is_some());
    named
        .clone()
        .find(|(key, _)| *key == "name")
        .or_else(|| named.next())
        .map(|(key, _)| key)
}

/// A string or a number, as text that is not empty.
pub(crate) fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.is_empty() => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// The `name` property in any case, else the id.
pub(crate) fn name_of(properties: &Map<String, Value>, id: Option<&Value>) -> String {
    name_key(properties)
        .map(|key| &properties[key])
        .or(id)
        .and_then(text_of)
        .unwrap_or_default()
}

/// Whether the text begins with a sound object that has this key, and no member that holds
/// geometry. It builds no value, and stops where GeoJSON's geometry begins.
pub(crate) fn has_key_and_no_geometry(text: &str, wanted: &str) -> bool {
    let mut scanner = Scanner::new(text);
    if !scanner.take(b'{') {
        return false;
    }

    let mut is_found = false;
    loop {
        let Ok(key) = key(&mut scanner) else {
            return false;
        };
        let holds_geometry = matches!(
            (key.as_str(), scanner.peek()),
            ("coordinates" | "features" | "geometries", Some(b'[')) | ("geometry", Some(b'{'))
        );
        if holds_geometry || value::<IgnoredAny>(&mut scanner).is_err() {
            return false;
        }

        is_found |= key == wanted;
        if !scanner.take(b',') {
            return is_found && scanner.take(b'}');
        }
    }
}

/// Takes a key and its colon.
fn key(scanner: &mut Scanner) -> Result<String, ReadError> {
    if scanner.peek() != Some(b'"') {
        return Err(scanner.unexpected("a key in double quotes"));
    }
    let key = value(scanner)?;
    scanner.expect(b':')?;
    Ok(key)
}
