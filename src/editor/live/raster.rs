//! What the raster panel shows: the render, and the bucket's or the light's preview over it.

use std::sync::Arc;

use super::probe::Situation;
use crate::editor::jobs::{Computed, Effort, Memo, Schedule, Task, Version};
use crate::editor::pointer::Spot;
use crate::geom::{Point, vector};
use crate::raster::light::{Beam, Lighting, Medium, Visit};
use crate::raster::{Color, Image, Pixel, Span, pixel_at};
use crate::render::{self, Options, Viewport, Work, bucket};
use crate::scene::{Antialias, Scene, Seed};

/// A render of no more samples than this is done at once.
const SMALL: u64 = 1 << 19;

/// The panel's pixels.
pub struct Rendering {
    /// Where they lie in the scene.
    pub viewport: Viewport,
    /// The pixels.
    pub image: Image,
    /// What drawing them took.
    pub work: Work,
}

/// The ray of light under the cursor.
pub struct LightRay {
    /// How the light fades along it.
    pub beam: Beam,
    /// The cells that it went through.
    pub visits: Vec<Visit>,
}

/// How a scene is drawn.
#[derive(Clone, Copy, PartialEq)]
struct Drawing {
    options: Options,
    /// Area coverage is exact only for shapes that have been checked, so it is drawn again then.
    is_checked: bool,
}

/// Draws the scene.
#[derive(Clone, PartialEq)]
pub struct RenderTask(Drawing);

impl Task for RenderTask {
    type Output = Rendering;
    const DOING: &'static str = "Drawing the raster panel";

    fn run(&self, scene: &Scene) -> Rendering {
        let options = &self.0.options;
        let (image, work) = render::render(scene, options);
        Rendering {
            viewport: options.viewport,
            image,
            work,
        }
    }
}

/// Finds how much of each pixel the polygons cover.
#[derive(Clone, PartialEq)]
pub struct CoverageTask(Drawing);

impl Task for CoverageTask {
    type Output = Image<u8>;
    const DOING: &'static str = "Finding the coverage";

    fn run(&self, scene: &Scene) -> Image<u8> {
        render::mask(scene, &self.0.options)
    }
}

/// Finds how dense each pixel is to light.
#[derive(Clone, PartialEq)]
struct MediumTask(Drawing);

impl Task for MediumTask {
    type Output = Arc<Medium>;
    const DOING: &'static str = "Finding what stops the light";

    fn run(&self, scene: &Scene) -> Arc<Medium> {
        let mut scene = scene.clone();
        scene.settings.backdrop = None;
        let mut options = self.0.options;
        options.raster.background = Color::CLEAR;

        let (image, _) = render::render(&scene, &options);
        Arc::new(Medium::new(image.map(Pixel::alpha)))
    }
}

/// Lights every pixel from one place.
#[derive(Clone)]
pub struct LightTask {
    medium: Arc<Medium>,
    /// In pixels.
    from: Point,
}

impl PartialEq for LightTask {
    fn eq(&self, other: &LightTask) -> bool {
        Arc::ptr_eq(&self.medium, &other.medium) && self.from == other.from
    }
}

impl Task for LightTask {
    type Output = Lighting;
    const DOING: &'static str = "Lighting";

    fn run(&self, _: &Scene) -> Lighting {
        self.medium.illuminate(self.from, true)
    }
}

#[derive(PartialEq)]
struct BucketKey {
    rendering: Version,
    pixel: (i32, i32),
    fill: Seed,
}

/// The live results in pixel space.
#[derive(Default)]
pub struct RasterPanel {
    /// The panel's pixels.
    pub rendering: Computed<RenderTask>,
    /// The polygons' coverage, while the chart is open.
    pub coverage: Computed<CoverageTask>,
    /// The light from the ray probe's eye.
    pub lighting: Computed<LightTask>,
    /// The ray of that light which goes toward the cursor.
    pub light_ray: Option<LightRay>,
    medium: Computed<MediumTask>,
    bucket: Memo<BucketKey, Vec<Span>>,
}

impl RasterPanel {
    /// The pixels of the latest rendering that a click of the bucket would fill.
    pub fn bucket(&self) -> Option<&[Span]> {
        self.bucket.get().map(Vec::as_slice)
    }

    /// `is_checked` says whether every shape's validity is known.
    pub(super) fn update(
        &mut self,
        situation: &Situation,
        cursor: Option<Spot>,
        is_checked: bool,
        schedule: &mut Schedule,
    ) {
        let options = situation.raster;
        let by_area = matches!(
            options.raster.antialias,
            Antialias::Area | Antialias::Weighted
        );
        let drawing = Drawing {
            options,
            is_checked: by_area && is_checked,
        };
        let effort = |_: &Schedule| effort(&options);

        if situation.shows_raster || situation.probe.bucket.is_some() {
            self.rendering
                .request(RenderTask(drawing), schedule, effort);
        } else {
            self.rendering.clear();
        }
        if situation.shows_chart {
            self.coverage
                .request(CoverageTask(drawing), schedule, effort);
        } else {
            self.coverage.clear();
        }

        let cursor = cursor.map(|cursor| cursor.at);
        self.update_bucket(situation.probe.bucket.as_ref(), cursor);
        let eye = situation.probe.rays.map(|query| query.eye);
        self.update_light(drawing, eye, cursor, schedule);
    }

    fn update_bucket(&mut self, fill: Option<&Seed>, cursor: Option<Point>) {
        let (Some(fill), Some(at), Some(rendering)) = (fill, cursor, self.rendering.latest())
        else {
            self.bucket.clear();
            return;
        };

        let key = BucketKey {
            rendering: self.rendering.version(),
            pixel: pixel_at(rendering.viewport.to_pixel(at)),
            fill: fill.clone(),
        };
        self.bucket.update(key, |_| {
            let seed = Seed { at, ..fill.clone() };
            let region = bucket::region(&rendering.image, &rendering.viewport, &seed, &mut ());
            let mut spans = Vec::new();
            region.each_span(|span| spans.push(span));
            spans
        });
    }

    fn update_light(
        &mut self,
        drawing: Drawing,
        eye: Option<Point>,
        cursor: Option<Point>,
        schedule: &mut Schedule,
    ) {
        self.light_ray = None;
        let viewport = drawing.options.viewport;
        let eye = eye.map(|eye| viewport.to_pixel(eye));
        let Some(from) = eye.filter(|&eye| viewport.area().rect().contains(eye)) else {
            self.medium.clear();
            self.lighting.clear();
            return;
        };

        let effort = |_: &Schedule| effort(&drawing.options);
        self.medium.request(MediumTask(drawing), schedule, effort);
        let Some(medium) = self.medium.ready().cloned() else {
            return;
        };

        let toward = cursor.map_or(from, |at| viewport.to_pixel(at)) - from;
        let direction = if toward.length() > 0.0 {
            toward / toward.length()
        } else {
            vector(1.0, 0.0)
        };
        let mut visits = Vec::new();
        let beam = medium.march(from, direction, true, &mut visits);
        self.light_ray = Some(LightRay { beam, visits });
        self.lighting
            .request(LightTask { medium, from }, schedule, effort);
    }
}

fn effort(options: &Options) -> Effort {
    let pixels = u64::from(options.viewport.width) * u64::from(options.viewport.height);
    let samples = match options.raster.antialias {
        Antialias::Super => u64::from(options.raster.samples).pow(2),
        Antialias::Weighted => 16,
        _ => 1,
    };
    Effort::inline_if(pixels * samples <= SMALL)
}
