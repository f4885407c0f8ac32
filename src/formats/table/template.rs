//! A table's own header and rows, for writing a reduced scene as the same kind of table.

use super::csv_cell;
use super::layout::Columns;
use super::rows::Table;
use crate::formats::error::{ReadError, WriteError};
use crate::formats::notices::Notices;
use crate::formats::shared::framing;
use crate::formats::shared::options::WriteOptions;
use crate::formats::{wkb, wkt};
use crate::geom::Point;
use crate::scene::{Kind, Scene, ShapeId};

/// A table as it was typed, and the scene that it was read as.
pub struct TableTemplate {
    separator: u8,
    columns: Columns,
    header: Option<Vec<String>>,
    rows: Vec<Row>,
    whole: Scene,
}

struct Row {
    cells: Vec<String>,
    /// The shapes that it was read as, unless the rows are the vertices of one.
    shapes: Vec<ShapeId>,
    /// Its point, where the columns are coordinates.
    at: Option<Point>,
}

impl TableTemplate {
    /// Goes through the table that `whole` was read from.
    pub fn new(
        bytes: &[u8],
        columns: Option<&[String; 2]>,
        whole: &Scene,
    ) -> Result<TableTemplate, ReadError> {
        let decoded = framing::decode(bytes)?;
        let text = framing::unframed(&decoded);
        let notices = &mut Notices::default();
        let mut table = Table::new(&text, text.as_bytes(), columns, notices)?;

        let mut ids = whole.ids().iter().copied();
        let mut rows = Vec::new();
        while table.advance(notices)? {
            let shapes = table.shapes(notices)?;
            rows.push(Row {
                cells: table.cells().map(str::to_owned).collect(),
                shapes: ids.by_ref().take(shapes.len()).collect(),
                at: shapes.first().map(|shape| shape.geometry.bounds().min),
            });
        }

        Ok(TableTemplate {
            separator: table.layout().separator,
            columns: table.layout().columns,
            header: table.layout().header.clone(),
            rows,
            whole: whole.clone(),
        })
    }

    /// The header, and the rows of what is left in `part`.
    pub fn write(&self, part: &Scene) -> Result<Vec<u8>, WriteError> {
        let mut text = String::new();
        if let Some(header) = &self.header {
            self.push_row(&mut text, header);
        }

        match (self.columns, part.shapes()) {
            (Columns::Geometry(column), _) => self.push_geometries(&mut text, column, part)?,
            (_, [shape]) if shape.kind() != Kind::Point => {
                for chain in shape.geometry.outline().chains() {
                    self.push_vertices(&mut text, chain.vertices(), chain.is_ring());
                }
            }
            _ => {
                for row in &self.rows {
                    if row.shapes.iter().any(|&id| part.get(id).is_some()) {
                        self.push_row(&mut text, &row.cells);
                    }
                }
            }
        }
        Ok(text.into_bytes())
    }

    /// A ring is closed only if the table's was.
    fn push_vertices(&self, text: &mut String, vertices: &[Point], is_ring: bool) {
        let mut rows = self.rows.iter();
        let mut kept = Vec::new();
        for &vertex in vertices {
            kept.extend(rows.find(|row| row.at == Some(vertex)));
        }

        let is_closed = matches!(&self.rows[..], [first, .., last] if first.at == last.at);
        if is_ring && is_closed {
            kept.extend(kept.first().copied());
        }
        for row in kept {
            self.push_row(text, &row.cells);
        }
    }

    /// A cell whose geometry is whole stays as it was typed.
    fn push_geometries(
        &self,
        text: &mut String,
        column: usize,
        part: &Scene,
    ) -> Result<(), WriteError> {
        for row in &self.rows {
            let left: Vec<_> = row.shapes.iter().filter_map(|&id| part.get(id)).collect();
            if left.is_empty() {
                continue;
            }

            let mut cells = row.cells.clone();
            if row
                .shapes
                .iter()
                .any(|&id| part.get(id) != self.whole.get(id))
            {
                let shapes = Scene::default().with_shapes(left.into_iter().cloned());
                cells[column] = geometry_cell(&shapes, wkb::is_hex(cells[column].trim()))?;
            }
            self.push_row(text, &cells);
        }
        Ok(())
    }

    fn push_row(&self, text: &mut String, cells: &[String]) {
        let separator = char::from(self.separator);
        for (column, cell) in cells.iter().enumerate() {
            if column > 0 {
                text.push(separator);
            }
            csv_cell::push_between(text, cell, self.separator);
        }
        text.push('\n');
    }
}

fn geometry_cell(shapes: &Scene, is_hex: bool) -> Result<String, WriteError> {
    let write = if is_hex { wkb::write } else { wkt::write };
    let bytes = write(shapes, &WriteOptions::default(), &mut Notices::default())?;
    let text = String::from_utf8_lossy(&bytes);

    let lines: Vec<&str> = text.lines().collect();
    if lines.len() > 1 && !is_hex {
        return Ok(format!("GEOMETRYCOLLECTION({})", lines.join(",")));
    }
    Ok(lines.join(" "))
}
