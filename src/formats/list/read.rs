//! Reading coordinate lists as code and debuggers print them: Godot, NumPy, Python, JSON, Rust
//! and C++.
//!
//! Only the brackets, the numbers and the keys `x` and `y` carry meaning. Type names and
//! declarations are passed over, but a variable or arithmetic where a number belongs is refused.

use super::error::ListError;
use crate::formats::error::{ReadError, SyntaxError};
use crate::formats::notices::{Loss, Note, Notices};
use crate::formats::shared::axis::axis_named;
use crate::formats::shared::input::Context;
use crate::formats::shared::number::{self, NumberError};
use crate::formats::shared::scanner::Scanner;
use crate::formats::shared::simple;
use crate::geom::cancel::checkpoint;
use crate::geom::{Point, point};
use crate::scene::{Kind, Scene, Settings, YAxis};

/// Keys whose values describe the list and are no part of it.
const DESCRIPTIONS: [&str; 7] = [
    "dtype", "shape", "size", "len", "length", "capacity", "device",
];
/// One of those, to stand for the key of any other value that is passed over.
const SKIPPED: &str = DESCRIPTIONS[0];
const KEYWORDS: [&str; 14] = [
    "new", "as", "const", "mut", "std", "int", "float", "double", "f32", "f64", "i32", "u32",
    "i64", "vec",
];

/// Methods that leave the points as they are.
const HARMLESS: [&str; 12] = [
    "astype",
    "reshape",
    "tolist",
    "copy",
    "squeeze",
    "to_vec",
    "clone",
    "into",
    "iter",
    "into_iter",
    "collect",
    "unwrap",
];

/// A number, a point, or what stands in a pair of brackets.
enum Node {
    Number(f64),
    Point(Point),
    Group(Vec<Node>),
}

/// Whether the text has a bracket with a number right inside, or is one line of many numbers.
pub fn begins(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(4096)];
    let opens_on_number = head.split(['(', '[', '{']).skip(1).any(|inside| {
        let inside = inside
            .trim_start()
            .trim_start_matches(['"', '\'', '.'])
            .trim_start_matches(['x', 'y', 'X', 'Y']);
        inside
            .trim_start_matches(['"', '\'', ':', '=', ' ', '-', '+', '.'])
            .starts_with(|c: char| c.is_ascii_digit())
    });
    let is_flat = head
        .trim()
        .chars()
        .all(|c| c.is_ascii_digit() || " ,;.-+eE".contains(c));
    opens_on_number
        || head.contains("Vector2")
        || (is_flat
            && head
                .split([' ', ',', ';'])
                .filter(|word| !word.trim().is_empty())
                .count()
                > 4)
}

/// Reads each list as a shape.
pub fn read(text: &str, context: &Context, notices: &mut Notices) -> Result<Scene, ReadError> {
    let mut parser = Parser {
        scanner: Scanner::new(text),
        called: "",
        y_first: false,
        notices,
    };
    let tree = parser.group(None, 0)?;
    let (mut lists, is_godot) = (Vec::new(), text.contains("Vector2"));
    let packed = if text.contains("Vector3Array") {
        Some(3)
    } else {
        is_godot.then_some(2)
    };
    // shapely's constructors say what the points are.
    let named = [("LineString(", Kind::Line), ("MultiPoint(", Kind::Point)]
        .into_iter()
        .find(|name| text.contains(name.0));
    let wanted = named
        .map(|name| name.1)
        .filter(|_| !text.contains("Polygon"))
        .or(context.wanted);
    gather(tree, packed, &mut lists, notices).map_err(|cause| ReadError {
        line: (!text.trim().contains('\n')).then_some(1),
        cause: cause.into(),
    })?;
    if lists.len() > 1 && wanted != Some(Kind::Point) {
        notices.note(Note::SeveralLists(lists.len()));
    }
    let y_axis = if is_godot { YAxis::Down } else { YAxis::Up };
    let shapes = lists
        .into_iter()
        .map(|points| simple::bare_shape(points, wanted));
    Ok(Scene::new(
        shapes,
        Settings {
            y_axis,
            ..Settings::default()
        },
    ))
}

fn numbers(nodes: &[Node]) -> Option<Vec<f64>> {
    nodes
        .iter()
        .map(|node| {
            if let Node::Number(value) = node {
                Some(*value)
            } else {
                None
            }
        })
        .collect()
}

