//! What a renderer would pass over in an SVG without a word: noted if it is skipped, refused if it would be misread.

use std::collections::HashSet;

use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};
use usvg::roxmltree::{Document, Node};

use crate::formats::error::ReadError;
use crate::formats::notices::{Loss, Notices};
use crate::formats::shared::limits::{MAX_NESTING, TooDeep};
use crate::formats::shared::scanner::line_at;

const LENGTHS: [&str; 13] = [
    "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "x1", "y1", "x2", "y2",
];

const MOVES: [&str; 3] = ["translate", "rotate", "scale"];

pub(crate) fn is_shape(node: Node) -> bool {
    [
        "path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "use",
    ]
    .contains(&node.tag_name().name())
}

/// The XML parser recurses, so depth is measured before it runs.
pub(crate) fn check_nesting(text: &str) -> Result<(), ReadError> {
    let (mut depth, mut position) = (0usize, 0);
    while let Some(found) = text[position..].find('<') {
        position += found;
        let tag = &text[position..];
        let end = |mark: &str| tag.find(mark).map_or(tag.len(), |at| at + mark.len());
        position += match tag.as_bytes().get(1) {
            _ if tag.starts_with("<!--") => end("-->"),
            _ if tag.starts_with("<![CDATA[") => end("]]>"),
            Some(b'!' | b'?') => 1,
            Some(b'/') => {
                depth = depth.saturating_sub(1);
                1
            }
            _ => {
                let mut quote = None;
                let closes = |c: char| {
                    quote = if quote == Some(c) {
                        None
                    } else {
                        quote.or("\"'".contains(c).then_some(c))
                    };
                    c == '>' && quote.is_none()
                };
                let length = tag.find(closes).unwrap_or(tag.len());
                depth += usize::from(!tag[..length].ends_with('/'));
                length
            }
        };
        if depth > MAX_NESTING {
            return Err(ReadError::at_line(line_at(text, position), TooDeep));
        }
    }
    Ok(())
}

pub(crate) fn survey(
    document: &Document,
    blank_lines: usize,
    notices: &mut Notices,
) -> Result<(), ReadError> {
    let ids: HashSet<&str> = document
        .descendants()
        .filter_map(|node| node.attribute("id"))
        .collect();
    let mut sheet = StyleSheet::new();
    let styles = document
        .descendants()
        .filter(|node| node.tag_name().name() == "style");
    styles
        .filter_map(|style| style.text())
        .for_each(|text| sheet.parse_more(text));
    // Each element is held against each rule, and most rules only paint.
    let places = |name: &str| {
        name.starts_with("transform")
            || LENGTHS.contains(&name)
            || MOVES.contains(&name)
            || matches!(name, "d" | "display")
    };
    sheet
        .rules
        .retain(|rule| rule.declarations.iter().any(|found| places(found.name)));
    let mut hidden_until = 0;
    for node in document.descendants().filter(|node| node.is_element()) {
        let is_zero = |name| {
            node.attribute(name)
                .and_then(length)
                .is_none_or(|size| size <= 0.0)
        };
        let target = || {
            node.attributes()
                .find(|found| found.name() == "href")?
                .value()
                .trim()
                .strip_prefix('#')
        };
        match node.tag_name().name() {
            "text" => notices.lose(Loss::Text),
            "image" => notices.lose(Loss::Images),
            "clipPath" | "mask" | "filter" => notices.lose(Loss::Effects),
            "use" if !target().is_some_and(|id| ids.contains(id)) => {
                notices.lose(Loss::ExternalUse)
            }
            "rect" if is_zero("width") || is_zero("height") => {
                notices.lose(Loss::InvisibleElements)
            }
            "circle" if is_zero("r") => notices.lose(Loss::InvisibleElements),
            _ => {}
        }
        if is_shape(node)
            || (matches!(node.tag_name().name(), "g" | "a") && node.descendants().any(is_shape))
        {
            if property(node, &sheet, "display") == Some("none") {
                notices.lose(Loss::InvisibleElements);
                hidden_until = node.range().end.max(hidden_until);
            }
            let line = || document.text_pos_at(node.range().start).row as usize + blank_lines;
            let values = if node.range().start < hidden_until {
                Ok(())
            } else {
                check_values(node, &sheet)
            };
            (values.and_then(|()| check_path(node)))
                .map_err(|cause| ReadError::at_line(line(), cause))?;
        }
    }
    Ok(())
}

fn length(text: &str) -> Option<f64> {
    text.parse::<svgtypes::Length>()
        .ok()
        .map(|length| length.number)
}

