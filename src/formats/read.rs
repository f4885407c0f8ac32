//! Telling a format from its content.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use crate::formats::Cause;
use crate::formats::geojson::python;
use crate::formats::image;
use crate::formats::notices::Loss;
use crate::formats::scene_file;
use crate::formats::shared::scanner::line_at;
use crate::formats::table;
use crate::formats::table::layout::is_row_count;
use crate::formats::wkb;
use crate::formats::wkt;
use crate::formats::{Format, Notices, ReadError, ReadOptions, geojson, list, svg};
use crate::scene::{Kind, Scene};

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let (text, _, malformed) = UTF_8.decode(bytes);
    // UTF-16 without its mark is well-formed UTF-8 that is full of zeros.
    match text
        .find('\0')
        .or_else(|| malformed.then(|| text.find('\u{fffd}')).flatten())
    {
        Some(position) => Err(ReadError::at_line(line_at(&text, position), Cause::NotText)),
        None => Ok(text),
    }
}

/// Without the code fence that a chat or an issue put around it. Lines keep their numbers.
fn unfenced(text: &str) -> &str {
    let inner = text
        .trim_end()
        .strip_prefix("```")
        .and_then(|rest| rest.strip_suffix("```"));
    inner
        .and_then(|inner| inner.find('\n').map(|start| &inner[start..]))
        .unwrap_or(text)
}

/// Without the header and the count of rows that psql puts around one column. Its rule reads as a comment.
fn unframed(text: &str) -> &str {
    let inner = text
        .trim_end()
        .rsplit_once('\n')
        .filter(|(_, last)| is_row_count(last));
    let inner = inner.and_then(|(inner, _)| Some(&inner[inner.find('\n')?..]));
    let is_rule = |line: &str| line.starts_with("---") && line.bytes().all(|byte| byte == b'-');
    inner
        .filter(|inner| inner.lines().nth(1).is_some_and(is_rule))
        .unwrap_or(text)
}

/// The text from its first word on, past white space and whole-line comments.
pub(crate) fn past_comments(mut text: &str) -> &str {
    loop {
        text = text
            .trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '\u{1e}' | '\u{feff}'));
        text = match text.as_bytes() {
            [b'#', ..] | [b'/', b'/', ..] | [b'-', b'-', ..] => {
                text.find(['\n', '\r']).map_or("", |end| &text[end..])
            }
            [b'/', b'*', ..] => text.split_once("*/").map_or("", |(_, rest)| rest),
            _ => return text,
        };
    }
}

fn text_format(text: &str, options: &ReadOptions) -> Format {
    let start = past_comments(text);
    let in_array = start.strip_prefix('[').map_or(start, str::trim_start);
    let first_key = in_array
        .strip_prefix('{')
        .and_then(|members| members.trim_start().strip_prefix('"'));
    let has = |keys: &[&str]| {
        keys.iter()
            .any(|key| memchr::memmem::find(start.as_bytes(), key.as_bytes()).is_some())
    };
    // A point with the keys x and y may have a type too.
    let is_document = || {
        (has(&["\"type\""])
            && (has(&["\"coordinates\"", "\"geometr", "\"features\""]) || !has(&["\"x\""])))
            || has(&["\"shapes\""])
    };
    let has_wkt_strings = || {
        wkt::in_code(&text[..text.floor_char_boundary(1 << 20)])
            .next()
            .is_some()
    };
    if start.starts_with('<') && !wkt::begins(start) {
        Format::Svg
    } else if scene_file::begins(start) {
        Format::Ron
    } else if first_key.is_some() && is_document() {
        Format::GeoJson
    } else if wkb::is_hex(start) {
        Format::Wkb
    } else if start.starts_with(['[', '{'])
        && !table::is_named(text, options)
        && !has_wkt_strings()
        && !wkt::begins(start)
    {
        Format::List
    } else if wkt::begins(start) && !table::has_other_columns(text) {
        Format::Wkt
    } else if table::is_named(text, options) {
        Format::Table
    } else if wkt::follows_a_title(start) || has_wkt_strings() {
        Format::Wkt
    } else if list::begins(start) && !table::is_bare(text) {
        Format::List
    } else {
        Format::Table
    }
}

/// Whether input that begins with this text is a table, which can be read as it streams in.
pub fn is_table(head: &str, options: &ReadOptions) -> bool {
    !head.contains('\0')
        && !head.trim().is_empty()
        && !head.starts_with("```")
        && text_format(head, options) == Format::Table
}

/// Whether a line is geometry by itself, and does not look like an item of something larger.
fn stands_alone(line: &[u8]) -> bool {
    let options = ReadOptions {
        wanted: Some(Kind::Point),
        ..ReadOptions::default()
    };
    !(line.starts_with(b" ") || line.starts_with(b"\t") || line.trim_ascii_end().ends_with(b","))
        && read(line, &options, &mut Notices::default())
            .is_ok_and(|(_, scene)| !scene.shapes().is_empty())
}

/// Whether input that begins with this text has a geometry to a line, and can be read in blocks.
pub fn is_by_line(head: &str) -> bool {
    let start = head.len() - past_comments(head).len();
    let line_start = head[..start].rfind('\n').map_or(0, |end| end + 1);
    head[line_start..]
        .split_once('\n')
        .is_some_and(|(line, _)| stands_alone(line.as_bytes()))
}

/// The last place where such input can be cut: between two whole lines that each stand alone.
pub fn last_break(bytes: &[u8]) -> Option<usize> {
    let starts: Vec<usize> = memchr::memchr_iter(b'\n', bytes)
        .map(|end| end + 1)
        .collect();
    let stand_alone = |starts: &&[usize]| {
        starts
            .windows(2)
            .all(|line| stands_alone(&bytes[line[0]..line[1]]))
    };
    starts.windows(3).rfind(stand_alone).map(|starts| starts[1])
}

pub(crate) fn read(
    bytes: &[u8],
    options: &ReadOptions,
    notices: &mut Notices,
) -> Result<(Format, Scene), ReadError> {
    if image::is_image(bytes) {
        return Ok((Format::Image, image::read(bytes, options)?));
    } else if wkb::is_binary(bytes) {
        return Ok((Format::Wkb, wkb::read(bytes, notices)?));
    } else if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\x1f\x8b") {
        return Err(Cause::Compressed.into());
    }
    let decoded =
        decode(bytes).map_err(|error| image::other_format(bytes).map_or(error, ReadError::from))?;
    let text = unframed(unfenced(&decoded));
    let as_json = python::is_document(text.trim_start()).then(|| python::to_json(text));
    let text = as_json.as_deref().unwrap_or(text);
    if text.trim().is_empty() {
        return Err(Cause::Empty.into());
    }
    let format = text_format(text, options);
    if past_comments(text).len() < text.trim_start().len()
        || (format == Format::Ron && scene_file::has_comments(text))
    {
        notices.lose_silently(Loss::Comments);
    }
    let scene = match format {
        Format::Ron => scene_file::read(text, options)?,
        Format::Wkt => wkt::read(text, notices)?,
        Format::Wkb => wkb::read_hex(text, notices)?,
        Format::Svg => svg::read(text, notices)?,
        Format::List => list::read(text, options.wanted, notices)?,
        Format::GeoJson => return geojson::read(text, options, notices),
        _ => table::read(text, options, notices)?,
    };
    Ok((format, scene))
}
