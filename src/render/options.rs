//! How a scene is to be drawn.

use super::Viewport;
use crate::scene::Raster;

/// The view, the size and the methods to draw with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// What part of the scene goes on how many pixels.
    pub viewport: Viewport,
    /// The methods. Its size and view are not used: the viewport's are.
    pub raster: Raster,
    /// Whether a large polygon that has not been validated yet may be drawn without that wait.
    /// Its area coverage can then be off in pixels where edges cross.
    pub skip_slow_validation: bool,
}
