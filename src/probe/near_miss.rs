//! A vertex a hair off an edge, as it would look if it could be magnified enough.

use crate::geom::exact::predicates::{Side, side};
use crate::geom::{Circle, Location, Outline, Point, Region, Vector, VertexId};
use crate::scene::{Geometry, Shape, ShapeId};

/// A shape, and the outline of it that was measured: the stored one, or its repair.
#[derive(Clone, Copy)]
pub struct Owner<'a> {
    /// None for a shape that is still being drawn.
    pub id: Option<ShapeId>,
    /// The shape.
    pub shape: &'a Shape,
    /// Its chains.
    pub outline: &'a Outline,
}

/// How a shape looks close around one point of its outline.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Corner {
    /// None for a bare point, or a shape that is still being drawn.
    pub shape: Option<ShapeId>,
    /// The directions in which the outline leaves the point. There are at most two.
    pub arms: Vec<Vector>,
    /// Whether the shape fills the turn from the first arm to the second, from +x toward +y.
    pub is_filled: bool,
}

/// A vertex, or a bare point, that is near an edge and not on it.
#[derive(Clone, Debug, PartialEq)]
pub struct NearMiss {
    /// Where the vertex is.
    pub at: Point,
    /// How far it is from the edge. Never zero.
    pub distance: f64,
    /// The unit direction from the edge to the vertex. Its side of the edge is exact.
    pub direction: Vector,
    /// Where the vertex lies in the edge's shape.
    pub location: Location,
    /// The vertex's shape, around the vertex.
    pub vertex: Corner,
    /// The edge's shape, around its point that is nearest to the vertex.
    pub edge: Corner,
}

impl<'a> Owner<'a> {
    /// A shape with its outline as it is stored.
    pub fn stored(id: ShapeId, shape: &'a Shape) -> Owner<'a> {
        Owner {
            id: Some(id),
            shape,
            outline: shape.geometry.outline(),
        }
    }

    /// The shape around one of its vertices.
    pub fn corner(self, vertex: VertexId) -> Corner {
        let chain = &self.outline.chains()[vertex.chain as usize];
        let index = vertex.index as usize;
        let at = chain.points()[index];

        let mut ends = Vec::new();
        if chain.is_ring() {
            let (before, after) = chain.neighbours(index, at);
            ends.extend([after, before]);
        } else {
            let (before, after) = chain.points().split_at(index);
            ends.extend(after.iter().find(|&&p| p != at));
            ends.extend(before.iter().rev().find(|&&p| p != at));
        }
        ends.retain(|&end| end != at);
        self.with_arms(vertex, ends.into_iter().map(|end| end - at).collect())
    }

    /// The arm that goes on along the chain comes first. Nothing is prepared for the sake of the fill.
    fn with_arms(self, on: VertexId, mut arms: Vec<Vector>) -> Corner {
        let mut is_filled = false;
        if let Some(covered) = self.shape.region().and_then(|region| region.prepared())
            && std::ptr::eq(covered.outline, self.outline)
        {
            is_filled = true;
            if covered.is_backwards(on.chain as usize) {
                arms.reverse();
            }
        }
        Corner {
            shape: self.id,
            arms,
            is_filled,
        }
    }
}

impl NearMiss {
    /// The vertex at `at` against the nearest edge of `other`. None if it lies on that edge.
    pub fn new(at: Point, vertex: Corner, other: Owner) -> Option<NearMiss> {
        if let Geometry::Circle(circle) = &*other.shape.geometry {
            return NearMiss::of_circle(at, vertex, circle, other.id);
        }
        NearMiss::of_outline(at, vertex, other)
    }

    /// The same, where a circle is the polygon that stands in for it, as it is in a relation.
    pub fn of_outline(at: Point, vertex: Corner, other: Owner) -> Option<NearMiss> {
        let (nearest, distance) = other.outline.nearest_edge(at, f64::INFINITY)?;
        if distance == 0.0 {
            return None;
        }

        let (a, b) = other.outline.edge(nearest);
        let (away, edge) = if (at - a).dot(b - a) <= 0.0 {
            (at - a, other.corner(nearest))
        } else if (at - b).dot(a - b) <= 0.0 {
            (at - b, other.corner(other.outline.after(nearest)))
        } else {
            let is_left = side(a, b, at) == Side::Left;
            let along = if is_left { b - a } else { a - b };
            (along.left(), other.with_arms(nearest, vec![b - a, a - b]))
        };
        let mut location = Location::Outside;
        if other.shape.kind().is_area() {
            location = Region::new(other.outline, other.shape.rule).locate(at);
        }
        Some(NearMiss {
            at,
            distance,
            direction: away / away.length(),
            location,
            vertex,
            edge,
        })
    }

    fn of_circle(
        at: Point,
        vertex: Corner,
        circle: &Circle,
        shape: Option<ShapeId>,
    ) -> Option<NearMiss> {
        let location = circle.locate(at);
        if location == Location::Boundary || at == circle.centre() {
            return None;
        }

        let outward = (at - circle.centre()) / at.distance(circle.centre());
        let inward = outward * -1.0;
        let is_inside = location == Location::Inside;
        Some(NearMiss {
            at,
            distance: circle.signed_distance(at).abs(),
            direction: if is_inside { inward } else { outward },
            location,
            vertex,
            edge: Corner {
                shape,
                arms: vec![outward.left(), inward.left()],
                is_filled: true,
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{point, vector};
    use crate::testing::scene;

    fn miss(text: &str, at: Point) -> Option<NearMiss> {
        let scene = scene(text);
        let id = scene.ids()[0];
        scene[id].prepare();
        NearMiss::new(at, Corner::default(), Owner::stored(id, &scene[id]))
    }

    #[test]
    fn the_side_and_the_fill_are_true_whichever_way_the_ring_runs() {
        for ring in ["0 0,10 0,10 3,0 1,0 0", "0 0,0 1,10 3,10 0,0 0"] {
            let text = format!("POLYGON(({ring}))");
            let above = miss(&text, point(3.0, 1.6)).unwrap();
            assert_eq!(above.location, Location::Outside);
            assert!(above.direction.y > 0.9);
            assert_eq!(above.edge.arms, [vector(-10.0, -2.0), vector(10.0, 2.0)]);

            let below = miss(&text, point(8.2, 2.6399999999999997)).unwrap();
            assert_eq!(below.location, Location::Inside);
            assert!(below.direction.y < -0.9);
        }
    }

    #[test]
    fn past_the_end_of_a_line_the_miss_is_of_that_end() {
        let found = miss("LINESTRING(0 0,1 0)", point(1.0000000000000002, 0.0)).unwrap();
        assert_eq!(found.direction, vector(1.0, 0.0));
        assert_eq!(found.edge.arms, [vector(-1.0, 0.0)]);
        assert_eq!(miss("LINESTRING(0 0,1 0)", point(0.5, 0.0)), None);
    }
}
