//! What an SVG's shapes are called.

use roxmltree::Node;

use super::element::Element;
use super::xml::{attribute_in_any_namespace, is_shape, tag};

/// The name of a shape, else that of a group around it alone. A copy is named by its `<use>`, and
/// does not take the id of the original.
pub fn name_of<'a>(shape: &Element<'a>) -> &'a str {
    let users = shape
        .ancestry()
        .filter(|element| tag(element.node) == "use");
    let node = users.last().unwrap_or(shape).node;
    let wrapper = node
        .parent_element()
        .filter(|&parent| wraps_a_shape(parent));

    own_name(node)
        .or_else(|| own_name(wrapper?))
        .or_else(|| title_or_label(shape.node))
        .unwrap_or_default()
}

/// Whether this is a group around one shape, which is how matplotlib and Graphviz name it.
fn wraps_a_shape(node: Node) -> bool {
    let mut drawn = node
        .children()
        .filter(|&child| is_shape(child) || tag(child) == "g");
    tag(node) == "g" && drawn.next().is_some_and(is_shape) && drawn.next().is_none()
}

fn own_name<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    title_or_label(node).or(node.attribute("id").filter(|id| !id.is_empty()))
}

/// The title, else Inkscape's label.
fn title_or_label<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let Some(title) = node.children().find(|&child| tag(child) == "title") else {
        return attribute_in_any_namespace(node, "label");
    };
    let title = title.text().unwrap_or_default();
    let is_indented = title.starts_with('\n');
    Some(if is_indented { title.trim() } else { title })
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
