//! The path of each element that draws one, in the element's own units.

use kurbo::{Affine, Arc, BezPath, PathEl, Point, SvgArc, Vec2};
use svgtypes::{NumberListParser, PathParser, PathSegment};

use super::element::Element;
use super::error::SvgError;
use super::length;
use super::placement::Frame;
use super::xml::tag;
use crate::formats::shared::limits::checkpoint_at;

/// How far the curves that stand for an arc may stray, as a share of its radius.
const ARC_ERROR: f64 = 1e-6;

/// The largest radius of an arc.
const MAX_RADIUS: f64 = 1e18;

/// The path of a shape's element. It is empty if the shape has no size.
pub fn path_of(element: &Element, frame: Frame) -> Result<BezPath, SvgError> {
    let text = |name| element.node.attribute(name).unwrap_or_default().trim();
    let length = |name| length::attribute(element, name, frame.viewport);
    let radii = || {
        let x = length("rx")?.filter(|&radius| radius >= 0.0);
        let y = length("ry")?.filter(|&radius| radius >= 0.0);
        Ok::<Vec2, SvgError>(Vec2::new(x.or(y).unwrap_or(0.0), y.or(x).unwrap_or(0.0)))
    };

    let mut pen = Pen::default();
    match tag(element.node) {
        "path" => pen.path_data(text("d"))?,
        "polyline" => pen.points(text("points"))?,
        "polygon" => {
            pen.points(text("points"))?;
            pen.close();
        }
        "line" => {
            pen.move_to(frame.point(element, "x1", "y1")?);
            pen.draw(PathEl::LineTo(frame.point(element, "x2", "y2")?));
        }
        "rect" => {
            let width = length("width")?.unwrap_or(0.0);
            let height = length("height")?.unwrap_or(0.0);
            let corner = frame.point(element, "x", "y")?;
            pen.rect(corner, Vec2::new(width, height), radii()?)?;
        }
        "circle" => {
            let radius = length("r")?.unwrap_or(0.0);
            pen.ellipse(frame.point(element, "cx", "cy")?, Vec2::splat(radius))?;
        }
        "ellipse" => pen.ellipse(frame.point(element, "cx", "cy")?, radii()?)?,
        _ => {}
    }
    Ok(BezPath::from_vec(pen.elements))
}

/// Builds a path in which each subpath begins with a move.
#[derive(Default)]
struct Pen {
    elements: Vec<PathEl>,
    /// Where the subpath began.
    start: Point,
    at: Point,
}

impl Pen {
    fn move_to(&mut self, to: Point) {
        self.elements.push(PathEl::MoveTo(to));
        self.start = to;
        self.at = to;
    }

    fn is_open(&self) -> bool {
        !matches!(self.elements.last(), None | Some(PathEl::ClosePath))
    }

    fn draw(&mut self, element: PathEl) {
        checkpoint_at(self.elements.len());
        if !self.is_open() {
            self.move_to(self.start);
        }
        self.elements.push(element);
        self.at = element.end_point().unwrap_or(self.start);
    }

    fn close(&mut self) {
        if self.is_open() {
            self.draw(PathEl::ClosePath);
        }
    }

    fn points(&mut self, text: &str) -> Result<(), SvgError> {
        let mut pending_x = None;
        for number in NumberListParser::from(text) {
            let number = number.map_err(|error| SvgError::Points {
                message: error.to_string(),
            })?;
            match pending_x.take() {
                None => pending_x = Some(number),
                Some(x) if self.is_open() => self.draw(PathEl::LineTo(Point::new(x, number))),
                Some(x) => self.move_to(Point::new(x, number)),
            }
        }

        if pending_x.is_some() {
            return Err(SvgError::OddPoints);
        }
        Ok(())
    }

