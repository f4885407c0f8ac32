//! Working out a table's layout from its first rows: the separator, the header and the columns.

use super::cells::{is_comment, is_filler, is_missing, is_number};
use super::error::TableError;
use super::geometry_cell::{is_faulty_geometry, is_geometry, looks_like_geometry};
use super::headings::{
    Naming, are_numbers, column_numbered, is_unit, named_columns, names_geometry,
};
use super::layout::{Columns, FirstRows, Layout, filled_columns, is_blank};
use crate::formats::wkb;

/// Those least likely to stand inside a cell come first.
const SEPARATORS: [u8; 5] = [b'\t', b';', b'|', b',', b' '];

/// The layout of the table that begins with `head`. `asked` names the x and y columns, or numbers
/// them from 1.
pub fn layout_of(head: &str, asked: Option<&[String; 2]>) -> Result<Layout, TableError> {
    let layout = best_layout(head, asked)?;
    if has_row_names(head, &layout) {
        return Err(TableError::RowNames);
    }
    Ok(layout)
}

/// R numbers its rows in quotes, under no heading. With an empty last column, such a row would pass
/// for one that only ends in a separator.
fn has_row_names(head: &str, layout: &Layout) -> bool {
    let mut lines = head.lines().filter(|line| !line.is_empty());
    let Some(line) = lines.nth(layout.rows_before) else {
        return false;
    };

    let cells: Vec<&str> = line.split(char::from(layout.separator)).collect();
    let has_bare_number = cells
        .iter()
        .any(|cell| !cell.contains('"') && is_number(cell));
    let row = FirstRows::new(line, layout.separator).rows.concat();
    row.len() == layout.width + 1 && line.starts_with('"') && is_number(cells[0]) && has_bare_number
}

/// Whether what looks like a table is only some lines of code.
fn is_in_code(split: &FirstRows, header: Option<usize>, first_data: usize) -> bool {
    let balance = |text: &str| {
        text.matches(['(', '[', '{']).count() as i64 - text.matches([')', ']', '}']).count() as i64
    };
    let (above, data) = split.rows.split_at(first_data);
    let title = above[..header.unwrap_or(first_data)]
        .iter()
        .filter(|row| !row.first().is_some_and(|cell| is_comment(cell)));
    let title: String = title.map(|row| row.concat()).collect();
    if balance(&title) > 0 {
        return true;
    }

    let has_brackets = title.contains(['(', '[', '{']);
    let Some(header) = header else {
        return has_brackets && (title.contains('=') || title.contains("<-"));
    };
    let has_loose_bracket = above[header].iter().any(|cell| balance(cell) != 0);
    data.iter().all(|row| is_blank(row)) && (has_brackets || has_loose_bracket)
}

fn best_layout(head: &str, asked: Option<&[String; 2]>) -> Result<Layout, TableError> {
    if let Some(found) = named_layout(head, asked) {
        return found;
    }
    if asked.is_none()
        && let Some(found) = hinted_layout(head)
    {
        return found;
    }
    if let Some(layout) = bare_layout(head, asked) {
        return Ok(layout);
    }

    let first_line = head.trim_start().lines().next().unwrap_or_default();
    let first_line = first_line.trim_end().chars().take(60).collect();
    Err(match asked {
        Some(asked) => TableError::MissingColumns {
            asked: Box::new(asked.clone()),
            first_line,
        },
        None => TableError::UnknownColumns { first_line },
    })
}

/// The layout of a table whose header names its coordinates, or that has a column of geometry.
pub fn named_layout(head: &str, asked: Option<&[String; 2]>) -> Option<Result<Layout, TableError>> {
    let splits = SEPARATORS.map(|separator| FirstRows::new(head, separator));
    let by_header = |naming| splits.iter().find_map(|split| with_header(split, naming));
    if let Some(asked) = asked {
        return by_header(Naming::Asked(asked));
    }

    let by_geometry = |test: fn(&str) -> bool| {
        splits
            .iter()
            .filter(|split| split.separator != b' ')
            .filter_map(|split| with_geometry(split, test))
            .min_by_key(|layout| layout.header.is_none())
            .map(Ok)
    };
    by_geometry(is_geometry)
        .or_else(|| by_header(Naming::Usual))
        .or_else(|| by_geometry(looks_like_geometry))
}

