//! The structs that a scene file is made of. They are kept apart from the live model, so that
//! changing that never changes the file format by accident.

use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use crate::formats::shared::json;
use crate::formats::shared::limits::{MAX_NESTING, TooDeep};
use crate::formats::shared::number;
use crate::formats::shared::paths;

use crate::geom::stroke::{Cap, Join};
use crate::geom::{Chain, Circle, FillRule, Outline, Point, Rect, point};
use crate::raster::circle::CircleMethod;
use crate::raster::flood::Connectivity;
use crate::raster::{Color, MAX_PIXELS};
use crate::scene::{
    Anchor, Antialias, Backdrop, ClipMethod, ClipWindow, Geometry, Paint, Pattern, PatternKind,
    Picture, Properties, Raster, Scene, Seed, Settings, Shape, Source, Style, YAxis,
};

pub(crate) const VERSION: u32 = 1;

/// Defines a struct that refuses unknown fields. A field after `;` may be left out, and is left
/// out when it has its default.
macro_rules! file_struct {
    ($name:ident as $written:literal { $($needed:ident: $needed_type:ty),*; $($field:ident: $type:ty),* $(; $last:ident: $last_type:ty)? }) => {
        #[derive(Serialize, Deserialize, PartialEq)]
        #[serde(rename = $written, deny_unknown_fields)]
        pub(crate) struct $name {
            $($needed: $needed_type,)*
            $(#[serde(default, skip_serializing_if = "is_default")] $field: $type,)*
            $($last: $last_type,)?
        }
    };
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

file_struct!(SceneFile as "Scene" {
    version: u32;
    y_axis: YAxis, backdrop: Option<BackdropFile>, raster: Option<RasterFile>, window: Option<WindowFile>,
    seeds: Vec<SeedFile>, kept: Json, shapes: Vec<ShapeFile>
});
file_struct!(ShapeFile as "Shape" {
    ;
    name: String, rule: FillRule, fill: Option<Hex>, pattern: Option<PatternFile>, outline: Option<Hex>, width: Option<Length>,
    join: Join, cap: Cap, hidden: bool, locked: bool, properties: Json, kept: Json;
    geometry: GeometryFile
});
file_struct!(PatternFile as "Pattern" { image: ImageFile, kind: PatternKind; anchor: Anchor });
file_struct!(BackdropFile as "Backdrop" { image: ImageFile; size: (u32, u32), origin: Pair, opacity: Option<f32> });
file_struct!(SeedFile as "Seed" { at: Pair, fill: Hex; pattern: Option<PatternFile>, connectivity: Connectivity, until: Option<Hex> });
file_struct!(RasterFile as "Raster" {
    size: (u32, u32);
    view: Option<(Pair, Pair)>, locked: bool, antialias: Option<Antialias>, samples: Option<u8>, background: Option<Hex>,
    circles: CircleMethod, clipping: Option<ClipMethod>
});

#[derive(Serialize, Deserialize, PartialEq)]
#[serde(rename = "Geometry", deny_unknown_fields)]
enum GeometryFile {
    Polygon(Vec<Vec<Pair>>),
    MultiPolygon(Vec<Vec<Vec<Pair>>>),
    Line(Vec<Pair>),
    MultiLine(Vec<Vec<Pair>>),
    Point(Coordinate, Coordinate),
    MultiPoint(Vec<Pair>),
    Circle { centre: Pair, radius: Length },
}

#[derive(Serialize, Deserialize, PartialEq)]
#[serde(rename = "Window", deny_unknown_fields)]
enum WindowFile {
    Rect(Pair, Pair),
    Polygon {
        #[serde(default, skip_serializing_if = "is_default")]
        rule: FillRule,
        parts: Vec<Vec<Vec<Pair>>>,
    },
}

#[derive(Serialize, Deserialize, PartialEq)]
#[serde(rename = "Image")]
enum ImageFile {
    File(String),
    BuiltIn(String),
    /// Base64.
    Embedded(String),
}

/// Defines a value that is written as a plainer one and checked as it is read, so that a fault
/// is reported with its line.
macro_rules! checked_value {
    ($(#[$more:meta])? $name:ident($type:ty) as $plain:ty, $plain_name:literal, read $read:expr, write $write:expr) => {
        #[derive(Clone, Serialize, Deserialize, PartialEq)]
        $(#[$more])?
        #[serde(try_from = $plain_name, into = $plain_name)]
        struct $name($type);

        impl TryFrom<$plain> for $name {
            type Error = String;

            fn try_from(plain: $plain) -> Result<$name, String> {
                $read(plain).map($name)
            }
        }

        impl From<$name> for $plain {
            fn from(value: $name) -> $plain {
                $write(value.0)
            }
        }
    };
}

checked_value!(Coordinate(f64) as f64, "f64", read |value| number::checked(value).map_err(String::from), write std::convert::identity);
checked_value!(Length(f64) as f64, "f64", read read_length, write std::convert::identity);
checked_value!(#[derive(Default)] Pair(Point) as (f64, f64), "(f64, f64)", read read_pair, write |p: Point| (p.x, p.y));
checked_value!(Hex(Color) as String, "String", read |text: String| text.parse(), write |color: Color| color.to_string());
checked_value!(#[derive(Default)] Json(Properties) as String, "String", read read_json, write |members: Properties| serde_json::Value::from((*members).clone()).to_string());

fn read_length(value: f64) -> Result<f64, String> {
    if value < 0.0 {
        Err(format!(
            "{value} is negative, which a width or a radius cannot be"
        ))
    } else {
        Ok(number::checked(value)?)
    }
}

fn read_pair((x, y): (f64, f64)) -> Result<Point, String> {
    Ok(point(number::checked(x)?, number::checked(y)?))
}

fn read_json(text: String) -> Result<Properties, String> {
    match serde_json::from_str(&text) {
        Ok(value) if json::depth_of(&value) > MAX_NESTING => Err(TooDeep.to_string()),
        Ok(serde_json::Value::Object(members)) => Ok(members.into()),
        Ok(_) => Err("properties must be a JSON object".to_owned()),
        Err(error) => Err(format!("the properties are not JSON: {error}")),
    }
}

fn unless<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}

fn pairs(chain: &Chain) -> Vec<Pair> {
    chain.vertices().iter().map(|&p| Pair(p)).collect()
}

fn points(pairs: Vec<Pair>) -> Vec<Point> {
    pairs.into_iter().map(|pair| pair.0).collect()
}

fn parts_of(outline: &Outline) -> Vec<Vec<Vec<Pair>>> {
    outline
        .parts()
        .map(|part| part.iter().map(pairs).collect())
        .collect()
}

fn outline_of(parts: Vec<Vec<Vec<Pair>>>) -> Outline {
    Outline::from_pieces(
        parts
            .into_iter()
            .map(|rings| rings.into_iter().map(points).collect()),
    )
}

impl SceneFile {
    pub fn of(scene: &Scene, path: Option<&Path>) -> SceneFile {
        let settings = &scene.settings;
        let seed = |seed: &Seed| SeedFile {
            at: Pair(seed.at),
            fill: Hex(seed.paint.color),
            pattern: PatternFile::of(&seed.paint, path),
            connectivity: seed.connectivity,
            until: seed.until.map(Hex),
        };
        SceneFile {
            version: VERSION,
            y_axis: settings.y_axis,
            backdrop: settings.backdrop.as_ref().map(|backdrop| BackdropFile {
                image: ImageFile::of(&backdrop.picture, path),
                size: backdrop.size,
                origin: Pair(backdrop.origin),
                opacity: unless(backdrop.opacity, 1.0),
            }),
            raster: settings.raster.map(RasterFile::of),
            window: settings.window.as_ref().map(|window| match window {
                ClipWindow::Rect(rect) => WindowFile::Rect(Pair(rect.min), Pair(rect.max)),
                ClipWindow::Polygon(outline, rule) => WindowFile::Polygon {
                    rule: *rule,
                    parts: parts_of(outline),
                },
            }),
            seeds: settings.seeds.iter().map(seed).collect(),
            kept: Json(settings.kept.clone()),
            shapes: scene
                .shapes()
                .iter()
                .map(|shape| ShapeFile::of(shape, path))
                .collect(),
        }
    }

    pub fn into_scene(self, path: Option<&Path>) -> Result<Scene, String> {
        let backdrop = |file: BackdropFile| match file.opacity.unwrap_or(1.0) {
            opacity @ 0.0..=1.0 => Ok(Backdrop {
                picture: file.image.into_picture(path)?,
                size: file.size,
                origin: file.origin.0,
                opacity,
            }),
            opacity => Err(format!(
                "the backdrop's opacity is {opacity}, not from 0 to 1"
            )),
        };
        let seed = |file: SeedFile| {
            let paint = PatternFile::paint(file.pattern, file.fill.0, path)?;
            Ok(Seed {
                at: file.at.0,
                paint,
                connectivity: file.connectivity,
                until: file.until.map(|color| color.0),
            })
        };
        let window = self.window.map(|window| match window {
            WindowFile::Rect(a, b) => ClipWindow::Rect(Rect::new(a.0, b.0)),
            WindowFile::Polygon { rule, parts } => {
                ClipWindow::Polygon(Arc::new(outline_of(parts)), rule)
            }
        });
        if window
            .as_ref()
            .is_some_and(|window| window.bounds().is_empty())
        {
            return Err("the clip window has no vertices".to_owned());
        }
        let settings = Settings {
            y_axis: self.y_axis,
            backdrop: self.backdrop.map(backdrop).transpose()?,
            raster: self.raster.map(RasterFile::into_raster).transpose()?,
            window,
            seeds: self
                .seeds
                .into_iter()
                .map(seed)
                .collect::<Result<_, String>>()?,
            kept: self.kept.0,
        };
        let shape = |(file, position): (ShapeFile, usize)| {
            file.into_shape(path)
                .map_err(|cause| format!("shape {position}: {cause}"))
        };
        Ok(Scene::new(
            self.shapes
                .into_iter()
                .zip(1..)
                .map(shape)
                .collect::<Result<Vec<_>, _>>()?,
            settings,
        ))
    }
}

impl ShapeFile {
    fn of(shape: &Shape, path: Option<&Path>) -> ShapeFile {
        let style = &shape.style;
        let geometry = match (&*shape.geometry, shape.is_multi()) {
            (Geometry::Polygon(rings), false) => {
                GeometryFile::Polygon(rings.chains().iter().map(pairs).collect())
            }
            (Geometry::Polygon(rings), true) => GeometryFile::MultiPolygon(parts_of(rings)),
            (Geometry::Line(lines), false) => {
                GeometryFile::Line(lines.chains().iter().flat_map(pairs).collect())
            }
            (Geometry::Line(lines), true) => {
                GeometryFile::MultiLine(lines.chains().iter().map(pairs).collect())
            }
            (Geometry::Point(only), false) => GeometryFile::Point(
                Coordinate(only.bounds().min.x),
                Coordinate(only.bounds().min.y),
            ),
            (Geometry::Point(all), true) => {
                GeometryFile::MultiPoint(all.chains().iter().flat_map(pairs).collect())
            }
            (Geometry::Circle(circle), _) => GeometryFile::Circle {
                centre: Pair(circle.centre()),
                radius: Length(circle.radius()),
            },
        };
        ShapeFile {
            name: shape.name.clone(),
            rule: shape.rule,
            fill: unless(style.fill.color, Paint::default().color).map(Hex),
            pattern: PatternFile::of(&style.fill, path),
            outline: style.outline.map(Hex),
            width: style.width.map(Length),
            join: style.join,
            cap: style.cap,
            hidden: shape.hidden,
            locked: shape.locked,
            properties: Json(shape.properties.clone()),
            kept: Json(shape.kept.clone()),
            geometry,
        }
    }

    fn into_shape(self, path: Option<&Path>) -> Result<Shape, String> {
        let (geometry, multi) = match self.geometry {
            GeometryFile::Polygon(rings) => (Geometry::Polygon(outline_of(vec![rings])), false),
            GeometryFile::MultiPolygon(parts) => (Geometry::Polygon(outline_of(parts)), true),
            GeometryFile::Line(line) => (Geometry::line(points(line)), false),
            GeometryFile::MultiLine(lines) => (
                Geometry::Line(Outline::from_lines(lines.into_iter().map(points))),
                true,
            ),
            GeometryFile::Point(x, y) => (Geometry::point(point(x.0, y.0)), false),
            GeometryFile::MultiPoint(all) => {
                (Geometry::Point(Outline::from_points(points(all))), true)
            }
            GeometryFile::Circle { centre, radius } => {
                (Geometry::Circle(Circle::new(centre.0, radius.0)), false)
            }
        };
        if geometry.is_empty() {
            return Err("it has no vertices".to_owned());
        } else if !geometry.in_range() {
            return Err("it reaches past the limit of 1e40".to_owned());
        }
        let fill = PatternFile::paint(
            self.pattern,
            self.fill.map_or(Paint::default().color, |color| color.0),
            path,
        )?;
        let width = self.width.map(|width| width.0).filter(|&width| width > 0.0);
        Ok(Shape {
            name: self.name,
            multi: multi && geometry.outline().parts().nth(1).is_none(),
            geometry: Arc::new(geometry),
            rule: self.rule,
            style: Style {
                fill,
                outline: self.outline.map(|color| color.0),
                width,
                join: self.join,
                cap: self.cap,
            },
            hidden: self.hidden,
            locked: self.locked,
            properties: self.properties.0,
            kept: self.kept.0,
        })
    }
}

impl PatternFile {
    fn of(paint: &Paint, path: Option<&Path>) -> Option<PatternFile> {
        let pattern = paint.pattern.as_ref()?;
        Some(PatternFile {
            image: ImageFile::of(&pattern.picture, path),
            kind: pattern.kind,
            anchor: pattern.anchor,
        })
    }

    fn paint(
        file: Option<PatternFile>,
        color: Color,
        path: Option<&Path>,
    ) -> Result<Paint, String> {
        let pattern = |file: PatternFile| {
            file.image.into_picture(path).map(|picture| Pattern {
                picture,
                kind: file.kind,
                anchor: file.anchor,
            })
        };
        Ok(Paint {
            color,
            pattern: file.map(pattern).transpose()?,
        })
    }
}

impl ImageFile {
    fn of(picture: &Picture, path: Option<&Path>) -> ImageFile {
        match &picture.source {
            Source::File(target) => ImageFile::File(paths::name(target, path)),
            Source::BuiltIn(name) => ImageFile::BuiltIn(name.clone()),
            Source::Embedded(bytes) => ImageFile::Embedded(BASE64_STANDARD.encode(&**bytes)),
        }
    }

    fn into_picture(self, path: Option<&Path>) -> Result<Picture, String> {
        Ok(Picture::new(match self {
            ImageFile::File(name) => Source::File(paths::resolve(&name, path)),
            ImageFile::BuiltIn(name) => Source::BuiltIn(name),
            ImageFile::Embedded(text) => Source::Embedded(Arc::new(
                BASE64_STANDARD
                    .decode(text)
                    .map_err(|error| format!("an embedded image is not base64: {error}"))?,
            )),
        }))
    }
}

impl RasterFile {
    fn of(raster: Raster) -> RasterFile {
        let usual = Raster::default();
        RasterFile {
            size: raster.size,
            view: raster.view.map(|view| (Pair(view.min), Pair(view.max))),
            locked: raster.locked,
            antialias: unless(raster.antialias, usual.antialias),
            samples: unless(raster.samples, usual.samples),
            background: unless(raster.background, usual.background).map(Hex),
            circles: raster.circles,
            clipping: raster.clipping,
        }
    }

    fn into_raster(self) -> Result<Raster, String> {
        let usual = Raster::default();
        let (view, samples) = (
            self.view.map(|(a, b)| Rect::new(a.0, b.0)),
            self.samples.unwrap_or(usual.samples),
        );
        if !(1..=MAX_PIXELS).contains(&(u64::from(self.size.0) * u64::from(self.size.1))) {
            return Err(
                "the raster size must be from one pixel to the limit of 268 million (16384²)"
                    .to_owned(),
            );
        } else if !(1..=Raster::MOST_SAMPLES).contains(&samples) {
            return Err(format!(
                "the raster's samples must be from 1 to the limit of {}",
                Raster::MOST_SAMPLES
            ));
        } else if view.is_some_and(|view| view.size().x.min(view.size().y) < 1e-200) {
            return Err("the raster view needs both a width and a height".to_owned());
        }
        Ok(Raster {
            size: self.size,
            view,
            locked: self.locked,
            antialias: self.antialias.unwrap_or(usual.antialias),
            samples,
            background: self.background.map_or(usual.background, |color| color.0),
            circles: self.circles,
            clipping: self.clipping,
        })
    }
}
