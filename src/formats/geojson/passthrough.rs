//! The members that a scene has no place for, which the reader sets aside for the writer.

use serde_json::{Map, Value};

use crate::formats::shared::feature::Feature;

/// The key that the members are stored under, in the scene and in each shape.
pub const KEY: &str = "geojson";

/// Among a scene's members: the features without geometry, each with its position.
pub const EMPTY_FEATURES: &str = "features";

/// Among a shape's members: the other members of its geometry.
pub const GEOMETRY_MEMBERS: &str = "geometry";

/// Among a shape's members: a number that the shapes of one feature's collection share.
pub const COLLECTION_NUMBER: &str = "geometries";

/// The members, as something that other formats leave out.
pub const PASSTHROUGH: Feature = Feature::Passthrough {
    key: KEY,
    title: "GeoJSON's ids and other members",
};

/// Drops the features without geometry from a scene's passthrough.
pub fn forget_empty_features(passthrough: &mut Map<String, Value>) {
    if let Some(Value::Object(members)) = passthrough.get_mut(KEY) {
        members.shift_remove(EMPTY_FEATURES);
    }
}
