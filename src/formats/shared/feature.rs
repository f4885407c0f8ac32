//! What a scene may have besides geometry, and a format may have no place for.

use std::fmt;

use crate::scene::{Scene, Shape, Style};

/// Something besides geometry that a scene may have, and a format may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// The names of shapes.
    Names,
    /// The properties of shapes.
    Properties,
    /// What one format's reader set aside for its writer.
    Passthrough {
        /// The key that it is stored under, in the scene and in each shape.
        key: &'static str,
        /// What it is, in words.
        title: &'static str,
    },
    /// Colours, widths, joins and caps.
    Styles,
    /// Fills that are images. They are a part of styles.
    Patterns,
    /// Which shapes are hidden, and which are locked.
    HidingAndLocking,
    /// The image behind the shapes.
    Backdrop,
    /// The seeds of bucket fills.
    BucketFills,
    /// The clip window.
    ClipWindow,
}

impl Feature {
    /// Whether the scene makes any use of this feature.
    pub fn is_in(self, scene: &Scene) -> bool {
        let settings = &scene.settings;
        let any_shape =
            |has: &dyn Fn(&Shape) -> bool| scene.shapes().iter().any(|shape| has(shape));

        match self {
            Feature::Names => any_shape(&|shape| !shape.name.is_empty()),
            Feature::Properties => any_shape(&|shape| !shape.properties.is_empty()),
            Feature::Passthrough { key, .. } => {
                settings.passthrough.contains_key(key)
                    || any_shape(&|shape| shape.passthrough.contains_key(key))
            }
            Feature::Styles => any_shape(&|shape| shape.style != Style::default()),
            Feature::Patterns => any_shape(&|shape| shape.style.fill.pattern.is_some()),
            Feature::HidingAndLocking => any_shape(&|shape| shape.hidden || shape.locked),
            Feature::Backdrop => settings.backdrop.is_some(),
            Feature::BucketFills => !settings.seeds.is_empty(),
            Feature::ClipWindow => settings.window.is_some(),
        }
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Feature::Names => "names",
            Feature::Properties => "properties",
            Feature::Passthrough { title, .. } => title,
            Feature::Styles => "styles",
            Feature::Patterns => "patterns",
            Feature::HidingAndLocking => "hiding and locking",
            Feature::Backdrop => "the backdrop",
            Feature::BucketFills => "bucket fills",
            Feature::ClipWindow => "the clip window",
        })
    }
}