/// `packed` is how many numbers of a row make a point, where that is known, as it is in Godot.
fn gather(
    node: Node,
    packed: Option<usize>,
    lists: &mut Vec<Vec<Point>>,
    notices: &mut Notices,
) -> Result<(), ListError> {
    checkpoint();
    let nodes = match node {
        Node::Group(nodes) => nodes,
        single => vec![single],
    };
    let row = |node: &Node| {
        if let Node::Group(nodes) = node {
            numbers(nodes)
        } else {
            None
        }
    };
    let rows: Option<Vec<Vec<f64>>> = nodes.iter().map(row).collect();
    let width = rows.as_ref().and_then(|rows| {
        rows.first()
            .map(Vec::len)
            .filter(|&width| rows.iter().all(|row| row.len() == width))
    });
    let points: Option<Vec<Point>> = nodes
        .iter()
        .map(|node| {
            if let Node::Point(p) = node {
                Some(*p)
            } else {
                None
            }
        })
        .collect();
    match (
        points,
        numbers(&nodes),
        width.filter(|&width| packed.is_none_or(|packed| packed == width)),
    ) {
        _ if nodes.is_empty() => {}
        (Some(points), ..) => lists.push(points),
        (_, Some(flat), _) if packed == Some(3) && flat.len() % 3 == 0 => {
            notices.lose(Loss::ZAndM);
            lists.push(
                flat.chunks(3)
                    .map(|triple| point(triple[0], triple[1]))
                    .collect(),
            );
        }
        (_, Some(flat), _) if packed == Some(3) => {
            return Err(ListError::NotTriples(flat.len()));
        }
        (_, Some(flat), _) if flat.len() % 2 == 1 => {
            return Err(ListError::OddCount(flat.len()));
        }
        (_, Some(flat), _) => {
            lists.push(flat.chunks(2).map(|pair| point(pair[0], pair[1])).collect())
        }
        (.., Some(width @ 3..)) if nodes.len() == 2 => {
            return Err(ListError::TwoRows(width));
        }
        (.., Some(3)) => {
            notices.lose(Loss::ZAndM);
            lists.push(
                rows.iter()
                    .flatten()
                    .map(|row| point(row[0], row[1]))
                    .collect(),
            );
        }
        (.., Some(4)) => {
            return Err(ListError::RowsOfFour);
        }
        _ if nodes.iter().any(|node| matches!(node, Node::Number(_))) => {
            return Err(ListError::SingleNumbers);
        }
        _ if nodes.iter().any(|node| matches!(node, Node::Point(_)))
            && nodes.iter().any(|node| row(node).is_some()) =>
        {
            return Err(ListError::MixedRows);
        }
        _ => {
            return nodes
                .into_iter()
                .try_for_each(|node| gather(node, packed, lists, notices));
        }
    }
    Ok(())
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    /// The name before the bracket that comes next, if there is one.
    called: &'a str,
    /// Whether a name has said that latitudes come first.
    y_first: bool,
    notices: &'a mut Notices,
}

