//! How a scene is to be drawn.

use super::Viewport;
use crate::scene::Raster;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    pub viewport: Viewport,
    /// Its size and view are not used: the viewport's are.
    pub raster: Raster,
    /// Whether a large polygon that has not been checked yet may be drawn without that wait.
    /// Its area coverage can then be off in pixels where edges cross.
    pub hurried: bool,
}
