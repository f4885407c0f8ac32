//! Plane geometry with exact answers.
//!
//! From the bottom up, the folders are [`primitives`], [`exact`], [`index`], [`model`], [`query`],
//! [`clip`], [`arrangement`], [`relate`], [`overlay`] and [`construct`]. Each imports only those before it.

pub mod arrangement;
pub mod cancel;
pub mod clip;
pub mod construct;
pub mod exact;
pub mod index;
pub mod model;
mod observer;
pub mod overlay;
pub mod primitives;
pub mod query;
pub mod relate;

pub use model::chain::{Chain, Role};
pub use model::circle::Circle;
pub use model::outline::Outline;
pub use model::vertex_id::VertexId;
pub use observer::Observer;
pub use primitives::location::{FillRule, Location};
pub use primitives::point::{MAX_COORDINATE, Point, Vector, point, vector};
pub use primitives::rect::Rect;
pub use primitives::ring::Piece;
pub use primitives::transform::Transform;
pub use query::region::Region;
