//! From usvg's curves in single precision to vertices in double.

use kurbo::{BezPath, PathEl};
use usvg::tiny_skia_path::{self, PathSegment};

use crate::formats::shared::limits::checkpoint_at;
use crate::geom::{Point, point};

/// How far a flattened curve may stray, as a share of the size of its subpath.
const FLATNESS: f64 = 1e-4;

/// A subpath with its curves flattened.
pub struct Subpath {
    /// Never empty.
    pub vertices: Vec<Point>,
    /// Whether it ends with `Z`.
    pub is_closed: bool,
}

/// The subpaths of a path, in the page's coordinates.
pub fn subpaths(path: &usvg::Path) -> Vec<Subpath> {
    let place = |mut p: tiny_skia_path::Point| {
        path.abs_transform().map_point(&mut p);
        kurbo::Point::new(widened(p.x), widened(p.y))
    };

    let mut elements = Vec::new();
    for segment in path.data().segments() {
        checkpoint_at(elements.len());
        elements.push(match segment {
            PathSegment::MoveTo(p) => PathEl::MoveTo(place(p)),
            PathSegment::LineTo(p) => PathEl::LineTo(place(p)),
            PathSegment::QuadTo(a, p) => PathEl::QuadTo(place(a), place(p)),
            PathSegment::CubicTo(a, b, p) => PathEl::CurveTo(place(a), place(b), place(p)),
            PathSegment::Close => PathEl::ClosePath,
        });
    }

    elements
        .chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
        .filter(|elements| elements.len() > 1)
        .map(flatten)
        .collect()
}

fn flatten(elements: &[PathEl]) -> Subpath {
    if !elements.iter().all(PathEl::is_finite) {
        // The reader refuses this along with every other shape that is out of range.
        return Subpath {
            vertices: vec![point(f64::INFINITY, 0.0)],
            is_closed: false,
        };
    }

    let size = BezPath::from_vec(elements.to_vec()).control_box().size();
    let tolerance = (size.max_side() * FLATNESS).max(1e-60);
    let mut vertices = Vec::new();
    kurbo::flatten(elements.iter().copied(), tolerance, |element| {
        checkpoint_at(vertices.len());
        if let Some(end) = element.end_point() {
            vertices.push(point(end.x, end.y));
        }
    });

    Subpath {
        vertices,
        is_closed: elements.last() == Some(&PathEl::ClosePath),
    }
}

/// The f64 with the same shortest digits, so that 0.1 in the file is 0.1 in the scene.
pub fn widened(value: f32) -> f64 {
    fast_float2::parse(zmij::Buffer::new().format(value)).unwrap_or(f64::NAN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn widening_keeps_the_digits() {
        assert_eq!(widened(0.1), 0.1);
    }
}
