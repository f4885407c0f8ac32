//! The mouse: what it does, where it snaps, and what it can take hold of.

pub mod border;
mod event;
mod handles;
mod near;
pub mod snap;
mod spot;

pub use event::{Event, Mouse, PICK, Pointer};
pub use handles::{Handle, Handles, Side, Target, box_point, shapes_at};
pub use near::{Near, Skip};
pub use spot::{SnapKind, Spot};
