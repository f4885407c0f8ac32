//! Points, predicates, chains and indexes, and one file for each algorithm.

pub mod boolean;
mod bundles;
pub mod cancel;
pub mod chain;
mod circle;
pub mod clip_line;
pub mod clip_polygon;
mod contacts;
pub mod convex;
pub mod cross;
mod crowds;
pub mod exact;
pub(crate) mod float;
pub mod grid;
pub mod inside_methods;
pub mod locate;
pub mod nest;
mod observer;
pub mod offset;
pub mod outline;
mod point;
pub mod predicates;
pub mod ray;
mod rect;
pub mod region;
pub mod simplify;
pub mod strip;
pub mod stroke;
pub mod sutherland_hodgman;
mod sweep;
pub mod trace;
mod transform;
pub mod tree;
pub mod validity;
pub mod visible;
mod wide;

pub use chain::{Chain, Role};
pub use circle::Circle;
pub use locate::{FillRule, Location};
pub use observer::Observer;
pub use outline::{Outline, Piece, VertexId};
pub use point::{MAX_COORDINATE, Point, Vector, point, vector};
pub use rect::Rect;

pub use region::Region;
pub use transform::Transform;
