//! Writing CSV cells.

/// Appends a cell as it is, in quotes if it needs them.
#[inline]
pub fn push(line: &mut String, cell: &str) {
    if cell
        .bytes()
        .any(|byte| matches!(byte, b',' | b'"' | b'\n' | b'\r'))
    {
        line.extend(["\"", &cell.replace('"', "\"\""), "\""]);
    } else {
        line.push_str(cell);
    }
}

/// Appends a name so that a spreadsheet shows it rather than runs it.
#[inline]
pub fn push_name(line: &mut String, name: &str) {
    if name
        .trim_start_matches(' ')
        .starts_with(['=', '+', '-', '@', '\t', '\r'])
    {
        push(line, &format!("'{name}"));
    } else {
        push(line, name);
    }
}
