//! Authoring commands: what an editor's tools, and a scenario's `edit` steps, do to a world.
//!
//! ```
//! use std::sync::Arc;
//! use gullin_world::edit::{Edit, History};
//! use gullin_world::{MemorySource, SceneDocument, SourceFile, World};
//!
//! let scene = SceneDocument::parse(SourceFile::new("empty.scene", r#"{ "format_version": 10 }"#))?;
//! let (mut world, _) = World::load(&scene, Arc::new(MemorySource::default()))?;
//! let mut history = History::default();
//! let create: Edit = serde_json::from_str(r#"{ "create": { "id": "hero" } }"#)?;
//! history.apply(&mut world, &[create])?;
//! assert!(world.by_scene_id("hero").is_some());
//! history.apply(&mut world, &[Edit::Undo])?;
//! assert!(world.by_scene_id("hero").is_none());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arranging;
mod blocks;
mod change;
mod convert;
mod copying;
mod entities;
mod fields;
mod history;
mod references;
mod target;
mod voxels;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

pub use arranging::{Rename, Reorder};
pub use blocks::{Lift, Paint, Pin, SetBlock};
pub use convert::Convert;
pub use copying::Paste;
pub use entities::{CreateGrid, PlacePrefab};
pub use fields::{Set, Unset};
pub use history::{Applied, History};
pub use target::{Hit, Target};

/// One command. Its serialised form is what a scenario writes.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Edit {
    /// Adds an entity, written as a scene file writes it.
    Create(Map<String, Value>),
    /// Adds an entity with a tile grid and an empty volume.
    CreateGrid(CreateGrid),
    /// Adds an instance of a prefab on a cell.
    Place(PlacePrefab),
    /// Removes the entity with this id, and everything under it.
    Remove(String),
    /// Gives an entity another id.
    Rename(Rename),
    /// Moves an entity in the list.
    Reorder(Reorder),
    /// Sets any field.
    Set(Set),
    /// Removes a field or a component.
    Unset(Unset),
    /// Paints columns, or a flat map's cells, with a terrain.
    Paint(Paint),
    /// Raises columns' surfaces.
    Raise(Lift),
    /// Lowers them.
    Lower(Lift),
    /// Fills or empties blocks.
    Block(SetBlock),
    /// Pins the look of blocks, or frees it.
    Look(Pin),
    /// Turns a flat map into a grid and a volume.
    Convert(Convert),
    /// Takes back the last transaction.
    Undo,
    /// Repeats the last transaction that was taken back.
    Redo,
}

impl Edit {
    /// The texts in it that could be the id of an asset which it loads.
    pub fn possible_asset_ids(&self) -> Vec<&str> {
        match self {
            Self::Create(entity) => entity.values().flat_map(texts_in).collect(),
            Self::Set(Set { to, .. }) => texts_in(to),
            Self::CreateGrid(CreateGrid { tileset: id, .. })
            | Self::Convert(Convert { tileset: id, .. })
            | Self::Place(PlacePrefab { prefab: id, .. }) => vec![id],
            Self::Remove(_)
            | Self::Rename(_)
            | Self::Reorder(_)
            | Self::Unset(_)
            | Self::Paint(_)
            | Self::Raise(_)
            | Self::Lower(_)
            | Self::Block(_)
            | Self::Look(_)
            | Self::Undo
            | Self::Redo => Vec::new(),
        }
    }

    /// Replaces a pixel that the edit aims at with the grid and block that `pick` finds there.
    pub fn aim(
        &mut self,
        pick: impl FnOnce([u32; 2]) -> Result<Hit, crate::Problem>,
    ) -> Result<(), crate::Problem> {
        let (Self::Place(PlacePrefab { grid, at, .. })
        | Self::Paint(Paint { grid, at, .. })
        | Self::Raise(Lift { grid, at, .. })
        | Self::Lower(Lift { grid, at, .. })
        | Self::Block(SetBlock { grid, at, .. })
        | Self::Look(Pin { grid, at, .. })) = self
        else {
            return Ok(());
        };
        at.aim(grid, pick)
    }
}

fn texts_in(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(texts_in).collect(),
        Value::Object(fields) => fields.values().flat_map(texts_in).collect(),
        Value::Null | Value::Bool(_) | Value::Number(_) => Vec::new(),
    }
}