/// The layout of a table whose header only hints at its coordinates.
pub fn hinted_layout(head: &str) -> Option<Result<Layout, TableError>> {
    for naming in [Naming::Hinted, Naming::Numbered] {
        for separator in SEPARATORS {
            if let Some(found) = with_header(&FirstRows::new(head, separator), naming) {
                return Some(found);
            }
        }
    }
    None
}

/// The layout of two columns of numbers, or of columns that are asked for by number.
pub fn bare_layout(head: &str, asked: Option<&[String; 2]>) -> Option<Layout> {
    let asked = match asked {
        Some([x, y]) => Some([column_numbered(x)?, column_numbered(y)?]),
        None => None,
    };
    SEPARATORS.into_iter().find_map(|separator| {
        let split = FirstRows::new(head, separator);
        with_pandas_index(&split, asked).or_else(|| with_bare_numbers(&split, asked))
    })
}

/// The layout around the first cell that passes `test`.
fn with_geometry(split: &FirstRows, test: fn(&str) -> bool) -> Option<Layout> {
    let rows = &split.rows;
    let (first_sound, column) = rows.iter().enumerate().find_map(|(at, row)| {
        let column = row.iter().position(|cell| test(cell))?;
        Some((at, column))
    })?;
    let sound_row = &rows[first_sound];
    let above = &rows[..first_sound];

    // The rows between the header and the sound one have no geometry, or a faulty one.
    let may_be_header = |row: &Vec<String>| {
        let is_name = |cell| !is_filler(cell) && !is_missing(cell) && !is_faulty_geometry(cell);
        row.len() >= sound_row.len() && is_name(&row[column])
    };
    let header = above
        .iter()
        .rposition(|row| may_be_header(row) && names_geometry(&row[column]))
        .or_else(|| above.iter().rposition(may_be_header));

    let is_faulty =
        |row: &Vec<String>| row.get(column).is_some_and(|cell| is_faulty_geometry(cell));
    let first_data = match header {
        Some(header) => header + 1,
        None => above.iter().position(is_faulty).unwrap_or(first_sound),
    };

    // A lone column of WKT is WKT with a title.
    let is_lone = filled_columns(&rows[header.unwrap_or(first_sound)]).len() <= 1;
    let is_headed_hex =
        header.is_some() && split.separator == b',' && wkb::is_hex(sound_row[column].trim());
    if is_lone && !is_headed_hex {
        return None;
    }

    let opens_a_call = |cell: &String| cell.matches('(').count() > cell.matches(')').count();
    let is_argument = header.is_none() && sound_row[..column].iter().any(opens_a_call);
    if is_argument || is_in_code(split, header, first_data) {
        return None;
    }
    Some(split.layout(header, first_data, Columns::Geometry(column)))
}

/// The layout under the first row that names x and y.
fn with_header(split: &FirstRows, naming: Naming) -> Option<Result<Layout, TableError>> {
    let rows = &split.rows;
    for at in 0..header_candidates(rows, naming) {
        let Some(found) = named_columns(&rows[at], naming) else {
            continue;
        };
        if !stands_as_header(split, at, naming) || is_in_code(split, Some(at), at + 1) {
            continue;
        }

        return Some(found.map(|columns| {
            let next_row = rows.get(at + 1).map(Vec::as_slice).unwrap_or_default();
            let has_unit = |column| {
                next_row
                    .get(column)
                    .is_some_and(|cell: &String| is_unit(cell))
            };
            let has_units = columns.into_iter().all(has_unit);
            let first_data = if has_units { at + 2 } else { at + 1 };
            split.layout(Some(at), first_data, Columns::Coordinates(columns))
        }));
    }
    None
}

/// How many of the first rows may be the header. Two numbers are names, as of years, only where
/// they cannot be positions, and only in the first row.
fn header_candidates(rows: &[Vec<String>], naming: Naming) -> usize {
    if let Naming::Asked(asked) = naming
        && are_numbers(asked)
        && let Some(first) = rows.first()
    {
        let is_position =
            |number: &String| column_numbered(number).is_some_and(|at| at < first.len());
        return if asked.iter().all(is_position) { 0 } else { 1 };
    }
    rows.len()
}

/// Whether what follows a row that names x and y makes it a header.
fn stands_as_header(split: &FirstRows, at: usize, naming: Naming) -> bool {
    let row = &split.rows[at];
    let is_hinted = matches!(naming, Naming::Hinted | Naming::Numbered);
    let is_spaced = split.separator == b' ';

    let Some(next) = split.rows[at + 1..].iter().find(|row| !is_blank(row)) else {
        // `x = 3; y = 4` is no table without rows.
        let has_digits = row.concat().contains(|c: char| c.is_ascii_digit());
        return !(has_digits && (is_hinted || is_spaced));
    };

    // A title may mention x and y, but numbers do not follow it.
    let is_data = next.len() == row.len() && next.iter().any(|cell| is_number(cell));
    (next.len() > 1 || !is_spaced)
        && named_columns(next, naming).is_none()
        && (is_data || !is_hinted)
}

