//! Copying and exporting the selection or the scene.

use std::path::Path;

use super::files::Origin;
use super::jobs::{Cached, Effort, Job};
use super::{Editor, Request};
use crate::formats::number::counted;
use crate::formats::obj::{self, MeshOptions};
use crate::formats::{self, Format, Notices, WriteOptions};
use crate::render::export::{self as png, Content};
use crate::scene::{Scene, Settings};
use crate::store;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Product {
    Shapes(Format),
    /// The raster panel's pixels.
    Picture,
    Mask,
    Labels,
    Mesh,
}

impl Product {
    pub fn all() -> impl Iterator<Item = Product> {
        Format::WRITTEN.map(Product::Shapes).into_iter().chain([
            Product::Picture,
            Product::Mask,
            Product::Labels,
            Product::Mesh,
        ])
    }

    pub fn title(self) -> &'static str {
        match self {
            Product::Shapes(format) => format.title(),
            Product::Picture => "PNG of the raster panel",
            Product::Mask => "PNG mask",
            Product::Labels => "PNG labels",
            Product::Mesh => "OBJ mesh",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Product::Shapes(format) => format.extension(),
            Product::Mesh => "obj",
            _ => "png",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Export {
    pub product: Product,
    pub selection_only: bool,
    pub decimals: Option<u8>,
    pub normalised: bool,
    /// The names that are levels 1, 2 and so on, apart by commas.
    pub labels: String,
}

/// A finished copy or export.
pub struct Done {
    clipboard: Option<String>,
    message: String,
    /// An input that was written over and, if it holds the scene in full, the document's state.
    rewritten: Option<(Origin, Option<u64>)>,
}

impl Export {
    pub fn new(product: Product) -> Export {
        Export {
            product,
            selection_only: false,
            decimals: None,
            normalised: false,
            labels: String::new(),
        }
    }

    pub(super) fn suggested(scene: &Scene, product: Product) -> Export {
        let mut names: Vec<String> = Vec::new();
        for (number, _) in scene
            .visible(|_| true)
            .filter(|(_, shape)| shape.kind().is_area())
            .take(255)
        {
            let name = scene.label(number).into_owned();
            names.extend((!names.contains(&name)).then_some(name));
        }
        Export {
            labels: names.join(", "),
            ..Export::new(product)
        }
    }

    fn bytes(&self, scene: &Scene, path: Option<&Path>) -> Result<(Vec<u8>, Notices), String> {
        let content = match self.product {
            Product::Shapes(format) => {
                let written = formats::write(
                    scene,
                    format,
                    &WriteOptions {
                        path,
                        decimals: self.decimals,
                        normalised: self.normalised,
                    },
                )?;
                return Ok((written.bytes, written.notices));
            }
            Product::Mesh => {
                let mut notices = Notices::default();
                return Ok((
                    obj::write(scene, MeshOptions::default(), &mut notices).into_bytes(),
                    notices,
                ));
            }
            Product::Picture => Content::Picture,
            Product::Mask => Content::Mask,
            Product::Labels => Content::Labels(
                self.labels
                    .split(',')
                    .map(|name| name.trim().to_owned())
                    .collect(),
            ),
        };
        png::png(
            scene,
            &png::Request {
                content,
                size: None,
                view: None,
                antialias: None,
            },
        )
    }
}

/// What an export would lose, or why it cannot be made, found by making it.
pub type Forecast = Cached<(u64, Export), Result<Notices, String>>;

impl Editor {
    fn exported_scene(&self, export: &Export) -> Scene {
        let scene = self.scene_as_shown();
        match export.product {
            _ if !export.selection_only => scene,
            Product::Shapes(format) => {
                let settings = &scene.settings;
                let backdrop = settings
                    .backdrop
                    .clone()
                    .filter(|_| export.normalised || format == Format::Labelme);
                // The features without geometry are no part of a selection.
                let kept = settings.kept.changed(formats::forget_empty_features);
                Scene::new(
                    self.selected_shapes(),
                    Settings {
                        y_axis: settings.y_axis,
                        backdrop,
                        kept,
                        ..Settings::default()
                    },
                )
            }
            _ => scene.with_shapes(self.selected_shapes()),
        }
    }

    pub fn forecast(&self, export: &Export, forecast: &mut Forecast) {
        forecast.refresh(
            (self.document.revision(), export.clone()),
            &self.pace,
            || {
                let (scene, export) = (self.exported_scene(export), export.clone());
                (Effort::Thread, move || {
                    export.bytes(&scene, None).map(|made| made.1)
                })
            },
        );
    }

    /// Copies the selection or, if there is none, the scene. Without a format it is WKT where
    /// that loses nothing, and otherwise a scene, which another window reads whole.
    pub(super) fn copy(&mut self, format: Option<Format>) {
        let export = |format| Export {
            selection_only: !self.selection.is_empty(),
            ..Export::new(Product::Shapes(format))
        };
        let (first, fallback) = (export(format.unwrap_or(Format::Wkt)), export(Format::Ron));
        let scene = self.exported_scene(&first);
        let work = move || {
            let (mut made, mut used) = (first.bytes(&scene, None)?, &first);
            if format.is_none() && made.1.is_lossy() {
                (made, used) = (fallback.bytes(&scene, None)?, &fallback);
            }
            let done = format!(
                "Copied {} as {}",
                counted(scene.shapes().len(), "shape"),
                used.product.title()
            );
            Ok(Done {
                clipboard: Some(String::from_utf8_lossy(&made.0).into_owned()),
                message: with_notices(done, &made.1),
                rewritten: None,
            })
        };
        self.files.writing.push(Job::spawn(&self.pace.waker, work));
    }

    pub(super) fn export(&mut self, export: Export, path: &Path) {
        let (scene, path) = (self.exported_scene(&export), path.to_owned());
        let lacking = self.without_the_draft();
        self.files.exported = Some(export.product);
        let (is_shown, origin, state) = (
            self.shows_image(&path),
            self.files.inputs.at(&path).cloned(),
            self.document.state(),
        );
        let work = move || {
            let (bytes, notices) = export.bytes(&scene, Some(&store::real_path(&path)))?;
            // What the format cannot hold may all have been added since, as the colours of new shapes are.
            let loses_its_own = || {
                let held = store::load(&path, Default::default(), &Default::default());
                held.is_ok_and(|held| {
                    export
                        .bytes(&held.scene, None)
                        .ok()
                        .is_none_or(|made| made.1.is_lossy())
                })
            };
            let loses = origin.as_ref().is_some_and(|origin| {
                origin.is_lossy
                    || export.selection_only
                    || export.product != Product::Shapes(origin.format)
                    || (notices.is_lossy() && loses_its_own())
            });
            if loses || is_shown {
                return Err(format!(
                    "{} is an input of this scene, and replacing it would lose something that it holds.",
                    path.display()
                ));
            }
            store::save(&path, &bytes).map_err(|error| error.to_string())?;
            let is_in_full = export.decimals.is_none() && !notices.is_lossy();
            let rewritten = origin.map(|origin| {
                (
                    Origin::new(&path, origin.format),
                    is_in_full.then_some(state),
                )
            });
            Ok(Done {
                clipboard: None,
                message: with_notices(format!("Exported {}{lacking}", path.display()), &notices),
                rewritten,
            })
        };
        self.files.writing.push(Job::spawn(&self.pace.waker, work));
    }

    pub(super) fn take_written(&mut self) {
        while let Some(outcome) = self
            .files
            .writing
            .first()
            .and_then(|job| job.poll(&self.pace))
        {
            self.files.writing.remove(0);
            match outcome
                .unwrap_or_else(|_| Err("That failed, because of a fault in polylab.".to_owned()))
            {
                Ok(Done {
                    clipboard,
                    message,
                    rewritten,
                }) => {
                    if let Some((written, state)) = rewritten
                        && self.files.inputs.rewritten(&written)
                    {
                        self.document.mark_saved(state);
                    }
                    self.files.copied = clipboard.clone().unwrap_or_default();
                    self.requests.extend(clipboard.map(Request::Copy));
                    self.say(message);
                }
                Err(cause) => self.fail(cause),
            }
        }
    }
}

fn with_notices(done: String, notices: &Notices) -> String {
    [vec![done], notices.messages()].concat().join("; ") + "."
}
