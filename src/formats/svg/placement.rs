//! Where an element is drawn: transforms, viewports and view boxes.

use kurbo::{Affine, Rect, Size, Vec2};
use svgtypes::{Align, AspectRatio, Length, LengthUnit, Transform, TransformOrigin, ViewBox};

use super::css::{LENGTHS, TRANSFORMS};
use super::element::Element;
use super::error::SvgError;
use super::length;
use super::xml::tag;

/// The size that CSS gives a picture that has none.
const DEFAULT_SIZE: Size = Size::new(300.0, 150.0);

/// A user coordinate system.
#[derive(Clone, Copy)]
pub struct Frame {
    /// From its units to the page's CSS pixels.
    pub to_page: Affine,
    /// What percentages are of.
    pub viewport: Size,
}

impl Frame {
    /// The page, in CSS pixels. A side that the root does not give comes from its view box.
    pub fn of_page(root: &Element) -> Result<Frame, SvgError> {
        let view_box = view_box(root)?;
        let natural = view_box.map_or(DEFAULT_SIZE, |view| Size::new(view.w, view.h));
        let side = |name| {
            // A size in CSS counts unless it depends on the page around the picture.
            let is_absolute = |value: &&str| {
                let length = value.parse::<Length>();
                length.is_ok_and(|length| length.unit != LengthUnit::Percent)
            };
            match root.declared(name).filter(is_absolute) {
                Some(value) => length::parse(root, name, value, natural).map(Some),
                None if root.node.attribute(name).is_some_and(is_left_to_the_window) => Ok(None),
                None => length::attribute(root, name, natural),
            }
        };

        let viewport = match (side("width")?, side("height")?) {
            (Some(width), None) if view_box.is_some() => natural * (width / natural.width),
            (None, Some(height)) if view_box.is_some() => natural * (height / natural.height),
            (width, height) => Size::new(
                width.unwrap_or(natural.width),
                height.unwrap_or(natural.height),
            ),
        };
        Ok(Frame {
            to_page: Affine::IDENTITY,
            viewport,
        })
    }

    /// This frame, with a transform applied within it.
    pub fn with(self, transform: Affine) -> Frame {
        Frame {
            to_page: self.to_page * transform,
            ..self
        }
    }

    /// The point that an element's two attributes give. A missing one is 0.
    pub fn point(
        self,
        element: &Element,
        x: &'static str,
        y: &'static str,
    ) -> Result<kurbo::Point, SvgError> {
        let x = length::attribute(element, x, self.viewport)?;
        let y = length::attribute(element, y, self.viewport)?;
        Ok(kurbo::Point::new(x.unwrap_or(0.0), y.unwrap_or(0.0)))
    }

    /// This frame after an element's own `transform`.
    pub fn transformed_by(self, element: &Element) -> Result<Frame, SvgError> {
        check_css(element)?;
        let Some(text) = element
            .property("transform")
            .filter(|text| has_effect(text))
        else {
            return Ok(self);
        };
        let Ok(Transform { a, b, c, d, e, f }) = text.parse() else {
            return Err(SvgError::Transform(text.to_owned()));
        };
        let is_translation = [a, b, c, d] == [1.0, 0.0, 0.0, 1.0];
        if !is_translation {
            check_unset(element, "transform-box")?;
        }

        let origin = Affine::translate(self.transform_origin(element)?);
        Ok(self.with(origin * Affine::new([a, b, c, d, e, f]) * origin.inverse()))
    }

    fn transform_origin(self, element: &Element) -> Result<Vec2, SvgError> {
        let Some(text) = element
            .property("transform-origin")
            .filter(|text| is_set(text))
        else {
            return Ok(Vec2::ZERO);
        };
        let Ok(TransformOrigin {
            x_offset, y_offset, ..
        }) = text.parse()
        else {
            return Err(unreadable("transform-origin", text));
        };
        Ok(Vec2::new(
            length::resolve(x_offset, self.viewport.width, Some(element))?,
            length::resolve(y_offset, self.viewport.height, Some(element))?,
        ))
    }

    /// Where a nested `<svg>` or a `<symbol>` lies. A `<use>` of it may give its size.
    pub fn viewport_of(self, element: &Element) -> Result<Rect, SvgError> {
        let user = element.parent.filter(|parent| tag(parent.node) == "use");
        let side = |name, whole| {
            for source in user.into_iter().chain([element]) {
                if let Some(side) = length::attribute(source, name, self.viewport)? {
                    return Ok(side.max(0.0));
                }
            }
            Ok::<f64, SvgError>(whole)
        };

        let width = side("width", self.viewport.width)?;
        let height = side("height", self.viewport.height)?;
        let corner = self.point(element, "x", "y")?;
        Ok(Rect::from_origin_size(corner, (width, height)))
    }

    /// The frame within an `<svg>` or a `<symbol>` that lies at `port`.
    pub fn inside(self, element: &Element, port: Rect) -> Result<Frame, SvgError> {
        for name in ["refX", "refY"] {
            if let Some(value) = element.node.attribute(name).filter(|&value| value != "0") {
                return Err(unreadable(name, value));
            }
        }

        let corner = self.to_page * Affine::translate(port.origin().to_vec2());
        let Some(view) = view_box(element)? else {
            return Ok(Frame {
                to_page: corner,
                viewport: port.size(),
            });
        };
        let ratio = match element.node.attribute("preserveAspectRatio") {
            None | Some("") => AspectRatio::default(),
            Some(text) => text
                .parse()
                .map_err(|_| unreadable("preserveAspectRatio", text))?,
        };
        Ok(Frame {
            to_page: corner * fit(view, ratio, port.size()),
            viewport: Size::new(view.w, view.h),
        })
    }
}

