//! Delta debugging: a small part of a scene on which a test still fails.
//!
//! Runs of shapes are dropped, then of parts, of holes and of vertices. Each run is half as long as
//! the last, so `k` culprits among `n` cost about `2 k log n` tests. The rounds go on until no
//! single thing can be dropped. No vertex moves, no valid shape becomes invalid, and the scene never
//! becomes empty. A candidate that breaks one of those rules costs no test.

use std::ops::{ControlFlow, Range};

use super::vertices::{self, Vertices};
use crate::geom::cancel::checkpoint;
use crate::geom::query::validation::validate;
use crate::geom::{Outline, Role, VertexId};
use crate::scene::{Edit, Scene, ShapeId};

/// What a test says of a candidate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// It fails as the whole scene does.
    Fails,
    /// It passes, or fails in another way.
    Differs,
    /// There is no answer, and the search is to end.
    Stop,
}

/// The smallest scene that was found to fail, starting from one that does.
///
/// Different steps can lead to the same candidate, so a slow `test` should remember its verdicts.
pub fn shrink(scene: Scene, test: impl FnMut(&Scene) -> Verdict) -> Scene {
    let mut search = Search { scene, test };
    let _ = search.run();
    search.scene
}

/// What is dropped.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    Shapes,
    Parts,
    Holes,
    Vertices,
}

/// One thing that can be dropped.
enum Unit {
    Shape(ShapeId),
    Chains(ShapeId, Range<usize>),
    Vertex(ShapeId, VertexId),
}

struct Search<T> {
    /// The smallest failing scene so far.
    scene: Scene,
    test: T,
}

impl<T: FnMut(&Scene) -> Verdict> Search<T> {
    fn run(&mut self) -> ControlFlow<()> {
        loop {
            let mut has_shrunk = false;
            for level in [Level::Shapes, Level::Parts, Level::Holes, Level::Vertices] {
                has_shrunk |= self.reduce(level)?;
            }
            if !has_shrunk {
                return ControlFlow::Continue(());
            }
        }
    }

    /// Tries to drop all the units of a level, then each half, and so on down to each one. Gives
    /// whether any were dropped.
    fn reduce(&mut self, level: Level) -> ControlFlow<(), bool> {
        let mut has_shrunk = false;
        let mut units = units_of(&self.scene, level);
        let mut length = units.len();

        loop {
            let mut start = 0;
            while start < units.len() {
                let end = units.len().min(start + length);
                if self.try_without(&units[start..end])? {
                    units = units_of(&self.scene, level);
                    has_shrunk = true;
                } else {
                    start = end;
                }
            }

            if length <= 1 {
                return ControlFlow::Continue(has_shrunk);
            }
            length = length.min(units.len()).div_ceil(2);
        }
    }

    /// Drops the units if the test still fails without them, and gives whether it did.
    fn try_without(&mut self, units: &[Unit]) -> ControlFlow<(), bool> {
        checkpoint();
        let Some(candidate) = without(&self.scene, units) else {
            return ControlFlow::Continue(false);
        };

        match (self.test)(&candidate) {
            Verdict::Fails => {
                self.scene = candidate;
                ControlFlow::Continue(true)
            }
            Verdict::Differs => ControlFlow::Continue(false),
            Verdict::Stop => ControlFlow::Break(()),
        }
    }
}

/// All that a level can drop, in the scene's order.
fn units_of(scene: &Scene, level: Level) -> Vec<Unit> {
    let mut units = Vec::new();
    for (id, shape) in scene.iter() {
        match (level, shape.geometry.stored()) {
            (Level::Shapes, _) => units.push(Unit::Shape(id)),
            (_, None) => {}
            (Level::Parts, Some(outline)) => push_parts(id, outline, &mut units),
            (Level::Holes, Some(outline)) => {
                for (number, chain) in outline.chains().iter().enumerate() {
                    if chain.role() == Role::Hole {
                        units.push(Unit::Chains(id, number..number + 1));
                    }
                }
            }
            (Level::Vertices, Some(outline)) => {
                units.extend(outline.vertices().map(|(at, _)| Unit::Vertex(id, at)));
            }
        }
    }
    units
}

fn push_parts(id: ShapeId, outline: &Outline, units: &mut Vec<Unit>) {
    // An only part is the shape, which has been tried.
    if outline.parts().nth(1).is_none() {
        return;
    }

    let mut start = 0;
    for part in outline.parts() {
        units.push(Unit::Chains(id, start..start + part.len()));
        start += part.len();
    }
}

