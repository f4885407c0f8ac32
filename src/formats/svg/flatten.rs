//! From curves to vertices.

use kurbo::{BezPath, PathEl};

use super::error::SvgError;
use crate::formats::shared::limits::checkpoint_at;
use crate::geom::{Point, point};

/// How far a flattened curve may stray, as a share of the size of its subpath.
const FLATNESS: f64 = 1e-4;

/// The rounding that relative steps may gather, as a share of the size of their coordinates.
const DRIFT: f64 = 1e-13;

/// Control points past this are far out of range, and flattening them would overflow.
const MAX_CONTROL: f64 = 1e50;

/// A subpath with its curves flattened.
pub struct Subpath {
    /// Never empty.
    pub vertices: Vec<Point>,
    /// Whether it ends with `Z`.
    pub is_closed: bool,
}

/// The subpaths of a path.
pub fn subpaths(path: &BezPath) -> Result<Vec<Subpath>, SvgError> {
    path.elements()
        .chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
        .filter(|elements| elements.len() > 1)
        .map(flatten)
        .collect()
}

fn flatten(elements: &[PathEl]) -> Result<Subpath, SvgError> {
    let bounds = BezPath::from_vec(elements.to_vec()).control_box();
    let magnitude = bounds.union_pt(kurbo::Point::ZERO).size().max_side();
    if !elements.iter().all(PathEl::is_finite) || magnitude > MAX_CONTROL {
        return Err(SvgError::OutOfRange);
    }

    let drift = magnitude * DRIFT;
    let size = bounds.size().max_side();
    let tolerance = (size * FLATNESS).max(drift).max(1e-60);
    let mut vertices = Vec::new();
    kurbo::flatten(elements.iter().copied(), tolerance, |element| {
        checkpoint_at(vertices.len());
        if let Some(end) = element.end_point() {
            vertices.push(point(end.x, end.y));
        }
    });

    // Steps that add up to nothing end a hair from the start, and the ring could cross itself there.
    if let [first, _, .., last] = &mut vertices[..]
        && first.distance(*last) <= drift.min(size * FLATNESS)
    {
        *last = *first;
    }
    Ok(Subpath {
        vertices,
        is_closed: elements.last() == Some(&PathEl::ClosePath),
    })
}

#[cfg(test)]
mod tests {
    use crate::formats::testing::assert_refused;
    use crate::testing::scene;

    #[test]
    fn relative_steps_that_return_to_the_start_add_no_vertex() {
        let drawing = scene("<svg><path d='M0 0l.1 1l.2-1l-.3 0z'/></svg>");
        assert_eq!(drawing.vertex_count(), 3);
    }

    #[test]
    fn a_path_out_of_range_is_refused() {
        assert_refused("<svg><path d='M0 0H1e41V1z'/></svg>", "limit of 1e40");
        assert_refused("<svg><path d='M0 0Q1e300 1 1 1'/></svg>", "limit of 1e40");
    }
}
