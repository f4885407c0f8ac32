//! An input is a path, `-` for standard input, or the text itself.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use super::failure::Failure;
use crate::formats::{self, Format, Loaded, Notices, ReadError, ReadOptions};
use crate::scene::Scene;
use crate::store::{self, FileCause, FileError, Progress};

/// A second reader would find nothing, and take that for an empty scene.
static STDIN_IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The digits of the shortest hex WKB: a byte order, a type and a count.
const MIN_HEX_DIGITS: usize = 18;

/// Characters that geometry has, and that the names of files seldom do.
const PUNCTUATION: [char; 9] = ['(', '[', '{', '<', ',', ';', ' ', '\t', '\n'];

/// Where an input's bytes come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin<'a> {
    /// A path, which may lead nowhere.
    File(&'a Path),
    /// Standard input.
    Stdin,
    /// The argument itself.
    Text(&'a str),
}

impl<'a> Origin<'a> {
    /// What an argument stands for. A file that exists always wins.
    pub fn of(argument: &'a Path) -> Origin<'a> {
        if argument.exists() {
            return Origin::File(argument);
        }
        let Some(text) = argument.to_str() else {
            return Origin::File(argument);
        };

        // A leading minus was shielded with a space.
        let text = text.trim();
        if text == "-" {
            Origin::Stdin
        } else if has_extension(text) || Path::new(text).exists() {
            Origin::File(Path::new(text))
        } else if is_hex(text) || text.contains(PUNCTUATION) {
            Origin::Text(text)
        } else {
            Origin::File(argument)
        }
    }

    /// What messages call it.
    pub fn name(self) -> String {
        match self {
            Origin::File(path) => path.display().to_string(),
            Origin::Stdin => "standard input".to_owned(),
            Origin::Text(_) => "the text given".to_owned(),
        }
    }

    /// The file that it may be, which the shell can have opened as standard input.
    pub fn file(self) -> Option<PathBuf> {
        let stdin = Path::new("/dev/stdin");
        match self {
            Origin::File(path) => Some(path.to_owned()),
            Origin::Stdin if stdin.is_file() => Some(stdin.to_owned()),
            Origin::Stdin | Origin::Text(_) => None,
        }
    }

    /// A failure that names this input.
    pub fn failure(self, cause: impl Into<FileCause>) -> Failure {
        FileError::named(self.name(), cause).into()
    }

    /// A stream of its bytes. Standard input can be opened only once.
    pub fn open(self) -> Result<Box<dyn Read + 'a>, Failure> {
        match self {
            Origin::File(path) => {
                let file = File::open(path).map_err(|error| self.failure(error))?;
                Ok(Box::new(file))
            }
            Origin::Stdin => {
                if STDIN_IS_TAKEN.swap(true, Ordering::Relaxed) {
                    return Err(Failure::StdinTwice);
                }
                Ok(Box::new(io::stdin().lock()))
            }
            Origin::Text(text) => Ok(Box::new(text.as_bytes())),
        }
    }

    /// All of its bytes.
    pub fn bytes(self) -> Result<Vec<u8>, Failure> {
        if let Origin::File(path) = self {
            return Ok(store::read_bytes(path, &Progress::default())?);
        }

        let mut bytes = Vec::new();
        self.append(self.open()?, &mut bytes)?;
        Ok(bytes)
    }

    /// Reads more of it, up to the limit for all of `bytes`.
    pub fn append(self, more: impl Read, bytes: &mut Vec<u8>) -> Result<(), Failure> {
        store::read_limited(more, bytes, &Progress::default()).map_err(|cause| self.failure(cause))
    }

    /// Reads all of it as a scene.
    pub fn load(self, options: ReadOptions) -> Result<Loaded, Failure> {
        if let Origin::File(path) = self {
            return Ok(store::load(path, options, &Progress::default())?);
        }

        let bytes = self.bytes()?;
        self.parse(&bytes, &options)
            .map_err(|error| self.failure(error))
    }

    /// Reads some of its bytes as a scene. Empty standard input is an empty scene.
    pub fn parse(self, bytes: &[u8], options: &ReadOptions) -> Result<Loaded, ReadError> {
        if self == Origin::Stdin && bytes.trim_ascii().is_empty() {
            return Ok(Loaded {
                scene: Scene::default(),
                format: Format::Wkt,
                notices: Notices::default(),
            });
        }
        formats::read(bytes, options)
    }
}

/// Whether the text ends as the name of a file does, and not as a number such as `1.f` or `1.e5`.
fn has_extension(text: &str) -> bool {
    let Some((_, ending)) = text.rsplit_once('.') else {
        return false;
    };

    let is_word =
        ending.starts_with(char::is_alphabetic) && ending.chars().all(char::is_alphanumeric);
    let letters = ending.chars().filter(|c| c.is_alphabetic()).count();
    is_word && (ending.len() > 2 || letters == 2)
}

/// Whether the text could be hex WKB, with or without a `\x` before it.
fn is_hex(text: &str) -> bool {
    let fits = |c: char| c.is_ascii_hexdigit() || c == '\\' || c == 'x';
    text.len() >= MIN_HEX_DIGITS && text.chars().all(fits)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn origin(argument: &str) -> Origin<'_> {
        Origin::of(Path::new(argument))
    }

    #[test]
    fn a_dash_is_standard_input() {
        assert_eq!(origin("-"), Origin::Stdin);
    }

    #[test]
    fn geometry_is_the_text_itself() {
        for text in [
            "POINT(1 2)",
            "1.5,2.5",
            "1.f,2.f",
            "1,2.e5",
            "010300000000000000",
        ] {
            assert_eq!(origin(text), Origin::Text(text));
        }
    }

    #[test]
    fn a_negative_number_loses_its_shield() {
        assert_eq!(origin(" -20,10"), Origin::Text("-20,10"));
    }

    #[test]
    fn a_missing_file_is_still_a_file() {
        for name in ["nowhere", "nowhere (1).geojson", "a,b.gd", "cafe"] {
            assert_eq!(origin(name), Origin::File(Path::new(name)));
        }
    }

    #[test]
    fn a_file_that_exists_wins_over_the_text() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("1,2");
        std::fs::write(&path, "").unwrap();
        assert_eq!(Origin::of(&path), Origin::File(&path));
    }

    #[test]
    fn only_standard_input_may_be_empty() {
        let options = ReadOptions::default();
        assert!(Origin::Stdin.parse(b" \n", &options).is_ok());
        assert!(origin("empty.wkt").parse(b" \n", &options).is_err());
    }
}
