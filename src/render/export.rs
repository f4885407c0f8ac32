//! PNG files of a scene.

use super::{Options, RenderError, Viewport, labels, mask, render};
use crate::formats::{self, Custom, Notices};
use crate::geom::{Point, Rect, vector};
use crate::raster::MAX_PIXELS;
use crate::scene::{Antialias, Raster, Scene};

/// The width of an image where nothing else gives one.
const DEFAULT_WIDTH: u32 = 1024;

/// What an image shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// As the raster panel shows it.
    Picture,
    /// See [`mask()`].
    Mask,
    /// See [`labels`].
    Labels(Vec<String>),
}

/// An image to make. What is left out comes from the scene.
#[derive(Clone, Debug)]
pub struct Request {
    /// What it shows.
    pub content: Content,
    /// The width and height in pixels.
    pub size: Option<(u32, u32)>,
    /// The part of the scene to show.
    pub view: Option<Rect>,
    /// How edges are smoothed. A mask has none unless it is asked for, and labels never do.
    pub antialias: Option<Antialias>,
}

/// The bytes of a PNG file, with a notice of any shapes that it leaves out.
pub fn to_png(scene: &Scene, request: &Request) -> Result<(Vec<u8>, Notices), RenderError> {
    let is_picture = request.content == Content::Picture;
    let viewport = frame(scene, request.size, request.view, !is_picture)?;
    let mut raster = scene.settings.raster.unwrap_or(Raster {
        antialias: Antialias::Area,
        ..Raster::default()
    });
    if let Some(antialias) = request.antialias {
        raster.antialias = antialias;
    } else if !is_picture {
        raster.antialias = Antialias::None;
    }
    let options = Options {
        viewport,
        raster,
        skip_slow_validation: false,
    };

    let mut notices = Notices::default();
    if !is_picture {
        note_without_area(scene, &mut notices);
    }
    let encoded = match &request.content {
        Content::Picture => formats::image::png(&render(scene, &options).0),
        Content::Mask => formats::image::grey_png(&mask(scene, &options)),
        Content::Labels(names) => {
            check_names(scene, names, &mut notices)?;
            formats::image::grey_png(&labels(scene, &options, names)?)
        }
    };
    Ok((encoded?, notices))
}

/// The polygons that a label image leaves out.
#[derive(Debug, thiserror::Error)]
#[error("polygons whose names are not among the labels were left out: {count}, such as `{first}`")]
struct Unlisted {
    count: usize,
    first: String,
}

/// The lines and points that a mask or a label image leaves out.
#[derive(Debug, thiserror::Error)]
#[error("lines and points cover no area, and were left out: {count}, such as `{first}`")]
struct WithoutArea {
    count: usize,
    first: String,
}

fn note_without_area(scene: &Scene, notices: &mut Notices) {
    let mut left_out = scene
        .visible(|_| true)
        .filter(|(_, shape)| !shape.kind().is_area());
    if let Some((id, _)) = left_out.next() {
        notices.lose(Custom::new(WithoutArea {
            count: 1 + left_out.count(),
            first: scene.label(id).to_string(),
        }));
    }
}

/// Notes the polygons that a label image leaves out, and refuses one that leaves out all.
fn check_names(scene: &Scene, names: &[String], notices: &mut Notices) -> Result<(), RenderError> {
    let (listed, unlisted): (Vec<_>, Vec<_>) = scene
        .visible(|_| true)
        .filter(|(_, shape)| shape.kind().is_area())
        .map(|(id, _)| scene.label(id))
        .partition(|label| names.iter().any(|name| name == label));

    let first = unlisted.first().map(ToString::to_string);
    if listed.is_empty() {
        return Err(first.map_or(RenderError::NothingToLabel, RenderError::NoLabelMatches));
    }
    if let Some(first) = first {
        let count = unlisted.len();
        notices.lose(Custom::new(Unlisted { count, first }));
    }
    Ok(())
}

/// The size and view to render at, where they are not given: those saved in the scene, else the
/// backdrop's own pixels, else everything 1024 wide. For masks the backdrop comes first.
pub fn frame(
    scene: &Scene,
    size: Option<(u32, u32)>,
    view: Option<Rect>,
    for_mask: bool,
) -> Result<Viewport, RenderError> {
    let usual = Framing::of(scene, for_mask);

    // A view given alone keeps the usual width and square pixels.
    let fixed_size = if view.is_some() {
        size
    } else {
        size.or(usual.size)
    };
    let view = view
        .or(usual.view)
        .unwrap_or_else(|| everything(scene, fixed_size));
    if !view.has_area() || view.size().x.min(view.size().y) < 1e-200 {
        return Err(RenderError::EmptyView);
    }

    let (width, height) = fixed_size.unwrap_or_else(|| {
        let width = usual.size.map_or(DEFAULT_WIDTH, |(width, _)| width);
        let height = f64::from(width) * view.size().y / view.size().x;
        (width, height.round().max(1.0) as u32)
    });
    if width == 0 || height == 0 {
        return Err(RenderError::EmptySize);
    }
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MAX_PIXELS || width.max(height) > Viewport::LONGEST_SIDE {
        return Err(RenderError::TooLarge { width, height });
    }

    Ok(Viewport::new(view, width, height, scene.settings.y_axis))
}

