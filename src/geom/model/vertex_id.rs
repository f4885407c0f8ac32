//! The name of one vertex or edge of an outline.

/// A vertex, or the edge that starts at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VertexId {
    pub chain: u32,
    pub index: u32,
}

impl VertexId {
    pub fn new(chain: usize, index: usize) -> VertexId {
        VertexId {
            chain: chain as u32,
            index: index as u32,
        }
    }
}
