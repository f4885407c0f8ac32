//! Reading SVG in CSS pixels, through usvg, which holds seven digits.

use std::collections::HashMap;

use kurbo::PathEl;
use usvg::roxmltree::{Document, ParsingOptions};
use usvg::tiny_skia_path::PathSegment;

use crate::formats::error::ReadError;
use crate::formats::notices::{Loss, Notices};
use crate::formats::shared::input::Context;
use crate::formats::shared::scanner::line_at;
use crate::formats::shared::simple;
use crate::formats::svg::names;
use crate::formats::svg::survey::{check_nesting, is_shape, survey};
use crate::geom::nest::nest;
use crate::geom::stroke::{Cap, Join};
use crate::geom::{FillRule, Outline, Point, Rect, point};
use crate::raster::Color;
use crate::scene::{Geometry, Paint, Scene, Settings, Shape, Style, YAxis};

/// How far a flattened curve may stray, as a share of the size of its subpath.
const FLATNESS: f64 = 1e-4;

pub(crate) fn read(text: &str, _: &Context, notices: &mut Notices) -> Result<Scene, ReadError> {
    check_nesting(text)?;
    // An XML declaration must come first, so blank lines before it are counted here.
    let (xml, blank_lines) = (
        text.trim_start(),
        line_at(text, text.len() - text.trim_start().len()) - 1,
    );
    let parsing = || ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    let document = Document::parse_with_options(xml, parsing()).map_err(|error| {
        let at_end = matches!(
            error,
            usvg::roxmltree::Error::UnexpectedEndOfStream
                | usvg::roxmltree::Error::UnclosedRootNode
        );
        ReadError::at_line(
            if at_end {
                text.lines().count()
            } else {
                error.pos().row as usize + blank_lines
            },
            error.to_string(),
        )
    })?;
    if document.root_element().tag_name().name() != "svg" {
        return Err(ReadError::new(format!(
            "this XML is <{}>, not <svg>",
            document.root_element().tag_name().name()
        )));
    }
    survey(&document, blank_lines, notices)?;
    let (names, with_ids) = names::of(&document);
    let again = with_ids
        .as_deref()
        .map(|xml| Document::parse_with_options(xml, parsing()))
        .transpose()
        .map_err(ReadError::new)?;
    let document = again.unwrap_or(document);
    // No image is opened, whether a file or data.
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let resolvers = usvg::Resolvers { image_href };
    let tree = usvg::Tree::from_xmltree(&document, &usvg::Options::default(), &resolvers)
        .map_err(ReadError::new)?;
    let mut reader = Reader {
        names,
        notices,
        shapes: Vec::new(),
    };
    reader.group(tree.root(), 1.0, "");
    if reader.shapes.is_empty() && document.descendants().any(is_shape) {
        reader.notices.lose(Loss::InvisibleElements);
    }
    if !reader.shapes.iter().all(|shape| shape.geometry.in_range()) {
        return Err(ReadError::new(
            "a path is not finite, or past the limit of 1e40",
        ));
    }
    Ok(Scene::new(
        reader.shapes,
        Settings {
            y_axis: YAxis::Down,
            ..Settings::default()
        },
    ))
}

struct Reader<'a> {
    names: HashMap<String, String>,
    notices: &'a mut Notices,
    shapes: Vec<Shape>,
}

