//! Former paths and names, each beside its present one, for callers that have yet to move.

/// The former `geom::boolean`.
pub mod boolean {
    pub use crate::geom::overlay::boolean::combine;

    pub use crate::geom::overlay::{Operation, combine_rings, fill_positive};
}

/// The former `geom::chain`.
pub mod chain {
    pub use crate::geom::model::chain::Stretch;
    pub use crate::geom::primitives::ring::{drop_repeats, edges, ring_edges, signed_area};
}

/// The former `geom::clip_line`.
pub mod clip_line {
    pub use crate::geom::clip::border::{Border, outcode};
    pub use crate::geom::clip::line::{LineClipStep, clip_lines, cohen_sutherland, parametric};
}

pub use super::clip::sutherland_hodgman;
pub use super::construct::convex;
pub use super::construct::offset;
pub use super::construct::simplify;
pub use super::construct::strip;
pub use super::construct::stroke;
pub use super::construct::trace;
pub use super::exact::predicates;
pub use super::model::outline;
pub use super::overlay::clip_polygon;
pub(crate) use super::primitives::float;
pub use super::query::cross;
pub use super::query::grid;
pub use super::query::inside_methods;
pub use super::query::locate;
pub use super::query::nest;
pub use super::query::ray;
pub use super::query::region;

/// The former `geom::tree`.
pub mod tree {
    pub use crate::geom::index::box_index::BoxIndex;
}

/// The former `geom::validity`.
pub mod validity {
    pub use crate::geom::model::validity::{Fault, Problem};
    pub use crate::geom::query::validation::{PROBLEMS_KEPT, check};
}

pub use super::query::visible;

use super::overlay::repair::prepare;
use super::query::validation::validate;

impl super::Outline {
    /// Now `query::validation::validate(outline)`.
    pub fn validity(&self) -> &super::model::validity::Validity {
        validate(self)
    }

    /// Now `cached_validity`.
    pub fn known_validity(&self) -> Option<&super::model::validity::Validity> {
        self.cached_validity()
    }
}

impl<'a> super::Region<'a> {
    /// Now `overlay::repair::prepare(region)`.
    pub fn covered(self) -> region::Covered<'a> {
        prepare(self)
    }

    /// Now `is_prepared`.
    pub fn is_studied(self) -> bool {
        self.is_prepared()
    }
}

impl<'a> chain::Stretch<'a> {
    /// Now `abridged`.
    #[inline]
    pub fn kept(&self) -> &'a [super::Point] {
        self.abridged()
    }
}
