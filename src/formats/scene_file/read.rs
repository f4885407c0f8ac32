//! Reading a scene file.

use std::path::Path;
use std::sync::Arc;

use base64::prelude::BASE64_STANDARD;
use base64::{DecodeError, Engine};

use super::error::{SceneFileError, ShapeFault};
use super::schema::{
    BackdropFile, GeometryFile, ImageFile, PatternFile, RasterFile, SceneFile, SeedFile, ShapeFile,
    WindowFile, ron_options,
};
use super::values::Pair;
use super::version::VERSION;
use crate::formats::error::ReadError;
use crate::formats::notices::{Loss, Notices};
use crate::formats::shared::axis::axis_named;
use crate::formats::shared::framing::past_comments;
use crate::formats::shared::input::{Context, Sample};
use crate::formats::shared::limits::TooDeep;
use crate::formats::shared::paths;
use crate::formats::shared::scanner::{Scanner, line_at};
use crate::formats::shared::simple::has_several_parts;
use crate::geom::cancel::checkpoint;
use crate::geom::{Circle, Outline, Point, Rect, point};
use crate::raster::{Color, MAX_PIXELS};
use crate::scene::{
    Backdrop, ClipWindow, Geometry, Paint, Pattern, Picture, Raster, Scene, Seed, Settings, Shape,
    Source, Style,
};

/// Whether the text begins as a struct does, and not as a point such as `(x: 1, y: 2)`.
pub fn recognise(sample: &Sample) -> bool {
    first_field(sample.start)
        .is_some_and(|field| field.name.len() > 1 && axis_named(field.name).is_none())
}

/// Reads a scene of this version or an earlier one.
pub fn read(text: &str, context: &Context, notices: &mut Notices) -> Result<Scene, ReadError> {
    check_version(text)?;
    if has_comments(text) {
        notices.lose_silently(Loss::Comments);
    }

    let file: SceneFile = ron_options().from_str(text).map_err(|error| {
        let line = error.span.end.line;
        if error.code == ron::Error::ExceededRecursionLimit {
            return ReadError::at_line(line, TooDeep);
        }
        let message = error.code.to_string();
        ReadError::at_line(line, SceneFileError::Ron { message })
    })?;
    Ok(scene(file, context.path)?)
}

#[derive(Default)]
struct Field<'a> {
    name: &'a str,
    /// All of the text after its colon.
    rest: &'a str,
}

fn first_field(text: &str) -> Option<Field<'_>> {
    let text = past_comments(text);
    let after_name = text.strip_prefix("Scene").unwrap_or(text);
    let fields = past_comments(after_name).strip_prefix('(')?;

    let mut scanner = Scanner::new(past_comments(fields));
    let name = scanner.take_while(|c| c.is_ascii_alphabetic() || c == '_');
    // Two colons are a path in code.
    if !scanner.take(b':') || scanner.take(b':') {
        return None;
    }
    let rest = scanner.rest();
    Some(Field { name, rest })
}

/// The version is read first, since a newer scene may have fields that this one would refuse.
fn check_version(text: &str) -> Result<(), ReadError> {
    let field = first_field(text).unwrap_or_default();
    let cause = match (field.name, Scanner::new(field.rest).number()) {
        ("version", Ok(version)) if version == f64::from(VERSION) => return Ok(()),
        ("version", Ok(version)) if version > f64::from(VERSION) => {
            SceneFileError::NewerVersion(version.to_string())
        }
        _ => SceneFileError::NoVersion,
    };

    let line = line_at(text, text.len() - field.rest.len());
    Err(ReadError::at_line(line, cause))
}

/// A string that looks like a comment counts too.
fn has_comments(text: &str) -> bool {
    memchr::memchr_iter(b'/', text.as_bytes()).any(|at| {
        text[at + 1..].starts_with(['/', '*'])
            && text[..at].ends_with([' ', '\t', '\n', ',', '(', ')', '[', ']'])
    })
}

/// `path` is the file's, from which its images are found.
fn scene(file: SceneFile, path: Option<&Path>) -> Result<Scene, SceneFileError> {
    let mut settings = Settings {
        y_axis: file.y_axis,
        window: file.window.map(window).transpose()?,
        backdrop: file.backdrop.map(|file| backdrop(file, path)).transpose()?,
        raster: file.raster.map(raster).transpose()?,
        seeds: Vec::new(),
        passthrough: file.kept.0,
    };
    for file in file.seeds {
        settings.seeds.push(seed(file, path)?);
    }

    let mut shapes = Vec::new();
    for (file, position) in file.shapes.into_iter().zip(1..) {
        checkpoint();
        let shape = shape(file, path).map_err(|fault| SceneFileError::Shape { position, fault })?;
        shapes.push(shape);
    }
    Ok(Scene::new(shapes, settings))
}

fn shape(file: ShapeFile, path: Option<&Path>) -> Result<Shape, ShapeFault> {
    let is_multi = matches!(
        file.geometry,
        GeometryFile::MultiPolygon(_) | GeometryFile::MultiLine(_) | GeometryFile::MultiPoint(_)
    );
    let geometry = geometry(file.geometry);
    if geometry.is_empty() {
        return Err(ShapeFault::NoVertices);
    }
    if !geometry.in_range() {
        return Err(ShapeFault::OutOfRange);
    }

    let color = file.fill.map_or(Paint::default().color, |color| color.0);
    let style = Style {
        fill: paint(color, file.pattern, path)?,
        outline: file.outline.map(|color| color.0),
        width: file.width.map(f64::from).filter(|&width| width > 0.0),
        join: file.join,
        cap: file.cap,
    };
    Ok(Shape {
        name: file.name,
        multi: is_multi && !has_several_parts(geometry.outline()),
        geometry: Arc::new(geometry),
        rule: file.rule,
        style,
        hidden: file.hidden,
        locked: file.locked,
        properties: file.properties.0,
        passthrough: file.kept.0,
    })
}

