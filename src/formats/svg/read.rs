//! Reading SVG in CSS pixels, by a walk over the elements that are drawn.

use kurbo::{Affine, Rect};
use roxmltree::Node;

use super::css::{StyleSheet, sheet_text};
use super::element::Element;
use super::error::SvgError;
use super::flatten::subpaths;
use super::names::name_of;
use super::paint::Painting;
use super::path::path_of;
use super::placement::{Frame, is_set};
use super::shapes::shapes_of;
use super::xml::{Ids, Xml, attribute_in_any_namespace, is_shape, tag};
use crate::formats::error::ReadError;
use crate::formats::notices::{Loss, Notices};
use crate::formats::shared::input::Context;
use crate::formats::shared::limits::{MAX_NESTING, TooDeep};
use crate::geom::cancel::checkpoint;
use crate::scene::{Scene, Settings, Shape, YAxis};

/// How many elements may be drawn through `<use>`, which can multiply a small file without end.
const MAX_COPIED_ELEMENTS: usize = 1_000_000;

/// How many vertices may be drawn through `<use>`.
const MAX_COPIED_VERTICES: usize = 20_000_000;

/// Reads each visible path as a shape, or as one for each kind of geometry that it has.
pub fn read(text: &str, _: &Context, notices: &mut Notices) -> Result<Scene, ReadError> {
    let xml = Xml::parse(text)?;
    for loss in xml.document.descendants().filter_map(loss_of) {
        notices.lose(loss);
    }

    let css = sheet_text(&xml.document);
    let sheet = StyleSheet::parse(&css, notices)?;
    let mut reader = Reader {
        xml: &xml,
        sheet: &sheet,
        ids: &xml.ids(),
        notices,
        shapes: Vec::new(),
        copied_elements: 0,
        copied_vertices: 0,
    };
    let root = Element::new(xml.document.root_element(), None, &sheet);
    let page = Frame::of_page(&root).map_err(reader.refusal(&root))?;
    reader.draw(&root, page)?;
    let shapes = reader.shapes;

    if shapes.is_empty() && xml.document.descendants().any(is_shape) {
        notices.lose(Loss::InvisibleElements);
    }
    let settings = Settings {
        y_axis: YAxis::Down,
        ..Settings::default()
    };
    Ok(Scene::new(shapes, settings))
}

/// What is lost because elements of this kind are skipped.
fn loss_of(node: Node) -> Option<Loss> {
    match tag(node) {
        "text" | "flowRoot" | "foreignObject" => Some(Loss::Text),
        "image" => Some(Loss::Images),
        "clipPath" | "mask" | "filter" => Some(Loss::Effects),
        "animate" | "animateMotion" | "animateTransform" | "set" => Some(Loss::Animations),
        _ => None,
    }
}

/// Whether an element's conditions hold for a reader in English that has no extensions.
fn is_enabled(node: Node) -> bool {
    let is_english = |language: &str| language.trim().split('-').next() == Some("en");
    let languages = node.attribute("systemLanguage");
    !node.has_attribute("requiredExtensions")
        && languages.is_none_or(|list| list.split(',').any(is_english))
}

/// Whether an element draws shapes where it stands, unlike a definition.
fn draws_shapes(node: Node) -> bool {
    let is_container = matches!(tag(node), "svg" | "g" | "a" | "switch");
    is_shape(node) || (is_container && node.descendants().any(is_shape))
}

fn is_copy(element: &Element) -> bool {
    element
        .ancestry()
        .any(|ancestor| tag(ancestor.node) == "use")
}

struct Reader<'a> {
    xml: &'a Xml<'a>,
    sheet: &'a StyleSheet<'a>,
    ids: &'a Ids<'a>,
    notices: &'a mut Notices,
    shapes: Vec<Shape>,
    copied_elements: usize,
    copied_vertices: usize,
}

