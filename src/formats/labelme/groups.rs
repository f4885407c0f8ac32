//! Giving the pieces of one shape one label and one `group_id`, which make them one object.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::passthrough::unknown_shapes;
use crate::scene::{Scene, Shape, ShapeId};

/// What labelme tells objects apart by.
#[derive(Clone)]
pub struct Identity {
    /// The label.
    pub label: String,
    /// A `group_id` for pieces that have none of their own.
    pub new_group: Option<i64>,
}

/// Hands out the ids that no shape of a scene has.
pub struct Groups<'a> {
    scene: &'a Scene,
    taken: HashSet<i64>,
    last: i64,
    /// By [`Shape::piece_of`].
    first_pieces: HashMap<u64, Identity>,
}

impl<'a> Groups<'a> {
    /// Finds the ids that are in use.
    pub fn of(scene: &'a Scene) -> Groups<'a> {
        let own = scene.shapes().iter().filter_map(|shape| own_group(shape));
        let unknown = unknown_shapes(scene).filter_map(|(_, entry)| entry["group_id"].as_i64());
        Groups {
            scene,
            taken: own.chain(unknown).collect(),
            last: 0,
            first_pieces: HashMap::new(),
        }
    }

    /// The identity of a shape that is written as this many entries.
    pub fn identity(&mut self, id: ShapeId, entry_count: usize) -> Identity {
        let shape = &self.scene[id];
        let whole = shape.piece_of();
        let mut identity = Identity {
            label: self.scene.label(id).into_owned(),
            new_group: None,
        };

        let first = whole.and_then(|whole| self.first_pieces.get(&whole));
        if let Some(first) = first {
            identity.new_group = first.new_group;
            if shape.name.is_empty() {
                identity.label.clone_from(&first.label);
            }
        }

        if own_group(shape).is_some() {
            identity.new_group = None;
        } else if identity.new_group.is_none() && (whole.is_some() || entry_count > 1) {
            identity.new_group = Some(self.unused_id());
        }
        if let Some(whole) = whole {
            self.first_pieces.entry(whole).or_insert(identity.clone());
        }
        identity
    }

    fn unused_id(&mut self) -> i64 {
        self.last += 1;
        while self.taken.contains(&self.last) {
            self.last += 1;
        }
        self.last
    }
}

fn own_group(shape: &Shape) -> Option<i64> {
    shape.properties.get("group_id").and_then(Value::as_i64)
}
