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
    /// Each with its topic and its name.
    pub const ALL: [(Method, &str, &str); 13] = [
        (Method::Parity, "Inside", "Parity ray"),
        (Method::Winding, "Inside", "Winding number"),
        (Method::AngleSum, "Inside", "Angle sum"),
        (Method::Quadrants, "Inside", "Quadrant counting"),
        (Method::HalfPlanes, "Inside", "Half-planes"),
        (Method::Split, "Crossing", "Split at each edge"),
        (Method::CohenSutherland, "Clipping", "Cohen–Sutherland"),
        (Method::Parametric, "Clipping", "Parametric"),
        (Method::SutherlandHodgman, "Clipping", "Sutherland–Hodgman"),
        (Method::ScanLines, "Filling", "Scan lines"),
        (Method::Flood, "Filling", "Flood"),
        (Method::MidpointLine, "Filling", "Midpoint line"),
        (Method::Circle, "Filling", "Circle outline"),
    ];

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