/// pandas numbers the columns that have no names, after a blank for its index.
fn with_pandas_index(split: &FirstRows, asked: Option<[usize; 2]>) -> Option<Layout> {
    let [header, first_row, ..] = &split.rows[..] else {
        return None;
    };
    let (index_name, names) = header.split_first()?;
    let is_numbered = names
        .iter()
        .zip(0..)
        .all(|(name, number)| *name == format!("{number}"));
    if !index_name.is_empty() || !is_numbered || first_row.first()?.is_empty() {
        return None;
    }

    let columns = match (asked, names.len()) {
        (Some(asked), 2..) => asked,
        (None, 2) => [1, 2],
        _ => return None,
    };
    Some(split.layout(Some(0), 1, Columns::Coordinates(columns)))
}

/// The layout around the first row that is two numbers, or has numbers in the columns asked for.
fn with_bare_numbers(split: &FirstRows, asked: Option<[usize; 2]>) -> Option<Layout> {
    let rows = &split.rows;
    let (first_sound, columns) = rows.iter().enumerate().find_map(|(at, row)| {
        let columns = coordinate_columns(row, split.separator, asked)?;
        Some((at, columns))
    })?;

    // A row before it with a number in those columns is faulty data, and no heading.
    let is_faulty = |row: &Vec<String>| {
        let has_number = |column| row.get(column).is_some_and(|cell: &String| is_number(cell));
        (2..=rows[first_sound].len()).contains(&row.len())
            && !is_comment(&row[0])
            && columns.into_iter().any(has_number)
    };
    let first_data = rows[..first_sound]
        .iter()
        .position(is_faulty)
        .unwrap_or(first_sound);
    let above = &rows[..first_data];

    // Wider rows of numbers belong to a table whose columns cannot be told.
    if above.iter().any(|row| is_several_numbers(row)) {
        return None;
    }

    let widths = filled_columns(&rows[first_data]).len()..=rows[first_data].len();
    let is_header =
        |row: &[String]| widths.contains(&filled_columns(row).len()) && !is_comment(&row[0]);
    let last_above = above.iter().rposition(|row| !is_blank(row));
    // MATLAB prints `P =` above a matrix.
    let header = last_above.filter(|&at| is_header(&rows[at]) && !rows[at].concat().ends_with('='));

    if is_in_code(split, None, first_data) {
        return None;
    }

    Some(Layout {
        is_guessed: header.is_some() && asked.is_none(),
        ..split.layout(header, first_data, Columns::Coordinates(columns))
    })
}

/// The columns that were asked for, or else the row's only two, if both hold numbers.
fn coordinate_columns(
    row: &[String],
    separator: u8,
    asked: Option<[usize; 2]>,
) -> Option<[usize; 2]> {
    let columns = asked.or_else(|| filled_columns(row).try_into().ok())?;
    for column in columns {
        let cell = row.get(column)?;
        // Between spaces, `1,2` is a pair in a list.
        if !is_number(cell) || (separator == b' ' && cell.contains(',')) {
            return None;
        }
    }
    Some(columns)
}

fn is_several_numbers(row: &[String]) -> bool {
    let filled = filled_columns(row);
    filled.len() > 1 && filled.iter().all(|&column| is_number(&row[column]))
}

#[cfg(test)]
mod tests {
    use crate::formats::table::assert_two_points;
    use crate::formats::testing::{assert_refused, assert_told, assert_triangles};
    use crate::formats::{ReadOptions, read};
    use crate::testing::wkt;

    #[test]
    fn two_bare_columns_are_x_and_y() {
        assert_two_points(&[
            "1,2\n3000,2.5",
            "1 2\n  3000   2.5\n",
            " \n1 2\n \n3000 2.5\n",
        ]);
    }

    #[test]
    fn two_columns_with_unknown_names_are_taken_in_order_and_told() {
        assert_two_points(&["# points\nu|v\n1|2\n3e3|+2.5"]);
        assert_told("u,v\n1,2", "`u` was taken as x");
    }