    fn rect(&mut self, corner: Point, size: Vec2, radii: Vec2) -> Result<(), SvgError> {
        if size.x <= 0.0 || size.y <= 0.0 {
            return Ok(());
        }
        let mut radii = Vec2::new(radii.x.min(size.x / 2.0), radii.y.min(size.y / 2.0));
        if radii.x == 0.0 || radii.y == 0.0 {
            radii = Vec2::ZERO;
        }

        // Each side's end, and the end of the arc after it.
        let inner = size - radii;
        let sides = [
            [(inner.x, 0.0), (size.x, radii.y)],
            [(size.x, inner.y), (inner.x, size.y)],
            [(radii.x, size.y), (0.0, inner.y)],
            [(0.0, radii.y), (radii.x, 0.0)],
        ];
        self.move_to(corner + (radii.x, 0.0));
        for [side_end, arc_end] in sides {
            if corner + side_end != self.at {
                self.draw(PathEl::LineTo(corner + side_end));
            }
            self.quarter(corner + arc_end, radii)?;
        }
        self.close();
        Ok(())
    }

    fn ellipse(&mut self, centre: Point, radii: Vec2) -> Result<(), SvgError> {
        if radii.x <= 0.0 || radii.y <= 0.0 {
            return Ok(());
        }

        let Vec2 { x, y } = radii;
        self.move_to(centre + (x, 0.0));
        for end in [(0.0, y), (-x, 0.0), (0.0, -y), (x, 0.0)] {
            self.quarter(centre + end, radii)?;
        }
        self.close();
        Ok(())
    }

    fn quarter(&mut self, to: Point, radii: Vec2) -> Result<(), SvgError> {
        self.arc(SvgArc {
            from: self.at,
            to,
            radii,
            x_rotation: 0.0,
            large_arc: false,
            sweep: true,
        })
    }

    fn arc(&mut self, arc: SvgArc) -> Result<(), SvgError> {
        let chord = arc.to - arc.from;
        let unit = chord.x.hypot(chord.y);
        let radius = arc.radii.x.abs().max(arc.radii.y.abs());
        if radius.max(unit) >= MAX_RADIUS {
            return Err(SvgError::ArcTooLarge);
        }
        if unit == 0.0 {
            return Ok(());
        }

        // kurbo's thresholds are absolute, so the arc is worked out with a chord of 1. Radii that
        // are too small for the chord are scaled up in any case.
        let scaled = SvgArc {
            from: Point::ZERO,
            to: (chord / unit).to_point(),
            radii: arc.radii / unit.min(2.0 * radius),
            ..arc
        };
        let flattest = if arc.large_arc { 1e30 } else { 1e8 };
        let mut curves = Vec::new();
        if scaled.radii.is_finite()
            && radius / unit < flattest
            && let Some(scaled) = Arc::from_svg_arc(&scaled)
        {
            curves.extend(scaled.append_iter(scaled.radii.x.max(scaled.radii.y) * ARC_ERROR));
        }

        let back = Affine::translate(arc.from.to_vec2()) * Affine::scale(unit);
        let last = match curves.pop() {
            Some(PathEl::CurveTo(a, b, _)) => PathEl::CurveTo(back * a, back * b, arc.to),
            _ => PathEl::LineTo(arc.to),
        };
        for curve in curves {
            self.draw(back * curve);
        }
        self.draw(last);
        Ok(())
    }

    /// A renderer draws a path up to its first fault, which here would lose the rest unseen.
    fn path_data(&mut self, data: &str) -> Result<(), SvgError> {
        let mut follows_arc = false;
        for segment in PathParser::from(data) {
            let segment = segment.map_err(|error| SvgError::PathData {
                message: error.to_string(),
            })?;
            self.segment(segment, follows_arc)?;
            follows_arc = matches!(segment, PathSegment::EllipticalArc { .. });
        }
        Ok(())
    }

