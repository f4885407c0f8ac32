//! Well-known text (OGC 06-103r4), with PostGIS's `SRID=` prefix.

use std::path::Path;

use crate::formats::error::{ReadError, WriteError};
use crate::formats::notices::{Loss, Notices};
use crate::formats::shared::fit::even_odd;
use crate::formats::shared::framing::past_comments;
use crate::formats::shared::input::{Context, Sample};
use crate::formats::shared::number::{push_each, push_points};
use crate::formats::shared::scanner::Scanner;
use crate::formats::shared::simple;
use crate::geom::{Chain, Piece, Point, Role, point};
use crate::scene::{Kind, Scene, Settings, Shape};

const UNSUPPORTED: [&str; 7] = [
    "CIRCULARSTRING",
    "COMPOUNDCURVE",
    "CURVEPOLYGON",
    "MULTICURVE",
    "MULTISURFACE",
    "POLYHEDRALSURFACE",
    "TIN",
];
/// shapely prints a geometry in angle brackets.
const QUOTES: [char; 9] = ['<', '>', '"', '\'', '`', '“', '”', '‘', '’'];

/// And QGIS puts this in them.
const QGIS: &str = "QgsGeometry:";

#[derive(Clone, Copy)]
enum Tag {
    Simple(Kind, bool),
    Collection,
    Unsupported,
}

/// A type name, which may have Z, M or ZM joined to it.
fn tag(word: &str) -> Option<Tag> {
    let word = word.to_ascii_uppercase();
    match word.trim_end_matches('M').trim_end_matches('Z') {
        "LINEARRING" => Some(Tag::Simple(Kind::Line, false)),
        "TRIANGLE" => Some(Tag::Simple(Kind::Polygon, false)),
        name if name.eq_ignore_ascii_case(simple::COLLECTION) => Some(Tag::Collection),
        name if UNSUPPORTED.contains(&name) => Some(Tag::Unsupported),
        name => simple::type_named(name).map(|(kind, multi)| Tag::Simple(kind, multi)),
    }
}

/// Whether the text begins with a geometry, and not with code such as `Point(1, 2)`.
pub(crate) fn begins(text: &str) -> bool {
    let text = text.trim_start();
    let text = text
        .strip_prefix("[<")
        .unwrap_or(text)
        .trim_start_matches(QUOTES);
    let mut scanner = Scanner::new(text.strip_prefix(QGIS).unwrap_or(text));
    let word = scanner.take_while(|c| c.is_ascii_alphabetic());
    let modifier = scanner.take_while(|c| c.is_ascii_alphabetic());
    if word.eq_ignore_ascii_case("SRID") {
        return scanner.take(b'=');
    }
    let opens = scanner.take(b'(');
    let is_code = {
        scanner.take_while(|c| "([ ".contains(c));
        let is_keyed = scanner.rest().starts_with(['x', 'X']);
        (is_keyed || (scanner.number().is_ok() && scanner.take(b',')))
            && word.chars().any(char::is_lowercase)
    };
    tag(word).is_some()
        && (opens
            || scanner.peek().is_none()
            || modifier.eq_ignore_ascii_case("EMPTY")
            || modifier.len() <= 2 && !modifier.is_empty())
        && !is_code
}

/// Whether the first line is a mere heading, and a geometry follows.
pub(crate) fn follows_a_title(text: &str) -> bool {
    title_length(text).is_some()
}

fn title_length(text: &str) -> Option<usize> {
    let mut length = 0;
    for line in text.split_inclusive('\n').take(8) {
        if begins(line) || (length == 0 && begins(text)) {
            return Some(length);
        } else if line.contains(['(', '[', '{'])
            && line.contains(|c: char| c.is_ascii_digit())
            && line.contains(',')
        {
            return None;
        }
        length += line.len();
    }
    None
}

/// The strings in source code that hold WKT, each as where it begins and ends.
pub(crate) fn in_code(text: &str) -> impl Iterator<Item = (usize, usize)> {
    let mut position = 0;
    std::iter::from_fn(move || {
        loop {
            let open = position + text[position..].find(['"', '\''])?;
            let close = open + 1 + text[open + 1..].find(&text[open..=open])?;
            position = close + 1;
            if text[open + 1..close].contains('(') && begins(&text[open + 1..close]) {
                return Some((open + 1, close));
            }
        }
    })
}

