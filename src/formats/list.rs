//! Reading coordinate lists as code and debuggers print them: Godot, NumPy, Python, JSON, Rust, C++.
//!
//! Only the brackets, the numbers and the keys `x` and `y` carry meaning. Type names and
//! declarations are passed over, but a variable or arithmetic where a number belongs is refused.

use super::scanner::{CUT_SHORT, Scanner};
use super::{Notices, ReadError, columns, number, simple};
use crate::geom::{Point, point};
use crate::scene::{Kind, Scene, Settings, YAxis};

/// Keys whose values describe the list and are no part of it.
const DESCRIPTIONS: [&str; 7] = ["dtype", "shape", "size", "len", "length", "capacity", "device"];
const KEYWORDS: [&str; 14] =
    ["new", "as", "const", "mut", "std", "int", "float", "double", "f32", "f64", "i32", "u32", "i64", "vec"];

enum Node {
    Number(f64),
    Point(Point),
    Group(Vec<Node>),
}

/// Whether the text has a bracket with a number right inside, or is one line of many numbers.
pub(super) fn begins(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(4096)];
    let opens_on_number = head.split(['(', '[', '{']).skip(1).any(|inside| {
        let inside = inside.trim_start().trim_start_matches(['"', '\'', '.']).trim_start_matches(['x', 'y', 'X', 'Y']);
        inside.trim_start_matches(['"', '\'', ':', '=', ' ', '-', '+', '.']).starts_with(|c: char| c.is_ascii_digit())
    });
    let is_flat = head.trim().chars().all(|c| c.is_ascii_digit() || " ,;.-+eE".contains(c));
    opens_on_number
        || head.contains("Vector2")
        || (is_flat && head.split([' ', ',', ';']).filter(|word| !word.trim().is_empty()).count() > 4)
}

pub(super) fn read(text: &str, wanted: Option<Kind>, notices: &mut Notices) -> Result<Scene, ReadError> {
    let mut parser = Parser { scanner: Scanner::new(text), notices };
    let tree = parser.group(None, 0)?;
    let (mut lists, is_godot) = (Vec::new(), text.contains("Vector2"));
    gather(tree, is_godot, &mut lists, notices)
        .map_err(|cause| ReadError { line: (!text.trim().contains('\n')).then_some(1), cause })?;
    if lists.len() > 1 && wanted != Some(Kind::Point) {
        notices.note(format!("a list of {} lists was read as that many shapes, not as one with holes", lists.len()));
    }
    let y_axis = if is_godot { YAxis::Down } else { YAxis::Up };
    let shapes = lists.into_iter().map(|points| simple::bare_shape(points, wanted));
    Ok(Scene::new(shapes, Settings { y_axis, ..Settings::default() }))
}

fn numbers(nodes: &[Node]) -> Option<Vec<f64>> {
    nodes.iter().map(|node| if let Node::Number(value) = node { Some(*value) } else { None }).collect()
}

