//! An input is a path, `-` for standard input, or the text itself.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::args::Reading;
use super::{Outcome, output};
use crate::formats::{self, Format, Loaded, Notices, ReadError, ReadOptions};
use crate::scene::{Kind, Scene};
use crate::store::{self, FileError, Progress};

/// A second reader would find nothing, and take that for an empty scene.
static STDIN_IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub enum Origin<'a> {
    File(&'a Path),
    Stdin,
    Text(&'a str),
}

impl<'a> Origin<'a> {
    pub fn of(argument: &'a Path) -> Origin<'a> {
        let Some(text) = argument.to_str().filter(|_| !argument.exists()) else {
            return Origin::File(argument);
        };
        // A leading minus was shielded with a space.
        let text = text.trim();
        let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
        let names_a_file = extension.starts_with(char::is_alphabetic)
            && extension.chars().all(char::is_alphanumeric)
            && (extension.len() > 2
                || extension.chars().filter(|c| c.is_alphabetic()).count() == 2);
        let is_hex = text.len() >= 18
            && text
                .chars()
                .all(|c| c.is_ascii_hexdigit() || "\\x".contains(c));
        match text {
            "-" => Origin::Stdin,
            _ if names_a_file || Path::new(text).exists() => Origin::File(Path::new(text)),
            _ if is_hex || text.contains(['(', '[', '{', '<', ',', ';', ' ', '\t', '\n']) => {
                Origin::Text(text)
            }
            _ => Origin::File(argument),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Origin::File(path) => path.display().to_string(),
            Origin::Stdin => "standard input".to_owned(),
            Origin::Text(_) => "the text given".to_owned(),
        }
    }

    /// The file that it may be, which the shell can have opened as standard input.
    pub fn file(&self) -> Option<PathBuf> {
        match self {
            Origin::File(path) => Some(path.to_path_buf()),
            Origin::Stdin => Some(PathBuf::from("/dev/stdin")).filter(|path| path.is_file()),
            Origin::Text(_) => None,
        }
    }

    pub fn error(&self, error: ReadError) -> FileError {
        FileError {
            name: self.name(),
            error,
        }
    }

    pub fn open(&self) -> Result<Box<dyn Read + 'a>, FileError> {
        Ok(match self {
            Origin::File(path) => {
                Box::new(File::open(path).map_err(|error| FileError::from_io(path, &error))?)
            }
            Origin::Stdin if STDIN_IS_TAKEN.swap(true, Relaxed) => {
                return Err(self.error(ReadError::new("only one input can be standard input")));
            }
            Origin::Stdin => Box::new(io::stdin().lock()),
            Origin::Text(text) => Box::new(text.as_bytes()),
        })
    }

    pub fn bytes(&self) -> Result<Vec<u8>, FileError> {
        match self {
            Origin::File(path) => store::read_bytes(path, &Progress::default()),
            _ => {
                let mut bytes = Vec::new();
                self.append(self.open()?, &mut bytes).map(|()| bytes)
            }
        }
    }

    /// Reads more of it, up to the limit for all of `bytes`.
    pub fn append(&self, more: impl Read, bytes: &mut Vec<u8>) -> Result<(), FileError> {
        store::read_limited(Path::new(&self.name()), more, bytes, &Progress::default())
    }

    /// Empty standard input is an empty scene.
    pub fn parse(&self, bytes: &[u8], options: &ReadOptions) -> Result<Loaded, FileError> {
        if matches!(self, Origin::Stdin) && bytes.trim_ascii().is_empty() {
            return Ok(Loaded {
                scene: Scene::default(),
                format: Format::Wkt,
                notices: Notices::default(),
            });
        }
        formats::read(bytes, options).map_err(|error| self.error(error))
    }
}

pub struct Input {
    pub name: String,
    pub path: Option<PathBuf>,
    pub scene: Scene,
    pub format: Format,
    /// Whether the file holds something that the scene does not.
    pub is_lossy: bool,
}

impl Input {
    /// Prints its notices. `wanted` is what bare coordinates are to be, unless the user says.
    pub fn read(argument: &Path, reading: &Reading, wanted: Option<Kind>) -> Outcome<Input> {
        let origin = Origin::of(argument);
        let options = ReadOptions {
            path: None,
            format: None,
            wanted: reading.kind.or(wanted),
            columns: reading.columns.as_ref(),
        };
        let loaded = match origin {
            Origin::File(path) => store::load(path, options, &Progress::default())?,
            _ => origin.parse(&origin.bytes()?, &options)?,
        };
        let is_lossy = loaded.is_lossy();
        let Loaded {
            mut scene,
            format,
            mut notices,
        } = loaded;
        if let Some(rule) = reading.rule {
            scene.update_shapes(|shape| {
                shape.rule = if shape.kind().is_area() {
                    rule
                } else {
                    shape.rule
                }
            });
        }
        scene.settings.y_axis = reading.y_axis.unwrap_or(scene.settings.y_axis);
        store::note_missing_pictures(&mut scene, &mut notices);
        output::tell(&origin.name(), &notices);

        Ok(Input {
            name: origin.name(),
            path: origin.file(),
            scene,
            format,
            is_lossy,
        })
    }

    /// The same, refusing shapes among which there is no polygon. No shapes at all are an empty
    /// result from an earlier command, and pass.
    pub fn polygons(argument: &Path, reading: &Reading) -> Outcome<Input> {
        let input = Input::read(
            argument,
            &Reading {
                kind: None,
                ..reading.clone()
            },
            Some(Kind::Polygon),
        )?;
        input.require(Kind::is_area, "polygon")?;
        Ok(input)
    }

    pub fn require(&self, wanted: impl Fn(Kind) -> bool, what: &str) -> Outcome<()> {
        let shapes = self.scene.shapes();
        if shapes.iter().any(|shape| wanted(shape.kind()))
            || (shapes.is_empty() && self.format != Format::Image)
        {
            return Ok(());
        }
        Err(FileError::new(Path::new(&self.name), format!("there is no {what} in it")).into())
    }

    /// Says so if there are shapes that the command has no use for.
    pub fn note_unused(&self, used: impl Fn(Kind) -> bool, message: &str) {
        if self.scene.shapes().iter().any(|shape| !used(shape.kind())) {
            output::say(&self.name, message);
        }
    }

    /// For a command that takes points, but whose user may well have meant a polygon.
    pub fn note_loose_rows(&self, reading: &Reading) {
        let are_points = matches!(self.scene.shapes(), all @ [_, _, _, ..] if all.iter().all(|shape| shape.kind() == Kind::Point));
        if self.format == Format::Table && reading.kind.is_none() && are_points {
            output::say(
                &self.name,
                "its rows were read as points; --as polygon or --as line joins them",
            );
        }
    }

    /// Loads the images that the scene names. Missing ones were told of when it was read.
    pub fn attach_pictures(&mut self) {
        let (mut told, mut notices) = (Notices::default(), Notices::default());
        store::note_missing_pictures(&mut self.scene, &mut told);
        store::attach_pictures(&mut self.scene, &mut notices);
        notices
            .messages()
            .iter()
            .filter(|message| !told.messages().contains(message))
            .for_each(|message| output::say(&self.name, message));
    }

    /// The file itself, and the images that it names.
    pub fn files(&self) -> Vec<PathBuf> {
        self.path
            .iter()
            .cloned()
            .chain(self.scene.image_files())
            .collect()
    }
}
