//! How an element is filled and stroked.

use roxmltree::Node;
use svgtypes::{Length, LengthUnit, PaintFallback};

use super::css::StyleSheet;
use super::element::Element;
use super::length;
use super::placement::Frame;
use super::xml::{Ids, attribute_in_any_namespace, tag};
use crate::formats::notices::{Loss, Notices};
use crate::geom::FillRule;
use crate::geom::construct::stroke::{Cap, Join};
use crate::raster::Color;
use crate::scene::{Paint, Style};

const BLACK: Color = Color([0, 0, 0, 255]);
const TRANSPARENT: Color = Color([0; 4]);

/// An element's fill and stroke.
pub struct Painting {
    /// None for `fill: none`.
    pub fill: Option<Color>,
    /// None for `stroke: none`, and for a stroke of no width.
    pub stroke: Option<Color>,
    /// What the fill covers.
    pub rule: FillRule,
    /// The stroke's width on the page, its join and its cap.
    pub stroke_style: Style,
}

impl Painting {
    /// Looks the properties up.
    pub fn of(
        element: &Element,
        frame: Frame,
        sheet: &StyleSheet,
        ids: &Ids,
        notices: &mut Notices,
    ) -> Painting {
        let mut colors = Colors {
            element,
            sheet,
            ids,
            notices,
        };
        let width = stroke_width(element, frame);
        let fill = colors.paint("fill", Some(BLACK));
        let stroke = if width > 0.0 {
            colors.paint("stroke", None)
        } else {
            None
        };

        let is_even_odd = element
            .inherited("fill-rule")
            .is_some_and(|rule| rule.eq_ignore_ascii_case("evenodd"));
        Painting {
            fill: fill.map(|color| faded(color, element, "fill-opacity")),
            stroke: stroke.map(|color| faded(color, element, "stroke-opacity")),
            rule: if is_even_odd || fill.is_none() {
                FillRule::EvenOdd
            } else {
                FillRule::NonZero
            },
            stroke_style: match stroke {
                Some(_) => stroke_style(element, width),
                None => Style::default(),
            },
        }
    }

    /// Whether there is a fill that can be seen.
    pub fn shows_fill(&self) -> bool {
        self.fill.is_some_and(|color| color.alpha() > 0)
    }
}

struct Colors<'a> {
    element: &'a Element<'a>,
    sheet: &'a StyleSheet<'a>,
    ids: &'a Ids<'a>,
    notices: &'a mut Notices,
}

impl Colors<'_> {
    /// The colour of `fill`, `stroke` or `color`. One that is not understood still paints.
    fn paint(&mut self, property: &str, initial: Option<Color>) -> Option<Color> {
        let element = self.element;
        let mut values = element.inherited_values(property);
        let Some(value) = values.next().filter(|&value| value != "initial") else {
            return initial;
        };
        if value.eq_ignore_ascii_case("none") {
            return None;
        }
        if value.eq_ignore_ascii_case("currentcolor") {
            return self.current_color(property);
        }

        match svgtypes::Paint::from_str(value) {
            Ok(svgtypes::Paint::Color(color)) => Some(converted(color)),
            Ok(svgtypes::Paint::FuncIRI(id, _)) if let Some(&server) = self.ids.get(id) => {
                if self.is_clear_gradient(server) {
                    return Some(TRANSPARENT);
                }
                self.notices.lose(Loss::Gradients);
                Some(Paint::default().color.with_alpha(255))
            }
            Ok(svgtypes::Paint::FuncIRI(_, fallback)) => match fallback {
                Some(PaintFallback::Color(color)) => Some(converted(color)),
                Some(PaintFallback::CurrentColor) => self.current_color(property),
                Some(PaintFallback::None) | None => Some(TRANSPARENT),
            },
            _ => {
                // Editors write a plain colour before one that older programs do not know.
                self.notices.lose(Loss::UnknownColors);
                let weaker = values.find_map(|value| value.parse().ok()).map(converted);
                let alpha = value
                    .strip_suffix(')')
                    .and_then(|call| call.rsplit_once('/'));
                let alpha = opacity(alpha.map(|(_, alpha)| alpha.trim())) * 255.0;
                Some(
                    weaker
                        .unwrap_or(Paint::default().color)
                        .with_alpha(alpha.round() as u8),
                )
            }
        }
    }

    /// Whether this is a gradient with no stop that shows, and none to take from another.
    fn is_clear_gradient(&self, server: Node) -> bool {
        let is_clear = |node| {
            let stop = Element::new(node, None, self.sheet);
            let color = stop
                .property("stop-color")
                .and_then(|color| color.parse().ok());
            opacity(stop.property("stop-opacity")) == 0.0
                || color.is_some_and(|color| converted(color).alpha() == 0)
        };
        let mut stops = server.children().filter(|&child| tag(child) == "stop");
        matches!(tag(server), "linearGradient" | "radialGradient")
            && attribute_in_any_namespace(server, "href").is_none()
            && stops.all(is_clear)
    }

    fn current_color(&mut self, property: &str) -> Option<Color> {
        if property == "color" {
            return Some(BLACK);
        }
        self.paint("color", Some(BLACK)).or(Some(BLACK))
    }
}

