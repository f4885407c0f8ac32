//! Where a point lies, and the rules that decide it from a winding number.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum FillRule {
    #[default]
    EvenOdd,
    NonZero,
}

impl FillRule {
    #[inline]
    pub fn fills(self, winding: i32) -> bool {
        match self {
            FillRule::EvenOdd => winding & 1 != 0,
            FillRule::NonZero => winding != 0,
        }
    }

    #[inline]
    pub fn location(self, winding: i32) -> Location {
        if self.fills(winding) {
            Location::Inside
        } else {
            Location::Outside
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            FillRule::EvenOdd => "even-odd",
            FillRule::NonZero => "non-zero",
        }
    }
}

/// Ordered so that the greatest over several polygons is the verdict for all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Location {
    Outside,
    Boundary,
    Inside,
}

impl Location {
    pub fn word(self) -> &'static str {
        match self {
            Location::Outside => "outside",
            Location::Boundary => "boundary",
            Location::Inside => "inside",
        }
    }
}
