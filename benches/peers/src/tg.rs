//! A safe wrapper for the C library tg.
//!
//! Every `unsafe` block here rests on the same facts. tg copies or counts references to all that
//! it is given. Each pointer is one that it returned. Its rings, lines and polygons may be cast to
//! geometries.

use polylab::geom::{Chain, Outline, Point};
use tg_sys::{
    GeometryConstructors, GeometryPredicates, LineFuncs, PolyFuncs, RingFuncs, tg_geom, tg_index,
    tg_point,
};

/// A geometry that tg owns.
pub struct Tg(*mut tg_geom);

impl Tg {
    /// A polygon or a multipolygon, with tg's fastest index.
    pub fn new(outline: &Outline) -> Tg {
        let mut parts: Vec<Tg> = outline.parts().map(Tg::polygon).collect();
        if parts.len() == 1 {
            return parts.remove(0);
        }

        let pointers: Vec<_> = parts.iter().map(Tg::as_ptr).collect();
        let count = pointers.len() as i32;
        Tg(unsafe { GeometryConstructors::tg_geom_new_multipolygon(pointers.as_ptr(), count) })
    }

    fn polygon(part: &[Chain]) -> Tg {
        let rings: Vec<Tg> = part.iter().map(Tg::ring).collect();
        let holes: Vec<_> = rings[1..].iter().map(Tg::as_ptr).collect();
        let count = holes.len() as i32;
        Tg(unsafe { PolyFuncs::tg_poly_new(rings[0].as_ptr(), holes.as_ptr(), count) }.cast())
    }

    fn ring(ring: &Chain) -> Tg {
        let points: Vec<tg_point> = ring.points().iter().copied().map(to_tg).collect();
        let count = points.len() as i32;
        let index = tg_index::TG_YSTRIPES;
        Tg(unsafe { RingFuncs::tg_ring_new_ix(points.as_ptr(), count, index) }.cast())
    }

    /// A line of one segment, with no index.
    pub fn line(ends: &[Point; 2]) -> Tg {
        let points = ends.map(to_tg);
        Tg(unsafe { LineFuncs::tg_line_new_ix(points.as_ptr(), 2, tg_index::TG_NONE) }.cast())
    }

    /// Whether a point is inside it or on its boundary.
    pub fn intersects_point(&self, p: Point) -> bool {
        unsafe { GeometryPredicates::tg_geom_intersects_xy(self.0, p.x, p.y) }
    }

    /// Whether the two have a point in common.
    pub fn intersects(&self, other: &Tg) -> bool {
        unsafe { GeometryPredicates::tg_geom_intersects(self.0, other.0) }
    }

    /// `T` is to be the kind of geometry that this was made as.
    fn as_ptr<T>(&self) -> *const T {
        self.0.cast_const().cast()
    }
}

impl Drop for Tg {
    fn drop(&mut self) {
        // SAFETY: it is freed only here.
        unsafe { GeometryConstructors::tg_geom_free(self.0) }
    }
}

fn to_tg(p: Point) -> tg_point {
    tg_point { x: p.x, y: p.y }
}