impl<'a> Parser<'a> {
    /// Everything up to the closing bracket, or to the end of the text.
    fn group(&mut self, close: Option<u8>, depth: usize) -> Result<Node, ReadError> {
        self.scanner.check_depth(depth)?;
        let called = std::mem::take(&mut self.called);
        let (mut nodes, mut keyed, mut key) = (Vec::new(), [None; 2], None::<&str>);
        // At the top, where the nodes of the present statement begin.
        let mut statement = 0;
        loop {
            checkpoint();
            let before = self.scanner.position;
            let next = self.scanner.peek();
            if self.scanner.text[before..self.scanner.position].contains('\n') {
                statement = nodes.len();
            }
            if next == close {
                self.scanner.position += usize::from(close.is_some());
                break;
            }
            let rest = self.scanner.rest();
            let node = match next {
                _ if rest.starts_with("...") || rest.starts_with('…') => {
                    return Err(self.scanner.error(SyntaxError::Ellipsis));
                }
                _ if self.skip_comment() => continue,
                Some(open @ (b'(' | b'[' | b'{')) => {
                    self.scanner.position += 1;
                    self.group(Some(if open == b'(' { b')' } else { open + 2 }), depth + 1)?
                }
                Some(b',' | b';' | b'&' | b'=' | b':' | b'\\') => {
                    self.scanner.position += 1;
                    match next {
                        // What came before is a declaration, or an index that a debugger printed.
                        Some(b'=') if key.is_none() => nodes.truncate(if depth == 0 {
                            statement
                        } else {
                            nodes.len().saturating_sub(1)
                        }),
                        Some(b'=')
                            if depth == 0
                                && key.is_some_and(|key| !DESCRIPTIONS.contains(&key)) =>
                        {
                            nodes.truncate(statement)
                        }
                        Some(b',' | b';') => key = None,
                        _ => {}
                    }
                    statement = if next == Some(b';') {
                        nodes.len()
                    } else {
                        statement.min(nodes.len())
                    };
                    continue;
                }
                _ if starts_a_number(rest) => Node::Number(self.number()?),
                _ => {
                    key = self.word(key, depth)?;
                    continue;
                }
            };
            match (
                key.take()
                    .filter(|key| depth > 0 || DESCRIPTIONS.contains(key)),
                node,
            ) {
                (Some(key), _) if DESCRIPTIONS.contains(&key) => {}
                (Some(key), Node::Number(value)) => match axis_named(key) {
                    Some(axis) if keyed[axis].replace(value).is_none() => {}
                    Some(_) => {
                        return Err(self.scanner.error(ListError::RepeatedKey(key.to_owned())));
                    }
                    None if key.eq_ignore_ascii_case("z") => self.notices.lose(Loss::ZAndM),
                    None => self.notices.lose(Loss::OtherKeys),
                },
                (Some(key), Node::Group(_) | Node::Point(_)) if axis_named(key).is_some() => {
                    return Err(self.scanner.error(ListError::ListUnderKey(key.to_owned())));
                }
                (_, Node::Group(empty)) if empty.is_empty() => {}
                (_, node) => nodes.push(node),
            }
        }
        match (keyed, &nodes[..]) {
            (_, [Node::Number(_), _, _, _] | [Node::Point(_), Node::Point(_)])
                if names_a_box(called) =>
            {
                Err(self.scanner.error(ListError::Box(called.to_owned())))
            }
            ([None, None], &[Node::Number(y), Node::Number(x), ref height @ ..])
                if self.y_first =>
            {
                match height {
                    [] => {}
                    [Node::Number(_)] => self.notices.lose(Loss::ZAndM),
                    _ => {
                        return Err(self.scanner.error(ListError::UnpairedLatitudes));
                    }
                }
                self.notices.note(Note::LatitudeFirst);
                Ok(Node::Point(point(x, y)))
            }
            ([Some(x), Some(y)], []) | ([None, None], &[Node::Number(x), Node::Number(y)]) => {
                Ok(Node::Point(point(x, y)))
            }
            ([None, None], [_]) => Ok(nodes.remove(0)),
            ([None, None], _) => Ok(Node::Group(nodes)),
            _ => Err(self.scanner.error(ListError::IncompletePoint)),
        }
    }

    /// Or anything else that is no part of the list.
    fn skip_comment(&mut self) -> bool {
        let rest = self.scanner.rest();
        // Rust's `dbg!` begins with its place in the source.
        let place = rest
            .strip_prefix('[')
            .filter(|inside| inside.starts_with(|c: char| c.is_alphabetic() || "/.".contains(c)));
        let place = place
            .and_then(|inside| inside[..inside.floor_char_boundary(200)].split_once(']'))
            .filter(|found| found.0.contains(".rs:"));
        let is_yaml_dash = || {
            rest.starts_with("- ")
                && rest[1..]
                    .trim_start_matches([' ', '-'])
                    .starts_with(['{', '['])
                && self.scanner.text[..self.scanner.position]
                    .trim_end_matches([' ', '-'])
                    .chars()
                    .next_back()
                    .is_none_or(|c| c == '\n')
        };
        if let Some((place, _)) = place {
            self.scanner.position += place.len() + 2;
        } else if is_yaml_dash() {
            self.scanner.position += rest.len() - rest.trim_start_matches([' ', '-']).len();
        } else if rest.starts_with("/*") {
            self.scanner.position += rest.find("*/").map_or(rest.len(), |end| end + 2);
        } else if rest.starts_with("//") || rest.starts_with('#') {
            self.scanner.skip_line();
        }
        self.scanner.rest().len() < rest.len()
    }

