//! Why a coordinate list is refused.

/// Why a coordinate list is refused, besides its syntax and its numbers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ListError {
    /// A flat list of 3D points has this many numbers.
    #[error("{0} numbers do not make x, y, z points")]
    NotTriples(usize),
    /// A flat list has this many numbers.
    #[error("{0} numbers, an odd count, do not make x, y pairs")]
    OddCount(usize),
    /// There are just two rows, of this width.
    #[error("two rows of {0} numbers could be the xs and the ys, or two lists; write x, y pairs")]
    TwoRows(usize),
    /// Each row has this many numbers, which is more than a point has.
    #[error("rows of {0} numbers could be boxes, segments, or the xs and the ys; write x, y pairs")]
    WideRows(usize),
    /// The separators make rows of different lengths.
    #[error("the separators make rows of different lengths; write x, y pairs")]
    UnevenRows,
    /// Only some of the points are apart by semicolons or line ends.
    #[error("the separators could make one list or several; put each list in brackets")]
    MixedSeparators,
    /// Holes stand beside no list, or beside several.
    #[error("holes need one outer ring beside them")]
    HolesWithoutShell,
    /// This key is not known, and may matter.
    #[error("the key `{0}` is not understood; paste only the points")]
    UnknownKey(String),
    /// The call of this name is not known, or is not known with such arguments.
    #[error("`{0}` is not understood here, and may change the points; paste what it gives")]
    Call(String),
    /// The numbers are cast to the type of this name.
    #[error("the cast to `{0}` may change the points; paste what it gives")]
    Cast(String),
    /// A list has both numbers and pairs.
    #[error("single numbers stand among the pairs; a coordinate may be missing")]
    SingleNumbers,
    /// A list has both pairs and longer rows.
    #[error("some points have two numbers and some have more, or a position stands beside a list")]
    MixedRows,
    /// A point has this key twice.
    #[error("`{0}` comes twice in one point")]
    RepeatedKey(String),
    /// This key of an axis has a list for its value.
    #[error("`{0}` holds a list, not one number; write x, y pairs")]
    ListUnderKey(String),
    /// A point with keys lacks one, or has values with none.
    #[error("a point needs both an x and a y, and nothing else")]
    IncompletePoint,
    /// The call of this name makes a box.
    #[error("`{0}` is a box, not a list of vertices; write its four corners")]
    Box(String),
    /// Latitudes come first, and the list is flat.
    #[error("write latitudes and longitudes in pairs")]
    UnpairedLatitudes,
    /// This name stands for an infinity or NaN.
    #[error("{0} is not a finite number")]
    NotFinite(String),
    /// This string stands where a number belongs.
    #[error("`{0}` is in quotes, and so not a number")]
    Quoted(String),
    /// This method is called on the list or on a point.
    #[error("`.{0}` may change the points; paste what it gives")]
    Method(String),
}
