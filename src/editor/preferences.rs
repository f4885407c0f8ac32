//! What is remembered from one run to the next.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// A setting that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Flag {
    ShapesPanel,
    RasterPanel,
    Chart,
    Grid,
    ParityRay,
    VertexNumbers,
    RingDirection,
    Wireframes,
    Snap,
    SnapVertices,
    SnapEdges,
    SnapMidpoints,
    SnapCrossings,
    SnapBorder,
    SnapGrid,
    SnapPixels,
    KeepJoined,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    on: BTreeSet<Flag>,
    pub theme: Theme,
    /// Newest first.
    pub recent: Vec<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Preferences {
        use Flag::*;
        let on = [
            ShapesPanel,
            RasterPanel,
            Grid,
            ParityRay,
            Snap,
            SnapVertices,
            SnapEdges,
            SnapMidpoints,
            SnapCrossings,
            SnapBorder,
        ];
        Preferences {
            on: on.into(),
            theme: Theme::default(),
            recent: Vec::new(),
        }
    }
}

impl Preferences {
    pub fn is_on(&self, flag: Flag) -> bool {
        self.on.contains(&flag)
    }

    pub fn toggle(&mut self, flag: Flag) {
        if !self.on.insert(flag) {
            self.on.remove(&flag);
        }
    }

    pub(super) fn remember(&mut self, path: PathBuf) {
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(10);
    }
}
