//! The vertices, edges and crossings within reach of a point.

use std::cell::Cell;

use super::spot::{SnapKind, Spot};
use crate::geom::exact::predicates::{Meeting, intersection, meet, segment_distance, segment_foot};
use crate::geom::{Outline, Point, Rect, VertexId, point};
use crate::scene::{Geometry, Scene, ShapeId};

/// How many edges near the cursor are tried for crossings and midpoints.
const EDGES_TRIED: usize = 48;

/// Whether a shape's vertex or, with None, the whole shape is to be passed over.
pub type Skip<'a> = &'a dyn Fn(ShapeId, Option<VertexId>) -> bool;

/// A search around one point.
pub struct Near<'a> {
    /// What is searched.
    pub scene: &'a Scene,
    /// The point.
    pub at: Point,
    /// How far the search goes, in scene units.
    pub reach: f64,
    /// What is no target.
    pub skip: Skip<'a>,
}

struct Edge {
    shape: ShapeId,
    from: Point,
    to: Point,
}

impl Edge {
    fn distance(&self, p: Point) -> f64 {
        segment_distance(self.from, self.to, p)
    }
}

impl Near<'_> {
    /// The nearest thing that `measure` finds among the shapes in reach.
    fn nearest<T>(
        &self,
        measure: impl Fn(ShapeId, &Geometry, f64) -> Option<(T, f64)>,
    ) -> Option<(ShapeId, T)> {
        let nearest = self
            .scene
            .nearest(self.at, self.reach, |id, shape, reach| {
                if (self.skip)(id, None) {
                    return None;
                }
                measure(id, &shape.geometry, reach)
            })?;
        Some((nearest.shape, nearest.found))
    }

    /// The nearest stored vertex.
    pub fn nearest_vertex(&self) -> Option<(ShapeId, VertexId)> {
        self.nearest(|shape, geometry, reach| {
            let is_target = |id| !(self.skip)(shape, Some(id));
            geometry.stored()?.nearest_vertex(self.at, reach, is_target)
        })
    }

    /// The nearest stored edge.
    pub fn nearest_edge(&self) -> Option<(ShapeId, VertexId)> {
        self.nearest(|_, geometry, reach| geometry.stored()?.nearest_edge(self.at, reach))
    }

    pub(super) fn vertex(&self) -> Option<Spot> {
        let (shape, id) = self.nearest_vertex()?;
        let at = self.scene[shape].geometry.outline().vertex(id);
        Some(Spot::on_shape(at, SnapKind::Vertex, shape, 0.0))
    }

    fn is_target(&self, shape: ShapeId, outline: &Outline, edge: VertexId) -> bool {
        !(self.skip)(shape, Some(edge)) && !(self.skip)(shape, Some(outline.after(edge)))
    }

    /// On the nearest edge, at its point nearest to `aim`.
    pub(super) fn edge(&self, aim: Point) -> Option<Spot> {
        let (_, spot) = self.nearest(|shape, geometry, reach| match geometry {
            Geometry::Point(_) => None,
            Geometry::Circle(circle) => {
                let distance = geometry.edge_distance(self.at, reach)?;
                let foot = circle.foot(aim);
                let off_by = circle.signed_distance(foot).abs();
                Some((
                    Spot::on_shape(foot, SnapKind::Edge, shape, off_by),
                    distance,
                ))
            }
            Geometry::Polygon(outline) | Geometry::Line(outline) => {
                let is_target = |edge| self.is_target(shape, outline, edge);
                let (edge, distance) = outline.nearest_edge_where(self.at, reach, is_target)?;
                let (a, b) = outline.edge(edge);
                let foot = segment_foot(a, b, aim);
                let off_by = segment_distance(a, b, foot);
                Some((
                    Spot::on_shape(foot, SnapKind::Edge, shape, off_by),
                    distance,
                ))
            }
        })?;
        Some(spot)
    }

    /// A few of the edges in reach, or none where they are too dense to aim at.
    fn edges(&self) -> Vec<Edge> {
        let area = Rect::at(self.at).grown(self.reach);
        let is_dense = Cell::new(false);
        let wanted = |bounds: Rect| !is_dense.get() && bounds.meets(area);

        let mut edges = Vec::new();
        for (shape, found) in self.scene.visible(wanted) {
            if (self.skip)(shape, None) {
                continue;
            }
            let outline = found.geometry.outline();
            outline.each_edge(wanted, |id, from, to| {
                let edge = Edge { shape, from, to };
                let is_in_reach = from != to && edge.distance(self.at) <= self.reach;
                if is_in_reach && self.is_target(shape, outline, id) {
                    edges.push(edge);
                    is_dense.set(edges.len() > EDGES_TRIED);
                }
            });
        }

        if is_dense.get() {
            edges.clear();
        }
        edges
    }

    fn nearest_of(&self, mut spots: Vec<Spot>) -> Option<Spot> {
        let distance = |spot: &Spot| spot.at.distance(self.at);
        spots.retain(|spot| distance(spot) <= self.reach);
        spots
            .into_iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub(super) fn crossing(&self) -> Option<Spot> {
        let edges = self.edges();
        let mut spots = Vec::new();
        for (index, a) in edges.iter().enumerate() {
            for b in &edges[..index] {
                if meet(a.from, a.to, b.from, b.to) == Meeting::Cross {
                    let at = intersection(a.from, a.to, b.from, b.to);
                    let off_by = a.distance(at).max(b.distance(at));
                    spots.push(Spot::on_shape(at, SnapKind::Crossing, a.shape, off_by));
                }
            }
        }
        self.nearest_of(spots)
    }

    pub(super) fn midpoint(&self) -> Option<Spot> {
        let mut spots = Vec::new();
        for edge in self.edges() {
            if edge.from.distance(edge.to) > 3.0 * self.reach {
                let at = edge.from.midpoint(edge.to);
                spots.push(Spot::on_shape(
                    at,
                    SnapKind::Midpoint,
                    edge.shape,
                    edge.distance(at),
                ));
            }
        }
        self.nearest_of(spots)
    }

    /// On the backdrop's border, at its point nearest to `aim`.
    pub(super) fn border(&self, aim: Point) -> Option<Spot> {
        let bounds = self.scene.settings.backdrop.as_ref()?.bounds();
        let near_side = |value: f64, sides: [f64; 2]| {
            let mut sides = sides.into_iter();
            sides.find(|side| (side - value).abs() <= self.reach)
        };
        let x = near_side(self.at.x, [bounds.min.x, bounds.max.x]);
        let y = near_side(self.at.y, [bounds.min.y, bounds.max.y]);
        if x.or(y).is_none() || !bounds.grown(self.reach).contains(self.at) {
            return None;
        }

        let at = bounds.clamp(point(x.unwrap_or(aim.x), y.unwrap_or(aim.y)));
        Some(Spot::on(at, SnapKind::Border))
    }
}
