//! Why GeoJSON is refused.

/// Why sound JSON is refused as GeoJSON.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GeoJsonError {
    /// An object has no `type` that is a string.
    #[error("a GeoJSON object has no \"type\"")]
    NoType,
    /// An object has this `type`, which GeoJSON does not.
    #[error("`{0}` is not a GeoJSON type")]
    UnknownType(String),
    /// A feature collection has no features.
    #[error("a FeatureCollection has no \"features\" array")]
    NoFeatures,
    /// A geometry collection has no geometries.
    #[error("a collection has no \"geometries\" array")]
    NoGeometries,
    /// A geometry of this type has no coordinates.
    #[error("a {0} has no \"coordinates\" array")]
    NoCoordinates(String),
    /// A geometry of this type has too many levels of arrays, or too few.
    #[error("the coordinates are not nested as a {0}'s are")]
    WrongNesting(String),
    /// A feature's geometry is some other kind of value.
    #[error("a feature's \"geometry\" must be an object or null")]
    GeometryNotAnObject,
    /// A feature's properties are some other kind of value.
    #[error("a feature's \"properties\" must be an object or null")]
    PropertiesNotAnObject,
}