/// `is_paired` says that rows of numbers are known to be x, y pairs, as Godot's are.
fn gather(node: Node, is_paired: bool, lists: &mut Vec<Vec<Point>>, notices: &mut Notices) -> Result<(), String> {
    let nodes = match node {
        Node::Group(nodes) => nodes,
        single => vec![single],
    };
    let row = |node: &Node| if let Node::Group(nodes) = node { numbers(nodes) } else { None };
    let rows: Option<Vec<Vec<f64>>> = nodes.iter().map(row).collect();
    let width = rows
        .as_ref()
        .and_then(|rows| rows.first().map(Vec::len).filter(|&width| rows.iter().all(|row| row.len() == width)));
    let points: Option<Vec<Point>> =
        nodes.iter().map(|node| if let Node::Point(p) = node { Some(*p) } else { None }).collect();
    match (points, numbers(&nodes), width.filter(|_| !is_paired)) {
        _ if nodes.is_empty() => {}
        (Some(points), ..) => lists.push(points),
        (_, Some(flat), _) if flat.len() % 2 == 1 => {
            return Err(format!("{} numbers, an odd count, do not make x, y pairs", flat.len()));
        }
        (_, Some(flat), _) => lists.push(flat.chunks(2).map(|pair| point(pair[0], pair[1])).collect()),
        (.., Some(width @ 3..)) if nodes.len() == 2 => {
            return Err(format!(
                "two rows of {width} numbers could be the xs and the ys, or two lists; write x, y pairs"
            ));
        }
        (.., Some(3)) => {
            notices.lose_z();
            lists.push(rows.iter().flatten().map(|row| point(row[0], row[1])).collect());
        }
        (.., Some(4)) => {
            return Err("rows of 4 numbers could be boxes, segments or points; write x, y pairs".to_owned());
        }
        _ if nodes.iter().any(|node| matches!(node, Node::Number(_))) => {
            return Err("single numbers stand among the pairs; a coordinate may be missing".to_owned());
        }
        _ if nodes.iter().any(|node| matches!(node, Node::Point(_)))
            && nodes.iter().any(|node| row(node).is_some()) =>
        {
            return Err("some points have two numbers and some have more".to_owned());
        }
        _ => return nodes.into_iter().try_for_each(|node| gather(node, is_paired, lists, notices)),
    }
    Ok(())
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    notices: &'a mut Notices,
}

