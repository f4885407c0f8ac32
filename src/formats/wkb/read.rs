//! Reading the bytes of WKB.

use super::error::{WkbError, WkbFault};
use crate::formats::error::ReadError;
use crate::formats::notices::{Loss, Notices};
use crate::formats::shared::input::Context;
use crate::formats::shared::limits::{MAX_NESTING, TooDeep, checkpoint_at};
use crate::formats::shared::number;
use crate::formats::shared::simple::{COLLECTION_CODE, GeometryType};
use crate::geom::cancel::checkpoint;
use crate::geom::{Piece, Point, point};
use crate::scene::{Kind, Scene, Settings, Shape};

// PostGIS's flags in a type code.
const HAS_Z: u32 = 1 << 31;
const HAS_M: u32 = 1 << 30;
const HAS_SRID: u32 = 1 << 29;

/// The highest type code that the standard has.
const LAST_CODE: u32 = 17;

// The fewest bytes that each thing takes.
const COUNT_SIZE: usize = 4;
const NUMBER_SIZE: usize = 8;
const GEOMETRY_SIZE: usize = 9;

/// Whether the bytes begin with a geometry's header.
pub fn is_binary(bytes: &[u8]) -> bool {
    let header = Reader::new(bytes, &mut Notices::default()).header();
    header.is_ok_and(|header| (1..=LAST_CODE).contains(&header.code))
}

/// Reads geometries that follow each other.
pub fn read(bytes: &[u8], _: &Context, notices: &mut Notices) -> Result<Scene, ReadError> {
    let shapes = read_shapes(bytes, notices, |_| None)?;
    Ok(Scene::new(shapes, Settings::default()))
}

/// The same as shapes. `line_of` places the byte at which a faulty geometry begins.
pub fn read_shapes(
    bytes: &[u8],
    notices: &mut Notices,
    line_of: impl Fn(usize) -> Option<usize>,
) -> Result<Vec<Shape>, ReadError> {
    let mut reader = Reader::new(bytes, notices);
    let mut shapes = Vec::new();
    while !reader.rest.is_empty() {
        let start = bytes.len() - reader.rest.len();
        if let Err(fault) = reader.geometry(1, &mut shapes) {
            let offset = bytes.len() - reader.rest.len() - start;
            return Err(ReadError {
                line: line_of(start),
                cause: WkbError::Geometry { fault, offset }.into(),
            });
        }
    }
    Ok(shapes)
}

struct Header {
    /// The type code, without its flags.
    code: u32,
    /// How many numbers a position has.
    dimensions: usize,
}

struct Reader<'a> {
    rest: &'a [u8],
    is_big_endian: bool,
    notices: &'a mut Notices,
}

