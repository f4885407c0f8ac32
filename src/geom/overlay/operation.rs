//! The four boolean operations.

/// A way to combine two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// What either covers.
    Union,
    /// What both cover.
    Intersection,
    /// What the first covers and the second does not.
    Difference,
    /// What just one of them covers.
    Xor,
}

impl Operation {
    /// In the order that menus list them.
    pub const ALL: [Operation; 4] = [
        Operation::Union,
        Operation::Intersection,
        Operation::Difference,
        Operation::Xor,
    ];

    /// Whether the result covers a point, given whether each operand does.
    pub fn keeps(self, in_first: bool, in_second: bool) -> bool {
        match self {
            Operation::Union => in_first || in_second,
            Operation::Intersection => in_first && in_second,
            Operation::Difference => in_first && !in_second,
            Operation::Xor => in_first != in_second,
        }
    }

    /// The name that users see.
    pub fn word(self) -> &'static str {
        match self {
            Operation::Union => "union",
            Operation::Intersection => "intersection",
            Operation::Difference => "difference",
            Operation::Xor => "xor",
        }
    }
}