/// The scene without some units, unless it would be empty or a valid shape would become invalid.
fn without(scene: &Scene, units: &[Unit]) -> Option<Scene> {
    let mut shapes = Vec::new();
    let mut doomed = Vertices::new();
    for unit in units {
        match unit {
            Unit::Shape(id) => shapes.push(*id),
            Unit::Vertex(id, vertex) => doomed.entry(*id).or_default().push(*vertex),
            Unit::Chains(id, numbers) => {
                let chains = scene[*id].geometry.outline().chains();
                let list = doomed.entry(*id).or_default();
                for number in numbers.clone() {
                    let indices = 0..chains[number].vertices().len();
                    list.extend(indices.map(|index| VertexId::new(number, index)));
                }
            }
        }
    }

    let mut candidate = scene.clone();
    candidate.apply(Edit::Remove(shapes));
    for edit in vertices::delete(scene, &doomed) {
        candidate.apply(edit);
    }

    for &id in doomed.keys() {
        if let Some(smaller) = candidate.get(id)
            && validate(scene[id].geometry.outline()).is_valid()
            && !validate(smaller.geometry.outline()).is_valid()
        {
            return None;
        }
    }
    (!candidate.shapes().is_empty()).then_some(candidate)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::geom::Point;
    use crate::scene::{Geometry, Shape};
    use crate::testing::{blob, for_seeds, scene, wkt};

    fn fails_if(condition: bool) -> Verdict {
        if condition {
            Verdict::Fails
        } else {
            Verdict::Differs
        }
    }

    /// What is left when the test fails on WKT that has all of these words.
    fn shrunk(text: &str, words: &[&str]) -> String {
        wkt(&shrink(scene(text), |candidate| {
            let text = wkt(candidate);
            fails_if(words.iter().all(|word| text.contains(word)))
        }))
    }

    #[test]
    fn shapes_parts_holes_and_vertices_are_dropped() {
        let text = "POINT(1 2) LINESTRING(0 0,1 1) MULTIPOLYGON(((20 0,21 0,21 1)),\
                    ((0 0,9 0,9 9,0 9),(1 1,2 1,1 2),(5 5,6 5,5 6)))";
        assert_eq!(shrunk(text, &["9 0"]), "POLYGON((9 0,9 9,0 9,9 0))");
    }

    #[test]
    fn a_shell_stays_around_the_hole_that_matters() {
        let text = "POLYGON((0 0,5 -1,9 0,9 9,0 9),(4 4,6 4,6 6,4 6),(1 1,2 1,1 2))";
        let left = scene(&shrunk(text, &["4 4", "6 6"]));
        let outline = left.shapes()[0].geometry.outline();
        assert!(validate(outline).is_valid());
        assert_eq!(outline.chains().len(), 2);
        assert!(outline.vertex_count() <= 7);
    }

    #[test]
    fn lines_and_points_shrink_too() {
        let text = "LINESTRING(0 0,1 7,2 0,3 8,4 0) MULTIPOINT(5 5,6 6,7 7)";
        assert_eq!(
            shrunk(text, &["1 7", "3 8", "6 6"]),
            "LINESTRING(1 7,3 8)\nPOINT(6 6)"
        );
    }

    #[test]
    fn an_invalid_polygon_may_stay_invalid() {
        let left = shrink(scene("POLYGON((0 0,1 -1,6 6,6 0,3 1,0 6,-1 3))"), |scene| {
            fails_if(!validate(scene.shapes()[0].geometry.outline()).is_valid())
        });
        assert_eq!(left.shapes()[0].geometry.vertex_count(), 4);
    }

    #[test]
    fn a_test_that_always_fails_leaves_one_shape() {
        assert_eq!(shrunk("POINT(1 1) POINT(2 2)", &[]), "POINT(2 2)");
    }

    #[test]
    fn a_stop_gives_the_last_scene_that_failed() {
        let mut verdicts = [Verdict::Fails, Verdict::Stop].into_iter();
        let points = scene("POINT(1 1) POINT(2 2) POINT(3 3) POINT(4 4)");
        let left = shrink(points, |_| verdicts.next().unwrap());
        assert_eq!(wkt(&left), "POINT(3 3)\nPOINT(4 4)");
    }

    #[test]
    fn two_culprits_among_a_thousand_take_few_tests_and_all_are_valid() {
        for_seeds(5, |rng| {
            let outline = blob(rng, 1000);
            let culprits: [Point; 2] =
                [(); 2].map(|()| outline.chains()[0].vertices()[rng.usize(..1000)]);
            let start = Scene::default().with_shapes([Shape::new(Geometry::Polygon(outline))]);

            let mut verdicts = HashMap::new();
            let left = shrink(start, |candidate| {
                let outline = candidate.shapes()[0].geometry.outline();
                assert!(validate(outline).is_valid());
                let ring = outline.chains()[0].vertices();
                let verdict = fails_if(culprits.iter().all(|culprit| ring.contains(culprit)));
                *verdicts.entry(wkt(candidate)).or_insert(verdict)
            });
            assert_eq!(left.shapes()[0].geometry.vertex_count(), 3);
            assert!(verdicts.len() < 100, "{}", verdicts.len());
        });
    }
}