impl<'a> Reader<'a> {
    fn new(rest: &'a [u8], notices: &'a mut Notices) -> Reader<'a> {
        Reader {
            rest,
            is_big_endian: false,
            notices,
        }
    }

    /// The next bytes, least significant first.
    #[inline]
    fn take<const N: usize>(&mut self) -> Result<[u8; N], WkbFault> {
        let Some((&(mut bytes), rest)) = self.rest.split_first_chunk::<N>() else {
            return Err(WkbFault::CutShort);
        };
        self.rest = rest;
        if self.is_big_endian {
            bytes.reverse();
        }
        Ok(bytes)
    }

    /// A count, and that many items of at least `size` bytes each. The count is believed only as
    /// far as the data goes.
    fn list<T>(
        &mut self,
        size: usize,
        mut read_item: impl FnMut(&mut Self) -> Result<T, WkbFault>,
    ) -> Result<Vec<T>, WkbFault> {
        let count = u32::from_le_bytes(self.take()?) as usize;
        let bytes_left = self.rest.len();
        if count > bytes_left / size {
            return Err(WkbFault::TooManyItems { count, bytes_left });
        }

        let mut items = Vec::new();
        for index in 0..count {
            checkpoint_at(index);
            items.push(read_item(self)?);
        }
        Ok(items)
    }

    fn header(&mut self) -> Result<Header, WkbFault> {
        self.is_big_endian = match self.take()? {
            [0] => true,
            [1] => false,
            [other] => return Err(WkbFault::ByteOrder(other)),
        };
        let flags = u32::from_le_bytes(self.take()?);
        if flags & HAS_SRID != 0 {
            self.take::<4>()?;
            self.notices.lose(Loss::Srid);
        }

        // ISO adds 1000 to the code for Z, 2000 for M, and 3000 for both.
        let iso = flags & !(HAS_Z | HAS_M | HAS_SRID);
        let has_z = flags & HAS_Z != 0 || matches!(iso / 1000, 1 | 3);
        let has_m = flags & HAS_M != 0 || matches!(iso / 1000, 2 | 3);
        Ok(Header {
            code: if iso < 4000 { iso % 1000 } else { iso },
            dimensions: 2 + usize::from(has_z) + usize::from(has_m),
        })
    }

    fn geometry(&mut self, depth: usize, shapes: &mut Vec<Shape>) -> Result<(), WkbFault> {
        checkpoint();
        if depth > MAX_NESTING {
            return Err(TooDeep.into());
        }

        let header = self.header()?;
        if header.code == COLLECTION_CODE {
            self.list(GEOMETRY_SIZE, |reader| reader.geometry(depth + 1, shapes))?;
            return Ok(());
        }
        let Some(geometry_type) = GeometryType::of_code(header.code) else {
            return Err(WkbFault::UnsupportedType(header.code));
        };

        let parts = if geometry_type.is_multi {
            self.list(GEOMETRY_SIZE, |reader| reader.member(geometry_type))?
        } else {
            vec![self.part(geometry_type.kind, header.dimensions)?]
        };
        match geometry_type.shape(parts, self.notices) {
            Some(shape) => shapes.push(shape),
            None => self.notices.lose(Loss::EmptyGeometries),
        }
        Ok(())
    }

    /// One part of a multi-geometry, with its own header.
    fn member(&mut self, parent: GeometryType) -> Result<Piece, WkbFault> {
        let header = self.header()?;
        if header.code != GeometryType::of_kind(parent.kind, false).code {
            return Err(WkbFault::WrongMember {
                member: header.code,
                parent: parent.code,
            });
        }
        self.part(parent.kind, header.dimensions)
    }

    fn part(&mut self, kind: Kind, dimensions: usize) -> Result<Piece, WkbFault> {
        if dimensions > 2 {
            self.notices.lose(Loss::ZAndM);
        }

        match kind {
            Kind::Point => match self.position(dimensions)? {
                // This is how an empty point is written.
                [x, y] if x.is_nan() && y.is_nan() => Ok(Vec::new()),
                position => Ok(vec![vec![checked(position)?]]),
            },
            Kind::Line => Ok(vec![self.points(dimensions)?]),
            Kind::Polygon | Kind::Circle => {
                self.list(COUNT_SIZE, |reader| reader.points(dimensions))
            }
        }
    }

    fn points(&mut self, dimensions: usize) -> Result<Vec<Point>, WkbFault> {
        self.list(NUMBER_SIZE * dimensions, |reader| {
            checked(reader.position(dimensions)?)
        })
    }

    #[inline]
    fn position(&mut self, dimensions: usize) -> Result<[f64; 2], WkbFault> {
        let x = f64::from_le_bytes(self.take()?);
        let y = f64::from_le_bytes(self.take()?);
        for _ in 2..dimensions {
            self.take::<NUMBER_SIZE>()?;
        }
        Ok([x, y])
    }
}

#[inline]
fn checked([x, y]: [f64; 2]) -> Result<Point, WkbFault> {
    Ok(point(number::checked(x)?, number::checked(y)?))
}
