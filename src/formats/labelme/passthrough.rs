//! The keys that a scene has no place for, which the reader sets aside for the writer.

use serde_json::Value;

use crate::formats::shared::feature::Feature;
use crate::scene::Scene;

/// The key that they are stored under, in the scene and in each shape.
pub const KEY: &str = "labelme";

/// The keys, as something that other formats leave out.
pub const PASSTHROUGH: Feature = Feature::Passthrough {
    key: KEY,
    title: "labelme's other keys",
};

/// The entries whose `shape_type` is not known, each with its index among the file's shapes. They
/// are set aside as pairs, under `shapes`.
pub fn unknown_shapes(scene: &Scene) -> impl Iterator<Item = (usize, &Value)> {
    let file = scene.settings.passthrough.object(KEY);
    let pairs = file.and_then(|file| file.get("shapes")?.as_array());
    let pairs = pairs.into_iter().flatten();
    pairs.filter_map(|pair| Some((pair[0].as_u64()? as usize, pair.get(1)?)))
}
