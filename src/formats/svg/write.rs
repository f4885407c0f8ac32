//! Writing SVG that looks like the canvas and stands upright.

use std::fmt::Write;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::formats::error::WriteError;
use crate::formats::image;
use crate::formats::notices::{Loss, Note, Notices};
use crate::formats::shared::number::{push_points, shortest};
use crate::formats::shared::paths;
use crate::geom::stroke::{Cap, Join};
use crate::geom::{FillRule, Point, Rect, Role, point, vector};
use crate::raster::Color;
use crate::scene::{Backdrop, Geometry, Kind, Scene, Shape, Source, YAxis};

/// The longer side of a page that a scene is mapped onto, and the margin within it.
const PAGE: f64 = 1024.0;
const MARGIN: f64 = 12.0;

/// Coordinates up to this size are written as they are. Viewers hold only seven digits.
const LARGEST_KEPT: f64 = 32768.0;

struct Page {
    view: Rect,
    /// The scene point at the page's origin, and page units to a scene unit.
    origin: Point,
    scale: f64,
    y_axis: YAxis,
}

impl Page {
    fn new(scene: &Scene, notices: &mut Notices) -> Page {
        let (extent, y_axis) = (scene.extent(), scene.settings.y_axis);
        let unmapped = |view| Page {
            view,
            origin: Point::default(),
            scale: 1.0,
            y_axis: YAxis::Down,
        };
        if extent.is_empty() {
            return unmapped(Rect::new(point(0.0, 0.0), point(1.0, 1.0)));
        } else if y_axis == YAxis::Down
            && extent.magnitude() <= LARGEST_KEPT
            && extent.extent() >= 1.0
        {
            let view = extent.with(point(0.0, 0.0)).with(point(1.0, 1.0));
            if view.min != point(0.0, 0.0) {
                notices.note(Note::ShiftedPage);
            }
            return unmapped(view);
        }
        notices.lose(Loss::Coordinates);
        let scale = if extent.extent() > 1e-200 {
            (PAGE - 2.0 * MARGIN) / extent.extent()
        } else {
            1.0
        };
        let size = extent.size() * scale + vector(2.0, 2.0) * MARGIN;
        let origin = point(
            extent.min.x,
            if y_axis == YAxis::Up {
                extent.max.y
            } else {
                extent.min.y
            },
        );
        Page {
            view: Rect::new(
                point(-MARGIN, -MARGIN),
                point(size.x.ceil() - MARGIN, size.y.ceil() - MARGIN),
            ),
            origin,
            scale,
            y_axis,
        }
    }

    fn place(&self, p: Point) -> Point {
        let offset = (p - self.origin) * self.scale;
        point(
            offset.x,
            if self.y_axis == YAxis::Up {
                0.0 - offset.y
            } else {
                offset.y
            },
        )
    }
}

pub(crate) fn write(
    scene: &Scene,
    path: Option<&Path>,
    notices: &mut Notices,
) -> Result<Vec<u8>, WriteError> {
    let page = Page::new(scene, notices);
    let [x, y, width, height] = [
        page.view.min.x,
        page.view.min.y,
        page.view.size().x,
        page.view.size().y,
    ]
    .map(shortest);
    let mut text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"{x} {y} {width} {height}\">\n"
    );
    if let Some(backdrop) = &scene.settings.backdrop {
        push_backdrop(&mut text, backdrop, &page, path);
    }
    for (number, shape) in scene.shapes().iter().enumerate() {
        push_shape(&mut text, shape, number, &page);
    }
    Ok((text + "</svg>\n").into_bytes())
}

fn escaped(text: &str) -> String {
    // XML has no way to write the other control characters.
    let is_forbidden =
        |c: char| (c < ' ' && !"\t\n\r".contains(c)) || matches!(c, '\u{fffe}' | '\u{ffff}');
    let text = text.replace(is_forbidden, "\u{fffd}").replace('&', "&amp;");
    text.replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\r', "&#13;")
}

fn push_backdrop(text: &mut String, backdrop: &Backdrop, page: &Page, path: Option<&Path>) {
    let address = match &backdrop.picture.source {
        Source::File(target) => {
            let name = paths::name(target, path);
            ["%", "#", "?", " "].iter().fold(name, |name, c| {
                name.replace(c, &format!("%{:02X}", c.as_bytes()[0]))
            })
        }
        source => {
            let bytes = image::carried_bytes(source).unwrap_or_default();
            let kind = if bytes.starts_with(b"\x89PNG") {
                "png"
            } else {
                "jpeg"
            };
            format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes))
        }
    };
    let placed = Rect::new(
        page.place(backdrop.bounds().min),
        page.place(backdrop.bounds().max),
    );
    let [x, y, width, height] =
        [placed.min.x, placed.min.y, placed.size().x, placed.size().y].map(shortest);
    let (address, opacity) = (escaped(&address), backdrop.opacity);
    let _ = writeln!(
        text,
        "<image href=\"{address}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" opacity=\"{opacity}\"/>"
    );
}

fn push_paint(text: &mut String, attribute: &str, color: Color) {
    let _ = write!(text, " {attribute}=\"{}\"", color.with_alpha(255));
    if color.alpha() < 255 {
        let _ = write!(
            text,
            " {attribute}-opacity=\"{:.3}\"",
            f64::from(color.alpha()) / 255.0
        );
    }
}

fn push_shape(text: &mut String, shape: &Shape, number: usize, page: &Page) {
    let (style, kind) = (&shape.style, shape.kind());
    let tag = if let Geometry::Circle(circle) = &*shape.geometry {
        let centre = page.place(circle.centre());
        let [x, y, radius] = [centre.x, centre.y, circle.radius() * page.scale].map(shortest);
        let _ = write!(text, "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"");
        "circle"
    } else {
        text.push_str("<path d=\"");
        for chain in shape.geometry.outline().chains() {
            let placed: Vec<Point> = chain.vertices().iter().map(|&p| page.place(p)).collect();
            text.push('M');
            push_points(text, &placed, ["", " ", ""], "L");
            text.push_str(if chain.is_ring() {
                "Z"
            } else if chain.role() == Role::Point {
                "h0"
            } else {
                ""
            });
        }
        text.push('"');
        "path"
    };
    if kind.is_area() {
        push_paint(text, "fill", style.tint());
        text.push_str(if shape.rule == FillRule::EvenOdd {
            " fill-rule=\"evenodd\""
        } else {
            ""
        });
    } else {
        text.push_str(" fill=\"none\"");
    }
    push_paint(text, "stroke", style.edge_color());
    let thin = page.view.extent() / 800.0;
    let (width, join, cap) = match style.stroke() {
        _ if kind == Kind::Point => (thin * 6.0, Join::Round, Cap::Round),
        Some(stroke) => (stroke.width * page.scale, stroke.join, stroke.cap),
        None => (thin, Join::Round, Cap::Butt),
    };
    let [join, cap] = [format!("{join:?}"), format!("{cap:?}")].map(|name| name.to_lowercase());
    let _ = write!(
        text,
        " stroke-width=\"{}\" stroke-linejoin=\"{join}\" stroke-linecap=\"{cap}\"",
        width as f32
    );
    text.push_str(if shape.hidden {
        " visibility=\"hidden\""
    } else {
        ""
    });
    let _ = match shape.name.as_str() {
        "" => writeln!(text, "/>"),
        name => writeln!(
            text,
            " id=\"shape-{}\"><title>{}</title></{tag}>",
            number + 1,
            escaped(name)
        ),
    };
}