/// The size and view that a scene itself suggests.
#[derive(Default)]
struct Framing {
    size: Option<(u32, u32)>,
    view: Option<Rect>,
}

impl Framing {
    fn of(scene: &Scene, prefers_backdrop: bool) -> Framing {
        let saved = scene.settings.raster.map(|raster| Framing {
            size: Some(raster.size),
            view: raster.view,
        });
        let backdrop = scene
            .settings
            .backdrop
            .as_ref()
            .filter(|backdrop| backdrop.bounds().has_area())
            .map(|backdrop| Framing {
                size: Some(backdrop.size),
                view: Some(backdrop.bounds()),
            });

        if prefers_backdrop {
            backdrop.or(saved).unwrap_or_default()
        } else {
            saved.or(backdrop).unwrap_or_default()
        }
    }
}

/// The scene's extent, widened to the image's proportions if those are set.
fn everything(scene: &Scene, size: Option<(u32, u32)>) -> Rect {
    let mut extent = scene.extent();
    if extent.is_empty() {
        extent = Rect::at(Point::default());
    }

    // A point or a level line still needs a view with an area.
    let least = if extent.extent() > 0.0 {
        extent.extent() / 16.0
    } else {
        extent.magnitude().max(1.0)
    };
    let mut span = extent.size();
    if span.x.min(span.y) < least / 16.0 {
        span = vector(span.x.max(least), span.y.max(least));
    }

    if let Some((width, height)) = size {
        let aspect = f64::from(width.max(1)) / f64::from(height.max(1));
        span = vector(span.x.max(span.y * aspect), span.y.max(span.x / aspect));
    }

    if span == extent.size() {
        extent
    } else {
        Rect::centred(extent.centre(), span)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::point;
    use crate::testing::scene;

    fn framed(size: Option<(u32, u32)>, view: Option<Rect>) -> Result<Viewport, RenderError> {
        frame(&scene("POLYGON((0 0,4 0,4 2,0 2))"), size, view, false)
    }

    #[test]
    fn with_nothing_given_everything_is_shown_at_the_default_width() {
        let viewport = framed(None, None).unwrap();
        assert_eq!(viewport.view, Rect::new(point(0.0, 0.0), point(4.0, 2.0)));
        assert_eq!((viewport.width, viewport.height), (1024, 512));
    }

    #[test]
    fn a_view_with_no_area_is_refused() {
        let line = Rect::new(point(0.0, 0.0), point(4.0, 0.0));
        assert_eq!(framed(None, Some(line)), Err(RenderError::EmptyView));
    }

    #[test]
    fn a_size_with_no_pixels_is_refused() {
        assert_eq!(framed(Some((8, 0)), None), Err(RenderError::EmptySize));
    }

    #[test]
    fn a_size_past_the_limit_is_refused_with_the_limit() {
        assert_eq!(
            framed(Some((20_000, 20_000)), None)
                .unwrap_err()
                .to_string(),
            "20000×20000 is past the limit of 268 million pixels (16384²), 1048576 a side"
        );
    }

    fn notices_of(text: &str, content: Content) -> Result<Vec<String>, RenderError> {
        let request = Request {
            content,
            size: Some((4, 4)),
            view: None,
            antialias: None,
        };
        Ok(to_png(&scene(text), &request)?.1.messages())
    }

    #[test]
    fn lines_and_points_that_are_left_out_are_told_of() {
        let text = "POLYGON((0 0,4 0,4 2)) LINESTRING(0 0,1 1) POINT(1 1)";
        for content in [Content::Mask, Content::Labels(vec!["#1".into()])] {
            assert_eq!(
                notices_of(text, content).unwrap(),
                ["lines and points cover no area, and were left out: 2, such as `#2`"]
            );
        }
    }

    #[test]
    fn labels_that_match_no_polygon_are_refused() {
        let only = |name: &str| Content::Labels(vec![name.into()]);
        assert_eq!(
            notices_of("POLYGON((0 0,4 0,4 2))", only("cat")),
            Err(RenderError::NoLabelMatches("#1".into()))
        );
        assert_eq!(
            notices_of("POINT(1 1)", only("#1")),
            Err(RenderError::NothingToLabel)
        );
    }
}
