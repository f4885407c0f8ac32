//! What a renderer would pass over in an SVG without a word. It is a notice if it is skipped, and
//! a refusal if it would be misread.

use std::collections::HashSet;

use svgtypes::{Length, NumberListParser, PathParser, PathSegment, Transform};
use usvg::roxmltree::Node;

use super::css::{Css, LENGTHS, TRANSFORMS};
use super::error::SvgError;
use super::xml::{Xml, attribute_in_any_namespace, is_shape, tag};
use crate::formats::error::ReadError;
use crate::formats::notices::{Loss, Notices};
use crate::formats::shared::limits::checkpoint_at;
use crate::geom::cancel::checkpoint;

/// Goes through every element.
pub fn survey(xml: &Xml, notices: &mut Notices) -> Result<(), ReadError> {
    let document = &xml.document;
    let css = Css::of(document);
    let ids: HashSet<&str> = document
        .descendants()
        .filter_map(|node| node.attribute("id"))
        .collect();

    // Where in the text the last element that is not displayed ends.
    let mut hidden_until = 0;
    for node in document.descendants().filter(Node::is_element) {
        checkpoint();
        if let Some(loss) = loss_of(node, &ids) {
            notices.lose(loss);
        }
        if !holds_a_shape(node) {
            continue;
        }

        if css.property(node, "display") == Some("none") {
            notices.lose(Loss::InvisibleElements);
            hidden_until = node.range().end.max(hidden_until);
        }
        let refusal = |cause| ReadError::at_line(xml.line_of(node), cause);
        if node.range().start >= hidden_until {
            check_placement(node, &css).map_err(refusal)?;
            check_attributes(node).map_err(refusal)?;
        }
        check_path(node).map_err(refusal)?;
    }
    Ok(())
}

fn holds_a_shape(node: Node) -> bool {
    is_shape(node) || (matches!(tag(node), "g" | "a") && node.descendants().any(is_shape))
}

/// What is lost if this element is skipped, as it will be. `ids` are those of the document.
fn loss_of(node: Node, ids: &HashSet<&str>) -> Option<Loss> {
    let is_zero = |name| length_of(node, name).is_none_or(|size| size <= 0.0);
    let has_target = || {
        let href = attribute_in_any_namespace(node, "href").unwrap_or_default();
        href.trim()
            .strip_prefix('#')
            .is_some_and(|id| ids.contains(id))
    };

    match tag(node) {
        "text" => Some(Loss::Text),
        "image" => Some(Loss::Images),
        "clipPath" | "mask" | "filter" => Some(Loss::Effects),
        "use" if !has_target() => Some(Loss::ExternalUse),
        "rect" if is_zero("width") || is_zero("height") => Some(Loss::InvisibleElements),
        "circle" if is_zero("r") => Some(Loss::InvisibleElements),
        _ => None,
    }
}

/// The number of a length, in whatever unit it has.
fn length_of(node: Node, attribute: &str) -> Option<f64> {
    let length: Length = node.attribute(attribute)?.parse().ok()?;
    Some(length.number)
}

/// Whether a property's value differs from having none.
fn is_set(value: &str) -> bool {
    !matches!(value, "none" | "initial" | "unset" | "auto" | "view-box")
}

/// Whether a transform does anything. A translation or a rotation by nothing may have any unit.
fn has_effect(transform: &str) -> bool {
    let has_amount = transform.contains(|c| matches!(c, '1'..='9'));
    is_set(transform) && (has_amount || !transform.starts_with(['t', 'r']))
}

/// Refuses the ways to place a shape that SVG 1.1 lacks, since the renderer would ignore them.
fn check_placement<'a>(node: Node<'a, '_>, css: &Css<'a>) -> Result<(), SvgError> {
    let check_unset = |property: &'static str| match css.declared(node, property) {
        Some(value) if is_set(value) => Err(SvgError::CssPlacement(property)),
        _ => Ok(()),
    };

    let transform = css
        .property(node, "transform")
        .filter(|value| has_effect(value));
    if let Some(transform) = transform
        && transform.parse::<Transform>().is_err()
    {
        return Err(SvgError::Transform(transform.to_owned()));
    }

    let geometry: &[&str] = match tag(node) {
        "path" => &["d"],
        "rect" | "circle" | "ellipse" => &LENGTHS,
        _ => &[],
    };
    for property in TRANSFORMS.iter().chain(geometry) {
        check_unset(property)?;
    }
    if transform.is_some() && css.property(node, "transform-origin").is_some() {
        check_unset("transform-box")?;
    }
    Ok(())
}

