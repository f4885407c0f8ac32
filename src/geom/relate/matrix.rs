//! The DE-9IM matrix, and the one word for it.

use std::fmt;

use crate::geom::Location;

/// The order of the matrix's rows and columns: interior, boundary and exterior.
pub const ORDER: [Location; 3] = [Location::Inside, Location::Boundary, Location::Outside];

/// For each part of one shape and each part of another, the dimension of what they have in common.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Matrix([[Option<u8>; 3]; 3]);

/// How two shapes meet. The first of these that holds is their word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// They have no point in common.
    Disjoint,
    /// They meet, but their interiors do not.
    Touches,
    /// They are the same points.
    Equals,
    /// The first lies in the second.
    Within,
    /// The second lies in the first.
    Contains,
    /// Their interiors meet in something of a lower dimension than one of them has.
    Crosses,
    /// They have one dimension, and so has what their interiors share.
    Overlaps,
}

impl Relation {
    /// The name that users see.
    pub fn word(self) -> &'static str {
        match self {
            Relation::Disjoint => "disjoint",
            Relation::Touches => "touches",
            Relation::Equals => "equals",
            Relation::Within => "within",
            Relation::Contains => "contains",
            Relation::Crosses => "crosses",
            Relation::Overlaps => "overlaps",
        }
    }
}

impl Matrix {
    /// The dimension of the points that lie so in the first shape and in the second, if any do.
    pub fn get(&self, [first, second]: [Location; 2]) -> Option<u8> {
        self.0[first as usize][second as usize]
    }

    /// Records that something of this dimension lies so in the two shapes.
    pub fn add(&mut self, [first, second]: [Location; 2], dimension: u8) {
        let cell = &mut self.0[first as usize][second as usize];
        *cell = Some(dimension).max(*cell);
    }

    /// The word for it.
    pub fn relation(&self) -> Relation {
        use Location::{Boundary, Inside, Outside};
        let any = |cells: &[[Location; 2]]| cells.iter().any(|&cell| self.get(cell).is_some());

        let Some(shared) = self.get([Inside, Inside]) else {
            if any(&[[Inside, Boundary], [Boundary, Inside], [Boundary, Boundary]]) {
                return Relation::Touches;
            }
            return Relation::Disjoint;
        };

        let first_sticks_out = any(&[[Inside, Outside], [Boundary, Outside]]);
        let second_sticks_out = any(&[[Outside, Inside], [Outside, Boundary]]);
        let rests = [self.get([Inside, Outside]), self.get([Outside, Inside])];
        match (first_sticks_out, second_sticks_out) {
            (false, false) => Relation::Equals,
            (false, true) => Relation::Within,
            (true, false) => Relation::Contains,
            _ if rests.iter().all(|&rest| rest <= Some(shared)) => Relation::Overlaps,
            _ => Relation::Crosses,
        }
    }
}

/// The nine cells row by row, such as `212101212`, with `F` for an empty one.
impl fmt::Display for Matrix {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for first in ORDER {
            for second in ORDER {
                match self.get([first, second]) {
                    Some(dimension) => write!(formatter, "{dimension}")?,
                    None => write!(formatter, "F")?,
                }
            }
        }
        Ok(())
    }
}
