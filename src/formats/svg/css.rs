//! Splitting CSS into rules and declarations.
//!
//! simplecss matches the selectors. Its own parser is not used, since it drops the rest of a block
//! at the first value that it does not know.

use roxmltree::{Document, Node};
use simplecss::{AttributeOperator, PseudoClass, Selector};

use super::error::SvgError;
use super::xml::tag;
use crate::formats::notices::{Loss, Notices};

/// The attributes, and in SVG 2 also the properties, that give a shape's position and size.
pub const LENGTHS: [&str; 9] = ["x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"];

/// The properties that move an element, besides `transform`.
pub const TRANSFORMS: [&str; 4] = ["translate", "rotate", "scale", "offset-path"];

/// simplecss has no `:root`, so that is matched as an attribute of this name, which weighs the same.
const ROOT: &str = "_root";

/// A property and its value.
#[derive(Clone)]
pub struct Declaration {
    /// In lower case, unless it is a custom property.
    pub name: String,
    /// Without `!important`.
    pub value: String,
    is_important: bool,
}

struct Rule<'a> {
    selector: Selector<'a>,
    declarations: Vec<Declaration>,
}

/// The rules of a style sheet, from the weakest to the strongest.
pub struct StyleSheet<'a>(Vec<Rule<'a>>);

/// The text of a document's `<style>` elements, ready for [`StyleSheet::parse`].
pub fn sheet_text(document: &Document) -> String {
    let mut text = String::new();
    for style in document.descendants().filter(|&node| tag(node) == "style") {
        text.extend(
            style
                .children()
                .filter(Node::is_text)
                .filter_map(|part| part.text()),
        );
    }
    without_comments(&text).replace(":root", &format!("[{ROOT}]"))
}

impl<'a> StyleSheet<'a> {
    /// Reads the rules. One that cannot be matched is a refusal if it places a shape, and otherwise
    /// a notice.
    pub fn parse(text: &'a str, notices: &mut Notices) -> Result<StyleSheet<'a>, SvgError> {
        let mut rules = Vec::new();
        for statement in split(text, '}') {
            let (prelude, block) = statement.split_once('{').unwrap_or((statement, ""));
            if CONDITIONAL_RULES.iter().any(|name| prelude.contains(name)) {
                notices.lose(Loss::StyleRules);
            }

            // An at-rule with no block, such as `@charset`, ends at a semicolon.
            let selectors = split(prelude, ';').pop().unwrap_or_default().trim();
            if selectors.starts_with('@') || block.trim().is_empty() {
                continue;
            }

            let declarations = declarations(block);
            for text in split(selectors, ',') {
                match Selector::parse(text.trim()) {
                    Some(selector) => rules.push(Rule {
                        selector,
                        declarations: declarations.clone(),
                    }),
                    None if declarations.iter().any(Declaration::moves) => {
                        return Err(SvgError::Selector(text.trim().to_owned()));
                    }
                    None => notices.lose(Loss::StyleRules),
                }
            }
        }

        rules.sort_by_key(|rule| rule.selector.specificity());
        Ok(StyleSheet(rules))
    }

    /// What the rules and its own `style` declare for an element, the strongest first.
    pub fn declarations_for(&self, node: Node) -> Vec<Declaration> {
        let mut found = Vec::new();
        for rule in &self.0 {
            if rule.selector.matches(&Candidate(node)) {
                found.extend_from_slice(&rule.declarations);
            }
        }
        if let Some(style) = node.attribute("style") {
            found.extend(declarations(&without_comments(style)));
        }

        found.sort_by_key(|declaration| declaration.is_important);
        found.reverse();
        found
    }
}

/// The at-rules that hold or fetch other rules.
const CONDITIONAL_RULES: [&str; 5] = ["@media", "@supports", "@layer", "@container", "@import"];

impl Declaration {
    fn moves(&self) -> bool {
        self.name == "transform" || self.name == "d" || TRANSFORMS.contains(&&*self.name)
    }
}

fn declarations(block: &str) -> Vec<Declaration> {
    let mut found = Vec::new();
    for text in split(block, ';') {
        let Some((name, value)) = text.split_once(':') else {
            continue;
        };
        let mut name = name.trim().to_owned();
        if !name.starts_with("--") {
            name.make_ascii_lowercase();
        }

        let (value, is_important) = match value.rsplit_once('!') {
            Some((value, flag)) if flag.trim().eq_ignore_ascii_case("important") => (value, true),
            _ => (value, false),
        };
        found.push(Declaration {
            name,
            value: value.trim().to_owned(),
            is_important,
        });
    }
    found
}

/// Splits at each `separator` that leaves no quote or bracket open.
fn split(text: &str, separator: char) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0_usize;
    let mut open_quote = None;
    let mut characters = text.char_indices();
    while let Some((position, character)) = characters.next() {
        match (open_quote, character) {
            (_, '\\') => {
                characters.next();
            }
            (Some(quote), _) if quote == character => open_quote = None,
            (None, '"' | '\'') => open_quote = Some(character),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth = depth.saturating_sub(1),
            _ => {}
        }

        if character == separator && depth == 0 && open_quote.is_none() {
            parts.push(&text[start..position]);
            start = position + 1;
        }
    }
    parts.push(&text[start..]);
    parts
}

fn without_comments(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some((before, comment)) = text.split_once("/*") {
        plain.push_str(before);
        text = comment.split_once("*/").map_or("", |(_, after)| after);
    }
    plain + text
}

/// An element, as selectors see it in a picture that nobody points at.
struct Candidate<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for Candidate<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Candidate)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Candidate)
    }

    fn has_local_name(&self, name: &str) -> bool {
        name == tag(self.0)
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        if name == ROOT {
            return self.0.parent_element().is_none();
        }
        self.0
            .attribute(name)
            .is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
