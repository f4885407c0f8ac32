//! Well-known binary, raw or as hex: either byte order, with ISO's or PostGIS's type flags.

use std::path::Path;

use crate::formats::error::{ReadError, WriteError};
use crate::formats::notices::{Loss, Notices};
use crate::formats::shared::fit::even_odd;
use crate::formats::shared::input::Context;
use crate::formats::shared::limits::{MAX_NESTING, TooDeep};
use crate::formats::shared::number;
use crate::formats::shared::simple;
use crate::geom::{Chain, Piece, Point, Role, point};
use crate::scene::{Kind, Scene, Settings, Shape};

const COLLECTION: u32 = 7;
const HAS_Z: u32 = 1 << 31;
const HAS_M: u32 = 1 << 30;
const HAS_SRID: u32 = 1 << 29;

pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    Reader::new(bytes, &mut Notices::default())
        .header()
        .is_ok_and(|header| (1..=17).contains(&header.code))
}

fn digits(word: &str) -> &str {
    let word = word
        .trim_matches(['"', '\'', ',', ';'])
        .trim_start_matches('\\');
    ["x", "0x", "0X"]
        .iter()
        .find_map(|prefix| word.strip_prefix(prefix))
        .unwrap_or(word)
}

pub(crate) fn is_hex(text: &str) -> bool {
    let word = digits(text.split_whitespace().next().unwrap_or_default());
    let head = word
        .get(..word.len().min(26))
        .and_then(|head| hex::decode(head).ok());
    head.is_some_and(|head| head.len() >= 9 && is_binary(&head)) && !word.contains([',', ';', '|'])
}

pub(crate) fn read(bytes: &[u8], _: &Context, notices: &mut Notices) -> Result<Scene, ReadError> {
    Ok(Scene::new(
        read_shapes(bytes, notices, |_| None)?,
        Settings::default(),
    ))
}

/// One geometry a line, or one wrapped over several.
pub(crate) fn read_hex(text: &str, _: &Context, notices: &mut Notices) -> Result<Scene, ReadError> {
    let (mut bytes, mut line_starts) = (Vec::new(), Vec::new());
    for (line, number) in text.lines().zip(1..) {
        line_starts.push(bytes.len());
        for word in line
            .split_whitespace()
            .filter(|_| !line.starts_with('#') && !line.starts_with("--"))
        {
            bytes.extend(hex_bytes(word).map_err(|cause| ReadError::at_line(number, cause))?);
        }
    }
    let line_of = |byte| Some(line_starts.partition_point(|&start| start <= byte));
    Ok(Scene::new(
        read_shapes(&bytes, notices, line_of)?,
        Settings::default(),
    ))
}

pub(crate) fn hex_bytes(word: &str) -> Result<Vec<u8>, String> {
    hex::decode(digits(word)).map_err(|error| format!("the WKB is not hex: {error}"))
}

/// `line_of` places the byte at which a faulty geometry begins.
pub(crate) fn read_shapes(
    bytes: &[u8],
    notices: &mut Notices,
    line_of: impl Fn(usize) -> Option<usize>,
) -> Result<Vec<Shape>, ReadError> {
    let (mut reader, mut shapes) = (Reader::new(bytes, notices), Vec::new());
    while let left @ 1.. = reader.rest.len() {
        reader.geometry(1, &mut shapes).map_err(|cause| ReadError {
            line: line_of(bytes.len() - left),
            cause: format!(
                "{cause} (byte {} of the geometry)",
                left - reader.rest.len()
            )
            .into(),
        })?;
    }
    Ok(shapes)
}

struct Header {
    code: u32,
    /// Numbers to a position.
    dimensions: usize,
}

struct Reader<'a> {
    rest: &'a [u8],
    big_endian: bool,
    notices: &'a mut Notices,
}