/// From the element's style, else the style sheet.
fn declared<'a>(node: Node<'a, '_>, sheet: &StyleSheet<'a>, name: &str) -> Option<&'a str> {
    let sets_it =
        |rule: &&simplecss::Rule| rule.declarations.iter().any(|found| found.name == name);
    let rules = sheet
        .rules
        .iter()
        .filter(sets_it)
        .filter(|rule| rule.selector.matches(&Styled(node)));
    let own = DeclarationTokenizer::from(
        node.attribute("style")
            .filter(|style| style.contains(name))
            .unwrap_or_default(),
    );
    let all = rules
        .flat_map(|rule| rule.declarations.iter().copied())
        .chain(own);
    all.filter(|found| found.name == name)
        .last()
        .map(|found| found.value)
}

fn property<'a>(node: Node<'a, '_>, sheet: &StyleSheet<'a>, name: &str) -> Option<&'a str> {
    declared(node, sheet, name).or(node.attribute(name))
}

/// A renderer takes a value that it cannot read for none at all.
fn check_values(node: Node, sheet: &StyleSheet) -> Result<(), String> {
    let is_set = |value: &&str| !["none", "initial", "unset", "auto", "view-box"].contains(value);
    // A translation or a rotation by nothing may have any unit.
    let moves =
        |text: &&str| text.contains(|c| matches!(c, '1'..='9')) || !text.starts_with(['t', 'r']);
    let transform = property(node, sheet, "transform")
        .filter(is_set)
        .filter(moves);
    if let Some(transform) =
        transform.filter(|transform| transform.parse::<svgtypes::Transform>().is_err())
    {
        return Err(format!(
            "the transform `{transform}` is not as SVG 1.1 writes them, in plain numbers without units"
        ));
    }
    let own: &[&str] = match node.tag_name().name() {
        "path" => &["d"],
        "rect" | "circle" | "ellipse" => &LENGTHS,
        _ => &[],
    };
    let has_origin = transform.is_some() && property(node, sheet, "transform-origin").is_some();
    let mut placing = MOVES
        .iter()
        .chain(own)
        .chain(has_origin.then_some(&"transform-box"));
    if let Some(name) = placing.find(|name| declared(node, sheet, name).filter(is_set).is_some()) {
        return Err(format!(
            "the CSS property `{name}` places a shape, and is not read; save it as plain SVG 1.1"
        ));
    }
    for found in node
        .attributes()
        .filter(|found| is_shape(node) && found.namespace().is_none())
    {
        let (name, value) = (found.name(), found.value());
        if LENGTHS.contains(&name) && value != "auto" && length(value).is_none() {
            return Err(format!("`{value}` is not a length, as {name} must be"));
        } else if name == "points" {
            let numbers = svgtypes::NumberListParser::from(value.trim())
                .try_fold(0, |count, next| next.map(|_| count + 1));
            if numbers.map_err(|error| format!("the points are broken: {error}"))? % 2 == 1 {
                return Err("the points are an odd count of numbers".to_owned());
            }
        }
    }
    Ok(())
}

/// A renderer draws a path up to its first fault, which here would lose the rest unseen. And it
/// cuts an arc into more curves the larger it is, without limit.
fn check_path(node: Node) -> Result<(), String> {
    use svgtypes::PathSegment::*;
    let radii = ["r", "rx", "ry"]
        .into_iter()
        .filter_map(|name| length(node.attribute(name)?));
    // No two points so far are further apart than `span`.
    let (mut radius, mut span) = (radii.fold(0.0, |most, radius| radius.abs().max(most)), 0.0);
    let data = node
        .attribute("d")
        .filter(|_| node.tag_name().name() == "path")
        .unwrap_or_default();
    for segment in svgtypes::PathParser::from(data.trim()) {
        let segment = segment.map_err(|error| format!("the path data is broken: {error}"))?;
        span += match segment {
            MoveTo { x, y, .. }
            | LineTo { x, y, .. }
            | CurveTo { x, y, .. }
            | SmoothCurveTo { x, y, .. }
            | Quadratic { x, y, .. }
            | SmoothQuadratic { x, y, .. }
            | EllipticalArc { x, y, .. } => x.abs() + y.abs(),
            HorizontalLineTo { x: along, .. } | VerticalLineTo { y: along, .. } => along.abs(),
            ClosePath { .. } => 0.0,
        };
        if let EllipticalArc { rx, ry, .. } = segment
            && rx != 0.0
            && ry != 0.0
        {
            // Radii that are too small for its ends are scaled up.
            radius = radius.max(rx.abs().max(ry.abs()) * (span / rx.abs().min(ry.abs())).max(1.0));
        }
    }
    match (radius, span) {
        (1e18.., _) => Err("an arc is past the limit of 1e18 in size".to_owned()),
        (_, 1e38..) => Err("a path is past SVG's limit of 1e38".to_owned()),
        _ => Ok(()),
    }
}

/// An element, as selectors see it in a picture that nobody points at.
struct Styled<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for Styled<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        Some(Styled(self.0.parent_element()?))
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        Some(Styled(self.0.prev_sibling_element()?))
    }

    fn has_local_name(&self, name: &str) -> bool {
        name == self.0.tag_name().name()
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0
            .attribute(name)
            .is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
