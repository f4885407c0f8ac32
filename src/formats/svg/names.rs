//! What an SVG's shapes are called. usvg passes on only ids, so names are looked up by those.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Write;
use std::ops::Range;

use usvg::roxmltree::{Document, Node};

use super::xml::{attribute_in_any_namespace, is_shape, tag};
use crate::geom::cancel::checkpoint;

/// The names in a document.
pub struct Names {
    /// The name that goes with each id: the title, else the label.
    pub by_id: HashMap<String, String>,
    /// If a named element has no id of its own, the document's text with one put in.
    pub text_with_ids: Option<String>,
}

/// An id to put into the text.
struct NewId {
    /// The attribute that it replaces, or the empty range where it goes.
    place: Range<usize>,
    id: String,
}

impl Names {
    /// Finds the names of shapes, and of the groups around single shapes.
    pub fn of(document: &Document) -> Names {
        let text = document.input_text();
        let mut by_id = HashMap::new();
        let mut ids_seen = HashSet::new();
        let mut new_ids = BTreeMap::new();

        for node in document.descendants() {
            checkpoint();
            if !is_shape(node) && !wraps_a_shape(node) {
                continue;
            }

            let own_id = match node.attribute("id") {
                Some(id) if !id.is_empty() && ids_seen.insert(id) => Some(id),
                _ => None,
            };
            let Some(name) = name_of(node, own_id) else {
                continue;
            };

            if let Some(id) = own_id {
                by_id.insert(id.to_owned(), name.to_owned());
            } else {
                let id = format!("named-at-{}", node.range().start);
                by_id.insert(id.clone(), name.to_owned());
                let place = place_of_id(node, text);
                new_ids.insert(place.start, NewId { place, id });
            }
        }

        let text_with_ids = (!new_ids.is_empty()).then(|| with_ids(text, new_ids.into_values()));
        Names {
            by_id,
            text_with_ids,
        }
    }
}

/// Whether this is a group around one shape, which is how matplotlib and Graphviz name it.
fn wraps_a_shape(node: Node) -> bool {
    let mut drawn = node
        .children()
        .filter(|&child| is_shape(child) || tag(child) == "g");
    tag(node) == "g" && drawn.next().is_some_and(is_shape) && drawn.next().is_none()
}

/// The title, else Inkscape's label. A `<use>` or a group passes its id on to what it draws.
fn name_of<'a>(node: Node<'a, '_>, own_id: Option<&'a str>) -> Option<&'a str> {
    if let Some(title) = node.children().find(|&child| tag(child) == "title") {
        let title = title.text().unwrap_or_default();
        let is_indented = title.starts_with('\n');
        return Some(if is_indented { title.trim() } else { title });
    }

    let label = attribute_in_any_namespace(node, "label");
    match tag(node) {
        "use" | "g" => label.or(own_id),
        _ => label,
    }
}

/// Where an element's id is in the text, or else the end of its tag's name.
fn place_of_id(node: Node, text: &str) -> Range<usize> {
    if let Some(id) = node.attribute_node("id") {
        return id.range();
    }

    let start = node.range().start;
    let name_length = text[start..].find(|c: char| c.is_whitespace() || "/>".contains(c));
    let end = start + name_length.unwrap_or(0);
    end..end
}

/// The ids must be in the order of their places.
fn with_ids(text: &str, new_ids: impl Iterator<Item = NewId>) -> String {
    let mut edited = String::new();
    let mut copied = 0;
    for NewId { place, id } in new_ids {
        let _ = write!(edited, "{} id=\"{id}\"", &text[copied..place.start]);
        copied = place.end;
    }
    edited + &text[copied..]
}

#[cfg(test)]
mod tests {
    use crate::testing::scene;

    #[test]
    fn a_shape_has_its_name_with_or_without_an_id_of_its_own() {
        let drawing = scene(
            "<svg xmlns='http://www.w3.org/2000/svg' xmlns:i='i'><g id='layer'>\
             <rect width='3' height='3'><title>a</title></rect>\
             <rect id='r' i:label='b' width='3' height='3'/>\
             <rect id='r' i:label='c' width='3' height='3'/>\
             <use href='#r'><title>d</title></use>\
             <use id='e' href='#r'/>\
             <rect width='3' height='3'/></g>\
             <g id='f'><path d='M0 0H3V3z'/></g>\
             <g><title>\n  g\n</title><path d='M0 0H3V3z'/></g></svg>",
        );
        let names: Vec<&str> = drawing.shapes().iter().map(|shape| &*shape.name).collect();
        assert_eq!(names, ["a", "b", "c", "d", "e", "", "f", "g"]);
    }
}
