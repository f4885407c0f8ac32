//! The algorithms that can be explained.

use crate::scene::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Parity,
    Winding,
    AngleSum,
    Quadrants,
    HalfPlanes,
    Split,
    CohenSutherland,
    Parametric,
    SutherlandHodgman,
    ScanLines,
    Flood,
    MidpointLine,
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

    pub fn clips(self) -> bool {
        matches!(
            self,
            Method::CohenSutherland | Method::Parametric | Method::SutherlandHodgman
        )
    }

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