    fn segment(&mut self, segment: PathSegment, follows_arc: bool) -> Result<(), SvgError> {
        let at = self.at;
        let base = if segment.is_abs() { Point::ZERO } else { at };
        let place = |x: f64, y: f64| base + (x, y);

        // A smooth curve mirrors the last control point of a curve of its own degree.
        let (cubic_control, quadratic_control) = match self.elements.last() {
            Some(&PathEl::CurveTo(_, control, _)) if !follows_arc => (at + (at - control), at),
            Some(&PathEl::QuadTo(control, _)) => (at, at + (at - control)),
            _ => (at, at),
        };

        match segment {
            PathSegment::MoveTo { x, y, .. } => self.move_to(place(x, y)),
            PathSegment::LineTo { x, y, .. } => self.draw(PathEl::LineTo(place(x, y))),
            PathSegment::HorizontalLineTo { x, .. } => {
                self.draw(PathEl::LineTo(Point::new(base.x + x, at.y)));
            }
            PathSegment::VerticalLineTo { y, .. } => {
                self.draw(PathEl::LineTo(Point::new(at.x, base.y + y)));
            }
            PathSegment::CurveTo {
                x1,
                y1,
                x2,
                y2,
                x,
                y,
                ..
            } => {
                self.draw(PathEl::CurveTo(place(x1, y1), place(x2, y2), place(x, y)));
            }
            PathSegment::SmoothCurveTo { x2, y2, x, y, .. } => {
                self.draw(PathEl::CurveTo(cubic_control, place(x2, y2), place(x, y)));
            }
            PathSegment::Quadratic { x1, y1, x, y, .. } => {
                self.draw(PathEl::QuadTo(place(x1, y1), place(x, y)));
            }
            PathSegment::SmoothQuadratic { x, y, .. } => {
                self.draw(PathEl::QuadTo(quadratic_control, place(x, y)));
            }
            PathSegment::EllipticalArc {
                rx,
                ry,
                x_axis_rotation,
                large_arc,
                sweep,
                x,
                y,
                ..
            } => {
                self.arc(SvgArc {
                    from: at,
                    to: place(x, y),
                    radii: Vec2::new(rx, ry),
                    x_rotation: (x_axis_rotation % 360.0).to_radians(),
                    large_arc,
                    sweep,
                })?;
            }
            PathSegment::ClosePath { .. } => self.close(),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use crate::formats::testing::assert_refused;
    use crate::testing::{scene, wkt};

    #[test]
    fn curved_shapes_have_their_areas_at_any_size() {
        for (element, area) in [
            ("<circle r='1e-7'/>", PI * 1e-14),
            ("<ellipse cx='5e6' rx='2' ry='3'/>", PI * 6.0),
            ("<rect width='4' height='2' rx='1'/>", 4.0 + PI),
            ("<path d='M0 0a1e-9 1e-9 0 0 0 2 0z'/>", PI / 2.0),
            ("<path d='M0 0Q1 3 2 0T4 0V-9H0z'/>", 36.0),
            ("<path d='M0 0c0 3 2 3 2 0s2-3 2 0V-9H0z'/>", 36.0),
        ] {
            let found = scene(&format!("<svg>{element}</svg>")).shapes()[0]
                .prepare()
                .area();
            assert!((found / area - 1.0).abs() < 1e-3, "{found} for {element}");
        }
    }

    #[test]
    fn a_path_goes_on_from_its_start_after_a_close() {
        let drawing = scene("<svg><path fill='none' stroke='red' d='M1 1h4v4zl-1 0'/></svg>");
        assert_eq!(
            wkt(&drawing),
            "POLYGON((1 1,5 1,5 5,1 1))\nLINESTRING(1 1,0 1)"
        );
    }

    #[test]
    fn broken_points_are_refused() {
        assert_refused(
            "<svg><polygon points='0,0 5,0 5,5 x 0,5'/></svg>",
            "the points are broken",
        );
    }

    #[test]
    fn broken_path_data_is_refused_with_its_line() {
        assert_refused(
            "<svg xmlns='http://www.w3.org/2000/svg'>\n<path d='M0 0L4 0L4 x'/></svg>",
            "line 2: the path data is broken",
        );
    }

    #[test]
    fn a_huge_arc_is_refused() {
        assert_refused(
            "<svg><path d='M0 4a1 1 0 0 0 1e54 1z'/></svg>",
            "limit of 1e18",
        );
        assert_refused("<svg><circle r='1e38'/></svg>", "limit of 1e18");
    }
}
