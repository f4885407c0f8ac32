//! The files that a scene was read from, and what may be written over them.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::formats::Format;
use crate::store::{self, Stamp};

/// A file that the scene, or a part of it, came from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::editor) struct Origin {
    pub path: PathBuf,
    pub format: Format,
    /// As it was when last read or written.
    pub stamp: Option<Stamp>,
    /// Whether it holds something that the scene does not.
    pub is_lossy: bool,
}

impl Origin {
    /// For a file as it is now.
    pub fn new(path: &Path, format: Format) -> Origin {
        let whole = std::path::absolute(path).unwrap_or(path.to_owned());
        Origin {
            path: whole,
            format,
            stamp: Stamp::of(path),
            is_lossy: false,
        }
    }

    /// Whether another program has written it since.
    pub fn has_changed(&self) -> bool {
        Stamp::of(&self.path).is_some_and(|now| Some(now) != self.stamp)
    }
}

/// A recovery file keeps these beside it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::editor) struct Inputs {
    /// The file that was opened or last saved. It names the window, and is watched.
    pub open: Option<Origin>,
    /// Those that were imported, and those that were open before a save.
    pub others: Vec<Origin>,
}

impl Inputs {
    /// The latest reading of a file, if it is one of them.
    pub fn at(&self, path: &Path) -> Option<&Origin> {
        self.open
            .iter()
            .chain(self.others.iter().rev())
            .find(|input| store::same_file(&input.path, path))
    }

    /// Takes note that the scene was written over some of them. Returns whether the open one is among those.
    pub fn rewritten(&mut self, written: &Origin) -> bool {
        let is_it = |input: &Origin| store::same_file(&input.path, &written.path);
        let all = self.open.iter_mut().chain(&mut self.others);
        all.filter(|input| is_it(input))
            .for_each(|input| input.stamp = written.stamp);
        self.open.as_ref().is_some_and(is_it)
    }
}
