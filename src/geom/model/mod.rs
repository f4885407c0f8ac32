//! Chains, outlines and circles: the stored geometry, with its indexes and caches.

pub mod chain;
pub(super) mod circle;
pub mod outline;
pub mod validity;
pub(super) mod vertex_id;
