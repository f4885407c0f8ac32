//! Where a placed or dragged vertex goes, and where the bare cursor lands.

use super::camera::{grid_step, nearest_multiple, tidy};
use super::{Flag, Pointer, Preferences};

use crate::geom::predicates::{Meeting, intersection, meet, segment_distance, segment_foot};
use crate::geom::{Outline, Point, Rect, Vector, VertexId, point};
use crate::scene::{Geometry, Scene, Shape};

/// How near, in interface points, things are picked and snapped to.
pub const PICK: f64 = 10.0;

/// How near the bare cursor must come to land on an edge or a vertex.
const LAND: f64 = 2.0;

/// How many edges near the cursor are tried for crossings and midpoints.
const EDGES_TRIED: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnapKind {
    Vertex,
    Crossing,
    Midpoint,
    Edge,
    Border,
    Grid,
    Pixel,
    Angle,
}

impl SnapKind {
    pub fn words(self) -> &'static str {
        match self {
            SnapKind::Vertex => "a vertex",
            SnapKind::Crossing => "a crossing",
            SnapKind::Midpoint => "a midpoint",
            SnapKind::Edge => "an edge",
            SnapKind::Border => "the backdrop's border",
            SnapKind::Grid => "the grid",
            SnapKind::Pixel => "a whole pixel",
            SnapKind::Angle => "a multiple of 15°",
        }
    }
}

/// A place for the cursor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub at: Point,
    pub kind: Option<SnapKind>,
    /// The shape whose vertex or edge it is on.
    pub shape: Option<usize>,
    /// How far from that edge f64 leaves it.
    pub off_by: f64,
}

impl Spot {
    pub fn free(at: Point) -> Spot {
        Spot {
            at,
            kind: None,
            shape: None,
            off_by: 0.0,
        }
    }

    fn on(at: Point, kind: SnapKind) -> Spot {
        Spot {
            kind: Some(kind),
            ..Spot::free(at)
        }
    }

    /// Within this distance of an edge, the spot stands for a point of that edge.
    pub fn tolerance(&self) -> f64 {
        self.off_by * 1.001
    }
}

/// Whether a shape's vertex (or, with none, the whole shape) is moving, and so no target.
pub type Moving<'a> = &'a dyn Fn(usize, Option<VertexId>) -> bool;

pub const NOTHING_MOVES: Moving<'static> = &|_, _| false;

fn tidied(pointer: &Pointer) -> Spot {
    Spot::free(point(
        tidy(pointer.at.x, pointer.unit),
        tidy(pointer.at.y, pointer.unit),
    ))
}

/// The bare cursor: on a vertex or an edge if within a pixel or two, since a mouse cannot hit one.
pub fn land(scene: &Scene, pointer: &Pointer) -> Spot {
    let near = Near {
        scene,
        at: pointer.at,
        reach: LAND * pointer.unit,
        moving: NOTHING_MOVES,
    };
    let free = tidied(pointer);
    near.vertex().or_else(|| near.edge(free.at)).unwrap_or(free)
}

/// A vertex being placed or dragged. `from` is where Shift measures angles from.
pub fn snap(
    scene: &Scene,
    preferences: &Preferences,
    pointer: &Pointer,
    from: Option<Point>,
    moving: Moving,
) -> Spot {
    if let Some(from) = from.filter(|_| pointer.shift) {
        let direction = Vector::at_degrees(((pointer.at - from).degrees() / 15.0).round() * 15.0);
        let longer = direction.x.abs().max(direction.y.abs());
        let length = tidy((pointer.at - from).dot(direction) * longer, pointer.unit);
        return Spot::on(from + direction / longer * length, SnapKind::Angle);
    }
    let free = tidied(pointer);
    let wants = |flag| preferences.is_on(Flag::Snap) != pointer.ctrl && preferences.is_on(flag);
    let near = Near {
        scene,
        at: pointer.at,
        reach: PICK * pointer.unit,
        moving,
    };
    let on_lattice = |step: f64, kind| {
        Spot::on(
            point(
                nearest_multiple(free.at.x, step),
                nearest_multiple(free.at.y, step),
            ),
            kind,
        )
    };
    let lattice = match (wants(Flag::SnapGrid), wants(Flag::SnapPixels)) {
        (true, _) => Some(on_lattice(grid_step(pointer.unit), SnapKind::Grid)),
        (_, true) => Some(on_lattice(1.0, SnapKind::Pixel)),
        _ => None,
    };
    let aim = lattice.unwrap_or(free).at;
    let tried = |flag, find: &dyn Fn() -> Option<Spot>| wants(flag).then(find).flatten();
    (tried(Flag::SnapVertices, &|| near.vertex()))
        .or_else(|| tried(Flag::SnapCrossings, &|| near.crossing()))
        .or_else(|| tried(Flag::SnapMidpoints, &|| near.midpoint()))
        .or_else(|| tried(Flag::SnapEdges, &|| near.edge(aim)))
        .or_else(|| tried(Flag::SnapBorder, &|| near.border(aim)))
        .or(lattice)
        .unwrap_or(free)
}

/// What lies within `reach` of a point.
pub(super) struct Near<'a> {
    pub scene: &'a Scene,
    pub at: Point,
    pub reach: f64,
    pub moving: Moving<'a>,
}

