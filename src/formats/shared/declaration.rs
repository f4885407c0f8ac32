//! The part of a line of code that gives a value a name, such as `let p: [Vec2; 3] =`.

/// How far into a line the `=` is looked for.
const BYTES_SEARCHED: usize = 200;

/// The declaration that the text begins with, up to and including its `=` or R's `<-`.
///
/// It holds only names and types. So nothing with a call, an operator, a slice or a coordinate in
/// it is a declaration.
pub fn declaration(text: &str) -> Option<&str> {
    let mut depth = 0_usize;
    let mut previous = ' ';
    for (at, c) in text.char_indices().take(BYTES_SEARCHED) {
        let rest = &text[at..];
        let is_in_name = previous.is_alphanumeric() || "_$".contains(previous);
        let is_size = || {
            rest.trim_start_matches(char::is_numeric)
                .starts_with([']', '>'])
        };

        match c {
            '=' if depth == 0 && at > 0 && !"*&<".contains(previous) => return Some(&text[..=at]),
            '<' if depth == 0 && at > 0 && rest.starts_with("<-") => return Some(&text[..at + 2]),
            '(' if is_in_name => return None,
            ':' if previous == '[' => return None,
            '(' | '[' | '<' => depth += 1,
            ')' | ']' | '>' => depth = depth.checked_sub(1)?,
            '0'..='9' if !is_in_name && !is_size() => return None,
            ';' if depth > 0 => {}
            '@' if at == 0 => {}
            _ if c.is_alphanumeric() || "_$.:,&* \t".contains(c) => {}
            _ => return None,
        }
        previous = c;
    }
    None
}

/// The name that a declaration gives, without its type.
pub fn declared_name(declaration: &str) -> &str {
    let untyped = declaration.split(": ").next().unwrap_or_default();
    let mut words = untyped.rsplit(|c: char| !c.is_alphanumeric() && c != '_');
    let name = words.find(|word| word.starts_with(char::is_alphabetic));
    name.unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_amid_its_type() {
        for text in [
            "p = 1",
            "p := 1",
            "p <- 1",
            "let p: [(f64, f64); 3] = 1",
            "static const std::array<cv::Point2f, 3> p = 1",
            "float p[3][2] = 1",
        ] {
            assert_eq!(declaration(text).map(declared_name), Some("p"), "{text}");
        }
    }

    #[test]
    fn an_operation_is_no_declaration() {
        for text in [
            "p *= 2",
            "p += 2",
            "p[:, 0] = 1",
            "flip(a) p = 1",
            "(1, 2) p = 1",
        ] {
            assert_eq!(declaration(text), None, "{text}");
        }
    }
}