impl<'a> Reader<'a> {
    /// Puts an element's line to a fault.
    fn refusal<'e>(&self, element: &Element<'e>) -> impl Fn(SvgError) -> ReadError + use<'a, 'e> {
        let xml = self.xml;
        let node = element.node;
        move |cause| ReadError::at_line(xml.line_of(node), cause)
    }

    fn draw(&mut self, element: &Element, frame: Frame) -> Result<(), ReadError> {
        checkpoint();
        let refusal = self.refusal(element);
        if element.ancestry().count() > MAX_NESTING + 1 {
            return Err(ReadError::at_line(self.xml.line_of(element.node), TooDeep));
        }
        self.copied_elements += usize::from(is_copy(element));
        if self.copied_elements > MAX_COPIED_ELEMENTS || self.copied_vertices > MAX_COPIED_VERTICES
        {
            return Err(refusal(SvgError::TooManyCopies));
        }

        // A symbol is shown by its `<use>`, whatever its own `display`.
        let name = tag(element.node);
        let is_displayed = name == "symbol" || !element.has_keyword("display", "none");
        if !is_displayed || !is_enabled(element.node) {
            self.notices.lose(Loss::InvisibleElements);
            return Ok(());
        }
        if element.property("clip-path").is_some_and(is_set) {
            self.notices.lose(Loss::Effects);
        }

        let frame = frame.transformed_by(element).map_err(&refusal)?;
        match name {
            "svg" | "symbol" => self.draw_viewport(element, frame),
            "g" | "a" | "switch" => self.draw_children(element, frame),
            "use" => self.draw_use(element, frame),
            _ => self.draw_shape(element, frame).map_err(refusal),
        }
    }

    fn draw_children(&mut self, parent: &Element, frame: Frame) -> Result<(), ReadError> {
        let is_switch = tag(parent.node) == "switch";
        for child in parent.node.children() {
            let is_description = matches!(tag(child), "" | "title" | "desc" | "metadata");
            if is_description || (is_switch && !is_enabled(child)) {
                continue;
            }
            if draws_shapes(child) {
                self.draw(&Element::new(child, Some(parent), self.sheet), frame)?;
            }
            if is_switch {
                break;
            }
        }
        Ok(())
    }

    fn draw_use(&mut self, element: &Element, frame: Frame) -> Result<(), ReadError> {
        let refusal = self.refusal(element);
        let href = element.node.attribute("href");
        let href = href.or(attribute_in_any_namespace(element.node, "href"));
        let id = href.and_then(|href| href.trim().strip_prefix('#'));
        let Some(&target) = id.and_then(|id| self.ids.get(id)) else {
            self.notices.lose(Loss::ExternalUse);
            return Ok(());
        };
        if element.ancestry().any(|ancestor| ancestor.node == target) {
            return Err(refusal(SvgError::CircularUse));
        }
        if !draws_shapes(target) && tag(target) != "symbol" {
            return Ok(());
        }

        let offset = frame.point(element, "x", "y").map_err(refusal)?;
        let frame = frame.with(Affine::translate(offset.to_vec2()));
        self.draw(&Element::new(target, Some(element), self.sheet), frame)
    }

    fn draw_viewport(&mut self, element: &Element, frame: Frame) -> Result<(), ReadError> {
        let refusal = self.refusal(element);
        let is_page = element.parent.is_none();
        let port = if is_page {
            frame.viewport.to_rect()
        } else {
            frame.viewport_of(element).map_err(&refusal)?
        };
        if port.width() <= 0.0 || port.height() <= 0.0 {
            self.notices.lose(Loss::InvisibleElements);
            return Ok(());
        }

        let first = self.shapes.len();
        self.draw_children(element, frame.inside(element, port).map_err(refusal)?)?;

        let overflows = ["visible", "auto"].map(|keyword| element.has_keyword("overflow", keyword));
        let clips = !is_page && !overflows.contains(&true);
        if clips && !lie_within(&self.shapes[first..], port, frame) {
            self.notices.lose(Loss::ViewportClip);
        }
        Ok(())
    }

    fn draw_shape(&mut self, element: &Element, frame: Frame) -> Result<(), SvgError> {
        let mut path = path_of(element, frame)?;
        path.apply_affine(frame.to_page);
        let subpaths = subpaths(&path)?;
        if is_copy(element) {
            let counts = subpaths.iter().map(|subpath| subpath.vertices.len());
            self.copied_vertices += counts.sum::<usize>().max(path.elements().len());
        }

        let painting = Painting::of(element, frame, self.sheet, self.ids, self.notices);
        let is_painted = painting.fill.is_some() || painting.stroke.is_some();
        let is_hidden = matches!(element.inherited("visibility"), Some("hidden" | "collapse"));
        if subpaths.is_empty() || !is_painted || is_hidden || frame.to_page.determinant() == 0.0 {
            self.notices.lose(Loss::InvisibleElements);
            return Ok(());
        }
        for property in ["marker", "marker-start", "marker-mid", "marker-end"] {
            if element.inherited(property).is_some_and(is_set) {
                self.notices.lose(Loss::Markers);
            }
        }

        let shapes = shapes_of(subpaths, painting, name_of(element));
        if !shapes.iter().all(|shape| shape.geometry.in_range()) {
            return Err(SvgError::OutOfRange);
        }
        self.shapes.extend(shapes);
        Ok(())
    }
}