fn geometry(file: GeometryFile) -> Geometry {
    match file {
        GeometryFile::Polygon(rings) => Geometry::Polygon(outline(vec![rings])),
        GeometryFile::MultiPolygon(parts) => Geometry::Polygon(outline(parts)),
        GeometryFile::Line(line) => Geometry::line(points(line)),
        GeometryFile::MultiLine(lines) => {
            Geometry::Line(Outline::from_lines(lines.into_iter().map(points)))
        }
        GeometryFile::Point(x, y) => Geometry::point(point(x.0, y.0)),
        GeometryFile::MultiPoint(pairs) => Geometry::Point(Outline::from_points(points(pairs))),
        GeometryFile::Circle { centre, radius } => {
            Geometry::Circle(Circle::new(centre.0, radius.0))
        }
    }
}

fn outline(parts: Vec<Vec<Vec<Pair>>>) -> Outline {
    let piece = |rings: Vec<Vec<Pair>>| rings.into_iter().map(points).collect();
    Outline::from_pieces(parts.into_iter().map(piece))
}

fn points(pairs: Vec<Pair>) -> Vec<Point> {
    pairs.into_iter().map(|pair| pair.0).collect()
}

fn window(file: WindowFile) -> Result<ClipWindow, SceneFileError> {
    let window = match file {
        WindowFile::Rect(a, b) => ClipWindow::Rect(Rect::new(a.0, b.0)),
        WindowFile::Polygon { rule, parts } => ClipWindow::Polygon(Arc::new(outline(parts)), rule),
    };
    if window.bounds().is_empty() {
        return Err(SceneFileError::EmptyWindow);
    }
    Ok(window)
}

fn backdrop(file: BackdropFile, path: Option<&Path>) -> Result<Backdrop, SceneFileError> {
    let opacity = file.opacity.unwrap_or(1.0);
    if !(0.0..=1.0).contains(&opacity) {
        return Err(SceneFileError::Opacity(opacity.to_string()));
    }

    Ok(Backdrop {
        picture: picture(file.image, path)?,
        size: file.size,
        origin: file.origin.0,
        opacity,
    })
}

fn raster(file: RasterFile) -> Result<Raster, SceneFileError> {
    let default = Raster::default();

    let (width, height) = file.size;
    if !(1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        return Err(SceneFileError::RasterSize);
    }
    let samples = file.samples.unwrap_or(default.samples);
    if !(1..=Raster::MOST_SAMPLES).contains(&samples) {
        return Err(SceneFileError::RasterSamples);
    }
    let view = file.view.map(|(a, b)| Rect::new(a.0, b.0));
    if view.is_some_and(|view| view.size().x.min(view.size().y) < 1e-200) {
        return Err(SceneFileError::RasterView);
    }

    Ok(Raster {
        size: file.size,
        view,
        locked: file.locked,
        antialias: file.antialias.unwrap_or(default.antialias),
        samples,
        background: file.background.map_or(default.background, |color| color.0),
        circles: file.circles,
        clipping: file.clipping,
    })
}

fn seed(file: SeedFile, path: Option<&Path>) -> Result<Seed, DecodeError> {
    Ok(Seed {
        at: file.at.0,
        paint: paint(file.fill.0, file.pattern, path)?,
        connectivity: file.connectivity,
        until: file.until.map(|color| color.0),
    })
}

fn paint(
    color: Color,
    pattern: Option<PatternFile>,
    path: Option<&Path>,
) -> Result<Paint, DecodeError> {
    let pattern = match pattern {
        Some(file) => Some(Pattern {
            picture: picture(file.image, path)?,
            kind: file.kind,
            anchor: file.anchor,
        }),
        None => None,
    };
    Ok(Paint { color, pattern })
}

fn picture(file: ImageFile, path: Option<&Path>) -> Result<Picture, DecodeError> {
    Ok(Picture::new(match file {
        ImageFile::File(name) => return Ok(paths::picture(&name, path)),
        ImageFile::BuiltIn(name) => Source::BuiltIn(name),
        ImageFile::Embedded(text) => Source::Embedded(Arc::new(BASE64_STANDARD.decode(text)?)),
    }))
}

#[cfg(test)]
mod tests {
    use crate::formats::testing::{assert_refused, load};

    #[test]
    fn a_newer_version_is_refused_before_its_unknown_fields() {
        assert_refused("(version: 2, later: true)", "newer");
    }

    #[test]
    fn an_unknown_field_is_refused_with_its_line() {
        assert_refused(
            "(version: 1,\nshapes: [(colour: 3)])",
            "line 2: Unexpected field named `colour`",
        );
    }

    #[test]
    fn a_bad_coordinate_is_refused_with_its_line() {
        assert_refused(
            "(version: 1,\n\nshapes: [(geometry: Point(inf, 0))])",
            "line 3: inf is not a finite",
        );
    }

    #[test]
    fn an_empty_shape_is_refused_by_its_position() {
        assert_refused(
            "(version: 1, shapes: [(geometry: Line([]))])",
            "shape 1: it has no vertices",
        );
    }

    #[test]
    fn a_comment_within_the_file_is_a_loss() {
        assert!(load("(version: 1, /* none yet */ shapes: [])").is_lossy());
    }
}