fn converted(color: svgtypes::Color) -> Color {
    Color([color.red, color.green, color.blue, color.alpha])
}

/// A colour after the opacity of its own property, of its element, and of the groups around that.
fn faded(color: Color, element: &Element, property: &str) -> Color {
    let mut alpha = f64::from(color.alpha()) * opacity(element.inherited(property));
    for ancestor in element.ancestry() {
        alpha *= opacity(ancestor.property("opacity"));
    }
    color.with_alpha(alpha.round() as u8)
}

fn opacity(value: Option<&str>) -> f64 {
    let share = match value.and_then(|value| value.parse::<Length>().ok()) {
        Some(length) if length.unit == LengthUnit::Percent => length.number / 100.0,
        Some(length) => length.number,
        None => 1.0,
    };
    share.clamp(0.0, 1.0)
}

/// In the page's pixels.
fn stroke_width(element: &Element, frame: Frame) -> f64 {
    let width = element
        .inherited_values("stroke-width")
        .find_map(|value| length::parse(element, "stroke-width", value, frame.viewport).ok())
        .unwrap_or(1.0);

    if element.has_keyword("vector-effect", "non-scaling-stroke") {
        return width;
    }
    width * frame.to_page.determinant().abs().sqrt()
}

fn stroke_style(element: &Element, width: f64) -> Style {
    let join = match element.inherited("stroke-linejoin") {
        Some("round") => Join::Round,
        Some("bevel") => Join::Bevel,
        _ => Join::Miter,
    };
    let cap = match element.inherited("stroke-linecap") {
        Some("round") => Cap::Round,
        Some("square") => Cap::Square,
        _ => Cap::Butt,
    };
    Style {
        width: (width < 1e38).then_some(width),
        join,
        cap,
        ..Style::default()
    }
}

#[cfg(test)]
mod tests {
    use crate::formats::testing::{assert_told, assert_triangles};
    use crate::raster::Color;
    use crate::testing::{scene, wkt};

    #[test]
    fn a_colour_that_is_not_known_loses_no_shape() {
        assert_triangles(&[
            "<svg fill='none'><path style='fill:oklch(.5 .1 9)' d='M0 0H40V10.5'/></svg>",
            "<svg fill='none'><path stroke='var(--ink)' d='M0 0H40V10.5z'/></svg>",
            "<svg fill='none'><style>:root{fill:#123}</style><path d='M0 0H40V10.5'/></svg>",
        ]);
        assert_told("<svg><path fill='lab(9 9 9)' d='M0 0H4'/></svg>", "colours");
    }

    #[test]
    fn a_colour_that_is_not_known_gives_way_to_the_one_before_it() {
        let drawing = scene(
            "<svg><path style='stroke:#E11;stroke:color(display-p3 1 0 0);stroke-width:3' \
             d='M0 0H4V4z'/></svg>",
        );
        let style = &drawing.shapes()[0].style;
        assert_eq!(style.outline, Some(Color([0xee, 0x11, 0x11, 255])));
        assert_eq!(style.width, Some(3.0));
    }

    #[test]
    fn a_fill_that_shows_nothing_closes_nothing() {
        for style in [
            "fill:transparent",
            "fill:NONE",
            "fill-opacity:0",
            "fill:#0000",
            "fill:rgba(1,2,3,0)",
            "fill:oklch(.5 .1 9 / 0%)",
            "fill:url(#missing)",
            "fill:url(#clear)",
            "color:transparent;fill:currentColor",
            "--a:none;fill:var(--a,red)",
            "fill:none!important;/* ; */fill:red",
        ] {
            let text = format!(
                "<svg><linearGradient id='clear'><stop stop-opacity='0'/></linearGradient>\
                 <path stroke='red' style='{style}' d='M0 0H4V4'/></svg>"
            );
            assert_eq!(wkt(&scene(&text)), "LINESTRING(0 0,4 0,4 4)", "{style}");
        }
    }
}
