//! Looking up the CSS properties that place or hide a shape.

use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};
use usvg::roxmltree::{Document, Node};

use super::xml::tag;

/// The attributes, and in SVG 2 also the properties, that give a shape's position and size.
pub const LENGTHS: [&str; 13] = [
    "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "x1", "y1", "x2", "y2",
];

/// The properties that transform an element, besides `transform`.
pub const TRANSFORMS: [&str; 3] = ["translate", "rotate", "scale"];

/// The rules of a document's `<style>` elements that place or hide something.
pub struct Css<'a>(StyleSheet<'a>);

impl<'a> Css<'a> {
    /// Gathers the rules.
    pub fn of(document: &'a Document) -> Css<'a> {
        let mut sheet = StyleSheet::new();
        for node in document.descendants() {
            if tag(node) == "style"
                && let Some(text) = node.text()
            {
                sheet.parse_more(text);
            }
        }

        // Each element is held against each rule, and most rules only paint.
        sheet.rules.retain(|rule| {
            let mut declarations = rule.declarations.iter();
            declarations.any(|declaration| places_or_hides(declaration.name))
        });
        Css(sheet)
    }

    /// A property's value from the element's `style`, else from the rules.
    pub fn declared(&self, node: Node<'a, '_>, name: &str) -> Option<&'a str> {
        let mut value = None;
        for rule in &self.0.rules {
            let last = rule
                .declarations
                .iter()
                .rfind(|declaration| declaration.name == name);
            if let Some(declaration) = last
                && rule.selector.matches(&Element(node))
            {
                value = Some(declaration.value);
            }
        }

        if let Some(style) = node.attribute("style")
            && style.contains(name)
        {
            for declaration in DeclarationTokenizer::from(style) {
                if declaration.name == name {
                    value = Some(declaration.value);
                }
            }
        }
        value
    }

    /// A property's value as it is declared, else from the attribute of the same name.
    pub fn property(&self, node: Node<'a, '_>, name: &str) -> Option<&'a str> {
        self.declared(node, name).or(node.attribute(name))
    }
}

fn places_or_hides(property: &str) -> bool {
    property.starts_with("transform")
        || LENGTHS.contains(&property)
        || TRANSFORMS.contains(&property)
        || matches!(property, "d" | "display")
}

/// An element, as selectors see it in a picture that nobody points at.
struct Element<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Element)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Element)
    }

    fn has_local_name(&self, name: &str) -> bool {
        name == tag(self.0)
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
