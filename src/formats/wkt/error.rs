//! Why WKT is refused.

/// Why WKT is refused, besides its syntax.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WktError {
    /// The type of this name is a curve or a surface.
    #[error("{0} is not supported; turn it into straight lines or polygons first")]
    UnsupportedType(String),
    /// A point is a list of positions.
    #[error("a POINT has more than one position")]
    SeveralPositions,
    /// The code around a geometry has this call or operator.
    #[error("`{0}` may change the geometry; paste what it gives, or the WKT alone")]
    Operation(String),
}
