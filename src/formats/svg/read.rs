//! Reading SVG in CSS pixels, through usvg, which holds seven digits.

use std::collections::HashMap;

use usvg::roxmltree::Document;

use super::error::SvgError;
use super::flatten::{Subpath, subpaths, widened};
use super::names::Names;
use super::survey::survey;
use super::xml::{Xml, is_shape, parse_document};
use crate::formats::error::ReadError;
use crate::formats::notices::{Loss, Notices};
use crate::formats::shared::input::Context;
use crate::formats::shared::simple;
use crate::geom::construct::stroke::{Cap, Join};
use crate::geom::query::nest::nest;
use crate::geom::{FillRule, Outline, Rect};
use crate::raster::Color;
use crate::scene::{Geometry, Paint, Scene, Settings, Shape, Style, YAxis};

/// Reads each visible path as a shape, or as one for each kind of geometry that it has.
pub fn read(text: &str, _: &Context, notices: &mut Notices) -> Result<Scene, ReadError> {
    let xml = Xml::parse(text)?;
    survey(&xml, notices)?;

    let names = Names::of(&xml.document);
    let document = match &names.text_with_ids {
        Some(text) => parse_document(text).map_err(SvgError::parser)?,
        None => xml.document,
    };
    let tree = render_tree(&document)?;

    let mut reader = Reader {
        names: &names.by_id,
        notices,
        shapes: Vec::new(),
    };
    reader.group(tree.root(), 1.0, "");
    let shapes = reader.shapes;

    if shapes.is_empty() && document.descendants().any(is_shape) {
        notices.lose(Loss::InvisibleElements);
    }
    if !shapes.iter().all(|shape| shape.geometry.in_range()) {
        return Err(SvgError::OutOfRange.into());
    }
    let settings = Settings {
        y_axis: YAxis::Down,
        ..Settings::default()
    };
    Ok(Scene::new(shapes, settings))
}

/// Resolves styles, units, transforms and `<use>`. No image is opened, whether a file or data.
fn render_tree(document: &Document) -> Result<usvg::Tree, SvgError> {
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let resolvers = usvg::Resolvers { image_href };
    usvg::Tree::from_xmltree(document, &usvg::Options::default(), &resolvers)
        .map_err(SvgError::parser)
}

struct Reader<'a> {
    /// By id.
    names: &'a HashMap<String, String>,
    notices: &'a mut Notices,
    shapes: Vec<Shape>,
}

impl Reader<'_> {
    /// `inherited_id` is that of the named `<use>` or `<g>` that the group is in, if any.
    fn group(&mut self, group: &usvg::Group, opacity: f32, inherited_id: &str) {
        let inherited_id = if self.names.contains_key(group.id()) {
            group.id()
        } else {
            inherited_id
        };

        for node in group.children() {
            match node {
                usvg::Node::Group(inner) => {
                    self.group(inner, opacity * inner.opacity().get(), inherited_id);
                }
                usvg::Node::Path(path) if !path.is_visible() => {
                    self.notices.lose(Loss::InvisibleElements);
                }
                usvg::Node::Path(path) => match path.id() {
                    "" => self.path(path, opacity, inherited_id),
                    own_id => self.path(path, opacity, own_id),
                },
                _ => {}
            }
        }
    }

    fn path(&mut self, path: &usvg::Path, opacity: f32, id: &str) {
        let mut rings = Vec::new();
        let mut lines = Vec::new();
        let mut points = Vec::new();
        for Subpath {
            vertices,
            is_closed,
        } in subpaths(path)
        {
            if Rect::around(&vertices).extent() == 0.0 {
                points.push(vertices[0]);
            } else if is_closed || (path.fill().is_some() && vertices.len() > 2) {
                rings.push(simple::opened(vertices));
            } else {
                lines.push(vertices);
            }
        }

        let mut fill_color = None;
        let mut rule = FillRule::EvenOdd;
        if let Some(fill) = path.fill() {
            fill_color = Some(self.color(fill.paint(), opacity * fill.opacity().get()));
            if fill.rule() == usvg::FillRule::NonZero {
                rule = FillRule::NonZero;
            }
        }
        let mut stroke_color = None;
        let mut stroked = Style::default();
        if let Some(stroke) = path.stroke() {
            stroke_color = Some(self.color(stroke.paint(), opacity * stroke.opacity().get()));
            stroked = stroke_style(stroke, path.abs_transform());
        }
        let color = stroke_color
            .or(fill_color)
            .unwrap_or(Paint::default().color);

        let area_style = Style {
            fill: Paint::solid(fill_color.unwrap_or(color.with_alpha(0))),
            outline: stroke_color,
            ..stroked.clone()
        };
        self.add(id, Geometry::polygon(nest(rings)), area_style, rule);

        let line_style = Style {
            fill: Paint::solid(color),
            ..stroked
        };
        let lines = Geometry::Line(Outline::from_lines(lines));
        self.add(id, lines, line_style, FillRule::EvenOdd);

        let points = Geometry::Point(Outline::from_points(points));
        self.add(id, points, Style::solid(color), FillRule::EvenOdd);
    }

    fn add(&mut self, id: &str, geometry: Geometry, style: Style, rule: FillRule) {
        if geometry.is_empty() {
            return;
        }
        self.shapes.push(Shape {
            name: self.names.get(id).map_or(id, String::as_str).to_owned(),
            style,
            rule,
            ..Shape::new(geometry)
        });
    }

    fn color(&mut self, paint: &usvg::Paint, opacity: f32) -> Color {
        let alpha = (opacity * 255.0).round() as u8;
        if let usvg::Paint::Color(color) = paint {
            return Color([color.red, color.green, color.blue, alpha]);
        }

        self.notices.lose(Loss::Gradients);
        Paint::default().color.with_alpha(alpha)
    }
}

/// A stroke's width on the page, its join and its cap.
fn stroke_style(stroke: &usvg::Stroke, transform: usvg::Transform) -> Style {
    let determinant = transform.sx * transform.sy - transform.kx * transform.ky;
    let width = widened(stroke.width().get() * determinant.abs().sqrt());
    let has_width = width > 0.0 && width.is_finite();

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
    Style {
        width: has_width.then_some(width),
        join,
        cap,
        ..Style::default()
    }
}

#[cfg(test)]
mod tests {
    use crate::formats::testing::{assert_told, assert_triangles, load};

    #[test]
    fn a_transform_is_applied() {
        assert_triangles(&["<svg xmlns='http://www.w3.org/2000/svg'>\
            <polygon transform='scale(2)' points='0,0 20,0 20,5.25'/></svg>"]);
    }

    #[test]
    fn shapes_that_are_never_drawn_are_told() {
        assert_told(
            "<svg><symbol><path d='M0 0H4'/></symbol></svg>",
            "draw nothing",
        );
    }

    #[test]
    fn a_file_always_holds_more_than_its_scene() {
        assert!(load("<svg><path d='M0 0H4V4z'/></svg>").is_lossy());
    }
}
