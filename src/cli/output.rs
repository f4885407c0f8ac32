//! Geometry and images to a file or to standard output, and notices to standard error.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::Outcome;
use super::args::Writing;
use super::input::Input;
use crate::formats::{self, Format, Notices, WriteOptions};
use crate::scene::Scene;
use crate::store::{self, FileError};

static PROGRESS: OnceLock<ProgressBar> = OnceLock::new();

/// Shows on a terminal that work is going on, once it has taken a second. Clears itself when dropped.
pub struct Spinner;

impl Spinner {
    pub fn start() -> Spinner {
        if io::stderr().is_terminal() {
            let style = ProgressStyle::with_template("{spinner} working {elapsed} {msg}");
            let bar = PROGRESS.get_or_init(|| {
                ProgressBar::hidden()
                    .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
            });
            std::thread::spawn(|| {
                std::thread::sleep(Duration::from_secs(1));
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(100));
            });
        }
        Spinner
    }

    pub fn report(message: impl FnOnce() -> String) {
        if let Some(bar) = PROGRESS.get() {
            bar.set_message(message());
        }
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        PROGRESS
            .get()
            .into_iter()
            .for_each(ProgressBar::finish_and_clear);
    }
}

/// Writes with the spinner out of the way.
fn between_ticks(write: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    match PROGRESS.get() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

pub fn print(bytes: &[u8]) -> Outcome<()> {
    Ok(between_ticks(|| {
        io::stdout()
            .write_all(bytes)
            .and_then(|()| io::stdout().flush())
    })?)
}

pub fn say(about: &str, message: &str) {
    let _ = between_ticks(|| writeln!(io::stderr(), "polylab: {about}: {message}"));
}

pub fn tell(about: &str, notices: &Notices) {
    notices
        .messages()
        .iter()
        .for_each(|message| say(about, message));
}

/// Checks that a file is named for what it will hold. `-` is standard output.
pub fn expect_extension(path: &Path, wanted: &str) -> Outcome<()> {
    match path.extension() {
        Some(found) if !found.eq_ignore_ascii_case(wanted) => Err(FileError::new(
            path,
            format!("this command writes .{wanted}, not .{}", found.display()),
        )
        .into()),
        _ => Ok(()),
    }
}

/// Writes to a file, or to standard output for `-`, but over none of the `precious` files.
pub fn write(path: &Path, bytes: &[u8], precious: &[PathBuf]) -> Outcome<()> {
    if path == Path::new("-") {
        print(bytes)
    } else if precious.iter().any(|input| store::same_file(input, path)) {
        Err(FileError::new(
            path,
            "this is an input, and replacing it would lose something that it holds; write to another file",
        )
        .into())
    } else {
        Ok(store::save(path, bytes)?)
    }
}

/// Where geometry goes. It is settled before the work, so that a mistake costs nothing.
pub struct Destination<'a> {
    writing: &'a Writing,
    path: Option<&'a Path>,
    format: Format,
    input: &'a Input,
    /// Set where what is written lacks something that the input holds.
    pub spares_the_input: bool,
}

impl<'a> Destination<'a> {
    pub fn new(writing: &'a Writing, input: &'a Input) -> Outcome<Destination<'a>> {
        let path = writing
            .output
            .as_deref()
            .filter(|&path| path != Path::new("-"));
        let format = match (writing.to, path) {
            (Some(format), _) => format,
            (None, None) => Format::Wkt,
            (None, Some(path)) => Format::of_path(path, Some(input.format)).ok_or_else(|| {
                FileError::new(
                    path,
                    "its extension names no format: use .ron, .wkt, .wkb, .geojson, .json or .svg, or give --to",
                )
            })?,
        };
        Ok(Destination {
            writing,
            path,
            format,
            input,
            spares_the_input: input.is_lossy,
        })
    }

    pub fn holds_a_backdrop(&self) -> bool {
        self.writing.normalise || matches!(self.format, Format::Ron | Format::Labelme | Format::Svg)
    }

    /// `other` is a second input, which is never replaced.
    pub fn write(&self, scene: &Scene, other: Option<&Input>) -> Outcome<()> {
        let real = self.path.map(store::real_path);
        let options = WriteOptions {
            path: real.as_deref(),
            decimals: self.writing.decimals,
            normalised: self.writing.normalise,
        };
        let mut scene = Cow::Borrowed(scene);
        if options.normalised
            && scene
                .settings
                .backdrop
                .as_ref()
                .is_some_and(|backdrop| backdrop.size.0 == 0)
        {
            store::attach_pictures(scene.to_mut(), &mut Notices::default());
        }
        let written = formats::write(&scene, self.format, &options).map_err(String::from)?;
        let is_whole = self.format == self.input.format
            && !self.spares_the_input
            && !written.notices.is_lossy();
        let mut precious = self.input.files();
        precious.retain(|file| !is_whole || Some(file) != self.input.path.as_ref());
        precious.extend(other.into_iter().flat_map(Input::files));
        write(
            self.path.unwrap_or(Path::new("-")),
            &written.bytes,
            &precious,
        )?;
        tell(
            &self.path.map_or("standard output".to_owned(), |path| {
                path.display().to_string()
            }),
            &written.notices,
        );
        Ok(())
    }
}