impl Reader<'_> {
    /// `used_as` is the id of the named `<use>` or `<g>` that the group is in, if any.
    fn group(&mut self, group: &usvg::Group, opacity: f32, used_as: &str) {
        let used_as = if self.names.contains_key(group.id()) {
            group.id()
        } else {
            used_as
        };
        for node in group.children() {
            match node {
                usvg::Node::Group(inner) => {
                    self.group(inner, opacity * inner.opacity().get(), used_as)
                }
                usvg::Node::Path(path) if path.is_visible() => self.path(
                    path,
                    opacity,
                    if path.id().is_empty() {
                        used_as
                    } else {
                        path.id()
                    },
                ),
                usvg::Node::Path(_) => self.notices.lose(Loss::InvisibleElements),
                _ => {}
            }
        }
    }

    fn color(&mut self, paint: &usvg::Paint, opacity: f32) -> Color {
        let alpha = (opacity * 255.0).round() as u8;
        if let usvg::Paint::Color(color) = paint {
            return Color([color.red, color.green, color.blue, alpha]);
        }
        self.notices.lose(Loss::Gradients);
        Paint::default().color.with_alpha(alpha)
    }

    fn path(&mut self, path: &usvg::Path, opacity: f32, id: &str) {
        let (mut rings, mut lines, mut points) = (Vec::new(), Vec::new(), Vec::new());
        for (vertices, closed) in subpaths(path) {
            match Rect::around(&vertices).extent() {
                0.0 => points.push(vertices[0]),
                _ if closed || (path.fill().is_some() && vertices.len() > 2) => {
                    rings.push(simple::opened(vertices))
                }
                _ => lines.push(vertices),
            }
        }
        let fill = path
            .fill()
            .map(|fill| self.color(fill.paint(), opacity * fill.opacity().get()));
        let edge = path
            .stroke()
            .map(|stroke| self.color(stroke.paint(), opacity * stroke.opacity().get()));
        let style = path
            .stroke()
            .map(|stroke| stroke_style(stroke, path.abs_transform()))
            .unwrap_or_default();
        let plain = edge.or(fill).unwrap_or(Paint::default().color);
        let area_style = Style {
            fill: Paint::solid(fill.unwrap_or(plain.with_alpha(0))),
            outline: edge,
            ..style.clone()
        };
        let line_style = Style {
            fill: Paint::solid(plain),
            ..style
        };
        let is_even_odd = path
            .fill()
            .is_none_or(|fill| fill.rule() == usvg::FillRule::EvenOdd);
        for (geometry, style) in [
            (Geometry::polygon(nest(rings)), area_style),
            (Geometry::Line(Outline::from_lines(lines)), line_style),
            (
                Geometry::Point(Outline::from_points(points)),
                Style::solid(plain),
            ),
        ] {
            if !geometry.is_empty() {
                let name = self.names.get(id).map_or(id, String::as_str).to_owned();
                let rule = if is_even_odd || !geometry.kind().is_area() {
                    FillRule::EvenOdd
                } else {
                    FillRule::NonZero
                };
                self.shapes.push(Shape {
                    name,
                    style,
                    rule,
                    ..Shape::new(geometry)
                });
            }
        }
    }
}

fn stroke_style(stroke: &usvg::Stroke, transform: usvg::Transform) -> Style {
    let scale = (transform.sx * transform.sy - transform.kx * transform.ky)
        .abs()
        .sqrt();
    let join = match stroke.linejoin() {
        usvg::LineJoin::Round => Join::Round,
        usvg::LineJoin::Bevel => Join::Bevel,
        _ => Join::Miter,
    };
    let cap = match stroke.linecap() {
        usvg::LineCap::Butt => Cap::Butt,
        usvg::LineCap::Round => Cap::Round,
        usvg::LineCap::Square => Cap::Square,
    };
    let width = Some(widened(stroke.width().get() * scale))
        .filter(|width| *width > 0.0 && width.is_finite());
    Style {
        width,
        join,
        cap,
        ..Style::default()
    }
}

/// The f64 with the same shortest digits, so that 0.1 in the file is 0.1 in the scene.
fn widened(value: f32) -> f64 {
    fast_float2::parse(zmij::Buffer::new().format(value)).unwrap_or(f64::NAN)
}

/// Each subpath flattened, and whether it is closed.
fn subpaths(path: &usvg::Path) -> Vec<(Vec<Point>, bool)> {
    let place = |mut p: usvg::tiny_skia_path::Point| {
        path.abs_transform().map_point(&mut p);
        kurbo::Point::new(widened(p.x), widened(p.y))
    };
    let element = |segment| match segment {
        PathSegment::MoveTo(p) => PathEl::MoveTo(place(p)),
        PathSegment::LineTo(p) => PathEl::LineTo(place(p)),
        PathSegment::QuadTo(a, p) => PathEl::QuadTo(place(a), place(p)),
        PathSegment::CubicTo(a, b, p) => PathEl::CurveTo(place(a), place(b), place(p)),
        PathSegment::Close => PathEl::ClosePath,
    };
    let elements: Vec<PathEl> = path.data().segments().map(element).collect();
    let flatten = |elements: &[PathEl]| {
        if !elements.iter().all(PathEl::is_finite) {
            return (vec![point(f64::INFINITY, 0.0)], false);
        }
        let size = kurbo::BezPath::from_vec(elements.to_vec())
            .control_box()
            .size()
            .max_side();
        let mut vertices = Vec::new();
        kurbo::flatten(
            elements.iter().copied(),
            (size * FLATNESS).max(1e-60),
            |element| {
                vertices.extend(element.end_point().map(|p| point(p.x, p.y)));
            },
        );
        (vertices, elements.last() == Some(&PathEl::ClosePath))
    };
    elements
        .chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
        .filter(|elements| elements.len() > 1)
        .map(flatten)
        .collect()
}