impl Near<'_> {
    /// The least distance that `measure` finds among the shapes in reach, with its shape.
    pub fn best<T>(
        &self,
        measure: impl Fn(usize, &Geometry, f64) -> Option<(T, f64)>,
    ) -> Option<(usize, T)> {
        let of_fixed = |number, shape: &Shape, reach| {
            (!(self.moving)(number, None)).then(|| measure(number, &shape.geometry, reach))?
        };
        self.scene
            .nearest(self.at, self.reach, of_fixed)
            .map(|(number, found, _)| (number, found))
    }

    pub fn nearest_vertex(&self) -> Option<(usize, VertexId)> {
        self.best(|number, geometry, reach| {
            geometry
                .stored()?
                .nearest_vertex(self.at, reach, |id| !(self.moving)(number, Some(id)))
        })
    }

    fn vertex(&self) -> Option<Spot> {
        let (shape, id) = self.nearest_vertex()?;
        Some(Spot {
            shape: Some(shape),
            ..Spot::on(
                self.scene.shapes()[shape].geometry.outline().vertex(id),
                SnapKind::Vertex,
            )
        })
    }

    fn is_fixed(&self, shape: usize, outline: &Outline, edge: VertexId) -> bool {
        !(self.moving)(shape, Some(edge)) && !(self.moving)(shape, Some(outline.after(edge)))
    }

    /// On the nearest edge, at its point nearest to `aim`.
    fn edge(&self, aim: Point) -> Option<Spot> {
        let (shape, (at, off_by)) = self.best(|number, geometry, reach| match geometry {
            Geometry::Circle(circle) => {
                let (distance, foot) = (geometry.nearest_edge(self.at, reach)?.1, circle.foot(aim));
                Some(((foot, circle.signed_distance(foot).abs()), distance))
            }
            Geometry::Point(_) => None,
            _ => {
                let outline = geometry.outline();
                let (edge, distance) = outline.nearest_edge_where(self.at, reach, |edge| {
                    self.is_fixed(number, outline, edge)
                })?;
                let (a, b) = outline.edge(edge);
                let foot = segment_foot(a, b, aim);
                Some(((foot, segment_distance(a, b, foot)), distance))
            }
        })?;
        Some(Spot {
            at,
            kind: Some(SnapKind::Edge),
            shape: Some(shape),
            off_by,
        })
    }

    /// A few of the edges in reach, or none where they are too dense to aim at.
    fn edges(&self) -> Vec<(usize, Point, Point)> {
        let (area, mut edges) = (Rect::at(self.at).grown(self.reach), Vec::new());
        let count = std::cell::Cell::new(0);
        let wanted = |bounds: Rect| count.get() <= EDGES_TRIED && bounds.meets(area);
        for (number, shape) in self
            .scene
            .visible(wanted)
            .filter(|&(number, _)| !(self.moving)(number, None))
        {
            let outline = shape.geometry.outline();
            outline.each_edge(wanted, |edge, a, b| {
                if a != b
                    && segment_distance(a, b, self.at) <= self.reach
                    && self.is_fixed(number, outline, edge)
                {
                    edges.push((number, a, b));
                    count.set(edges.len());
                }
            });
        }
        if edges.len() > EDGES_TRIED {
            Vec::new()
        } else {
            edges
        }
    }

    fn nearest_of(&self, spots: impl Iterator<Item = Spot>) -> Option<Spot> {
        let distance = |spot: &Spot| spot.at.distance(self.at);
        spots
            .filter(|spot| distance(spot) <= self.reach)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn crossing(&self) -> Option<Spot> {
        let edges = self.edges();
        let pairs = edges
            .iter()
            .enumerate()
            .flat_map(|(i, first)| edges[..i].iter().map(move |second| (*first, *second)));
        self.nearest_of(
            pairs
                .filter(|&((_, p, q), (_, a, b))| meet(p, q, a, b) == Meeting::Cross)
                .map(|((shape, p, q), (_, a, b))| {
                    let at = intersection(p, q, a, b);
                    Spot {
                        at,
                        kind: Some(SnapKind::Crossing),
                        shape: Some(shape),
                        off_by: segment_distance(p, q, at).max(segment_distance(a, b, at)),
                    }
                }),
        )
    }

    fn midpoint(&self) -> Option<Spot> {
        let long = self
            .edges()
            .into_iter()
            .filter(|(_, a, b)| a.distance(*b) > 3.0 * self.reach);
        self.nearest_of(long.map(|(shape, a, b)| {
            let at = a.midpoint(b);
            Spot {
                at,
                kind: Some(SnapKind::Midpoint),
                shape: Some(shape),
                off_by: segment_distance(a, b, at),
            }
        }))
    }

    fn border(&self, aim: Point) -> Option<Spot> {
        let bounds = self.scene.settings.backdrop.as_ref()?.bounds();
        let side = |value: f64, low: f64, high: f64| {
            [low, high]
                .into_iter()
                .find(|side| (side - value).abs() <= self.reach)
        };
        let (x, y) = (
            side(self.at.x, bounds.min.x, bounds.max.x),
            side(self.at.y, bounds.min.y, bounds.max.y),
        );
        let is_near = x.or(y).is_some() && bounds.grown(self.reach).contains(self.at);
        is_near.then(|| {
            Spot::on(
                bounds.clamp(point(x.unwrap_or(aim.x), y.unwrap_or(aim.y))),
                SnapKind::Border,
            )
        })
    }
}