impl<'a> Parser<'a> {
    /// Everything up to the closing bracket, or to the end of the text.
    fn group(&mut self, close: Option<u8>, depth: usize) -> Result<Node, ReadError> {
        self.scanner.check_depth(depth)?;
        let (mut nodes, mut keyed, mut key) = (Vec::new(), [None; 2], None::<&str>);
        // At the top, where the nodes of the present statement begin.
        let mut statement = 0;
        loop {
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
                _ if rest.starts_with("...") || rest.starts_with('…') => return Err(self.scanner.error(CUT_SHORT)),
                _ if self.skip_comment() => continue,
                Some(open @ (b'(' | b'[' | b'{')) => {
                    self.scanner.position += 1;
                    self.group(Some(if open == b'(' { b')' } else { open + 2 }), depth + 1)?
                }
                Some(b',' | b';' | b'&' | b'=' | b':' | b'\\') => {
                    self.scanner.position += 1;
                    match next {
                        // What came before is a declaration, or an index that a debugger printed.
                        Some(b'=') if key.is_none() => {
                            nodes.truncate(if depth == 0 { statement } else { nodes.len().saturating_sub(1) })
                        }
                        Some(b'=') if depth == 0 && key.is_some_and(|key| !DESCRIPTIONS.contains(&key)) => {
                            nodes.truncate(statement)
                        }
                        Some(b',' | b';') => key = None,
                        _ => {}
                    }
                    statement = if next == Some(b';') { nodes.len() } else { statement.min(nodes.len()) };
                    continue;
                }
                _ if starts_a_number(rest) => Node::Number(self.number()?),
                _ => {
                    key = self.word(key, depth)?;
                    continue;
                }
            };
            match (key.take().filter(|key| depth > 0 || DESCRIPTIONS.contains(key)), node) {
                (Some(key), _) if DESCRIPTIONS.contains(&key) => {}
                (Some(key), Node::Number(value)) => match columns::axis_named(key) {
                    Some(axis) if keyed[axis].replace(value).is_none() => {}
                    Some(_) => return Err(self.scanner.error(format!("`{key}` comes twice in one point"))),
                    None if key.eq_ignore_ascii_case("z") => self.notices.lose_z(),
                    None => self.notices.lose("values under keys other than x and y were dropped"),
                },
                (Some(key), Node::Group(_) | Node::Point(_)) if columns::axis_named(key).is_some() => {
                    return Err(self.scanner.error(format!("`{key}` holds a list, not one number; write x, y pairs")));
                }
                (_, Node::Group(empty)) if empty.is_empty() => {}
                (_, node) => nodes.push(node),
            }
        }
        match (keyed, &nodes[..]) {
            ([Some(x), Some(y)], []) | ([None, None], &[Node::Number(x), Node::Number(y)]) => {
                Ok(Node::Point(point(x, y)))
            }
            ([None, None], [_]) => Ok(nodes.remove(0)),
            ([None, None], _) => Ok(Node::Group(nodes)),
            _ => Err(self.scanner.error("a point needs both an x and a y, and nothing else")),
        }
    }

    fn skip_comment(&mut self) -> bool {
        let rest = self.scanner.rest();
        if rest.starts_with("/*") {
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
            let word = self.scanner.text[start..self.scanner.position].replace('_', "").to_ascii_lowercase();
            let suffixes = ["f32", "f64", "i32", "i64", "u32", "f", "d", "l", "u"];
            let digits = suffixes.iter().find_map(|suffix| word.strip_suffix(suffix)).unwrap_or(&word);
            value = number::parse(digits).map_err(|cause| self.scanner.error(cause))?;
        }
        number::checked(value).map_err(|cause| self.scanner.error(cause))
    }

    /// Passes over a name or a string. Returns the key that then holds.
    fn word(&mut self, key: Option<&'a str>, depth: usize) -> Result<Option<&'a str>, ReadError> {
        let follows_a_bracket = self.scanner.text[..self.scanner.position].ends_with([')', ']']);
        let rest = self.scanner.rest();
        let quoted = rest.strip_prefix(['"', '\'']).and_then(|inside| Some(&inside[..inside.find(&rest[..1])?]));
        let word = match quoted {
            Some(inside) => {
                self.scanner.position += inside.len() + 2;
                inside
            }
            None => self.name()?,
        };
        let is_keyword = || {
            KEYWORDS.contains(&word) || ["float", "int"].iter().any(|kind| word.contains('.') && word.contains(kind))
        };
        match self.scanner.peek() {
            Some(b'=' | b':') => Ok(Some(word.trim_start_matches('.'))),
            Some(b'(') if follows_a_bracket && word.starts_with('.') => Ok(Some("shape")),
            Some(b'(' | b'[' | b'{') if quoted.is_none() => Ok(key),
            _ if key.is_some_and(|key| DESCRIPTIONS.contains(&key)) => Ok(None),
            _ if ["nan", "inf", "infinity"]
                .contains(&word.rsplit('.').next().unwrap_or(word).to_ascii_lowercase().as_str()) =>
            {
                Err(self.scanner.error(format!("{word} is not a finite number")))
            }
            _ if key.is_some_and(|key| columns::axis_named(key).is_none()) && depth > 0 && !is_keyword() => {
                self.notices.lose("values under keys other than x and y were dropped");
                Ok(None)
            }
            _ if (depth == 0 && quoted.is_none()) || is_keyword() || self.is_in_a_declaration() => Ok(key),
            _ => Err(self.scanner.error(format!("`{word}` is not a number"))),
        }
    }

    /// Whether the first `=` of this line is still to come, as in `let a: [Vec2; 3] = …`.
    fn is_in_a_declaration(&self) -> bool {
        let (before, after) = self.scanner.text.as_bytes().split_at(self.scanner.position);
        let on_this_line = |byte: &&u8| **byte != b'\n';
        let is_first = before.iter().rev().take(200).take_while(on_this_line).all(|&byte| byte != b'=');
        is_first && after.iter().take(200).take_while(on_this_line).any(|&byte| byte == b'=')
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
                _ if c.is_alphanumeric() || "_.!$".contains(c) || (angles > 0 && c != '\n') => c.len_utf8(),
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

fn starts_a_number(text: &str) -> bool {
    let unsigned = text.strip_prefix(['-', '+', '−']).unwrap_or(text);
    unsigned.strip_prefix('.').unwrap_or(unsigned).starts_with(|c: char| c.is_ascii_digit())
}
