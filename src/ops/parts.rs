//! Separating a shape into its parts, and joining shapes into one.

use super::hole::is_sound;
use super::outcome::Outcome;
use super::reshape::unless_empty;
use crate::geom::overlay::Operation as Boolean;
use crate::geom::overlay::boolean::combine;
use crate::geom::{Outline, Region};
use crate::scene::{Kind, Scene, Shape, ShapeId};

/// A shape for each shell with its holes, each line or each point.
pub(super) fn separate(shape: &Shape) -> Vec<Shape> {
    let outline = shape.geometry.outline();
    if outline.parts().nth(1).is_none() {
        return vec![shape.clone()];
    }

    let mut pieces = Vec::new();
    for part in outline.parts() {
        let geometry = shape.geometry.with_outline(Outline::new(part.to_vec()));
        pieces.push(shape.piece(geometry));
    }
    pieces
}

/// The areas, the lines and the points among some shapes, where there are two or more to join.
pub fn joinable(scene: &Scene, ids: impl Iterator<Item = ShapeId>) -> Vec<Vec<ShapeId>> {
    let mut groups = vec![Vec::new(); 3];
    for id in ids {
        let group = match scene[id].kind() {
            Kind::Polygon | Kind::Circle => 0,
            Kind::Line => 1,
            Kind::Point => 2,
        };
        groups[group].push(id);
    }
    groups.retain(|group| group.len() > 1);
    groups
}

/// Each group becomes one shape, with the place, name and style of its first.
pub(super) fn join(scene: &Scene, ids: &[ShapeId]) -> Outcome {
    let mut made = Vec::new();
    let mut lost_sliver = false;
    for group in joinable(scene, ids.iter().copied()) {
        let first = &scene[group[0]];
        let parts = group.iter().map(|&id| scene[id].figure().outline());
        let mut outline = Outline::new(parts.flat_map(Outline::chains).cloned().collect());

        // Parts that overlap or share an edge would be no valid polygon.
        if first.kind().is_area() && !is_sound(Region::new(&outline, first.rule)) {
            let regions: Vec<Region> = group.iter().filter_map(|&id| scene[id].region()).collect();
            let overlay = combine(Boolean::Union, &regions, &[]);
            lost_sliver |= overlay.lost_sliver;
            outline = Outline::from_pieces(overlay.pieces);
        }

        made.push((
            group[0],
            unless_empty(first, first.geometry.with_outline(outline)),
        ));
        made.extend(group[1..].iter().map(|&id| (id, Vec::new())));
    }

    made.sort_by_key(|(id, _)| scene.position(*id));
    Outcome {
        lost_sliver,
        ..Outcome::replacing(scene, made)
    }
}

#[cfg(test)]
mod tests {
    use crate::ops::{Operands, Operation};
    use crate::testing::{scene, wkt};

    fn after(operation: Operation, text: &str) -> String {
        let scene = scene(text);
        let outcome = operation.run(&scene, &Operands::all(&scene)).unwrap();
        wkt(&scene.with_shapes(outcome.shapes))
    }

    #[test]
    fn joining_undoes_separating_for_each_kind() {
        let whole = "MULTIPOLYGON(((0 0,0 9,9 0,0 0),(1 1,2 1,1 2,1 1)),((9 9,8 9,9 8,9 9)))\n\
                     MULTILINESTRING((0 0,1 1),(1 1,2 0))";
        let parts = after(Operation::Separate, whole);
        assert_eq!(parts.lines().count(), 4);
        assert_eq!(after(Operation::Join, &parts), whole);
    }

    #[test]
    fn polygons_that_overlap_are_united() {
        let squares = "POLYGON((0 0,2 0,2 2,0 2,0 0)) POLYGON((1 1,3 1,3 3,1 3,1 1))";
        let joined = scene(&after(Operation::Join, squares));
        assert_eq!(joined.shapes()[0].prepare().area(), 7.0);
    }

    #[test]
    fn a_hull_is_a_polygon_a_line_or_a_point() {
        for (shape, hull) in [
            (
                "LINESTRING(0 0,2 0,4 0,2 1,2 4)",
                "POLYGON((0 0,4 0,2 4,0 0))",
            ),
            ("MULTIPOINT(1 1,3 3,2 2)", "LINESTRING(1 1,3 3)"),
            ("MULTIPOINT(1 1,1 1)", "POINT(1 1)"),
        ] {
            assert_eq!(after(Operation::Hull, shape), hull);
        }
    }
}
