//! Why a table is refused.

/// Why a table, or one of its rows, is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    /// Nothing tells which columns are the coordinates, so the text may be no table at all.
    #[error(
        "`{first_line}` begins no geometry format, and as a table its columns cannot be told: \
         name them x and y, or give --columns X,Y"
    )]
    UnknownColumns {
        /// The start of the first line that is not blank.
        first_line: String,
    },
    /// The columns that were asked for are not there.
    #[error(
        "there are no columns `{}` and `{}` in a table that begins `{first_line}`",
        asked[0],
        asked[1]
    )]
    MissingColumns {
        /// The names or numbers of x and y.
        asked: Box<[String; 2]>,
        /// The start of the first line that is not blank.
        first_line: String,
    },
    /// These names are more than one pair of coordinates.
    #[error("the columns {} could all be coordinates; choose with --columns X,Y", .0.join(", "))]
    AmbiguousColumns(Vec<String>),
    /// A row has more cells than this, the table's width.
    #[error(
        "the row has more than the table's {0} columns; \
         a cell with a separator in it needs quotes, with no space before them"
    )]
    RowTooLong(usize),
    /// A quoted cell would take in the rows after it.
    #[error(
        "a quote is not closed; a cell with a quote in it needs quotes around it, \
         and that quote doubled"
    )]
    UnclosedQuote,
    /// A cell of x or y is empty.
    #[error("a coordinate is missing")]
    MissingCoordinate,
    /// This number reads two ways, and the first rows do not show which is meant.
    #[error(
        "`{0}` could have a decimal mark or a thousands mark; \
         write it with a decimal point and no groups"
    )]
    AmbiguousNumber(String),
    /// This cell names no hemisphere, or another one than the coordinate's minus sign does.
    #[error("`{0}` names no hemisphere that fits the coordinate; write signed numbers")]
    UnclearSide(String),
    /// A number is negative under a heading such as `Longitude (W)`.
    #[error("a negative number under a heading of south or west reads two ways; rename the column")]
    NegativeTwice,
    /// The rows begin with names that have no heading, as R writes them.
    #[error("the rows have one cell more than the header; give the column of row names a heading")]
    RowNames,
    /// A point is wanted, and the row's geometry is empty.
    #[error("the row has no point")]
    NoPoint,
    /// A point is wanted, and the row's geometry is something else.
    #[error(
        "the row's geometry is not one point; --columns X,Y picks columns of coordinates instead"
    )]
    NotOnePoint,
}
