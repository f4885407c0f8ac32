//! Values that are written as plainer ones, and checked as they are read, so that a fault is
//! reported with its line.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::formats::shared::json::depth_of;
use crate::formats::shared::limits::{MAX_NESTING, TooDeep};
use crate::formats::shared::number::{self, NumberError};
use crate::geom::cancel::checkpoint;
use crate::geom::{Point, point};
use crate::raster::Color;
use crate::scene::Properties;

/// Why a value is refused. It reaches the caller through the RON parser, which adds the line.
#[derive(Debug, thiserror::Error)]
pub enum ValueError {
    /// A length is below zero.
    #[error("{0} is negative, which a width or a radius cannot be")]
    Negative(f64),
    /// Properties are malformed.
    #[error("the properties are not JSON: {0}")]
    NotJson(#[from] serde_json::Error),
    /// Properties are some other kind of JSON value.
    #[error("properties must be a JSON object")]
    NotAnObject,
    /// Properties are nested past the limit.
    #[error(transparent)]
    TooDeep(#[from] TooDeep),
    /// A number cannot be a coordinate.
    #[error(transparent)]
    Number(#[from] NumberError),
}

/// A number within the limit for a coordinate.
#[derive(Clone, Serialize, Deserialize, PartialEq)]
#[serde(try_from = "f64", into = "f64")]
pub struct Coordinate(pub f64);

impl TryFrom<f64> for Coordinate {
    type Error = NumberError;

    fn try_from(value: f64) -> Result<Coordinate, NumberError> {
        number::checked(value).map(Coordinate)
    }
}

impl From<Coordinate> for f64 {
    fn from(coordinate: Coordinate) -> f64 {
        coordinate.0
    }
}

/// A width or a radius.
#[derive(Clone, Serialize, Deserialize, PartialEq)]
#[serde(try_from = "f64", into = "f64")]
pub struct Length(pub f64);

impl TryFrom<f64> for Length {
    type Error = ValueError;

    fn try_from(value: f64) -> Result<Length, ValueError> {
        if value < 0.0 {
            return Err(ValueError::Negative(value));
        }
        Ok(Length(number::checked(value)?))
    }
}

impl From<Length> for f64 {
    fn from(length: Length) -> f64 {
        length.0
    }
}

/// A point, as `(x, y)`. The loops over points are serde's, so the checkpoints are here.
#[derive(Clone, Default, Serialize, Deserialize, PartialEq)]
#[serde(try_from = "(f64, f64)", into = "(f64, f64)")]
pub struct Pair(pub Point);

impl TryFrom<(f64, f64)> for Pair {
    type Error = NumberError;

    fn try_from((x, y): (f64, f64)) -> Result<Pair, NumberError> {
        checkpoint();
        Ok(Pair(point(number::checked(x)?, number::checked(y)?)))
    }
}

impl From<Pair> for (f64, f64) {
    fn from(Pair(p): Pair) -> (f64, f64) {
        checkpoint();
        (p.x, p.y)
    }
}

/// A colour, as a string of hex digits.
#[derive(PartialEq)]
pub struct Hex(pub Color);

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Hex, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map(Hex).map_err(D::Error::custom)
    }
}

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.to_string())
    }
}

/// Properties, as a string that holds a JSON object.
#[derive(Clone, Default, Serialize, Deserialize, PartialEq)]
#[serde(try_from = "String", into = "String")]
pub struct Json(pub Properties);

impl TryFrom<String> for Json {
    type Error = ValueError;

    fn try_from(text: String) -> Result<Json, ValueError> {
        match serde_json::from_str(&text)? {
            value if depth_of(&value) > MAX_NESTING => Err(TooDeep.into()),
            Value::Object(members) => Ok(Json(members.into())),
            _ => Err(ValueError::NotAnObject),
        }
    }
}

impl From<Json> for String {
    fn from(Json(properties): Json) -> String {
        Value::Object((*properties).clone()).to_string()
    }
}
