//! Writing WKT, one shape a line.

use crate::formats::error::WriteError;
use crate::formats::notices::Notices;
use crate::formats::shared::fit::even_odd;
use crate::formats::shared::number::{push_each, push_points};
use crate::formats::shared::options::WriteOptions;
use crate::formats::shared::simple::{GeometryType, has_several_parts, positions};
use crate::geom::Chain;
use crate::scene::{Scene, Shape};

/// Writes one shape a line. An empty file could not be read back, so it gets the empty collection.
pub fn write(
    scene: &Scene,
    options: &WriteOptions,
    notices: &mut Notices,
) -> Result<Vec<u8>, WriteError> {
    let mut text = String::new();
    for shape in scene.shapes() {
        push_shape(&mut text, shape, options, notices);
    }

    if text.is_empty() && options.path.is_some() {
        text.push_str("GEOMETRYCOLLECTION EMPTY\n");
    }
    Ok(text.into_bytes())
}

fn push_shape(text: &mut String, shape: &Shape, options: &WriteOptions, notices: &mut Notices) {
    let outline = &*even_odd(shape, options, notices);
    if outline.is_empty() {
        return;
    }

    let is_multi = shape.multi || has_several_parts(outline);
    let geometry_type = GeometryType::of_kind(shape.kind(), is_multi);
    text.push_str(&geometry_type.name.to_ascii_uppercase());

    bracketed_if(is_multi, text, |text| {
        push_each(text, outline.parts(), ",", |text, part| {
            bracketed_if(shape.kind().is_area(), text, |text| {
                push_each(text, part, ",", push_chain);
            });
        });
    });
    text.push('\n');
}

fn push_chain(text: &mut String, chain: &Chain) {
    text.push('(');
    push_points(text, positions(chain), ["", " ", ""], ",");
    text.push(')');
}

fn bracketed_if(has_brackets: bool, text: &mut String, push_inside: impl FnOnce(&mut String)) {
    if has_brackets {
        text.push('(');
    }
    push_inside(text);
    if has_brackets {
        text.push(')');
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::testing::{scene, wkt};

    #[test]
    fn a_multi_geometry_of_one_part_stays_one() {
        let text = "MULTIPOLYGON(((0 0,4 0,4 4,0 0)))";
        assert_eq!(wkt(&scene(text)), text);
    }

    #[test]
    fn an_empty_scene_is_the_empty_collection_only_in_a_file() {
        let write_to = |path| {
            let options = WriteOptions {
                path,
                ..WriteOptions::default()
            };
            write(&Scene::default(), &options, &mut Notices::default()).unwrap()
        };
        assert_eq!(write_to(None), b"");
        assert_eq!(
            write_to(Some(Path::new("/a.wkt"))),
            b"GEOMETRYCOLLECTION EMPTY\n"
        );
    }
}
