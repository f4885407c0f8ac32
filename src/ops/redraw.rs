//! Redrawing a stretch of each outline that a stroke leaves and meets again.

use super::outcome::Outcome;
use crate::geom::cancel::checkpoint;
use crate::geom::construct::redraw::redraw;
use crate::geom::overlay::repair::prepare;
use crate::geom::query::validation::validate;
use crate::geom::relate::{Figure, relate};
use crate::geom::{Chain, FillRule, Location, Outline, Region, Role};
use crate::scene::{Scene, Shape, ShapeId};

/// A stroke would make a valid polygon invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the new outline would cross itself or another ring")]
pub struct Tangled;

/// Only the shapes that change are replaced.
pub(super) fn run(stroke: &Outline, scene: &Scene, ids: &[ShapeId]) -> Result<Outcome, Tangled> {
    let mut made = Vec::new();
    for &id in ids {
        let shape = &scene[id];
        let Some(outline) = redrawn(shape, stroke) else {
            continue;
        };
        if shape.kind().is_area()
            && !validate(&outline).is_valid()
            && validate(shape.geometry.outline()).is_valid()
        {
            return Err(Tangled);
        }
        let geometry = shape.geometry.with_outline(outline);
        made.push((id, vec![shape.with_geometry(geometry)]));
    }
    Ok(Outcome::replacing(scene, made))
}

/// The outline with each chain redrawn that the stroke meets twice. None if there is none.
fn redrawn(shape: &Shape, stroke: &Outline) -> Option<Outline> {
    let mut chains = Vec::new();
    let mut is_changed = false;
    let mut new_shell = None;
    for chain in shape.geometry.outline().chains() {
        checkpoint();
        if chain.role() != Role::Hole {
            new_shell = None;
        } else if new_shell
            .as_ref()
            .is_some_and(|shell| is_outside(chain, shell))
        {
            // The hole goes with the side that was trimmed off.
            continue;
        }

        let Some(replacement) = redraw(chain, stroke) else {
            chains.push(chain.clone());
            continue;
        };
        if chain.role() == Role::Shell {
            new_shell = Some(Outline::new(vec![replacement.redrawn.clone()]));
        }
        chains.push(replacement.redrawn);
        is_changed = true;
    }
    is_changed.then(|| Outline::new(chains))
}

fn is_outside(hole: &Chain, shell: &Outline) -> bool {
    let hole = Outline::from_ring(hole.vertices().to_vec());
    let [hole, shell] = [&hole, shell].map(|ring| prepare(Region::new(ring, FillRule::EvenOdd)));
    let matrix = relate(Figure::Area(hole), Figure::Area(shell)).matrix;
    matrix.get([Location::Inside, Location::Inside]).is_none()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{outline, scene, wkt};

    const FRAME: &str = "POLYGON((0 0,9 0,9 9,0 9,0 0),(6 4,6 6,8 6,8 4,6 4))";

    fn redrawn_frame(stroke: &str) -> Result<String, Tangled> {
        let scene = scene(FRAME);
        let outcome = run(&outline(stroke), &scene, scene.ids())?;
        Ok(wkt(&scene.with_shapes(outcome.shapes)))
    }

    #[test]
    fn a_hole_is_redrawn_like_any_ring() {
        assert_eq!(
            redrawn_frame("LINESTRING(6 4,4 5,6 6)").unwrap(),
            "POLYGON((0 0,9 0,9 9,0 9,0 0),(6 4,4 5,6 6,8 6,8 4,6 4))"
        );
    }

    #[test]
    fn a_hole_goes_with_the_side_that_is_trimmed_off() {
        assert_eq!(
            redrawn_frame("LINESTRING(5 -1,5 10)").unwrap(),
            "POLYGON((0 0,5 0,5 9,0 9,0 0))"
        );
    }

    #[test]
    fn a_valid_polygon_is_not_made_invalid() {
        assert_eq!(redrawn_frame("LINESTRING(7 -1,7 10)"), Err(Tangled));
    }
}
