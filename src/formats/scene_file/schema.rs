//! The structs that a scene file is made of. They are kept apart from the live model, so that
//! changing that never changes the file format by accident.
//!
//! An unknown field is refused. A field that has its default may be left out, and is not written.

use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

use super::values::{Coordinate, Hex, Json, Length, Pair};
use crate::formats::shared::limits::MAX_NESTING;
use crate::geom::FillRule;
use crate::geom::construct::stroke::{Cap, Join};
use crate::raster::circle::CircleMethod;
use crate::raster::flood::Connectivity;
use crate::scene::{Anchor, Antialias, ClipMethod, PatternKind, YAxis};

/// The dialect of RON that the files are in.
pub fn ron_options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MAX_NESTING)
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The whole file.
#[derive(Serialize, Deserialize, PartialEq)]
#[serde(rename = "Scene", deny_unknown_fields)]
pub struct SceneFile {
    /// Always the first field.
    pub version: u32,
    /// Which way y grows.
    #[serde(default, skip_serializing_if = "is_default")]
    pub y_axis: YAxis,
    /// The image behind the shapes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub backdrop: Option<BackdropFile>,
    /// How the scene is turned into pixels.
    #[serde(default, skip_serializing_if = "is_default")]
    pub raster: Option<RasterFile>,
    /// The clip window.
    #[serde(default, skip_serializing_if = "is_default")]
    pub window: Option<WindowFile>,
    /// The bucket fills.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seeds: Vec<SeedFile>,
    /// What another format's reader set aside for its writer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kept: Json,
    /// From back to front.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shapes: Vec<ShapeFile>,
}

/// One shape.
#[derive(Serialize, Deserialize, PartialEq)]
#[serde(rename = "Shape", deny_unknown_fields)]
pub struct ShapeFile {
    /// May be empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// What its rings enclose.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rule: FillRule,
    /// The colour of an area, a line or a point.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fill: Option<Hex>,
    /// The image that it is filled with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pattern: Option<PatternFile>,
    /// The colour of an area's edge.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outline: Option<Hex>,
    /// Of its stroke. Zero is the same as none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub width: Option<Length>,
    /// How its stroke turns.
    #[serde(default, skip_serializing_if = "is_default")]
    pub join: Join,
    /// How its stroke ends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cap: Cap,
    /// Whether it is left out of drawings and answers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// Whether it is kept from being edited.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// The keys and values that it came with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Json,
    /// What another format's reader set aside for its writer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kept: Json,
    /// Last, since it may be long.
    pub geometry: GeometryFile,
}

/// A fill that is an image.
#[derive(Serialize, Deserialize, PartialEq)]
#[serde(rename = "Pattern", deny_unknown_fields)]
pub struct PatternFile {
    /// The tile.
    pub image: ImageFile,
    /// How the tile's pixels are used.
    pub kind: PatternKind,
    /// What the tiles are laid from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub anchor: Anchor,
}

/// The image behind the shapes.
#[derive(Serialize, Deserialize, PartialEq)]
#[serde(rename = "Backdrop", deny_unknown_fields)]
pub struct BackdropFile {
    /// Where its pixels are.
    pub image: ImageFile,
    /// Its width and height, for as long as it is not loaded.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: (u32, u32),
    /// Where its corner is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Pair,
    /// From 0 to 1, and 1 by default.
    #[serde(default, skip_serializing_if = "is_default")]
    pub opacity: Option<f32>,
}

/// A bucket fill.
#[derive(Serialize, Deserialize, PartialEq)]
#[serde(rename = "Seed", deny_unknown_fields)]
pub struct SeedFile {
    /// Where it starts.
    pub at: Pair,
    /// Its colour.
    pub fill: Hex,
    /// The image that it fills with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pattern: Option<PatternFile>,
    /// Which pixels are neighbours.
    #[serde(default, skip_serializing_if = "is_default")]
    pub connectivity: Connectivity,
    /// The colour of the boundary that stops it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub until: Option<Hex>,
}

/// How the scene is turned into pixels.
#[derive(Serialize, Deserialize, PartialEq)]
#[serde(rename = "Raster", deny_unknown_fields)]
pub struct RasterFile {
    /// Width and height, in pixels.
    pub size: (u32, u32),
    /// Two opposite corners of what is shown.
    #[serde(default, skip_serializing_if = "is_default")]
    pub view: Option<(Pair, Pair)>,
    /// Whether the panel stays on the view while the canvas moves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// How edges are smoothed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub antialias: Option<Antialias>,
    /// How finely a pixel is sampled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub samples: Option<u8>,
    /// The colour behind everything.
    #[serde(default, skip_serializing_if = "is_default")]
    pub background: Option<Hex>,
    /// How circles are drawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub circles: CircleMethod,
    /// How the clip window is applied.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clipping: Option<ClipMethod>,
}

/// A shape's geometry. Rings have no closing vertex.
#[derive(Serialize, Deserialize, PartialEq)]
#[serde(rename = "Geometry", deny_unknown_fields)]
pub enum GeometryFile {
    /// A shell and its holes.
    Polygon(Vec<Vec<Pair>>),
    /// Several of those.
    MultiPolygon(Vec<Vec<Vec<Pair>>>),
    /// Vertices.
    Line(Vec<Pair>),
    /// Several lines.
    MultiLine(Vec<Vec<Pair>>),
    /// x and y.
    Point(Coordinate, Coordinate),
    /// Several points.
    MultiPoint(Vec<Pair>),
    /// A true circle.
    Circle { centre: Pair, radius: Length },
}

/// The clip window.
#[derive(Serialize, Deserialize, PartialEq)]
#[serde(rename = "Window", deny_unknown_fields)]
pub enum WindowFile {
    /// Two opposite corners.
    Rect(Pair, Pair),
    /// Parts that are each a shell and its holes.
    Polygon {
        #[serde(default, skip_serializing_if = "is_default")]
        rule: FillRule,
        parts: Vec<Vec<Vec<Pair>>>,
    },
}

/// Where an image's pixels are.
#[derive(Serialize, Deserialize, PartialEq)]
#[serde(rename = "Image")]
pub enum ImageFile {
    /// A path, from the scene file's folder.
    File(String),
    /// The name of a built-in pattern.
    BuiltIn(String),
    /// The encoded image, in base64.
    Embedded(String),
}
