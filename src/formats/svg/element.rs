//! An element in the place where it is drawn, with the properties that it has there.

use roxmltree::Node;

use super::css::{Declaration, StyleSheet};

/// How many variables in a row may stand for each other.
const MAX_VARIABLE_CHAIN: usize = 16;

/// An element with its CSS.
pub struct Element<'a> {
    /// The XML.
    pub node: Node<'a, 'a>,
    /// What it inherits from: its parent, or the `<use>` that draws it.
    pub parent: Option<&'a Element<'a>>,
    /// The strongest first.
    declarations: Vec<Declaration>,
}

impl<'a> Element<'a> {
    /// Finds the element's CSS.
    pub fn new(node: Node<'a, 'a>, parent: Option<&'a Element<'a>>, sheet: &StyleSheet) -> Self {
        Element {
            node,
            parent,
            declarations: sheet.declarations_for(node),
        }
    }

    /// This element, and then each that it inherits from.
    pub fn ancestry(&self) -> impl Iterator<Item = &Element<'a>> {
        std::iter::successors(Some(self), |element| element.parent)
    }

    /// A property's value in CSS alone.
    pub fn declared(&self, name: &str) -> Option<&str> {
        Some(self.resolved(self.declared_values(name).next()?))
    }

    /// A property's value in CSS, else the attribute of the same name.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.values(name).next()
    }

    /// Whether a property is this keyword.
    pub fn has_keyword(&self, name: &str, keyword: &str) -> bool {
        self.property(name)
            .is_some_and(|value| value.eq_ignore_ascii_case(keyword))
    }

    /// The value of a property that is inherited.
    pub fn inherited(&self, name: &str) -> Option<&str> {
        self.inherited_values(name).next()
    }

    /// Each value that is given for a property that is inherited, the strongest first.
    pub fn inherited_values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.ancestry().flat_map(move |element| {
            let values = element.values(name);
            values.take_while(|value| !is_inherit(value))
        })
    }

    fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        let attribute = self.node.attribute(name).map(str::trim);
        self.declared_values(name)
            .chain(attribute)
            .filter(|value| !value.is_empty())
            .map(|value| self.resolved(value))
    }

    fn declared_values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.declarations
            .iter()
            .filter(move |declaration| declaration.name == name)
            .map(|declaration| &*declaration.value)
    }

    /// What a value stands for if it is one `var()`. Any other is left as it is.
    fn resolved<'s>(&'s self, mut value: &'s str) -> &'s str {
        for _ in 0..MAX_VARIABLE_CHAIN {
            let call = value.strip_prefix("var(");
            let Some(arguments) = call.and_then(|rest| rest.strip_suffix(')')) else {
                break;
            };
            let (name, fallback) = arguments.split_once(',').unwrap_or((arguments, value));

            let mut ancestry = self.ancestry();
            let defined = ancestry.find_map(|element| element.declared_values(name.trim()).next());
            value = defined.unwrap_or(fallback.trim());
        }
        value
    }
}

/// Whether a value leaves an inherited property to the parent.
pub fn is_inherit(value: &str) -> bool {
    value.eq_ignore_ascii_case("inherit") || value.eq_ignore_ascii_case("unset")
}
