//! From one painted path to the scene's shapes.

use super::flatten::Subpath;
use super::paint::Painting;
use crate::formats::shared::simple;
use crate::geom::query::nest::nest;
use crate::geom::{FillRule, Outline, Rect};
use crate::scene::{Geometry, Paint, Shape, Style};

/// A shape for each kind of geometry that the path has: polygon, lines and points.
pub fn shapes_of(subpaths: Vec<Subpath>, painting: Painting, name: &str) -> Vec<Shape> {
    let mut rings = Vec::new();
    let mut lines = Vec::new();
    let mut points = Vec::new();
    for Subpath {
        vertices,
        is_closed,
    } in subpaths
    {
        if Rect::around(&vertices).extent() == 0.0 {
            points.push(vertices[0]);
        } else if is_closed || (painting.shows_fill() && vertices.len() > 2) {
            rings.push(simple::opened(vertices));
        } else {
            lines.push(vertices);
        }
    }

    let mut shapes = Vec::new();
    let mut add = |geometry: Geometry, style, rule| {
        if !geometry.is_empty() {
            shapes.push(Shape {
                name: name.to_owned(),
                style,
                rule,
                ..Shape::new(geometry)
            });
        }
    };
    let color = painting
        .stroke
        .or(painting.fill)
        .unwrap_or(Paint::default().color);

    let area_style = Style {
        fill: Paint::solid(painting.fill.unwrap_or(color.with_alpha(0))),
        outline: painting.stroke,
        ..painting.stroke_style.clone()
    };
    add(Geometry::polygon(nest(rings)), area_style, painting.rule);

    let line_style = Style {
        fill: Paint::solid(color),
        ..painting.stroke_style
    };
    add(
        Geometry::Line(Outline::from_lines(lines)),
        line_style,
        FillRule::EvenOdd,
    );

    let points = Geometry::Point(Outline::from_points(points));
    add(points, Style::solid(color), FillRule::EvenOdd);
    shapes
}