impl<'a> Reader<'a> {
    fn new(rest: &'a [u8], notices: &'a mut Notices) -> Reader<'a> {
        Reader {
            rest,
            big_endian: false,
            notices,
        }
    }

    /// The next bytes, least significant first.
    #[inline]
    fn take<const N: usize>(&mut self) -> Result<[u8; N], String> {
        let (&(mut bytes), rest) = self
            .rest
            .split_first_chunk::<N>()
            .ok_or("the data is cut short")?;
        self.rest = rest;
        if self.big_endian {
            bytes.reverse();
        }
        Ok(bytes)
    }

    /// Items that take at least `size` bytes each. A count is believed only as far as the data goes.
    fn list<T>(
        &mut self,
        size: usize,
        mut item: impl FnMut(&mut Self) -> Result<T, String>,
    ) -> Result<Vec<T>, String> {
        let count = u32::from_le_bytes(self.take()?) as usize;
        if count > self.rest.len() / size {
            return Err(format!(
                "the data is cut short: it claims {count} items, and {} bytes are left",
                self.rest.len()
            ));
        }
        (0..count).map(|_| item(self)).collect()
    }

    fn header(&mut self) -> Result<Header, String> {
        self.big_endian = match self.take()? {
            [order @ (0 | 1)] => order == 0,
            [other] => return Err(format!("{other} is no byte order")),
        };
        let flags = u32::from_le_bytes(self.take()?);
        let iso = flags & !(HAS_Z | HAS_M | HAS_SRID);
        if flags & HAS_SRID != 0 {
            self.take::<4>()?;
            self.notices.lose(Loss::Srid);
        }
        let (z, m) = (
            flags & HAS_Z != 0 || matches!(iso / 1000, 1 | 3),
            flags & HAS_M != 0 || matches!(iso / 1000, 2 | 3),
        );
        Ok(Header {
            code: if iso < 4000 { iso % 1000 } else { iso },
            dimensions: 2 + usize::from(z) + usize::from(m),
        })
    }

    fn geometry(&mut self, depth: usize, shapes: &mut Vec<Shape>) -> Result<(), String> {
        if depth > MAX_NESTING {
            return Err(TooDeep.to_string());
        }
        let header = self.header()?;
        if header.code == COLLECTION {
            return self
                .list(9, |reader| reader.geometry(depth + 1, shapes))
                .map(drop);
        }
        let Some(&(_, kind, multi)) = simple::TYPES.get((header.code as usize).wrapping_sub(1))
        else {
            return Err(format!(
                "geometry type {} is not supported; curves and surfaces must be made straight first",
                header.code
            ));
        };
        let member = |reader: &mut Self| match reader.header()? {
            inner if inner.code + 3 == header.code => reader.part(kind, inner.dimensions),
            inner => Err(format!(
                "a member of type {} is in a geometry of type {}",
                inner.code, header.code
            )),
        };
        let parts = if multi {
            self.list(9, member)?
        } else {
            vec![self.part(kind, header.dimensions)?]
        };
        match simple::shape(kind, multi, parts, self.notices) {
            Some(shape) => shapes.push(shape),
            None => self.notices.lose(Loss::EmptyGeometries),
        }
        Ok(())
    }

    fn part(&mut self, kind: Kind, dimensions: usize) -> Result<Piece, String> {
        if dimensions > 2 {
            self.notices.lose(Loss::ZAndM);
        }
        let checked = |[x, y]: [f64; 2]| Ok(point(number::checked(x)?, number::checked(y)?));
        let points = |reader: &mut Self| {
            reader.list(8 * dimensions, |reader| {
                checked(reader.position(dimensions)?)
            })
        };
        match kind {
            Kind::Point => match self.position(dimensions)? {
                // This is how an empty point is written.
                [x, y] if x.is_nan() && y.is_nan() => Ok(Vec::new()),
                position => Ok(vec![vec![checked(position)?]]),
            },
            Kind::Line => Ok(vec![points(self)?]),
            _ => self.list(4, points),
        }
    }

    #[inline]
    fn position(&mut self, dimensions: usize) -> Result<[f64; 2], String> {
        let position = [
            f64::from_le_bytes(self.take()?),
            f64::from_le_bytes(self.take()?),
        ];
        for _ in 2..dimensions {
            self.take::<8>()?;
        }
        Ok(position)
    }
}

fn push_header(bytes: &mut Vec<u8>, code: usize, count: Option<usize>) {
    bytes.push(1);
    bytes.extend(
        [Some(code), count]
            .into_iter()
            .flatten()
            .flat_map(|number| (number as u32).to_le_bytes()),
    );
}

fn push_chain(bytes: &mut Vec<u8>, chain: &Chain) {
    let points: &[Point] = if chain.role() == Role::Point {
        chain.vertices()
    } else {
        chain.points()
    };
    if chain.role() != Role::Point {
        bytes.extend((points.len() as u32).to_le_bytes());
    }
    bytes.extend(
        points
            .iter()
            .flat_map(|p| [p.x, p.y])
            .flat_map(f64::to_le_bytes),
    );
}

fn push_shape(bytes: &mut Vec<u8>, shape: &Shape, notices: &mut Notices) {
    let outline = even_odd(shape, notices);
    let parts = outline.parts().count();
    if shape.multi || parts != 1 {
        push_header(bytes, simple::type_of(shape.kind(), true) + 1, Some(parts));
    }
    for part in outline.parts() {
        push_header(
            bytes,
            simple::type_of(shape.kind(), false) + 1,
            shape.kind().is_area().then_some(part.len()),
        );
        part.iter().for_each(|chain| push_chain(bytes, chain));
    }
}

/// One geometry: the only shape, or else a collection.
fn write_binary(scene: &Scene, notices: &mut Notices) -> Vec<u8> {
    let mut bytes = Vec::new();
    if scene.shapes().len() != 1 {
        push_header(&mut bytes, COLLECTION as usize, Some(scene.shapes().len()));
    }
    scene
        .shapes()
        .iter()
        .for_each(|shape| push_shape(&mut bytes, shape, notices));
    bytes
}

/// One shape a line.
fn write_hex(scene: &Scene, notices: &mut Notices) -> String {
    if scene.shapes().is_empty() {
        return hex::encode_upper(write_binary(scene, notices)) + "\n";
    }
    let line = |shape: &std::sync::Arc<Shape>| {
        let mut bytes = Vec::new();
        push_shape(&mut bytes, shape, notices);
        hex::encode_upper(bytes) + "\n"
    };
    scene.shapes().iter().map(line).collect()
}

/// Binary for a file, and otherwise hex.
pub(crate) fn write(
    scene: &Scene,
    path: Option<&Path>,
    notices: &mut Notices,
) -> Result<Vec<u8>, WriteError> {
    Ok(match path {
        Some(_) => write_binary(scene, notices),
        None => write_hex(scene, notices).into_bytes(),
    })
}
