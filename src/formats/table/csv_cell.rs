//! Writing CSV cells.

/// Appends a cell as it is, in quotes if it needs them.
#[inline]
pub fn push(line: &mut String, cell: &str) {
    push_between(line, cell, b',');
}

/// The same, in a table that has another separator.
#[inline]
pub(super) fn push_between(line: &mut String, cell: &str, separator: u8) {
    let is_special = |byte| byte == separator || matches!(byte, b'"' | b'\n' | b'\r');
    if cell.bytes().any(is_special) {
        line.push('"');
        line.push_str(&cell.replace('"', "\"\""));
        line.push('"');
    } else {
        line.push_str(cell);
    }
}

/// Appends a name so that a spreadsheet shows it rather than runs it.
#[inline]
pub fn push_name(line: &mut String, name: &str) {
    const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];
    if name.trim_start_matches(' ').starts_with(FORMULA_STARTS) {
        push(line, &format!("'{name}"));
    } else {
        push(line, name);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quote_is_doubled_within_quotes() {
        let mut line = String::new();
        push(&mut line, "5\" tall");
        assert_eq!(line, "\"5\"\" tall\"");
    }

    #[test]
    fn a_name_that_a_spreadsheet_would_run_gets_an_apostrophe() {
        let mut line = String::new();
        push_name(&mut line, "=1+1");
        assert_eq!(line, "'=1+1");
    }
}
