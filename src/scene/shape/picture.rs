//! An image that a scene names.

use std::path::PathBuf;
use std::sync::Arc;

use crate::raster::Image;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// An absolute path. Files hold it relative to themselves.
    File(PathBuf),
    /// One of the patterns that ship with the program.
    BuiltIn(String),
    /// A PNG or JPEG carried within the scene, as labelme files may.
    Embedded(Arc<Vec<u8>>),
}

#[derive(Clone, Debug)]
pub struct Picture {
    pub source: Source,
    /// None until it is loaded, and if it is missing.
    pub pixels: Option<Arc<Image>>,
}

impl Picture {
    pub fn new(source: Source) -> Picture {
        Picture {
            source,
            pixels: None,
        }
    }

    pub fn name(&self) -> String {
        match &self.source {
            Source::File(path) => path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            Source::BuiltIn(name) => name.clone(),
            Source::Embedded(_) => "embedded image".to_owned(),
        }
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Picture) -> bool {
        self.source == other.source
    }
}