    /// A number, which may have underscores and a type suffix.
    fn number(&mut self) -> Result<f64, ReadError> {
        let start = self.scanner.position;
        let mut value = self.scanner.number()?;
        let is_tail = |c: char| c.is_ascii_alphanumeric() || "_.+-".contains(c);
        if self.scanner.rest().starts_with(is_tail) {
            self.scanner.take_while(is_tail);
            let word = self.scanner.text[start..self.scanner.position]
                .replace('_', "")
                .to_ascii_lowercase();
            let suffixes = ["f32", "f64", "i32", "i64", "u32", "f", "d", "l", "u"];
            let digits = suffixes
                .iter()
                .find_map(|suffix| word.strip_suffix(suffix))
                .unwrap_or(&word);
            value = number::parse(digits).map_err(|cause| self.scanner.error(cause))?;
        }
        number::checked(value).map_err(|cause| self.scanner.error(cause))
    }

    /// Passes over a name or a string. Returns the key that then holds.
    fn word(&mut self, key: Option<&'a str>, depth: usize) -> Result<Option<&'a str>, ReadError> {
        let follows_a_bracket = self.scanner.text[..self.scanner.position].ends_with([')', ']']);
        let rest = self.scanner.rest();
        let quoted = rest
            .strip_prefix(['"', '\''])
            .and_then(|inside| Some(&inside[..inside.find(&rest[..1])?]));
        let word = match quoted {
            Some(inside) => {
                self.scanner.position += inside.len() + 2;
                inside
            }
            None => self.name()?,
        };
        self.y_first |= names_latitude_first(word);
        let is_keyword = || {
            KEYWORDS.contains(&word)
                || ["float", "int"]
                    .iter()
                    .any(|kind| word.contains('.') && word.contains(kind))
        };
        match self.scanner.peek() {
            Some(b'=' | b':') => Ok(Some(word.trim_start_matches('.'))),
            next if follows_a_bracket && word.starts_with('.') => {
                self.check_methods(word)?;
                Ok(if next == Some(b'(') {
                    Some(SKIPPED)
                } else {
                    key
                })
            }
            Some(b'(') if matches!(word, "Color" | "Color8") => {
                self.notices.lose(Loss::Colors);
                Ok(Some(SKIPPED))
            }
            Some(b'(' | b'[' | b'{') if quoted.is_none() => {
                self.called = word;
                Ok(key)
            }
            _ if key.is_some_and(|key| DESCRIPTIONS.contains(&key)) => Ok(None),
            _ if ["nan", "inf", "infinity"].contains(
                &word
                    .rsplit('.')
                    .next()
                    .unwrap_or(word)
                    .to_ascii_lowercase()
                    .as_str(),
            ) =>
            {
                Err(self.scanner.error(ListError::NotFinite(word.to_owned())))
            }
            _ if key.is_some_and(|key| axis_named(key).is_none()) && depth > 0 && !is_keyword() => {
                self.notices.lose(Loss::OtherKeys);
                Ok(None)
            }
            _ if (depth == 0 && quoted.is_none()) || is_keyword() || self.is_in_a_declaration() => {
                Ok(key)
            }
            _ if quoted.is_some() => Err(self.scanner.error(ListError::Quoted(word.to_owned()))),
            _ => Err(self.scanner.error(NumberError::NotANumber(word.to_owned()))),
        }
    }

    /// Refuses what is called on a value, unless the numbers stay the points that they look like.
    fn check_methods(&self, chain: &str) -> Result<(), ReadError> {
        let rest = self.scanner.rest();
        let arguments = rest[..rest.floor_char_boundary(64)]
            .split(')')
            .next()
            .unwrap_or_default();
        let is_in_pairs = matches!(
            arguments.rsplit([',', '(']).next().map(str::trim),
            Some("2" | "-1")
        );
        let changes = |method: &&str| {
            !HARMLESS.contains(&method.split("::").next().unwrap_or(method))
                || (*method == "reshape" && !is_in_pairs)
        };
        match chain
            .split('.')
            .filter(|method| !method.is_empty())
            .find(changes)
        {
            Some(method) => Err(self.scanner.error(ListError::Method(method.to_owned()))),
            None => Ok(()),
        }
    }

    /// Whether the first `=` of this line is still to come, as in `let a: [Vec2; 3] = …`.
    fn is_in_a_declaration(&self) -> bool {
        let (before, after) = self.scanner.text.as_bytes().split_at(self.scanner.position);
        let on_this_line = |byte: &&u8| **byte != b'\n';
        let is_first = before
            .iter()
            .rev()
            .take(200)
            .take_while(on_this_line)
            .all(|&byte| byte != b'=');
        is_first
            && after
                .iter()
                .take(200)
                .take_while(on_this_line)
                .any(|&byte| byte == b'=')
    }

    /// A dotted or scoped name, with any type arguments.
    fn name(&mut self) -> Result<&'a str, ReadError> {
        let rest = self.scanner.rest();
        let (mut length, mut angles) = (0, 0);
        while let Some(c) = rest[length..].chars().next() {
            length += match c {
                ':' if rest[length..].starts_with("::") => 2,
                '<' | '>' if length > 0 && (c == '<' || angles > 0) => {
                    angles += if c == '<' { 1 } else { -1 };
                    1
                }
                _ if c.is_alphanumeric() || "_.!$".contains(c) || (angles > 0 && c != '\n') => {
                    c.len_utf8()
                }
                _ => break,
            };
        }
        if length == 0 || angles > 0 {
            return Err(self.scanner.unexpected("a number or a matching bracket"));
        }
        self.scanner.position += length;
        Ok(&rest[..length])
    }
}

