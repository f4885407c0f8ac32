//! Writing SVG that looks like the canvas and stands upright.

use std::fmt::Write;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::page::Page;
use crate::formats::error::WriteError;
use crate::formats::image::{self, ImageError};
use crate::formats::notices::{Loss, Note, Notices};
use crate::formats::shared::number::{push_points, shortest};
use crate::formats::shared::options::WriteOptions;
use crate::formats::shared::paths;
use crate::geom::cancel::checkpoint;
use crate::geom::construct::stroke::{Cap, Join, Stroke};
use crate::geom::{FillRule, Outline, Point, Rect, Role};
use crate::raster::Color;
use crate::scene::{Backdrop, Geometry, Kind, Picture, Scene, Shape, Source};

/// Writes the backdrop, and an element for each shape.
pub fn write(
    scene: &Scene,
    options: &WriteOptions,
    notices: &mut Notices,
) -> Result<Vec<u8>, WriteError> {
    let mut page = Page::new(scene, notices);
    page.decimals = options.decimals;
    let [x, y, width, height] = corner_and_size(page.view);
    let mut text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"{x} {y} {width} {height}\">\n"
    );

    if let Some(backdrop) = &scene.settings.backdrop {
        if backdrop.bounds().has_area() {
            let url = image_url(&backdrop.picture, options.path, notices)?;
            push_backdrop(&mut text, backdrop, &page, &url);
        } else {
            notices.lose(Loss::UnmeasuredBackdrop);
        }
    }
    for (number, shape) in scene.shapes().iter().enumerate() {
        checkpoint();
        push_shape(&mut text, shape, number, &page);
    }

    text.push_str("</svg>\n");
    Ok(text.into_bytes())
}

fn corner_and_size(rect: Rect) -> [String; 4] {
    [rect.min.x, rect.min.y, rect.size().x, rect.size().y].map(shortest)
}