/// A renderer takes a value that it cannot read for none at all.
fn check_attributes(node: Node) -> Result<(), SvgError> {
    if !is_shape(node) {
        return Ok(());
    }

    for found in node
        .attributes()
        .filter(|found| found.namespace().is_none())
    {
        let value = found.value();
        if found.name() == "points" {
            check_points(value)?;
        } else if let Some(&attribute) = LENGTHS.iter().find(|&&name| name == found.name())
            && value != "auto"
            && value.parse::<Length>().is_err()
        {
            let value = value.to_owned();
            return Err(SvgError::NotALength { attribute, value });
        }
    }
    Ok(())
}

fn check_points(points: &str) -> Result<(), SvgError> {
    let mut count = 0;
    for number in NumberListParser::from(points.trim()) {
        checkpoint_at(count);
        if let Err(error) = number {
            let message = error.to_string();
            return Err(SvgError::Points { message });
        }
        count += 1;
    }

    if count % 2 == 1 {
        return Err(SvgError::OddPoints);
    }
    Ok(())
}

/// A renderer draws a path up to its first fault, which here would lose the rest unseen. And it
/// cuts an arc into more curves the larger it is, without limit.
fn check_path(node: Node) -> Result<(), SvgError> {
    let mut largest_radius = ["r", "rx", "ry"]
        .into_iter()
        .filter_map(|attribute| length_of(node, attribute))
        .fold(0.0, |largest, radius| radius.abs().max(largest));
    let data = match tag(node) {
        "path" => node.attribute("d").unwrap_or_default(),
        _ => "",
    };

    // No two points so far are further apart than this.
    let mut span = 0.0;
    for (index, segment) in PathParser::from(data.trim()).enumerate() {
        checkpoint_at(index);
        let segment = segment.map_err(|error| SvgError::PathData {
            message: error.to_string(),
        })?;

        span += reach(segment);
        if let PathSegment::EllipticalArc { rx, ry, .. } = segment
            && rx != 0.0
            && ry != 0.0
        {
            // Radii that are too small for the arc's ends are scaled up.
            let scale = (span / rx.abs().min(ry.abs())).max(1.0);
            largest_radius = largest_radius.max(rx.abs().max(ry.abs()) * scale);
        }
    }

    if largest_radius >= 1e18 {
        return Err(SvgError::ArcTooLarge);
    }
    if span >= 1e38 {
        return Err(SvgError::PathTooLarge);
    }
    Ok(())
}

/// A bound on how far a segment's end is from the origin, or from its start if it is relative.
fn reach(segment: PathSegment) -> f64 {
    match segment {
        PathSegment::MoveTo { x, y, .. }
        | PathSegment::LineTo { x, y, .. }
        | PathSegment::CurveTo { x, y, .. }
        | PathSegment::SmoothCurveTo { x, y, .. }
        | PathSegment::Quadratic { x, y, .. }
        | PathSegment::SmoothQuadratic { x, y, .. }
        | PathSegment::EllipticalArc { x, y, .. } => x.abs() + y.abs(),
        PathSegment::HorizontalLineTo { x, .. } => x.abs(),
        PathSegment::VerticalLineTo { y, .. } => y.abs(),
        PathSegment::ClosePath { .. } => 0.0,
    }
}

#[cfg(test)]
mod tests {
    use crate::formats::testing::{assert_refused, assert_told, assert_triangles};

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

    #[test]
    fn broken_points_are_refused() {
        assert_refused(
            "<svg><polygon points='0,0 5,0 5,5 x 0,5'/></svg>",
            "the points are broken",
        );
    }

    #[test]
    fn a_broken_length_is_refused() {
        assert_refused(
            "<svg><rect width='1,5' height='2'/></svg>",
            "`1,5` is not a length",
        );
    }

    #[test]
    fn broken_path_data_is_refused_with_its_line() {
        assert_refused(
            "<svg xmlns='http://www.w3.org/2000/svg'>\n<path d='M0 0L4 0L4 x'/></svg>",
            "line 2: the path data is broken",
        );
    }

    #[test]
    fn a_huge_arc_is_refused() {
        assert_refused(
            "<svg><path d='M0 4a1 1 0 0 0 1e54 1z'/></svg>",
            "limit of 1e18",
        );
        assert_refused("<svg><circle r='1e38'/></svg>", "limit of 1e18");
    }

    #[test]
    fn a_path_past_single_precision_is_refused() {
        assert_refused("<svg><path d='M0 0H1e39V1z'/></svg>", "limit of 1e38");
    }

    #[test]
    fn an_element_that_a_style_sheet_hides_is_told() {
        assert_told(
            "<svg><style>.a{display: none}</style>\
             <path class='a' d='M0 0H4'/><path d='M0 0H4'/></svg>",
            "draw nothing",
        );
    }

    #[test]
    fn a_use_of_another_file_is_told() {
        assert_told("<svg><use href='other.svg#a'/></svg>", "not in this file");
    }
}