/// Whether shapes on the page lie within a rectangle of the frame, but for rounding.
fn lie_within(shapes: &[Shape], port: Rect, frame: Frame) -> bool {
    let from_page = frame.to_page.inverse();
    let margin = port.size().max_side() * 1e-6;
    let port = port.inflate(margin, margin);
    shapes.iter().all(|shape| {
        let mut vertices = shape.geometry.outline().vertices();
        vertices.all(|(_, p)| port.contains(from_page * kurbo::Point::new(p.x, p.y)))
    })
}

#[cfg(test)]
mod tests {
    use crate::formats::testing::{assert_refused, assert_told, assert_triangles, load};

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

    #[test]
    fn a_background_and_markers_are_no_shapes() {
        let marked = "<svg style='background-color:red'><marker id='m'><path d='M0 0H1V1z'/>\
            </marker><path marker-end='url(#m)' stroke='red' d='M0 0H40V10.5z'/></svg>";
        assert_triangles(&[marked]);
        assert_told(marked, "markers");
    }

    #[test]
    fn a_symbol_is_placed_once() {
        assert_triangles(&[
            "<svg><symbol id='s'><path d='M-30 0H10V10.5z'/></symbol>\
             <use href='#s' transform='translate(30)'/></svg>",
            "<svg><symbol id='s' viewBox='0 0 10 10'><path d='M-1 0H9V2.625z'/></symbol>\
             <use href='#s' x='2' width='20' height='20' transform='scale(2)'/></svg>",
        ]);
    }

    #[test]
    fn a_nested_viewport_is_told_only_if_it_would_clip() {
        let nested = |attributes: &str| {
            format!("<svg><svg x='5' {attributes}><path d='M-5 0H35V10.5z'/></svg></svg>")
        };
        assert_triangles(&[&nested("width='9'")]);
        assert_told(&nested("width='9'"), "viewport");
        assert!(!load(&nested("overflow='visible'")).notices.is_lossy());
        assert!(
            !load("<svg><svg><path d='M0 0H4'/></svg></svg>")
                .notices
                .is_lossy()
        );
    }

    #[test]
    fn a_switch_draws_its_first_child_whose_conditions_hold() {
        assert_triangles(&["<svg><switch><path requiredExtensions='a' d='M0 0H1'/>\
             <path d='M0 0H40V10.5z'/><path d='M0 0H2'/></switch></svg>"]);
    }

    #[test]
    fn a_use_of_itself_is_refused() {
        assert_refused("<svg><g id='a'><use href='#a'/></g></svg>", "itself");
    }

    #[test]
    fn copies_without_end_are_refused() {
        let mut text = "<svg><defs><path id='0'/>".to_owned();
        for level in 0..8 {
            let copies = format!("<use href='#{level}'/>").repeat(10);
            text += &format!("<g id='{}'>{copies}</g>", level + 1);
        }
        assert_refused(
            &(text + "</defs><use href='#8'/></svg>"),
            "limit of a million",
        );
    }
}