/// Whether the root's width or height says no more than a missing one would.
fn is_left_to_the_window(side: &str) -> bool {
    matches!(side, "" | "inherit") || side.ends_with("vw") || side.ends_with("vh")
}

fn view_box(element: &Element) -> Result<Option<ViewBox>, SvgError> {
    match element.node.attribute("viewBox") {
        None | Some("") => Ok(None),
        Some(text) => text
            .parse()
            .map(Some)
            .map_err(|_| unreadable("viewBox", text)),
    }
}

/// From a view box to a viewport at the origin.
fn fit(view: ViewBox, ratio: AspectRatio, port: Size) -> Affine {
    let stretch = Vec2::new(port.width / view.w, port.height / view.h);
    let scale = match (ratio.align, ratio.slice) {
        (Align::None, _) => stretch,
        (_, true) => Vec2::splat(stretch.x.max(stretch.y)),
        (_, false) => Vec2::splat(stretch.x.min(stretch.y)),
    };

    let (share_x, share_y) = match ratio.align {
        Align::None | Align::XMinYMin => (0.0, 0.0),
        Align::XMidYMin => (0.5, 0.0),
        Align::XMaxYMin => (1.0, 0.0),
        Align::XMinYMid => (0.0, 0.5),
        Align::XMidYMid => (0.5, 0.5),
        Align::XMaxYMid => (1.0, 0.5),
        Align::XMinYMax => (0.0, 1.0),
        Align::XMidYMax => (0.5, 1.0),
        Align::XMaxYMax => (1.0, 1.0),
    };
    let x = (stretch.x - scale.x) * view.w * share_x - view.x * scale.x;
    let y = (stretch.y - scale.y) * view.h * share_y - view.y * scale.y;
    Affine::new([scale.x, 0.0, 0.0, scale.y, x, y])
}

fn unreadable(attribute: &'static str, value: &str) -> SvgError {
    let value = value.to_owned();
    SvgError::Unreadable { attribute, value }
}

/// Whether a property's value differs from having none.
pub fn is_set(value: &str) -> bool {
    !matches!(value, "none" | "initial" | "unset" | "auto" | "view-box")
}

/// Whether a transform does anything. A translation or a rotation by nothing may have any unit.
fn has_effect(transform: &str) -> bool {
    let has_amount = transform.contains(|c| matches!(c, '1'..='9'));
    is_set(transform) && (has_amount || !transform.starts_with(['t', 'r']))
}

/// Refuses the ways to place a shape that SVG 1.1 lacks.
fn check_css(element: &Element) -> Result<(), SvgError> {
    let geometry: &[&str] = match tag(element.node) {
        "path" => &["d"],
        "rect" | "circle" | "ellipse" => &LENGTHS,
        _ => &[],
    };
    for property in TRANSFORMS.iter().chain(geometry) {
        check_unset(element, property)?;
    }
    Ok(())
}

fn check_unset(element: &Element, property: &'static str) -> Result<(), SvgError> {
    match element.declared(property) {
        Some(value) if is_set(value) => Err(SvgError::CssPlacement(property)),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use crate::formats::testing::{assert_refused, assert_triangles};

    #[test]
    fn a_view_box_far_from_the_origin_loses_nothing() {
        assert_triangles(
            &["<svg width='1000' viewBox='500000.25 5000000.25 125 125'>\
             <path d='M500000.25 5000000.25h5v1.3125z'/></svg>"],
        );
    }

    #[test]
    fn a_view_box_is_fitted_as_its_aspect_ratio_says() {
        assert_triangles(&[
            "<svg width='40' height='20' viewBox='0 0 10 10'><path d='M-5 0H15V5.25z'/></svg>",
            "<svg width='40' height='21' viewBox='0 0 1 2' preserveAspectRatio='none'>\
             <path d='M0 0H1V1z'/></svg>",
            "<svg width='40' height='20' viewBox='0 0 20 20' preserveAspectRatio='xMinYMax slice'>\
             <path d='M0 10H20V15.25z'/></svg>",
        ]);
    }

    #[test]
    fn a_transform_is_about_its_origin() {
        assert_triangles(&["<svg width='40' height='20'>\
             <path transform='scale(2)' transform-origin='center' d='M10 5H30V10.25z'/></svg>"]);
    }

    #[test]
    fn a_broken_view_box_is_refused() {
        assert_refused("<svg viewBox='0 0 9'><path d='M0 0H4'/></svg>", "viewBox");
    }

    #[test]
    fn a_transform_under_a_selector_that_is_not_known_is_refused() {
        assert_refused(
            "<svg><style>path:not(.a){transform:scale(2)}</style><path d='M0 0H4'/></svg>",
            "`path:not(.a)`",
        );
    }

    #[test]
    fn a_transform_with_units_is_refused() {
        assert_refused(
            "<svg><path style='transform: rotate(9deg)' d='M0 0H4V4z'/></svg>",
            "without units",
        );
    }

    #[test]
    fn a_transform_from_a_style_sheet_is_refused_on_its_elements_line() {
        assert_refused(
            "<svg><style>.a{transform:translate(5px)}</style>\n<path class='a'/></svg>",
            "line 2: the transform",
        );
    }

    #[test]
    fn a_transform_that_moves_no_shown_shape_is_not_refused() {
        assert_triangles(&[
            "<svg><g display='none'><g transform='?'/></g>\
             <polygon points='0,0 40,0 40,10.5'/></svg>",
            "<svg><g style='transform:rotate(9deg)'><text/></g>\
             <path style='transform:translate(0px)' d='M0 0H40V10.5z'/></svg>",
        ]);
    }

    #[test]
    fn css_that_places_a_shape_is_refused() {
        assert_refused(
            "<svg><rect width='5' height='5' style='rotate: 9deg'/></svg>",
            "`rotate` places",
        );
    }
}
