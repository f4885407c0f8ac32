//! Parsing an SVG's XML, with a limit on its depth and a line for each fault.

use std::collections::HashMap;

use roxmltree::{Document, Node, ParsingOptions};

use super::error::SvgError;
use crate::formats::error::ReadError;
use crate::formats::shared::limits::{MAX_NESTING, TooDeep};
use crate::formats::shared::scanner::line_at;
use crate::geom::cancel::checkpoint;

const NAMESPACE: &str = "http://www.w3.org/2000/svg";

/// The first element that has each id.
pub type Ids<'a> = HashMap<&'a str, Node<'a, 'a>>;

/// A parsed file.
pub struct Xml<'a> {
    /// Its root is an `<svg>`.
    pub document: Document<'a>,
    /// An XML declaration must come first, so the parser is not shown the blank lines above it.
    blank_lines: usize,
}

impl<'a> Xml<'a> {
    /// Parses a text that must be an SVG.
    pub fn parse(text: &'a str) -> Result<Xml<'a>, ReadError> {
        check_nesting(text)?;

        let xml = text.trim_start();
        let blank_lines = line_at(text, text.len() - xml.len()) - 1;
        let document = parse_document(xml).map_err(|error| {
            let line = match error {
                roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
                    text.lines().count()
                }
                _ => error.pos().row as usize + blank_lines,
            };
            ReadError::at_line(line, SvgError::parser(error))
        })?;

        let root = document.root_element().tag_name().name();
        if root != "svg" {
            return Err(SvgError::OtherXml(root.to_owned()).into());
        }
        if tag(document.root_element()).is_empty() {
            return Err(SvgError::Namespace.into());
        }
        Ok(Xml {
            document,
            blank_lines,
        })
    }

    /// The elements that have an id.
    pub fn ids(&self) -> Ids<'_> {
        let mut ids = Ids::new();
        for node in self.document.descendants() {
            if let Some(id) = node.attribute("id") {
                ids.entry(id).or_insert(node);
            }
        }
        ids
    }

    /// The line, from 1, on which a node begins.
    pub fn line_of(&self, node: Node) -> usize {
        self.document.text_pos_at(node.range().start).row as usize + self.blank_lines
    }
}

/// Parses XML whose depth has been checked.
fn parse_document(xml: &str) -> Result<Document<'_>, roxmltree::Error> {
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    Document::parse_with_options(xml, options)
}

/// An element's name. It is empty for any other node, and for an element that is not SVG's.
pub fn tag<'input>(node: Node<'_, 'input>) -> &'input str {
    match node.tag_name().namespace() {
        None | Some(NAMESPACE | "") => node.tag_name().name(),
        Some(_) => "",
    }
}

/// The value of an attribute in any namespace.
pub fn attribute_in_any_namespace<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let attribute = node
        .attributes()
        .find(|attribute| attribute.name() == name)?;
    Some(attribute.value())
}

/// Whether an element draws a shape.
pub fn is_shape(node: Node) -> bool {
    matches!(
        tag(node),
        "path" | "rect" | "circle" | "ellipse" | "line" | "polyline" | "polygon" | "use"
    )
}

/// The XML parser recurses, so depth is measured before it runs.
fn check_nesting(text: &str) -> Result<(), ReadError> {
    let mut depth = 0_usize;
    let mut position = 0;
    while let Some(offset) = text[position..].find('<') {
        checkpoint();
        position += offset;
        let rest = &text[position..];
        let length_through = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());

        if rest.starts_with("<!--") {
            position += length_through("-->");
        } else if rest.starts_with("<![CDATA[") {
            position += length_through("]]>");
        } else if rest.starts_with("<!") || rest.starts_with("<?") {
            position += 1;
        } else if rest.starts_with("</") {
            depth = depth.saturating_sub(1);
            position += 1;
        } else {
            let length = opening_tag_length(rest);
            if !rest[..length].ends_with('/') {
                depth += 1;
            }
            position += length;
        }

        if depth > MAX_NESTING {
            return Err(ReadError::at_line(line_at(text, position), TooDeep));
        }
    }
    Ok(())
}

/// How far it is to the first `>` that is not in quotes.
fn opening_tag_length(text: &str) -> usize {
    let mut open_quote = None;
    for (position, byte) in text.bytes().enumerate() {
        match (open_quote, byte) {
            (None, b'>') => return position,
            (None, b'"' | b'\'') => open_quote = Some(byte),
            (Some(quote), _) if quote == byte => open_quote = None,
            _ => {}
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use crate::formats::testing::{assert_refused, deeply_nested};

    #[test]
    fn deep_nesting_is_refused() {
        let groups = deeply_nested("<g>", "</g>");
        assert_refused(&format!("<svg>{groups}</svg>"), "limit of 64");
    }

    #[test]
    fn other_xml_is_refused_by_its_root() {
        assert_refused("<book/>", "this XML is <book>");
    }
}
