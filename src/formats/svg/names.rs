//! What an SVG's shapes are called. usvg passes on only ids, so names are looked up by those.

use std::collections::{BTreeMap, HashMap, HashSet};

use usvg::roxmltree::{Document, Node};

use crate::formats::svg::survey::is_shape;

/// A group around one shape, which is how matplotlib and Graphviz name it.
fn wraps_a_shape(node: Node) -> bool {
    let mut drawn = node
        .children()
        .filter(|&child| is_shape(child) || child.tag_name().name() == "g");
    node.tag_name().name() == "g" && drawn.next().is_some_and(is_shape) && drawn.next().is_none()
}

/// The name that goes with each id: the title, else the label. Where a named element has no id of
/// its own, also the text with one put in.
pub(crate) fn of(document: &Document) -> (HashMap<String, String>, Option<String>) {
    let text = document.input_text();
    let (mut names, mut taken, mut edits) = (HashMap::new(), HashSet::new(), BTreeMap::new());
    for node in document
        .descendants()
        .filter(|&node| is_shape(node) || wraps_a_shape(node))
    {
        let title = node
            .children()
            .find(|child| child.tag_name().name() == "title")
            .map(|title| title.text().unwrap_or_default())
            .map(|title| {
                if title.starts_with('\n') {
                    title.trim()
                } else {
                    title
                }
            });
        let label = node
            .attributes()
            .find(|attribute| attribute.name() == "label")
            .map(|attribute| attribute.value());
        let id = node.attribute_node("id");
        let own_id = id
            .map(|id| id.value())
            .filter(|id| !id.is_empty() && taken.insert(*id));
        let Some(name) = title
            .or(label)
            .or(own_id.filter(|_| matches!(node.tag_name().name(), "use" | "g")))
        else {
            continue;
        };
        let start = node.range().start;
        let key = own_id.map_or(format!("named-at-{start}"), str::to_owned);
        if own_id.is_none() {
            let after_tag = start
                + text[start..]
                    .find(|c: char| c.is_whitespace() || "/>".contains(c))
                    .unwrap_or(0);
            let place = id.map_or(after_tag..after_tag, |id| id.range());
            edits.insert(place.start, (place.end, format!(" id=\"{key}\"")));
        }
        names.insert(key, name.to_owned());
    }
    let with_ids = (!edits.is_empty()).then(|| {
        let (mut edited, mut copied) = (String::new(), 0);
        for (start, (end, attribute)) in edits {
            edited.extend([&text[copied..start], &attribute]);
            copied = end;
        }
        edited + &text[copied..]
    });
    (names, with_ids)
}