/// Whether a geometry follows a title, or stands in a string.
pub(crate) fn is_embedded(sample: &Sample) -> bool {
    follows_a_title(sample.start) || is_in_strings(sample.text)
}

/// Whether a string in the first megabyte of the text holds a geometry.
pub(crate) fn is_in_strings(text: &str) -> bool {
    in_code(&text[..text.floor_char_boundary(1 << 20)])
        .next()
        .is_some()
}

pub(crate) fn read(text: &str, _: &Context, notices: &mut Notices) -> Result<Scene, ReadError> {
    let mut scanner = Scanner::new(text);
    scanner.position = text.len() - past_comments(text).len();
    if !follows_a_title(scanner.rest()) && in_code(text).next().is_some() {
        notices.lose(Loss::CodeAroundWkt);
        let strings = in_code(text).map(|(position, end)| {
            read_shapes(
                Scanner {
                    text: &text[..end],
                    position,
                },
                notices,
            )
        });
        return Ok(Scene::new(
            strings.collect::<Result<Vec<_>, _>>()?.concat(),
            Settings::default(),
        ));
    }
    if let Some(length @ 1..) = title_length(scanner.rest()) {
        scanner.position += length;
        notices.lose(Loss::LinesAboveWkt);
    }
    Ok(Scene::new(
        read_shapes(scanner, notices)?,
        Settings::default(),
    ))
}

pub(crate) fn read_shapes(
    mut scanner: Scanner,
    notices: &mut Notices,
) -> Result<Vec<Shape>, ReadError> {
    let mut reader = Reader {
        shapes: Vec::new(),
        notices,
    };
    loop {
        scanner.take_while(|c| QUOTES.contains(&c) || c.is_whitespace() || ",;[]".contains(c));
        match scanner.peek() {
            None => return Ok(reader.shapes),
            _ if ["#", "--", "//"]
                .iter()
                .any(|mark| scanner.rest().starts_with(mark)) =>
            {
                scanner.skip_line();
                reader.notices.lose_silently(Loss::Comments);
            }
            _ if scanner.rest().starts_with(QGIS) => scanner.position += QGIS.len(),
            _ => reader.geometry(&mut scanner, 1)?,
        }
    }
}

struct Reader<'a> {
    shapes: Vec<Shape>,
    notices: &'a mut Notices,
}

impl Reader<'_> {
    fn geometry(&mut self, scanner: &mut Scanner, depth: usize) -> Result<(), ReadError> {
        scanner.check_depth(depth)?;
        if take_word(scanner, "SRID") {
            scanner.expect(b'=')?;
            scanner.number()?;
            scanner.expect(b';')?;
            self.notices.lose(Loss::Srid);
        }
        let word = scanner.take_while(|c| c.is_ascii_alphabetic());
        let Some(tag) = tag(word) else {
            scanner.position -= word.len();
            return Err(scanner.unexpected("a geometry such as POLYGON, LINESTRING or POINT"));
        };
        let _ = ["ZM", "Z", "M"]
            .iter()
            .any(|modifier| take_word(scanner, modifier));
        match tag {
            Tag::Unsupported => Err(scanner.error(format!(
                "{word} is not supported; turn it into straight lines or polygons first"
            ))),
            Tag::Collection => list(scanner, |scanner| self.geometry(scanner, depth + 1)).map(drop),
            Tag::Simple(kind, multi) => {
                let parts = if multi {
                    list(scanner, |scanner| self.part(scanner, kind))?
                } else {
                    vec![self.part(scanner, kind)?]
                };
                match simple::shape(kind, multi, parts, self.notices) {
                    Some(shape) => self.shapes.push(shape),
                    None => self.notices.lose(Loss::EmptyGeometries),
                }
                Ok(())
            }
        }
    }

    fn part(&mut self, scanner: &mut Scanner, kind: Kind) -> Result<Piece, ReadError> {
        match kind {
            Kind::Polygon => list(scanner, |scanner| self.points(scanner)),
            // The members of a MULTIPOINT often come without their brackets.
            Kind::Point if !matches!(scanner.peek(), Some(b'(' | b'E' | b'e')) => {
                Ok(vec![vec![self.point(scanner)?]])
            }
            _ => match self.points(scanner)? {
                points if kind == Kind::Point && points.len() > 1 => {
                    Err(scanner.error("a POINT has more than one position"))
                }
                points => Ok(vec![points]),
            },
        }
    }

    fn points(&mut self, scanner: &mut Scanner) -> Result<Vec<Point>, ReadError> {
        list(scanner, |scanner| self.point(scanner))
    }

    #[inline(always)]
    fn point(&mut self, scanner: &mut Scanner) -> Result<Point, ReadError> {
        let x = scanner.coordinate()?;
        expect_gap(scanner)?;
        let y = scanner.coordinate()?;
        for _ in 0..2 {
            let end = scanner.position;
            if matches!(scanner.peek(), Some(b',' | b')') | None) {
                break;
            }
            scanner.position = end;
            expect_gap(scanner)?;
            scanner.number()?;
            self.notices.lose(Loss::ZAndM);
        }
        Ok(point(x, y))
    }
}

