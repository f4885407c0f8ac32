//! What the canvas and the raster panel look at.

mod camera;

pub use camera::{Camera, FIT_MARGIN, grid_step};

use crate::geom::{Rect, vector};
use crate::render::{Options, Viewport};
use crate::scene::{Raster, Scene};

/// The longest side that the raster panel itself renders. An export may be larger.
const LONGEST_PANEL_SIDE: u32 = 4096;

/// The camera, and how the raster panel follows it.
#[derive(Default)]
pub struct View {
    /// What the canvas shows.
    pub camera: Camera,
    /// Whether the raster panel has the centre, and the canvas the side.
    pub is_swapped: bool,
    held: Option<HeldView>,
}

/// What the raster panel shows until the camera moves again.
struct HeldView {
    view: Rect,
    camera_moves: u64,
}

impl View {
    /// Looks at a scene that has just been opened: as it was saved, or else at all of it.
    pub fn show(&mut self, scene: &Scene) {
        let raster = scene.settings.raster.unwrap_or_default();
        match raster.view {
            Some(view) if raster.locked => self.camera.fit(view, FIT_MARGIN / 2.0),
            Some(view) => self.camera.fit(view, 0.0),
            None => self.camera.fit(scene.extent(), FIT_MARGIN),
        }
        self.hold_raster(raster.view);
    }

    /// Keeps the raster panel on a view until the camera moves. With None it follows at once.
    pub fn hold_raster(&mut self, view: Option<Rect>) {
        self.held = view.map(|view| HeldView {
            view,
            camera_moves: self.camera.moves(),
        });
    }

    /// The scene's raster settings, with the view that the panel shows now.
    pub fn raster(&self, scene: &Scene) -> Raster {
        let raster = scene.settings.raster.unwrap_or_default();
        let view = match (raster.view, &self.held) {
            (Some(view), _) if raster.locked => view,
            (_, Some(held)) if held.camera_moves == self.camera.moves() => held.view,
            _ => self.around_the_canvas(raster.size),
        };

        let view = Rect::ALLOWED.clamp_rect(view);
        Raster {
            view: view.has_area().then_some(view),
            ..raster
        }
    }

    /// The least view with these proportions that shows all that the canvas does.
    fn around_the_canvas(&self, (width, height): (u32, u32)) -> Rect {
        let seen = self.camera.view();
        let aspect = f64::from(height) / f64::from(width);
        let across = seen.size().x.max(seen.size().y / aspect);
        Rect::centred(seen.centre(), vector(across, across * aspect))
    }

    /// How the raster panel draws the scene.
    pub fn raster_options(&self, scene: &Scene) -> Options {
        let raster = self.raster(scene);
        let (width, height) = raster.size;
        let shrink = width.max(height).div_ceil(LONGEST_PANEL_SIDE);
        let viewport = Viewport::new(
            raster.view.unwrap_or(self.camera.view()),
            width.div_ceil(shrink),
            height.div_ceil(shrink),
            scene.settings.y_axis,
        );
        Options {
            viewport,
            raster,
            skip_slow_validation: true,
        }
    }

    /// The scene as it is saved or exported: with the panel's view, so that it renders the same.
    pub fn scene_as_shown(&self, scene: &Scene) -> Scene {
        let mut shown = scene.clone();
        shown.settings.raster = Some(self.raster(scene));
        shown
    }
}
