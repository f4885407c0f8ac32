//! PNG files of a scene.

use super::{Options, Viewport, labels, mask, render};
use crate::formats::{self, Notices};
use crate::geom::{Rect, vector};

use crate::raster::MAX_PIXELS;
use crate::scene::{Antialias, Raster, Scene};

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// As the raster panel shows it.
    Picture,
    /// See [`mask`].
    Mask,
    /// See [`labels`].
    Labels(Vec<String>),
}

/// What is left out comes from the scene.
#[derive(Clone, Debug)]
pub struct Request {
    pub content: Content,
    pub size: Option<(u32, u32)>,
    pub view: Option<Rect>,
    pub antialias: Option<Antialias>,
}

pub fn png(scene: &Scene, request: &Request) -> Result<(Vec<u8>, Notices), String> {
    let is_picture = request.content == Content::Picture;
    let viewport = frame(scene, request.size, request.view, !is_picture)?;
    let saved = scene.settings.raster.unwrap_or(Raster {
        antialias: Antialias::Area,
        ..Raster::default()
    });
    let antialias = request.antialias.unwrap_or(if is_picture {
        saved.antialias
    } else {
        Antialias::None
    });
    let options = Options {
        viewport,
        raster: Raster { antialias, ..saved },
        hurried: false,
    };
    let mut notices = Notices::default();
    let bytes = match &request.content {
        Content::Picture => formats::image::png(&render(scene, &options).0),
        Content::Mask => formats::image::grey_png(&mask(scene, &options)),
        Content::Labels(names) => {
            let areas = scene
                .visible(|_| true)
                .filter(|(_, shape)| shape.kind().is_area());
            let mut unlisted = areas
                .map(|(number, _)| scene.label(number))
                .filter(|label| !names.iter().any(|name| name == label));
            if let Some(first) = unlisted.next() {
                let count = 1 + unlisted.count();
                notices.lose(format!(
                    "polygons whose names are not among the labels were left out: {count}, such as `{first}`"
                ));
            }
            formats::image::grey_png(&labels(scene, &options, names)?)
        }
    };
    Ok((bytes?, notices))
}

/// The size and view to render at, where they are not given: those saved in the scene, else the
/// backdrop's own pixels, else everything 1024 wide. For masks the backdrop comes first.
pub fn frame(
    scene: &Scene,
    size: Option<(u32, u32)>,
    view: Option<Rect>,
    for_mask: bool,
) -> Result<Viewport, String> {
    let settings = &scene.settings;
    let saved = settings.raster.map(|raster| (raster.size, raster.view));
    let backdrop = settings
        .backdrop
        .as_ref()
        .filter(|b| b.bounds().has_area())
        .map(|b| (b.size, Some(b.bounds())));
    let (usual_size, usual_view) = if for_mask {
        backdrop.or(saved)
    } else {
        saved.or(backdrop)
    }
    .unzip();
    // A view given alone keeps the usual width and square pixels.
    let fixed_size = size.or(usual_size.filter(|_| view.is_none()));
    let view = view
        .or(usual_view.flatten())
        .unwrap_or_else(|| everything(scene, fixed_size));
    if !view.has_area() || view.size().x.min(view.size().y) < 1e-200 {
        return Err("the view is empty: it needs both a width and a height".to_owned());
    }
    let (width, height) = fixed_size.unwrap_or_else(|| {
        let width = usual_size.map_or(1024, |size| size.0);
        (
            width,
            (f64::from(width) * view.size().y / view.size().x)
                .round()
                .max(1.0) as u32,
        )
    });
    if width == 0 || height == 0 {
        return Err("the size needs at least one pixel each way".to_owned());
    } else if u64::from(width) * u64::from(height) > MAX_PIXELS
        || width.max(height) > Viewport::LONGEST_SIDE
    {
        let side = Viewport::LONGEST_SIDE;
        return Err(format!(
            "{width}×{height} is past the limit of 268 million pixels (16384²), {side} a side"
        ));
    }
    Ok(Viewport::new(view, width, height, settings.y_axis))
}

/// The scene's extent, widened to the image's proportions if those are set.
fn everything(scene: &Scene, size: Option<(u32, u32)>) -> Rect {
    let extent = Some(scene.extent())
        .filter(|extent| !extent.is_empty())
        .unwrap_or(Rect::at(Default::default()));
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
