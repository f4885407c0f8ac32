//! Scene files: RON that a person can read, diff and write.

mod schema;

use std::path::Path;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;

use crate::formats::error::{ReadError, WriteError};
use crate::formats::notices::{Loss, Notices};
use crate::formats::scene_file::schema::{SceneFile, VERSION};
use crate::formats::shared::axis::axis_named;
use crate::formats::shared::framing::past_comments;
use crate::formats::shared::input::{Context, Sample};
use crate::formats::shared::limits::{MAX_NESTING, TooDeep};
use crate::formats::shared::scanner::{Scanner, line_at};
use crate::scene::Scene;

fn ron_options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MAX_NESTING)
}

/// The first field's name, and the text after its colon.
fn first_field(text: &str) -> Option<(&str, &str)> {
    let text = past_comments(text);
    let fields = past_comments(text.strip_prefix("Scene").unwrap_or(text)).strip_prefix('(')?;
    let mut scanner = Scanner::new(past_comments(fields));
    let name = scanner.take_while(|c| c.is_ascii_alphabetic() || c == '_');
    (scanner.take(b':') && !scanner.take(b':')).then(|| (name, scanner.rest()))
}

pub(crate) fn recognise(sample: &Sample) -> bool {
    first_field(sample.start).is_some_and(|(name, _)| name.len() > 1 && axis_named(name).is_none())
}

/// A string that looks like one counts too.
fn has_comments(text: &str) -> bool {
    memchr::memchr_iter(b'/', text.as_bytes()).any(|at| {
        text[at + 1..].starts_with(['/', '*'])
            && text[..at].ends_with([' ', '\t', '\n', ',', '(', ')', '[', ']'])
    })
}

pub(crate) fn read(
    text: &str,
    options: &Context,
    notices: &mut Notices,
) -> Result<Scene, ReadError> {
    if has_comments(text) {
        notices.lose_silently(Loss::Comments);
    }

    // The version is read first, since a newer scene may have fields that this one would refuse.
    let (name, rest) = first_field(text).unwrap_or_default();
    let line = line_at(text, text.len() - rest.len());
    match Scanner::new(rest).number() {
        Ok(version) if name == "version" && version == f64::from(VERSION) => {}
        Ok(version) if name == "version" && version > f64::from(VERSION) => {
            let cause = format!(
                "the scene is version {version}, newer than the version {VERSION} that this polylab reads"
            );
            return Err(ReadError::at_line(line, cause));
        }
        _ => {
            return Err(ReadError::at_line(
                line,
                format!("a scene begins with `version: {VERSION}`"),
            ));
        }
    }
    let file: SceneFile = ron_options().from_str(text).map_err(|error| {
        let cause = if error.code == ron::Error::ExceededRecursionLimit {
            TooDeep.to_string()
        } else {
            error.code.to_string()
        };
        ReadError::at_line(error.span.end.line, cause)
    })?;
    file.into_scene(options.path).map_err(ReadError::new)
}

pub(crate) fn write(
    scene: &Scene,
    path: Option<&Path>,
    _: &mut Notices,
) -> Result<Vec<u8>, WriteError> {
    let file = SceneFile::of(scene, path);
    let print = |escaped| {
        let config = PrettyConfig::new()
            .new_line("\n")
            .indentor("  ")
            .escape_strings(escaped);
        ron_options()
            .to_string_pretty(&file, config)
            .map_err(|error| WriteError::Serializer {
                message: error.to_string(),
            })
    };
    // Raw strings are easier to read, but a zero byte in one would make the file no text.
    let text = print(false)?;
    let text = if text.contains('\0') {
        print(true)?
    } else {
        text
    };
    Ok((text + "\n").into_bytes())
}