/// Without this, a typo such as `1.5.2` would read as two numbers.
#[inline(always)]
fn expect_gap(scanner: &mut Scanner) -> Result<(), ReadError> {
    let before = scanner.position;
    scanner.peek();
    if scanner.position > before {
        Ok(())
    } else {
        Err(scanner.unexpected("a space and the next number"))
    }
}

fn take_word(scanner: &mut Scanner, word: &str) -> bool {
    let start = scanner.position;
    let found = scanner
        .take_while(|c| c.is_ascii_alphabetic())
        .eq_ignore_ascii_case(word);
    if !found {
        scanner.position = start;
    }
    found
}

/// Items in brackets, or `EMPTY`.
#[inline(always)]
fn list<T>(
    scanner: &mut Scanner,
    mut item: impl FnMut(&mut Scanner) -> Result<T, ReadError>,
) -> Result<Vec<T>, ReadError> {
    let mut items = Vec::new();
    if scanner.peek() == Some(b'(') || !take_word(scanner, "EMPTY") {
        scanner.expect(b'(')?;
        scanner.until(b')', |scanner| item(scanner).map(|item| items.push(item)))?;
    }
    Ok(items)
}

/// One shape a line. An empty file could not be read back, so one gets the empty collection.
pub(crate) fn write(
    scene: &Scene,
    path: Option<&Path>,
    notices: &mut Notices,
) -> Result<Vec<u8>, WriteError> {
    let mut text = String::new();
    let bracketed = |text: &mut String, wanted: bool, inner: &mut dyn FnMut(&mut String)| {
        text.push_str(if wanted { "(" } else { "" });
        inner(text);
        text.push_str(if wanted { ")" } else { "" });
    };
    let chain = |text: &mut String, chain: &Chain| {
        let points = if chain.role() == Role::Point {
            chain.vertices()
        } else {
            chain.points()
        };
        bracketed(text, true, &mut |text| {
            push_points(text, points, ["", " ", ""], ",")
        });
    };
    for shape in scene.shapes() {
        let outline = even_odd(shape, notices);
        if outline.is_empty() {
            continue;
        }
        let multi = shape.multi || outline.parts().nth(1).is_some();
        text.push_str(
            &simple::TYPES[simple::type_of(shape.kind(), multi)]
                .0
                .to_ascii_uppercase(),
        );
        bracketed(&mut text, multi, &mut |text| {
            push_each(text, outline.parts(), ",", |text, part| {
                bracketed(text, shape.kind().is_area(), &mut |text| {
                    push_each(text, part, ",", chain)
                });
            });
        });
        text.push('\n');
    }
    if text.is_empty() && path.is_some() {
        text.push_str("GEOMETRYCOLLECTION EMPTY\n");
    }
    Ok(text.into_bytes())
}
