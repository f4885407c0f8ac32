//! Reading a whole table as a scene.

use super::rows::Table;
use crate::formats::error::ReadError;
use crate::formats::notices::{Loss, Notices};
use crate::formats::shared::input::Context;
use crate::formats::shared::json::name_of;
use crate::formats::shared::simple::bare_shape;
use crate::geom::Point;
use crate::scene::{Kind, Properties, Scene, Settings, Shape};

/// Reads a shape for each row. Where a polygon or a line is wanted, rows of coordinates are the
/// vertices of one.
pub fn read(text: &str, context: &Context, notices: &mut Notices) -> Result<Scene, ReadError> {
    let table = Table::new(text, text.as_bytes(), context.columns, notices)?;
    let wants_one_shape = matches!(context.wanted, Some(Kind::Polygon | Kind::Line));

    let mut shapes = Vec::new();
    if wants_one_shape && table.has_coordinates() {
        let vertices = read_vertices(table, notices)?;
        if !vertices.is_empty() {
            shapes.push(bare_shape(vertices, context.wanted));
        }
    } else {
        shapes = read_shapes(table, notices)?;
    }
    Ok(Scene::new(shapes, Settings::default()))
}

fn read_vertices(mut table: Table<&[u8]>, notices: &mut Notices) -> Result<Vec<Point>, ReadError> {
    let mut vertices = Vec::new();
    while table.advance(notices)? {
        vertices.push(table.point(notices)?);
        if !table.properties().is_empty() {
            notices.lose(Loss::OtherColumns);
        }
    }
    Ok(vertices)
}

fn read_shapes(mut table: Table<&[u8]>, notices: &mut Notices) -> Result<Vec<Shape>, ReadError> {
    let mut shapes = Vec::new();
    while table.advance(notices)? {
        let properties = Properties::from(table.properties());
        let id = properties
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case("id"));
        let name = name_of(&properties, id.map(|(_, value)| value));

        let found = table.shapes(notices)?;
        if found.is_empty() {
            notices.lose(Loss::EmptyGeometries);
        }
        for shape in found {
            shapes.push(Shape {
                name: name.clone(),
                properties: properties.clone(),
                ..shape
            });
        }
    }
    Ok(shapes)
}

#[cfg(test)]
mod tests {
    use crate::formats::{ReadOptions, read};
    use crate::scene::Kind;
    use crate::testing::{scene, wkt};

    #[test]
    fn rows_are_vertices_where_a_polygon_is_wanted() {
        let options = ReadOptions {
            wanted: Some(Kind::Polygon),
            ..ReadOptions::default()
        };
        let loaded = read(b"0,0\n4,0\n4,4", &options).unwrap();
        assert_eq!(wkt(&loaded.scene), "POLYGON((0 0,4 0,4 4,0 0))");
    }

    #[test]
    fn a_row_with_no_name_is_called_by_its_id() {
        assert_eq!(scene("ID,x,y\nwell,1,2").shapes()[0].name, "well");
    }
}
