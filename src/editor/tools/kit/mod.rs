//! What a tool is, and the gestures that several tools share.

mod context;
mod drag;
pub mod drawing;
mod fence;
pub mod figure;
mod mark;
mod options;
pub mod selecting;
mod tool;
mod trimming;

pub use context::{Context, Surroundings};
pub use mark::{Mark, Tint};
pub use options::{Control, Options, Row};
pub use tool::{Gesture, Sketch, Tool, ToolKind};