/// As `LatLng` does in map libraries.
fn names_latitude_first(name: &str) -> bool {
    let has = |word: &str| {
        name.as_bytes()
            .windows(word.len())
            .any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
    };
    ["latlng", "latlon", "CLLocationCoordinate"]
        .into_iter()
        .any(has)
}

/// As `Rect2`, `cv::Rect` and shapely's `box` do. Some give two corners, and some a corner and a
/// size.
fn names_a_box(name: &str) -> bool {
    name.to_ascii_lowercase()
        .split(['.', ':', '<'])
        .any(|part| {
            let part = part
                .trim_end_matches("make")
                .trim_end_matches(['2', 'i', 'f', 'd']);
            ["rect", "rectangle", "box", "bounds", "envelope", "aabb"]
                .iter()
                .any(|word| part.ends_with(word))
        })
}

fn starts_a_number(text: &str) -> bool {
    let unsigned = text.strip_prefix(['-', '+', '−']).unwrap_or(text);
    unsigned
        .strip_prefix('.')
        .unwrap_or(unsigned)
        .starts_with(|c: char| c.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use crate::formats::testing::{assert_refused, assert_triangles, deeply_nested};
    use crate::testing::{scene, wkt};

    #[test]
    fn bare_pairs_are_read() {
        assert_triangles(&[
            "(0, 0), (40, 0), (40, 10.5)",
            "0,0 40,0 40,10.5",
            "```python\n[\n0, 0,\n40, 0,\n40, 10.5\n]\n```\n",
        ]);
    }

    #[test]
    fn godot_text_is_read() {
        assert_triangles(&[
            "polygon = PackedVector2Array(0, 0, 40, 0, 40, 10.5)",
            "var p: PackedVector2Array = [Vector2(0, 0), Vector2(40, 0), Vector2(40, 10.5)] # roof",
            "color = Color(1, 0, 0, 1)\npolygon = PackedVector2Array(0, 0, 40, 0, 40, 10.5)",
            "PackedVector3Array(0, 0, 1, 40, 0, 1, 40, 10.5, 1)",
            "PackedVector3Array([Vector3(0, 0, 1), Vector3(40, 0, 1), Vector3(40, 10.5, 1)])",
        ]);
    }

    #[test]
    fn python_and_numpy_text_is_read() {
        assert_triangles(&[
            "array([[[ 0.,  0.]],\n\n [[40.,  0.]],\n\n [[40., 10.5]]], dtype=float32)",
            "[[ 0.   0. ]\n [40.   0. ]\n [40.  10.5]]",
            "np.array([(0, 0), (40, 0), (np.float64(40), 10.5)], np.float32).reshape((-1, 1, 2))",
            "Point(0, 0), Point(40, 0), Point(40, 10.5)",
            "Point(x=0, y=0)\nPoint(x=40, y=0)\nPoint(x=40, y=10.5)",
        ]);
    }

    #[test]
    fn json_and_yaml_with_keys_are_read() {
        assert_triangles(&[
            r#"[{"y": 0, "x": 0}, {"y": 0, "x": 40}, {"y": 10.5, "x": 40}]"#,
            r#"[{"x":0,"y":0,"type":"a"},{"x":40,"y":0,"type":"a"},{"x":40,"y":10.5,"type":"a"}]"#,
            "m_Paths:\n- - {x: 0, y: 0}\n  - {x: 40, y: 0}\n  - {x: 40, y: 10.5}\n",
        ]);
    }

    #[test]
    fn rust_and_its_debug_output_are_read() {
        assert_triangles(&[
            "const P: [(f64, f64); 3] = [(0., 0.), (4_0f64, 0.0), (40.0, 10.5)];",
            "let p: [Vec2; 3] = [Vec2::new(0., 0.), Vec2::new(40., 0.), Vec2::new(40., 10.5)];",
            "[\n    Point {\n        x: 0.0,\n        y: 0.0,\n    },\n    \
             Point { x: 40.0, y: 0.0 },\n    Point { x: 40.0, y: 10.5 },\n]",
            "[src/main.rs:4:5] points = [(0.0, 0.0), (40.0, 0.0), (40.0, 10.5)]",
        ]);
    }

    #[test]
    fn cpp_and_its_debuggers_output_are_read() {
        assert_triangles(&[
            "std::vector<cv::Point2f> p = {{0.f, 0.f}, {40.f, 0.f}, /* top */ {40.f, 10.5f}};",
            "$1 = std::vector of length 3, capacity 4 = \
             {{x = 0, y = 0}, {x = 40, y = 0}, {x = 40, y = 10.5}}",
            "(std::vector<P>) p = size=3 {\n  [0] = (x = 0, y = 0)\n  [1] = (x = 40, y = 0)\n  \
             [2] = (x = 40, y = 10.5)\n}",
        ]);
    }

    #[test]
    fn a_name_such_as_latlng_puts_y_first() {
        assert_triangles(&[
            "[L.latLng(0, 0), L.latLng([0, 40]), new google.maps.LatLng({lat: 10.5, lng: 40})]",
            "std::vector<LatLng> p = {{0, 0, 9}, {0, 40, 9}, {10.5, 40, 9}};",
        ]);
    }

    #[test]
    fn two_lists_are_two_shapes() {
        let text = "PackedVector2Array(0, 0, 4, 0, 4, 4)\nPackedVector2Array(1, 1, 2, 1, 2, 2)";
        assert_eq!(scene(text).shapes().len(), 2);
    }

    #[test]
    fn shapelys_constructor_says_what_the_points_are() {
        let line = scene("LineString([(0, 0), (4, 0), (4, 4)])");
        assert_eq!(wkt(&line), "LINESTRING(0 0,4 0,4 4)");
    }

    #[test]
    fn a_list_with_an_ellipsis_is_refused() {
        assert_refused(
            "[[0, 0], [4, 0],\n ...,\n [0, 4]]",
            "line 2: the list is cut short",
        );
    }

    #[test]
    fn a_variable_or_arithmetic_is_refused() {
        assert_refused("[(0, 0), (w, 0), (4, 4)]", "`w` is not a number");
        assert_refused("[(0, 0), (2*3, 0), (4, 4)]", "found `*");
    }

    #[test]
    fn numbers_that_are_not_in_pairs_are_refused() {
        assert_refused("[[0, 4, 4], [0, 0, 4]]", "could be the xs and the ys");
        assert_refused("x = [0,5,5,0]; y = [0,0,5,5]", "write x, y pairs");
        assert_refused("[0, 0, 4, 0, 4]", "odd count");
    }

    #[test]
    fn a_method_that_may_change_the_points_is_refused() {
        assert_refused(
            "np.array([0, 0, 1, 4, 0, 1]).reshape(-1, 3)",
            "`.reshape` may change",
        );
        assert_refused(
            "[Vector2(0, 0), Vector2(4, 0), Vector2(1, 4).rotated(2)]",
            "`.rotated` may change",
        );
        assert_refused("np.array([[0, 1], [4, 2]]).T", "`.T` may change");
    }

    #[test]
    fn a_box_is_refused() {
        assert_refused("CGRectMake(0, 0, 4, 4)", "is a box");
        assert_refused("Rect2(10, 10, 5, 5)", "`Rect2` is a box");
        assert_refused("BOX(0 0,5 5)", "`BOX` is a box");
    }

    #[test]
    fn deep_nesting_is_refused() {
        assert_refused(&deeply_nested("[", "]"), "limit of 64");
    }
}
