//! The limits on input, and on how long a loop runs before it can be cancelled.

use crate::geom::cancel::checkpoint;

/// The deepest nesting that any format may have.
pub const MAX_NESTING: usize = 64;

/// The largest geometry file, in bytes.
pub const MAX_BYTES: u64 = 2 << 30;

/// How many small items, such as points, a loop handles between two checkpoints.
pub const CHECKPOINT_INTERVAL: usize = 4096;

/// The refusal of input that is nested deeper than [`MAX_NESTING`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("nesting is past the limit of {MAX_NESTING} levels")]
pub struct TooDeep;

/// Lets a loop be cancelled at its first item, and at every few thousand after it.
#[inline(always)]
pub fn checkpoint_at(index: usize) {
    if index.is_multiple_of(CHECKPOINT_INTERVAL) {
        checkpoint();
    }
}
