//! The algorithms that can be explained.

use crate::scene::Kind;

/// An algorithm whose steps can be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Point in polygon, by counting the crossings of a ray.
    Parity,
    /// Point in polygon, by adding up the directions of those crossings.
    Winding,
    /// Point in polygon, by adding up the angles that the edges span.
    AngleSum,
    /// Point in polygon, by counting quarter turns.
    Quadrants,
    /// Point in convex polygon, by the side of each edge.
    HalfPlanes,
    /// A segment against a polygon, split wherever it meets an edge.
    Split,
    /// Segment clipping by outcodes.
    CohenSutherland,
    /// Segment clipping by narrowing the range of its parameter.
    Parametric,
    /// Polygon clipping, one side of the window at a time.
    SutherlandHodgman,
    /// Polygon fill by an edge table and active edges.
    ScanLines,
    /// Bucket fill by spans.
    Flood,
    /// The pixels of a segment.
    MidpointLine,
    /// The pixels of a circle's outline, by the method in the raster settings.
    Circle,
}

impl Method {
    /// Every method, topic by topic.
    pub const ALL: [Method; 13] = [
        Method::Parity,
        Method::Winding,
        Method::AngleSum,
        Method::Quadrants,
        Method::HalfPlanes,
        Method::Split,
        Method::CohenSutherland,
        Method::Parametric,
        Method::SutherlandHodgman,
        Method::ScanLines,
        Method::Flood,
        Method::MidpointLine,
        Method::Circle,
    ];

    /// The heading that it is listed under.
    pub fn topic(self) -> &'static str {
        match self {
            Method::Parity
            | Method::Winding
            | Method::AngleSum
            | Method::Quadrants
            | Method::HalfPlanes => "Inside",
            Method::Split => "Crossing",
            Method::CohenSutherland | Method::Parametric | Method::SutherlandHodgman => "Clipping",
            Method::ScanLines | Method::Flood | Method::MidpointLine | Method::Circle => "Filling",
        }
    }

    /// What it is called.
    pub fn name(self) -> &'static str {
        match self {
            Method::Parity => "Parity ray",
            Method::Winding => "Winding number",
            Method::AngleSum => "Angle sum",
            Method::Quadrants => "Quadrant counting",
            Method::HalfPlanes => "Half-planes",
            Method::Split => "Split at each edge",
            Method::CohenSutherland => "Cohen–Sutherland",
            Method::Parametric => "Parametric",
            Method::SutherlandHodgman => "Sutherland–Hodgman",
            Method::ScanLines => "Scan lines",
            Method::Flood => "Flood",
            Method::MidpointLine => "Midpoint line",
            Method::Circle => "Circle outline",
        }
    }

    /// Whether it uses the question's window.
    pub fn clips(self) -> bool {
        matches!(
            self,
            Method::CohenSutherland | Method::Parametric | Method::SutherlandHodgman
        )
    }

    /// Whether it can run on a shape of this kind.
    pub(super) fn suits(self, kind: Kind) -> bool {
        match self {
            Method::CohenSutherland | Method::Parametric | Method::MidpointLine => {
                matches!(kind, Kind::Line | Kind::Polygon)
            }
            Method::Circle => kind == Kind::Circle,
            _ => kind.is_area(),
        }
    }
}