fn escaped(text: &str) -> String {
    // XML has no way to write the other control characters.
    let is_forbidden =
        |c: char| (c < ' ' && !"\t\n\r".contains(c)) || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(is_forbidden, "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\r', "&#13;")
}

fn push_backdrop(text: &mut String, backdrop: &Backdrop, page: &Page, url: &str) {
    let href = escaped(url);
    let bounds = backdrop.bounds();
    let placed = Rect::new(page.place(bounds.min), page.place(bounds.max));
    let [x, y, width, height] = corner_and_size(placed);
    let opacity = backdrop.opacity;

    let _ = writeln!(
        text,
        "<image href=\"{href}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
         opacity=\"{opacity}\"/>"
    );
}

/// A file's name as seen from `path`, or else the image itself as data. Viewers differ on whether
/// EXIF turns an image, so one that it turns is embedded upright.
fn image_url(
    picture: &Picture,
    path: Option<&Path>,
    notices: &mut Notices,
) -> Result<String, ImageError> {
    let name = match &picture.source {
        Source::File(target) => paths::name(target, path),
        Source::Network(name) => name.replace('\\', "/"),
        Source::BuiltIn(_) | Source::Embedded(_) => {
            let bytes = image::carried_bytes(&picture.source).unwrap_or_default();
            if image::is_turned(bytes) {
                return Ok(data_url(&image::upright_png(bytes)?));
            }
            return Ok(data_url(bytes));
        }
    };

    if picture.is_turned
        && let Some(pixels) = &picture.pixels
    {
        notices.note(Note::EmbeddedBackdrop);
        return Ok(data_url(&image::png(pixels)?));
    }
    Ok(name
        .replace('%', "%25")
        .replace('#', "%23")
        .replace('?', "%3F")
        .replace(' ', "%20"))
}

fn data_url(bytes: &[u8]) -> String {
    let is_png = bytes.starts_with(b"\x89PNG");
    let subtype = if is_png { "png" } else { "jpeg" };
    format!(
        "data:image/{subtype};base64,{}",
        BASE64_STANDARD.encode(bytes)
    )
}

fn push_shape(text: &mut String, shape: &Shape, number: usize, page: &Page) {
    let tag = if let Geometry::Circle(circle) = &*shape.geometry {
        let centre = page.place(circle.centre());
        let radius = page.rounded(circle.radius() * page.scale);
        let [x, y, radius] = [centre.x, centre.y, radius].map(shortest);
        let _ = write!(text, "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"");
        "circle"
    } else {
        text.push_str("<path d=\"");
        push_path_data(text, shape.geometry.outline(), page);
        text.push('"');
        "path"
    };

    push_fill(text, shape);
    push_stroke(text, shape, page);
    if shape.hidden {
        text.push_str(" visibility=\"hidden\"");
    }

    if shape.name.is_empty() {
        text.push_str("/>\n");
    } else {
        let position = number + 1;
        let title = escaped(&shape.name);
        let _ = writeln!(
            text,
            " id=\"shape-{position}\"><title>{title}</title></{tag}>"
        );
    }
}

fn push_path_data(text: &mut String, outline: &Outline, page: &Page) {
    for chain in outline.chains() {
        let placed: Vec<Point> = chain.vertices().iter().map(|&p| page.place(p)).collect();
        text.push('M');
        push_points(text, &placed, ["", " ", ""], "L");

        if chain.is_ring() {
            text.push('Z');
        } else if chain.role() == Role::Point {
            // A line of no length, which its round caps draw as a dot.
            text.push_str("h0");
        }
    }
}

fn push_fill(text: &mut String, shape: &Shape) {
    if !shape.kind().is_area() {
        text.push_str(" fill=\"none\"");
        return;
    }

    push_color(text, "fill", shape.style.tint());
    if shape.rule == FillRule::EvenOdd {
        text.push_str(" fill-rule=\"evenodd\"");
    }
}

fn push_stroke(text: &mut String, shape: &Shape, page: &Page) {
    let stroke = stroke_on_page(shape, page);
    let width = stroke.width as f32;
    let join = match stroke.join {
        Join::Miter => "miter",
        Join::Round => "round",
        Join::Bevel => "bevel",
    };
    let cap = match stroke.cap {
        Cap::Butt => "butt",
        Cap::Round => "round",
        Cap::Square => "square",
    };

    push_color(text, "stroke", shape.style.edge_color());
    let _ = write!(
        text,
        " stroke-width=\"{width}\" stroke-linejoin=\"{join}\" stroke-linecap=\"{cap}\""
    );
}

/// A shape's own stroke, else a hairline. A point is a dot.
fn stroke_on_page(shape: &Shape, page: &Page) -> Stroke {
    let hairline = page.view.extent() / 800.0;
    if shape.kind() == Kind::Point {
        return Stroke {
            width: hairline * 6.0,
            join: Join::Round,
            cap: Cap::Round,
        };
    }

    match shape.style.stroke() {
        Some(stroke) => Stroke {
            width: stroke.width * page.scale,
            ..stroke
        },
        None => Stroke {
            width: hairline,
            join: Join::Round,
            cap: Cap::Butt,
        },
    }
}

fn push_color(text: &mut String, attribute: &str, color: Color) {
    let _ = write!(text, " {attribute}=\"{}\"", color.with_alpha(255));
    if color.alpha() < 255 {
        let opacity = f64::from(color.alpha()) / 255.0;
        let _ = write!(text, " {attribute}-opacity=\"{opacity:.3}\"");
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::formats::Format;
    use crate::testing::{scene, written};

    #[test]
    fn a_backdrop_that_exif_turns_is_embedded_upright() {
        let jpeg = image::turned_jpeg();
        let file = Picture {
            pixels: Some(Arc::new(image::pixels(&jpeg).unwrap())),
            is_turned: true,
            ..Picture::new(Source::File("/a.jpg".into()))
        };

        for picture in [file, Picture::new(Source::Embedded(Arc::new(jpeg)))] {
            let mut drawing = scene("POINT(1 1)");
            drawing.settings.backdrop = Some(Backdrop::new(picture, (2, 4)));
            let text = written(&drawing, Format::Svg);

            let (_, data) = text.split_once("image/png;base64,").unwrap();
            let bytes = BASE64_STANDARD
                .decode(data.split('"').next().unwrap())
                .unwrap();
            assert!(!image::is_turned(&bytes));
            assert_eq!(image::size(&bytes), Ok((2, 4)));
        }
    }

    #[test]
    fn a_backdrop_of_unknown_size_is_left_out_and_told() {
        let mut notices = Notices::default();
        let bytes = write(
            &scene(r#"{"shapes": [], "imagePath": "a.png"}"#),
            &WriteOptions::default(),
            &mut notices,
        );
        assert!(
            !String::from_utf8(bytes.unwrap())
                .unwrap()
                .contains("<image")
        );
        assert!(
            notices
                .losses()
                .any(|loss| *loss == Loss::UnmeasuredBackdrop)
        );
    }
}
