//! The DE-9IM matrix by brute force, in whole numbers and fractions of them.
//!
//! Every edge is split by every edge of the other shape, and each split and each midpoint is
//! located by a loop over all edges. It shares no code with the kernel.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{Float, Signed, Zero};

use super::Matrix;
use crate::geom::Location::{self, Boundary, Inside, Outside};
use crate::geom::{Outline, Point, Role};

/// A vertex, in units of the finest bit that any coordinate has.
type Whole = [i128; 2];

/// A numerator, and a positive denominator.
type Fraction = (BigInt, BigInt);

/// Two numerators over one positive denominator.
struct Exact([BigInt; 2], BigInt);

/// A polygon's edges, each with the inside on its left, or some lines' edges.
struct Edges {
    is_area: bool,
    edges: Vec<[Whole; 2]>,
    line_ends: Vec<Whole>,
}

fn turn(a: Whole, b: Whole, c: Whole) -> i128 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

fn dot(a: Whole, b: Whole, c: Whole, d: Whole) -> i128 {
    (b[0] - a[0]) * (d[0] - c[0]) + (b[1] - a[1]) * (d[1] - c[1])
}

fn fraction(numerator: i128, denominator: i128) -> Fraction {
    (
        (numerator * denominator.signum()).into(),
        denominator.abs().into(),
    )
}

impl Exact {
    fn along([p, q]: [Whole; 2], (numerator, denominator): &Fraction) -> Exact {
        let at = |axis: usize| denominator * p[axis] + numerator * (q[axis] - p[axis]);
        Exact([at(0), at(1)], denominator.clone())
    }

    /// Its offset from a vertex along one axis, times its denominator.
    fn from(&self, vertex: Whole, axis: usize) -> BigInt {
        &self.0[axis] - &self.1 * vertex[axis]
    }
}

impl Edges {
    fn new(outline: &Outline, unit: f64) -> Edges {
        let whole = |p: Point| [(p.x / unit) as i128, (p.y / unit) as i128];
        let mut edges = Vec::new();
        let mut line_ends = Vec::new();
        for chain in outline.chains() {
            let mut points: Vec<Whole> = chain.points().iter().copied().map(whole).collect();
            points.dedup();

            let turns = points
                .windows(2)
                .map(|edge| turn(points[0], edge[0], edge[1]));
            let turns_left = turns.map(BigInt::from).sum::<BigInt>().is_positive();
            if !chain.is_ring() {
                line_ends.extend([points[0], points[points.len() - 1]]);
            } else if turns_left != (chain.role() == Role::Shell) {
                points.reverse();
            }
            edges.extend(points.windows(2).map(|edge| [edge[0], edge[1]]));
        }
        Edges {
            is_area: line_ends.is_empty(),
            edges,
            line_ends,
        }
    }

    /// Where a point of one of its own edges lies.
    fn on_edge(&self, p: &Exact) -> Location {
        let is_here = |end: &&Whole| (0..2).all(|axis| p.from(**end, axis).is_zero());
        if self.is_area || self.line_ends.iter().filter(is_here).count() % 2 == 1 {
            Boundary
        } else {
            Inside
        }
    }

    /// Where a point lies, and an edge that holds it, if any does.
    fn locate(&self, p: &Exact) -> (Location, Option<[Whole; 2]>) {
        let mut is_inside = false;
        for &[a, b] in &self.edges {
            let [over_a, over_b] = [p.from(a, 1), p.from(b, 1)];
            if over_a.sign() == over_b.sign() && !over_a.is_zero() {
                continue;
            }

            let past_a = p.from(a, 0);
            let side = &over_a * (b[0] - a[0]) - &past_a * (b[1] - a[1]);
            if side.is_zero() && !(past_a * p.from(b, 0)).is_positive() {
                return (self.on_edge(p), Some([a, b]));
            }
            is_inside ^= over_b.is_negative() && side.is_positive();
            is_inside ^= over_a.is_negative() && side.is_negative();
        }
        (
            if is_inside && self.is_area {
                Inside
            } else {
                Outside
            },
            None,
        )
    }

    /// In order, 0, 1 and the fractions of a segment at which these edges meet it.
    fn splits(&self, [p, q]: [Whole; 2]) -> Vec<Fraction> {
        let mut splits = vec![fraction(0, 1), fraction(1, 1)];
        let length = dot(p, q, p, q);
        for &[a, b] in &self.edges {
            let [u, v] = [turn(a, b, p), turn(a, b, q)];
            let straddles = turn(p, q, a).signum() * turn(p, q, b).signum() <= 0;
            if u.signum() * v.signum() < 0 && straddles {
                splits.push(fraction(u, u - v));
            }
            for end in [a, b] {
                let along = dot(p, q, p, end);
                if turn(p, q, end) == 0 && (0..length).contains(&along) {
                    splits.push(fraction(along, length));
                }
            }
        }

        let compare = |a: &Fraction, b: &Fraction| (&a.0 * &b.1).cmp(&(&b.0 * &a.1));
        splits.sort_by(compare);
        splits.dedup_by(|a, b| compare(a, b) == Ordering::Equal);
        splits
    }
}

/// Gives the cell and the dimension of everything on and beside `own`'s edges.
fn survey(own: &Edges, other: &Edges, mut add: impl FnMut([Location; 2], u8)) {
    for &edge in &own.edges {
        let splits = other.splits(edge);
        for split in &splits {
            let p = Exact::along(edge, split);
            add([own.on_edge(&p), other.locate(&p).0], 0);
        }

        for pair in splits.windows(2) {
            let [(a, b), (c, d)] = [&pair[0], &pair[1]];
            let middle = Exact::along(edge, &(a * d + c * b, b * d * 2));
            let (location, holder) = other.locate(&middle);
            add([if own.is_area { Boundary } else { Inside }, location], 1);

            let [left, right] = match holder {
                _ if !other.is_area => [Outside; 2],
                None => [location; 2],
                Some([a, b]) if dot(edge[0], edge[1], a, b) > 0 => [Inside, Outside],
                Some(_) => [Outside, Inside],
            };
            add([if own.is_area { Inside } else { Outside }, left], 2);
            add([Outside, right], 2);
        }
    }
}

/// The matrix of two valid polygons or sets of lines, none of whose lines is a point.
pub(crate) fn matrix(outlines: [&Outline; 2]) -> Matrix {
    let vertices = || outlines.iter().flat_map(|outline| outline.vertices());
    let coordinates = vertices().flat_map(|(_, p)| [p.x, p.y]);
    let finest_bit = |value: f64| {
        let (mantissa, exponent, _) = value.integer_decode();
        2f64.powi(i32::from(exponent) + mantissa.trailing_zeros() as i32)
    };
    let bits = coordinates.filter(|&value| value != 0.0).map(finest_bit);
    let unit = bits.fold(f64::INFINITY, f64::min);
    assert!(vertices().all(|(_, p)| p.x.abs().max(p.y.abs()) < unit * 2f64.powi(61)));

    let [first, second] = outlines.map(|outline| Edges::new(outline, unit));
    let mut matrix = Matrix::default();
    matrix.add([Outside; 2], 2);
    survey(&first, &second, |cell, dimension| {
        matrix.add(cell, dimension)
    });
    survey(&second, &first, |[b, a], dimension| {
        matrix.add([a, b], dimension)
    });
    matrix
}
