//! A dictionary as Python prints it, such as a `__geo_interface__`, turned into JSON.

/// Whether the text is a dictionary, or a list of them, that has a `'type'`.
pub(crate) fn is_document(text: &str) -> bool {
    let members = text
        .strip_prefix('[')
        .map_or(text, str::trim_start)
        .strip_prefix('{');
    members.is_some_and(|members| members.trim_start().starts_with('\''))
        && text.contains("'coordinates'")
        && text.contains("'type'")
}

/// Lines keep their numbers. What has no JSON form is left for the JSON reader to refuse.
pub(crate) fn to_json(mut text: &str) -> String {
    let mut json = String::with_capacity(text.len());
    while let Some(c) = text.chars().next() {
        let word = [("None", "null"), ("True", "true"), ("False", "false")]
            .into_iter()
            .find(|word| text.starts_with(word.0));
        text = &text[word.map_or(c.len_utf8(), |word| word.0.len())..];
        match (c, word) {
            (_, Some((_, same))) => json.push_str(same),
            ('\'' | '"', _) => text = push_string(&mut json, c, text),
            ('(', _) => json.push('['),
            (')', _) => json.push(']'),
            // A tuple of one ends in a comma.
            (',', _) if text.trim_start().starts_with([')', ']', '}']) => {}
            _ => json.push(c),
        }
    }
    json
}

/// Returns the text after the closing quote.
fn push_string<'a>(json: &mut String, quote: char, text: &'a str) -> &'a str {
    let mut rest = text.chars();
    json.push('"');
    while let Some(c) = rest.next().filter(|&c| c != quote) {
        match (c, (c == '\\').then(|| rest.next()).flatten()) {
            ('"', _) => json.push_str("\\\""),
            (_, Some('\'')) => json.push('\''),
            (_, Some('x')) => json.push_str("\\u00"),
            (_, escaped) => json.extend([c].into_iter().chain(escaped)),
        }
    }
    json.push('"');
    rest.as_str()
}
