//! A shape as a set of points, with an interior and a boundary by the OGC's rules.

use rustc_hash::FxHashSet;

use crate::geom::arrangement::Operand;
use crate::geom::exact::predicates::on_segment;
use crate::geom::query::region::Covered;
use crate::geom::{Chain, FillRule, Location, Outline, Point, Rect, Region};

/// Something that can be related.
#[derive(Clone, Copy)]
pub enum Figure<'a> {
    /// A valid polygon. Its boundary is its rings.
    Area(Covered<'a>),
    /// Lines, or points. The boundary is where an odd number of lines end.
    Chains(&'a Outline),
}

impl<'a> Figure<'a> {
    /// Its rings, lines or points.
    pub fn outline(self) -> &'a Outline {
        match self {
            Figure::Area(covered) => covered.outline,
            Figure::Chains(outline) => outline,
        }
    }

    pub(super) fn operand(self) -> Operand<'a> {
        match self {
            Figure::Area(covered) => Operand::valid(covered),
            Figure::Chains(outline) => Operand::passing(outline),
        }
    }

    /// Which part of it its own edges are.
    pub(super) fn on_edges(self) -> Location {
        match self {
            Figure::Area(_) => Location::Boundary,
            Figure::Chains(_) => Location::Inside,
        }
    }
}

/// Whether a chain is a point, or a line of no length, which counts as one.
pub(super) fn is_a_point(chain: &Chain) -> bool {
    chain.bounds().min == chain.bounds().max
}

/// A figure, ready to say where single points lie in it.
pub(super) struct Locator<'a> {
    figure: Figure<'a>,
    /// The keys of the points at which an odd number of lines end.
    boundary: FxHashSet<(u64, u64)>,
    /// Its points, and the ends of its lines.
    pub ends: Vec<Point>,
}

impl<'a> Locator<'a> {
    pub fn new(figure: Figure<'a>) -> Locator<'a> {
        let mut boundary = FxHashSet::default();
        let mut ends = Vec::new();
        if let Figure::Chains(outline) = figure {
            for chain in outline.chains() {
                // A point's two ends cancel, as a closed line's do.
                for end in [chain.points()[0], chain.points()[chain.edge_count()]] {
                    ends.push(end);
                    if !boundary.insert(end.key()) {
                        boundary.remove(&end.key());
                    }
                }
            }
            ends.dedup();
        }
        Locator {
            figure,
            boundary,
            ends,
        }
    }

    pub fn locate(&self, p: Point) -> Location {
        let outline = match self.figure {
            Figure::Area(covered) => {
                return Region::new(covered.outline, FillRule::EvenOdd).locate(p);
            }
            Figure::Chains(outline) => outline,
        };

        let mut is_on = false;
        let holds = |bounds: Rect| bounds.contains(p);
        outline.each_chain(holds, |_, chain| {
            is_on |= is_a_point(chain);
            chain.each_edge(holds, |_, a, b| is_on |= on_segment(a, b, p));
        });
        if is_on {
            self.locate_own(p)
        } else {
            Location::Outside
        }
    }

    /// Where a point of one of its edges lies.
    pub fn locate_own(&self, p: Point) -> Location {
        if self.boundary.contains(&p.key()) {
            return Location::Boundary;
        }
        self.figure.on_edges()
    }
}
