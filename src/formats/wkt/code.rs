//! WKT in the strings of source code, which must not be what the code goes on to change.

use super::error::WktError;
use super::recognise::is_geometry_string;
use crate::formats::error::ReadError;
use crate::formats::shared::axis::words_of;
use crate::formats::shared::scanner::Scanner;
use crate::geom::cancel::checkpoint;

/// Words in the names of calls that read, keep, test or print a geometry, and make no other.
const HARMLESS_WORDS: &str = "read reader load loads parse wkt ewkt text geomfromtext geomfromewkt \
    geogfromtext astext geom geometry geosgeometry geography str string setsrid unwrap into list \
    vec of push append add insert values assert check test expect verify run print println log \
    valid isvalid equals relate intersects contains within touches crosses overlaps covers \
    disjoint distance area length";

/// A geometry's text.
pub struct Literal {
    /// Where its first string begins in the code.
    pub position: usize,
    /// The insides of its strings, joined.
    pub text: String,
}

/// The WKT in the code's strings. A call around it, or a method or an operator after it, is refused
/// unless it is known to be harmless.
pub fn literals(code: &str) -> Result<Vec<Literal>, ReadError> {
    let mut scanner = Scanner::new(code);
    let mut literals = Vec::new();
    // For each open bracket, the name before it and whether it holds WKT.
    let mut calls: Vec<(&str, bool)> = Vec::new();
    let mut name = "";
    let mut follows_wkt = false;

    while let Some(next) = scanner.peek() {
        checkpoint();
        let position = scanner.position;
        let rest = scanner.rest();
        let callee = std::mem::take(&mut name);
        let is_on_wkt = std::mem::take(&mut follows_wkt);

        if ["#", "//", "--"].iter().any(|mark| rest.starts_with(mark)) {
            scanner.skip_line();
            follows_wkt = is_on_wkt;
        } else if let Some(text) = joined_strings(&mut scanner) {
            follows_wkt = is_on_wkt;
            if is_geometry_string(&text) {
                literals.push(Literal { position, text });
                follows_wkt = true;
            }
        } else if is_on_wkt && (next == b'.' || rest.starts_with("->")) {
            scanner.take_while(|c| ".->".contains(c));
            let method = scanner.take_while(is_in_name);
            check(method, &scanner)?;
            follows_wkt = !scanner.take(b'(');
            if !follows_wkt {
                calls.push((method, true));
            }
        } else if is_on_wkt && b"+-*/%&|^".contains(&next) && !rest.starts_with("/*") {
            return Err(scanner.error(WktError::Operation(char::from(next).to_string())));
        } else if rest.starts_with(is_in_name) {
            name = scanner.take_while(is_in_name);
        } else {
            scanner.position += rest.chars().next().map_or(1, char::len_utf8);
            if next == b'(' {
                calls.push((callee, false));
            } else if next == b')'
                && let Some((callee, true)) = calls.pop()
            {
                check(callee, &scanner)?;
                follows_wkt = true;
            }
        }

        if follows_wkt && let Some((_, holds_wkt)) = calls.last_mut() {
            *holds_wkt = true;
        }
    }
    Ok(literals)
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "_!".contains(c)
}

/// Refuses a name that has no harmless word. Brackets with no name before them only group.
fn check(name: &str, scanner: &Scanner) -> Result<(), ReadError> {
    let is_harmless = |word: &String| HARMLESS_WORDS.split(' ').any(|known| known == word);
    if name.is_empty() || words_of(name).iter().any(is_harmless) {
        return Ok(());
    }
    Err(scanner.error(WktError::Operation(name.to_owned())))
}

/// Takes a string if one comes next. While it has a bracket open, those that are joined to it are
/// taken too.
fn joined_strings(scanner: &mut Scanner) -> Option<String> {
    let mut text = scanner.string()?.to_owned();
    let balance = |text: &str| text.matches('(').count() as i64 - text.matches(')').count() as i64;
    let mut open = balance(&text);

    while open > 0 {
        let end = scanner.position;
        scanner.take_while(|c| c.is_whitespace() || "+|&.\\".contains(c));
        let Some(next) = scanner.string() else {
            scanner.position = end;
            break;
        };
        open += balance(next);
        text.push_str(next);
    }
    Some(text)
}

#[cfg(test)]
mod tests {
    use crate::formats::testing::{assert_refused, assert_triangles};

    #[test]
    fn joined_strings_are_one_geometry() {
        assert_triangles(&[
            "String wkt = \"POLYGON((0 0, 4\" +\n    \"0 0, 40 10.5))\";",
            "g = loads(\n    'POLYGON((0 0, 40 0, '\n    '40 10.5))'\n)",
        ]);
    }

    #[test]
    fn code_that_only_reads_or_tests_is_passed_over() {
        assert_triangles(&[
            r#"Polygon p = (Polygon) new WKTReader().read("POLYGON((0 0,40 0,40 10.5))");"#,
            "g = loads('''\nPOLYGON((0 0,40 0,40 10.5))\n''')",
            "SELECT ST_IsValid(ST_GeomFromText('POLYGON((0 0,40 0,40 10.5))', 4326));",
            "// a = read(\"POINT(1 2)\")\nassertTrue(read(\"POLYGON((0 0,40 0,40 10.5))\").isValid());",
        ]);
    }

    #[test]
    fn an_operation_on_the_geometry_is_refused_by_name() {
        assert_refused("wkt.loads('POINT(1 2)').buffer(1)", "`buffer` may change");
        assert_refused(
            "translate(loads('POINT(1 2)'), 5, 5)",
            "`translate` may change",
        );
        assert_refused("shift(5,\"POINT(1 2)\",5)", "`shift` may change");
        assert_refused("SELECT ST_Buffer('POINT(1 2)'::geometry, 1)", "`ST_Buffer`");
        assert_refused(
            "loads('POINT(1 2)') - loads('POINT(3 4)')",
            "`-` may change",
        );
    }
}
