//! A dictionary as Python prints it, such as a `__geo_interface__`, turned into JSON.

use std::borrow::Cow;

use crate::formats::shared::limits::checkpoint_at;

/// Python's constants, each with JSON's.
const CONSTANTS: [[&str; 2]; 3] = [["None", "null"], ["True", "true"], ["False", "false"]];

/// The text as JSON if it is GeoJSON in Python's notation, and otherwise as it is.
pub fn from_python(text: &str) -> Cow<'_, str> {
    if is_python(text.trim_start()) {
        Cow::Owned(to_json(text))
    } else {
        Cow::Borrowed(text)
    }
}

/// Whether the text is a dictionary, or a list of them, that has a type and coordinates.
fn is_python(text: &str) -> bool {
    let first_item = text.strip_prefix('[').map_or(text, str::trim_start);
    let Some(members) = first_item.strip_prefix('{') else {
        return false;
    };
    members.trim_start().starts_with('\'')
        && text.contains("'coordinates'")
        && text.contains("'type'")
}

/// Lines keep their numbers. What has no JSON form is left for the JSON reader to refuse.
fn to_json(mut text: &str) -> String {
    let mut json = String::with_capacity(text.len());
    let mut index = 0;
    while let Some(c) = text.chars().next() {
        checkpoint_at(index);
        index += 1;

        let constant = CONSTANTS
            .iter()
            .find(|[python, _]| text.starts_with(python));
        if let Some([python, same]) = constant {
            json.push_str(same);
            text = &text[python.len()..];
            continue;
        }

        text = &text[c.len_utf8()..];
        match c {
            '\'' | '"' => text = push_string(&mut json, c, text),
            '(' => json.push('['),
            ')' => json.push(']'),
            // A tuple of one ends in a comma.
            ',' if text.trim_start().starts_with([')', ']', '}']) => {}
            _ => json.push(c),
        }
    }
    json
}

/// Appends the string that `text` is the inside of. Returns the text after the closing quote.
fn push_string<'a>(json: &mut String, quote: char, text: &'a str) -> &'a str {
    let mut rest = text.chars();
    json.push('"');
    while let Some(c) = rest.next() {
        match c {
            _ if c == quote => break,
            '"' => json.push_str("\\\""),
            '\\' => match rest.next() {
                Some('\'') => json.push('\''),
                Some('x') => json.push_str("\\u00"),
                Some(escaped) => json.extend(['\\', escaped]),
                None => json.push('\\'),
            },
            _ => json.push(c),
        }
    }
    json.push('"');
    rest.as_str()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::testing::assert_triangles;

    #[test]
    fn a_geo_interface_is_read_as_geojson() {
        assert_triangles(&["{'type': 'Polygon', 'note': \"it's\", 'id': None, \
            'coordinates': (((0, 0), (40, 0), (40, 10.5), (0, 0)),)}"]);
    }

    #[test]
    fn pythons_escapes_become_jsons() {
        assert_eq!(to_json(r#"'a\'"\xe5\n'"#), r#""a'\"\u00e5\n""#);
    }
}
