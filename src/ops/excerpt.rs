//! Some vertices of a scene, as shapes of their own.

use super::vertices::Vertices;
use crate::geom::{Chain, Outline, Point, Role, VertexId};
use crate::scene::{Geometry, Scene, Shape};

/// Shapes that have just these vertices, in their order, from back to front.
///
/// Three or more vertices of a ring are a ring, two are a line, and one is a point. A hole stays a
/// hole if its shell is a ring too. Each shape has the name and the style of its source.
pub fn excerpt(scene: &Scene, vertices: &Vertices) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for (id, shape) in scene.iter() {
        let Some(chosen) = vertices.get(&id) else {
            continue;
        };
        for geometry in geometries(shape.geometry.outline(), chosen) {
            if !geometry.is_empty() {
                shapes.push(shape.with_geometry(geometry));
            }
        }
    }
    shapes
}

/// The rings, the lines and the points that the chosen vertices make. Any of them may be empty.
fn geometries(outline: &Outline, chosen: &[VertexId]) -> [Geometry; 3] {
    let mut picked: Vec<Vec<Point>> = vec![Vec::new(); outline.chains().len()];
    for &id in chosen {
        picked[id.chain as usize].push(outline.vertex(id));
    }

    let mut rings = Vec::new();
    let mut lines = Vec::new();
    let mut points = Vec::new();
    let mut has_shell = false;
    for (chain, vertices) in outline.chains().iter().zip(picked) {
        let is_ring = chain.is_ring() && vertices.len() >= 3;
        if chain.role() == Role::Shell {
            has_shell = is_ring;
        }

        if is_ring {
            let role = if has_shell { chain.role() } else { Role::Shell };
            rings.push(Chain::new(role, vertices));
        } else if vertices.len() >= 2 {
            lines.push(vertices);
        } else {
            points.extend(vertices);
        }
    }

    [
        Geometry::Polygon(Outline::new(rings)),
        Geometry::Line(Outline::from_lines(lines)),
        Geometry::Point(Outline::from_points(points)),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{scene, wkt};

    const FRAME: &str = "POLYGON((0 0,9 0,9 9,0 9),(5 1,8 1,8 4))";

    fn taken(text: &str, chosen: &[(usize, usize)]) -> String {
        let scene = scene(text);
        let ids = chosen.iter().map(|&(chain, at)| VertexId::new(chain, at));
        let vertices = Vertices::from([(scene.ids()[0], ids.collect())]);
        wkt(&scene.with_shapes(excerpt(&scene, &vertices)))
    }

    #[test]
    fn too_few_vertices_for_a_ring_are_a_line_or_a_point() {
        assert_eq!(
            taken(FRAME, &[(0, 0), (0, 1), (1, 2)]),
            "LINESTRING(0 0,9 0)\nPOINT(8 4)"
        );
    }

    #[test]
    fn a_hole_stays_a_hole_only_with_its_shell() {
        let both = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)];
        assert_eq!(
            taken(FRAME, &both),
            "POLYGON((0 0,9 0,9 9,0 0),(5 1,8 1,8 4,5 1))"
        );
        assert_eq!(taken(FRAME, &both[3..]), "POLYGON((5 1,8 1,8 4,5 1))");
    }

    #[test]
    fn a_line_stays_a_line() {
        assert_eq!(
            taken("LINESTRING(0 0,1 1,2 0,3 1)", &[(0, 0), (0, 1), (0, 3)]),
            "LINESTRING(0 0,1 1,3 1)"
        );
    }
}
