//! Where a point lies, and the rules that decide it from a winding number.

/// Which winding numbers count as inside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum FillRule {
    /// The odd ones.
    #[default]
    EvenOdd,
    /// All but zero.
    NonZero,
}

impl FillRule {
    /// Whether a point with this winding number is inside.
    #[inline]
    pub fn fills(self, winding: i32) -> bool {
        match self {
            FillRule::EvenOdd => winding & 1 != 0,
            FillRule::NonZero => winding != 0,
        }
    }

    /// Where a point with this winding number lies, if it is on no edge.
    #[inline]
    pub fn location(self, winding: i32) -> Location {
        if self.fills(winding) {
            Location::Inside
        } else {
            Location::Outside
        }
    }

    /// The name that users see.
    pub fn word(self) -> &'static str {
        match self {
            FillRule::EvenOdd => "even-odd",
            FillRule::NonZero => "non-zero",
        }
    }
}

/// Where a point lies with respect to a polygon.
///
/// Ordered so that the greatest over several polygons is the verdict for all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Location {
    /// Neither filled nor on an edge.
    Outside,
    /// Exactly on an edge.
    Boundary,
    /// Filled, and on no edge.
    Inside,
}

impl Location {
    /// The name that users see.
    pub fn word(self) -> &'static str {
        match self {
            Location::Outside => "outside",
            Location::Boundary => "boundary",
            Location::Inside => "inside",
        }
    }
}
