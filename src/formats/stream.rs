//! Telling whether points can be read as they stream in, and where such input can be cut.

use super::foreign;
use super::read::{ReadOptions, read, text_format};
use super::registry::Format;
use super::shared::framing::{is_box_rule, past_comments};
use super::shared::input::Sample;
use crate::scene::Kind;

/// Whether input that begins with this text is a table, which can be read a row at a time.
pub fn is_table(head: &str, options: &ReadOptions) -> bool {
    let is_framed = head.starts_with("```") || is_box_rule(head.trim_start());
    let is_foreign = foreign::refusal(head.as_bytes()).is_some();
    if head.contains('\0') || head.trim().is_empty() || is_framed || is_foreign {
        return false;
    }

    let recognised = || text_format(&Sample::new(head, options.columns));
    options.format.unwrap_or_else(recognised) == Format::Table
}

/// Whether input that begins with this text has a geometry to a line, and can be read in blocks.
pub fn is_by_line(head: &str, options: &ReadOptions) -> bool {
    let start = head.len() - past_comments(head).len();
    let line_start = head[..start].rfind('\n').map_or(0, |end| end + 1);
    match head[line_start..].split_once('\n') {
        Some((line, _)) => stands_alone(line.as_bytes(), options.format),
        None => false,
    }
}

/// The last place where such input can be cut: between two whole lines that each stand alone.
pub fn last_break(bytes: &[u8], options: &ReadOptions) -> Option<usize> {
    let line_starts: Vec<usize> = memchr::memchr_iter(b'\n', bytes)
        .map(|end| end + 1)
        .collect();

    for &[before, cut, after] in line_starts.array_windows().rev() {
        if stands_alone(&bytes[before..cut], options.format)
            && stands_alone(&bytes[cut..after], options.format)
        {
            return Some(cut);
        }
    }
    None
}

/// Whether a line is geometry by itself, and does not look like an item of something larger.
fn stands_alone(line: &[u8], format: Option<Format>) -> bool {
    let is_indented = line.starts_with(b" ") || line.starts_with(b"\t");
    if is_indented || line.trim_ascii_end().ends_with(b",") {
        return false;
    }

    let options = ReadOptions {
        format,
        wanted: Some(Kind::Point),
        ..ReadOptions::default()
    };
    read(line, &options).is_ok_and(|loaded| !loaded.scene.shapes().is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    const POINTS: &str = "POINT(1 2)\nPOINT(3 4)\nPOINT(5 6)\nPOI";

    fn named(format: Format) -> ReadOptions<'static> {
        ReadOptions {
            format: Some(format),
            ..ReadOptions::default()
        }
    }

    #[test]
    fn the_content_tells_a_table_unless_a_format_is_named() {
        assert!(is_table("1,2\n3,4\n", &ReadOptions::default()));
        assert!(!is_table("1,2\n3,4\n", &named(Format::List)));
        assert!(!is_table(POINTS, &ReadOptions::default()));
        assert!(is_table(POINTS, &named(Format::Table)));
    }

    #[test]
    fn input_is_by_line_only_in_its_own_format() {
        assert!(is_by_line(POINTS, &ReadOptions::default()));
        assert!(is_by_line(POINTS, &named(Format::Wkt)));
        assert!(!is_by_line(POINTS, &named(Format::GeoJson)));
    }

    #[test]
    fn input_is_cut_between_its_last_two_whole_lines() {
        let cut = last_break(POINTS.as_bytes(), &ReadOptions::default()).unwrap();
        assert_eq!(&POINTS[cut..], "POINT(5 6)\nPOI");
    }

    #[test]
    fn lines_in_another_format_than_the_named_one_are_not_cut() {
        assert_eq!(last_break(POINTS.as_bytes(), &named(Format::Wkb)), None);
    }

    #[test]
    fn the_items_of_a_list_are_not_cut_apart() {
        let items = b"[\n[1, 2],\n[3, 4],\n[5, 6],\n";
        assert_eq!(last_break(items, &ReadOptions::default()), None);
    }
}
