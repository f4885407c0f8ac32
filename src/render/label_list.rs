//! The names of a label image, as one line of text: `cat, "car, parked", dog`.
//!
//! Commas separate the names, and the space around a name is no part of it. A name in double quotes
//! is taken as it is, with `""` for a quote, as in CSV.

use super::error::RenderError;

/// The names in a line.
pub fn parse(line: &str) -> Result<Vec<String>, RenderError> {
    let mut names = Vec::new();
    let mut rest = line;
    loop {
        rest = rest.trim_start();
        if let Some(quoted) = rest.strip_prefix('"') {
            let (name, after) = split_quoted(quoted).ok_or(RenderError::LabelQuotes)?;
            names.push(name);
            rest = after.trim_start();
        } else {
            let (name, after) = rest.split_at(rest.find(',').unwrap_or(rest.len()));
            names.push(name.trim_end().to_owned());
            rest = after;
        }

        if rest.is_empty() {
            return Ok(names);
        }
        rest = rest.strip_prefix(',').ok_or(RenderError::LabelQuotes)?;
    }
}

/// The name up to the closing quote, and what follows that.
fn split_quoted(mut rest: &str) -> Option<(String, &str)> {
    let mut name = String::new();
    loop {
        let (part, after) = rest.split_once('"')?;
        name.push_str(part);
        let Some(after_pair) = after.strip_prefix('"') else {
            return Some((name, after));
        };
        name.push('"');
        rest = after_pair;
    }
}

/// The line that [`parse`] reads as these names.
pub fn join(names: &[impl AsRef<str>]) -> String {
    let mut cells = Vec::new();
    for name in names.iter().map(AsRef::as_ref) {
        if name.contains([',', '"']) || name != name.trim() {
            cells.push(format!("\"{}\"", name.replace('"', "\"\"")));
        } else {
            cells.push(name.to_owned());
        }
    }
    cells.join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_names_read_back() {
        let names = ["car, parked", " padded ", "\"", "", "plain"];
        assert_eq!(parse(&join(&names)).unwrap(), names);
    }

    #[test]
    fn a_quote_within_a_bare_name_is_part_of_it() {
        assert_eq!(parse(r#" 5" pipe ,b"#).unwrap(), [r#"5" pipe"#, "b"]);
    }

    #[test]
    fn a_quote_that_does_not_end_its_name_is_refused() {
        for line in [r#""a, b"#, r#""a" b, c"#] {
            assert_eq!(parse(line), Err(RenderError::LabelQuotes));
        }
    }
}