    #[test]
    fn a_title_that_mentions_x_and_y_is_no_header() {
        assert_two_points(&[
            "Survey (x, y in m)\n\nid,Easting (m),Northing (m)\n1,1,2\n,,\n2,\"3,000.0\",2.5\n\n",
        ]);
    }

    #[test]
    fn what_pandas_and_numpy_write_is_read() {
        assert_two_points(&[",0,1\n0,1.0,2.0\n1,3000.0,2.5\n", "# x y\n1 2\n3000 2.5\n"]);
    }

    #[test]
    fn a_cell_that_only_looks_like_geometry_is_not_taken_for_it() {
        assert_two_points(&[
            "id,x,y\n000000000100000001,1,2\nb,3000,2.5",
            "name,lat,lon\nb,2,1\nPoint Reyes (CA),2.5,3000",
        ]);
        assert_triangles(&["name;WKT\nPoint Reyes (CA);POLYGON((0 0,40 0,40 10.5,0 0))"]);
    }

    #[test]
    fn a_column_of_wkt_is_found_in_any_place() {
        assert_triangles(&[
            "name;WKT\r\nyard;POLYGON((0 0,40 0,40 10.5,0 0))\r\n",
            "WKT,name\n\"POLYGON((0 0,40 0,40 10.5,0 0))\",yard",
            "Project;Pipeline survey\nname;edge\na;POLYGON((0 0,40 0,40 10.5,0 0))",
        ]);
    }

    #[test]
    fn a_row_whose_geometry_is_missing_is_no_header() {
        assert_triangles(&[
            "Zones;2020\nid;Polygon (WGS84)\na;<NA>\nb;POLYGON((0 0,40 0,40 10.5,0 0))",
            "id,WKT\n1,NULL\n2,\"POLYGON((0 0,40 0,40 10.5,0 0))\"",
        ]);
    }

    #[test]
    fn a_lone_column_of_hex_may_have_a_header() {
        assert_triangles(&["geom\n00000000030000000100000003\
            00000000000000000000000000000000\
            40440000000000000000000000000000\
            40440000000000004025000000000000"]);
    }

    #[test]
    fn a_faulty_first_row_is_refused_and_not_taken_for_a_header() {
        assert_refused("1,abc\n2,3\n", "line 1");
        assert_refused(",2\n3,4\n", "line 1: a coordinate is missing");
        assert_refused("#DIV/0!,2\n3,4\n", "line 1: `#DIV/0!` is not");
        assert_refused(
            "id;wkt\n1;POINT(1 x)\n2;POINT(1 2)",
            "line 2: expected a number",
        );
        assert_refused(
            "name,geom\nA,unknown\nB,POINT(1 2)",
            "line 2: expected a geometry",
        );
    }

    #[test]
    fn columns_that_cannot_be_told_are_refused() {
        assert_refused("lat 3, lon 4", "columns cannot be told");
        assert_refused("a,b,c\n1,2,3\n", "--columns");
    }

    #[test]
    fn columns_are_asked_for_by_name_or_by_position() {
        for (text, columns) in [
            ("id,a,b,floor\n1,2,1,\n2,7,8,3", ["2", "3"]),
            ("2,1,9\n7,8,9", ["1", "2"]),
            ("id,a,b\n3,2,1\n2,7,8", ["a", "3"]),
            ("id,2020,2019\n1,1,2\n2,8,7", ["2019", "2020"]),
        ] {
            let options = ReadOptions {
                columns: Some(&columns.map(str::to_owned)),
                ..ReadOptions::default()
            };
            let loaded = read(text.as_bytes(), &options).unwrap();
            assert_eq!(wkt(&loaded.scene), "POINT(2 1)\nPOINT(7 8)", "{text}");
            assert!(loaded.notices.messages().is_empty(), "{text}");
        }
    }

    #[test]
    fn no_table_is_found_at_the_end_of_code() {
        for text in [
            "m <- structure(\n c(1, 1, 0, 4), dimnames = list(\n NULL, c(\"id\", \"x\", \"y\")))",
            "p = flip([(0, 0), (4, 0)])\nx, y",
            "p = flip([(0, 0), (4, 0)])\n3, 4",
            "plot(a, x, y)",
        ] {
            assert!(
                read(text.as_bytes(), &ReadOptions::default()).is_err(),
                "{text}"
            );
        }
    }

    #[test]
    fn row_names_without_a_heading_are_refused() {
        assert_refused("\"x\",\"y\",\"note\"\n\"1\",10,20,\n", "row names");
    }
}
