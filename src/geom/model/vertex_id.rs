//! The name of one vertex or edge of an outline.

/// A vertex, or the edge that starts at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VertexId {
    /// The chain's position in its outline.
    pub chain: u32,
    /// The vertex's position in its chain.
    pub index: u32,
}

impl VertexId {
    /// The vertex at `index` of chain number `chain`.
    pub fn new(chain: usize, index: usize) -> VertexId {
        VertexId {
            chain: chain as u32,
            index: index as u32,
        }
    }
}
