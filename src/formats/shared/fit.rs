//! Fitting shapes to what a format can hold, and saying what that loses.

use std::borrow::Cow;
use std::sync::Arc;

use crate::formats::notices::Loss;
use crate::formats::{Format, Notices, WriteError, WriteOptions};
use crate::geom::chain::drop_repeats;
use crate::geom::clip_polygon::clip_polygon;
use crate::geom::convex::convex_pieces;
use crate::geom::{Circle, FillRule, Outline, Piece, Point, Rect, Region, point, validity};
use crate::scene::{Geometry, Kind, Scene, Shape, Style};

/// The scene with the normalising and rounding that were asked for.
pub(crate) fn adjusted<'a>(
    scene: &'a Scene,
    options: &WriteOptions,
    notices: &mut Notices,
) -> Result<Cow<'a, Scene>, WriteError> {
    let mut scene = Cow::Borrowed(scene);
    if options.normalised {
        let backdrop = scene
            .to_mut()
            .settings
            .backdrop
            .take()
            .filter(|backdrop| backdrop.bounds().has_area());
        let frame = backdrop.ok_or(WriteError::NoBackdrop)?.bounds();
        notices.lose_silently(Loss::Scale);
        let unit = |p: Point| {
            point(
                (p.x - frame.min.x) / frame.size().x,
                (p.y - frame.min.y) / frame.size().y,
            )
        };
        scene.to_mut().update_shapes(|shape| {
            let geometry = &shape.geometry;
            shape.geometry = Arc::new(geometry.with_outline(geometry.outline().map(unit)));
        });
    }
    if let Some(decimals) = options.decimals.map(usize::from) {
        // Through text, so that the result prints with no more digits than were asked for.
        let round = |value: f64| format!("{value:.decimals$}").parse().unwrap_or(value) + 0.0;
        let snap = |p: Point| point(round(p.x), round(p.y));
        scene.to_mut().update_shapes(|shape| {
            let rounded = Arc::new(match &*shape.geometry {
                Geometry::Circle(circle) => {
                    Geometry::Circle(Circle::new(snap(circle.centre()), round(circle.radius())))
                }
                geometry => geometry.with_outline(geometry.outline().map(snap)),
            });
            if shape.kind() == Kind::Polygon
                && is_spoilt(rounded.outline())
                && shape.geometry.outline().validity().is_valid()
            {
                notices.lose(Loss::Validity);
            }
            shape.geometry = rounded;
        });
    }
    Ok(scene)
}

/// Whether rounded rings are invalid. They may lie on themselves many times over, so the search is
/// without their repeated vertices, and stops at the first fault.
fn is_spoilt(rings: &Outline) -> bool {
    let mut pieces = rings.to_pieces();
    pieces.iter_mut().flatten().for_each(drop_repeats);
    validity::check(&Outline::from_pieces(pieces), 0).more
}

/// One notice for everything besides geometry that the scene has and the format has no place for.
pub(crate) fn losses(scene: &Scene, format: Format, notices: &mut Notices) {
    use Format::{GeoJson, Labelme, Svg};
    let any = |has: fn(&Shape) -> bool| scene.shapes().iter().any(|shape| has(shape));
    let kept = |key: &str| {
        scene.settings.kept.contains_key(key)
            || scene.shapes().iter().any(|s| s.kept.contains_key(key))
    };
    let settings = &scene.settings;
    let things: [(&str, bool, &[Format]); 10] = [
        (
            "names",
            any(|shape| !shape.name.is_empty()),
            &[GeoJson, Labelme, Svg],
        ),
        (
            "properties",
            any(|shape| !shape.properties.is_empty()),
            &[GeoJson, Labelme],
        ),
        (
            "GeoJSON's ids and other members",
            kept(GeoJson.word()),
            &[GeoJson],
        ),
        ("labelme's other keys", kept(Labelme.word()), &[Labelme]),
        (
            "styles",
            any(|shape| shape.style != Style::default()),
            &[Svg],
        ),
        (
            "patterns",
            format == Svg && any(|shape| shape.style.fill.pattern.is_some()),
            &[],
        ),
        (
            "hiding and locking",
            any(|shape| shape.hidden || shape.locked),
            &[],
        ),
        ("the backdrop", settings.backdrop.is_some(), &[Labelme, Svg]),
        ("bucket fills", !settings.seeds.is_empty(), &[]),
        ("the clip window", settings.window.is_some(), &[]),
    ];
    let lost: Vec<&str> = things
        .iter()
        .filter(|(_, has, holders)| *has && !holders.contains(&format))
        .map(|thing| thing.0)
        .collect();
    if format != Format::Ron && !lost.is_empty() {
        notices.lose(format!(
            "left out of {}: {}",
            format.title(),
            lost.join(", ")
        ));
    }
}

/// An outline that covers the shape's area under the even-odd rule: the stored one, unless the
/// non-zero rule fills more.
pub(crate) fn even_odd<'a>(shape: &'a Shape, notices: &mut Notices) -> &'a Outline {
    let outline = shape.geometry.outline();
    if shape.kind() == Kind::Circle {
        notices.lose(Loss::Circles);
    } else if shape.kind() == Kind::Polygon && shape.rule == FillRule::NonZero {
        let [even_odd, non_zero] =
            [FillRule::EvenOdd, FillRule::NonZero].map(|rule| Region::new(outline, rule).covered());
        if non_zero.area() > even_odd.area() * (1.0 + 1e-13) {
            notices.lose(Loss::NonZeroRings);
            return non_zero.outline;
        }
    }
    outline
}

/// The shape as separate lists of vertices: rings without holes, lines, or all its points as one.
pub(crate) fn plain_lists(shape: &Shape, notices: &mut Notices) -> Vec<Vec<Point>> {
    let outline = even_odd(shape, notices);
    let lists = match shape.kind() {
        Kind::Point => vec![outline.vertices().map(|(_, p)| p).collect()],
        Kind::Polygon if outline.chains().len() > 1 => {
            let mut rings = Vec::new();
            for piece in Region::new(outline, FillRule::EvenOdd)
                .covered()
                .outline
                .to_pieces()
            {
                if piece.len() > 1 {
                    notices.lose(Loss::Holes);
                }
                cut_open(piece, &mut rings);
            }
            rings
        }
        _ => outline
            .chains()
            .iter()
            .map(|chain| chain.vertices().to_vec())
            .collect(),
    };
    if lists.len() > 1 && outline.parts().nth(1).is_some() {
        notices.lose(Loss::Parts);
    }
    lists
}

/// Cuts a valid piece in two through its middle hole, until no hole is left.
fn cut_open(mut piece: Piece, rings: &mut Vec<Vec<Point>>) {
    let mut holes: Vec<Rect> = piece[1..].iter().map(|hole| Rect::around(hole)).collect();
    holes.sort_by(|a, b| a.centre().x.total_cmp(&b.centre().x));
    let Some(&hole) = holes.get(holes.len() / 2) else {
        return rings.append(&mut piece);
    };
    let outline = Outline::from_pieces([piece]);
    let (region, all, middle) = (
        Region::new(&outline, FillRule::EvenOdd),
        outline.bounds(),
        hole.centre(),
    );
    if !hole.surrounds(Rect::at(middle)) {
        // No line fits between the sides of a hole this thin, but a triangulation needs none.
        return rings.extend(convex_pieces(region, usize::MAX));
    }
    let left = Rect::new(all.min, point(middle.x, all.max.y));
    for half in [left, Rect::new(point(middle.x, all.min.y), all.max)] {
        clip_polygon(region, half)
            .into_iter()
            .for_each(|piece| cut_open(piece, rings));
    }
}
