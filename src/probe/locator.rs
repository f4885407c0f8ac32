//! Many questions to one scene. A polygon gets a grid once it has been asked enough to repay one.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::geom::grid::Grid;

use crate::geom::{Location, Outline, Point, Rect, Region, cross};
use crate::scene::{Geometry, Scene};

/// A polygon that a point is in or on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Holder {
    pub shape: usize,
    pub location: Location,
    pub winding: i32,
}

/// May be shared between threads.
pub struct Locator<'a> {
    scene: &'a Scene,
    grids: Vec<LazyGrid>,
}

#[derive(Default)]
struct LazyGrid {
    asked: AtomicUsize,
    break_even: usize,
    grid: OnceLock<Box<Grid>>,
}

impl LazyGrid {
    #[inline]
    fn get(&self, outline: &Outline) -> Option<&Grid> {
        // Just one thread sees the count reach the mark. The others go on asking the tree.
        let build = || {
            (self.asked.fetch_add(1, Relaxed) == self.break_even)
                .then(|| self.grid.get_or_init(|| Box::new(Grid::new(outline))))
        };
        self.grid.get().or_else(build).map(|grid| &**grid)
    }
}

impl<'a> Locator<'a> {
    pub fn new(scene: &'a Scene) -> Locator<'a> {
        let lazy = |break_even| LazyGrid {
            break_even,
            ..LazyGrid::default()
        };
        let grids = scene
            .shapes()
            .iter()
            .map(|shape| lazy(shape.geometry.stored().map_or(0, Grid::break_even)))
            .collect();
        Locator { scene, grids }
    }

    /// Replaces `found` with the polygons that hold `p`, back to front. A point within
    /// `tolerance` of an edge is on the boundary.
    #[inline]
    pub fn locate(&self, p: Point, tolerance: f64, found: &mut Vec<Holder>) {
        found.clear();
        let near = Rect::at(p).grown(tolerance * (1.0 + 1e-9));
        self.scene.index().each(
            |bounds| bounds.meets(near),
            |number| {
                let shape = &self.scene.shapes()[number];
                let counter = match &*shape.geometry {
                    _ if shape.hidden || !shape.kind().is_area() => return,
                    Geometry::Polygon(outline) => self.grids[number]
                        .get(outline)
                        .map_or_else(|| shape.wind(p), |grid| grid.wind(p)),
                    _ => shape.wind(p),
                };
                let is_near =
                    tolerance > 0.0 && shape.geometry.nearest_edge(p, tolerance).is_some();
                let location = if is_near {
                    Location::Boundary
                } else {
                    counter.location(shape.rule)
                };
                if location != Location::Outside {
                    found.push(Holder {
                        shape: number,
                        location,
                        winding: counter.winding,
                    });
                }
            },
        );
        found.sort_unstable_by_key(|holder| holder.shape);
    }

    /// The polygons that some part of a line is inside, back to front.
    pub fn crossed_by(&self, line: &Outline) -> Vec<usize> {
        let bounds = line.bounds();
        let crosses = |number: usize, region: Region| {
            let segment = |(p, q): (Point, Point)| match self.grids[number].get(region.outline) {
                Some(grid) => grid.crosses(region, p, q),
                None => cross::summarise(&[p, q], region).relation().crosses(),
            };
            line.edges().any(segment)
        };
        let near = self.scene.visible(|reach| reach.meets(bounds));
        near.filter(|(number, shape)| {
            shape
                .region()
                .is_some_and(|region| crosses(*number, region))
        })
        .map(|found| found.0)
        .collect()
    }
}

/// The polygon or circle with the edge nearest to `p`, and the distance.
pub fn nearest_area(scene: &Scene, p: Point) -> Option<(usize, f64)> {
    scene.nearest_shape(p, |shape| shape.kind().is_area())
}
