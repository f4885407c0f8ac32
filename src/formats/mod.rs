//! Bytes to a scene and back, with notices. A folder for each format.
//!
//! Nothing here opens a file: a scene only names its images, and `store` loads them.

mod compat;
mod error;
mod geojson;
pub mod image;
mod labelme;
mod list;
mod notices;
pub mod obj;
mod read;
mod scene_file;
mod shared;
mod svg;
pub mod table;
mod wkb;
mod wkt;

use std::path::Path;

pub use error::{Cause, Expected, ReadError, SyntaxError, WriteError};
pub use geojson::forget_empty_features;
pub use image::ImageError;
pub use notices::{Loss, Note, Notice, Notices};
pub use read::{decode, is_by_line, is_table, last_break};
pub use shared::custom::Custom;
pub use shared::feature::Feature;
pub use shared::limits::{MAX_BYTES, MAX_NESTING, TooDeep};
pub use shared::number;
pub use shared::number::NumberError;
pub use table::csv_cell;

use crate::scene::{Kind, Scene};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Format {
    Ron,
    Wkt,
    Wkb,
    GeoJson,
    Svg,
    Labelme,
    Godot,
    Numpy,
    Json,
    Rust,
    /// Read only, like the two below.
    Table,
    /// A coordinate list in any language.
    List,
    Image,
}

impl Format {
    pub const WRITTEN: [Format; 10] = [
        Format::Ron,
        Format::Wkt,
        Format::Wkb,
        Format::GeoJson,
        Format::Svg,
        Format::Labelme,
        Format::Godot,
        Format::Numpy,
        Format::Json,
        Format::Rust,
    ];

    /// Its name on the command line, its name in prose, and its usual extension.
    fn names(self) -> [&'static str; 3] {
        match self {
            Format::Ron => ["ron", "Scene", "ron"],
            Format::Wkt => ["wkt", "WKT", "wkt"],
            Format::Wkb => ["wkb", "WKB", "wkb"],
            Format::GeoJson => ["geojson", "GeoJSON", "geojson"],
            Format::Svg => ["svg", "SVG", "svg"],
            Format::Labelme => ["labelme", "labelme", "json"],
            Format::Godot => ["godot", "Godot text", "gd"],
            Format::Numpy => ["numpy", "NumPy text", "py"],
            Format::Json => ["json", "JSON arrays", "json"],
            Format::Rust => ["rust", "Rust arrays", "rs"],
            Format::Table => ["table", "a table", "csv"],
            Format::List => ["list", "a coordinate list", "txt"],
            Format::Image => ["image", "an image", "png"],
        }
    }

    pub fn word(self) -> &'static str {
        self.names()[0]
    }

    pub fn title(self) -> &'static str {
        self.names()[1]
    }

    pub fn extension(self) -> &'static str {
        self.names()[2]
    }

    /// The format that a file name asks for. `.json` is labelme if `input` was, else GeoJSON.
    pub fn of_path(path: &Path, input: Option<Format>) -> Option<Format> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "json" if input != Some(Format::Labelme) => Some(Format::GeoJson),
            extension => Format::WRITTEN
                .into_iter()
                .find(|format| format.extension() == extension),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions<'a> {
    /// The absolute path of the file, if it is one. Images are named relative to it, or else
    /// to the working folder.
    pub path: Option<&'a Path>,
    /// What bare coordinates are to be. Unasked, a list is a polygon and a table is points.
    pub wanted: Option<Kind>,
    /// A table's x and y columns, by name or by number from 1.
    pub columns: Option<&'a [String; 2]>,
}

#[derive(Debug)]
pub struct Loaded {
    pub scene: Scene,
    pub format: Format,
    pub notices: Notices,
}

impl Loaded {
    /// Whether the input holds something that the scene does not. An SVG always does: its curves
    /// are flattened, and its groups undone.
    pub fn is_lossy(&self) -> bool {
        self.notices.is_lossy() || self.format == Format::Svg
    }
}

/// The content tells the format.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Loaded, ReadError> {
    let mut notices = Notices::default();
    let (format, scene) = read::read(bytes, options, &mut notices)?;
    Ok(Loaded {
        scene,
        format,
        notices,
    })
}

#[derive(Clone, Copy, Debug, Default)]
pub struct WriteOptions<'a> {
    /// The absolute path that the bytes are for, if it is a file. Without one WKB is hex, and
    /// images are named by absolute paths.
    pub path: Option<&'a Path>,
    /// Rounds coordinates to this many decimals.
    pub decimals: Option<u8>,
    /// Scales coordinates so that the backdrop runs from 0 to 1.
    pub normalised: bool,
}

#[derive(Debug)]
pub struct Written {
    pub bytes: Vec<u8>,
    /// What the format could not hold.
    pub notices: Notices,
}

pub fn write(scene: &Scene, format: Format, options: &WriteOptions) -> Result<Written, WriteError> {
    let mut notices = Notices::default();
    let scene = shared::fit::adjusted(scene, options, &mut notices)?;
    shared::fit::losses(&scene, format, &mut notices);
    let text = match format {
        Format::Ron => scene_file::write(&scene, options.path)?,
        Format::Wkt => wkt::write(&scene, options.path.is_some(), &mut notices),
        Format::Wkb if options.path.is_some() => {
            return Ok(Written {
                bytes: wkb::write(&scene, &mut notices),
                notices,
            });
        }
        Format::Wkb => wkb::write_hex(&scene, &mut notices),
        Format::GeoJson => geojson::write(&scene, &mut notices),
        Format::Svg => svg::write(&scene, options.path, &mut notices),
        Format::Labelme => labelme::write(&scene, options.path, &mut notices)?,
        Format::Godot | Format::Numpy | Format::Json | Format::Rust => {
            list::write(&scene, format, &mut notices)
        }
        Format::Table | Format::List | Format::Image => {
            return Err(WriteError::ReadOnly {
                format: format.title(),
            });
        }
    };
    Ok(Written {
        bytes: text.into_bytes(),
        notices,
    })
}
