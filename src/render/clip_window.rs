//! The clip window as pixels.

use super::Viewport;
use super::project::{Detail, Projector};
use crate::raster::scan::ScanConverter;
use crate::raster::{BitPlane, Path, PixelBox};
use crate::scene::Scene;

/// The pixels whose centres are in the pinned clip window, if there is one.
pub(super) fn window_pixels(
    scene: &Scene,
    viewport: &Viewport,
    area: PixelBox,
) -> Option<BitPlane> {
    let (outline, rule) = scene.settings.window.as_ref()?.to_outline();
    let mut path = Path::default();
    Projector::new(*viewport, area, 1.0, Detail::Centres).outline(&outline, &mut path);

    let mut plane = BitPlane::new(area);
    ScanConverter::default().fill(&path, rule, area, &mut (), |span| plane.set_span(span));
    Some(plane)
}
