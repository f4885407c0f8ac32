//! What the raster panel shows: the render, and the bucket's or the light's preview over it.

use std::sync::Arc;

use super::jobs::{Cached, Effort};
use super::{Editor, Flag, Tool, edits};
use crate::geom::{Point, Rect, vector};
use crate::raster::light::{Beam, Lighting, Medium, Visit};
use crate::raster::{Color, Image, Pixel, Span, pixel_at};
use crate::render::{self, Options, Viewport, Work, bucket};
use crate::scene::{Antialias, Raster, Scene, Seed};

/// A render of no more samples than this is done at once.
const SMALL: u64 = 1 << 19;

/// The most pixels that the panel itself renders. A scene file may ask for more, for export.
const MOST_SHOWN: u32 = 4096;

pub struct Rendering {
    pub viewport: Viewport,
    pub image: Arc<Image>,
    pub work: Work,
}

/// The ray of light under the cursor.
pub struct LightRay {
    /// In pixels.
    pub from: Point,
    pub beam: Beam,
    pub visits: Vec<Visit>,
}

/// The scene's revision, whether it has been checked, and how it is drawn.
type Key = (u64, bool, Options);

#[derive(Default)]
pub struct Panel {
    pub rendering: Cached<Key, Rendering>,
    /// The pixels that a click of the bucket would fill.
    pub bucket: Cached<(u64, (i32, i32), Seed), Vec<Span>>,
    /// The polygons' coverage, while the chart is open.
    pub coverage: Cached<Key, Image<u8>>,
    medium: Cached<Key, Arc<Medium>>,
    pub lighting: Cached<(u64, Point), Lighting>,
    pub light_ray: Option<LightRay>,
    /// A view that is shown until the camera moves again, and how often it had moved.
    held_view: Option<(Rect, u64)>,
}

impl Editor {
    /// The scene's raster settings, with the view that the panel shows now.
    pub fn raster(&self) -> Raster {
        let raster = self.scene().settings.raster.unwrap_or_default();
        let held = self
            .panel
            .held_view
            .filter(|held| held.1 == self.camera.moves())
            .map(|held| held.0);
        let view = raster
            .view
            .filter(|_| raster.locked)
            .or(held)
            .unwrap_or_else(|| {
                let (seen, aspect) = (
                    self.camera.view(),
                    f64::from(raster.size.1) / f64::from(raster.size.0),
                );
                let width = seen.size().x.max(seen.size().y / aspect);
                Rect::centred(seen.centre(), vector(width, width * aspect))
            });

        Raster {
            view: Some(Rect::ALLOWED.clamp_rect(view)).filter(|view| view.has_area()),
            ..raster
        }
    }

    pub(super) fn hold_raster_view(&mut self, view: Option<Rect>) {
        self.panel.held_view = view.map(|view| (view, self.camera.moves()));
    }

    pub fn raster_options(&self) -> Options {
        let raster = self.raster();
        let shrink = raster.size.0.max(raster.size.1).div_ceil(MOST_SHOWN);
        let (width, height) = (
            raster.size.0.div_ceil(shrink),
            raster.size.1.div_ceil(shrink),
        );
        let viewport = Viewport::new(
            raster.view.unwrap_or(self.camera.view()),
            width,
            height,
            self.scene().settings.y_axis,
        );
        Options {
            viewport,
            raster,
            hurried: true,
        }
    }

    /// Changes the raster settings, as [`Self::adjust`] does. Locking keeps the view that is shown.
    pub fn adjust_raster(&mut self, change: impl FnOnce(&mut Raster)) {
        let mut raster = self.raster();
        change(&mut raster);
        if raster.size != self.raster().size {
            self.hold_raster_view(None);
        }
        raster.view = raster.view.filter(|_| raster.locked);
        self.adjust("raster settings", |scene, _| {
            edits::settings(scene, |settings| settings.raster = Some(raster))
        });
    }

    /// The scene as it is saved or exported: with the panel's view, so that rendering it gives the panel's pixels.
    pub fn scene_as_shown(&self) -> Scene {
        let mut scene = self.scene().clone();
        scene.settings.raster = Some(self.raster());
        scene
    }

    pub(super) fn update_panel(&mut self) {
        let (options, scene) = (self.raster_options(), self.document.scene());
        let by_area = matches!(
            options.raster.antialias,
            Antialias::Area | Antialias::Weighted
        );
        let key = (
            self.document.revision(),
            by_area && !self.live.problems.is_behind(),
            options,
        );
        let samples = match options.raster.antialias {
            Antialias::Super => u64::from(options.raster.samples).pow(2),
            Antialias::Weighted => 16,
            _ => 1,
        };
        let effort = Effort::inline_if(
            u64::from(options.viewport.width) * u64::from(options.viewport.height) * samples
                <= SMALL,
        );
        let (eye, panel, pace) = (self.eye(), &mut self.panel, &self.pace);
        if !(self.preferences.is_on(Flag::RasterPanel) || self.swapped || self.tool == Tool::Bucket)
        {
            panel.rendering.clear();
        } else {
            panel.rendering.refresh(key, pace, || {
                let scene = scene.clone();
                (effort, move || {
                    let (image, work) = render::render(&scene, &options);
                    Rendering {
                        viewport: options.viewport,
                        image: Arc::new(image),
                        work,
                    }
                })
            });
        }
        if self.preferences.is_on(Flag::Chart) {
            panel.coverage.refresh(key, pace, || {
                let scene = scene.clone();
                (effort, move || render::mask(&scene, &options))
            });
        }
        match (
            panel.rendering.latest(),
            self.cursor
                .filter(|_| self.tool == Tool::Bucket && self.explanation.is_none()),
        ) {
            (
                Some(Rendering {
                    viewport, image, ..
                }),
                Some(cursor),
            ) => {
                let key = (
                    panel.rendering.version(),
                    pixel_at(viewport.to_pixel(cursor.at)),
                    self.bucket.clone(),
                );
                panel.bucket.refresh_now(key, || {
                    let mut spans = Vec::new();
                    bucket::region(
                        image,
                        viewport,
                        &Seed {
                            at: cursor.at,
                            ..self.bucket.clone()
                        },
                        &mut (),
                    )
                    .each_span(|span| spans.push(span));
                    spans
                });
            }
            _ => panel.bucket.clear(),
        }
        let from = eye
            .map(|eye| options.viewport.to_pixel(eye))
            .filter(|&from| options.viewport.area().rect().contains(from));
        panel.light_ray = None;
        let Some(from) = from else {
            return panel.lighting.clear();
        };
        panel.medium.refresh(key, pace, || {
            let mut scene = scene.clone();
            scene.settings.backdrop = None;
            let options = Options {
                raster: Raster {
                    background: Color::CLEAR,
                    ..options.raster
                },
                ..options
            };
            (effort, move || {
                Arc::new(Medium::new(
                    render::render(&scene, &options).0.map(Pixel::alpha),
                ))
            })
        });
        if let Some(medium) = panel.medium.fresh().cloned() {
            let toward = self
                .cursor
                .map(|cursor| options.viewport.to_pixel(cursor.at) - from)
                .filter(|toward| toward.length() > 0.0);
            let mut visits = Vec::new();
            let beam = medium.march(
                from,
                toward.map_or(vector(1.0, 0.0), |toward| toward / toward.length()),
                true,
                &mut visits,
            );
            panel.light_ray = Some(LightRay { from, beam, visits });
            panel
                .lighting
                .refresh((panel.medium.version(), from), pace, || {
                    (effort, move || medium.illuminate(from, true))
                });
        }
    }
}
