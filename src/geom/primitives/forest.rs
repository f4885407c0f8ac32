//! A union-find forest, as a list of each node's parent. A root is its own parent.

/// The root of a node's tree. Halves the path on the way.
pub(crate) fn root(parents: &mut [usize], mut node: usize) -> usize {
    while parents[node] != node {
        parents[node] = parents[parents[node]];
        node = parents[node];
    }
    node
}
